#include "CApiTest.h"
#include "RandomGame.h"

#include "playtest/Replay.h"
#include "project/templates/Templates.h"
#include "runtime/Planes.h"

using namespace jibarm;
using namespace jibarm::test;

void CApiTest::offsetsAndFieldsOfView()
{
    const Engine unity{JIBARM_SPACE_UNITY};
    Game game(exported({mode("m", plainArm)}), unity);
    jibarm_offset offset = initialized(jibarm_offset_init);
    offset.right = 0.5;
    offset.turn.yaw = 10;
    offset.fov = 5;
    VERIFY_OK(jibarm_camera_set_offset(game, &offset));
    VERIFY_OK(jibarm_camera_add_fov_offset(game, 2));
    VERIFY_OK(jibarm_camera_add_fov_offset(game, 3));
    COMPARE_NEAR(game.step(0).horizontal_fov, 90, 1e-9);
    const jibarm_view view = game.step(0.1);
    COMPARE_NEAR(view.horizontal_fov, 85, 1e-9);
    COMPARE_NEAR(unity.ours(view.position), Vec3(-300, 50, 90), 1e-9);
    COMPARE_NEAR(angleBetween(view.rotation, unity.camera({0, 10, 0})), 0, 1e-9);

    VERIFY_OK(jibarm_camera_lock_fov(game, 30));
    COMPARE_NEAR(game.step(0.1).fov, 30, 1e-9);
    jibarm_view previous = initialized(jibarm_view_init);
    VERIFY_OK(jibarm_camera_get_previous_view(game, &previous));
    QVERIFY(isSame(previous, view));
    VERIFY_OK(jibarm_camera_lock_fov(game, 0));
    VERIFY_OK(jibarm_camera_set_offset(game, nullptr));
    COMPARE_NEAR(game.step(0.1).horizontal_fov, 80, 1e-9);
}

void CApiTest::ownModifiers()
{
    Game game(exported({mode("m", plainArm)}), {JIBARM_SPACE_GODOT});
    QStringList called;
    const jibarm_modify_view_callback raise = [](void *user, const char *name, double strength, double,
                                                 jibarm_modified_view *view) -> jibarm_bool {
        *static_cast<QStringList *>(user) << name;
        view->position.y += strength;
        view->fov = 40;
        return false;
    };
    const jibarm_modify_look_callback kick = [](void *, const char *, double strength, jibarm_angles *turn) {
        turn->pitch += 4 * strength;
    };
    VERIFY_OK(jibarm_camera_set_modifier_callbacks(game, raise, kick, &called));
    jibarm_modifier slow = initialized(jibarm_modifier_init);
    slow.priority = 10;
    slow.time_in = 2;
    VERIFY_OK(jibarm_camera_add_modifier(game, "late", nullptr));
    VERIFY_OK(jibarm_camera_add_modifier(game, "early", &slow));
    COMPARE_NEAR(game.step(1).position.y, 0.9 + 0.5 + 1, 1e-9);
    COMPARE_NEAR(game.view().fov, 40, 1e-9);
    QCOMPARE(called, QStringList({"early", "late"}));

    // Even a recording's frame 0, which comes before any of its updates, shows what they did.
    const char *text = nullptr;
    VERIFY_OK(jibarm_camera_start_recording(game, "raised"));
    game.step(0);
    VERIFY_OK(jibarm_camera_stop_recording(game, &text));
    const std::shared_ptr<const CameraSet> cameras = camerasOf({mode("m", plainArm)});
    QCOMPARE(difference(Playtest(cameras, {}, compiledTake(text, *cameras)).camera(), game.view(), game.engine), "");

    VERIFY_OK(jibarm_camera_look(game, 0, 0, 0, 0, 0.1));
    jibarm_quat aim{};
    VERIFY_OK(jibarm_camera_get_aim(game, &aim));
    COMPARE_NEAR(angleBetween(aim, game.engine.camera({6, 0, 0})), 0, 1e-9);

    slow.exclusive = true;
    QCOMPARE(jibarm_camera_add_modifier(game, "third", &slow), JIBARM_ERROR_STATE);
    VERIFY_OK(jibarm_camera_stop_modifier(game, "early", true));
    VERIFY_OK(jibarm_camera_remove_modifier(game, "late"));
    QCOMPARE(jibarm_camera_remove_modifier(game, "late"), JIBARM_ERROR_NAME);
    COMPARE_NEAR(game.step(0).horizontal_fov, 80, 1e-9);
    QCOMPARE(called.size(), 4);
}

