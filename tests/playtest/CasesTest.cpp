#include "playtest/Replay.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

/// Faults that users of other camera systems report.
class CasesTest : public QObject
{
    Q_OBJECT

private slots:
    void shoulderOffsetCollides_data();
    void shoulderOffsetCollides();
    void probeStartingInsideAWallStaysOnTheSubjectsSide_data();
    void probeStartingInsideAWallStaysOnTheSubjectsSide();
    void capsuleInAWallKeepsTheViewOnItsSide_data();
    void capsuleInAWallKeepsTheViewOnItsSide();
    void wideScreenDoesNotSeeThroughWalls_data();
    void wideScreenDoesNotSeeThroughWalls();
    void thinPostGetsGrace_data();
    void thinPostGetsGrace();
    void collisionHoldsWhileTheArmChanges_data();
    void collisionHoldsWhileTheArmChanges();
    void halfTurnBlendKeepsItsDirection();
    void reversedBlendTakesItsShareOfTheTime();
    void blendDependsOnBothModes();
    void returningToABuriedModeDoesNotSnap();
    void lagIsTheSameAtAnyFrameTime();
    void lookSpeedIsTheSameAtAnyFrameRate();
    void onlySignaledTeleportsReset();
    void platformDoesNotShakeTheCamera();
    void blendsTurnTheShortWayWithinTheLimits();
};

namespace {

const std::string unguarded = project(R"("guard": false)");

std::string armMode(const std::string &id, const std::string &offset, const std::string &more = {})
{
    return mode(id, R"("pivot": {"anchor": "center"}, "arm": {"offset": )" + offset + "}, " + more);
}

std::string collision(const QString &type)
{
    return R"("collision": {"type": ")" + type.toStdString() + "\"}";
}

std::string linear(double time)
{
    return R"("blend": {"shape": "linear", "time": )" + numberText(time) + "}";
}

std::string overrideAt(double t, const std::string &id)
{
    return R"({"t": )" + numberText(t) + R"(, "override": ")" + id + "\"},";
}

double armOf(const PlayedFrame &frame)
{
    return glm::distance(frame.view.position, frame.subject);
}

void addCollisionTypes(std::initializer_list<const char *> types = {"feelers", "sweep", "none"})
{
    QTest::addColumn<QString>("type");
    for (const char *type : types)
        QTest::newRow(type) << type;
}

} // namespace

void CasesTest::shoulderOffsetCollides_data()
{
    addCollisionTypes();
}

void CasesTest::shoulderOffsetCollides()
{
    QFETCH(QString, type);
    const auto level = Scene().box({-2000, 60, 0}, {2000, 2000, 1000}).level();
    const std::string take =
        R"("duration": 6, "keys": [{"t": 0, "position": [0, 0, 90], "control": [0, 0, 0]}, {"t": 6, "control": [0, 360, 0]}])";
    QCOMPARE(clippedFrames(Replay({armMode("m", "[-300, 100, 0]", collision(type))}, take, {level}), *level), 0);
    QVERIFY(clippedFrames(Replay({unguarded, armMode("m", "[-300, 100, 0]", collision("none"))}, take, {level}),
                          *level) > 100);
}

void CasesTest::probeStartingInsideAWallStaysOnTheSubjectsSide_data()
{
    addCollisionTypes({"feelers", "sweep"});
}

