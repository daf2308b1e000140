#include "CurveRig.h"
#include "editor/curves/KeyEdits.h"
#include "support/Check.h"
#include "support/Main.h"

#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QSignalSpy>

#include <random>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// About a pixel of the rig's plot, in centimeters.
constexpr double pixel = 1.6;

bool timesIncrease(const Curve &curve)
{
    return std::ranges::adjacent_find(curve.keys, [](const CurveKey &a, const CurveKey &b) {
               return b.t - a.t < minKeyGap / 2;
           }) == curve.keys.end();
}

} // namespace

class CurveEditorTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(*qApp); }

    void init()
    {
        m_rig.reset();
        m_rig = std::make_unique<CurveRig>();
        QVERIFY(QTest::qWaitForWindowActive(&m_rig->editor));
    }

    void aDragIsOneLiveEdit()
    {
        const QPoint landmark = m_rig->at(60, 60);
        m_rig->mouse(QTest::MousePress, m_rig->at(0, 100));
        QVERIFY(m_rig->log.isEmpty());
        m_rig->mouse(QTest::MouseMove, m_rig->at(10, 80));
        COMPARE_NEAR(m_rig->key(1), Vec3(10, 80, 0), pixel);
        m_rig->editor.setCurves(m_rig->original);
        m_rig->mouse(QTest::MouseMove, m_rig->at(80, 0));
        m_rig->mouse(QTest::MouseRelease, m_rig->at(80, 0));
        QCOMPARE(m_rig->log, QStringList({"Move Keys", "finished"}));
        COMPARE_NEAR(m_rig->key(2), Vec3(80, 0, 0), pixel);
        QCOMPARE(m_rig->at(60, 60), landmark);
        QCOMPARE(m_rig->field("keyTime")->text().toDouble(), m_rig->key(2).x);
    }

    void escapeCancelsADrag()
    {
        m_rig->mouse(QTest::MousePress, m_rig->at(0, 100));
        m_rig->mouse(QTest::MouseMove, m_rig->at(80, 0));
        m_rig->press(Qt::Key_Escape);
        m_rig->mouse(QTest::MouseMove, m_rig->at(40, 0));
        m_rig->mouse(QTest::MouseRelease, m_rig->at(40, 0));
        QCOMPARE(m_rig->log, QStringList({"Move Keys", "canceled"}));
        QCOMPARE(m_rig->curve(), m_rig->original[0].curve);
    }

    void otherCurvesEndADrag()
    {
        connect(&m_rig->editor, &CurveEditor::curvesEdited, this,
                [this] { m_rig->editor.setCurves({overPitch(2, {})}); });
        m_rig->drag(m_rig->at(0, 100), m_rig->at(80, 0));
        QCOMPARE(m_rig->log, QStringList({"Move Keys", "finished"}));
        QVERIFY(m_rig->editor.curves().front().curve.keys.empty());
    }

    void dragsSnapLockAndStayInRange()
    {
        m_rig->drag(m_rig->at(0, 100), m_rig->at(21, 48), Qt::ControlModifier);
        QCOMPARE(m_rig->key(1), Vec3(20, 50, 0));
        m_rig->drag(m_rig->at(20, 50), m_rig->at(-20, 35), Qt::ShiftModifier);
        QCOMPARE(m_rig->key(1).y, 50);
        m_rig->drag(m_rig->at(60, 60), m_rig->at(60, 400));
        QCOMPARE(m_rig->key(2), Vec3(60, 200, 0));
    }

    void aKeyDroppedOnAnotherLosesNeither()
    {
        m_rig->drag(m_rig->at(0, 100), m_rig->at(60, 0), Qt::ControlModifier);
        QCOMPARE(m_rig->curve().keys.size(), 3U);
        QVERIFY(timesIncrease(m_rig->curve()));
    }

    void keysAreAddedToTheCurveUnderThePointerOrElseTheActiveOne()
    {
        m_rig->mouse(QTest::MouseDClick, m_rig->at(-75, 80));
        COMPARE_NEAR(m_rig->key(0), Vec3(-75, 80, 0), pixel);
        m_rig->click(m_rig->at(0, -80) + QPoint(0, 3), Qt::ShiftModifier);
        COMPARE_NEAR(m_rig->key(1, 1).y, m_rig->original[1].curve.evaluate(m_rig->key(1, 1).x), 1e-6);
        QCOMPARE(m_rig->log, QStringList({"Add Key", "finished", "Add Key", "finished"}));
    }

    void theRightButtonOpensAMenu()
    {
        m_rig->mouse(QTest::MouseClick, m_rig->at(30, 0), {}, Qt::RightButton);
        auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(m_rig->action("add")).center());
        COMPARE_NEAR(m_rig->key(2), Vec3(30, 0, 0), pixel);
    }

    void boxesAndClicksSelect()
    {
        m_rig->drag(m_rig->at(-80, 115), m_rig->at(10, -115));
        m_rig->click(m_rig->at(0, 100), Qt::ControlModifier);
        m_rig->click(m_rig->at(60, 60), Qt::ShiftModifier);
        QVERIFY(m_rig->log.isEmpty());
        m_rig->press(Qt::Key_Delete);
        QCOMPARE(m_rig->curve(0).keys.size() + m_rig->curve(1).keys.size(), 2U);
        QCOMPARE(m_rig->key(0), Vec3(0, 100, 0));
        QCOMPARE(m_rig->key(0, 1), Vec3(30, -60, 0));
    }

    void theSelectionBoxScales()
    {
        m_rig->drag(m_rig->at(-80, 115), m_rig->at(80, 0));
        const QPoint outside(12, 0);
        m_rig->drag(m_rig->at(60, 60) + outside, m_rig->at(0, 60) + outside, Qt::ControlModifier);
        QCOMPARE(m_rig->log.first(), "Scale Keys");
        QCOMPARE(m_rig->key(1), Vec3(-30, 100, 0));
        QCOMPARE(m_rig->key(2), Vec3(0, 60, 0));
    }

    void handlesTurnBreakAndWeigh()
    {
        const QPoint key = m_rig->at(0, 100);
        const auto middle = [this] { return m_rig->curve().keys[1]; };
        m_rig->click(key);
        m_rig->press(Qt::Key_6);
        QCOMPARE(middle().leave, 0);
        m_rig->drag(key - QPoint(42, 0), m_rig->at(-20, 60));
        COMPARE_NEAR(middle().arrive, 2, 0.1);
        QCOMPARE(middle().leave, middle().arrive);

        m_rig->press(Qt::Key_6);
        m_rig->press(Qt::Key_3);
        m_rig->drag(key + QPoint(42, 0), m_rig->at(20, 60));
        COMPARE_NEAR(middle().leave, -2, 0.1);
        QCOMPARE(middle().arrive, 0);

        const double before = m_rig->curve().evaluate(25);
        m_rig->press(Qt::Key_W);
        COMPARE_NEAR(m_rig->curve().evaluate(25), before, 1e-6);
        m_rig->drag(m_rig->at(-20, 100), m_rig->at(-50, 100), Qt::ShiftModifier);
        COMPARE_NEAR(middle().arriveWeight.value_or(0), 50, 0.5);
    }

    void digitsSetTheStyle()
    {
        m_rig->click(m_rig->at(0, 100));
        const std::array styles{KeyStyle::Auto, KeyStyle::User, KeyStyle::Break, KeyStyle::Linear, KeyStyle::Constant};
        for (int i = 4; i >= 0; --i) {
            m_rig->press(Qt::Key(Qt::Key_1 + i));
            QCOMPARE(styleOf(m_rig->curve().keys[1]), styles[i]);
        }
        QCOMPARE(m_rig->curve(), m_rig->original[0].curve);
    }

    void extrapolationIsDrawnDashed()
    {
        m_rig->action("before.linear")->trigger();
        QCOMPARE(m_rig->curve().before, Extrapolation::Linear);
        QCOMPARE(m_rig->curve(1), m_rig->original[1].curve);
        const QImage image = m_rig->editor.canvas()->grab().toImage();
        const auto inkedShare = [&](int from, int to) {
            double inked = 0;
            for (int t = from; t < to; ++t) {
                const QColor color = image.pixelColor(m_rig->at(t, m_rig->curve().evaluate(t)));
                inked += color.red() > color.blue() + 10;
            }
            return inked / (to - from);
        };
        QVERIFY(inkedShare(-55, -5) > 0.95);
        COMPARE_NEAR(inkedShare(-90, -63), 0.5, 0.3);
    }

    void fieldsTakeExactNumbersAndRefuseOthers()
    {
        m_rig->click(m_rig->at(0, 100));
        m_rig->press(Qt::Key_Return);
        QVERIFY(m_rig->field("keyValue")->hasFocus());
        m_rig->enter("keyValue", "12.345");
        m_rig->enter("keyTime", "75.5");
        QCOMPARE(m_rig->key(2), Vec3(75.5, 12.345, 0));
        QVERIFY(m_rig->editor.canvas()->hasFocus());
        m_rig->log.clear();
        for (const char *text : {"60", "nan", "1e99", "abc"}) {
            m_rig->enter("keyTime", text);
            QCOMPARE(m_rig->field("keyTime")->text(), "75.5");
        }
        QVERIFY(m_rig->log.isEmpty());
    }

    void aTypedValueGoesToItsKeyWhenAnotherIsClicked()
    {
        m_rig->click(m_rig->at(0, 100));
        m_rig->press(Qt::Key_Return);
        QTest::keyClicks(m_rig->field("keyValue"), "7");
        m_rig->click(m_rig->at(60, 60));
        QCOMPARE(m_rig->key(1).y, 7);
        QCOMPARE(m_rig->key(2).y, 60);
    }

    void keysAreCopiedPastedAndDuplicated()
    {
        m_rig->drag(m_rig->at(-80, 115), m_rig->at(10, 0));
        m_rig->press(Qt::Key_C, Qt::ControlModifier);
        m_rig->click(m_rig->at(30, -60));
        m_rig->mouse(QTest::MouseMove, m_rig->at(-10, 0));
        m_rig->press(Qt::Key_V, Qt::ControlModifier);
        COMPARE_NEAR(m_rig->key(3, 1), Vec3(50, 100, 0), 0.4);
        m_rig->press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(m_rig->key(0, 1), Vec3(-60, 20, 0));
        m_rig->press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(m_rig->curve(1).keys.size(), 8U);
        QCOMPARE(m_rig->curve(), m_rig->original[0].curve);

        auto *cutShort = new QMimeData;
        const QString format = "application/x-jibarm-keys";
        cutShort->setData(format, QApplication::clipboard()->mimeData()->data(format).chopped(5));
        QApplication::clipboard()->setMimeData(cutShort);
        m_rig->log.clear();
        m_rig->press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(m_rig->log.isEmpty());
    }

    void itsKeysOutrankTheWindowsShortcuts()
    {
        QAction rival;
        rival.setShortcut(Qt::Key_Delete);
        m_rig->editor.addAction(&rival);
        const QSignalSpy triggered(&rival, &QAction::triggered);
        m_rig->click(m_rig->at(0, 100));
        m_rig->press(Qt::Key_Delete);
        QCOMPARE(m_rig->curve().keys.size(), 2U);
        QVERIFY(triggered.isEmpty());
    }

    void panZoomAndFrame()
    {
        const QPoint home = m_rig->at(0, 100);
        const QPoint step(30, 20);
        m_rig->drag(home, home + step, {}, Qt::MiddleButton);
        m_rig->drag(home, home + step, {}, Qt::RightButton);
        QCOMPARE(m_rig->at(0, 100), home + 2 * step);
        QVERIFY(!QApplication::activePopupWidget());

        const QPointF fixed = m_rig->editor.positionOf(0, 0);
        const int right = m_rig->at(30, 0).x();
        QWheelEvent wheel(fixed, {}, {}, {0, 240}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(m_rig->editor.canvas(), &wheel);
        QCOMPARE(m_rig->at(0, 0), fixed.toPoint());
        QVERIFY(m_rig->at(30, 0).x() > right + 20);

        m_rig->press(Qt::Key_A);
        QCOMPARE(m_rig->at(0, 100), home);
        m_rig->drag(m_rig->at(-80, 115), m_rig->at(10, 0));
        m_rig->press(Qt::Key_F);
        QVERIFY(m_rig->at(0, 0).x() - m_rig->at(-60, 0).x() > 0.8 * m_rig->editor.canvas()->width());
        QVERIFY(m_rig->log.isEmpty());
    }

    void theRulerDragsTheLiveInput()
    {
        const QSignalSpy dragged(&m_rig->editor, &CurveEditor::liveInputDragged);
        m_rig->editor.setLiveInput(-20);
        QVERIFY(dragged.isEmpty());
        m_rig->drag({m_rig->at(45, 0).x(), 8}, {m_rig->at(95, 0).x(), 8});
        COMPARE_NEAR(dragged.first().first().toDouble(), 45, 0.4);
        QCOMPARE(dragged.last().first().toDouble(), 90);
        QVERIFY(m_rig->log.isEmpty());
    }

    void aHiddenCurveIsLeftAlone()
    {
        auto *legend = m_rig->editor.findChild<QListWidget *>();
        const QRect row = legend->visualItemRect(legend->item(0));
        QTest::mouseClick(legend->viewport(), Qt::LeftButton, {}, {row.left() + 10, row.center().y()});
        m_rig->press(Qt::Key_A, Qt::ControlModifier);
        m_rig->press(Qt::Key_Delete);
        QCOMPARE(m_rig->curve(), m_rig->original[0].curve);
        QVERIFY(m_rig->curve(1).keys.empty());
    }

    void withNoCurvesNothingIsEdited()
    {
        m_rig->editor.setCurves({});
        m_rig->mouse(QTest::MouseDClick, {200, 100});
        m_rig->press(Qt::Key_Insert);
        m_rig->editor.repaint();
        QVERIFY(m_rig->log.isEmpty());
        QVERIFY(!m_rig->field("keyValue")->isEnabled());
    }

    void randomUseKeepsCurvesSound()
    {
        std::mt19937 random(1);
        const auto below = [&](size_t limit) { return int(random() % limit); };
        const std::array<Qt::KeyboardModifiers, 3> modifiers{Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier};
        const QList<QAction *> actions = m_rig->editor.canvas()->actions();
        for (int i = 0; i < 600; ++i) {
            const QPoint anywhere(60 + below(500), 25 + below(150));
            const std::vector<CurveKey> keys = m_rig->curve(below(2)).keys;
            const CurveKey key = keys.empty() ? CurveKey() : keys[below(keys.size())];
            const QPoint onKey = m_rig->at(key.t, key.v);
            const bool reachable = m_rig->editor.canvas()->rect().contains(onKey);
            if (i % 3 == 0)
                actions[below(actions.size())]->trigger();
            else if (i % 7 == 0)
                m_rig->mouse(QTest::MouseDClick, anywhere);
            else
                m_rig->drag(reachable && i % 2 ? onKey : QPoint(60 + below(500), 30), anywhere, modifiers[below(3)]);
            QCoreApplication::processEvents();
            QCOMPARE(m_rig->log.size() % 2, 0);
            for (const NamedCurve &named : m_rig->document) {
                QVERIFY(timesIncrease(named.curve));
                for (const CurveKey &each : named.curve.keys)
                    QVERIFY(std::abs(each.v) <= 200 && std::isfinite(each.t + each.arrive + each.leave));
            }
        }
        QVERIFY(m_rig->log.size() > 200);
    }

    void scalingKeysScalesTheWholeShape()
    {
        Curve curve = m_rig->curve();
        setWeighted(curve, {1}, true);
        moveHandle(curve, 1, Side::Leave, {45, 130});
        Curve scaled = curve;
        transformKeys(scaled, {0, 1, 2}, {.scale = {0.5, -3}});
        for (int t = -60; t <= 60; t += 5)
            COMPARE_NEAR(scaled.evaluate(0.5 * t), -3 * curve.evaluate(t), 1e-6);
    }

private:
    std::unique_ptr<CurveRig> m_rig;
};

JIBARM_TEST(curve_editor, CurveEditorTest)
#include "CurveEditorTest.moc"
