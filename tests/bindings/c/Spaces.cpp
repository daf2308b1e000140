#include "CApiTest.h"
#include "RandomGame.h"

#include "world/Scenes.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

void addSpaces()
{
    QTest::addColumn<int>("space");
    QTest::newRow("Unreal") << int(JIBARM_SPACE_UNREAL);
    QTest::newRow("Unity") << int(JIBARM_SPACE_UNITY);
    QTest::newRow("Godot") << int(JIBARM_SPACE_GODOT);
    QTest::newRow("glTF") << int(JIBARM_SPACE_GLTF);
}

} // namespace

void CApiTest::rotationsAreEachEnginesOwn_data()
{
    addSpaces();
}

void CApiTest::rotationsAreEachEnginesOwn()
{
    QFETCH(int, space);
    const Engine engine{space};
    Game game(exported({mode("m", R"("pivot": {"anchor": "center"}, "look": {"source": "subject"},
                                     "arm": {"offset": [-300, 50, 0]})")}),
              engine);
    std::mt19937 random(1);
    std::uniform_real_distribution<double> unit(-1, 1);
    for (int i = 0; i < 300; ++i) {
        const bool isVertical = i < 20;
        const Rotation rotation{isVertical ? (i % 2 ? 90 : -90) : 89 * unit(random), 179 * unit(random),
                                isVertical ? 0 : 179 * unit(random)};
        for (const bool ofSubject : {false, true}) {
            const jibarm_quat expected = ofSubject ? engine.subject(rotation) : engine.camera(rotation);
            jibarm_angles angles{rotation.pitch, rotation.yaw, rotation.roll};
            jibarm_quat actual{};
            VERIFY_OK(jibarm_rotation_from_angles(space, ofSubject, &angles, &actual));
            COMPARE_NEAR(angleBetween(actual, expected), 0, 1e-9);
            const jibarm_quat stretched{expected.x * -3, expected.y * -3, expected.z * -3, expected.w * -3};
            VERIFY_OK(jibarm_rotation_to_angles(space, ofSubject, &stretched, &angles));
            COMPARE_NEAR((Rotation{angles.pitch, angles.yaw, angles.roll}), rotation, 1e-7);
        }

        // A camera that looks where the subject faces is behind it, and has the same axes.
        const Axes axes = axesOf(rotation);
        game.subject.rotation = engine.subject(rotation);
        VERIFY_OK(jibarm_camera_set_subject(game, &game.subject));
        const jibarm_view view = game.step(0.01);
        COMPARE_NEAR(angleBetween(view.rotation, engine.camera(rotation)), 0, 1e-7);
        COMPARE_NEAR(engine.ours(view.position), Vec3(0, 0, 90) + axes.toWorld({-300, 50, 0}), 1e-6);
        COMPARE_NEAR(engine.ours(view.forward), axes.forward * engine.unit(), 1e-6);
        COMPARE_NEAR(engine.ours(view.right), axes.right * engine.unit(), 1e-6);
        COMPARE_NEAR(engine.ours(view.up), axes.up * engine.unit(), 1e-6);
    }
}

void CApiTest::lensIsEachEnginesOwn_data()
{
    QTest::addColumn<int>("space");
    QTest::addColumn<double>("fov");
    QTest::addColumn<double>("orthoSize");
    QTest::addColumn<double>("nearDistance");
    // 90 degrees across 16:9 is 58.7155 high, and then 73.7398 across 4:3. 1600 wide is 900 high, and then 1200 wide.
    QTest::newRow("Unreal") << int(JIBARM_SPACE_UNREAL) << 73.7398 << 1200.0 << 10.0;
    QTest::newRow("Unity") << int(JIBARM_SPACE_UNITY) << 58.7155 << 4.5 << 0.1;
    QTest::newRow("Godot") << int(JIBARM_SPACE_GODOT) << 58.7155 << 9.0 << 0.1;
    QTest::newRow("glTF") << int(JIBARM_SPACE_GLTF) << 58.7155 << 4.5 << 0.1;
}

void CApiTest::lensIsEachEnginesOwn()
{
    QFETCH(int, space);
    QFETCH(double, fov);
    QFETCH(double, orthoSize);
    QFETCH(double, nearDistance);
    Game game(exported({mode("m", R"("lens": {"fov": 90, "far": 5000, "projection": "orthographic",
                                              "orthoWidth": 1600})")}),
              {space});
    VERIFY_OK(jibarm_camera_set_aspect(game, 4.0 / 3));
    const jibarm_view view = game.step(0);
    QVERIFY(view.orthographic);
    COMPARE_NEAR(view.fov, fov, 1e-4);
    COMPARE_NEAR(view.horizontal_fov, 73.7398, 1e-4);
    COMPARE_NEAR(view.vertical_fov, 58.7155, 1e-4);
    COMPARE_NEAR(view.aspect, 4.0 / 3, 1e-9);
    COMPARE_NEAR(view.ortho_size, orthoSize, 1e-9);
    COMPARE_NEAR(view.near_distance, nearDistance, 1e-9);
    COMPARE_NEAR(view.far_distance, nearDistance * 500, 1e-9);

    jibarm_target target = initialized(jibarm_target_init);
    target.fov = 47;
    VERIFY_OK(jibarm_camera_set_target(game, "crane", &target, nullptr));
    VERIFY_OK(jibarm_camera_look_through(game, "crane", nullptr));
    COMPARE_NEAR(game.step(0).fov, 47, 1e-9);
}

void CApiTest::everySpacePlaysAlike_data()
{
    addSpaces();
}

void CApiTest::everySpacePlaysAlike()
{
    QFETCH(int, space);
    const std::string bundle = exported(richProject());
    const std::shared_ptr<const Level> level = sampleCourse();
    constexpr double tolerance = 1e-3;
    int blockedLines = 0;
    for (const Engine &engine : {Engine{space}, Engine{space, {12, -7, 30}, 70}}) {
        Game ours(bundle);
        Game theirs(bundle, engine);
        RandomGame ourPlay(ours, space + int(engine.levelYaw));
        RandomGame theirPlay(theirs, space + int(engine.levelYaw));
        for (Game *game : {&ours, &theirs}) {
            game->collideWith(level->cameraCollision());
            VERIFY_OK(jibarm_camera_set_debug(*game, true));
        }
        for (int frame = 0; frame < 600; ++frame) {
            ourPlay.playFrame();
            theirPlay.playFrame();
            const jibarm_view expected = ours.view();
            const jibarm_view actual = theirs.view();
            const Rotation rotation =
                rotationOf({toVec3(expected.forward), toVec3(expected.right), toVec3(expected.up)});
            COMPARE_NEAR(engine.ours(actual.position), toVec3(expected.position), tolerance);
            COMPARE_NEAR(angleBetween(actual.rotation, engine.camera(rotation)), 0, tolerance);
            COMPARE_NEAR(actual.fov, engine.fov(expected.fov, 16.0 / 9), tolerance);
            COMPARE_NEAR(theirs.parameter("speed"), ours.parameter("speed"), tolerance);
            QCOMPARE(theirs.events(), ours.events());

            std::array<jibarm_vec3, 2> steered{};
            VERIFY_OK(jibarm_camera_steer(ours, 0.6, 0.8, &steered[0]));
            VERIFY_OK(jibarm_camera_steer(theirs, 0.6, 0.8, &steered[1]));
            COMPARE_NEAR(toVec3(steered[1]), toVec3(engine.offset(toVec3(steered[0]))) * engine.unit(), tolerance);

            const std::vector<jibarm_line> lines = theirs.lines();
            for (const jibarm_line &line : ours.lines()) {
                const auto isSame = [&](const jibarm_line &other) {
                    return other.kind == line.kind &&
                           glm::distance(engine.ours(other.from), toVec3(line.from)) < 0.01 &&
                           glm::distance(engine.ours(other.to), toVec3(line.to)) < 0.01;
                };
                QVERIFY(glm::distance(toVec3(line.from), toVec3(line.to)) < 0.01 ||
                        std::any_of(lines.begin(), lines.end(), isSame));
                blockedLines += line.kind == JIBARM_LINE_BLOCKED;
            }
        }
    }
    QVERIFY(blockedLines > 50);
}