void CasesTest::probeStartingInsideAWallStaysOnTheSubjectsSide()
{
    QFETCH(QString, type);
    const std::string fromPivot = R"("collision": {"origin": "pivot", "type": ")" + type.toStdString() + "\"}";
    // First the sphere reaches 5 into the wall, and then its very center does.
    for (const double wall : {type == "sweep" ? 5.0 : 9.0, 45.0}) {
        std::string fields = R"("arm": {"offset": [-300, 0, 0]}, "pivot": {"anchor": "center", "offset": )";
        fields += wall < 40 ? "[0, 0, 0]}, " : "[-50, 0, 0]}, ";
        fields += fromPivot;
        for (const bool corner : {false, true}) {
            Scene scene;
            scene.box({-500, -900, 0}, {-wall, 900, 900});
            if (corner)
                scene.box({-wall, wall, 0}, {900, 900, 900});
            const auto level = scene.level();
            const Replay replay({mode("m", fields)}, R"("duration": 1, )" + standing, {level});
            QVERIFY(replay.back().view.position.x > -wall);
            QVERIFY(replay.largestMove() < 1e-9);
            QCOMPARE(clippedFrames(replay, *level), 0);
        }
    }
}

void CasesTest::capsuleInAWallKeepsTheViewOnItsSide_data()
{
    addCollisionTypes();
}

void CasesTest::capsuleInAWallKeepsTheViewOnItsSide()
{
    QFETCH(QString, type);
    for (const double wall : {5.0, 15.0, 30.0}) {
        const auto level =
            Scene().polygon({{-900, wall, 0}, {900, wall, 0}, {900, wall, 900}, {-900, wall, 900}}).level();
        const Replay replay({armMode("m", "[-300, 100, 0]", collision(type))}, R"("duration": 0.5, )" + standing,
                            {level});
        QCOMPARE(clippedFrames(replay, *level), 0);
        QVERIFY(replay.largestMove() < 1e-9);
    }
}

void CasesTest::wideScreenDoesNotSeeThroughWalls_data()
{
    addCollisionTypes();
}

void CasesTest::wideScreenDoesNotSeeThroughWalls()
{
    QFETCH(QString, type);
    const auto level = Scene().box({-2000, 76, 0}, {2000, 500, 1000}).level();
    const std::string shoulder = armMode("m", "[-300, 60, 0]", collision(type));
    const ReplayOptions wide{.level = level, .aspect = 32.0 / 9};
    QCOMPARE(clippedFrames(Replay({shoulder}, R"("duration": 0.5, )" + standing, wide), *level, wide.aspect), 0);
    const Replay bare({unguarded, armMode("m", "[-300, 60, 0]", collision("none"))}, R"("duration": 0.5, )" + standing,
                      wide);
    QCOMPARE(clippedFrames(bare, *level), 0);
    QCOMPARE(clippedFrames(bare, *level, wide.aspect), 31);
}

void CasesTest::thinPostGetsGrace_data()
{
    addCollisionTypes({"feelers", "sweep"});
}

void CasesTest::thinPostGetsGrace()
{
    QFETCH(QString, type);
    const std::vector assets{
        armMode("m", "[-300, 0, 0]", R"("collision": {"grace": 0.2, "type": ")" + type.toStdString() + "\"}")};
    const auto strafe = [&](double postX, const std::string &end, const std::vector<std::string> &with) {
        return Replay(with, R"("duration": 2, "keys": [{"t": 0, "position": [0, -400, 90]}, )" + end + "]",
                      {Scene(0).box({postX - 10, -10, -500}, {postX + 10, 10, 500}).level()});
    };
    const auto shortest = [](const Replay &replay) {
        return armOf(*std::min_element(replay.begin(), replay.end(),
                                       [](const auto &a, const auto &b) { return armOf(a) < armOf(b); }));
    };
    const std::string past = R"({"t": 2, "position": [0, 400, 90]})";
    QVERIFY(shortest(strafe(-150, past, assets)) > 290);
    QVERIFY(shortest(strafe(-150, past, {armMode("m", "[-300, 0, 0]", collision(type))})) < 150);

    // The sphere first touches the post at 0.95 s.
    const std::string stop = R"({"t": 1, "position": [0, 0, 90]})";
    const std::vector snapping{armMode(
        "m", "[-300, 0, 0]", R"("collision": {"maxHidden": 0, "grace": 0.2, "type": ")" + type.toStdString() + "\"}")};
    const Replay snapped = strafe(-150, stop, snapping);
    QVERIFY(armOf(snapped.when(68.0 / 60)) > 290);
    QVERIFY(armOf(snapped.when(70.0 / 60)) < 140);
    const Replay stopped = strafe(-150, stop, assets);
    QVERIFY(armOf(stopped.when(66.0 / 60)) > 290);
    QVERIFY(armOf(stopped.back()) < 140 && stopped.largestMove() < 15);

    // What the camera itself runs into gets no grace.
    QVERIFY(armOf(strafe(-300, past, snapping).when(58.0 / 60)) < 290);
    for (const PlayedFrame &frame : strafe(-300, past, assets))
        QVERIFY(std::max(std::abs(frame.view.position.x + 300), std::abs(frame.view.position.y)) > 20);
}

