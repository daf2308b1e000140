#include "support/Check.h"
#include "support/Main.h"
#include "world/BruteForce.h"
#include "world/Scenes.h"

#include <set>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// Jumps at whatever is ahead of the origin, and lets the outcome finish.
CharacterAction jumpAt(const Scene &scene, Vec3 *end = nullptr)
{
    Character character({}, scene.level(), {}, 0);
    character.step({.jump = true}, tick);
    const CharacterAction action = character.state().action;
    play(character, {}, 1.2);
    if (end)
        *end = character.state().feet;
    return action;
}

Scene ledge(double height)
{
    return Scene().box({80, -300, 0}, {400, 300, height});
}

CharacterInput randomInput(Random &random)
{
    return {.move = random.chance(0.9) ? Vec2(1, random.between(-1, 1)) : Vec2(0),
            .control = {random.between(-60, 40), random.between(-180, 180), 0},
            .gait = static_cast<Gait>(random.between(0, 3)),
            .facing = static_cast<Facing>(random.between(0, 3)),
            .crouch = random.chance(0.2),
            .fly = random.chance(0.08),
            .ragdoll = random.chance(0.1)};
}

/// Holds each input for a while, as a player does.
void vary(CharacterInput &input, Random &random)
{
    if (random.chance(0.01))
        input = randomInput(random);
    input.jump = random.chance(0.01);
    input.roll = random.chance(0.001);
}

double clearanceOf(const CharacterState &state, const BruteForce &judge)
{
    constexpr double radius = CharacterSettings().radius;
    const Vec3 halfAxis = worldUp * (state.halfHeight - radius);
    return judge.distance(state.center() - halfAxis, state.center() + halfAxis, radius + 1) - radius;
}

} // namespace

class ActionsTest : public QObject
{
    Q_OBJECT

private slots:
    void rollIsCommitted()
    {
        Character character({}, Scene().level(), {}, 0);
        character.step({.move = {0, 1}, .roll = true}, tick);
        play(character, {.move = {0, -1}, .jump = true}, 0.35 - tick);
        QCOMPARE(character.state().action, CharacterAction::Roll);
        COMPARE_NEAR(character.state().actionProgress, 0.5, 1e-9);
        COMPARE_NEAR(character.state().tumble, Rotation({180, 0, 0}), 1e-6);
        COMPARE_NEAR(character.state().feet, Vec3(0, 0.35 * 525, 0), 0.01);
        play(character, {}, 0.4);
        QCOMPARE(character.state().action, CharacterAction::None);
        QVERIFY(character.state().tumble == Rotation());
    }

    void mantlesLedgesWithinReach()
    {
        for (const double height : {50.0, 100.0, 125.0, 130.0, 200.0, 225.0}) {
            Vec3 end;
            QCOMPARE(jumpAt(ledge(height), &end),
                     height <= 125 ? CharacterAction::MantleLow : CharacterAction::MantleHigh);
            COMPARE_NEAR(end, Vec3(120, 0, height), 0.01);
        }
        QCOMPARE(jumpAt(Scene().box({80, -300, 0}, {95, 300, 110})), CharacterAction::MantleLow);
        QCOMPARE(jumpAt(Scene().box({80, -300, 70}, {200, 300, 75})), CharacterAction::MantleLow);
    }

    void mantlesWhilePressedAgainstTheWall()
    {
        for (int height = 50; height <= 225; height += 5) {
            Character character({}, ledge(height).level(), {}, 0);
            play(character, {.move = {1, 0.5}}, 0.5);
            character.step({.move = {1, 0.5}, .jump = true}, tick);
            play(character, {}, 1.2);
            COMPARE_NEAR(character.state().feet.z, height, 0.01);
        }
    }

    void jumpsWhereItCannotMantle()
    {
        QCOMPARE(jumpAt(ledge(230)), CharacterAction::None);
        QCOMPARE(jumpAt(ledge(30)), CharacterAction::None);
        QCOMPARE(jumpAt(ledge(100).box({80, -300, 250}, {400, 300, 260})), CharacterAction::None);
        QCOMPARE(jumpAt(ledge(100).box({-100, -300, 250}, {70, 300, 260})), CharacterAction::None);
        QCOMPARE(jumpAt(Scene().box({150, -300, 0}, {400, 300, 100})), CharacterAction::None);
        QCOMPARE(jumpAt(Scene().slope(45, 40, 500)), CharacterAction::None);
        for (int x = 40; x < 100; x += 5) {
            QCOMPARE(jumpAt(Scene().stairs(x, 18, 30, 10)), CharacterAction::None);
            QCOMPARE(jumpAt(Scene().stairs(x, 30, 30, 10)), CharacterAction::None);
        }
    }

