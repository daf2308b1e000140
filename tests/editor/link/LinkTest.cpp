#include "editor/Hands.h"
#include "editor/Photograph.h"
#include "editor/link/LinkBar.h"
#include "editor/link/LinkedGame.h"
#include "editor/preview/TakeDeck.h"
#include "editor/theme/Theme.h"
#include "editor/timeline/WhySheet.h"
#include "editor/viewport/Viewport.h"
#include "editor/window/WholeWindow.h"
#include "support/Main.h"
#include "world/Scenes.h"

#include <QLabel>
#include <QSignalSpy>
#include <QTcpServer>

using namespace jibarm;
using namespace jibarm::test;

class LinkTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(*qApp); }
    void anEditReachesTheGame();
    void theGameIsWatchedKeptAndCompared();
    void theLastMinuteIsKept();
    void eitherSideMayGo();
    void onlyThisMachinesPagesLinkWithoutACode();
    void origins_data();
    void origins();
    void whatIsNoGameIsTurnedAway();
};

namespace {

struct LinkRoom : WholeWindow
{
    LinkRoom()
    {
        open(newDocument(scratch.path("project"), "shooter"));
        window->resize(1366, 740);
        QObject::connect(&window->link(), &LinkBar::reported, [this](const QString &message) { reports << message; });
    }

    ~LinkRoom() { window.reset(); }

    Document &document() const { return window->document(); }
    Preview &preview() const { return window->preview(); }
    LinkServer &server() const { return window->link().server(); }
    Hands hands() const { return Hands(window.get()); }
    FieldRef fov() const { return {document().find(AssetKind::Mode, "shoulder"), "/lens/fov"}; }

