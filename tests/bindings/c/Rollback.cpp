#include "CApiTest.h"
#include "RandomGame.h"

#include "playtest/Replay.h"
#include "project/templates/Templates.h"
#include "support/Allocations.h"

using namespace jibarm;
using namespace jibarm::test;

void CApiTest::replaysInputsBitForBit_data()
{
    QTest::addColumn<QString>("name");
    QTest::newRow("rich") << QString();
    for (const TemplateInfo &info : projectTemplates())
        QTest::newRow(info.name.c_str()) << QString::fromStdString(info.name);
}

void CApiTest::replaysInputsBitForBit()
{
    QFETCH(QString, name);
    const std::shared_ptr<const Level> level = sampleCourse();
    Game game(exported(name.isEmpty() ? richProject() : templateTexts(name.toStdString())), {JIBARM_SPACE_GODOT});
    game.collideWith(level->cameraCollision());
    RandomGame play(game, 7);
    jibarm_camera *saved = nullptr;
    VERIFY_OK(jibarm_camera_clone(game, &saved));
    for (int round = 0; round < (JIBARM_IS_SANITIZED ? 4 : 20); ++round) {
        VERIFY_OK(jibarm_camera_copy(saved, game));
        QVERIFY(isSame(viewOf(saved), game.view()));
        RandomGame again = play;
        const jibarm_subject subject = game.subject;
        std::vector<std::pair<jibarm_view, QStringList>> first;
        for (int frame = 0; frame < 30; ++frame) {
            play.playUnrulyFrame();
            first.emplace_back(game.view(), game.events());
        }

        VERIFY_OK(jibarm_camera_copy(game, saved));
        game.subject = subject;
        for (const auto &[view, events] : first) {
            again.playUnrulyFrame();
            QVERIFY(isSame(game.view(), view));
            QCOMPARE(game.events(), events);
        }
    }

    // A clone collides with the same world.
    VERIFY_OK(jibarm_camera_destroy(saved));
    VERIFY_OK(jibarm_camera_clone(game, &saved));
    for (int frame = 0; frame < 50; ++frame) {
        for (jibarm_camera *camera : {static_cast<jibarm_camera *>(game), saved}) {
            VERIFY_OK(jibarm_camera_look(camera, 100, 50, 0, 0, 0.02));
            VERIFY_OK(jibarm_camera_update(camera, 0.02));
        }
        QVERIFY(isSame(viewOf(saved), game.view()));
    }
    VERIFY_OK(jibarm_camera_destroy(saved));
}

void CApiTest::savingAndRestoringAllocateNothing()
{
    Game game(exported(richProject()));
    RandomGame play(game, 9);
    VERIFY_OK(jibarm_camera_add_tag(game, "Status.Wet"));
    std::array<jibarm_camera *, 8> history{};
    for (jibarm_camera *&saved : history)
        VERIFY_OK(jibarm_camera_clone(game, &saved));
    const size_t before = allocationCount();
    for (size_t frame = 0; frame < 1000; ++frame) {
        play.playFrame();
        must(jibarm_camera_copy(history[frame % history.size()], game));
        if (frame % 10 == 9)
            must(jibarm_camera_copy(game, history[(frame + 1) % history.size()]));
    }
    QCOMPARE(allocationCount() - before, 0);
    for (jibarm_camera *saved : history)
        VERIFY_OK(jibarm_camera_destroy(saved));
}
