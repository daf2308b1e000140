#include "FireEvent.h"
#include "ViewportBench.h"
#include "editor/levels/ImportLevel.h"
#include "editor/preview/Stillness.h"
#include "editor/viewport/RigOverlay.h"
#include "runtime/requests/Offers.h"
#include "support/Check.h"
#include "support/Main.h"

#include <QAbstractButton>
#include <QPainter>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTreeWidget>
#include <QWheelEvent>
#include <SDL2/SDL.h>

using namespace jibarm;
using namespace jibarm::test;

namespace {

std::string slab(const std::string &name, int size, int height)
{
    return QString("o %1\nv -%2 %3 -%2\nv -%2 %3 %2\nv %2 %3 %2\nv %2 %3 -%2\nf -4 -3 -2 -1\n")
        .arg(QString::fromStdString(name))
        .arg(size)
        .arg(height)
        .toStdString();
}

/// The game's picture as it would be with other opacities, at the same size and quality.
QImage pictureWith(const ViewportBench &bench, const PictureEffects &effects)
{
    const View &view = bench.camera().view();
    return PreviewScene().renderer->render(shownOf(bench.playtest(), bench.preview.art(), view, effects), view,
                                           bench.game().picture().size(), Renderer::Quality::Smooth);
}

Vec3 colorAt(const QImage &image, const QPoint &pixel)
{
    const QRgb color = image.pixel(pixel);
    return {qRed(color), qGreen(color), qBlue(color)};
}

QPoint pixelOfChest(const ViewportBench &bench)
{
    const PictureProjection projection(bench.camera().view(), bench.game().picture().rect());
    return projection.toPixel(bench.playtest().subject().position + worldUp * 35.0).value_or(QPointF()).toPoint();
}

/// A floor, and a wall all around the character, 1.5 m away.
bool loadWall(ViewportBench &bench)
{
    const std::string wall = "o wall\nv -1.5 0 -1.5\nv -1.5 0 1.5\nv 1.5 0 1.5\nv 1.5 0 -1.5\n"
                             "v -1.5 4 -1.5\nv -1.5 4 1.5\nv 1.5 4 1.5\nv 1.5 4 -1.5\n"
                             "f -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n";
    importLevel(*bench.document, bench.scratch.write("yard.obj", slab("floor", 20, 0) + wall));
    return bench.settle() && test::fire(bench.preview, {{"teleport", {{"to", {0, 0, 0}}}}}).isEmpty();
}

} // namespace

class ViewportTest : public QObject
{
    Q_OBJECT

private slots:
    void anUnmarkedKeyRepeatIsNoNewPress()
    {
        ViewportBench bench;
        QVERIFY(bench.isReady);
        bench.click(&bench.game());
        const auto send = [&](QEvent::Type type, Qt::Key key, quint64 time) {
            QKeyEvent event(type, key, {}, quint32(key), 0, 0);
            event.setTimestamp(time);
            QApplication::sendEvent(&bench.game(), &event);
            bench.run(0.1);
        };
        send(QEvent::KeyPress, Qt::Key_K, 1000);
        QCOMPARE(bench.mode(), "death");
        send(QEvent::KeyRelease, Qt::Key_K, 1500);
        send(QEvent::KeyPress, Qt::Key_K, 1500);
        QCOMPARE(bench.mode(), "death");
        send(QEvent::KeyRelease, Qt::Key_K, 1600);
        send(QEvent::KeyPress, Qt::Key_K, 1660);
        QCOMPARE(bench.mode(), "shoulder");

        send(QEvent::KeyPress, Qt::Key_W, 2000);
        send(QEvent::KeyRelease, Qt::Key_W, 3000);
        const auto *wait = bench.game().findChild<QTimer *>();
        QTRY_VERIFY(!wait->isActive());
        bench.run(0.5);
        QVERIFY(glm::length(bench.playtest().characterState().velocity) < 1);
    }