    std::unique_ptr<LinkedGame> game(const std::string &name, const QString &origin = {}, const std::string &code = {})
    {
        if (!server().isOn())
            window->link().switchOn(0);
        auto game =
            std::make_unique<LinkedGame>(exported(templateTexts("shooter")), server().port(), name, origin, code);
        std::ignore = QTest::qWaitFor([&] { return game->hasEnded || game->bundles > 0; }, 30'000);
        return game;
    }

    /// Until the editor has seen these frames.
    bool play(LinkedGame &game, int frames, const Vec3 &stride = {}, double dt = 0.04) const
    {
        const std::shared_ptr<LiveGame> live = server().games().back();
        const QSignalSpy played(live.get(), &LiveGame::played);
        for (int frame = 0; frame < frames; ++frame) {
            game.subject.position = game.engine.point(toVec3(game.subject.position) + stride);
            game.frame(dt);
        }
        return QTest::qWaitFor([&] { return played.size() >= frames; }, 30'000);
    }

    QStringList listed() const
    {
        QStringList names;
        const QComboBox *list = hands().find<QComboBox>("link.games");
        for (int row = 0; list && row < list->count(); ++row)
            names << list->itemText(row);
        return names;
    }

    QStringList reports;
};

double fovOf(LinkedGame &game)
{
    return std::round(game.frame(0.2).fov);
}

} // namespace

void LinkTest::anEditReachesTheGame()
{
    LinkRoom room;
    QVERIFY(room.isReady());
    QVERIFY(!room.server().isOn());
    const auto first = room.game("<b>Yard</b> & co");
    const auto second = room.game("<b>Yard</b> & co");
    QCOMPARE(room.listed(), QStringList({"<b>Yard</b> & co", "<b>Yard</b> & co 2"}));
    QCOMPARE(room.preview().watched()->name(), "<b>Yard</b> & co");

    room.document().select({room.fov().asset});
    room.hands().enter("/lens/fov", "55");
    QTRY_COMPARE(fovOf(*first), 55);
    QTRY_COMPARE(fovOf(*second), 55);
    QVERIFY(room.document().isModified());

    // An invalid state is never sent.
    QTRY_VERIFY(room.server().areGamesUpToDate());
    const int bundles = first->bundles;
    room.document().set({room.fov().asset, "/extends"}, "nothing");
    room.document().set(room.fov(), 70);
    QVERIFY(room.server().areGamesUpToDate());
    room.document().reset({room.fov().asset, "/extends"});
    QTRY_COMPARE(fovOf(*first), 70);
    QCOMPARE(first->bundles, bundles + 1);

    // What the panels ask goes to the game that is watched, and ends with the link.
    room.document().select({room.document().find(AssetKind::Mode, "aim")});
    room.preview().setShowSelected(Preview::ShowSelected::Always);
    room.preview().force("speed", 321);
    QTRY_COMPARE((first->frame(), first->parameter("speed")), 321);
    QCOMPARE(first->mode(), "aim");
    QCOMPARE((second->frame(), second->mode()), "shoulder");
    room.hands().click("link.switch:button");
    QTRY_VERIFY(first->hasEnded);
    QCOMPARE(std::round(first->frame(2).fov), 70);
    QCOMPARE(first->mode(), "shoulder");
    QCOMPARE(first->parameter("speed"), 0);
    QVERIFY(!room.preview().watched());
}

void LinkTest::theGameIsWatchedKeptAndCompared()
{
    LinkRoom room;
    QVERIFY(room.isReady());
    room.document().set({room.fov().asset, "/collision/maxHidden"}, 0);
    QVERIFY(!room.document().save());
    const auto game = room.game("Courtyard");
    const auto open = Scene().level();
    const auto shut = Scene().box({-140, -300, 0}, {-120, 300, 400}, "Vault door").level();
    game->collideWith(open->cameraCollision());
    QVERIFY(room.play(*game, 50));
    game->collideWith(shut->cameraCollision());
    QVERIFY(room.play(*game, 50));
    QTRY_COMPARE(difference(room.preview().playtest()->camera(), game->view()), "");

    room.preview().clock().setPaused(true);
    const std::shared_ptr<const TakeReplay> live = room.preview().deck().replay();
    QCOMPARE(live->pops().size(), 1);
    room.preview().seek(live->pops()[0].t);
    QVERIFY(std::ranges::any_of(room.window->findChild<WhySheet *>()->lines(), [](const WhySheet::Line &line) {
        return line.text.contains("Vault door") && line.setting.pointer.starts_with("/collision");
    }));
    room.window->findChild<QAction *>("window.review")->trigger();
    photograph(*room.window, "link");
    QVERIFY(!room.document().isModified());

    room.hands().click("link.keep:button");
    QTRY_VERIFY(room.preview().isTakeSettled());
    QCOMPARE(room.preview().takeId(), "game");
    // The project's level lacks the door.
    const std::vector<TakeReplay::Parting> &partings = room.preview().deck().replay()->partings();
    QCOMPARE(partings.size(), 1);
    QVERIFY(std::abs(partings[0].start - live->pops()[0].t) < 0.01 && partings[0].distance > 50);
    QVERIFY(!room.document().save());
    QVERIFY(room.document().compiled().diagnostics.empty());
    QVERIFY(contentsOf(room.scratch.path("project/takes/game.json")).find("\"seen\"") != std::string::npos);
}

void LinkTest::theLastMinuteIsKept()
{
    LinkRoom room;
    QVERIFY(room.isReady());
    const auto game = room.game("Long");
    QVERIFY(room.play(*game, 900, {1, 0, 0}, 0.1));
    room.preview().clock().setPaused(true);
    const double duration = room.preview().deck().replay()->duration();
    QVERIFY2(duration >= 60 && duration < 72.1, qPrintable(QString::number(duration)));
    room.preview().seek(duration - 30);
    QCOMPARE(qRound(room.preview().playtest()->camera().subject().position.x), 600);
}

void LinkTest::eitherSideMayGo()
{
    LinkRoom room;
    QVERIFY(room.isReady());
    // It takes the mouse from free play, and neither a click nor a gamepad takes the view back.
    GamePane &pane = room.window->findChild<Viewport *>()->gamePane();
    pane.setPlaying(true);
    auto game = room.game("Yard");
    QVERIFY(room.play(*game, 20));
    room.hands().mouse(QTest::MouseClick, &pane, pane.rect().center());
    room.preview().setPlaying(true);
    QVERIFY(room.preview().watched() && !QWidget::mouseGrabber());
    game->socket.abort();
    QTRY_COMPARE(room.listed(), QStringList{"Yard (gone)"});
    QVERIFY(room.preview().deck().replay()->duration() > 0.7);
    QCOMPARE(room.preview().fire({requests::PlayShake{"hit"}}), "Yard is no longer linked.");

    room.document().set(room.fov(), 66);
    game = room.game("Yard");
    QCOMPARE(fovOf(*game), 66);
    QVERIFY(room.preview().watched()->isConnected());
    room.window.reset();
    QTRY_VERIFY(game->hasEnded);
    QCOMPARE(fovOf(*game), 66);
}

void LinkTest::onlyThisMachinesPagesLinkWithoutACode()
{
    const QString stranger = "https://game.example";
    LinkRoom room;
    QVERIFY(room.isReady());
    QCOMPARE(room.game("Own page", "http://localhost:8000")->bundles, 1);
    QCOMPARE(room.game("Page", stranger)->bundles, 0);
    QCOMPARE(room.server().address(), QHostAddress(QHostAddress::LocalHost));

    // A page from elsewhere is admitted as another machine is.
    room.window->findChild<QAction *>("link.others")->trigger();
    const std::string code = room.server().pairingCode().toStdString();
    QCOMPARE(code.size(), 8);
    QVERIFY(room.game("Page", stranger)->refusal.endsWith("needs the pairing code that the editor shows"));
    const QString typed = room.hands().find<QLabel>("link.status")->text().mid(5).toLower();
    QCOMPARE(room.game("Page", stranger, typed.toStdString())->bundles, 1);
    for (int guess = 0; guess < 10; ++guess)
        QCOMPARE(room.game("Page", stranger, std::to_string(guess))->bundles, 0);
    QVERIFY(room.game("Page", stranger, code)->refusal.contains("too many wrong pairing codes"));
}

void LinkTest::origins_data()
{
    QTest::addColumn<bool>("isLocal");
    for (const char *origin :
         {"", "http://localhost:8080", "https://127.0.0.1", "http://[::1]:3000", "127.0.0.1:47474"})
        QTest::newRow(origin) << true;
    for (const char *origin : {"null", "file://", "http://localhost.example", "http://127.0.0.1.example",
                               "http://localhost@game.example", "https://game.example/localhost"})
        QTest::newRow(origin) << false;
}

void LinkTest::origins()
{
    QFETCH(bool, isLocal);
    QCOMPARE(isLocalOrigin(QTest::currentDataTag()), isLocal);
}

void LinkTest::whatIsNoGameIsTurnedAway()
{
    LinkRoom room;
    QVERIFY(room.isReady());
    QTcpServer other;
    other.setProxy(QNetworkProxy::NoProxy);
    QVERIFY(other.listen(QHostAddress::LocalHost));
    QVERIFY(room.window->link().switchOn(other.serverPort()).contains("cannot listen on port"));

    for (const QByteArray &message : {QByteArray("Pnonsense"), QByteArray("?"), QByteArray(9 << 20, 'P')}) {
        const auto game = room.game("Yard");
        QVERIFY(room.play(*game, 2));
        game->socket.sendBinaryMessage(message);
        QTRY_VERIFY(game->hasEnded);
    }
    QVERIFY(room.reports.join('\n').contains("not in version 1 of the link"));

    std::vector<std::unique_ptr<LinkedGame>> crowd;
    while (crowd.size() < 9)
        crowd.push_back(room.game("Yard"));
    QVERIFY(crowd.back()->refusal.endsWith("8 cameras are linked already"));
    QVERIFY(!room.document().isModified());
}

JIBARM_TEST(live_link, LinkTest)
#include "LinkTest.moc"
