#include "CApiTest.h"
#include "RandomGame.h"

#include "playtest/Replay.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

QStringList namesOf(jibarm_bundle *bundle, jibarm_name_kind kind)
{
    std::array<const char *, 64> names{};
    uint32_t count = 0;
    must(jibarm_bundle_get_names(bundle, kind, names.data(), names.size(), &count));
    QStringList sorted(names.begin(), names.begin() + count);
    sorted.sort();
    return sorted;
}

double outputOf(const Game &game, const char *name)
{
    double value = 0;
    must(jibarm_camera_get_output(game, name, &value));
    return value;
}

} // namespace

// Compiled games and the bindings rely on these. A struct with a size may only gain fields at its end.
void CApiTest::layoutIsFrozen()
{
    QCOMPARE(offsetof(jibarm_camera_options, level_yaw), 56);
    QCOMPARE(offsetof(jibarm_subject, has_eye_offset), 200);
    QCOMPARE(offsetof(jibarm_subject, up), 208);
    QCOMPARE(offsetof(jibarm_target, up), 96);
    QCOMPARE(offsetof(jibarm_view, underwater), 324);
    QCOMPARE(offsetof(jibarm_focus, weight), 48);
    QCOMPARE(offsetof(jibarm_target, fov), 64);
    QCOMPARE(offsetof(jibarm_blend, pre_blended), 28);
    QCOMPARE(offsetof(jibarm_fade, audio), 56);
    QCOMPARE(offsetof(jibarm_hit, normal), 24);
    QCOMPARE(offsetof(jibarm_view, cramped), 268);
    QCOMPARE(offsetof(jibarm_view, subject_opacity), 328);
    QCOMPARE(offsetof(jibarm_view, shift_y), 384);
    QCOMPARE(offsetof(jibarm_camera_options, wait_for_player), 68);
    QCOMPARE(offsetof(jibarm_target, object), 88);
    QCOMPARE(offsetof(jibarm_hit, name), 48);
    QCOMPARE(offsetof(jibarm_player_options, shake_scale), 88);
    QCOMPARE(offsetof(jibarm_offset, fov), 56);
    QCOMPARE(offsetof(jibarm_modified_view, fov), 64);
    QCOMPARE(offsetof(jibarm_modifier, time_out), 24);
    QCOMPARE(offsetof(jibarm_network_report, position), 8);
    QCOMPARE(offsetof(jibarm_filter, skipped), 16);
    QCOMPARE(offsetof(jibarm_event, name), 8);
    QCOMPARE(sizeof(jibarm_event), 8 + sizeof(void *));
    QCOMPARE(sizeof(jibarm_line), 56);
    QCOMPARE(jibarm_version(), JIBARM_VERSION);
}

void CApiTest::loadsABundleOrOneMode()
{
    QCOMPARE(compileTexts(richProject()).diagnostics.size(), 0);
    const Game whole(exported(richProject()));
    QCOMPARE(namesOf(whole.bundle, JIBARM_NAMES_MODES),
             QStringList({"aim", "duel", "eyes", "follow", "high", "pair", "shoulder", "single"}));
    QCOMPARE(namesOf(whole.bundle, JIBARM_NAMES_SEQUENCES), QStringList({"talk", "tour"}));
    QCOMPARE(namesOf(whole.bundle, JIBARM_NAMES_ROLES), QStringList({"listener", "speaker"}));
    QCOMPARE(namesOf(whole.bundle, JIBARM_NAMES_OUTPUTS), QStringList({"blur", "focus"}));
    QCOMPARE(namesOf(whole.bundle, JIBARM_NAMES_LEVELS), QStringList({"cave", "yard"}));
    QCOMPARE(namesOf(whole.bundle, JIBARM_NAMES_TAGS), QStringList{"Status.Wet"});
    QCOMPARE(namesOf(whole.bundle, JIBARM_NAMES_MODE_TAGS), QStringList{"Camera.Aim"});
    QCOMPARE(namesOf(whole.bundle, JIBARM_NAMES_CONTEXTS), QStringList({"foot", "menu"}));
    std::array<const char *, 3> few{};
    uint32_t count = 0;
    VERIFY_OK(jibarm_bundle_get_names(whole.bundle, JIBARM_NAMES_MODES, few.data(), 2, &count));
    QVERIFY(count == 2 && few[1] && !few[2]);

    Game lone(exported(richProject(), "modes/aim.json"));
    QCOMPARE(lone.mode(), "");
    const jibarm_view view = lone.step(0);
    QCOMPARE(lone.mode(), "aim");
    COMPARE_NEAR(toVec3(view.position), Vec3(-100, 70, 90), 1e-9);
    COMPARE_NEAR(view.fov, 60, 1e-9);
}