    void playsWithKeysAndMouse()
    {
        ViewportBench bench;
        QVERIFY(bench.isReady);
        QAction rival(&bench.window);
        rival.setShortcut(Qt::Key_W);
        bench.window.addAction(&rival);
        const QSignalSpy stolen(&rival, &QAction::triggered);
        QVERIFY(bench.game().hints().contains("MouseLeft:\u00a0fire"));

        bench.click(&bench.game());
        bench.key(QTest::Press, Qt::Key_W);
        bench.run(0.5);
        QVERIFY(bench.feet().x > 50);
        QVERIFY(stolen.isEmpty());
        const QPoint middle = bench.game().rect().center();
        bench.mouse(QTest::MouseMove, bench.game(), middle + QPoint(50, -20));
        bench.run(0.1);
        QCOMPARE(bench.camera().controlRotation().yaw, 50 * 0.07);
        QCOMPARE(bench.camera().controlRotation().pitch, 20 * 0.07);
        bench.mouse(QTest::MousePress, bench.game(), middle, Qt::RightButton);
        bench.run(0.5);
        QCOMPARE(bench.mode(), "aim");

        bench.key(QTest::Click, Qt::Key_Escape);
        bench.run(1);
        QVERIFY(!bench.game().isPlaying());
        QCOMPARE(bench.mode(), "shoulder");
        QCOMPARE(bench.playtest().characterState().velocity, Vec3(0));
        bench.mouse(QTest::MouseRelease, bench.game(), middle, Qt::RightButton);

        bench.click(&bench.game());
        bench.key(QTest::Press, Qt::Key_D);
        QVERIFY(bench.camera().input().isHeld(BuiltInAction::Right));
        bench.find<QLineEdit>("level:filter")->setFocus();
        QVERIFY(!bench.camera().input().isHeld(BuiltInAction::Right));
    }

