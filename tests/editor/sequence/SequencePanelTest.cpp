#include "editor/Hands.h"
#include "editor/Photograph.h"
#include "editor/document/AssetEdits.h"
#include "editor/sequence/RoleLayer.h"
#include "editor/sequence/ShotTrack.h"
#include "editor/theme/Theme.h"
#include "editor/viewport/Viewport.h"
#include "editor/window/WholeWindow.h"
#include "runtime/fields/Tables.h"
#include "support/Main.h"

#include <random>

using namespace jibarm;
using namespace jibarm::test;

class SequencePanelTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(*qApp); }
    void shotsAreCutWithTheMouse();
    void aSequenceIsMadeFromNothing();
    void aRoleIsDraggedAndTheFreeViewBecomesAShot();
    void noCutLeavesAnImpossibleTime();
    void theLensShowsInThePicture();
};

namespace {

struct CuttingRoom : WholeWindow
{
    explicit CuttingRoom(const std::string &templateName)
    {
        open(newDocument(scratch.path("project"), templateName));
        window->resize(1366, 740);
        preview().clock().setSpeed(0);
    }

    Document &document() const { return window->document(); }
    Preview &preview() const { return window->preview(); }
    Hands hands() const { return Hands(window.get()); }
    ShotTrack &track() const { return *window->findChild<ShotTrack *>(); }
    Viewport &viewport() const { return *window->findChild<Viewport *>(); }
    const TrackLayout &layout() const { return track().track(); }
    const Sequence &sequence() const { return layout().sequence.settings(); }
    const Camera &camera() const { return preview().playtest()->camera(); }
    QString top() const { return camera().assets().modes[camera().rig().stack().top()].id.c_str(); }

