#include "playtest/shots/Shots.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

class FramingTest : public QObject
{
    Q_OBJECT

private slots:
    void aimUsesThePositionAfterLagAndCollision_data();
    void aimUsesThePositionAfterLagAndCollision();
    void zonesHoldEaseAndLimit_data();
    void zonesHoldEaseAndLimit();
    void limitsHoldWhateverTheSubjectDoes();
    void playersOrbitIsNotHeldBack();
    void lookAheadLeadsTheSubject();
    void groupChangeDoesNotSnap();
    void firstMemberIsTurnedToSmoothly();
    void groupFitsInThePicture_data();
    void groupFitsInThePicture();
    void heightWaitsForLanding();
    void blendGoesAroundThePivot_data();
    void blendGoesAroundThePivot();
    void interruptedBlendsAroundNeverJump();
    void framingIsTheSameAtAnyFrameRate_data();
    void framingIsTheSameAtAnyFrameRate();
};

namespace {

const std::string fixedAtOrigin = projectWith(R"("cameras": {"c": {"position": [0, 0, 0]}})");

std::string fixedMode(const std::string &aim)
{
    return mode("a",
                R"("pivot": {"anchor": "placed", "camera": "c"}, "look": {"source": "anchor"}, "aim": {)" + aim + "}");
}

void addMethods()
{
    QTest::addColumn<QString>("method");
    QTest::newRow("turn") << "turn";
    QTest::newRow("move") << "move";
}

std::string framing(const QString &method, const std::string &more)
{
    return R"("framing": ")" + method.toStdString() + "\", " + more;
}

} // namespace

void FramingTest::aimUsesThePositionAfterLagAndCollision_data()
{
    QTest::addColumn<bool>("hasWall");
    QTest::newRow("open") << false;
    QTest::newRow("wall") << true;
}

void FramingTest::aimUsesThePositionAfterLagAndCollision()
{
    QFETCH(bool, hasWall);
    const Replay replay({mode("a", plainArm + R"(, "lag": {"speed": [4, 4, 4]},
                                   "aim": {"framing": "turn", "screenX": -0.3, "screenY": 0.2})")},
                        path({{0, {0, 0, 90}}, {3, {0, 1500, 90}}}),
                        {hasWall ? Scene().box({-400, 500, 0}, {-150, 2000, 500}).level() : nullptr});
    // The screen is nowhere coarser than at its middle.
    const double tenthOfADegree = std::tan(radians(0.1)) / std::tan(radians(40));
    for (const PlayedFrame &frame : replay)
        VERIFY_BELOW(glm::distance(onScreenAt(frame.view, frame.subject), Vec2(-0.3, 0.2)), tenthOfADegree);
    QCOMPARE(replay.back().view.position.x > -150, hasWall);
    QVERIFY(replay.back().subject.y - replay.back().view.position.y > 40);
}

void FramingTest::zonesHoldEaseAndLimit_data()
{
    addMethods();
}

void FramingTest::zonesHoldEaseAndLimit()
{
    QFETCH(QString, method);
    const std::vector assets{
        fixedAtOrigin,
        fixedMode(
            framing(method, R"("deadZone": [0.2, 0.2], "softZone": [0.4, 0.4], "limits": [0.6, 0.6], "speed": 2)"))};
    const auto sideways = [&](double distance, double time) {
        return Replay(assets, path({{0, {1000, 0, 0}}, {time, {1000, distance, 0}}, {time + 6, {1000, distance, 0}}}));
    };
    const auto farthest = [](const Replay &replay) {
        double most = 0;
        for (const PlayedFrame &frame : replay)
            most = std::max(most, onScreenAt(frame.view, frame.subject).x);
        return most;
    };
    const Replay inside = sideways(160, 1);
    COMPARE_NEAR(inside.largestMove() + inside.largestTurn(), 0, 1e-9);

    const Replay slow = sideways(600, 3);
    QVERIFY(farthest(slow) > 0.25);
    VERIFY_BELOW(farthest(slow), 0.4);
    COMPARE_NEAR(onScreenAt(slow.back().view, slow.back().subject).x, 0.2, 1e-3);

    COMPARE_NEAR(farthest(sideways(3000, 0.2)), 0.6, 1e-6);
    // With the soft zone's own speed alone, this subject would trail by 0.58.
    if (method == "move")
        COMPARE_NEAR(farthest(sideways(640 * 5, 5)), (640 / (1000 * std::tan(radians(40))) + 2 * 0.2 + 6 * 0.4) / 8,
                     0.005);
}

void FramingTest::limitsHoldWhateverTheSubjectDoes()
{
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        std::vector<std::pair<double, Vec3>> points(8);
        for (size_t i = 0; i < points.size(); ++i)
            points[i] = {double(i) * 0.3, random.offset(2000) * Vec3(1, 1, 0.1) + Vec3(0, 0, -150)};
        const Replay replay(
            {fixedAtOrigin,
             fixedMode(
                 R"("framing": "turn", "screenX": 0.1, "deadZone": [0.3, 0.3], "limits": [0.5, 0.4], "speed": 0.5)")},
            path(points));
        for (const PlayedFrame &frame : replay) {
            // With no roll, what is nearly underfoot cannot be shown to one side.
            if (std::abs(headingOf(frame.subject).pitch) > 50)
                continue;
            const Vec2 off = glm::abs(onScreenAt(frame.view, frame.subject) - Vec2(0.1, 0));
            VERIFY_BELOW(std::max(off.x - 0.5, off.y - 0.4), 1e-6);
        }
    }
}

