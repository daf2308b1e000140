#include "support/Check.h"
#include "support/Main.h"
#include "world/BruteForce.h"
#include "world/Scenes.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// Heads straight for a point for at most 20 s.
void runTo(Character &character, const Vec2 &goal, bool crouch = false)
{
    for (int i = 0; i < 2400 && glm::distance(Vec2(character.state().feet), goal) > 5; ++i)
        character.step(
            {.move = {1, 0}, .control = headingOf(Vec3(goal - Vec2(character.state().feet), 0)), .crouch = crouch},
            tick);
}

Vec3 spawnOf(const Scene &scene)
{
    return scene.level({})->spawn();
}

} // namespace

class LevelTest : public QObject
{
    Q_OBJECT

private slots:
    void matchesNames()
    {
        Scene scene(0);
        for (const char *name : {"UCX_Wall", "Wall", "Wall.001", "Tür", "", "abab"})
            scene.box({}, Vec3(1), name);
        const auto level = scene.level();
        using Ids = std::vector<ObjectId>;
        QCOMPARE(level->objectsMatching("Wall"), Ids({1}));
        QCOMPARE(level->objectsMatching("*Wall*"), Ids({0, 1, 2}));
        QCOMPARE(level->objectsMatching("Wall.???"), Ids({2}));
        QCOMPARE(level->objectsMatching("T?r"), Ids({3}));
        QCOMPARE(level->objectsMatching(""), Ids({4}));
        QCOMPARE(level->objectsMatching("*ab"), Ids({5}));
        QCOMPARE(level->objectsMatching("wall"), Ids());
        QCOMPARE(level->objectsMatching("**").size(), 6U);
    }

    void keepsAGivenSpawn()
    {
        const auto level = Scene().level({.spawn = Vec3(1, 2, 3), .spawnYaw = 40});
        COMPARE_NEAR(level->spawn(), Vec3(1, 2, 3), 0);
        QCOMPARE(level->spawnYaw(), 40.0);
    }

    void spawnsInARoomAndNotOnItsRoofOrTable()
    {
        // One room has thick walls. The other is a single box, so all that shows from inside is back faces.
        Scene built(0);
        built.box({-500, -500, -20}, {500, 500, 0}).box({-500, -500, 300}, {500, 500, 320});
        for (const double side : {-520.0, 500.0})
            built.box({side, -500, 0}, {side + 20, 500, 300}).box({-500, side, 0}, {500, side + 20, 300});
        for (Scene scene : {built, Scene(0).box({-500, -500, 0}, {500, 500, 300})}) {
            const Vec3 spawn = spawnOf(scene.box({-100, -100, 70}, {100, 100, 75}));
            QCOMPARE(spawn.z, 0.0);
            QVERIFY(std::abs(spawn.x) < 460 && std::abs(spawn.y) < 460);
        }
    }

    void spawnsBetweenTheHousesOfAHugeGround()
    {
        Scene scene(1e5);
        for (const double x : {30000, 32000, 34000})
            scene.box({x, 500, 0}, {x + 1500, 2000, 600}).box({x, -2000, 0}, {x + 1500, -500, 600});
        const Vec3 spawn = spawnOf(scene);
        QVERIFY(spawn.x > 30000 && spawn.x < 35500 && std::abs(spawn.y) < 460 && spawn.z == 0);
    }

    void spawnsOnALoneFloorOfEitherWinding()
    {
        std::vector<Vec3> corners{{100, 100, 7}, {400, 100, 7}, {400, 400, 7}, {100, 400, 7}};
        for (int i = 0; i < 2; ++i) {
            COMPARE_NEAR(spawnOf(Scene(0).polygon(corners)), Vec3(250, 250, 7), 100);
            std::reverse(corners.begin(), corners.end());
        }
        COMPARE_NEAR(spawnOf(Scene(0).polygon({{0, 0, 0}, {0, 200, 0}, {0, 200, 300}})), Vec3(0, 100, 300), 0);
    }

    void spawnLeavesRoomToWalk_data() { addLevelRows(); }
    void spawnLeavesRoomToWalk()
    {
        FETCH_LEVEL();
        const Vec3 spawn = level->spawn();
        QVERIFY(spawn == levelOfRow(file)->spawn());
        const BruteForce judge(level->mesh(), stopsCharacter);
        COMPARE_NEAR(judge.distance(spawn, spawn, 1), 0, 1e-3);
        int walls = 0;
        for (int yaw = 0; yaw < 360; yaw += 30) {
            Character character({}, level, spawn, 0);
            COMPARE_NEAR(character.state().feet, spawn, 1);
            play(character, {.move = {1, 0}, .control = {0, double(yaw), 0}}, 0.7);
            QVERIFY(character.state().grounded && glm::distance(character.state().feet, spawn) > 200);
            const Vec3 eye = spawn + worldUp * 150.0;
            walls += judge.crosses(eye, eye + axesOf({0, double(yaw), 0}).forward * 5000.0);
        }
        QVERIFY2(walls >= 4, "a roof or an empty plain has nothing around it");
    }

    void courseCanBeWalked()
    {
        Character character({}, sampleCourse(), {}, 0);
        const auto feet = [&] { return character.state().feet; };
        runTo(character, {-900, 0});
        COMPARE_NEAR(feet(), Vec3(-900, 0, 0), 6);
        runTo(character, {4200, 0});
        QVERIFY2(feet().x > 3300 && feet().x < 3400, "only the tunnel needs crouching");
        runTo(character, {4200, 0}, true);
        runTo(character, {4200, 700});
        runTo(character, {1450, 700});
        COMPARE_NEAR(feet(), Vec3(1450, 700, 180), 6);
        runTo(character, {700, 700});
        COMPARE_NEAR(feet(), Vec3(700, 700, 0), 6);

        runTo(character, {700, 1400});
        for (const Vec2 &ledge : {Vec2(1000, 100), Vec2(1900, 200)}) {
            runTo(character, {ledge.x, 1400});
            character.step({.move = {1, 0}, .jump = true}, tick);
            play(character, {}, 1.2);
            COMPARE_NEAR(feet().z, ledge.y, 0.01);
        }
    }

    void courseIsWalledAndColored()
    {
        const auto level = sampleCourse();
        for (int yaw = 0; yaw < 360; ++yaw) {
            const Vec3 from(0, 0, 390);
            const auto hit = level->solids().probe(from, axesOf({0, double(yaw), 0}).forward * 9000.0);
            QVERIFY(hit && !hit->backFace);
        }
        QCOMPARE(level->mesh().triangles.size(), level->mesh().placedTriangles);
        for (const LevelObject &object : level->mesh().objects)
            QVERIFY2(glm::length(object.surfaces.at(0).color) > 1.1, object.name.c_str());
    }

    void courseHasNoFacesThatFlicker()
    {
        const auto level = sampleCourse();
        const TriangleTree tree(level->mesh());
        Random random(1);
        for (int i = 0; i < 50000; ++i) {
            const Vec3 point = random.on(level->mesh());
            std::vector<Vec3> normals;
            tree.forEachNear(point, point, Vec3(0), [&](std::size_t index) {
                if (glm::distance(closestPoint(tree.triangle(index), point), point) < 1e-8)
                    normals.push_back(tree.triangle(index).normal());
            });
            // Faces may meet back to back, but only inside a solid, where no one sees them.
            if (normals.size() > 1)
                QVERIFY(normals.size() == 2 && glm::dot(normals[0], normals[1]) < -0.99 && std::abs(point.z) > 0);
        }
    }
};

JIBARM_TEST(level, LevelTest)
#include "LevelTest.moc"
