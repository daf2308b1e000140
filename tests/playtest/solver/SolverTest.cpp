#include "Walk.h"

#include "runtime/Planes.h"
#include "runtime/fields/Tables.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

class SolverTest : public QObject
{
    Q_OBJECT

private slots:
    void jumpsFarLessThanASpringArm_data() { addLevelRows(); }
    void jumpsFarLessThanASpringArm();
    void frameRatesAgree_data() { addLevelRows(); }
    void frameRatesAgree();
    void bearsAnEnginesPhysics_data() { addLevelRows(); }
    void bearsAnEnginesPhysics();
    void changesNothingAwayFromWalls();
    void followsThroughADoorway();
    void cutsWhenThereIsNoWayBack();
    void aDoorPushesTheEye();
    void ridesInATrain();
    void keepsUpWithACarInABend();
    void aShakeGivesWayToAWall();
    void turnsWhileTheGameIsPaused();
    void aTeleportArrivesAtRest();
    void aHeldCameraHoldsWhatWasSeen();
    void charactersCountOnlyWhenAskedTo();
    void theSubjectAndWhatHidesItFade();
};

namespace {

constexpr double frameStep = 1.0 / 60;

/// The same cameras as one sphere that snaps in and out, which is what engines come with.
std::vector<std::string> asSpringArm(std::vector<std::string> texts)
{
    for (std::string &text : texts) {
        if (Json json = Json::parse(text, nullptr, false); textMember(json, "kind") == "mode") {
            json["collision"] = {{"type", "sweep"}, {"radius", 12}, {"origin", "pivot"}, {"maxHidden", 0}};
            text = json.dump();
        }
    }
    return texts;
}

double percentile99(std::vector<double> numbers)
{
    std::sort(numbers.begin(), numbers.end());
    return numbers[numbers.size() * 99 / 100];
}

int clipsIn(const Sights &seen, const Level &level, double aspect = referenceAspect)
{
    return int(std::count_if(seen.begin(), seen.end(), [&](const Seen &frame) {
        return frame.view.nearDistance < 10 || level.cameraCollision().overlap(nearPyramid(frame.view, aspect), {});
    }));
}

double largestOf(const std::vector<double> &numbers)
{
    return *std::max_element(numbers.begin(), numbers.end());
}

/// Along these points at this speed, looking the way that it goes.
Walk along(const std::vector<Vec3> &points, double speed, double turnSpeed)
{
    Walk walk;
    Stride stride{.aim = {-10, headingOf(points[1] - points[0]).yaw, 0}};
    stride.subject.position = points[0];
    for (const Vec3 &point : points) {
        while (glm::distance(stride.subject.position, point) > 1e-6) {
            const Vec3 way = point - stride.subject.position;
            stride.subject.position += limited(way, speed * frameStep);
            stride.aim.yaw += wrapAngle(headingOf(way).yaw - stride.aim.yaw) * turnSpeed * frameStep;
            walk.push_back(stride);
        }
    }
    return walk;
}

Camera cameraAt(const std::vector<std::string> &texts, const Collision &collision)
{
    Camera camera;
    camera.setAssets(camerasOf(texts));
    camera.setCollision(&collision);
    camera.setSubject({{{{0, 0, 90}}}});
    camera.update(0);
    return camera;
}

} // namespace

void SolverTest::jumpsFarLessThanASpringArm()
{
    FETCH_LEVEL();
    double minutes = 0;
    int jumps = 0;
    int springJumps = 0;
    EnginePhysics counted(level->cameraCollision());
    for (const unsigned seed : {1, 2}) {
        const Walk walk = walkIn(level, seed, 120);
        for (const char *name : {"shooter", "locomotion", "orbit", "lockon", "platformer", "styles"}) {
            const auto cameras = camerasOf(templateTexts(name));
            const Sights free = watch(cameras, walk, nullptr);
            const Sights seen = watch(cameras, walk, &counted);
            QCOMPARE(clipsIn(seen, *level), 0);
            jumps += jumpsIn(seen, free);
            springJumps +=
                jumpsIn(watch(camerasOf(asSpringArm(templateTexts(name))), walk, &level->cameraCollision()), free);
            minutes += seen.back().t / 60;
        }
    }
    const double queries = counted.queries / minutes / 3600;
    qInfo("%.1f minutes: %d jumps, and %d with a spring arm; %.1f queries a frame", minutes, jumps, springJumps,
          queries);
    QVERIFY(jumps / minutes <= 0.5);
    QVERIFY(springJumps > 10 * jumps);
    QVERIFY(queries <= 12);
}

