#include "playtest/Replay.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

/// Targets, modifiers, the lens and start-up, set from assets and driven by a take.
class DirectorTest : public QObject
{
    Q_OBJECT

private slots:
    void targetsBlendFinishAndFallBack();
    void blendToAPlacedCameraKeepsThePyramidClear();
    void fixedStyleAndASwitchedOffStackHoldTheView();
    void lensOffsetsAndReducedMotion();
    void lensDecidesThePictureOnAWideScreen();
    void fadesAndTints();
    void networkReportsChangesAndKeepsAlive();
    void barsSlideInFromTheScreensShape();
    void endingTheChainEases();
    void startsUpLate();
};

namespace {

const std::string crane = R"(, "targets": {"crane": {"fov": 40, "keys": [{"t": 0, "position": [700, 0, 90]}]},
    "rival": {"mode": "m", "keys": [{"t": 0, "position": [0, 900, 90], "rotation": [0, 90, 0]}]}})";

} // namespace

void DirectorTest::targetsBlendFinishAndFallBack()
{
    const Replay replay(
        {mode("m", plainArm)},
        events(
            8, R"({"t": 1, "target": "crane", "blend": {"time": 1, "shape": "linear"}}, {"t": 3, "target": "rival"},
            {"t": 4, "loseTarget": "rival"}, {"t": 5, "interface": "crane"}, {"t": 6, "interface": "player"}, {"t": 7, "loseTarget": "player"})",
            R"("keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 7, "control": [0, 0, 0]}, {"t": 8, "control": [0, 50, 0]}])") +
            crane);
    COMPARE_NEAR(replay.when(1.5).view.position.x, 200, 1e-6);
    COMPARE_NEAR(replay.when(1.5).view.fov, 60, 1e-6);
    QVERIFY(tells(replay.when(2), "target crane reached"));
    COMPARE_NEAR(replay.when(3).view.position, Vec3(0, 600, 90), 1e-9);
    COMPARE_NEAR(replay.when(4).view.position.x, -300, 1e-9);
    COMPARE_NEAR(replay.when(5).view.position.x, 700, 1e-9);
    COMPARE_NEAR(replay.back().view.position.x, -300, 1e-9);
    COMPARE_NEAR(replay.back().view.rotation.yaw, 50, 1e-9);
}

void DirectorTest::blendToAPlacedCameraKeepsThePyramidClear()
{
    const auto level = Scene().box({300, -500, 0}, {320, 500, 500}).level();
    const Replay replay({mode("m", plainArm)},
                        events(2, R"({"t": 0.5, "target": "crane", "blend": {"time": 1}})") + crane, {level, {0.001}});
    const BruteForce judge(level->mesh());
    for (const PlayedFrame &frame : replay)
        QVERIFY(isClear(judge, frame.view, referenceAspect, {}));
    COMPARE_NEAR(replay.back().view.position.x, 700, 1e-9);
}

void DirectorTest::fixedStyleAndASwitchedOffStackHoldTheView()
{
    const std::string walking = R"("keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 4, "position": [400, 0, 90]}])";
    for (const char *request : {R"({"t": 1, "set": {"style": "fixed"}})", R"({"t": 1, "stack": false})"}) {
        const Replay replay(
            templateTexts("styles"),
            events(4, request + std::string(R"(, {"t": 3, "stack": true, "set": {"style": "free"}})"), walking));
        COMPARE_NEAR(replay.when(2.5).view.position, replay.when(1).view.position, 1e-9);
        QCOMPARE(replay.when(2.5).view.fov, 90.0);
        COMPARE_NEAR(replay.back().view.position.x, 400 - 256, 1e-9);
    }
}

