#include "playtest/Replay.h"

#include "runtime/Planes.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

/// Faults of motion that players report of other cameras.
class MotionTest : public QObject
{
    Q_OBJECT

private slots:
    void aLoopDoesNotTumbleTheView();
    void aGlanceBackLeavesTheLagRunning();
    void aLevelArmKeepsItsLengthOverAFloor();
    void sideFeelersKeepAConfinedCameraInside();
    void aConfinedCameraSlowsToAStop();
    void aLowBeamIsDuckedInTime_data();
    void aLowBeamIsDuckedInTime();
    void stairsDoNotJolt_data() { aLowBeamIsDuckedInTime_data(); }
    void stairsDoNotJolt();
    void theCrosshairKeepsItsPoint();
    void aChangeOfProjectionKeepsTheSize();
    void aLockLetsGoBehindAWall();
};

namespace {

double degreesBetween(const Rotation &a, const Rotation &b)
{
    return degrees(glm::length(turnBetween(axesOf(a), axesOf(b))));
}

const std::string booth = R"("level": {"file": "floor.obj", "zones": {
    "stage": {"position": [0, 0, 200], "size": [600, 9000, 400], "confine": "booth"},
    "booth": {"position": [-900, 0, 300], "size": [300, 2400, 600]}}})";
const std::string sideView = R"("pivot": {"anchor": "center"}, "look": {"source": "world"}, )";

} // namespace

void MotionTest::aLoopDoesNotTumbleTheView()
{
    const std::string chase = R"("pivot": {"anchor": "center"}, "arm": {"offset": [-600, 0, 150]}, )";
    const auto cameras = camerasOf(
        {project(R"("defaultMode": "chase")"),
         mode("chase", chase + R"("look": {"source": "subject", "offset": [-10, 0, 0]}, "lag": {"rotationSpeed": 5})"),
         mode("tight", chase + R"("look": {"source": "subject"}, "blend": {"time": 2, "shape": "linear"})")});
    for (const Vec3 &axis : {Vec3(0, -1, 0), Vec3(0.05, 1, 0), Vec3(1, 0, 0), Vec3(0.3, -1, 0.2)}) {
        Camera camera;
        camera.setAssets(cameras);
        for (int frame = 0; frame < 480; ++frame) {
            Subject ship;
            ship.rotation = rotationOf(turned({}, glm::normalize(axis) * radians(1.5 * frame)));
            if (frame == 270)
                apply(camera, requests::Override{"tight"});
            const Rotation before = camera.view().rotation;
            camera.setSubject(ship);
            camera.update(1.0 / 60);
            QVERIFY(frame == 0 || degreesBetween(before, camera.view().rotation) < 2);
            if (frame > 120 && frame < 270)
                COMPARE_NEAR(degreesBetween(composed(ship.rotation, {-10, 0, 0}), camera.view().rotation), 18, 0.5);
        }
    }
}

void MotionTest::aGlanceBackLeavesTheLagRunning()
{
    const std::string chase = plainArm + R"(, "blend": {"time": 0}, )";
    const std::vector<std::string> assets{
        project(R"("defaultMode": "chase")"),
        mode("chase", chase + R"("look": {"source": "subject"}, "lag": {"speed": [6, 6, 6], "rotationSpeed": 4})"),
        mode("back", chase + R"("look": {"source": "subject", "offset": [0, 180, 0]})")};
    const std::string drive = R"("keys": [{"t": 0, "position": [0, 0, 90], "rotation": [0, 0, 0]},
        {"t": 4, "position": [3000, 2000, 90], "rotation": [0, 160, 0]}])";
    const Replay steady(assets, events(4, "", drive));
    const Replay glance(assets, events(4, R"({"t": 2, "override": "back"}, {"t": 2.5, "clear": "back"})", drive));
    QVERIFY(glm::distance(glance.when(2.25).view.position, steady.when(2.25).view.position) > 400);
    for (const double t : {2.5, 2.75, 4.0}) {
        COMPARE_NEAR(glance.when(t).view.position, steady.when(t).view.position, 1e-6);
        COMPARE_NEAR(glance.when(t).view.rotation, steady.when(t).view.rotation, 1e-6);
    }
}

void MotionTest::aLevelArmKeepsItsLengthOverAFloor()
{
    const Replay replay({mode("m", R"("pivot": {"anchor": "center"}, "arm": {"offset": [-600, 0, 0]})")}, events(2, ""),
                        {Scene().level()});
    COMPARE_NEAR(replay.back().view.position, Vec3(-600, 0, 90), 1e-9);
}

void MotionTest::sideFeelersKeepAConfinedCameraInside()
{
    const Replay replay(
        {project(booth), mode("m", sideView + R"("arm": {"offset": [-900, 0, 0]}, "collision": {"set": "wide"})")},
        events(2, ""), {Scene().level()});
    for (const PlayedFrame &frame : replay)
        COMPARE_NEAR(frame.view.position.x, -900, 1e-9);
}

void MotionTest::aConfinedCameraSlowsToAStop()
{
    const Replay replay(
        {project(booth), mode("m", sideView + R"("arm": {"offset": [-900, 0, 200]}, "lag": {"speed": [5, 5, 5]})")},
        R"("duration": 5, "keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 3, "position": [0, 1800, 90]}])");
    for (size_t i = 2; i < replay.size(); ++i) {
        const auto speedAt = [&](size_t frame) {
            return 60 * (replay[frame].view.position.y - replay[frame - 1].view.position.y);
        };
        QVERIFY(speedAt(i - 1) - speedAt(i) < 35 && replay[i].view.position.y <= 1200);
    }
    COMPARE_NEAR(replay.back().view.position.y, 1200, 1e-9);
}

