#include "playtest/Replay.h"

#include "playtest/Simulation.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

/// Takes, the graph, the character and input, set from assets and driven by a take.
class PlaytestTest : public QObject
{
    Q_OBJECT

private slots:
    void framesBeginSettledAndEndOnTheDuration();
    void toursAgreeAtEveryFrameRate_data();
    void toursAgreeAtEveryFrameRate();
    void stagesAddUpToTheView();
    void locomotionTemplateIsTheWholeTable_data();
    void locomotionTemplateIsTheWholeTable();
    void characterSetsItsOwnParameters();
    void stanceStaysCrouchedUnderALowCeiling();
    void fallingOutReturnsToTheStartSettled();
    void machinesHonorPriorityHoldAndLayers();
    void orbitZoomsWithinItsLimits();
    void contextsAndRebindingDecideWhatAKeyDoes();
    void autoRunEndsWhenThePlayerMoves();
    void blendsOfLimitsAndSensitivityIgnoreTheFrameRate();
    void graceDoesNotPump();
    void overlappingConditionsDoNotFlicker();
    void eachEndOfAParametersRangeHoldsAlone();
    void yawLimitsTurnWithTheSubjectAndStopAFlick();
};

void PlaytestTest::framesBeginSettledAndEndOnTheDuration()
{
    const Replay replay({mode("a"), mode("b", plainArm)}, events(0.25, R"({"t": 0, "override": "b"})"),
                        {.steps = {0.1}});
    QCOMPARE(replay.size(), 4U);
    QCOMPARE(replay.back().t, 0.25);
    COMPARE_NEAR(replay[0].view.position, Vec3(-300, 0, 90), 1e-9);

    const Replay crouched({mode("m", plainArm)},
                          events(0.1, R"({"t": 0, "set": {"stance": "crouch"}})", R"("keys": [])"));
    COMPARE_NEAR(crouched[0].subject.z, 65, 0.01);
    QCOMPARE(crouched.largestMove(), 0.0);
}

void PlaytestTest::toursAgreeAtEveryFrameRate_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<double>("tolerance");
    QTest::newRow("shooter") << "shooter" << 0.01;
    QTest::newRow("locomotion") << "locomotion" << 0.5;
    QTest::newRow("orbit") << "orbit" << 0.001;
    QTest::newRow("styles") << "styles" << 0.001;
    // Its lag, as the walk starts and stops. The sequencer's test holds sequences to 0.0001.
    QTest::newRow("dialogue") << "dialogue" << 0.1;
}

void PlaytestTest::toursAgreeAtEveryFrameRate()
{
    QFETCH(QString, name);
    QFETCH(double, tolerance);
    const Compiled compiled = compileTexts(templateTexts(name.toStdString()));
    const auto positionsAt = [&](int fps) {
        std::vector<std::pair<Vec3, Vec3>> positions;
        Playtest playtest(compiled.cameras, {}, compiled.takes.at(0));
        int frame = 0;
        simulate(playtest, {1.0 / fps}, [&] {
            if (frame++ % (fps / 6) == 0)
                positions.emplace_back(playtest.subject().position, playtest.camera().view().position);
        });
        return positions;
    };
    const auto slow = positionsAt(30);
    const auto fast = positionsAt(144);
    QCOMPARE(slow.size(), fast.size());
    double largest = 0;
    for (size_t i = 0; i < slow.size(); ++i) {
        COMPARE_NEAR(slow[i].first, fast[i].first, 1e-6);
        largest = std::max(largest, glm::distance(slow[i].second, fast[i].second));
    }
    qInfo("30 and 144 fps differ by %.4f cm at most", largest);
    QVERIFY(largest < tolerance);
}