    void wheelIsAControl()
    {
        ViewportBench bench("orbit");
        bench.click(&bench.game());
        QWheelEvent wheel({}, {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&bench.game(), &wheel);
        bench.run(2);
        QCOMPARE(qRound(*bench.preview.parameter("zoom")), 300);
    }

    void showsEditsWhilePausedAndRestsOtherwise()
    {
        ViewportBench bench;
        const QImage before = bench.game().picture();
        QSignalSpy rendered(&bench.game(), &ScenePane::rendered);
        bench.run(1);
        bench.game().repaint();
        QVERIFY(rendered.isEmpty());

        bench.trigger("viewport.pause");
        bench.document->set(bench.field("shoulder", "/lens/fov"), 40);
        QCOMPARE(bench.camera().view().fov, 40);
        QTRY_COMPARE_WITH_TIMEOUT(rendered.size(), 2, patience);
        QVERIFY(bench.game().picture() != before);
        bench.document->undoStack().undo();
        QCOMPARE(bench.game().picture(), before);
    }

    void timeRestsWhenOnlyPropsWouldMove()
    {
        ViewportBench bench;
        PreviewClock &clock = bench.preview.clock();
        clock.setSpeed(1);
        QCOMPARE(test::fire(bench.preview, {{"control", {-10, 90, 0}}}), "");
        QVERIFY(bench.game().projection().toPixel(bench.playtest().props().front().position));
        QTRY_VERIFY_WITH_TIMEOUT(clock.isResting(), patience);
        bench.game().picture();
        const double time = bench.playtest().time();
        QSignalSpy rendered(&bench.game(), &ScenePane::rendered);
        QTest::qWait(300);
        QVERIFY(rendered.isEmpty());
        QCOMPARE(bench.playtest().time(), time);

        bench.document->set(bench.field("shoulder", "/lens/fov"), 40);
        QTRY_VERIFY_WITH_TIMEOUT(bench.playtest().time() > time, patience);
    }

    void timeGoesOnForWhatIsYetToHappen()
    {
        ViewportBench bench;
        const auto wouldRest = [&] {
            bench.run(2);
            return wouldStayStill(bench.playtest());
        };
        QVERIFY(wouldRest());
        bench.document->edit("Add", [](Edit &edit) {
            const Json later = {{"from", "first"}, {"to", "second"}, {"hold", 10}};
            const Json states = Json::array({Json{{"id", "first"}}, Json{{"id", "second"}}});
            const Json layer = {{"id", "timer"}, {"states", states}, {"transitions", Json::array({later})}};
            edit.add(AssetKind::Graph, "main", {{"layers", Json::array({layer})}});
        });
        QVERIFY(bench.document->compiled().cameras);
        QVERIFY(!wouldRest());
        bench.run(10);
        QVERIFY(wouldRest());
        bench.game().placeCharacterOn(bench.playtest().props().front().position + worldUp * 20.0);
        QVERIFY(!wouldRest());
    }

    void stepsAndSimulatesAFrameRate()
    {
        ViewportBench bench;
        bench.choose("viewport.frameRate", "20 fps");
        const double start = bench.playtest().time();
        bench.viewport->setFocus();
        bench.key(QTest::Click, Qt::Key_Period);
        QVERIFY(bench.preview.clock().isPaused());
        QCOMPARE(bench.playtest().time(), start + 0.05);
        bench.choose("viewport.speed", "0.5×");
        QSignalSpy frames(&bench.preview.clock(), &PreviewClock::frameDue);
        bench.key(QTest::Click, Qt::Key_P);
        QVERIFY(frames.wait(patience));
        QCOMPARE(frames.first().first().toDouble(), 0.05);
        bench.key(QTest::Click, Qt::Key_Backspace);
        QCOMPARE(bench.playtest().time(), 0);
    }

    void showsTheSelectedModeUntilPlayed()
    {
        ViewportBench bench;
        bench.trigger("viewport.pause");
        bench.document->select(bench.field("aim"));
        QCOMPARE(bench.camera().view().fov, 70);
        QVERIFY(bench.notice("steeringNotice").contains("aim"));
        bench.click(&bench.game());
        QCOMPARE(bench.mode(), "shoulder");
        bench.key(QTest::Click, Qt::Key_Escape);
        QCOMPARE(bench.mode(), "aim");
        QCoreApplication::processEvents();
        bench.click(bench.find<QWidget>("viewport.steeringNotice")->findChild<QAbstractButton *>());
        QCOMPARE(bench.mode(), "shoulder");
    }

    void masksFadesAndTints()
    {
        ViewportBench bench;
        QCOMPARE(bench.camera().screenAspect(), 16.0 / 9);
        bench.choose("viewport.aspect", "Fill");
        QCOMPARE(bench.camera().screenAspect(), double(bench.game().width()) / bench.game().height());
        bench.choose("viewport.aspect", "32:9");
        QCOMPARE(bench.camera().screenAspect(), 32.0 / 9);
        QCOMPARE(bench.game().picture().size(), QSize(800, 225));
        const QImage plain = bench.game().grab().toImage();
        bench.trigger("viewport.thirds");
        QVERIFY(bench.game().grab().toImage() != plain);

        QCOMPARE(test::fire(bench.preview, Json::parse(R"({"colorScale": {"to": [1, 0, 1], "time": 0}})")), "");
        QCOMPARE(bench.game().picture().pixelColor(50, 50).green(), 0);
        test::fire(bench.preview, Json::parse(R"({"fade": {"time": 0, "hold": true, "color": [0, 1, 0]}})"));
        QCOMPARE(bench.game().picture().pixelColor(50, 50), QColor(Qt::green));
        QVERIFY(test::fire(bench.preview, {{"set", {{"nonsense", 1}}}}).contains("nonsense"));
    }

    void fadesACloseCharacter()
    {
        ViewportBench bench;
        QCOMPARE(bench.game().picture(), pictureWith(bench, {}));
        bench.document->set(bench.field(bench.mode(), "/arm/offset"), Json::parse("[-62, 0, -25]"));
        bench.run(2);
        const double opacity = bench.camera().subjectOpacity();
        QVERIFY(opacity > 0.2 && opacity < 0.8);
        const QPoint chest = pixelOfChest(bench);
        const Vec3 whole = colorAt(pictureWith(bench, {}), chest);
        const Vec3 gone = colorAt(pictureWith(bench, {.figure = 0}), chest);
        QVERIFY(glm::distance(whole, gone) > 50);
        COMPARE_NEAR(colorAt(bench.game().picture(), chest), lerp(gone, whole, opacity), 4);
    }

    void fadesWhatHidesTheCharacter()
    {
        ViewportBench bench;
        QVERIFY(loadWall(bench));
        QCOMPARE(test::fire(bench.preview, {{"ignore", {"wall"}}}), "");
        bench.run(3);
        const QPoint chest = pixelOfChest(bench);
        const QImage hidden = pictureWith(bench, {});
        const Vec3 shown = colorAt(pictureWith(bench, {.occluders = 0}), chest);
        QVERIFY(glm::distance(shown, colorAt(hidden, chest)) > 50);
        const QImage faded = bench.game().picture();
        COMPARE_NEAR(colorAt(faded, chest), lerp(shown, colorAt(hidden, chest), 0.35), 4);
        const QRect farSide(hidden.width() - 50, 0, 50, hidden.height());
        QCOMPARE(faded.copy(farSide), hidden.copy(farSide));
    }

    void showsWhereTheEyeWouldBe()
    {
        ViewportBench bench;
        QVERIFY(loadWall(bench));
        bench.run(2);
        const Vec3 moved = bench.camera().explanation()[Stage::Collision];
        QVERIFY(glm::length(moved) > 50);
        const Vec3 eye = bench.camera().view().position;
        const PictureProjection projection({.position = eye + Vec3(0, -400, 0), .rotation = {0, 90, 0}},
                                           QRectF(0, 0, 800, 400));
        QImage overlay(800, 400, QImage::Format_RGB32);
        overlay.fill(Qt::black);
        QPainter painter(&overlay);
        paintRig(painter, projection, bench.playtest());
        const QPoint onLine = projection.toPixel(eye - moved * 0.7).value_or(QPointF()).toPoint();
        COMPARE_NEAR(colorAt(overlay, onLine), Vec3(0xff, 0x9e, 0xc8), 1);
    }

    void dragsTheArc()
    {
        ViewportBench bench;
        bench.document->select(bench.field("aim"));
        bench.trigger("viewport.free");
        FreePane &pane = bench.free();
        const auto handle = [&](size_t index) {
            return *pane.projection().toPixel(pane.arc()->handles()[index].position);
        };
        const QPointF start = handle(2);
        const QPointF neighbor = handle(1);
        const QPointF goal = start + QPointF(30, -25);
        const auto dragWithoutRelease = [&] {
            bench.mouse(QTest::MousePress, pane, start);
            bench.mouse(QTest::MouseMove, pane, (start + goal) / 2);
            bench.mouse(QTest::MouseMove, pane, goal);
        };
        dragWithoutRelease();
        QVERIFY(bench.document->isModified());
        bench.key(QTest::Click, Qt::Key_Escape);
        bench.mouse(QTest::MouseRelease, pane, goal);
        QVERIFY(!bench.document->isModified());

        dragWithoutRelease();
        bench.mouse(QTest::MouseRelease, pane, goal);
        QVERIFY(QLineF(handle(2), goal).length() < 2);
        QVERIFY(QLineF(handle(1), neighbor).length() < 0.01);
        QVERIFY(bench.document->value(bench.field("aim", "/arm/offset/0/over")) == "pitch");
        QVERIFY(bench.document->value(bench.field("aim", "/arm/offset/1")) == 60);
        QCOMPARE(bench.document->undoStack().count(), 1);
    }

    void navigatesAndPlaces()
    {
        ViewportBench bench;
        bench.trigger("viewport.both");
        FreePane &pane = bench.free();
        const View framed = pane.view();
        bench.mouse(QTest::MousePress, pane, {20, 100}, Qt::RightButton);
        bench.mouse(QTest::MouseMove, pane, {60, 100});
        QCOMPARE(pane.view().rotation.yaw, framed.rotation.yaw + 12);
        QVERIFY(glm::distance(pane.view().position, framed.position) < 1e-6);
        bench.key(QTest::Press, Qt::Key_E);
        QTRY_VERIFY(pane.view().position.z > framed.position.z + 1);
        bench.mouse(QTest::MouseRelease, pane, {60, 100}, Qt::RightButton);
        bench.key(QTest::Click, Qt::Key_F);
        QCOMPARE(pane.view(), framed);

        const Vec3 goal(150, 60, 0);
        bench.key(QTest::Click, Qt::Key_L);
        bench.mouse(QTest::MouseClick, pane, *pane.projection().toPixel(goal));
        QVERIFY(glm::distance(bench.feet(), goal) < 15);
        QVERIFY(!bench.find<QAction>("viewport.place")->isChecked());
        for (int frame = 0; frame < 10; ++frame) {
            bench.preview.advance(0.01);
            QCOMPARE(allFeelers(bench.camera()).size(),
                     bench.camera().assets().modes[bench.camera().rig().stack().top()].collision.feelers().size());
        }
    }

    void playsWithAGamepad()
    {
        ViewportBench bench;
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
        SDL_Joystick *pad = SDL_JoystickOpen(device);
        QVERIFY2(pad, SDL_GetError());
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -5000);
        QTRY_VERIFY(bench.camera().input().isHeld(BuiltInAction::Aim));
        bench.run(0.5);
        QCOMPARE(bench.mode(), "aim");
        QCOMPARE(bench.feet().x, 0);

        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
        QTRY_VERIFY(bench.camera().input().isHeld(BuiltInAction::Jump));
        bench.run(0.25);
        QVERIFY(bench.feet().x > 1 && bench.feet().z > 10 && bench.camera().controlRotation().yaw > 10);
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(device);
        QTRY_VERIFY(!bench.camera().input().isHeld(BuiltInAction::Aim));
    }

