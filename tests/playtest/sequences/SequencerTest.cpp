#include "analysis/metrics/MoveSetting.h"
#include "playtest/sequences/Performance.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

class SequencerTest : public QObject
{
    Q_OBJECT

private slots:
    void playsShotsWithCutsAndBlends();
    void outranksOverrides();
    void isTheSameAtAnyFrameRate_data();
    void isTheSameAtAnyFrameRate();
    void aCutIsFlaggedAndArrivesSettled();
    void obeysTheGame_data();
    void obeysTheGame();
    void leavesNoBlackScreenOrShake_data();
    void leavesNoBlackScreenOrShake();
    void aModeCanFollowItself();
    void aCutAtTheEndDropsAHeldView();
    void startTrimsTheCurves();
    void matchAimTurnsThePlayer();
    void editsShowWhileItPlays();
    void aMoveNamesItsSetting_data();
    void aMoveNamesItsSetting();
};

namespace {

const std::string widening =
    R"({"over": "modeTime", "keys": [{"t": 0, "v": 40, "interp": "linear"}, {"t": 4, "v": 80}]})";
const std::string playAtOne = R"({"t": 1, "sequence": "s"})";

std::vector<std::string> withShots(const std::string &shots, const std::string &more = twoRoles)
{
    const std::string sway =
        R"("channels": {"y": {"type": "wave", "amplitude": 9, "frequency": 3, "randomPhase": false}})";
    return besideAnArm({mode("b", R"("pivot": {"anchor": "center"}, "arm": {"offset": [-100, 0, 0]})"),
                        mode("c", R"("pivot": {"anchor": "center"}, "arm": {"offset": [-500, 0, 0]})"),
                        mode("zoom", plainArm + R"(, "lens": {"fov": )" + widening + "}"), stagedMode("close"),
                        stagedMode("orbit", R"("angle": )" + widening), sequenceAsset("s", shots, more),
                        sequenceAsset("other", R"({"mode": "c", "duration": 1})", twoRoles),
                        assetText("shake", "hit", R"("duration": 1, )" + sway),
                        assetText("shake", "rumble", R"("endless": true, "timeOut": 0.2, )" + sway)});
}

} // namespace

void SequencerTest::playsShotsWithCutsAndBlends()
{
    Performance show(
        withShots(R"({"mode": "b", "duration": 1}, {"mode": "c", "duration": 2, "blend": {"time": 1}})", ""),
        events(6, playAtOne));
    COMPARE_NEAR(show.to(0.99).eye().x, -300, 1e-9);
    COMPARE_NEAR(show.to(1).eye().x, -100, 1e-9);
    COMPARE_NEAR(show.to(2).eye().x, -100, 1e-6);
    QVERIFY(show.to(2.3).eye().x < -101 && show.eye().x > -499);
    COMPARE_NEAR(show.to(3).eye().x, -500, 1e-6);
    QCOMPARE(show.to(3.99).top(), "c");
    QCOMPARE(show.to(4.1).top(), "a");
    QVERIFY(show.eye().x < -301);
    COMPARE_NEAR(show.to(4.5).eye().x, -300, 1e-6);
    QCOMPARE(show.story(), "b c end");
}

void SequencerTest::outranksOverrides()
{
    Performance show(withShots(R"({"mode": "b", "duration": 2})"),
                     events(6, R"({"t": 0, "override": "zoom", "owner": "x"}, )" + playAtOne +
                                   R"(, {"t": 2, "override": "c", "owner": "y"})"));
    QCOMPARE(show.to(0.5).top(), "zoom");
    QCOMPARE(show.to(1.5).top(), "b");
    QCOMPARE(show.to(2.5).top(), "b");
    QCOMPARE(show.to(3.5).top(), "c");
}

void SequencerTest::isTheSameAtAnyFrameRate_data()
{
    QTest::addColumn<QList<double>>("steps");
    QTest::newRow("30") << QList{1.0 / 30};
    QTest::newRow("60") << QList{1.0 / 60};
    QTest::newRow("144") << QList{1.0 / 144};
    QTest::newRow("uneven") << QList{0.004, 0.09, 0.017, 0.21, 0.033};
}

