#include "playtest/shots/Shots.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

/// Lock-on and recentering.
class SteeringTest : public QObject
{
    Q_OBJECT

private slots:
    void lockOnDoesNotSpinAtCloseRange_data();
    void lockOnDoesNotSpinAtCloseRange();
    void actionsPickSwitchAndLetGo();
    void hiddenDistantAndRearTargetsAreNotPicked();
    void lockBreaksFarAwayAndKeepsTheAim();
    void lockOnTakesOverTheLookInput();
    void feelersTreatDummiesAsCharacters();
    void recenteringWaitsAndNeverFightsTheInput();
    void recenteringLeavesStandingAndApproachingAlone();
    void steeringIsTheSameAtAnyFrameRate();
    void groupRefusesBadInput();
};

namespace {

const std::string lockActions =
    R"("targeting": {"mode": "b", "parameter": "locked"}, "parameters": {"locked": {"type": "flag"}},
    "input": {"actions": {"lock": {"lock": "toggle"}, "next": {"lock": "right"}, "back_one": {"lock": "left"}}})";

std::vector<std::string> arena(const std::string &dummies, const std::string &lockedFields = {})
{
    return {projectWith(R"("dummies": {)" + dummies + "}", lockActions), mode("a", plainArm),
            mode("b", plainArm + lockedFields + R"(, "look": {"lockOn": {"enabled": true, "maxTurnRate": 120}})")};
}

std::string tap(double t, const std::string &action)
{
    return R"({"t": )" + numberText(t) + R"(, "press": ")" + action + R"(", "release": ")" + action + "\"}";
}

const std::string recentering =
    mode("a", plainArm + R"(, "look": {"recenter": {"enabled": true, "delay": 1, "yawSpeed": 2, "pitchSpeed": 2}})");

} // namespace

void SteeringTest::lockOnDoesNotSpinAtCloseRange_data()
{
    QTest::addColumn<double>("miss");
    QTest::addColumn<QString>("aim");
    for (const double miss : {0.0, 0.01, 30.0}) {
        QTest::addRow("by %g", miss) << miss << "";
        QTest::addRow("by %g, framed", miss)
            << miss << R"(, "aim": {"framing": "turn", "at": "group", "maxTurnRate": 120})";
    }
}

void SteeringTest::lockOnDoesNotSpinAtCloseRange()
{
    QFETCH(double, miss);
    QFETCH(QString, aim);
    const Replay replay(arena(R"("d": {"position": [600, 0, 90]})", aim.toStdString()),
                        path({{0, {0, miss, 90}}, {2, {1200, miss, 90}}, {6, {1200, miss, 90}}},
                             R"("targets": {"d": {}}, "events": [{"t": 0, "lock": "d"}])"));
    VERIFY_BELOW(replay.largestTurn(), 120 / 60.0 + 1e-9);
    COMPARE_NEAR(std::abs(replay.back().view.rotation.yaw), 180 - degrees(std::atan2(miss, 600)), 0.1);
}

void SteeringTest::actionsPickSwitchAndLetGo()
{
    const Replay replay(
        arena(
            R"("left": {"position": [600, -600, 90]}, "middle": {"position": [900, 50, 90]}, "right": {"position": [600, 600, 90]})"),
        events(9, tap(1, "lock") + "," + tap(2, "next") + "," + tap(4, "next") + "," + tap(5, "back_one") + "," +
                      tap(5.2, "back_one") + "," + tap(8, "lock")));
    QCOMPARE(word(replay.when(1.5), "/locked"), "middle");
    QCOMPARE(replay.when(1.5).report["modes"].dump(), R"({"b":1})");
    QVERIFY(replay.when(1.5).report["parameters"]["locked"] == true);
    QCOMPARE(word(replay.when(4.5), "/locked"), "right");
    COMPARE_NEAR(replay.when(4.5).view.rotation, (Rotation{-12, 45, 0}), 0.01);
    QCOMPARE(word(replay.when(7), "/locked"), "left");
    VERIFY_BELOW(replay.largestTurn(), 2 + 1e-9);
    QVERIFY(!replay.back().report.contains("locked"));
    QCOMPARE(replay.back().report["modes"].dump(), R"({"a":1})");
    COMPARE_NEAR(replay.back().view.rotation.yaw, -45, 0.01);
}

void SteeringTest::hiddenDistantAndRearTargetsAreNotPicked()
{
    const std::string unfit =
        R"("hidden": {"position": [900, 0, 90]}, "distant": {"position": [2100, 900, 90]}, "rear": {"position": [-900, 0, 90]})";
    const ReplayOptions options{Scene().box({400, -100, 0}, {420, 100, 400}).level()};
    QVERIFY(!Replay(arena(unfit), events(1, tap(0.5, "lock")), options).back().report.contains("locked"));
    QCOMPARE(
        word(Replay(arena(unfit + R"(, "open": {"position": [500, -700, 90]})"), events(1, tap(0.5, "lock")), options)
                 .back(),
             "/locked"),
        "open");
}