void CApiTest::reportsWhatIsWrongWithABundle()
{
    const std::string bad = mode("m", R"("lens": {"fov": "wide"})");
    jibarm_bundle *bundle = nullptr;
    QCOMPARE(jibarm_bundle_load(bad.data(), bad.size(), "aim.json", &bundle), JIBARM_ERROR_BUNDLE);
    QVERIFY2(QString(jibarm_last_error()).startsWith("aim.json:2:17: error: "), jibarm_last_error());

    const Game odd(mode("m", R"("lense": {})"));
    const char *warnings = nullptr;
    VERIFY_OK(jibarm_bundle_get_warnings(odd.bundle, &warnings));
    QVERIFY2(QString(warnings).endsWith("[unknown-field]"), warnings);

    // A message that is too long is cut between characters.
    for (const QString &start : {QString(), QStringLiteral("x")}) {
        const QByteArray name = (start + QString(3000, QChar(0xE9))).toUtf8();
        QCOMPARE(jibarm_camera_set_action(odd, name.data(), true), JIBARM_ERROR_NAME);
        QVERIFY(QString(jibarm_last_error()).endsWith(QChar(0xE9) + QStringLiteral("...")));
    }
}

void CApiTest::parametersTagsAndOutputs()
{
    Game game(exported(richProject()));
    VERIFY_OK(jibarm_camera_set_parameter(game, "zoom", 1000));
    VERIFY_OK(jibarm_camera_set_choice(game, "side", "left"));
    game.subject.velocity = {30, 40, 99};
    VERIFY_OK(jibarm_camera_set_subject(game, &game.subject));
    COMPARE_NEAR(game.step(0).position.x, -600, 1e-9);
    QCOMPARE(game.parameter("zoom"), 300);
    QCOMPARE(game.parameter("side"), 1);
    QCOMPARE(game.parameter("speed"), 50);
    QCOMPARE(outputOf(game, "focus"), 400);
    QCOMPARE(outputOf(game, "blur"), 2);

    VERIFY_OK(jibarm_camera_add_tag(game, "Status.Wet.Soaked"));
    game.step(0.1);
    QCOMPARE(game.events(), QStringList{"2:weather/wet"});
    QCOMPARE(outputOf(game, "blur"), 5);
    VERIFY_OK(jibarm_camera_remove_tag(game, "Status.Wet.Soaked"));
    QCOMPARE(game.parameter("wet"), 0);

    QCOMPARE(jibarm_camera_set_parameter(game, "zoon", 1), JIBARM_ERROR_NAME);
    QCOMPARE(jibarm_last_error(), R"(the bundle has no parameter "zoon"; did you mean "zoom"?)");
    QCOMPARE(jibarm_camera_set_parameter(game, "speed", 1), JIBARM_ERROR_ARGUMENT);
    QCOMPARE(jibarm_camera_set_choice(game, "side", "up"), JIBARM_ERROR_NAME);
    QCOMPARE(jibarm_camera_add_tag(game, "no..tag"), JIBARM_ERROR_ARGUMENT);
}

void CApiTest::overridesAndEvents()
{
    Game game(exported(richProject()));
    game.step(0);
    VERIFY_OK(jibarm_camera_set_override(game, "weapon", "aim"));
    COMPARE_NEAR(game.step(0.5).fov, 70, 1e-9);
    QCOMPARE(game.events(), QStringList{"0:aim"});
    QCOMPARE(outputOf(game, "focus"), 650);
    game.step(0.5);
    QCOMPARE(game.events(), QStringList{"1:follow"});

    for (int i = 1; i < 16; ++i)
        VERIFY_OK(jibarm_camera_set_override(game, std::to_string(i).c_str(), "high"));
    QCOMPARE(jibarm_camera_set_override(game, "one too many", "eyes"), JIBARM_ERROR_FULL);
    game.step(0);
    QCOMPARE(game.mode(), "high");
    VERIFY_OK(jibarm_camera_set_override(game, "weapon", "eyes"));
    VERIFY_OK(jibarm_camera_clear_override(game, "one too many"));
    QVERIFY(game.step(5).hide_subject);
    VERIFY_OK(jibarm_camera_clear_override(game, "weapon"));
    game.step(0);
    QCOMPARE(game.mode(), "high");
}