void SequencerTest::isTheSameAtAnyFrameRate()
{
    QFETCH(QList<double>, steps);
    const auto assets = withShots(R"(
        {"mode": "orbit", "duration": 0.913, "blend": {"time": 0.47, "path": "around"},
         "cues": [{"t": 0.311, "name": "one", "shake": "hit"}, {"t": 0.707, "fade": {"from": 1, "to": 0, "time": 0.9}}]},
        {"mode": "orbit", "duration": 0.859, "blend": {"time": 0.8, "shape": "linear"}},
        {"mode": "b", "duration": 0.011, "cues": [{"name": "two"}]},
        {"mode": "zoom", "duration": 0.503, "cues": [{"t": 0.503, "name": "three"}]},
        {"mode": "close", "duration": 0.61, "blend": {"time": 0.3}})");
    const std::string take = events(5, playAtOne);
    Performance fine(assets, take);
    Performance show(assets, take);
    qsizetype frame = 0;
    for (int half = 1; half <= 10; ++half) {
        const double time = half / 2.0;
        while (show.playtest.time() < time)
            show.to(std::min(time, show.playtest.time() + steps[frame++ % steps.size()]), 1);
        COMPARE_NEAR(show.eye(), fine.to(time, 0.002).eye(), 1e-4);
        COMPARE_NEAR(show.view().rotation, fine.view().rotation, 1e-4);
        COMPARE_NEAR(show.view().fov, fine.view().fov, 1e-4);
        COMPARE_NEAR(show.fade(), fine.fade(), 1e-6);
        if (time == 2) {
            COMPARE_NEAR(show.fade(), 1 - (2 - 1.707) / 0.9, 1e-6);
            COMPARE_NEAR(show.camera().director().modifiers().shakes().playing()[0].time, 2 - 1.311, 1e-6);
        }
    }
    QCOMPARE(show.story(), "orbit !one orbit b !two zoom !three close end");
    const std::array due{1.0, 1.311, 1.913, 2.772, 2.772, 2.783, 3.286, 3.286, 3.896};
    for (size_t i = 0; i < due.size(); ++i)
        QVERIFY(show.toldAt[i] > due[i] - 1e-6 && show.toldAt[i] < due[i] + std::ranges::max(steps) + 1e-6);
}

void SequencerTest::aCutIsFlaggedAndArrivesSettled()
{
    auto assets = withShots(R"({"mode": "close", "duration": 0.505}, {"mode": "slow", "duration": 1})");
    assets.push_back(mode("slow", plainArm + R"(, "lag": {"speed": [1, 1, 1]})"));
    const std::string walk = R"("keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 1.5, "position": [0, 900, 90]}])";
    Performance show(assets, events(3, playAtOne, walk));
    QStringList cuts;
    for (int frame = 1; frame <= 180; ++frame) {
        if (!show.to(frame / 60.0).camera().director().result().cut)
            continue;
        cuts << QString::number(frame);
        if (show.top() == "slow")
            COMPARE_NEAR(show.eye(), Vec3(-300, 900, 90), 3.1);
    }
    QCOMPARE(cuts.join(' '), "60 91");
}

void SequencerTest::obeysTheGame_data()
{
    QTest::addColumn<QString>("more");
    QTest::addColumn<QString>("requests");
    QTest::addColumn<QString>("story");
    QTest::addColumn<QString>("last");
    const auto row = [](const char *name, const char *more, const char *requests, const char *story, const char *last) {
        QTest::newRow(name) << more << requests << story << last;
    };
    const char *loop = R"("loop": true)";
    row("hold", "", "", "b !x close (held)", "close");
    row("next", "", R"(, {"t": 4, "nextShot": true})", "b !x close (held) zoom !y end", "a");
    row("next, early", "", R"(, {"t": 1.1, "nextShot": true})", "b !x close (held)", "close");
    row("next twice at once", "", R"(, {"t": 1.1, "nextShot": true}, {"t": 1.1, "nextShot": true})",
        "b !x close zoom !y end", "a");
    row("loop and once", loop, R"(, {"t": 4, "nextShot": true})", "b !x close (held) zoom !y close (held)", "close");
    row("skip", "", R"(, {"t": 1.1, "skipSequence": true})", "b !x !y end", "a");
    row("skip a loop", loop, R"(, {"t": 1.1, "skipSequence": true})", "b !x !y end", "a");
    row("stop", "", R"(, {"t": 1.1, "stopSequence": true})", "b end", "a");
    row("stop at once", "", R"(, {"t": 1, "stopSequence": true})", "end", "a");
    row("replace", "", R"(, {"t": 1.1, "sequence": "other"})", "b end c end", "a");
    row("skip and replace", "", R"(, {"t": 1.1, "skipSequence": true, "sequence": "other"})", "b !x !y end c end", "a");
    row("again", "", R"(, {"t": 4, "sequence": "s"})", "b !x close (held) end b !x close (held)", "close");
    row("a next is not kept", "", R"(, {"t": 1, "nextShot": true}, {"t": 1, "sequence": "s"})", "end b !x close (held)",
        "close");
}