    void fliesAlongTheViewAndStillCollides()
    {
        Character character({}, Scene().box({-2000, -500, 600}, {2000, 500, 610}).level(), {}, 0);
        const CharacterInput climb{.move = {1, 0}, .control = {30, 0, 0}, .fly = true};
        play(character, climb, 1);
        QCOMPARE(character.state().action, CharacterAction::Fly);
        COMPARE_NEAR(character.state().velocity, axesOf(climb.control).forward * 375.0, 1e-9);
        play(character, climb, 3);
        play(character, {.fly = true}, 2);
        COMPARE_NEAR(character.state().feet.z, 420, 0.01);
        play(character, {}, 2);
        COMPARE_NEAR(character.state().feet.z, 0, 0.01);
    }

    void ragdollTopplesRestsAndGetsUp()
    {
        for (const double push : {0.0, 1.0}) {
            Character character({}, Scene().level(), {}, 0);
            play(character, {.move = {push, 0}, .gait = Gait::Sprint}, 1);
            const CharacterState thrown = character.state();
            character.step({.ragdoll = true}, tick);
            COMPARE_NEAR(character.state().center(), thrown.center(), 6);
            play(character, {.ragdoll = true}, 6);
            const CharacterState lying = character.state();
            QVERIFY(lying.center().x > thrown.center().x + 30 + 150 * push);
            COMPARE_NEAR(lying.center().z, 40, 0.5);
            COMPARE_NEAR(axesOf(lying.tumble).up.z, 0, 0.02);
            play(character, {.move = {1, 0}, .jump = true, .ragdoll = true}, 1);
            QVERIFY(character.state() == lying);

            play(character, {.move = {1, 0}}, 0.4);
            QCOMPARE(character.state().action, CharacterAction::GetUp);
            COMPARE_NEAR(character.state().halfHeight, 65, 1e-6);
            play(character, {}, 0.5);
            COMPARE_NEAR(character.state().center(), Vec3(Vec2(lying.feet), 90), 0.01);
            QVERIFY(character.state().tumble == Rotation() && character.state().grounded);
        }
    }

    void ragdollDoesNotTunnelAfterALongFall()
    {
        Character character({}, Scene().level(), {0, 0, 30000}, 0);
        for (int i = 0; i < 2400; ++i) {
            character.step({.ragdoll = true}, tick);
            QVERIFY(character.state().feet.z > 0);
        }
        COMPARE_NEAR(character.state().center().z, 40, 0.5);
    }

    void copyContinuesBitForBit()
    {
        Random random(3);
        Character original({}, sampleCourse(), {1300, 700, 180}, 0);
        Character copy = original;
        CharacterInput input;
        for (int i = 0; i < 20000; ++i) {
            if (i % 97 == 0)
                copy = original;
            vary(input, random);
            original.step(input, tick);
            copy.step(input, tick);
            QVERIFY(copy.state() == original.state());
        }
    }

    void randomPlayNeverEntersGeometry_data() { addLevelRows(); }
    void randomPlayNeverEntersGeometry()
    {
        FETCH_LEVEL();
        const BruteForce judge(level->mesh(), stopsCharacter);
        Random random(1);
        std::set<CharacterAction> actions;
        for (int round = 0; round < 24; ++round) {
            Character character({}, level, round == 0 ? level->spawn() : random.on(level->mesh()), 0);
            CharacterInput input = randomInput(random);
            for (int i = 0; i < 900; ++i) {
                const CharacterState before = character.state();
                vary(input, random);
                const bool returned = character.step(input, tick);
                const CharacterState &state = character.state();
                const std::string when = "round " + std::to_string(round) + ", step " + std::to_string(i);
                QVERIFY2(clearanceOf(state, judge) > 0, when.c_str());
                QVERIFY2(returned || !judge.crosses(before.center(), state.center()), when.c_str());
                actions.insert(state.action);
            }
        }
        QVERIFY(actions.size() >= 4);
    }
};

JIBARM_TEST(character_actions, ActionsTest)
#include "ActionsTest.moc"