void PlaytestTest::stagesAddUpToTheView()
{
    for (const char *name : {"shooter", "locomotion", "styles"}) {
        const Compiled compiled = compileTexts(templateTexts(name));
        Playtest playtest(compiled.cameras, {sampleCourse()}, compiled.takes.at(0));
        simulate(playtest, {1.0 / 30}, [&] {
            const auto &moved = playtest.camera().explanation().moved;
            COMPARE_NEAR(std::accumulate(moved.begin(), moved.end(), playtest.subject().position),
                         playtest.camera().view().position, 1e-6);
        });
    }
    const Replay blocked({mode("m", plainArm)}, events(0.1, R"({"t": 0.05, "ignore": ["Cr*"]})"),
                         {Scene(0).box({-200, -500, 0}, {-150, 500, 500}, "Crate").level()});
    QCOMPARE(word(blocked[0], "/hits/0/object"), "Crate");
    // The solver's sphere holds the near pyramid, and keeps 6 cm from the crate.
    COMPARE_NEAR(number(blocked[0], "/moved/collision/0"), 150 + 14.38116 + 6, 1e-5);
    QCOMPARE(word(blocked[0], "/solver/object"), "Crate");
    QVERIFY(blocked.back().report["hits"].empty());
}

void PlaytestTest::locomotionTemplateIsTheWholeTable_data()
{
    QTest::addColumn<QString>("set");
    QTest::addColumn<QString>("outputs");
    const auto row = [](const char *facing, const char *stance, std::initializer_list<const char *> gaits,
                        const char *outputs, const char *more = "") {
        for (const char *gait : gaits) {
            const QString set =
                QString(R"("facing": "%1", "stance": "%2", "gait": "%3", %4)").arg(facing, stance, gait, more);
            QTest::newRow(qPrintable(set)) << set << outputs;
        }
    };
    row("free", "stand", {"walk", "run", "sprint"}, "-325 0 20 5 5 15 50 0");
    row("free", "crouch", {"walk", "run", "sprint"}, "-325 0 20 5 5 15 30 0");
    row("strafe", "stand", {"walk"}, "-280 70 35 8 8 15 40 0");
    row("strafe", "stand", {"run"}, "-275 75 35 4 6 15 40 0");
    row("strafe", "stand", {"sprint"}, "-250 70 5 10 5 15 40 0");
    row("strafe", "crouch", {"walk", "run"}, "-250 55 35 5 5 15 25 0");
    row("strafe", "crouch", {"sprint"}, "-250 55 35 10 5 15 25 0");
    row("aim", "stand", {"walk", "run"}, "-200 70 35 15 15 15 50 0");
    row("aim", "stand", {"sprint"}, "-200 70 5 10 5 15 50 0");
    row("aim", "crouch", {"walk", "run", "sprint"}, "-200 60 35 15 15 15 30 0");
    row("aim", "stand", {"run"}, "-200 -70 35 5 5 5 50 1", R"("shoulder": "left", "action": "roll", "view": "first")");
    row("aim", "stand", {"run"}, "-200 70 35 5 5 3 50 0", R"("action": "mantle_high")");
    row("aim", "stand", {"run"}, "-200 70 35 15 15 15 50 0", R"("action": "swim")");
    row("aim", "stand", {"run"}, "-320 0 50 5 5 15 25 0", R"("view": "first", "ragdoll": true)");
}

void PlaytestTest::locomotionTemplateIsTheWholeTable()
{
    QFETCH(QString, set);
    QFETCH(QString, outputs);
    const Replay replay(templateTexts("locomotion"), events(3, R"({"t": 1, "set": {)" + set.toStdString() + "}}"),
                        {.steps = {0.5}});
    QStringList found;
    for (const Json &value : replay.back().report["graphOutputs"])
        found << QString::number(value.get<double>());
    QCOMPARE(found.join(' '), outputs);
}

