#include "CApiTest.h"
#include "RandomGame.h"

#include "playtest/EditorEnd.h"
#include "playtest/Replay.h"
#include "support/Allocations.h"

#include <deque>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// The editor's end, with a wire to a game that a test can hold up in either direction.
struct Tuner
{
    Tuner(Game &game, const std::vector<std::string> &assets) : game(game)
    {
        must(jibarm_camera_link_open(game, "Yard", nullptr));
        end.setCameras(camerasOf(assets));
        exchange();
    }

    void deliver()
    {
        for (; !toGame.empty(); toGame.pop_front())
            must(receive(toGame.front()));
    }

    jibarm_status receive(std::string_view message) const
    {
        return jibarm_camera_link_receive(game, reinterpret_cast<const uint8_t *>(message.data()),
                                          uint32_t(message.size()), nullptr);
    }

    std::string_view nextMessage() const
    {
        const uint8_t *message = nullptr;
        uint32_t length = 0;
        must(jibarm_camera_link_next_message(game, &message, &length));
        return {reinterpret_cast<const char *>(message), length};
    }

    void collect()
    {
        for (std::string_view message; !(message = nextMessage()).empty();) {
            longest = std::max(longest, message.size());
            refusal += end.receive(message, now += 0.03);
        }
    }

    void exchange()
    {
        for (collect(); !toGame.empty(); collect())
            deliver();
    }

    /// Long enough for the game to send it.
    void play(int frames = 1)
    {
        exchange();
        for (int frame = 0; frame < frames; ++frame) {
            game.step(0.05);
            exchange();
        }
    }

    Game &game;
    std::deque<std::string> toGame;
    std::string refusal;
    QStringList problems;
    std::vector<Camera> shown;
    int starts = 0;
    int corrections = 0;
    size_t longest = 0;
    double now = 0;
    link::EditorEnd end{{[this](const std::string &message) {
                             corrections += message[0] == char(link::Message::Correct);
                             toGame.push_back(message);
                         },
                         [](const std::string &) { return std::string(); },
                         [this](const std::string &problem) { problems << problem.c_str(); },
                         [this](const Playtest &mirror, const std::shared_ptr<const LiveFrame> &frame) {
                             starts += !frame;
                             shown.assign(1, mirror.camera());
                         }}};
};

std::vector<std::string> withFollowFov(double fov)
{
    std::vector<std::string> assets = richProject();
    Json follow = Json::parse(assets[1]);
    follow["lens"]["fov"] = fov;
    assets[1] = follow.dump();
    return assets;
}

} // namespace

void CApiTest::theEditorMirrorsTheGame_data()
{
    QTest::addColumn<int>("seed");
    for (int seed = 0; seed < std::max(JIBARM_IS_SANITIZED ? 2 : 8, qEnvironmentVariableIntValue("JIBARM_TEST_GAMES"));
         ++seed)
        QTest::addRow("%d", seed) << seed;
}

void CApiTest::theEditorMirrorsTheGame()
{
    QFETCH(int, seed);
    const std::shared_ptr<const Level> level = sampleCourse();
    const Engine engine{seed % 4, {3, 4, 5}, seed % 12 * 30.0};
    Game game(exported(richProject()), engine);
    game.collideWith(level->cameraCollision());
    RandomGame play(game, seed, seed % 5 == 4);
    for (int frame = 0; frame < seed % 10 * 20; ++frame)
        play.playUnrulyFrame();
    jibarm_camera *saved = nullptr;
    VERIFY_OK(jibarm_camera_clone(game, &saved));

    Tuner tuner(game, richProject());
    int compared = 0;
    for (int frame = 0; frame < 300; ++frame) {
        if (frame == 100)
            tuner.end.setCameras(camerasOf(withFollowFov(70)));
        if (frame == 200)
            VERIFY_OK(jibarm_camera_copy(game, saved));
        tuner.deliver();
        play.playUnrulyFrame();
        tuner.shown.clear();
        tuner.collect();
        if (!tuner.shown.empty()) {
            ++compared;
            QCOMPARE(QString::number(frame) + difference(tuner.shown[0], game.view(), engine), QString::number(frame));
        }
    }
    VERIFY_OK(jibarm_camera_destroy(saved));
    QCOMPARE(tuner.refusal, "");
    QCOMPARE(tuner.starts, 1);
    QCOMPARE(tuner.corrections, 0);
    QVERIFY(compared > 60);
}

void CApiTest::linkingChangesNoViewAndAllocatesLittle()
{
    const std::shared_ptr<const Level> level = sampleCourse();
    Game plain(exported(richProject()));
    Game linked(exported(richProject()));
    for (Game *game : {&plain, &linked})
        game->collideWith(level->cameraCollision());
    Tuner tuner(linked, richProject());
    RandomGame plainPlay(plain, 3);
    RandomGame linkedPlay(linked, 3);
    for (int frame = 0; frame < 300; ++frame) {
        plainPlay.playFrame();
        linkedPlay.playFrame();
        tuner.exchange();
        QVERIFY(isSame(plain.view(), linked.view()));
    }

    // What a game does on every frame. A rarer request is written as text.
    const size_t before = allocationCount();
    for (int frame = 0; frame < 200; ++frame) {
        linked.subject.position.x += 3;
        must(jibarm_camera_set_subject(linked, &linked.subject));
        must(jibarm_camera_look(linked, 3, 0, 0, 0, 0));
        must(jibarm_camera_set_parameter(linked, "zoom", frame));
        linked.step(0.016);
        while (!tuner.nextMessage().empty()) {
        }
    }
    QCOMPARE(allocationCount() - before, 0);
}