void SolverTest::frameRatesAgree()
{
    FETCH_LEVEL();
    const Walk walk = walkIn(level, 3, 120);
    std::vector<double> apart;
    for (const char *name : {"shooter", "locomotion", "orbit"}) {
        const auto cameras = camerasOf(templateTexts(name));
        const Sights slow = watch(cameras, walk, &level->cameraCollision(), 1.0 / 30);
        const Sights fast = watch(cameras, walk, &level->cameraCollision(), 1.0 / 144);
        for (size_t sixth = 0; sixth * 24 < fast.size() && sixth * 5 < slow.size(); ++sixth)
            apart.push_back(glm::distance(slow[sixth * 5].view.position, fast[sixth * 24].view.position));
    }
    qInfo("p99 %.1f cm", percentile99(apart));
    QVERIFY(percentile99(apart) <= 10);
}

void SolverTest::bearsAnEnginesPhysics()
{
    FETCH_LEVEL();
    const Walk walk = walkIn(level, 4, 120);
    EnginePhysics sloppy(level->cameraCollision());
    sloppy.error = 6;
    sloppy.missesStart = true;
    sloppy.hasOverlap = false;
    EnginePhysics bare(level->cameraCollision());
    bare.hasNormals = false;
    std::vector<double> apart;
    int jumps = 0;
    for (const char *name : {"shooter", "locomotion", "orbit"}) {
        const auto cameras = camerasOf(templateTexts(name));
        const Sights free = watch(cameras, walk, nullptr);
        const Sights exact = watch(cameras, walk, &level->cameraCollision());
        const Sights rough = watch(cameras, walk, &sloppy);
        for (size_t i = 0; i < exact.size(); ++i)
            apart.push_back(glm::distance(exact[i].view.position, rough[i].view.position));
        for (const Sights &seen : {rough, watch(cameras, walk, &bare)}) {
            QCOMPARE(clipsIn(seen, *level), 0);
            jumps += jumpsIn(seen, free);
        }
    }
    qInfo("p99 %.1f cm, %d jumps", percentile99(apart), jumps);
    QVERIFY(percentile99(apart) <= 10);
    QVERIFY(jumps <= 6);
}

void SolverTest::changesNothingAwayFromWalls()
{
    const std::shared_ptr<const Level> floor = Scene().level();
    const Walk walk = along({{0, 0, 90}, {900, 0, 90}, {900, 900, 90}, {0, 200, 90}}, 600, 4);
    for (const char *name : {"shooter", "locomotion", "orbit", "platformer", "styles"}) {
        const auto cameras = camerasOf(templateTexts(name));
        for (const double step : {frameStep, 1.0 / 144, 0.07}) {
            const Sights free = watch(cameras, walk, nullptr, step);
            const Sights seen = watch(cameras, walk, &floor->cameraCollision(), step);
            for (size_t i = 0; i < seen.size(); ++i)
                COMPARE_NEAR(seen[i].view.position, free[i].view.position, 1e-9);
        }
    }
    const std::string look =
        events(1, R"({"t": 0.5, "control": [0, 0, 0]})",
               R"("keys": [{"t": 0, "position": [0, 0, 90], "mouse": [0, 0], "control": [-40, 0, 0]}])");
    for (const PlayedFrame &frame : Replay({mode("m", plainArm)}, look, {floor}))
        QCOMPARE(number(frame, "/moved/collision/0"), 0);

    const std::string zooms = events(3, R"({"t": 0, "set": {"zoom": 100}}, {"t": 1, "set": {"zoom": 400}})");
    const Replay free(templateTexts("orbit"), zooms);
    const Replay seen(templateTexts("orbit"), zooms, {floor});
    for (size_t i = 0; i < seen.size(); ++i)
        COMPARE_NEAR(seen[i].view.position, free[i].view.position, 1e-9);
}

void SolverTest::followsThroughADoorway()
{
    const std::shared_ptr<const Level> level = Scene()
                                                   .box({0, -2000, 0}, {30, -60, 400})
                                                   .box({0, 60, 0}, {30, 2000, 400})
                                                   .box({0, -60, 215}, {30, 60, 400})
                                                   .level({.spawn = Vec3(-500, 0, 0)});
    const Walk walk = along({{-700, 0, 90}, {90, 0, 90}, {90, 900, 90}}, 450, 3);
    for (const char *name : {"shooter", "locomotion", "orbit"}) {
        const auto cameras = camerasOf(templateTexts(name));
        const Sights free = watch(cameras, walk, nullptr);
        for (const double aspect : {referenceAspect, 32.0 / 9}) {
            const Sights seen = watch(cameras, walk, &level->cameraCollision(), frameStep, aspect);
            QCOMPARE(clipsIn(seen, *level, aspect), 0);
            QVERIFY2(largestOf(unexplainedMoves(seen, free)) < 15, name);
            for (size_t i = 1; i < seen.size(); ++i)
                QVERIFY(!seen[i].cut &&
                        !level->cameraCollision().sweep(seen[i - 1].view.position, seen[i].view.position, 0, {}));
            QVERIFY(seen.back().view.position.x > 30);
        }
        const Sights snapped = watch(camerasOf(asSpringArm(templateTexts(name))), walk, &level->cameraCollision());
        QVERIFY2(largestOf(unexplainedMoves(snapped, free)) > 50, name);
    }
}

