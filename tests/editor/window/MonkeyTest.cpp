#include "WholeWindow.h"

#include "editor/curves/CurvePanel.h"
#include "editor/graph/OutputTable.h"
#include "editor/theme/Theme.h"
#include "project/TextFile.h"
#include "support/Main.h"

#include <QApplication>
#include <QComboBox>
#include <QDrag>
#include <QHeaderView>
#include <QMenu>
#include <QTimer>
#include <QTreeWidget>

#include <random>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// Clicks, double-clicks, drags and types at random.
class Monkey
{
public:
    Monkey(QWidget &window, unsigned seed) : m_window(window), m_random(seed)
    {
        // Dialogs, some menus and drags run loops of their own, which would wait for ever.
        QObject::connect(&m_impatience, &QTimer::timeout, [this] {
            if (QWidget *dialog = QApplication::activeModalWidget())
                dialog->close();
            // Not from here: a choice may open a dialog, and a timer does not fire within its own slot.
            else if (m_isActing && QApplication::activePopupWidget())
                QTimer::singleShot(0, &m_impatience, [this] { leavePopups(); });
            QDrag::cancel();
        });
        m_impatience.start(20);
    }

    void act(QWidget &panel)
    {
        m_isActing = true;
        const QPoint at = pointIn(panel);
        const Qt::KeyboardModifiers held =
            one<Qt::KeyboardModifiers>({{}, {}, {}, Qt::ShiftModifier, Qt::ControlModifier});
        const Qt::MouseButton button =
            one({Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::RightButton, Qt::MiddleButton});
        const QPoint far =
            m_random() % 2 ? pointIn(panel) : at + QPoint(int(m_random() % 41) - 20, int(m_random() % 41) - 20);
        QWindow *window = m_window.windowHandle();
        switch (m_random() % 5) {
        case 0:
            QTest::mouseClick(window, button, held, at);
            break;
        case 1:
            QTest::mouseDClick(window, Qt::LeftButton, held, at);
            break;
        case 2:
            QTest::mousePress(window, button, held, at);
            QTest::mouseMove(window, (at + far) / 2);
            if (m_random() % 4 == 0)
                press();
            QTest::mouseMove(window, far);
            QTest::mouseRelease(window, button, held, far);
            break;
        case 3:
            QTest::mouseClick(window, Qt::LeftButton, {}, at);
            for (const char *letter = one({"7", "-1e9", "0", "aim", "<b>&", "speed > 1", "a/b~"}); *letter; ++letter)
                QTest::keyClick(keyboard(), *letter);
            QTest::keyClick(keyboard(), Qt::Key_Return);
            break;
        default:
            press();
            press();
        }
        m_isActing = false;
        leavePopups();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private:
    template <typename T>
    T one(std::initializer_list<T> choices)
    {
        return choices.begin()[m_random() % choices.size()];
    }

    /// Half are in some control, since a small one would seldom be hit otherwise.
    QPoint pointIn(QWidget &panel)
    {
        QList<QWidget *> controls = panel.findChildren<QWidget *>();
        controls.removeIf(
            [&](QWidget *each) { return each->window() != &m_window || each->visibleRegion().isEmpty(); });
        const QWidget &target = controls.isEmpty() || m_random() % 2 ? panel : *controls[m_random() % controls.size()];
        const QRect area = target.visibleRegion().boundingRect();
        const int x = int(m_random() % std::max(1, area.width()));
        return target.mapTo(&m_window, area.topLeft() + QPoint(x, int(m_random() % std::max(1, area.height()))));
    }

    QWindow *keyboard() const
    {
        const QWidget *popup = QApplication::activePopupWidget();
        return (popup ? popup : &m_window)->windowHandle();
    }

    void press()
    {
        const auto control = [](Qt::Key key) { return QKeyCombination(Qt::ControlModifier, key); };
        const auto keys = one<QKeyCombination>(
            {Qt::Key_Delete,     Qt::Key_Insert,     Qt::Key_Return,     Qt::Key_Escape,     Qt::Key_Tab,
             Qt::Key_Space,      Qt::Key_F2,         Qt::Key_Up,         Qt::Key_Down,       Qt::Key_Left,
             Qt::Key_Right,      Qt::Key_End,        Qt::Key_F9,         Qt::Key_F,          control(Qt::Key_Z),
             control(Qt::Key_Y), control(Qt::Key_A), control(Qt::Key_C), control(Qt::Key_V), control(Qt::Key_D)});
        QTest::keyClick(keyboard(), keys.key(), keys.keyboardModifiers());
    }

    void leavePopups()
    {
        for (int depth = 0; QWidget *popup = QApplication::activePopupWidget(); ++depth) {
            if (depth > 2 || m_random() % 4 == 0) {
                popup->close();
                continue;
            }
            for (auto steps = 1 + m_random() % 6; steps > 0; --steps)
                QTest::keyClick(keyboard(), Qt::Key_Down);
            QTest::keyClick(keyboard(), Qt::Key_Return);
        }
    }

    QWidget &m_window;
    std::mt19937 m_random;
    QTimer m_impatience;
    bool m_isActing = false;
};

} // namespace

class MonkeyTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        applyTheme(*qApp);
    }

    void theBlankPartOfARowTakesADoubleClick()
    {
        WholeWindow editor;
        editor.open(newDocument(editor.scratch.path("game"), "locomotion"));
        QVERIFY(editor.isReady());
        auto *table = editor.window->findChild<OutputTable *>();
        WholeWindow::front(*qobject_cast<QDockWidget *>(table->parentWidget()));
        auto *tree = table->findChild<QTreeWidget *>();
        for (int column = 0; column < tree->columnCount(); ++column)
            tree->setColumnWidth(column, 20);
        const QPoint blank(tree->header()->length() + 20, tree->visualItemRect(tree->topLevelItem(1)).center().y());
        QTest::mouseDClick(editor.window->windowHandle(), Qt::LeftButton, {},
                           tree->viewport()->mapTo(editor.window.get(), blank));
        QVERIFY(!editor.window->document().isModified());
    }

    void curvesCanBeShownOverAnotherInput()
    {
        WholeWindow editor;
        editor.open(newDocument(editor.scratch.path("game"), "shooter"));
        QVERIFY(editor.isReady());
        Document &document = editor.window->document();
        document.set({document.selection().asset, "/lens/fov"}, {{"over", "speed"}, {"keys", {{{"t", 0}, {"v", 70}}}}});
        auto *inputs = editor.window->findChild<CurvePanel *>()->findChild<QComboBox *>();
        QTest::keyClick(inputs, Qt::Key_Down);
        QCOMPARE(inputs->currentText(), "Over speed (1)");
    }

    void everyPanelBearsRandomHands_data()
    {
        QTest::addColumn<unsigned>("seed");
        const int first = qEnvironmentVariableIntValue("JIBARM_MONKEY_SEED");
        for (const char *name : {"locomotion", "fixed", "lockon"})
            QTest::newRow(name) << unsigned(first + int(qstrlen(name)));
    }

    void everyPanelBearsRandomHands()
    {
        QFETCH(unsigned, seed);
        WholeWindow editor;
        editor.open(newDocument(editor.scratch.path("game"), QTest::currentDataTag()));
        QVERIFY(editor.isReady());
        Document &document = editor.window->document();
        editor.window->preview().clock().setSpeed(0);
        const AssetMap first = document.assets();
        Monkey monkey(*editor.window, seed);

        QList<QWidget *> panels{editor.window->centralWidget()};
        for (QDockWidget *dock : editor.docks())
            panels << dock->widget();
        QVERIFY(panels.size() > 12);
        const int rounds = std::max(2, qEnvironmentVariableIntValue("JIBARM_MONKEY_ROUNDS"));
        std::mt19937 random(seed);
        for (int round = 0; round < rounds; ++round) {
            for (QWidget *panel : panels) {
                document.select({std::next(document.assets().begin(), random() % document.assets().size())->first});
                for (int action = 0; action < 15; ++action) {
                    if (auto *dock = qobject_cast<QDockWidget *>(panel->parentWidget()))
                        WholeWindow::front(*dock);
                    monkey.act(*panel);
                    if (action % 5 == 0)
                        editor.window->preview().advance(1.0 / 12);
                }
                QTest::keyClick(editor.window->windowHandle(), Qt::Key_Escape);
            }
        }

        editor.window->preview().stopRecording();
        document.endGesture();
        QVERIFY(document.undoStack().count() > 0);
        for (const auto &[id, asset] : document.assets()) {
            Diagnostics ignored;
            const AssetFile saved = readAssets(*asset.text, asset.file, ignored);
            QVERIFY2(saved.assets.size() == 1 && saved.assets[0].id == asset.id, asset.text->c_str());
        }
        document.undoStack().setIndex(0);
        QCOMPARE(document.assets().size(), first.size());
        for (const auto &[id, asset] : first)
            QCOMPARE(*document.asset(id)->text, *asset.text);
    }
};

JIBARM_TEST(monkey, MonkeyTest)
#include "MonkeyTest.moc"