void MotionTest::aLowBeamIsDuckedInTime_data()
{
    QTest::addColumn<QString>("name");
    for (const char *name : {"shooter", "locomotion", "orbit", "lockon", "platformer", "styles"})
        QTest::newRow(name) << name;
}

void MotionTest::aLowBeamIsDuckedInTime()
{
    QFETCH(QString, name);
    const std::shared_ptr<const Level> level = Scene().box({900, -2000, 220}, {940, 2000, 600}).level();
    const Replay replay(templateTexts(name.toStdString(), {{"level", nullptr}}),
                        R"("duration": 6, "keys": [{"t": 0, "control": [-20, 0, 0], "move": [1, 0]}])", {level});
    QVERIFY(replay.back().view.position.x > 940);
    for (size_t i = 1; i < replay.size(); ++i) {
        const auto armAt = [&](size_t frame) { return replay[frame].view.position - replay[frame].subject; };
        QVERIFY(glm::distance(armAt(i), armAt(i - 1)) < 20);
    }
}

void MotionTest::stairsDoNotJolt()
{
    QFETCH(QString, name);
    const Replay replay(templateTexts(name.toStdString(), {{"level", nullptr}}),
                        R"("duration": 2.5, "keys": [{"t": 0, "control": [-20, 0, 0], "move": [1, 0]}])",
                        {Scene().stairs(300, 18, 30, 10).level()});
    QVERIFY(replay.back().subject.z > 250);
    for (size_t i = 2; i < replay.size(); ++i)
        QVERIFY(60 * std::abs(replay[i].view.position.z - 2 * replay[i - 1].view.position.z +
                              replay[i - 2].view.position.z) <
                150);
}

void MotionTest::theCrosshairKeepsItsPoint()
{
    const std::shared_ptr<const Level> level = Scene().box({1000, -3000, 0}, {1030, 3000, 2000}).level();
    const auto onWall = [](const PlayedFrame &frame) {
        const Vec3 forward = axesOf(frame.view.rotation).forward;
        return frame.view.position + forward * ((1000 - frame.view.position.x) / forward.x);
    };
    for (const std::string list :
         {R"({"t": 2, "press": "aim"})", R"({"t": 0, "press": "aim"}, {"t": 2, "press": "shoulder"})",
          R"({"t": 0, "press": "aim"}, {"t": 2, "press": "view"})"}) {
        for (const std::string aim : {"0, 0, 0", "15, 25, 0"}) {
            const Replay replay(templateTexts("locomotion", {{"level", nullptr}}),
                                events(4, list, R"("keys": [{"t": 0, "mouse": [0, 0], "control": [)" + aim + "]}]"),
                                {level});
            QVERIFY(glm::distance(replay.back().view.position, replay.when(1.95).view.position) > 50);
            COMPARE_NEAR(glm::distance(onWall(replay.back()), onWall(replay.when(1.95))), 0, 10);
        }
    }
}

void MotionTest::aChangeOfProjectionKeepsTheSize()
{
    const Replay replay({project(R"("defaultMode": "near")"),
                         mode("near", plainArm + R"(, "blend": {"time": 1, "shape": "smooth"})"),
                         mode("map", R"("extends": "near", "arm": {"offset": [-1000, 0, 0]},
                             "lens": {"projection": "orthographic", "orthoWidth": 800})")},
                        events(7, R"({"t": 0.5, "override": "map"}, {"t": 2, "clear": "map"},
                            {"t": 4, "override": "map"}, {"t": 4.5, "clear": "map"})"));
    const auto widthOf = [](const PlayedFrame &frame) {
        const View &view = frame.view;
        return view.projection == Projection::Orthographic ? view.orthoWidth
                                                           : -2 * view.position.x * std::tan(radians(view.fov) / 2);
    };
    for (size_t i = 1; i < replay.size(); ++i)
        COMPARE_NEAR(widthOf(replay[i]) / widthOf(replay[i - 1]), 1, 0.03);
    QCOMPARE(widthOf(replay.when(1.75)), 800);
    QCOMPARE(replay.back().view.fov, 80);
}

void MotionTest::aLockLetsGoBehindAWall()
{
    Planes world;
    Camera camera;
    camera.setAssets(camerasOf(templateTexts("lockon")));
    camera.setCollision(&world);
    camera.setSubject({});
    apply(camera, requests::Focus{{"#17", {900, 0, 0}, 40}});
    camera.update(0);
    apply(camera, requests::Press{"lock"});
    const auto holdsFor = [&](double seconds, bool isHidden) {
        world.planes.assign(isHidden, {{-1, 0, 0}, -600});
        for (int frame = 0; frame < seconds * 60; ++frame)
            camera.update(1.0 / 60);
        return camera.group().locked().has_value();
    };
    QVERIFY(holdsFor(2.9, true) && holdsFor(0.1, false) && holdsFor(2.9, true));
    QVERIFY(!holdsFor(0.2, true));
    // The game's own lock is the game's to end.
    apply(camera, requests::Lock{"#17"});
    QVERIFY(holdsFor(10, true));
}

JIBARM_TEST(motion, MotionTest)
#include "MotionTest.moc"