void CApiTest::inputPressesActionsAndSteers()
{
    Game game(exported(richProject()));
    game.step(0);
    VERIFY_OK(jibarm_camera_look(game, 0, 100, 1, 0, 0.3));
    jibarm_quat aim{};
    VERIFY_OK(jibarm_camera_get_aim(game, &aim));
    COMPARE_NEAR(angleBetween(aim, game.engine.camera({7, 90, 0})), 0, 1e-9);

    jibarm_vec3 direction{};
    VERIFY_OK(jibarm_camera_steer(game, 1, 0, &direction));
    COMPARE_NEAR(toVec3(direction), Vec3(-1, 0, 0), 1e-9);
    for (const char *control : {"w", "MouseRight", "MouseRight", "Unbound"})
        VERIFY_OK(jibarm_camera_set_control(game, control, true));
    VERIFY_OK(jibarm_camera_steer(game, 0.1, 0, &direction));
    COMPARE_NEAR(toVec3(direction), Vec3(0, 1, 0), 1e-9);
    game.step(0);
    QCOMPARE(game.events(), QStringList({"3:forward", "3:aim", "0:aim"}));
    jibarm_bool held = 0;
    VERIFY_OK(jibarm_camera_get_action(game, "aim", &held));
    QVERIFY(held);

    VERIFY_OK(jibarm_camera_set_context(game, "menu", true));
    VERIFY_OK(jibarm_camera_set_control(game, "W", false));
    VERIFY_OK(jibarm_camera_set_control(game, "W", true));
    game.step(0);
    QCOMPARE(game.events(), QStringList({"4:forward", "3:fire"}));
}

void CApiTest::shakesModifiersAndFades()
{
    Game game(exported(richProject()));
    game.step(0);
    VERIFY_OK(jibarm_camera_play_shake(game, "rumble", 2, nullptr));
    VERIFY_OK(jibarm_camera_start_modifier(game, "scope"));
    COMPARE_NEAR(game.step(0.25).position.z, 110, 1e-9);
    COMPARE_NEAR(game.view().fov, 60, 1e-9);
    VERIFY_OK(jibarm_camera_set_reduced_motion(game, true));
    COMPARE_NEAR(game.step(0).position.z, 94, 1e-9);
    VERIFY_OK(jibarm_camera_stop_shake(game, "rumble", true));
    VERIFY_OK(jibarm_camera_stop_modifier(game, "scope", true));
    const jibarm_vec3 farAway{0, 9000, 0};
    VERIFY_OK(jibarm_camera_play_shake(game, "rumble", 2, &farAway));
    COMPARE_NEAR(game.step(0.25).position.z, 90, 1e-9);
    COMPARE_NEAR(game.view().fov, 80, 1e-9);

    jibarm_fade fade = initialized(jibarm_fade_init);
    fade.color.g = 0.5;
    fade.audio = true;
    const jibarm_color tint{3, 1, 1};
    VERIFY_OK(jibarm_camera_start_fade(game, &fade));
    VERIFY_OK(jibarm_camera_set_color_scale(game, &tint, 0.5));
    const jibarm_view view = game.step(0.25);
    QCOMPARE(Vec3(view.fade_opacity, view.fade_color.g, view.volume), Vec3(0.25, 0.5, 0.75));
    QCOMPARE(view.color_scale.r, 2);
    VERIFY_OK(jibarm_camera_stop_fade(game));
    QCOMPARE(game.step(0).fade_opacity, 0);
}