void FramingTest::playersOrbitIsNotHeldBack()
{
    const Replay replay(
        {mode("a", plainArm + R"(, "aim": {"framing": "turn", "deadZone": [0.3, 0.3], "speed": 1})")},
        R"("duration": 1, "keys": [{"t": 0, "position": [0, 0, 90], "control": [0, 0, 0]}, {"t": 1, "control": [-30, 270, 0]}])");
    for (const PlayedFrame &frame : replay)
        VERIFY_BELOW(glm::length(onScreenAt(frame.view, frame.subject)), 1e-6);
}

void FramingTest::lookAheadLeadsTheSubject()
{
    const Replay replay(
        {mode("a", plainArm + R"(, "aim": {"framing": "move", "lookAhead": 0.25, "lookAheadSpeed": 5})")},
        path({{0, {0, 0, 90}}, {1, {0, 0, 90}}, {4, {0, 1200, 90}}, {7, {0, 1200, 90}}}));
    COMPARE_NEAR(replay.when(4).view.position.y, 1200 + 400 * 0.25, 0.01);
    COMPARE_NEAR(replay.back().view.position.y, 1200, 0.01);
    VERIFY_BELOW(replay.largestMove(), (400 + 100 * 5) / 60.0);
}

void FramingTest::groupChangeDoesNotSnap()
{
    const Replay replay(
        {fixedAtOrigin, fixedMode(R"("framing": "turn", "at": "group")")},
        events(
            4,
            R"({"t": 0, "weights": {"one": 1}}, {"t": 1, "weights": {"two": 1}}, {"t": 2, "weights": {"one": 0, "two": 0}})") +
            R"(, "targets": {"one": {"radius": 40, "keys": [{"t": 0, "position": [1000, 0, 0]}]},
                                             "two": {"radius": 40, "keys": [{"t": 0, "position": [1000, 1000, 0]}]}})");
    COMPARE_NEAR(replay.when(1).view.rotation.yaw, 0, 1e-9);
    COMPARE_NEAR(replay.when(1.5).view.rotation.yaw, 26.57, 0.01);
    VERIFY_BELOW(replay.largestTurn(), 3);
    QCOMPARE(replay.when(2).report["group"].dump(), R"({"one":1,"two":1})");
    QVERIFY(replay.back().report["group"].empty());
    COMPARE_NEAR(replay.back().view.rotation, replay.when(2).view.rotation, 1e-9);
}

void FramingTest::firstMemberIsTurnedToSmoothly()
{
    const Replay replay(
        {fixedAtOrigin, fixedMode(R"("framing": "turn", "at": "group", "fit": {"by": "fov", "speed": 0})")},
        events(3, R"({"t": 1, "lock": "one"}, {"t": 2, "loseTarget": "one"})") +
            R"(, "targets": {"one": {"radius": 40, "keys": [{"t": 0, "position": [1000, 1000, 0]}]}})");
    COMPARE_NEAR(replay.when(1).view.rotation.yaw, 0, 1e-9);
    VERIFY_BELOW(replay.largestTurn(), 3);
    for (size_t i = 1; i < replay.size(); ++i)
        VERIFY_BELOW(std::abs(replay[i].view.fov - replay[i - 1].view.fov), 8);
    COMPARE_NEAR(replay.back().view.rotation.yaw, 45, 1e-6);
    COMPARE_NEAR(replay.back().view.fov, 30, 1e-6);
}

void FramingTest::groupFitsInThePicture_data()
{
    QTest::addColumn<QString>("method");
    QTest::addColumn<QString>("by");
    for (const char *method : {"turn", "move"}) {
        for (const char *by : {"distance", "fov"})
            QTest::addRow("%s %s", method, by) << method << by;
    }
}

void FramingTest::groupFitsInThePicture()
{
    QFETCH(QString, method);
    QFETCH(QString, by);
    const std::string fit =
        R"("at": "group", "fit": {"size": 0.7, "maxDistance": 1e5, "minFov": 5, "maxFov": 160, "by": ")" +
        by.toStdString() + "\"}";
    Random random(5);
    for (int round = 0; round < 20; ++round) {
        Json targets;
        Json weights;
        std::vector<Vec3> places;
        for (const char *name : {"a", "b", "c", "d"}) {
            const Vec3 &at = places.emplace_back(Vec3(by == "fov" ? 2000 : 300, 0, 0) + random.offset(900));
            targets[name] = {{"radius", 1}, {"keys", {{{"t", 0}, {"position", {at.x, at.y, at.z}}}}}};
            weights[name] = random.between(0.5, 3);
        }
        const Replay replay({fixedAtOrigin, fixedMode(framing(method, fit))},
                            events(0.1, R"({"t": 0, "weights": )" + weights.dump() + "}") + R"(, "targets": )" +
                                targets.dump());
        double farthest = 0;
        for (const Vec3 &place : places) {
            const Vec2 shown = glm::abs(onScreenAt(replay.back().view, place));
            farthest = std::max({farthest, shown.x, shown.y});
        }
        COMPARE_NEAR(farthest, 0.7, 0.02);
    }
}

