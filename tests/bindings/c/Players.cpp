#include "CApiTest.h"
#include "Game.h"

#include "playtest/Replay.h"

#include <bit>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// How far this input turns an aim that begins straight ahead.
Rotation turnOf(Game &game, const Vec2 &mouse, const Vec2 &stick)
{
    jibarm_quat aim = game.engine.camera({});
    must(jibarm_camera_set_aim(game, &aim));
    must(jibarm_camera_look(game, mouse.x, mouse.y, stick.x, stick.y, 0.05));
    must(jibarm_camera_get_aim(game, &aim));
    jibarm_angles angles{};
    must(jibarm_rotation_to_angles(game.engine.space, false, &aim, &angles));
    return {angles.pitch, angles.yaw, angles.roll};
}

} // namespace

void CApiTest::optionsBelongToOneCamera()
{
    const std::string bundle = exported(richProject());
    Game plain(bundle);
    Game game(bundle);
    jibarm_player_options options = initialized(jibarm_player_options_init);
    options.mouse_x = 2;
    options.stick_y = 0.5;
    options.invert_mouse_y = options.invert_stick_x = true;
    options.aiming = 0.25;
    options.look_dead_zone = options.move_dead_zone = 0.6;
    options.fov_scale = 1.25;
    options.shake_scale = 0.5;
    VERIFY_OK(jibarm_camera_set_player_options(game, &options));
    jibarm_player_options read = initialized(jibarm_player_options_init);
    VERIFY_OK(jibarm_camera_get_player_options(game, &read));
    QVERIFY(
        (std::bit_cast<std::array<char, sizeof read>>(read) == std::bit_cast<std::array<char, sizeof read>>(options)));

    COMPARE_NEAR(plain.step(0).fov, 80, 1e-9);
    COMPARE_NEAR(game.step(0).fov, 100, 1e-9);
    COMPARE_NEAR(turnOf(plain, {100, 100}, {}), Rotation({7, 7, 0}), 1e-9);
    COMPARE_NEAR(turnOf(game, {100, 100}, {}), Rotation({-7, 14, 0}), 1e-9);
    COMPARE_NEAR(turnOf(game, {}, {1, 0}), turnOf(plain, {}, {-1, 0}), 1e-9);
    COMPARE_NEAR(turnOf(game, {}, {0, 1}), turnOf(plain, {}, {0, 1}) * 0.5, 1e-9);
    QVERIFY(turnOf(plain, {}, {0.5, 0}).yaw > 1);
    COMPARE_NEAR(turnOf(game, {}, {0.5, 0}), Rotation(), 1e-9);
    jibarm_vec3 direction{};
    VERIFY_OK(jibarm_camera_steer(game, 0, 0.5, &direction));
    QCOMPARE(toVec3(direction), Vec3(0));

    VERIFY_OK(jibarm_camera_play_shake(game, "rumble", 1, nullptr));
    COMPARE_NEAR(game.step(0.25).position.z, 95, 1e-9);
    for (Game *each : {&plain, &game}) {
        VERIFY_OK(jibarm_camera_set_action(*each, "aim", true));
        each->step(5);
    }
    COMPARE_NEAR(turnOf(game, {100, 0}, {}), turnOf(plain, {100, 0}, {}) * 0.5, 1e-9);
}

void CApiTest::rebindsAControl()
{
    Game game(exported(richProject()));
    game.step(0);
    VERIFY_OK(jibarm_camera_rebind(game, "foot", "aim", "PadLT"));
    VERIFY_OK(jibarm_camera_rebind(game, "foot", "aim", "W"));
    QCOMPARE(jibarm_camera_rebind(game, "feet", "aim", "W"), JIBARM_ERROR_NAME);
    // A player's choice outlives a designer's export.
    game.swap(exported(richProject()), 0);
    VERIFY_OK(jibarm_camera_set_control(game, "MouseRight", true));
    game.step(0);
    QCOMPARE(game.events(), QStringList());
    VERIFY_OK(jibarm_camera_set_control(game, "W", true));
    game.step(0);
    QCOMPARE(game.events(), QStringList({"3:aim", "0:aim"}));
    VERIFY_OK(jibarm_camera_set_control(game, "W", false));
    VERIFY_OK(jibarm_camera_set_control(game, "PadLT", true));
    game.step(0);
    QCOMPARE(game.events(), QStringList({"4:aim", "3:aim"}));
}

void CApiTest::startsUpInStages()
{
    const std::vector<std::pair<jibarm_role, std::vector<jibarm_fact>>> needs{
        {JIBARM_ROLE_LOCAL, {JIBARM_FACT_INPUT, JIBARM_FACT_PLAYER, JIBARM_FACT_CONTROLLER}},
        {JIBARM_ROLE_AUTHORITY, {JIBARM_FACT_CONTROLLER, JIBARM_FACT_PLAYER}},
        {JIBARM_ROLE_REMOTE, {JIBARM_FACT_PLAYER}}};
    for (const auto &[role, facts] : needs) {
        jibarm_camera_options options = initialized(jibarm_camera_options_init);
        options.role = role;
        options.wait_for_player = true;
        Game game(exported({mode("m", plainArm)}), {}, options);
        std::array<jibarm_stage, 2> stages{};
        for (const jibarm_fact fact : facts) {
            QVERIFY(game.step(0.1).hide_subject);
            VERIFY_OK(jibarm_camera_get_stages(game, stages.data(), &stages[1]));
            QVERIFY(stages[1] < JIBARM_STAGE_READY);
            VERIFY_OK(jibarm_camera_supply(game, fact));
        }
        COMPARE_NEAR(toVec3(game.step(0.1).position), Vec3(-300, 0, 90), 1e-9);
        QVERIFY(game.view().cut && game.events().contains("8:player/ready"));
        VERIFY_OK(jibarm_camera_get_stages(game, stages.data(), &stages[1]));
        QVERIFY(stages[0] == JIBARM_STAGE_READY && stages[1] == JIBARM_STAGE_READY);
    }
}

void CApiTest::reportsToAServer()
{
    const std::string bundle =
        exported({project(R"("network": {"enabled": true, "interval": 0.1, "keepAlive": 1})"), mode("m", plainArm)});
    Game client(bundle, {JIBARM_SPACE_GODOT, {5, 0, 0}, 90});
    jibarm_camera_options options = initialized(jibarm_camera_options_init);
    options.role = JIBARM_ROLE_AUTHORITY;
    Game server(bundle, {}, options);
    jibarm_network_report report = initialized(jibarm_network_report_init);
    server.step(1);
    QCOMPARE(jibarm_camera_get_network_report(server, &report), JIBARM_ERROR_STATE);

    const jibarm_quat aim = client.engine.camera({-25, 130, 0});
    VERIFY_OK(jibarm_camera_set_aim(client, &aim));
    int reports = 0;
    for (int frame = 0; frame < 50; ++frame) {
        client.step(0.05);
        reports += client.events().contains("9:");
    }
    QCOMPARE(reports, 3);
    VERIFY_OK(jibarm_camera_get_network_report(client, &report));
    COMPARE_NEAR(toVec3(report.position), toVec3(client.view().position), 1e-9);
    jibarm_quat received{};
    VERIFY_OK(jibarm_camera_unpack_rotation(server, report.rotation, &received));
    COMPARE_NEAR(angleBetween(received, server.engine.camera({-25, 130, 0})), 0, 0.004);
}