    bool settles() const
    {
        Hands::settle();
        return QTest::qWaitFor([this] { return preview().isTakeSettled(); }, 30'000);
    }

    bool show(const char *id) const
    {
        document().select({document().find(AssetKind::Sequence, id)});
        return settles();
    }

    void command(const QString &name) const
    {
        window->findChild<QAction *>(name)->trigger();
        Hands::settle();
    }

    QPoint inShot(double time) const { return QPointF(layout().xOf(time), layout().shots.center().y()).toPoint(); }
    QPoint seconds(double time) const { return {qRound(layout().xOf(time) - layout().xOf(0)), 0}; }

    bool scrubTo(double time) const
    {
        hands().mouse(QTest::MouseClick, &track(), {qRound(layout().xOf(time)), 4});
        return settles();
    }

    /// Such as "wide 2.5~1.2", for a duration and a blend.
    QString shots() const
    {
        QStringList parts;
        for (const SequenceShot &shot : sequence().shots)
            parts << QString("%1 %2").arg(shot.mode.name.c_str()).arg(shot.duration) +
                         (shot.blend ? QString("~%1").arg(shot.blend->time) : "");
        return parts.join(", ");
    }

    QString problems() const
    {
        QStringList lines;
        for (const Diagnostic &problem : document().compiled().diagnostics)
            lines << toText(problem).c_str();
        return lines.join('\n');
    }
};

/// How much neighboring pixels differ within a part of the picture.
double detailOf(const QImage &picture, const QRectF &share)
{
    double sum = 0;
    for (int y = int(share.top() * picture.height()); y < share.bottom() * picture.height() - 1; ++y) {
        for (int x = int(share.left() * picture.width()); x < share.right() * picture.width() - 1; ++x)
            sum += std::pow(qGray(picture.pixel(x, y)) - qGray(picture.pixel(x + 1, y)), 2);
    }
    return sum;
}

} // namespace

void SequencePanelTest::shotsAreCutWithTheMouse()
{
    const CuttingRoom room("dialogue");
    QVERIFY(room.isReady());
    const AssetId asset = room.document().find(AssetKind::Sequence, "conversation");
    room.document().edit("Set up", [&](Edit &edit) {
        edit.set({asset, "/shots"}, Json::parse(R"([
            {"mode": "two_shot", "duration": 2.5, "blend": {"time": 1.2}},
            {"mode": "over_shoulder", "duration": 3, "cues": [{"name": "question"}]},
            {"mode": "reverse", "duration": 2.5, "cues": [{"name": "answer"}]},
            {"mode": "push_in", "duration": 3, "hold": true, "cues": [{"t": 2, "name": "farewell"}]}])"));
    });
    QVERIFY(room.show("conversation"));
    QVERIFY(!room.track().visibleRegion().isEmpty());
    const QString before = room.shots();
    const auto areDrawn = [&] {
        const std::vector<QImage> &all = room.track().thumbnails();
        return all.size() == 4 && std::ranges::none_of(all, &QImage::isNull);
    };
    QVERIFY(QTest::qWaitFor(areDrawn, 30'000));
    QVERIFY(room.track().thumbnails()[1] != room.track().thumbnails()[2]);

    for (const auto &[time, mode] :
         {std::pair(6.5, "reverse"), {10.5, "push_in"}, {11.8, "follow"}, {4.0, "over_shoulder"}}) {
        room.hands().mouse(QTest::MouseClick, &room.track(), {qRound(room.layout().xOf(time)), 4});
        QCOMPARE(room.top(), mode);
    }
    room.document().select({asset, "/shots/1"});
    photograph(*room.window, "sequence");

    const auto dragGives = [&](QPoint from, QPoint by) {
        const int steps = room.document().undoStack().index();
        room.hands().drag(&room.track(), from, by);
        const QString after = room.shots() + room.problems();
        room.document().undoStack().setIndex(steps);
        return room.document().undoStack().count() == steps + 1 && room.shots() == before ? after : "not one step";
    };
    const QPoint nudge(3, 0);
    QCOMPARE(dragGives(room.inShot(5.5) - nudge, room.seconds(1)),
             "two_shot 2.5~1.2, over_shoulder 4, reverse 2.5, push_in 3");
    QCOMPARE(dragGives(room.inShot(5.5) + nudge, room.seconds(1)),
             "two_shot 2.5~1.2, over_shoulder 4, reverse 1.5, push_in 3");
    QCOMPARE(dragGives(room.inShot(7), room.seconds(-0.8)),
             "two_shot 2.5~1.2, over_shoulder 2.2, reverse 2.5~0.8, push_in 3");
    QCOMPARE(dragGives(room.inShot(7), room.seconds(-3.5)),
             "two_shot 2.5~1.2, reverse 2.5, over_shoulder 3, push_in 3");
    QCOMPARE(dragGives(room.inShot(2.5) - nudge, room.seconds(-1.8)),
             "two_shot 0.7~0.7, over_shoulder 3, reverse 2.5, push_in 3");
    QCOMPARE(dragGives(room.layout().blendGrip(0).toPoint(), room.seconds(-2)),
             "two_shot 2.5, over_shoulder 3, reverse 2.5, push_in 3");

    // An edge snaps to the playhead, and Esc takes a drag back.
    QVERIFY(room.scrubTo(4.25));
    const double playhead = room.layout().sequence.time();
    room.hands().pull(&room.track(), room.inShot(5.5) - nudge, room.seconds(playhead - 5.5) + nudge);
    QVERIFY(std::abs(room.layout().sequence.times()[2] - playhead) < 1e-3);
    Hands::press(Qt::Key_Escape);
    room.hands().mouse(QTest::MouseRelease, &room.track(), room.inShot(4));
    QCOMPARE(room.shots(), before);

    const QPoint cue = QPointF(room.layout().xOf(2.5), room.layout().cues.center().y()).toPoint();
    room.hands().drag(&room.track(), cue, room.seconds(4));
    QVERIFY(room.sequence().shots[1].cues.empty());
    QCOMPARE(room.sequence().shots[2].cues.back().t, 1.0);
    room.hands().click("/shots/2/cues/1/fade:switch");
    QVERIFY(room.sequence().shots[2].cues.back().fade);
    room.hands().click("/shots/2/cues/1/fade:switch");
    QVERIFY(!room.sequence().shots[2].cues.back().fade);
    room.track().setFocus();
    Hands::press(Qt::Key_Delete);
    QCOMPARE(room.sequence().shots[2].cues.size(), 1U);

    // A push in that is split goes on as it did.
    QVERIFY(room.scrubTo(10.2));
    const double later = room.preview().playtest()->time();
    const Vec3 eye = room.camera().view().position;
    QVERIFY(room.scrubTo(9.3));
    Hands::press(Qt::Key_S);
    QVERIFY(room.settles());
    QCOMPARE(room.sequence().shots.size(), 5U);
    QVERIFY(!room.sequence().shots[3].hold && room.sequence().shots[4].hold);
    QCOMPARE(room.sequence().shots[4].cues.size(), 1U);
    room.preview().seek(later);
    QVERIFY(glm::distance(room.camera().view().position, eye) < 0.05);
    QCOMPARE(room.problems(), "");
}

void SequencePanelTest::aSequenceIsMadeFromNothing()
{
    const CuttingRoom room("empty");
    QVERIFY(room.isReady());
    room.document().select({addStarterAsset(room.document(), AssetKind::Sequence)});
    QVERIFY(room.settles());
    QCOMPARE(room.top(), "two_shot");
    for (const auto &[title, mode] : {std::pair("Over the Shoulder", "over_shoulder"),
                                      {"Its Reverse", "reverse"},
                                      {"Close-Up", "close_up"},
                                      {"Push In", "push_in"},
                                      {"Orbit", "orbit"}}) {
        room.command("sequence.addShot");
        Hands::pickInMenu({title});
        QVERIFY(room.settles());
        QCOMPARE(room.top(), mode);
    }
    QCOMPARE(room.problems(), "");

    // A mode is shown in its shot, and with no sequence open it still has its roles.
    room.document().select({room.document().find(AssetKind::Mode, "reverse")});
    QCOMPARE(room.top(), "reverse");
    room.preview().playTake({});
    room.document().select({room.document().find(AssetKind::Mode, "close_up")});
    QCOMPARE(room.top(), "close_up");
    QVERIFY(room.camera().rig().actors() && room.camera().rig().actors()->other);
    QVERIFY(glm::distance(room.camera().rig().actors()->role.position, room.camera().subject().position) > 100);
}

void SequencePanelTest::aRoleIsDraggedAndTheFreeViewBecomesAShot()
{
    const CuttingRoom room("dialogue");
    QVERIFY(room.isReady() && room.show("conversation") && room.scrubTo(4));
    room.command("viewport.both");
    FreePane &pane = room.viewport().freePane();
    const auto speaker = [&] { return castOf(room.sequence(), *room.preview().playtest()).back().body; };
    const Vec3 stood = speaker().position;
    pane.lookFrom(stood + Vec3(-70, 450, 400), {-42, -90, 0});
    const PictureProjection picture = pane.projection();
    const Vec3 feet = stood - worldUp * 90.0;
    const Vec3 eye = room.camera().view().position;
    room.hands().drag(
        &pane, picture.toPixel(stood).value_or(QPointF()).toPoint(),
        (picture.toPixel(feet + Vec3(80, 60, 0)).value_or(QPointF()) - picture.toPixel(feet).value_or(QPointF()))
            .toPoint());
    QVERIFY(room.settles());
    QVERIFY(glm::distance(speaker().position, stood + Vec3(80, 60, 0)) < 6);
    QVERIFY(glm::distance(room.camera().view().position, eye) > 20);
    room.document().undoStack().undo();
    QVERIFY(room.settles());
    QCOMPARE(speaker().position, stood);

    for (const double side : {1, -1}) {
        pane.lookFrom(stood + Vec3(-60, 90 * side, 95), {-12, -48 * side, 0});
        const View wanted = pane.view();
        room.command("sequence.fromView");
        QVERIFY(room.settles());
        QVERIFY(room.top().startsWith("shot"));
        const View &view = room.camera().view();
        const Rotation turn = wrapped(view.rotation - wanted.rotation);
        QVERIFY2(glm::distance(view.position, wanted.position) < 1, qPrintable(QString::number(side)));
        QVERIFY(std::abs(turn.yaw) + std::abs(turn.pitch) + std::abs(view.fov - wanted.fov) < 1);
    }
    QCOMPARE(room.problems(), "");
}

void SequencePanelTest::noCutLeavesAnImpossibleTime()
{
    std::mt19937 random(7);
    Json json = Json::parse(R"({"shots": [{"mode": "a", "cues": [{"t": 2, "name": "x"}]},
        {"mode": "b", "duration": 3, "blend": {"time": 3}, "cues": [{"t": 1, "name": "y"}, {"name": "z"}]}]})");
    for (int round = 0; round < 2000; ++round) {
        const auto before = readSettings<Sequence>(json, {});
        const size_t shot = random() % before.shots.size();
        const double time = std::uniform_real_distribution(-4.0, 4.0)(random);
        ShotEdits edits(json);
        const std::array<std::function<void()>, 7> cuts{
            [&] { edits.setDuration(shot, time); },
            [&] { edits.rollCut(std::max<size_t>(shot, 1), time); },
            [&] { edits.overlap(std::max<size_t>(shot, 1), time); },
            [&] { edits.setBlend(shot, time); },
            [&] { edits.move(shot, random() % before.shots.size()); },
            [&] { edits.split(shot, before.shots.size() < 8 ? time : 0); },
            [&] { before.shots[shot].cues.empty() ? std::string() : edits.moveCue(shot, 0, 3 * time); }};
        cuts[random() % cuts.size()]();

        size_t cues = 0;
        for (const SequenceShot &each : readSettings<Sequence>(json, {}).shots) {
            QVERIFY(each.duration >= shortestShot && each.start >= 0);
            QVERIFY(!each.blend || each.blend->time <= each.duration);
            QVERIFY(std::ranges::all_of(each.cues,
                                        [&](const SequenceCue &cue) { return cue.t >= 0 && cue.t <= each.duration; }));
            cues += each.cues.size();
        }
        QCOMPARE(cues, 3U);
    }
}

void SequencePanelTest::theLensShowsInThePicture()
{
    const CuttingRoom room("dialogue");
    QVERIFY(room.isReady() && room.show("conversation"));
    const FieldRef lens{room.document().find(AssetKind::Mode, "push_in"), "/lens"};
    const auto pictureWith = [&](const char *fields) {
        room.document().set(lens, Json::parse(fields));
        return room.scrubTo(8.5) ? room.viewport().gamePane().thumbnailOf(*room.preview().playtest(), {480, 270})
                                 : QImage();
    };
    const QImage sharp = pictureWith(R"({"aperture": 0})");
    const QImage blurred = pictureWith(R"({"aperture": 0.7})");
    const QRectF background(0, 0, 0.2, 1);
    const QPointF head = PictureProjection(room.camera().view(), QRectF(0, 0, 16, 9))
                             .toPixel(headOf(room.camera().rig().actors()->role))
                             .value_or(QPointF());
    const QRectF face(head.x() / 16 - 0.04, head.y() / 9 - 0.05, 0.08, 0.1);
    QVERIFY(detailOf(blurred, background) < 0.5 * detailOf(sharp, background));
    QVERIFY(detailOf(blurred, face) > 0.5 * detailOf(sharp, face));

    // A shift slides the picture and changes nothing in it.
    View view = room.camera().view();
    view.opening = 0;
    QString failure;
    const std::unique_ptr<Renderer> renderer = Renderer::create(failure);
    const Shown shown = shownOf(*room.preview().playtest(), room.preview().art(), view);
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
        view.projection = projection;
        view.shift = {};
        const QImage plain = renderer->render(shown, view, {480, 270}).copy(120, 0, 360, 243);
        view.shift = {0.25, 0.1};
        const QImage shifted = renderer->render(shown, view, {480, 270}).copy(0, 27, 360, 243);
        int differing = 0;
        for (int i = 0; i < 360 * 243; ++i)
            differing += std::abs(qGray(plain.pixel(i % 360, i / 360)) - qGray(shifted.pixel(i % 360, i / 360))) > 12;
        QVERIFY2(differing < 360 * 243 / 50, qPrintable(QString::number(differing)));
    }
}

JIBARM_TEST(sequence_panel, SequencePanelTest)
#include "SequencePanelTest.moc"