void FramingTest::heightWaitsForLanding()
{
    const std::vector assets{mode("a", plainArm + R"(, "lag": {"waitForLanding": true, "airRise": 200})")};
    const auto jump = [&](double peak, double landing) {
        return Replay(assets, path({{0, {0, 0, 90}},
                                    {1, {0, 0, 90}},
                                    {1.5, {0, 0, 90 + peak}},
                                    {2, {0, 0, 90 + landing}},
                                    {5, {0, 0, 90 + landing}}},
                                   R"("events": [{"t": 1, "grounded": false}, {"t": 2, "grounded": true}])"));
    };
    COMPARE_NEAR(jump(150, 0).largestMove(), 0, 1e-9);
    const Replay ontoALedge = jump(150, 100);
    COMPARE_NEAR(ontoALedge.when(2).view.position.z, 90, 1e-9);
    COMPARE_NEAR(ontoALedge.when(2.2).view.position.z, 190 - 100 / std::numbers::e, 1e-6);
    COMPARE_NEAR(jump(500, 400).when(1.5).view.position.z, 590 - 200, 1e-6);
    COMPARE_NEAR(jump(0, -400).when(2).view.position.z, -310 + 50, 1e-6);

    const Replay played(assets, R"("duration": 2, "events": [{"t": 0.5, "press": "jump"}])");
    QVERIFY(played.when(0.9).subject.z > 170);
    COMPARE_NEAR(played.largestMove(), 0, 0.01);
}

void FramingTest::blendGoesAroundThePivot_data()
{
    QTest::addColumn<QString>("front");
    QTest::newRow("facing back") << R"("arm": {"offset": [-300, 0, 0]}, "look": {"offset": [0, 180, 0]})";
    QTest::newRow("facing the same way") << R"("arm": {"offset": [300, 0, 0]})";
}

void FramingTest::blendGoesAroundThePivot()
{
    QFETCH(QString, front);
    const auto nearest = [&](const std::string &way) {
        const Replay replay({mode("a", plainArm),
                             mode("b", R"("pivot": {"anchor": "center"}, )" + front.toStdString() +
                                           R"(, "blend": {"time": 1, "shape": "linear", "path": ")" + way + "\"}")},
                            events(2, R"({"t": 0.5, "override": "b"})"));
        double least = HUGE_VAL;
        for (const PlayedFrame &frame : replay) {
            least = std::min(least, glm::distance(frame.view.position, frame.subject));
            Vec3 sum = frame.subject;
            for (const Json &moved : frame.report["moved"])
                sum += Vec3(moved[0], moved[1], moved[2]);
            if (glm::distance(sum, frame.view.position) > 1e-6 || replay.largestMove() > 16)
                return -1.0;
        }
        return least;
    };
    COMPARE_NEAR(nearest("straight"), 0, 1e-6);
    COMPARE_NEAR(nearest("around"), 300, 1e-6);
}

void FramingTest::interruptedBlendsAroundNeverJump()
{
    const auto orbit = [](const std::string &id, int yaw, const std::string &way) {
        return mode(id, plainArm + R"(, "look": {"offset": [-10, )" + numberText(yaw) +
                            R"(, 0]}, "blend": {"time": 1, "shape": "linear", "path": ")" + way + "\"}");
    };
    Random random(7);
    Json list = Json::array();
    for (double t = 0.1; t < 20;) {
        list.push_back({{"t", t}, {"override", std::string(1, char('a' + int(random.between(0, 3))))}, {"owner", "x"}});
        t += random.between(0.05, 1.2);
    }
    const Replay replay({orbit("a", 0, "around"), orbit("b", 170, "around"), orbit("c", -100, "straight")},
                        R"("duration": 20, )" + standing + R"(, "events": )" + list.dump(), {.steps = {1.0 / 240}});
    VERIFY_BELOW(replay.largestMove(), 12);
}

void FramingTest::framingIsTheSameAtAnyFrameRate_data()
{
    addMethods();
}

void FramingTest::framingIsTheSameAtAnyFrameRate()
{
    QFETCH(QString, method);
    const Disagreement worst = acrossFrameRates(
        {fixedAtOrigin, fixedMode(framing(method, R"("deadZone": [0.1, 0.1], "softZone": [0.2, 0.2], "speed": 3)"))},
        path({{0, {800, 0, 0}}, {2, {800, 1000, 0}}, {3, {1200, 500, 200}}, {5, {600, -800, 0}}, {6, {600, -800, 0}}}));
    VERIFY_BELOW(worst.distance, 0.1);
    VERIFY_BELOW(worst.angle, 0.05);
}

JIBARM_TEST(framing, FramingTest)
#include "FramingTest.moc"
