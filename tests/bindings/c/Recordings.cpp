#include "CApiTest.h"
#include "RandomGame.h"

#include "playtest/Replay.h"
#include "playtest/Simulation.h"
#include "project/templates/Templates.h"
#include "support/Allocations.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

Take recordedTake(Game &game, const CameraSet &cameras)
{
    const char *text = nullptr;
    must(jibarm_camera_stop_recording(game, &text));
    return compiledTake(text, cameras);
}

/// Plays as `jibarm simulate` does. Empty when its frames after frame 0 are the last of those that the game showed.
QString replayDifference(Playtest playtest, std::span<const jibarm_view> seen, const Engine &engine)
{
    seen = seen.last(playtest.take().frames.size());
    QString first;
    size_t frame = 0;
    simulate(playtest, ownSteps(playtest.take()), [&] {
        if (frame > 0 && frame <= seen.size() && first.isEmpty()) {
            if (const QString found = difference(playtest.camera(), seen[frame - 1], engine); !found.isEmpty())
                first = QStringLiteral("frame %1: %2").arg(frame).arg(found);
        }
        ++frame;
    });
    return !first.isEmpty() || frame == seen.size() + 1 ? first
                                                        : QStringLiteral("%1 frames were played").arg(frame - 1);
}

void collectValues(Json &json, std::vector<Json *> &values)
{
    for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) {
        values.push_back(&*item);
        collectValues(*item, values);
    }
}

} // namespace

void CApiTest::recordingIsWhatThePlayerSaw_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<int>("seed");
    const int games = std::max(JIBARM_IS_SANITIZED ? 6 : 20, qEnvironmentVariableIntValue("JIBARM_TEST_GAMES"));
    const auto &templates = projectTemplates();
    for (int seed = 0; seed < games; ++seed) {
        const QString name = seed % 2 == 0 ? "" : QString::fromStdString(templates[seed / 2 % templates.size()].name);
        QTest::addRow("%s %d", seed % 2 == 0 ? "rich" : qPrintable(name), seed) << name << seed;
    }
    // A shot's eye is stopped right on a wall, where rounding must decide nothing.
    QTest::newRow("on a wall") << "" << 98;
}

void CApiTest::recordingIsWhatThePlayerSaw()
{
    QFETCH(QString, name);
    QFETCH(int, seed);
    const std::vector<std::string> assets = name.isEmpty() ? richProject() : templateTexts(name.toStdString());
    const std::shared_ptr<const CameraSet> cameras = camerasOf(assets);
    const std::shared_ptr<const Level> level = sampleCourse();
    const Engine engine{seed / 2 % 4, {3, 4, 5}, seed % 12 * 30.0};
    Game game(exported(assets), engine);
    game.collideWith(level->cameraCollision());
    RandomGame play(game, seed, seed % 5 == 4);
    for (int frame = 0; frame < seed % 20 * 20; ++frame)
        play.playUnrulyFrame();
    jibarm_camera *saved = nullptr;
    VERIFY_OK(jibarm_camera_clone(game, &saved));

    // It may begin in the middle of a frame.
    VERIFY_OK(jibarm_camera_look(game, 30, 10, 0, 0, 0));
    VERIFY_OK(jibarm_camera_start_recording(game, "played"));
    std::vector<jibarm_view> seen;
    double duration = 0;
    for (int frame = 0; frame < 300; ++frame) {
        if (frame == 100)
            VERIFY_OK(jibarm_camera_copy(game, saved));
        if (frame == 200)
            VERIFY_OK(jibarm_camera_set_bundle(game, game.bundle, 0.3));
        duration += play.playUnrulyFrame();
        seen.push_back(game.view());
    }
    VERIFY_OK(jibarm_camera_destroy(saved));

    const Take take = recordedTake(game, *cameras);
    QCOMPARE(take.id, "played");
    QCOMPARE(take.duration, duration);
    QCOMPARE(take.frames.size(), seen.size());
    QCOMPARE(replayDifference({cameras, {level}, take}, seen, engine), "");
}

