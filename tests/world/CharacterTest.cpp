#include "support/Check.h"
#include "support/Main.h"
#include "world/Scenes.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

constexpr double hair = 0.01;
constexpr Gait gaits[] = {Gait::Walk, Gait::Run, Gait::Sprint};
constexpr CharacterInput forward{.move = {1, 0}};

Character standingIn(const Scene &scene, const Vec3 &feet = {})
{
    return {{}, scene.level(), feet, 0};
}

/// False if the character leaves the ground on the way.
bool walksFor(Character &character, const CharacterInput &input, double seconds)
{
    bool grounded = true;
    for (long i = std::lround(seconds / tick); i > 0; --i) {
        character.step(input, tick);
        grounded = grounded && character.state().grounded;
    }
    return grounded;
}

bool staysStill(Character &character, const CharacterInput &input)
{
    const CharacterState before = character.state();
    for (int i = 0; i < 120; ++i) {
        character.step(input, tick);
        if (character.state() != before)
            return false;
    }
    return true;
}

} // namespace

class CharacterTest : public QObject
{
    Q_OBJECT

private slots:
    void beginsOnTheFloor()
    {
        for (const double z : {0.0, 0.2, 44.0, -0.2, -20.0, -40.0, -44.0}) {
            Character character = standingIn(Scene(), {7, 8, z});
            COMPARE_NEAR(character.state().feet, Vec3(7, 8, 0), hair);
            QVERIFY(character.state().grounded);
            QVERIFY(staysStill(character, {}));
        }
        QVERIFY(!standingIn(Scene(), {0, 0, 100}).state().grounded);
    }

    void beginsClearOfWallsAndCeilings()
    {
        COMPARE_NEAR(standingIn(Scene().box({30, -100, 0}, {90, 100, 300})).state().feet, Vec3(-10, 0, 0), 2 * hair);
        const Character low = standingIn(Scene().box({-500, -500, 150}, {500, 500, 400}));
        COMPARE_NEAR(low.state().center(), Vec3(0, 0, 65), hair);
        QVERIFY(low.state().crouched);
    }

    void reachesTheSpeedOfEachGait()
    {
        const auto speed = [](Gait gait, bool crouch, Facing facing = Facing::Strafe) {
            Character character({}, flatGround(0), {}, 0);
            play(character, {.move = {3, 4}, .gait = gait, .facing = facing, .crouch = crouch}, 1);
            return glm::length(character.state().velocity);
        };
        COMPARE_NEAR(Vec3(speed(Gait::Walk, false), speed(Gait::Run, false), speed(Gait::Sprint, false)),
                     Vec3(175, 375, 650), 1e-9);
        COMPARE_NEAR(Vec3(speed(Gait::Walk, true), speed(Gait::Run, true), speed(Gait::Sprint, true)),
                     Vec3(150, 200, 300), 1e-9);
        COMPARE_NEAR(speed(Gait::Walk, false, Facing::Aim), 165, 1e-9);
    }

    void movesByControlYawAndTurnsByFacing()
    {
        for (const Facing facing : {Facing::Free, Facing::Strafe, Facing::Aim}) {
            Character character = standingIn(Scene());
            play(character, {.move = {0, 1}, .control = {-80, 450, 30}, .facing = facing}, 1);
            COMPARE_NEAR(character.state().velocity, Vec3(-375, 0, 0), 1e-9);
            COMPARE_NEAR(std::abs(character.state().yaw), facing == Facing::Free ? 180 : 90, 1e-9);
        }
    }

    void runsOnFlatGroundFarFromTheOrigin()
    {
        Character character({}, flatGround(-30), {5e7, -5e7, -30}, 0);
        QVERIFY(walksFor(character, {.move = {1, 0}, .control = {0, 135, 0}, .gait = Gait::Sprint}, 60));
        COMPARE_NEAR(character.state().feet.z, -30, hair);
        COMPARE_NEAR(glm::length(character.state().velocity), 650, 1e-6);
    }

    void jumpsToItsHeightUnlessACeilingIsInTheWay()
    {
        for (const double ceiling : {1000.0, 220.0}) {
            Character character = standingIn(Scene().box({-500, -500, ceiling}, {500, 500, ceiling + 10}));
            character.step({.jump = true}, tick);
            double highest = 0;
            for (int i = 0; i < 120; ++i) {
                character.step({}, tick);
                highest = std::max(highest, character.state().feet.z);
            }
            COMPARE_NEAR(highest, std::min(90.0, ceiling - 180), 0.05);
            COMPARE_NEAR(character.state().feet, Vec3(0), hair);
            QVERIFY(staysStill(character, {}));
        }
    }