void CApiTest::editsEaseInAndStay()
{
    Game game(exported(withFollowFov(90)));
    const double wide = game.step(0).fov;
    const double narrow = Game(exported(withFollowFov(50))).step(0).fov;
    Tuner tuner(game, withFollowFov(90));
    QCOMPARE(tuner.end.name(), "Yard");
    tuner.play(2);

    // Of a drag's many states, the game gets the first and the last.
    for (const double fov : {80, 70, 60, 50})
        tuner.end.setCameras(camerasOf(withFollowFov(fov)));
    QCOMPARE(tuner.toGame.size(), 1);
    tuner.exchange();
    QVERIFY(tuner.end.isUpToDate());
    const double easing = game.step(0.03).fov;
    QVERIFY(easing < wide && easing > narrow);
    tuner.play(2);
    QCOMPARE(game.view().fov, narrow);

    // The export on disk is older than what the editor has.
    game.swap(exported(withFollowFov(90)), 0);
    QCOMPARE(game.step(0.05).fov, narrow);
    // A paused game shows an edit at once.
    game.step(0);
    tuner.end.setCameras(camerasOf(withFollowFov(90)));
    tuner.exchange();
    QCOMPARE(game.step(0).fov, wide);

    const std::string broken = std::string("B\7\0\0\0", 5) + R"({"kind": "bundle")";
    VERIFY_OK(tuner.receive(broken));
    QVERIFY(tuner.nextMessage().size() > 5);
    VERIFY_OK(jibarm_camera_link_close(game));
    QCOMPARE(game.step(0.5).fov, wide);
    game.swap(exported(withFollowFov(50)), 0);
    QCOMPARE(game.step(0.05).fov, narrow);
}

void CApiTest::theEditorsRequestsEndWithTheLink()
{
    Game game(exported(richProject()));
    VERIFY_OK(jibarm_camera_set_override(game, "editor", "high"));
    VERIFY_OK(jibarm_camera_set_parameter(game, "zoom", 40));
    const double height = game.step(0).position.z;
    Tuner tuner(game, richProject());
    tuner.end.ask(requests::Override{"aim", "editor"});
    tuner.end.ask(requests::Force{requests::setting("zoom", 200.0).parameter});
    tuner.end.ask(requests::PlayShake{"rumble"});
    tuner.play(40);
    QCOMPARE(game.mode(), "aim");
    QCOMPARE(game.parameter("zoom"), 200);
    QCOMPARE(tuner.shown.at(0).director().modifiers().shakes().playing().size(), 1);

    tuner.end.ask(requests::setting("zoom", 0.0));
    tuner.end.ask(requests::PlayShake{"quake"});
    tuner.end.ask(requests::BindRole{"speaker", "player"});
    tuner.end.ask(requests::PlaySequence{"tour"});
    tuner.play();
    QCOMPARE(tuner.problems.size(), 2);
    QVERIFY2(tuner.problems[0].endsWith("but not ask for \"set\""), qPrintable(tuner.problems[0]));
    QVERIFY(tuner.problems[1].contains("quake"));
    QCOMPARE(game.sequence(), "tour");

    VERIFY_OK(jibarm_camera_link_close(game));
    for (int frame = 0; frame < 60; ++frame)
        game.step(0.1);
    QCOMPARE(game.sequence(), "");
    QCOMPARE(game.mode(), "high");
    QCOMPARE(qRound(game.parameter("zoom")), 40);
    QVERIFY(std::abs(game.view().position.z - height) < 0.01);
    QCOMPARE(tuner.receive("S"), JIBARM_ERROR_STATE);
    QCOMPARE(tuner.nextMessage(), "");
}

void CApiTest::aStalledEditorCostsBoundedMemory()
{
    Game game(exported(richProject()));
    Tuner tuner(game, richProject());
    tuner.play(2);
    for (int frame = 0; frame < 8000; ++frame) {
        game.subject.position.x += 0.05;
        must(jibarm_camera_set_subject(game, &game.subject));
        game.step(0.01);
    }
    tuner.play(2);
    QCOMPARE(tuner.starts, 2);
    QVERIFY(tuner.longest < 64 << 10);
    QCOMPARE(difference(tuner.shown.at(0), game.view()), "");
}

void CApiTest::aFloodingGameIsHeardAgainLater()
{
    Game game(exported(richProject()));
    Tuner tuner(game, richProject());
    tuner.play(2);
    const std::string noise = 'E' + std::string(1 << 20, 'x');
    for (int message = 0; message < 100; ++message)
        QCOMPARE(tuner.end.receive(noise, tuner.now), "");
    QVERIFY(tuner.problems.size() <= 9 && tuner.problems[0].size() == 1000);
    tuner.play(40);
    QCOMPARE(tuner.starts, 2);
    QCOMPARE(difference(tuner.shown.at(0), game.view()), "");
}

void CApiTest::anotherVersionIsToldSo()
{
    Game game(exported(richProject()));
    Tuner linked(game, richProject());
    std::string sent;
    link::EditorEnd end({[&](const std::string &message) { sent = message; }, {}, {}, {}});
    QVERIFY(!end.receive(R"(H{"protocol": 2, "version": "3.1.0", "name": "Later"})", 0).empty());
    QCOMPARE(linked.receive(sent), JIBARM_ERROR_STATE);
    QCOMPARE(jibarm_last_error(), "the editor refused the link: the game has Jibarm 3.1.0, with version 2 of the link, "
                                  "and the editor has version 1; update the editor");
    VERIFY_OK(linked.receive("A"));
    QCOMPARE(linked.receive("?"), JIBARM_ERROR_ARGUMENT);
}