void CApiTest::recordingChangesNothing()
{
    const std::string bundle = exported(richProject());
    Game plain(bundle);
    Game recorded(bundle);
    const char *text = nullptr;
    QCOMPARE(jibarm_camera_stop_recording(recorded, &text), JIBARM_ERROR_STATE);
    QCOMPARE(jibarm_camera_start_recording(recorded, "a/b"), JIBARM_ERROR_ARGUMENT);
    RandomGame plainPlay(plain, 8);
    RandomGame recordedPlay(recorded, 8);
    for (int frame = 0; frame < 400; ++frame) {
        if (frame % 40 == 10) {
            VERIFY_OK(jibarm_camera_start_recording(recorded, "played"));
            QCOMPARE(jibarm_camera_start_recording(recorded, "again"), JIBARM_ERROR_STATE);
            VERIFY_OK(jibarm_camera_keep_recent(recorded, 1, 0));
        } else if (frame % 40 == 30) {
            VERIFY_OK(jibarm_camera_stop_recording(recorded, &text));
        }
        plainPlay.playUnrulyFrame();
        recordedPlay.playUnrulyFrame();
        QVERIFY(isSame(recorded.view(), plain.view()));
        QCOMPARE(recorded.events(), plain.events());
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
    QVERIFY(errors.back() < 1e-3);
}

void CApiTest::recordingKeepsEveryFocus()
{
    const std::vector<std::string> assets = richProject();
    Game game(exported(assets));
    VERIFY_OK(jibarm_camera_start_recording(game, "crowd"));
    jibarm_focus focus = initialized(jibarm_focus_init);
    std::vector<jibarm_view> seen;
    for (focus.object = 1; focus.object <= 200; ++focus.object) {
        focus.position = {900 * std::sin(double(focus.object)), 900 * std::cos(double(focus.object)), 90};
        VERIFY_OK(jibarm_camera_set_focus(game, &focus));
        VERIFY_OK(jibarm_camera_set_lock(game, focus.object));
        if (focus.object > 40)
            VERIFY_OK(jibarm_camera_remove_focus(game, focus.object - 40));
        seen.push_back(game.step(0.5));
    }
    const std::shared_ptr<const CameraSet> cameras = camerasOf(assets);
    const Take take = recordedTake(game, *cameras);
    QCOMPARE(take.duration, 100);
    QCOMPARE(replayDifference({cameras, {}, take}, seen, {}), "");
}

void CApiTest::aLongRecordingStillOpens()
{
    if (JIBARM_IS_SANITIZED)
        QSKIP("A hundred megabytes of JSON take too long under the sanitizers");
    const std::vector<std::string> assets = richProject();
    Game game(exported(assets));
    VERIFY_OK(jibarm_camera_start_recording(game, "long"));
    // Few requests reach the limit sooner when each is long.
    const std::string padding(50'000, 'x');
    QStringList warnings;
    for (int frame = 0; frame < 2100; ++frame) {
        VERIFY_OK(jibarm_camera_set_override(game, padding.c_str(), frame % 2 == 0 ? "aim" : "high"));
        game.step(1);
        warnings += game.events().filter("10:");
    }
    QCOMPARE(warnings, QStringList{R"(10:the recording "long" is as large as a take can be, and ends here)"});
    const Take take = recordedTake(game, *camerasOf(assets));
    QVERIFY(take.duration > 1900 && take.duration < 2000);
}

void CApiTest::keepsTheLastSeconds_data()
{
    QTest::addColumn<int>("callsPerSecond");
    QTest::addColumn<double>("shortest");
    QTest::newRow("with room") << 2000 << 3.0;
    QTest::newRow("short of room") << 100 << 0.5;
}

void CApiTest::keepsTheLastSeconds()
{
    QFETCH(int, callsPerSecond);
    QFETCH(double, shortest);
    const std::shared_ptr<const CameraSet> cameras = camerasOf(richProject());
    const std::shared_ptr<const Level> level = sampleCourse();
    Game game(exported(richProject()));
    game.collideWith(level->cameraCollision());
    RandomGame play(game, 4);
    const char *text = nullptr;
    QCOMPARE(jibarm_camera_get_recent(game, "fault", &text), JIBARM_ERROR_STATE);
    VERIFY_OK(jibarm_camera_add_tag(game, "Status.Wet"));
    VERIFY_OK(jibarm_camera_keep_recent(game, 3, callsPerSecond));
    std::vector<jibarm_view> seen;
    seen.reserve(1200);
    int warnings = 0;
    for (int round = 0; round < 4; ++round) {
        const size_t before = allocationCount();
        for (int frame = 0; frame < 300; ++frame) {
            play.playFrame();
            seen.push_back(game.view());
            std::array<jibarm_event, 64> events{};
            uint32_t count = 0;
            must(jibarm_camera_get_events(game, events.data(), events.size(), &count));
            for (const jibarm_event &event : std::span(events).first(count))
                warnings += event.type == JIBARM_EVENT_WARNING;
        }
        QCOMPARE(allocationCount() - before, 0);
        VERIFY_OK(jibarm_camera_get_recent(game, "fault", &text));
        const Take take = compiledTake(text, *cameras);
        QVERIFY2(take.duration >= shortest && take.duration < 3.8, qPrintable(QString::number(take.duration)));
        QCOMPARE(replayDifference({cameras, {level}, take}, seen, {}), "");
    }
    QCOMPARE(warnings, int(shortest < 3));
}

void CApiTest::recordingOutlivesWhatItNames()
{
    Game game(exported(richProject()));
    VERIFY_OK(jibarm_camera_set_override(game, "weapon", "high"));
    VERIFY_OK(jibarm_camera_start_recording(game, "played"));
    for (int frame = 0; frame < 10; ++frame) {
        VERIFY_OK(jibarm_camera_play_shake(game, "kick", 1, nullptr));
        game.step(0.1);
    }
    const char *text = nullptr;
    VERIFY_OK(jibarm_camera_stop_recording(game, &text));

    const std::shared_ptr<const CameraSet> cameras = camerasOf({mode("m", plainArm)});
    Diagnostics diagnostics;
    const AssetFile file = readAssets(text, "take.json", diagnostics);
    Playtest playtest(cameras, {.hasLayout = false}, compileTake(file.assets.at(0), cameras->symbols, diagnostics));
    QStringList stale;
    for (const Diagnostic &diagnostic : diagnostics) {
        if (diagnostic.code == "stale-recording" && diagnostic.severity == Severity::Warning)
            stale << diagnostic.missing.name.c_str();
        else
            QCOMPARE(diagnostic.pointer, "/level");
    }
    QCOMPARE(stale.count("kick"), 1);
    QCOMPARE(stale.count("high"), 1);
    playtest.advanceTo(1);
    COMPARE_NEAR(playtest.camera().view().position, Vec3(-300, 0, 90), 1e-9);
}

void CApiTest::aDamagedStateIsHarmless()
{
    const std::array<Json, 12> junk{nullptr,       -1, 0, 0.5, 3, 1e9, -1e9, "aim", "friend", true, Json::array({7}),
                                    Json::object()};
    const std::shared_ptr<const Level> level = sampleCourse();
    std::mt19937 random(1);
    int accepted = 0;
    for (const std::vector<std::string> &assets :
         {richProject(), templateTexts("locomotion"), templateTexts("fixed"), templateTexts("dialogue")}) {
        const std::string bundle = exported(assets);
        Game source(bundle);
        Game game(bundle);
        game.collideWith(level->cameraCollision());
        RandomGame play(source, 6);
        for (int round = 0; round < 100; ++round) {
            const char *text = nullptr;
            VERIFY_OK(jibarm_camera_start_recording(source, "state"));
            play.playUnrulyFrame();
            VERIFY_OK(jibarm_camera_stop_recording(source, &text));
            Json request = Json::parse(text)["frames"][0]["requests"][0];
            for (int damage = 0; damage < 6; ++damage) {
                std::vector<Json *> values;
                collectValues(request["state"], values);
                *values[random() % values.size()] = junk[random() % junk.size()];
            }
            accepted += jibarm_camera_request(game, request.dump().c_str()) == JIBARM_OK;
            for (const double step : {0.0, 0.02, 1.0}) {
                VERIFY_OK(jibarm_camera_look(game, 5, 5, 0.5, 0, step));
                const jibarm_view view = game.step(step);
                QVERIFY2(isFinite(toVec3(view.position) + toVec3(view.forward)) && view.fov > 0 &&
                             view.near_distance > 0 && std::isfinite(view.fade_opacity + view.color_scale.r),
                         request.dump().c_str());
            }
        }
    }
    QVERIFY(accepted > 360);
}