void PlaytestTest::characterSetsItsOwnParameters()
{
    const Compiled compiled = compileTexts(templateTexts("locomotion"));
    Playtest playtest(compiled.cameras, {sampleCourse()}, compiled.takes.at(0));
    QStringList actions;
    QSet<QString> states;
    simulate(playtest, {1.0 / 30}, [&] {
        const QString action = QString::fromStdString(explainFrame(playtest)["parameters"]["action"]);
        if (actions.isEmpty() || actions.back() != action)
            actions << action;
        for (const Share &state : stateShares(playtest.camera()))
            states << QString::fromStdString(state.name);
    });
    QCOMPARE(actions.join(' '), "none roll none mantle_low none mantle_high none get_up none");
    QVERIFY(states.contains(QSet<QString>{"facing/aim", "facing/strafe/stand/sprint", "ragdoll/limp", "view/first"}));

    const Replay swimming(
        templateTexts("locomotion"),
        events(2, R"({"t": 0.5, "set": {"action": "swim", "gait": "walk"}})", R"("keys": [{"t": 0, "move": [1, 0]}])"));
    QCOMPARE(word(swimming.back(), "/parameters/action"), "swim");
    COMPARE_NEAR(number(swimming.back(), "/parameters/speed"), 175, 1e-6);
}

void PlaytestTest::stanceStaysCrouchedUnderALowCeiling()
{
    const Replay replay({mode("m")},
                        events(4, R"({"t": 0, "press": "crouch"}, {"t": 1.5, "set": {"stance": "stand"}})",
                               R"("keys": [{"t": 0, "move": [1, 0]}])"),
                        {Scene().box({100, -500, 150}, {500, 500, 200}).level()});
    QCOMPARE(word(replay.when(2), "/parameters/stance"), "crouch");
    QCOMPARE(word(replay.back(), "/parameters/stance"), "stand");
    COMPARE_NEAR(replay.back().view.position.z, 170, 0.01);
}

void PlaytestTest::fallingOutReturnsToTheStartSettled()
{
    const Replay replay({mode("m", plainArm + R"(, "lag": {"speed": [3, 3, 3]}, "collision": {"type": "none"})")},
                        R"("duration": 4, "start": [50, 0, 0], "keys": [{"t": 0, "move": [1, 0]}])",
                        {Scene(200).level()});
    const auto back = std::adjacent_find(replay.begin(), replay.end(), [](const PlayedFrame &a, const PlayedFrame &b) {
        return b.subject.x < a.subject.x;
    });
    QVERIFY(back != replay.end());
    COMPARE_NEAR(back[1].view.position, Vec3(-250, 0, 90), 1);
}

void PlaytestTest::machinesHonorPriorityHoldAndLayers()
{
    const std::vector assets{
        project(R"("defaultMode": "base", "parameters": {"hits": {"type": "integer", "tag": "Status.Hit"}})"),
        mode("base"),
        mode("close", R"("blend": {"time": 1, "shape": "linear"}, "outputs": {"focus": {"output": "x"}})"),
        mode("forced"), assetText("graph", "g", R"("outputs": {"x": 10}, "layers": [
                {"id": "main", "states": [{"id": "calm"}, {"id": "hurt", "outputs": {"x": 20}}, {"id": "down", "mode": "close", "outputs": {"x": 40}}],
                 "transitions": [{"from": "calm", "to": "hurt", "when": "hits > 0"}, {"from": "hurt", "to": "down", "hold": 0.25, "duration": 1},
                                 {"to": "calm", "when": "hits == 0"}, {"to": "hurt", "when": "hits >= 3", "priority": 1}]},
                {"id": "plus", "combine": "add", "outputs": {"x": 2}},
                {"id": "times", "combine": "multiply", "weight": 0.5, "outputs": {"x": 3}}])")};
    const std::string take = events(
        6,
        R"({"t": 1, "addTag": "Status.Hit.Head"}, {"t": 3, "override": "forced"}, {"t": 3.6, "clear": "", "addTag": "Status.Hitch"},
            {"t": 4, "addTag": "Status.Hit"}, {"t": 4, "addTag": "Status.Hit"}, {"t": 5, "set": {"hits": 0}})");
    for (const double step : {0.2, 1.0 / 60}) {
        const Replay replay(assets, take, {.steps = {step}});
        COMPARE_NEAR(number(replay[0], "/graphOutputs/x"), 24, 1e-9);
        COMPARE_NEAR(number(replay.when(1.2), "/graphOutputs/x"), 44, 1e-9);
        COMPARE_NEAR(number(replay.when(1.6), "/graphOutputs/x"), (27 + 2) * 2, 1e-9);
        COMPARE_NEAR(number(replay.when(1.6), "/modes/close"), 0.35, 1e-9);
        COMPARE_NEAR(number(replay.when(1.6), "/modeOutputs/focus"), 0.35 * 58, 1e-9);
        QCOMPARE(number(replay.when(3.8), "/modes/forced"), 1.0);
        QCOMPARE(number(replay.when(3.8), "/parameters/hits"), 1.0);
        QCOMPARE(replay.when(4.8).report["states"].dump(), R"({"main/hurt":1})");
        QCOMPARE(replay.back().report["states"].dump(), R"({"main/calm":1})");
    }
}