void SequencerTest::obeysTheGame()
{
    QFETCH(QString, more);
    QFETCH(QString, requests);
    Performance show(withShots(R"({"mode": "b", "duration": 1, "once": true, "cues": [{"t": 0.5, "name": "x"}]},
                                  {"mode": "close", "duration": 1, "hold": true},
                                  {"mode": "zoom", "duration": 1, "cues": [{"t": 0.5, "name": "y"}]})",
                               twoRoles + (more.isEmpty() ? "" : ", ") + more.toStdString()),
                     events(8, playAtOne + requests.toStdString()));
    QTEST(show.to(8, 0.07).story(), "story");
    QTEST(show.top(), "last");
}

void SequencerTest::leavesNoBlackScreenOrShake_data()
{
    QTest::addColumn<QString>("request");
    QTest::newRow("stop") << R"("stopSequence": true)";
    QTest::newRow("skip") << R"("skipSequence": true)";
    QTest::newRow("replace") << R"("sequence": "other")";
}

void SequencerTest::leavesNoBlackScreenOrShake()
{
    QFETCH(QString, request);
    Performance show(withShots(R"(
        {"mode": "b", "duration": 2, "cues": [{"shake": "rumble", "fade": {"time": 0.5, "hold": true}}]},
        {"mode": "c", "duration": 2, "cues": [{"shake": "hit", "fade": {"from": 1, "to": 0, "time": 2}}]})"),
                     events(8, playAtOne + R"(, {"t": 2, )" + request.toStdString() + "}"));
    QCOMPARE(show.to(1.9).fade(), 1.0);
    QCOMPARE(show.shakes(), 1U);
    QCOMPARE(show.to(2).fade(), 0.0);
    QCOMPARE(show.to(2.3).shakes(), 0U);
}

void SequencerTest::aModeCanFollowItself()
{
    const std::string first = R"({"mode": "orbit", "duration": 2}, {"mode": "orbit", "duration": 2)";
    Performance cut(withShots(first + "}"), events(6, playAtOne));
    Performance blend(withShots(first + R"(, "blend": {"time": 1, "shape": "linear"}})"), events(6, playAtOne));
    const Vec3 opening = cut.to(1).eye();
    const Vec3 halfway = cut.to(1.5).eye();
    const Vec3 closing = cut.to(3 - 1e-5).eye();
    QVERIFY(glm::distance(opening, closing) > 10);
    COMPARE_NEAR(cut.to(3).eye(), opening, 1e-6);
    QVERIFY(cut.camera().director().result().cut);

    const int jumps = blend.to(2).playtest.jumps();
    COMPARE_NEAR(blend.to(3).eye(), closing, 0.01);
    COMPARE_NEAR(blend.to(3.5).eye(), (closing + halfway) / 2.0, 0.01);
    COMPARE_NEAR(blend.to(4).eye(), cut.to(4).eye(), 1e-6);
    QCOMPARE(blend.playtest.jumps(), jumps);
}

void SequencerTest::aCutAtTheEndDropsAHeldView()
{
    Performance show(
        withShots(R"({"mode": "orbit", "duration": 1}, {"mode": "orbit", "duration": 2, "blend": {"time": 2}})",
                  twoRoles + R"(, "exit": {"time": 0})"),
        events(6, playAtOne + R"(, {"t": 2.2, "stopSequence": true})"));
    COMPARE_NEAR(show.to(2.2).eye(), Vec3(-300, 0, 90), 1e-6);
    QVERIFY(show.camera().director().result().cut);
}

