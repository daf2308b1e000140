#include "CApiTest.h"
#include "RandomGame.h"

#include "playtest/Replay.h"

using namespace jibarm;
using namespace jibarm::test;

void CApiTest::swapToTheSameBundleChangesNothing()
{
    const std::string bundle = exported(richProject());
    Game plain(bundle);
    Game swapped(bundle);
    RandomGame plainPlay(plain, 5);
    RandomGame swappedPlay(swapped, 5);
    for (int frame = 0; frame < 900; ++frame) {
        if (frame % 30 == 7) {
            jibarm_bundle *again = loaded(bundle);
            VERIFY_OK(jibarm_camera_set_bundle(swapped, again, 0.3));
            VERIFY_OK(jibarm_bundle_destroy(again));
        }
        plainPlay.playFrame();
        swappedPlay.playFrame();
        COMPARE_NEAR(toVec3(swapped.view().position), toVec3(plain.view().position), 1e-6);
        COMPARE_NEAR(angleBetween(swapped.view().rotation, plain.view().rotation), 0, 1e-6);
        QCOMPARE(swapped.events(), plain.events());
    }
}

void CApiTest::swapEasesToNewSettings()
{
    const std::string tuned = exported({mode("renamed", R"("pivot": {"anchor": "center"}, "lens": {"fov": 110},
        "arm": {"offset": [-500, 80, 0]}, "aim": {"offset": [-10, 20, 0]})")});
    Game settled(tuned);
    Game game(exported({mode("m", plainArm)}));
    for (Game *each : {&settled, &game})
        VERIFY_OK(jibarm_camera_look(*each, 700, -300, 0, 0, 0));
    jibarm_view last = game.step(0.01);

    game.swap(tuned, 0.5);
    for (int frame = 0; frame <= 50; ++frame) {
        const jibarm_view view = game.step(frame == 0 ? 0 : 0.01);
        if (frame == 0)
            QCOMPARE(game.events(), QStringList({"1:m", "0:renamed"}));
        const double most = frame == 0 ? 1e-6 : 1;
        COMPARE_NEAR(glm::distance(toVec3(view.position), toVec3(last.position)), 0, 7 * most);
        COMPARE_NEAR(angleBetween(view.rotation, last.rotation), 0, most);
        COMPARE_NEAR(view.fov, last.fov, most);
        last = view;
    }
    const jibarm_view goal = settled.step(0);
    COMPARE_NEAR(toVec3(last.position), toVec3(goal.position), 1e-6);
    COMPARE_NEAR(angleBetween(last.rotation, goal.rotation), 0, 1e-6);
    COMPARE_NEAR(last.fov, 110, 1e-6);

    game.swap(exported({mode("m", plainArm)}), 0);
    COMPARE_NEAR(game.step(0).fov, 80, 1e-6);
}

void CApiTest::swapKeepsStateByName()
{
    std::vector<std::string> assets = richProject();
    Game game(exported(assets));
    game.step(0);
    VERIFY_OK(jibarm_camera_set_choice(game, "side", "left"));
    VERIFY_OK(jibarm_camera_add_tag(game, "Status.Wet"));
    VERIFY_OK(jibarm_camera_set_override(game, "weapon", "aim"));
    game.step(0.25);
    VERIFY_OK(jibarm_camera_set_action(game, "jump", true));

    // Every mode gets another index.
    assets.insert(assets.begin(), mode("a_new_one"));
    game.swap(exported(assets), 0.3);
    QCOMPARE(game.events(), QStringList({"2:weather/wet", "0:aim"}));
    game.step(0.25);
    QCOMPARE(game.events(), QStringList{"3:jump"});
    double share = 0;
    VERIFY_OK(jibarm_camera_get_tag_share(game, "Camera.Aim", &share));
    COMPARE_NEAR(share, 0.5, 1e-9);
    QCOMPARE(game.parameter("side"), 1);
    QCOMPARE(game.parameter("wet"), 1);
    VERIFY_OK(jibarm_camera_clear_override(game, "weapon"));
    game.step(0);
    QCOMPARE(game.mode(), "follow");
}

void CApiTest::badBundleLeavesTheOldOneRunning()
{
    const std::string good = exported({mode("m", plainArm)});
    Game game(good);
    game.step(0);
    // A game may read the file at any moment of its writing.
    for (size_t length = 0; length + 2 < good.size(); length += 37) {
        jibarm_bundle *bundle = game.bundle;
        QCOMPARE(jibarm_bundle_load(good.data(), length, nullptr, &bundle), JIBARM_ERROR_BUNDLE);
        QCOMPARE(jibarm_camera_set_bundle(game, bundle, 0.3), JIBARM_ERROR_HANDLE);
        COMPARE_NEAR(toVec3(game.step(0.01).position), Vec3(-300, 0, 90), 1e-9);
    }
}