void DirectorTest::lensOffsetsAndReducedMotion()
{
    const std::vector assets{
        project(R"("reducedMotion": {"shakes": 0.5, "fov": 0.25})"), mode("m", plainArm),
        assetText("modifier", "zoom", R"("fov": -40, "timeOut": 1)"),
        assetText(
            "shake", "sway",
            R"("endless": true, "timeOut": 1, "channels": {"y": {"amplitude": 8, "frequency": 0, "phase": 90}}, "falloff": {"inner": 0, "outer": 600})")};
    const Replay replay(
        assets,
        events(
            7,
            R"({"t": 0.51, "fovOffset": 5}, {"t": 0.512, "fovOffset": 2}, {"t": 1, "offset": {"position": [0, 0, 7], "fov": 1}},
            {"t": 2, "offset": {}, "enable": "zoom", "shake": "sway", "at": [0, 0, 90]}, {"t": 3, "reducedMotion": true}, {"t": 4, "lockFov": 33},
            {"t": 5, "lockFov": 0, "reducedMotion": false, "disable": "zoom", "stopShake": "sway"})"));
    QCOMPARE(replay[31].view.fov, 87.0);
    QCOMPARE(replay[32].view.fov, 80.0);
    COMPARE_NEAR(Vec3(replay.when(1.5).view.position.z, replay.when(1.5).view.fov, 0), Vec3(97, 81, 0), 1e-9);
    for (const auto &[t, fov, y] :
         {std::array{2.5, 40.0, 4.0}, {3.5, 70.0, 2.0}, {4.5, 33.0, 2.0}, {5.5, 60.0, 2.0}, {7.0, 80.0, 0.0}}) {
        COMPARE_NEAR(replay.when(t).view.fov, fov, 1e-9);
        COMPARE_NEAR(replay.when(t).view.position.y, y, 1e-9);
    }
}

void DirectorTest::lensDecidesThePictureOnAWideScreen()
{
    const auto picture = [](const char *lens) {
        return Replay({mode("m", std::string(R"("lens": {"fov": 90, )") + lens + "}")}, events(0, ""),
                      {.aspect = 32.0 / 9})
            .back()
            .report["picture"];
    };
    COMPARE_NEAR(picture("")["horizontalFov"].get<double>(), 126.8699, 1e-4);
    COMPARE_NEAR(picture(R"("keep": "horizontal")")["horizontalFov"].get<double>(), 90, 1e-9);
    COMPARE_NEAR(picture(R"("lockAspect": true, "aspect": 1)")["horizontalFov"].get<double>(), 58.7155, 1e-4);
    COMPARE_NEAR(picture(R"("projection": "orthographic", "orthoWidth": 1000)")["orthoWidth"].get<double>(), 2000,
                 1e-9);
}

void DirectorTest::fadesAndTints()
{
    const Replay replay(
        {mode("m")},
        events(
            4,
            R"({"t": 1, "fade": {"time": 1, "hold": true, "audio": true}, "colorScale": {"to": [3, 1, 1], "time": 2}}, {"t": 3, "stopFade": true})"));
    COMPARE_NEAR(number(replay.when(1.25), "/picture/volume"), 0.75, 1e-9);
    COMPARE_NEAR(number(replay.when(2.5), "/picture/fade"), 1, 1e-9);
    COMPARE_NEAR(number(replay.when(2.5), "/picture/colorScale/0"), 2.5, 1e-9);
    QCOMPARE(number(replay.back(), "/picture/fade"), 0.0);
}

void DirectorTest::networkReportsChangesAndKeepsAlive()
{
    const Replay replay(
        {project(R"("network": {"enabled": true, "interval": 0.5, "keepAlive": 2})"), mode("m")},
        R"("duration": 4, "keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 0.6, "position": [60, 0, 90]}])");
    QStringList times;
    for (const PlayedFrame &frame : replay) {
        if (tells(frame, "network report"))
            times << QString::number(frame.t);
    }
    QCOMPARE(times.join(' '), "0 0.5 1 3");
    QCOMPARE(number(replay.when(1), "/network/position/0"), 60.0);
}

void DirectorTest::barsSlideInFromTheScreensShape()
{
    const Replay replay(
        {mode("m"),
         mode("wide", R"("lens": {"lockAspect": true, "aspect": 2}, "blend": {"time": 1, "shape": "linear"})")},
        events(2, R"({"t": 1, "override": "wide"})"), {.aspect = 3});
    COMPARE_NEAR(number(replay.when(1.1), "/picture/aspect"), 2.9, 1e-9);
}

void DirectorTest::endingTheChainEases()
{
    const Replay replay({mode("m"), assetText("modifier", "zoom", R"("enabled": true, "fov": -20)"),
                         assetText("modifier", "calm", R"("priority": 50, "endsChain": true, "timeIn": 1)")},
                        events(2, R"({"t": 1, "enable": "calm"})"));
    COMPARE_NEAR(replay.when(1.25).view.fov, 65, 1e-9);
    COMPARE_NEAR(replay.back().view.fov, 80, 1e-9);
}

void DirectorTest::startsUpLate()
{
    const Replay replay({mode("a"), mode("m", plainArm)},
                        events(2, R"({"t": 0, "override": "m"})") +
                            R"(, "arrivals": {"assets": 0.5, "subject": 0.25, "input": 1})");
    QVERIFY(replay.when(0.75).report["hideSubject"] == true);
    COMPARE_NEAR(replay.when(0.75).view.position, Vec3(0, 0, 170), 1e-9);
    QVERIFY(tells(replay.when(1), "player ready"));
    COMPARE_NEAR(replay.when(1).view.position, Vec3(-300, 0, 90), 1e-9);
}

JIBARM_TEST(director, DirectorTest)
#include "DirectorTest.moc"