void SequencerTest::startTrimsTheCurves()
{
    for (const std::string blend : {"", R"(, "blend": {"time": 0.2})"}) {
        Performance show(withShots(R"({"mode": "zoom", "duration": 2, "start": 1.5)" + blend + "}"),
                         events(6, playAtOne));
        COMPARE_NEAR(show.to(1.5).view().fov, 60, 1e-6);
    }
}

void SequencerTest::matchAimTurnsThePlayer()
{
    const std::string free = R"("keys": [{"t": 0, "position": [0, 0, 90], "control": [-20, 100, 0], "mouse": [0, 0]},
                                         {"t": 1, "mouse": [0, 0]}, {"t": 1.5, "mouse": [900, 0]}])";
    for (const bool matches : {false, true}) {
        Performance show(
            withShots(R"({"mode": "close", "duration": 1})", twoRoles + (matches ? R"(, "matchAim": true)" : "")),
            events(6, playAtOne, free));
        const double seen = show.to(1.9).view().rotation.yaw;
        QVERIFY(std::abs(seen - 100) > 45);
        // The mouse does nothing while the shot is not the player's.
        COMPARE_NEAR(show.to(2.1).camera().controlRotation(), (Rotation{-20, matches ? seen : 100, 0}), 1e-6);
        if (matches)
            COMPARE_NEAR(show.view().rotation.yaw, seen, 1e-6);
    }
}

void SequencerTest::editsShowWhileItPlays()
{
    const std::string take = events(9, playAtOne);
    Performance show(withShots(R"({"mode": "b", "duration": 1}, {"mode": "orbit", "duration": 3})"), take);
    const auto edit = [&](const std::vector<std::string> &assets, const std::string &takeFields) {
        show.cameras = camerasOf(assets);
        show.playtest.setCameras(show.cameras, takeOf(*show.cameras, takeFields));
    };
    const Vec3 eye = show.to(3).eye();
    edit(withShots(R"({"mode": "c", "duration": 1}, {"mode": "orbit", "duration": 4})"), take);
    COMPARE_NEAR(show.eye(), eye, 1e-6);
    QCOMPARE(show.to(5.5).top(), "orbit");
    edit(withShots(R"({"mode": "c", "duration": 1}, {"mode": "close", "duration": 5})"), take);
    QCOMPARE(show.top(), "close");
    edit(withShots(R"({"mode": "b", "duration": 1, "hold": true})"), take);
    QCOMPARE(show.to(6).top(), "b");
    QVERIFY(show.isPlaying());
    edit(besideAnArm({}), events(9, ""));
    QVERIFY(!show.isPlaying());
    COMPARE_NEAR(show.to(7).eye(), Vec3(-300, 0, 90), 1e-6);
}

void SequencerTest::aMoveNamesItsSetting_data()
{
    QTest::addColumn<double>("time");
    QTest::addColumn<QString>("setting");
    QTest::newRow("blend in") << 1.3 << "s /shots/0/blend/time";
    QTest::newRow("orbit") << 2.5 << "orbit /stage";
    QTest::newRow("blend with itself") << 3.3 << "s /shots/1/blend/time";
    QTest::newRow("blend out") << 4.3 << "s /exit/time";
}

void SequencerTest::aMoveNamesItsSetting()
{
    QFETCH(double, time);
    Performance show(withShots(R"({"mode": "orbit", "duration": 2, "blend": {"time": 1}},
                                  {"mode": "orbit", "duration": 1, "blend": {"time": 1}})",
                               twoRoles + R"(, "exit": {"time": 0.9})"),
                     events(6, playAtOne));
    std::vector<FrameSample> frames;
    sampleFrame(show.to(time).playtest, frames);
    sampleFrame(show.to(time + 0.01).playtest, frames);
    const std::vector<MovePart> parts = explainMove(frames[0], frames[1]);
    QVERIFY(!parts.empty());
    const SettingPlace place = settingBehind(show.playtest, frames[0], frames[1], parts[0]).value_or(SettingPlace());
    QTEST(QString::fromStdString(place.id + ' ' + place.pointer), "setting");
}

JIBARM_TEST(sequencer, SequencerTest)
#include "SequencerTest.moc"