void CApiTest::interfaceAndStackSwitch()
{
    Game game(exported(richProject()));
    game.step(0);
    VERIFY_OK(jibarm_camera_set_override(game, "weapon", "aim"));
    jibarm_target menu = initialized(jibarm_target_init);
    menu.position = {7, 8, 9};
    VERIFY_OK(jibarm_camera_set_target(game, "menu", &menu, nullptr));
    VERIFY_OK(jibarm_camera_set_interface(game, "menu"));
    VERIFY_OK(jibarm_camera_play_shake(game, "kick", 1, nullptr));
    QCOMPARE(toVec3(game.step(0.25).position), Vec3(7, 8, 9));

    std::array<jibarm_share, 4> shares{};
    uint32_t count = 0;
    VERIFY_OK(jibarm_camera_get_stack(game, shares.data(), shares.size(), &count));
    QCOMPARE(count, 2);
    QCOMPARE(QStringList({shares[0].mode, shares[1].mode}), QStringList({"aim", "follow"}));
    QCOMPARE(Vec2(shares[0].share, shares[1].share), Vec2(0.25, 0.75));

    VERIFY_OK(jibarm_camera_set_interface(game, nullptr));
    COMPARE_NEAR(toVec3(game.step(10).position), Vec3(-100, 70, 90), 1e-9);
    VERIFY_OK(jibarm_camera_set_stack_enabled(game, false));
    game.subject.position.y = 500;
    VERIFY_OK(jibarm_camera_set_subject(game, &game.subject));
    COMPARE_NEAR(toVec3(game.step(1).position), Vec3(-100, 70, 90), 1e-9);
    VERIFY_OK(jibarm_camera_set_stack_enabled(game, true));
    COMPARE_NEAR(toVec3(game.step(0).position), Vec3(-100, 570, 90), 1e-9);
}

void CApiTest::cutsAreFlagged()
{
    std::vector<std::string> assets = richProject();
    assets.push_back(mode("snap", R"("extends": "high", "blend": {"time": 0})"));
    Game game(exported(assets));
    QVERIFY(game.step(0).cut);
    const std::vector<std::pair<const char *, bool>> changes{
        {R"({"override": "aim"})", false},
        {R"({"override": "snap"})", true},
        {R"({"shake": "kick", "lockFov": 0})", false},
        {R"({"teleport": {"to": [0, 900, 0]}})", true},
        {R"({"teleport": {"to": [0, 0, 0], "carry": true}})", true},
        {R"({"placeTarget": {"name": "crane"}, "target": "crane", "blend": {"time": 0.5}})", false},
        {R"({"teleport": {"to": [0, 900, 0]}})", false},
        {R"({"placeTarget": {"name": "crane", "position": [900, 0, 0], "teleport": true}})", true},
        {R"({"target": "player"})", true},
        {R"({"interface": "crane"})", true},
        {R"({"target": "crane"})", false},
        {R"({"loseTarget": "crane"})", true},
        {R"({"stack": false})", false},
        {R"({"stack": true})", true},
        {R"({"level": "cave"})", true},
    };
    for (const auto &[request, cuts] : changes) {
        VERIFY_OK(jibarm_camera_request(game, request));
        QVERIFY2(bool(game.step(0.1).cut) == cuts, request);
        for (int frame = 0; frame < 12; ++frame)
            QVERIFY2(!game.step(0.1).cut, request);
    }
}

void CApiTest::aimRayHasNoShake()
{
    std::vector<std::string> assets = richProject();
    assets.push_back(assetText("shake", "sway", R"("endless": true, "channels": {
        "y": {"amplitude": 20, "frequency": 1}, "yaw": {"amplitude": 5, "frequency": 1}})"));
    const std::string bundle = exported(assets);
    Game calm(bundle);
    Game shaken(bundle);
    VERIFY_OK(jibarm_camera_play_shake(shaken, "sway", 1, nullptr));
    for (int frame = 0; frame < 12; ++frame) {
        for (Game *game : {&calm, &shaken}) {
            VERIFY_OK(jibarm_camera_look(*game, 40, 10, 0, 0, 0.02));
            game->step(0.02);
        }
        for (const Game *game : {&calm, &shaken}) {
            COMPARE_NEAR(toVec3(game->view().aim_origin), toVec3(calm.view().position), 1e-9);
            COMPARE_NEAR(toVec3(game->view().aim_direction), toVec3(calm.view().forward), 1e-9);
        }
    }
    QVERIFY(angleBetween(shaken.view().rotation, calm.view().rotation) > 4);
}