void CasesTest::collisionHoldsWhileTheArmChanges_data()
{
    addCollisionTypes();
}

void CasesTest::collisionHoldsWhileTheArmChanges()
{
    QFETCH(QString, type);
    const auto level = Scene().level();
    for (const std::string maxHidden : {"0", "0.8"}) {
        const std::string settings =
            R"("collision": {"set": "wide", "type": ")" + type.toStdString() + R"(", "maxHidden": )" + maxHidden + "}";
        const Replay replay(
            {armMode("near", "[-100, 0, 0]", settings), armMode("far", "[-500, 0, 0]", settings)},
            R"("duration": 3, "keys": [{"t": 0, "position": [0, 0, 90], "control": [40, 0, 0]}], "events": [)" +
                overrideAt(0.1, "far") + "]",
            {level});
        QCOMPARE(clippedFrames(replay, *level), 0);
        // The floor is 90 below: the feeler 20 degrees under the arm stops 2 short, the sweep 10 above, the guard at
        // it, and the solver's sphere 20.4 above.
        const double gap = maxHidden != "0" ? 20.4 : type == "sweep" ? 10 : 0;
        const double expected = type == "feelers" ? 90 / std::sin(radians(60)) - 2 : (90 - gap) / std::sin(radians(40));
        COMPARE_NEAR(armOf(replay.back()), expected, 0.5);
    }
}

void CasesTest::halfTurnBlendKeepsItsDirection()
{
    const std::string wobble =
        R"({"over": "modeTime", "after": "oscillate", "keys": [{"t": 0, "v": 178}, {"t": 0.16667, "v": 182}]})";
    const Replay replay({mode("a"), mode("b", R"("look": {"offset": [0, )" + wobble + ", 0]}, " + linear(1))},
                        R"("duration": 1.1, )" + standing + R"(, "events": [)" + overrideAt(0.1, "b") + "]");
    QVERIFY(replay.largestTurn() < 5);
    for (size_t i = 7; i < replay.size(); ++i)
        QVERIFY(wrapAngle(replay[i].view.rotation.yaw - replay[i - 1].view.rotation.yaw) > 0);
    COMPARE_NEAR(replay.totalTurn(), 178, 0.01);
}

void CasesTest::reversedBlendTakesItsShareOfTheTime()
{
    std::string events = overrideAt(1, "b") + overrideAt(1.25, "a");
    for (int i = 0; i < 100; ++i)
        events += overrideAt(3 + i / 10.0, i % 2 ? "a" : "b");
    const Replay replay({armMode("a", "[0, 0, 0]", linear(3)), armMode("b", "[400, 0, 0]", linear(1))},
                        R"("duration": 13, )" + standing + R"(, "events": [)" + events + "]");
    COMPARE_NEAR(replay.when(1.25).view.position.x, 100, 1e-6);
    QVERIFY(replay.when(119.0 / 60).view.position.x > 2);
    COMPARE_NEAR(replay.when(2).view.position.x, 0, 1e-6);
    QVERIFY(replay.largestMove() < 7);
    for (const PlayedFrame &frame : replay)
        QVERIFY(frame.report["modes"].size() <= 2);
}