void SolverTest::cutsWhenThereIsNoWayBack()
{
    Planes world;
    Camera camera = cameraAt({mode("m", plainArm + R"(, "collision": {"maxHidden": 0.5})")}, world);
    // A door shuts between them.
    const std::shared_ptr<const Level> shut = Scene().box({-110, -5000, 0}, {-100, 5000, 5000}).level();
    camera.setCollision(&shut->cameraCollision());
    int frames = 0;
    do {
        QVERIFY(camera.view().position.x < -110);
        camera.update(frameStep);
    } while (++frames < 100 && !camera.director().result().cut);
    QCOMPARE(frames, 30);
    QVERIFY(camera.view().position.x > -100);
}

void SolverTest::aDoorPushesTheEye()
{
    for (const double step : {1.0 / 30, frameStep, 1.0 / 144}) {
        Planes world;
        world.planes = {{{0, 1, 0}, -200}};
        Camera camera =
            cameraAt({mode("m", R"("arm": {"offset": [-300, -150, 0]}, "collision": {"type": "none"})")}, world);
        for (int frame = 0; frame * step < 2; ++frame) {
            const Vec3 before = camera.view().position;
            world.planes[0].offset = std::min(-45.0, -200 + 300 * frame * step);
            camera.update(step);
            QVERIFY(!world.overlap(nearPyramid(camera.view(), referenceAspect), {}));
            QVERIFY(glm::distance(camera.view().position, before) < 900 * step);
            QVERIFY(!camera.director().result().cut && camera.view().nearDistance == 10);
        }
    }
}

void SolverTest::ridesInATrain()
{
    Planes world;
    world.planes = {{{1, 0, 0}, -200}};
    Camera camera = cameraAt({mode("m", plainArm)}, world);
    const double gap = camera.view().position.x;
    Subject rider{{{{0, 0, 90}}}};
    rider.platform = Platform{{}, 1};
    for (int frame = 0; frame < 200; ++frame) {
        rider.position.x = rider.platform->position.x = 40.0 * frame;
        world.planes[0].offset = rider.position.x - 200;
        camera.setSubject(rider);
        camera.update(0.013);
        COMPARE_NEAR(camera.view().position.x - rider.position.x, gap, 0.01);
    }
}

void SolverTest::keepsUpWithACarInABend()
{
    Scene tunnel(30000);
    std::vector<Vec3> road;
    for (int angle = 0; angle < 180; angle += 3) {
        const auto at = [](double degrees, double radius, double z) {
            return axesOf({0, degrees, 0}).forward * radius + worldUp * z;
        };
        for (const double radius : {5800, 6200})
            tunnel.polygon(
                {at(angle, radius, 0), at(angle + 3, radius, 0), at(angle + 3, radius, 500), at(angle, radius, 500)});
        road.push_back(at(angle, 6000, 90));
    }
    const std::shared_ptr<const Level> level = tunnel.level({.spawn = Vec3(6000, 0, 0)});
    Walk walk = along(road, 4700, 1);
    const auto cameras = camerasOf({mode("m", R"("arm": {"offset": [-600, 0, 100]})")});
    const Sights seen = watch(cameras, walk, &level->cameraCollision());
    QCOMPARE(clipsIn(seen, *level), 0);
    for (const Seen &frame : seen)
        QVERIFY(!frame.cut && glm::distance(frame.view.position, frame.head) < 650);
}

void SolverTest::aShakeGivesWayToAWall()
{
    // The arm lies along the wall, so giving way along the arm would take the eye all the way to the subject.
    Planes world;
    world.planes = {{{0, 1, 0}, -45}};
    Camera camera =
        cameraAt({mode("m", bareArm),
                  assetText("shake", "s", R"("duration": 3, "channels": {"y": {"amplitude": 60, "frequency": 1}})")},
                 world);
    apply(camera, requests::PlayShake{"s"});
    double least = 0;
    for (int frame = 0; frame < 180; ++frame) {
        camera.update(frameStep);
        QVERIFY(!world.overlap(nearPyramid(camera.view(), referenceAspect), {}));
        COMPARE_NEAR(camera.view().position.x, -300, 1e-9);
        least = std::min(least, camera.view().position.y);
    }
    QVERIFY(least < -30);
}