void CApiTest::viewTargets()
{
    Game game(exported({mode("m", plainArm)}));
    game.step(0);
    jibarm_target target = initialized(jibarm_target_init);
    target.position = {700, 0, 90};
    jibarm_blend blend = initialized(jibarm_blend_init);
    blend.time = 1;
    blend.shape = JIBARM_EASE_IN;
    QCOMPARE(jibarm_camera_look_through(game, "crane", &blend), JIBARM_ERROR_NAME);
    VERIFY_OK(jibarm_camera_set_target(game, "crane", &target, nullptr));
    VERIFY_OK(jibarm_camera_look_through(game, "crane", &blend));
    COMPARE_NEAR(game.step(0.5).position.x, -50, 1e-9);
    COMPARE_NEAR(game.step(0.5).fov, 90, 1e-9);
    QCOMPARE(game.events(), QStringList{"5:crane"});

    VERIFY_OK(jibarm_camera_set_target(game, "crane", &target, "m"));
    COMPARE_NEAR(game.step(0).position.x, 400, 1e-9);
    QCOMPARE(jibarm_camera_set_target(game, "player", &target, nullptr), JIBARM_ERROR_ARGUMENT);
    for (int i = 1; i < 15; ++i)
        VERIFY_OK(jibarm_camera_set_target(game, std::to_string(i).c_str(), &target, "m"));
    QCOMPARE(jibarm_camera_set_target(game, "one too many", &target, nullptr), JIBARM_ERROR_FULL);
    VERIFY_OK(jibarm_camera_remove_target(game, "crane"));
    COMPARE_NEAR(game.step(0).position.x, -300, 1e-9);
    VERIFY_OK(jibarm_camera_look_through(game, "3", nullptr));
    COMPARE_NEAR(game.step(0).position.x, 400, 1e-9);
}

void CApiTest::levelsZonesAndLockOn()
{
    Game game(exported(richProject()));
    game.step(0);
    game.subject.position.x = 1000;
    VERIFY_OK(jibarm_camera_teleport(game, &game.subject, false));
    game.step(0);
    QCOMPARE(game.events().filter("gate"), QStringList{"6:gate"});
    QCOMPARE(game.mode(), "high");
    QCOMPARE(jibarm_camera_set_level(game, "moon"), JIBARM_ERROR_NAME);
    for (const char *level : std::initializer_list<const char *>{"cave", "", nullptr}) {
        VERIFY_OK(jibarm_camera_set_level(game, level));
        game.step(0);
        QCOMPARE(game.events().filter("gate"), QStringList{level && !*level ? "6:gate" : "7:gate"});
    }

    jibarm_focus focus = initialized(jibarm_focus_init);
    focus.object = 77;
    focus.position = {1500, 500, 90};
    VERIFY_OK(jibarm_camera_set_focus(game, &focus));
    QCOMPARE(jibarm_camera_set_lock(game, 78), JIBARM_ERROR_NAME);
    VERIFY_OK(jibarm_camera_set_action(game, "lock", true));
    uint64_t locked = 0;
    VERIFY_OK(jibarm_camera_get_lock(game, &locked));
    QCOMPARE(locked, 77);
    for (int frame = 0; frame < 200; ++frame)
        game.step(0.02);
    QCOMPARE(game.mode(), "duel");
    COMPARE_NEAR(headingOf(toVec3(game.view().forward)).yaw, 45, 5);
    VERIFY_OK(jibarm_camera_remove_focus(game, 77));
    VERIFY_OK(jibarm_camera_get_lock(game, &locked));
    QCOMPARE(locked, 0);
}

void CApiTest::raysStandInForOverlap()
{
    const std::shared_ptr<const Level> level = sampleCourse();
    const std::string bundle =
        exported({mode("m", plainArm + R"(, "collision": {"type": "none"}, "lens": {"fov": 110, "near": 30})")});
    Game exact(bundle);
    Game rays(bundle);
    exact.collideWith(level->cameraCollision());
    rays.collideWith(level->cameraCollision(), false);
    // In the corridor, whose walls are flat, rays find all that an overlap does.
    for (int frame = 0; frame < 100; ++frame) {
        for (Game *game : {&exact, &rays}) {
            game->subject.position.x = 2000;
            VERIFY_OK(jibarm_camera_set_subject(*game, &game->subject));
            VERIFY_OK(jibarm_camera_look(*game, 51, frame < 30 ? 20 : -20, 0, 0, 0));
            game->step(0.01);
        }
        COMPARE_NEAR(toVec3(rays.view().position), toVec3(exact.view().position), 1e-3);
        QVERIFY(std::abs(rays.view().position.y) < 110);
    }
}

JIBARM_TEST(c_api, CApiTest)