void SteeringTest::lockBreaksFarAwayAndKeepsTheAim()
{
    const Replay replay(
        arena(R"("d": {"position": [1000, 0, 90]})"),
        path({{0, {0, 0, 90}}, {1, {0, 0, 90}}, {5, {-2000, 0, 90}}}, R"("events": [)" + tap(0.5, "lock") + "]"));
    QVERIFY(replay.when(3.9).report.contains("locked"));
    QVERIFY(!replay.when(4.1).report.contains("locked"));
    COMPARE_NEAR(replay.back().view.rotation, (Rotation{-12, 0, 0}), 0.01);
}

void SteeringTest::lockOnTakesOverTheLookInput()
{
    const Replay replay(
        arena(R"("d": {"position": [1000, 0, 90]})"),
        R"("duration": 4, "keys": [{"t": 1, "position": [0, 0, 90], "mouse": [0, 0]}, {"t": 2, "mouse": [900, 0]},
                            {"t": 3, "mouse": [900, 0]}, {"t": 4, "mouse": [1900, 0]}], "events": [)" +
            tap(0.1, "lock") + "," + tap(2, "lock") + "]");
    COMPARE_NEAR(replay.when(2).view.rotation.yaw, 0, 1e-9);
    COMPARE_NEAR(replay.back().view.rotation.yaw, 70, 1e-6);
}

void SteeringTest::feelersTreatDummiesAsCharacters()
{
    const auto behind = [](const std::string &weight) {
        return Replay(
                   {projectWith(R"("dummies": {"ogre": {"position": [-200, 0, 90]}})"),
                    mode(
                        "a",
                        plainArm +
                            R"(, "collision": {"characters": "block", "set": "custom", "feelers": [{"radius": 10, "characterWeight": )" +
                            weight + "}]}")},
                   events(0.5, ""))
            .back();
    };
    COMPARE_NEAR(behind("1").view.position.x, -200 + 40 + 10 + 2, 1e-4);
    QCOMPARE(word(behind("1"), "/hits/0/object"), "ogre");
    COMPARE_NEAR(behind("0").view.position.x, -300, 1e-9);
}

void SteeringTest::recenteringWaitsAndNeverFightsTheInput()
{
    const Replay replay(
        {recentering},
        R"("duration": 14, "keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 14, "position": [0, 5600, 90]},
        {"t": 2, "mouse": [0, 0]}, {"t": 5, "mouse": [-300, 0]}])");
    COMPARE_NEAR(replay.when(1).view.rotation, Rotation(), 1e-9);
    QVERIFY(replay.when(2).view.rotation.yaw > 45);
    // However gently the player looks, the aim does exactly that, and then rests for the delay.
    const Rotation looked = replay.when(2).view.rotation + Rotation{0, -21, 0};
    COMPARE_NEAR(replay.when(5).view.rotation, looked, 1e-6);
    COMPARE_NEAR(replay.when(6).view.rotation, looked, 1e-6);
    COMPARE_NEAR(replay.back().view.rotation, (Rotation{-10, 90, 0}), 0.01);
}

void SteeringTest::recenteringLeavesStandingAndApproachingAlone()
{
    COMPARE_NEAR(Replay({recentering}, events(5, "")).back().view.rotation, Rotation(), 1e-9);
    COMPARE_NEAR(Replay({recentering}, path({{0, {0, 0, 90}}, {5, {-2000, 300, 90}}})).back().view.rotation.yaw, 0,
                 1e-9);
    const Replay forced(
        {recentering},
        R"("duration": 5, "keys": [{"t": 0, "position": [0, 0, 90], "control": [0, 0, 0]}, {"t": 5, "position": [0, 2000, 90]}])");
    COMPARE_NEAR(forced.back().view.rotation, Rotation(), 1e-9);
}

void SteeringTest::steeringIsTheSameAtAnyFrameRate()
{
    const std::vector<std::pair<double, Vec3>> walk{
        {0, {0, 0, 90}}, {3, {300, 1100, 90}}, {5, {1100, 1000, 90}}, {7, {1300, 300, 90}}};
    VERIFY_BELOW(acrossFrameRates({recentering}, path(walk)).angle, 0.05);
    const std::string taps =
        R"("events": [)" + tap(0.5, "lock") + "," + tap(2, "back_one") + "," + tap(6, "lock") + "]";
    VERIFY_BELOW(acrossFrameRates(arena(R"("d": {"position": [800, 300, 90]}, "e": {"position": [700, -200, 90]})"),
                                  path(walk, taps))
                     .angle,
                 0.5);
}

void SteeringTest::groupRefusesBadInput()
{
    Group group(1);
    QCOMPARE(group.place(1, Vec3(NAN), 1), Status::BadValue);
    QCOMPARE(group.place(1, Vec3(0), -1), Status::BadValue);
    QCOMPARE(group.lock(1), Status::Unknown);
    QCOMPARE(group.place(1, Vec3(0), 1), Status::Ok);
    QCOMPARE(group.place(2, Vec3(0), 1), Status::Full);
    QCOMPARE(group.setWeight(1, NAN), Status::BadValue);
    QCOMPARE(group.setWeight(2, 1), Status::Unknown);
    QCOMPARE(group.remove(1), Status::Ok);
    QCOMPARE(group.place(2, Vec3(0), 1), Status::Ok);
}

JIBARM_TEST(steering, SteeringTest)
#include "SteeringTest.moc"
