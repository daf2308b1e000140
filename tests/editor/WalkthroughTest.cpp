#include "Hands.h"
#include "Photograph.h"
#include "ShellTest.h"
#include "editor/curves/CurveEditor.h"
#include "editor/graph/GraphCanvas.h"
#include "editor/graph/GraphPanel.h"
#include "editor/shell/Workspace.h"
#include "editor/viewport/Viewport.h"
#include "support/Check.h"

#include <QPushButton>
#include <QTabBar>
#include <QTreeWidget>

// Whole jobs in the real window. With JIBARM_UPDATE_DOCS set they also take the manual's screenshots.

namespace jibarm {

using test::Hands;
using test::photograph;

namespace {

constexpr int patience = 30'000;

/// Time passes only when the test plays it.
bool holdStill(MainWindow &window)
{
    window.preview().clock().setSpeed(0);
    return QTest::qWaitFor([&] { return window.preview().isLevelSettled(); }, patience);
}

/// As it first opens on a screen of this size.
void arrange(MainWindow &window, QSize size)
{
    window.resize(size);
    QTest::qWait(100);
    window.findChild<QAction *>("window.resetLayout")->trigger();
    QTest::qWait(100);
}

void play(MainWindow &window, double seconds)
{
    for (int frame = 0; frame < int(seconds * 60); ++frame)
        window.preview().advance(1.0 / 60);
}

void showTab(MainWindow &window, const QString &title)
{
    for (QTabBar *bar : window.findChildren<QTabBar *>()) {
        for (int tab = 0; tab < bar->count(); ++tab) {
            if (bar->isVisible() && bar->tabText(tab) == title)
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
        }
    }
    Hands::settle();
}

void dragKey(MainWindow &window, const Vec2 &from, const Vec2 &to)
{
    Hands::settle();
    const auto *editor = window.findChild<CurveEditor *>();
    const QPoint start = editor->positionOf(from.x, from.y).toPoint();
    Hands(&window).drag(editor->canvas(), start, editor->positionOf(to.x, to.y).toPoint() - start);
}

void typeLine(const QString &text)
{
    Hands::settle();
    Hands::press(Qt::Key_A, Qt::ControlModifier);
    Hands::type(text);
    Hands::press(Qt::Key_Return);
    Hands::settle();
}

} // namespace

void ShellTest::theMainJobRunsEndToEnd()
{
    openWindow();
    QVERIFY(holdStill(*m_window));
    arrange(*m_window, {1600, 900});
    photograph(*m_window, "editor");
    const auto camera = [&]() -> const Camera & { return m_window->preview().playtest()->camera(); };
    GamePane &game = m_window->findChild<Viewport *>()->gamePane();

    const QImage course = game.picture();
    m_answers = QStringList{
        m_scratch->write("plaza.obj", "v -30 2 -30\nv -30 2 30\nv 30 2 30\nv 30 2 -30\nf 1 2 3 4\n").c_str()};
    trigger("file.importLevel");
    QVERIFY(holdStill(*m_window));
    play(*m_window, 1);
    COMPARE_NEAR(m_window->preview().playtest()->characterState().feet.z, 200, 0.01);
    QVERIFY(game.picture() != course);

    m_window->preview().drive("pitch", -40);
    // The solver braces for so sudden a turn, and must come to rest before views can be compared.
    play(*m_window, 5);
    const View before = camera().view();
    const QImage pictureBefore = game.picture();
    dragKey(*m_window, {-40, -325}, {-40, -150});
    const View after = camera().view();
    const QImage pictureAfter = game.picture();
    COMPARE_NEAR(glm::dot(after.position - before.position, axesOf(before.rotation).forward), 175, 5);
    QVERIFY(pictureAfter != pictureBefore);

    Hands::press(Qt::Key_Z, Qt::ControlModifier);
    COMPARE_NEAR(camera().view().position, before.position, 1e-9);
    QCOMPARE(game.picture(), pictureBefore);
    Hands::press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    COMPARE_NEAR(camera().view().position, after.position, 1e-9);
    QCOMPARE(game.picture(), pictureAfter);

    Hands::press(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(!m_window->isWindowModified());
    const FieldRef key{fovOf("shoulder").asset, "/arm/offset/0/keys/1/v"};
    QCOMPARE(Json::parse(onDisk("modes/shoulder.json"))[Json::json_pointer(key.pointer)], document().value(key));
    QVERIFY(onDisk("levels/plaza.json").find("plaza.obj") != std::string::npos);

    const std::filesystem::path bundle = m_scratch->write("out/other.txt", "").replace_filename("cameras.json");
    m_answers = QStringList{bundle.parent_path().c_str()};
    trigger("file.export");
    Camera inGame;
    inGame.setAssets(loadExport(test::contentsOf(bundle), "cameras.json").cameras);
    inGame.setSubject(m_window->preview().playtest()->subject());
    inGame.setControlRotation(camera().controlRotation());
    inGame.update(0);
    COMPARE_NEAR(inGame.view().position, after.position, 1e-6);
}

void ShellTest::theTutorialWorksAsWritten()
{
    const Workspace workspace(m_preferences, nullptr);
    photograph(*workspace.window(), "tutorial-welcome");
    m_answers = QStringList{m_scratch->path("first").c_str()};
    QTest::mouseClick(workspace.window()->findChild<QPushButton *>("empty"), Qt::LeftButton);
    QTRY_VERIFY(qobject_cast<MainWindow *>(workspace.window()));
    MainWindow &window = *qobject_cast<MainWindow *>(workspace.window());
    arrange(window, {1366, 740});
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window, patience) && holdStill(window));
    Hands hands(&window);
    const auto command = [&](const char *name) { window.findChild<QAction *>(name)->trigger(); };
    const auto selectAsset = [&](const QString &name) {
        for (const QTreeWidget *tree : window.findChildren<QTreeWidget *>()) {
            if (tree->inherits("jibarm::AssetTree"))
                clickRow(tree->findItems(name, Qt::MatchExactly | Qt::MatchRecursive).first());
        }
    };