    void standsUpOnlyWhereThereIsRoom()
    {
        Character character = standingIn(Scene().box({100, -500, 150}, {500, 500, 200}));
        play(character, forward, 1);
        QVERIFY(character.state().feet.x < 70);
        play(character, {.move = {1, 0}, .crouch = true}, 1);
        play(character, {}, 1);
        QVERIFY(character.state().crouched && !character.canStand());
        COMPARE_NEAR(character.state().center().z, 65, hair);
        play(character, forward, 2);
        QVERIFY(!character.state().crouched);
        COMPARE_NEAR(character.state().center().z, 90, hair);
    }

    void takesStairsUpAndDownAtEverySpeed()
    {
        for (const Vec2 &step : {Vec2(18, 30), Vec2(20, 25), Vec2(30, 30), Vec2(23, 20), Vec2(45, 80), Vec2(3, 9)}) {
            for (const double speed : {20.0, 175.0, 375.0, 650.0}) {
                for (const double yaw : {0.0, 35.0}) {
                    Character character({.speeds = {.run = speed}}, Scene().stairs(100, step.x, step.y, 6).level(), {},
                                        0);
                    const std::string what =
                        QString::asprintf("%g/%g at %g, %g", step.x, step.y, speed, yaw).toStdString();
                    QVERIFY2(walksFor(character, {.move = {1, 0}, .control = {0, yaw, 0}}, 900 / speed), what.c_str());
                    COMPARE_NEAR(character.state().feet.z, 6 * step.x, hair);
                    QVERIFY2(glm::length(Vec2(character.state().feet)) > 800, what.c_str());
                    QVERIFY2(walksFor(character, {.move = {-1, 0}, .control = {0, yaw, 0}}, 1200 / speed),
                             what.c_str());
                    COMPARE_NEAR(character.state().feet.z, 0, hair);
                }
            }
        }
    }

    void restsAnywhereOnStairs()
    {
        Character character = standingIn(Scene().stairs(50, 18, 30, 20));
        for (int i = 0; i < 40; ++i) {
            play(character, forward, 0.05);
            play(character, {}, 0.1);
            QVERIFY(character.state().grounded && staysStill(character, {}));
        }
        QVERIFY(character.state().feet.z > 50);
    }

    void stepsOverLowRailsAndRidges()
    {
        Scene scene;
        scene.box({100, -500, 0}, {100.5, 500, 35}).slope(300, 65, 30);
        Character character = standingIn(scene);
        QVERIFY(walksFor(character, forward, 2));
        QVERIFY(character.state().feet.x > 700);
    }

    void followsWalkableSlopes()
    {
        for (const double angle : {3.0, 20.0, 45.0}) {
            for (const Gait gait : gaits) {
                Character character = standingIn(Scene().slope(100, angle, 3000));
                QVERIFY(walksFor(character, {.move = {1, 0.3}, .gait = gait}, 3));
                const Vec3 feet = character.state().feet;
                const double lift = 40 / std::cos(radians(angle)) - 40;
                QVERIFY(feet.x > 450);
                COMPARE_NEAR(feet.z, (feet.x - 100) * std::tan(radians(angle)) + lift, hair);
                QVERIFY(walksFor(character, {}, 0.5) && staysStill(character, {}));
                QVERIFY(walksFor(character, {.move = {-1, 0}, .gait = gait}, 4));
                COMPARE_NEAR(character.state().feet.z, 0, hair);
            }
        }
    }

    void refusesSteepSlopesAndHighLedges()
    {
        for (const Scene &scene : {Scene().slope(100, 47, 500), Scene().slope(100, 80, 500),
                                   Scene().stairs(100, 47, 100, 1), Scene().stairs(100, 100, 100, 1)}) {
            for (const Gait gait : gaits) {
                Character character = standingIn(scene);
                const CharacterInput push{.move = {1, 0}, .gait = gait};
                QVERIFY(walksFor(character, push, 2));
                COMPARE_NEAR(character.state().feet.z, 0, hair);
                QVERIFY(staysStill(character, push));
                QVERIFY(walksFor(character, {.move = {0.8, 0.6}, .gait = gait}, 2));
                QVERIFY(character.state().feet.y > 180);
            }
        }
    }