    void setsAndForcesParameters()
    {
        ViewportBench bench("locomotion");
        bench.choose("parameter:facing", "strafe");
        bench.choose("parameter:shoulder", "left");
        bench.type("parameter:pitch", "-30");
        bench.run(2);
        QVERIFY(bench.camera().view().position.y < -10);
        QCOMPARE(bench.camera().controlRotation().pitch, -30);
        bench.find<QAbstractButton>("force:shoulder")->click();
        test::fire(bench.preview, {{"set", {{"shoulder", "right"}, {"action", "swim"}}}});
        QCOMPARE(*bench.preview.parameter("shoulder"), 1);
        QTRY_COMPARE(bench.find<QComboBox>("parameter:action")->currentText(), "swim");
    }

    void sendsEveryRequest()
    {
        ViewportBench bench("styles");
        bench.showRequest("View target");
        const View dropped = bench.camera().view();
        bench.trigger("gameplay.dropCamera");
        test::fire(bench.preview, {{"teleport", {{"to", {300, 0, 0}}}}});
        bench.click(bench.find<QWidget>("gameplay.start"));
        bench.run(1.5);
        QVERIFY(glm::distance(bench.camera().view().position, dropped.position) < 1e-6);
        QTRY_VERIFY(bench.find<QPlainTextEdit>()->toPlainText().contains("target camera1 reached"));

        std::vector<Offer> all = offers();
        all.push_back({"Any event"});
        for (const Offer &offer : all) {
            const QString title = offer.title;
            bench.showRequest(title);
            const auto *note = bench.find<QLabel>("gameplay.note");
            const QString help = note->text();
            const bool needsTyping = title == "Tag" || title == "Rebind" || title == "Sequence";
            bench.trigger("gameplay.dropPlatform");
            bench.find<QAbstractButton>("gameplay.start")->click();
            QVERIFY2((note->text() != help) == needsTyping, qPrintable(title + ": " + note->text()));
            if (offer.undo && !needsTyping)
                bench.find<QAbstractButton>("gameplay.end")->click();
            QVERIFY2((note->text() != help) == needsTyping, qPrintable(title + ": " + note->text()));
            bench.preview.restart();
        }
    }