    hands.enter("/arm/offset/1", "60");
    hands.enter("/lag/speed/2", "15");
    command("viewport.both");
    dragKey(window, {90, -300}, {90, -120});
    play(window, 0.5);
    photograph(window, "tutorial-curve");
    command("viewport.game");

    command("assets.newChild");
    typeLine("aim");
    hands.enter("/arm/offset/2", "0");
    hands.enter("/lens/fov", "45");
    hands.enter("/blend/time", "0.2");
    selectAsset("Project");
    hands.click("/input/actions:add");
    typeLine("aim");
    hands.choose("/input/actions/aim/override", "aim");

    selectAsset("default");
    command("assets.newChild");
    typeLine("sprint");
    hands.enter("/lens/fov", "100");
    const int usualHeight = window.findChild<Viewport *>()->gamePane().height();
    showTab(window, "Graph");
    auto *canvas = window.findChild<GraphCanvas *>();
    const MachineDiagram &diagram = window.findChild<GraphPanel *>()->model().diagram();
    for (const auto &[name, across] : {std::pair{"calm", 0.37}, {"rush", 0.87}}) {
        hands.mouse(QTest::MouseDClick, canvas, QPoint(int(canvas->width() * across), canvas->height() / 2));
        typeLine(name);
    }
    hands.choose("/layers/0/states/1/mode", "sprint");
    for (const auto &[from, when] : {std::pair{0, "speed > 500"}, {1, "speed < 400"}}) {
        const QRectF box = diagram.nodes.at(from).box;
        const QPoint border = canvas->toPixel({box.center().x(), box.top()}).toPoint() + QPoint(0, 2);
        hands.drag(canvas, border, canvas->toPixel(diagram.nodes.at(1 - from).box.center()).toPoint() - border);
        hands.enter(QString("/layers/0/transitions/%1/when").arg(from), when);
        // With no window manager the list of completions takes the focus, and X says so only later.
        QGuiApplication::sync();
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window, patience));
    }

    GamePane &game = window.findChild<Viewport *>()->gamePane();
    const auto fov = [&] { return window.preview().playtest()->camera().view().fov; };
    hands.mouse(QTest::MouseClick, &game, game.rect().center());
    for (const Qt::Key key : {Qt::Key_W, Qt::Key_Shift})
        QTest::keyPress(window.windowHandle(), key);
    play(window, 1);
    photograph(window, "tutorial-graph");
    QCOMPARE(fov(), 100.0);
    hands.mouse(QTest::MousePress, &game, game.rect().center(), Qt::RightButton);
    play(window, 0.25);
    QCOMPARE(fov(), 45.0);
    hands.mouse(QTest::MouseRelease, &game, game.rect().center(), Qt::RightButton);
    Hands::press(Qt::Key_Escape);

    showTab(window, "Outputs");
    selectAsset("aim");
    selectAsset("main");
    Hands::settle();
    QVERIFY(canvas->visibleRegion().isEmpty());
    showTab(window, "Curves");
    QCOMPARE(game.height(), usualHeight);

    Hands::press(Qt::Key_S, Qt::ControlModifier);
    const Compiled saved = openDocument("first")->compiled();
    QVERIFY(saved.diagnostics.empty());
    QCOMPARE(saved.cameras->statePaths.size(), 3U);
    COMPARE_NEAR(saved.cameras->modes[0].arm.offset[0].curve.evaluate(90), -120, 5);
}

} // namespace jibarm
