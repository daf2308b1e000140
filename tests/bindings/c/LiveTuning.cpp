#include "CApiTest.h"
#include "RandomGame.h"

#include "playtest/Replay.h"
#include "project/templates/Templates.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// Ends the test program if the take has so much as a warning.
Take recordedTake(Game &game, const CameraSet &cameras)
{
    const char *text = nullptr;
    must(jibarm_camera_stop_recording(game, &text));
    Diagnostics diagnostics;
    const AssetFile file = readAssets(text, "take.json", diagnostics);
    Take take = compileTake(file.assets.at(0), cameras.symbols, diagnostics);
    if (!diagnostics.empty())
        qFatal("%s", toText(diagnostics[0]).c_str());
    return take;
}

} // namespace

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

void CApiTest::recordingReplaysToTheSameView_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<int>("seed");
    for (int seed = 0; seed < 12; ++seed)
        QTest::addRow("rich %d", seed) << QString() << seed;
    int seed = 0;
    for (const TemplateInfo &info : projectTemplates())
        QTest::newRow(info.name.c_str()) << QString::fromStdString(info.name) << ++seed;
}

void CApiTest::recordingReplaysToTheSameView()
{
    QFETCH(QString, name);
    QFETCH(int, seed);
    const std::vector<std::string> assets = name.isEmpty() ? richProject() : templateTexts(name.toStdString());
    const std::shared_ptr<const CameraSet> cameras = camerasOf(assets);
    const std::shared_ptr<const Level> level = sampleCourse();
    const Engine engine{seed % 4, {3, 4, 5}, seed * 30.0};
    Game game(exported(assets), engine);
    game.collideWith(level->cameraCollision());
    RandomGame play(game, seed, seed % 5 == 4);
    for (int frame = 0; frame < seed * 20; ++frame)
        play.playFrame();
    VERIFY_OK(jibarm_camera_set_subject(game, &game.subject));

    VERIFY_OK(jibarm_camera_start_recording(game, "played"));
    std::vector<std::pair<double, jibarm_view>> seen{{0, game.view()}};
    for (int frame = 0; frame < 400; ++frame) {
        const double time = seen.back().first + play.playFrame();
        seen.emplace_back(time, game.view());
    }

    const Take take = recordedTake(game, *cameras);
    QCOMPARE(take.id, "played");
    QCOMPARE(take.duration, seen.back().first);
    Playtest playtest(cameras, {level}, take);
    for (const auto &[time, view] : seen) {
        if (time > 0)
            playtest.advanceTo(time);
        const View &replayed = playtest.camera().view();
        const QString difference = mismatch(replayed.position, engine.ours(view.position), 1e-3) +
                                   mismatch(angleBetween(engine.camera(replayed.rotation), view.rotation), 0, 1e-4) +
                                   mismatch(engine.fov(replayed.fov, 16.0 / 9), view.fov, 1e-4);
        QVERIFY2(difference.isEmpty(), qPrintable(QStringLiteral("at %1 s: ").arg(time, 0, 'g', 12) + difference));
    }
}

void CApiTest::recordingReplaysCloselyAtAnotherRate()
{
    const std::vector<std::string> assets = templateTexts("shooter");
    Game game(exported(assets));
    VERIFY_OK(jibarm_camera_start_recording(game, "fast"));
    constexpr double dt = 1.0 / 180;
    std::vector<Vec3> seen;
    for (int frame = 1; frame <= 1800; ++frame) {
        const double time = frame * dt;
        VERIFY_OK(jibarm_camera_look(game, 9 * std::sin(time), 0, 0, std::sin(3 * time), dt));
        VERIFY_OK(jibarm_camera_set_action(game, "aim", frame % 400 > 200));
        game.subject.position = {400 * time, 0, 90 + 100 * std::abs(std::sin(4 * time))};
        VERIFY_OK(jibarm_camera_set_subject(game, &game.subject));
        seen.push_back(toVec3(game.step(dt).position));
        // A paused game goes on updating.
        if (frame % 100 == 0)
            game.step(0);
    }

    const std::shared_ptr<const CameraSet> cameras = camerasOf(assets);
    Playtest playtest(cameras, {}, recordedTake(game, *cameras));
    std::vector<double> errors;
    for (int frame = 3; frame <= 1800; frame += 3) {
        playtest.advanceTo(frame * dt + 1e-6);
        errors.push_back(glm::distance(playtest.camera().view().position, seen[frame - 1]));
    }
    std::sort(errors.begin(), errors.end());
    qInfo("median %.2f cm, worst %.2f cm", errors[errors.size() / 2], errors.back());
    QVERIFY(errors[errors.size() / 2] < 0.5);
}