void CasesTest::blendDependsOnBothModes()
{
    const std::string rules = project(
        R"("defaultMode": "a", "blends": [{"from": "a", "to": "c", "time": 0}, {"from": "*", "to": "c", "time": 0.5, "shape": "linear"}])");
    const std::string b = mode("b", linear(0));
    const std::string c = armMode("c", "[100, 0, 0]", linear(9));
    const Replay replay({rules, mode("a"), b, c}, R"("duration": 4, )" + standing + R"(, "events": [)" +
                                                      overrideAt(1, "c") + overrideAt(2, "b") + overrideAt(3, "c") +
                                                      "]");
    COMPARE_NEAR(replay.when(1).view.position.x, 100, 1e-9);
    COMPARE_NEAR(replay.when(3.25).view.position.x, 50, 1e-9);
    COMPARE_NEAR(replay.when(3.5).view.position.x, 100, 1e-9);

    const Diagnostics withoutC = compileTexts({rules, mode("a"), b}).diagnostics;
    QCOMPARE(withoutC.size(), 2U);
    QCOMPARE(withoutC[0].pointer, "/blends/0/to");
    QVERIFY(hasErrors(withoutC));
}

void CasesTest::returningToABuriedModeDoesNotSnap()
{
    // B has had 1 s of its 2 and C half of its 1 when B comes back.
    const Replay replay(
        {armMode("a", "[0, 0, 0]"), armMode("b", "[100, 0, 0]", linear(2)), armMode("c", "[200, 0, 0]", linear(1))},
        R"("duration": 2, )" + standing + R"(, "events": [)" + overrideAt(1, "b") + overrideAt(1.5, "c") +
            overrideAt(2, "b") + "]");
    QCOMPARE(replay.back().report["modes"].begin().key(), "b");
    COMPARE_NEAR(replay.back().view.position.x, 125, 1e-9);
}

void CasesTest::lagIsTheSameAtAnyFrameTime()
{
    Random random(1);
    std::vector<double> uneven(97);
    std::generate(uneven.begin(), uneven.end(), [&] { return random.between(0.01, 0.03); });
    std::vector<double> hitch(170, 1.0 / 60);
    hitch.push_back(0.1);
    for (const std::vector<double> &steps : {{1.0 / 30}, {1.0 / 60}, {1.0 / 144}, uneven, hitch}) {
        const Replay replay(
            {mode("m", plainArm + R"(, "lag": {"speed": [6.931, 6.931, 6.931]})")},
            R"("duration": 4, "keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 4, "position": [2400, 0, 90]}])",
            {.steps = steps});
        for (const PlayedFrame &frame : replay) {
            if (frame.t > 2)
                COMPARE_NEAR(armOf(frame) - 300, 86.57, 0.01);
        }
    }
}

void CasesTest::lookSpeedIsTheSameAtAnyFrameRate()
{
    const std::string input = project(R"("input": {"mouse": {"degreesPerCount": 0.1}, "stick": {"yawRate": 90}})");
    for (const char *keys :
         {R"([{"t": 0, "mouse": [0, 0]}, {"t": 1, "mouse": [900, 0]}])", R"([{"t": 0, "look": [1, 0]}])"}) {
        for (const double fps : {30, 144})
            COMPARE_NEAR(
                Replay({input, mode("m")}, std::string(R"("duration": 1, "keys": )") + keys, {.steps = {1 / fps}})
                    .back()
                    .view.rotation.yaw,
                90, 1e-6);
    }
}