void CApiTest::aimKeepsItsRoll()
{
    Game game(exported({mode("m", plainArm)}));
    for (const double roll : {180.0, -135.0, 100.0, 30.0}) {
        const jibarm_quat given = game.engine.camera({20, 50, roll});
        VERIFY_OK(jibarm_camera_set_aim(game, &given));
        COMPARE_NEAR(angleBetween(game.step(0.1).rotation, given), 0, 1e-6);
        jibarm_quat read{};
        VERIFY_OK(jibarm_camera_get_aim(game, &read));
        COMPARE_NEAR(angleBetween(read, given), 0, 1e-6);
    }
}

void CApiTest::originShiftMovesEverything_data()
{
    QTest::addColumn<QString>("name");
    for (const TemplateInfo &info : projectTemplates())
        QTest::newRow(info.name.c_str()) << QString::fromStdString(info.name);
}

void CApiTest::originShiftMovesEverything()
{
    QFETCH(QString, name);
    const std::string bundle = exported(templateTexts(name.toStdString()));
    const std::shared_ptr<const Level> level = sampleCourse();
    Game still(bundle, {JIBARM_SPACE_UNITY, {}, 180});
    Game shifted(bundle, still.engine);
    still.collideWith(level->cameraCollision());
    shifted.collideWith(level->cameraCollision());
    RandomGame stillPlay(still, 3);
    RandomGame shiftedPlay(shifted, 3);
    for (int frame = 0; frame < 300; ++frame) {
        if (const jibarm_vec3 shift{-1000, 20, 300}; frame % 100 == 50) {
            VERIFY_OK(jibarm_camera_shift_origin(shifted, &shift));
            shifted.engine.levelOrigin += toVec3(shift);
        } else {
            stillPlay.playFrame();
            shiftedPlay.playFrame();
        }
        COMPARE_NEAR(shifted.engine.ours(shifted.view().position), still.engine.ours(still.view().position), 1e-3);
        QCOMPARE(shifted.view().cut, still.view().cut);
    }
}

void CApiTest::levelsTintAndMarks()
{
    Game game(exported({project(R"("level": "yard")"), mode("m"),
                        assetText("level", "yard", R"("file": "yard.obj", "colorScale": [0.5, 1, 2], "marks": [
                            {"pattern": "Bush*", "mark": "ignored"}, {"pattern": "BushWall", "mark": "solid"},
                            {"pattern": "Clip_?", "mark": "camera_only"}])")}));
    QCOMPARE(game.step(2.5).color_scale.b, 1.5);
    QCOMPARE(game.step(10).color_scale.r, 0.5);
    VERIFY_OK(jibarm_camera_set_level(game, nullptr));
    QCOMPARE(game.step(10).color_scale.r, 1);

    const std::vector<std::pair<const char *, jibarm_mark>> marks{{"Bush_07", JIBARM_MARK_IGNORED},
                                                                  {"BushWall", JIBARM_MARK_SOLID},
                                                                  {"Clip_1", JIBARM_MARK_CAMERA_ONLY},
                                                                  {"UCX_Rock_01", JIBARM_MARK_COLLISION_ONLY},
                                                                  {"Paths-navmesh", JIBARM_MARK_LEFT_OUT},
                                                                  {"Bush-colonly", JIBARM_MARK_IGNORED},
                                                                  {"Floor", JIBARM_MARK_NONE}};
    jibarm_mark mark = -1;
    for (const auto &[object, expected] : marks) {
        VERIFY_OK(jibarm_bundle_get_mark(game.bundle, "", object, &mark));
        QCOMPARE(mark, expected);
    }
    QCOMPARE(jibarm_bundle_get_mark(game.bundle, "yrad", "Floor", &mark), JIBARM_ERROR_NAME);
}

void CApiTest::protectsAnotherBody()
{
    // It stands for the car that the subject sits in.
    Planes world;
    world.planes = {{{0, 0, 1}, -1000}, {{1, 0, 0}, -100}};
    Game game(exported({mode("m", plainArm)}));
    game.collideWith(world);
    QVERIFY(game.step(0).position.x > -100);

    jibarm_target car = initialized(jibarm_target_init);
    car.position = {0, 0, 90};
    car.radius = car.half_height = 100;
    car.object = 1;
    VERIFY_OK(jibarm_camera_set_target(game, "car", &car, nullptr));
    VERIFY_OK(jibarm_camera_protect(game, "car"));
    COMPARE_NEAR(game.step(20).position.x, -300, 1e-6);
    VERIFY_OK(jibarm_camera_protect(game, nullptr));
    QVERIFY(game.step(0.1).position.x > -100);
}