void CApiTest::recordingKeepsStandingRequests()
{
    Game game(exported(richProject()));
    const char *text = nullptr;
    QCOMPARE(jibarm_camera_stop_recording(game, &text), JIBARM_ERROR_STATE);
    QCOMPARE(jibarm_camera_start_recording(game, "a/b"), JIBARM_ERROR_ARGUMENT);
    VERIFY_OK(jibarm_camera_look(game, 500, 100, 0, 0, 0));
    VERIFY_OK(jibarm_camera_set_override(game, "cutscene", "high"));
    for (const char *tapped : {"eyes", "fire"}) {
        VERIFY_OK(jibarm_camera_set_action(game, tapped, true));
        VERIFY_OK(jibarm_camera_set_action(game, tapped, false));
    }
    for (const char *held : {"aim", "scope", "fire"})
        VERIFY_OK(jibarm_camera_set_action(game, held, true));
    game.step(0);
    const jibarm_view before = game.step(10);

    VERIFY_OK(jibarm_camera_start_recording(game, "played"));
    QCOMPARE(jibarm_camera_start_recording(game, "again"), JIBARM_ERROR_STATE);
    COMPARE_NEAR(toVec3(game.view().position), toVec3(before.position), 1e-6);
    COMPARE_NEAR(game.step(0.2).fov, before.fov, 1e-6); // The modifier comes in again, over its own time.
    QCOMPARE(game.events(), QStringList({"1:aim", "2:weather/dry", "0:aim"}));
    COMPARE_NEAR(game.parameter("zoom"), 10, 1e-6);

    VERIFY_OK(jibarm_camera_set_action(game, "aim", false));
    game.step(0.01);
    QCOMPARE(game.mode(), "eyes");
    VERIFY_OK(jibarm_camera_set_action(game, "eyes", true));
    game.step(0.01);
    QCOMPARE(game.mode(), "high");

    VERIFY_OK(jibarm_camera_stop_recording(game, &text));
    VERIFY_OK(jibarm_camera_clear_subject(game));
    QCOMPARE(jibarm_camera_start_recording(game, "played"), JIBARM_ERROR_STATE);
}

void CApiTest::recordingEndsWhenTheTakeIsFull()
{
    const std::vector<std::string> assets = richProject();
    Game game(exported(assets));
    VERIFY_OK(jibarm_camera_start_recording(game, "crowd"));
    jibarm_focus focus = initialized(jibarm_focus_init);
    for (focus.object = 1; focus.object <= 40; ++focus.object)
        VERIFY_OK(jibarm_camera_set_focus(game, &focus));
    for (int enemy = 1; enemy <= 40; ++enemy) {
        VERIFY_OK(jibarm_camera_set_lock(game, enemy));
        game.step(0.5);
        VERIFY_OK(jibarm_camera_remove_focus(game, enemy));
        game.step(0.5);
    }
    const Take take = recordedTake(game, *camerasOf(assets));
    QCOMPARE(take.targets.size(), maxTargets);
    QCOMPARE(take.duration, maxTargets);
}

void CApiTest::aLongRecordingStillOpens()
{
    const std::vector<std::string> assets = richProject();
    Game game(exported(assets));
    VERIFY_OK(jibarm_camera_start_recording(game, "long"));
    constexpr int changesInFrame = 600;
    for (int frame = 0; frame < 200; ++frame) {
        for (int i = 0; i < changesInFrame; ++i)
            VERIFY_OK(jibarm_camera_set_parameter(game, "zoom", i % 2));
        game.step(1);
    }
    const Take take = recordedTake(game, *camerasOf(assets));
    QVERIFY(take.events.size() > 100'000 - changesInFrame && take.duration < 200);
}