void CasesTest::onlySignaledTeleportsReset()
{
    const std::vector assets{mode("m", plainArm + R"(, "lag": {"speed": [5, 5, 5], "rotationSpeed": 5})")};
    const auto jump = [&](const std::string &more) {
        return Replay(
            assets,
            R"("duration": 1, "keys": [{"t": 0, "position": [0, 0, 90], "rotation": [0, 0, 0]}, {"t": 0.999999, "position": [500, 0, 90]},
                {"t": 1, "position": [10500, 0, 90], "rotation": [0, 90, 0], "teleport": true)" +
                more + "}]");
    };
    const View reset = jump("").back().view;
    COMPARE_NEAR(reset.position, Vec3(10500, -300, 90), 1e-6);
    COMPARE_NEAR(reset.rotation.yaw, 90, 1e-9);
    COMPARE_NEAR(jump(R"(, "carry": true)").back().view.position, Vec3(10500, -300 - 100 * (1 - std::exp(-5)), 90),
                 0.01);

    const Replay hop(
        assets,
        R"("duration": 1, "keys": [{"t": 0.5, "position": [0, 0, 90]}, {"t": 0.501, "position": [290, 0, 90]}])");
    QVERIFY(hop.largestMove() < 25);

    std::vector<double> hitch(120, 1.0 / 60);
    hitch.push_back(0.1);
    const Replay fast(
        assets, R"("duration": 3, "keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 3, "position": [7500, 0, 90]}])",
        {.steps = hitch});
    COMPARE_NEAR(armOf(fast.when(2.1)), 800, 0.1);
}

void CasesTest::platformDoesNotShakeTheCamera()
{
    const auto platformAt = [](double t) { return Pose{{2000 * t, 0, 300 * t}, {0, 30 * t, 0}}; };
    Json keys = Json::array();
    for (int frame = 0; frame <= 180; ++frame) {
        const Pose platform = platformAt(frame / 60.0);
        const Vec3 at = platform.position + axesOf(platform.rotation).toWorld({200, 100, 90});
        keys.push_back({{"t", frame / 60.0}, {"position", {at.x, at.y, at.z}}});
    }
    const Replay replay(
        {mode("m", plainArm + R"(, "lag": {"speed": [5, 8, 15], "rotationSpeed": 10, "frame": "platform"})")},
        R"("duration": 3, "keys": )" + keys.dump() +
            R"(, "events": [{"t": 0, "ride": "lift"}, {"t": 2, "ride": "player"}],
            "targets": {"lift": {"keys": [{"t": 0, "position": [0, 0, 0], "rotation": [0, 0, 0]}, {"t": 3, "position": [6000, 0, 900], "rotation": [0, 90, 0]}]}})");
    for (int frame = 0; frame <= 120; ++frame) {
        const Pose platform = platformAt(replay[frame].t);
        COMPARE_NEAR(axesOf(platform.rotation).toLocal(replay[frame].view.position - platform.position),
                     Vec3(-100, 100, 90), 1e-6);
    }
    // On leaving it moves no farther in a frame than the platform carried it.
    QVERIFY(replay.largestMove() < 36);
}

void CasesTest::blendsTurnTheShortWayWithinTheLimits()
{
    const auto turn = [](double from, const std::string &limits) {
        const auto facing = [&](const char *id, double yaw) {
            return mode(id, R"("look": {"offset": [0, )" + numberText(yaw) + ", 0], " + limits + "}, " + linear(1));
        };
        return Replay({facing("a", from), facing("b", -170)},
                      R"("duration": 2, )" + standing + R"(, "events": [)" + overrideAt(0.5, "b") + "]");
    };
    COMPARE_NEAR(turn(170, "").totalTurn(), 20, 1e-6);
    COMPARE_NEAR(turn(890, "").totalTurn(), 20, 1e-6);
    const Replay limited = turn(170, R"("yawMin": -171, "yawMax": 171)");
    COMPARE_NEAR(limited.totalTurn(), -340, 1e-6);
    for (const PlayedFrame &frame : limited)
        QVERIFY(std::abs(frame.view.rotation.yaw) <= 171);
}

JIBARM_TEST(cases, CasesTest)
#include "CasesTest.moc"