    void cannotJumpUpASteepSlope()
    {
        Character character = standingIn(Scene().slope(100, 50, 2000));
        for (int i = 0; i < 1200; ++i) {
            character.step({.move = {1, 0}, .gait = Gait::Sprint, .jump = true}, tick);
            QVERIFY(character.state().feet.z < 140);
        }
    }

    void slidesAlongWallsIntoACornerAndStops()
    {
        Scene scene;
        for (int i = 0; i < 20; ++i)
            scene.box({50.0 * i, 100, 0}, {50.0 * i + 50, 120, 300});
        scene.polygon({{900, 100, 0}, {500, -300, 0}, {500, -300, 300}, {900, 100, 300}});
        Character character = standingIn(scene);
        const CharacterInput push{.move = {0.8, 0.6}};
        play(character, push, 1.5);
        COMPARE_NEAR(character.state().velocity, Vec3(300, 0, 0), 0.5);
        play(character, push, 3);
        COMPARE_NEAR(character.state().feet, Vec3(860 - 40 * std::sqrt(2.0), 60, 0), 0.05);
        QVERIFY(staysStill(character, push));
    }

    void isStillWhilePushingIntoAWideCorner()
    {
        Scene scene;
        for (const double side : {-400.0, 400.0})
            scene.polygon({{300, 0, 0}, {100, side, 0}, {100, side, 300}, {300, 0, 300}});
        for (const bool fly : {false, true}) {
            Character character = standingIn(scene);
            const CharacterInput push{.move = {1, 0}, .control = {0, 10, 0}, .fly = fly};
            play(character, push, 3);
            QVERIFY(staysStill(character, push));
        }
    }

    void climbsStairsWhileScrapingAWall()
    {
        Character character = standingIn(Scene().stairs(100, 18, 30, 10).box({-100, 50, 0}, {2000, 60, 900}));
        QVERIFY(walksFor(character, {.move = {0.8, 0.6}}, 2));
        COMPARE_NEAR(character.state().feet.z, 180, hair);
        QVERIFY(character.state().feet.x > 540);
    }

    void walksAlongASteepGutter()
    {
        Scene scene(0);
        for (const double side : {-200.0, 200.0})
            scene.polygon({{-900, 0, 0}, {900, 0, 0}, {900, side, 400}, {-900, side, 400}});
        Character character = standingIn(scene, {0, 90, 400});
        play(character, {}, 2);
        QVERIFY(character.state().grounded && staysStill(character, {}));
        QVERIFY(walksFor(character, {.move = {0.8, 0.6}}, 2));
        QVERIFY(character.state().feet.x > 500);
    }

    void fallsOffABrinkAndReturnsFromTheVoid()
    {
        Character character({}, Scene(200).level(), {10, 20, 5}, 30);
        const CharacterState start = character.state();
        int steps = 0;
        while (!character.step({.move = {0.2, 0}}, tick)) {
            QVERIFY(++steps < 1000);
            QVERIFY(!character.state().grounded || character.state().feet.z > -12);
        }
        QVERIFY(character.state() == start);
    }

    void obeysMarks()
    {
        Scene scene;
        scene.box({100, -500, 0}, {120, 500, 300});
        for (const ObjectMark mark : {ObjectMark::Solid, ObjectMark::Ignored, ObjectMark::CameraOnly,
                                      ObjectMark::CollisionOnly, ObjectMark::VisualOnly}) {
            Character character({}, scene.level({.marks = {{"Box", mark}}}), {}, 0);
            play(character, forward, 1);
            QCOMPARE(character.state().feet.x > 200, mark == ObjectMark::CameraOnly || mark == ObjectMark::VisualOnly);
        }
    }

    void makesRoomForANewShape()
    {
        Character character = standingIn(Scene().box({100, -500, 0}, {120, 500, 300}));
        play(character, forward, 1);
        character.setSettings({.radius = 60, .halfHeight = 120});
        COMPARE_NEAR(character.state().center(), Vec3(40, 0, 120), 2 * hair);
    }

    void ignoresInputThatIsNotFinite()
    {
        const double nan = std::nan("");
        Character character = standingIn(Scene());
        QVERIFY(staysStill(character, {.move = {nan, 1}, .control = {0, nan, 0}}));
        const CharacterState before = character.state();
        for (const double dt : {0.0, -1.0, nan})
            character.step(forward, dt);
        QVERIFY(character.state() == before);
    }
};

JIBARM_TEST(character, CharacterTest)
#include "CharacterTest.moc"