void SolverTest::turnsWhileTheGameIsPaused()
{
    const std::shared_ptr<const Level> level = Scene().box({-40, 100, 0}, {40, 180, 500}).level();
    Camera camera = cameraAt({mode("m", plainArm)}, level->cameraCollision());
    for (int frame = 1; frame <= 200; ++frame) {
        const Vec3 before = camera.view().position;
        camera.setControlRotation({0, -0.9 * frame, 0});
        camera.update(0);
        QVERIFY(glm::distance(camera.view().position, before) < 15 && !camera.director().result().cut);
    }
    QVERIFY(camera.view().position.x > 250 && std::abs(camera.view().position.y) < 5);
}

void SolverTest::aTeleportArrivesAtRest()
{
    const std::shared_ptr<const Level> level = Scene().box({1880, -500, 0}, {1900, 500, 500}).level();
    for (const TeleportKind kind : {TeleportKind::Reset, TeleportKind::Carry}) {
        Camera camera = cameraAt({mode("m", plainArm)}, level->cameraCollision());
        camera.update(frameStep);
        camera.teleport({{{{2000, 0, 90}}}}, kind);
        camera.update(frameStep);
        const Vec3 arrived = camera.view().position;
        QVERIFY(camera.director().result().cut && arrived.x > 1900);
        for (int frame = 0; frame < 60; ++frame)
            camera.update(frameStep);
        COMPARE_NEAR(camera.view().position, arrived, 1e-6);
    }
}

void SolverTest::aHeldCameraHoldsWhatWasSeen()
{
    Planes world;
    world.planes = {{{1, 0, 0}, -100}};
    const std::vector<std::string> texts{project(R"("defaultMode": "m")"), mode("m", plainArm),
                                         mode("held", R"("pivot": {"anchor": "hold"}, "look": {"source": "hold"})")};
    for (const Request &request :
         Requests{requests::Override{"held"}, requests::Stack{false}, requests::LoseTarget{"player"}}) {
        Camera camera = cameraAt(texts, world);
        const Vec3 seen = camera.view().position;
        apply(camera, request);
        for (int frame = 0; frame < 60; ++frame) {
            camera.update(frameStep);
            COMPARE_NEAR(camera.view().position, seen, 1e-6);
        }
    }
}

void SolverTest::charactersCountOnlyWhenAskedTo()
{
    for (const char *type : {"feelers", "sweep"}) {
        for (const bool blocks : {false, true}) {
            Json settings = {{"type", type}};
            if (blocks)
                settings["characters"] = "block";
            Planes world;
            Camera camera = cameraAt({mode("m", plainArm + R"(, "collision": )" + settings.dump())}, world);
            world.planes = {{{1, 0, 0}, -100, ObjectKind::Character}};
            for (int frame = 0; frame < 180; ++frame) {
                const Vec3 before = camera.view().position;
                camera.update(frameStep);
                QVERIFY(glm::distance(camera.view().position, before) < 15);
            }
            QVERIFY(blocks ? camera.view().position.x > -100 : camera.view().position.x == -300);
        }
    }
}

void SolverTest::theSubjectAndWhatHidesItFade()
{
    Planes world;
    Camera camera = cameraAt({mode("m", plainArm)}, world);
    QCOMPARE(camera.subjectOpacity(), 1);
    world.planes = {{{1, 0, 0}, -100, ObjectKind::Ignored}, {{1, 0, 0}, -200, ObjectKind::Character}};
    const Fading &fading = camera.director().fading();
    for (int frame = 0; frame < 8; ++frame)
        camera.update(frameStep);
    QCOMPARE(fading.occluders().size(), 2);
    QVERIFY(fading.occluders()[0].opacity > 0.3 && fading.occluders()[0].opacity < 0.7);

    world.planes = {{{1, 0, 0}, -400}};
    for (int frame = 0; frame < 300; ++frame) {
        const double before = camera.subjectOpacity();
        world.planes[0].offset = std::min(-45.0, world.planes[0].offset + 3);
        camera.update(frameStep);
        QVERIFY(camera.subjectOpacity() <= before && before - camera.subjectOpacity() < 0.12);
    }
    QCOMPARE(camera.subjectOpacity(), 0);
    QVERIFY(fading.occluders().empty());
}

JIBARM_TEST(solver, SolverTest)
#include "SolverTest.moc"