void PlaytestTest::orbitZoomsWithinItsLimits()
{
    std::string notches;
    for (int i = 0; i < 9; ++i)
        notches += R"({"t": 1, "keyDown": "wheelup", "keyUp": "WheelUp"},)";
    const Replay replay(templateTexts("orbit"), events(8, notches + R"({"t": 3, "press": "zoom_out"})"));
    COMPARE_NEAR(replay[0].view.position, Vec3(-400, 0, 150), 1e-9);
    COMPARE_NEAR(replay.when(3).view.position.x, -100, 1e-3);
    COMPARE_NEAR(replay.back().view.position.x, -150, 1e-3);
}

void PlaytestTest::contextsAndRebindingDecideWhatAKeyDoes()
{
    const std::string input =
        project(R"("defaultMode": "a", "input": {"actions": {"aim": {"override": "b"}, "horn": {}}, "contexts": {
            "car": {"priority": 1, "active": false, "bindings": {"E": "horn"}}, "foot": {"bindings": {"E": "aim"}}}})");
    const Replay replay(
        {input, mode("a", R"("blend": {"time": 0})"), mode("b", R"("tag": "Camera.Aim", "blend": {"time": 0})")},
        events(
            6,
            R"({"t": 1, "keyDown": "E"}, {"t": 2, "addContext": "car", "keyUp": "E"}, {"t": 3, "keyDown": "E", "keyUp": "E"},
            {"t": 4, "removeContext": "car", "rebind": {"context": "foot", "action": "aim", "control": "Q"}, "keyDown": "E"}, {"t": 5, "keyDown": "Q"})"));
    QCOMPARE(number(replay.when(1), "/tags/Camera.Aim"), 1.0);
    QVERIFY(tells(replay.when(2), "action aim released") && tells(replay.when(2), "mode b deactivated"));
    QVERIFY(tells(replay.when(3), "action horn pressed"));
    QVERIFY(replay.when(4).report["events"].empty());
    QVERIFY(tells(replay.when(5), "action aim pressed"));
}

void PlaytestTest::autoRunEndsWhenThePlayerMoves()
{
    const Replay replay(
        {mode("m")},
        events(3, R"({"t": 0, "keyDown": "R", "keyUp": "R"}, {"t": 1, "keyDown": "A"}, {"t": 1.5, "keyUp": "A"})",
               R"("keys": [{"t": 0, "moveStick": [0.2, 0]}])"));
    COMPARE_NEAR(number(replay.when(1), "/parameters/speed"), 375, 1e-6);
    QCOMPARE(number(replay.back(), "/parameters/speed"), 0.0);
}