    void playsATakeInItsLevel()
    {
        ViewportBench bench;
        bench.choose("viewport.take", "tour");
        importLevel(*bench.document, bench.scratch.write("yard.obj", slab("floor", 90, 0)));
        QVERIFY(bench.settle());
        QCOMPARE(bench.find<QComboBox>("viewport.take")->currentText(), "Free play");
        QCOMPARE(bench.playtest().scenery().level->mesh().objects.size(), 1);
        QCOMPARE(bench.document->compiled().takes.at(0).level.name, "course");
        bench.choose("viewport.take", "tour");
        QVERIFY(bench.settle());
        bench.run(3);
        QVERIFY(bench.playtest().scenery().level->mesh().objects.size() > 1);
        const Vec3 reached = bench.feet();
        QVERIFY(glm::length(reached) > 100);
        bench.document->set(bench.field("shoulder", "/lens/fov"), 50);
        QCOMPARE(bench.feet(), reached);
        bench.click(&bench.game());
        QVERIFY(bench.settle());
        QCOMPARE(bench.find<QComboBox>("viewport.take")->currentText(), "Free play");
        QCOMPARE(bench.playtest().scenery().level->mesh().objects.size(), 1);
    }

    void loadsReloadsAndEditsLevels()
    {
        ViewportBench bench;
        importLevel(*bench.document, bench.scratch.write("yard.obj", "no mesh"));
        QCOMPARE(bench.document->undoStack().count(), 1);
        QVERIFY(bench.notice("levelNotice").contains("Loading yard.obj"));
        auto *button = bench.find<QWidget>("viewport.levelNotice")->findChild<QAbstractButton *>();
        button->click();
        QVERIFY(bench.notice("levelNotice").contains("canceled"));
        button->click();
        QVERIFY(bench.settle());
        QVERIFY(bench.notice("levelNotice").contains("did not load"));

        bench.scratch.write("yard.obj", slab("floor", 20, 0));
        QTRY_VERIFY_WITH_TIMEOUT(bench.playtest().scenery().level != nullptr, patience);
        bench.type("level:scale", "50");
        QVERIFY(bench.settle());
        QCOMPARE(bench.find<QLabel>("level:summary")->text(), "20 × 20 × 0.0 m, 2 triangles");
        test::fire(bench.preview, {{"teleport", {{"to", {400, 300, 0}}}}});
        bench.scratch.write("yard.obj", slab("floor", 20, 0) + slab("roof", 20, 9));
        auto *objects = bench.find<LevelPanel>()->findChild<QTreeWidget *>();
        QTRY_COMPARE_WITH_TIMEOUT(objects->topLevelItemCount(), 2, patience);
        QCOMPARE(Vec2(bench.feet()), Vec2(400, 300));

        bench.type("level:filter", "ROO");
        QVERIFY(objects->topLevelItem(0)->isHidden());
        bench.mouse(QTest::MouseClick, *objects->viewport(),
                    objects->visualItemRect(objects->topLevelItem(1)).center());
        bench.choose("level:mark", "ignored");
        bench.click(bench.find<QWidget>("level:spawnHere"));
        QVERIFY(bench.settle());
        QCOMPARE(bench.playtest().scenery().level->mesh().objects[1].mark, ObjectMark::Ignored);
        QCOMPARE(bench.playtest().scenery().level->spawn(), Vec3(400, 300, 0));

        bench.choose("level:choice", "course");
        QVERIFY(bench.settle());
        QCOMPARE(Vec2(bench.feet()), Vec2(0));
        QVERIFY(bench.document->compiled().diagnostics.empty());
    }
};

JIBARM_TEST(viewport, ViewportTest)
#include "ViewportTest.moc"