void PlaytestTest::blendsOfLimitsAndSensitivityIgnoreTheFrameRate()
{
    const std::string blend = R"("blend": {"time": 1, "shape": "linear"}, )";
    const std::vector assets{mode("m"),
                             mode("tight", blend + R"("look": {"yawMin": -45, "yawMax": 45, "pitchMin": -20})"),
                             mode("aim", blend + R"("tag": "Camera.Aim")")};
    for (const double fps : {30, 240}) {
        const Replay limited(assets,
                             events(3, R"({"t": 1, "override": "tight"}, {"t": 2.5, "clear": "tight"})",
                                    R"("keys": [{"t": 0, "control": [-80, 150, 0], "mouse": [0, 0]}])"),
                             {.steps = {1 / fps}});
        COMPARE_NEAR(limited.when(1.5).view.rotation, (Rotation{-50, 97.5, 0}), 1e-6);
        COMPARE_NEAR(number(limited.when(1.5), "/control/1"), 97.5, 1e-6);
        COMPARE_NEAR(limited.back().view.rotation, (Rotation{-20, 45, 0}), 1e-6);
        QCOMPARE(limited.back().report["modes"].dump(), R"({"m":1})");

        const Replay aiming(assets,
                            events(1.5, R"({"t": 0.5, "override": "aim"})", R"("keys": [{"t": 0, "look": [1, 0]}])"),
                            {.steps = {1 / fps}});
        COMPARE_NEAR(aiming.totalTurn(), 300 * (0.5 + 0.75), 1e-6);
    }
}

void PlaytestTest::graceDoesNotPump()
{
    const Replay replay(
        {mode("m", R"("arm": {"offset": [-300, 0, 0]}, "collision": {"grace": 1, "set": "wide", "maxHidden": 0})")},
        R"("duration": 4, "keys": [{"t": 0, "position": [1150, -750, 90]}, {"t": 4, "position": [1150, -450, 90]}])",
        {sampleCourse()});
    // From the first pull until the pillar has passed, the arm never gets most of the way out again.
    const auto arm = [](const PlayedFrame &frame) { return frame.subject.x - frame.view.position.x; };
    const auto pulled =
        std::find_if(replay.begin(), replay.end(), [&](const PlayedFrame &frame) { return arm(frame) < 250; });
    QVERIFY(pulled != replay.end() && pulled->t < 2);
    QVERIFY(
        std::all_of(pulled, replay.end(), [&](const PlayedFrame &frame) { return frame.t > 3.5 || arm(frame) < 250; }));
}

void PlaytestTest::overlappingConditionsDoNotFlicker()
{
    const Replay replay(
        {mode("m"), assetText("graph", "g", R"("layers": [{"id": "l", "states": [{"id": "a"}, {"id": "b"}],
        "transitions": [{"from": "a", "to": "b", "when": "speed < 500"}, {"from": "b", "to": "a", "when": "speed < 400"}]}])")},
        events(0.1, ""));
    for (const PlayedFrame &frame : replay)
        QCOMPARE(frame.report["states"].dump(), R"({"l/a":1})");
}

void PlaytestTest::eachEndOfAParametersRangeHoldsAlone()
{
    const Replay replay(
        {project(R"("parameters": {"low": {"max": 400, "default": 900}, "high": {"min": 5}})"), mode("m")},
        events(0, ""));
    QCOMPARE(number(replay[0], "/parameters/low"), 400.0);
    QCOMPARE(number(replay[0], "/parameters/high"), 5.0);
}

void PlaytestTest::yawLimitsTurnWithTheSubjectAndStopAFlick()
{
    const Replay replay(
        {mode("m", R"("look": {"yawMin": -30, "yawMax": 45, "yawFrame": "subject"})")},
        R"("duration": 1, "keys": [{"t": 0, "position": [0, 0, 90], "rotation": [0, 170, 0], "control": [0, 170, 0], "mouse": [0, 0]},
                                                       {"t": 0.5, "mouse": [4000, 4000], "teleport": true}])");
    COMPARE_NEAR(replay.back().view.rotation, (Rotation{89, 215, 0}), 1e-9);
}

JIBARM_TEST(playtest, PlaytestTest)
#include "PlaytestTest.moc"
