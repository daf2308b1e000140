#include "editor/audit/AuditPanel.h"

#include "../ViewportBench.h"
#include "analysis/audit/AuditJson.h"
#include "editor/audit/FloorPlan.h"
#include "editor/audit/HeatLayer.h"
#include "editor/render/Drawable.h"
#include "support/Check.h"
#include "support/Main.h"

#include <QProgressBar>
#include <QToolButton>
#include <QTreeWidget>

using namespace jibarm;
using namespace jibarm::test;

namespace {

class AuditBench : public ViewportBench
{
public:
    explicit AuditBench(const std::string &templateName = "shooter")
        : ViewportBench(templateName), panel(new AuditPanel(*document, preview, free()))
    {
        panel->setMinimumHeight(220);
        qobject_cast<QGridLayout *>(window.layout())->addWidget(panel, 2, 0, 1, 2);
        document->set(setting("spacing"), 300);
        if (templateName == "shooter")
            document->set(setting("modes"), Json::array({"shoulder", "aim"}));
    }

    FieldRef setting(const char *key) const { return FieldRef{document->find(AssetKind::Project), "/audit"} / key; }
    bool audit() const
    {
        trigger("audit.run");
        return QTest::qWaitFor([this] { return !find<QProgressBar>("audit.progress")->isVisible(); }, 10 * patience) &&
               panel->report();
    }
    QTreeWidget &list() const { return *find<QTreeWidget>("audit.places"); }
    QString status() const { return find<QLabel>("audit.status")->text(); }
    void clickRow(int row) const
    {
        list().scrollToItem(list().topLevelItem(row));
        mouse(QTest::MouseClick, *list().viewport(), list().visualItemRect(list().topLevelItem(row)).center());
    }

    /// Whether the preview shows the very frame that the audit judged.
    bool isAt(size_t index) const
    {
        const AuditReport &report = *panel->report();
        const Fault &fault = report.findings.at(index).worst;
        Playtest judged(report.scene.cameras, report.scene.scenery, report.takeOf(report.findings[index]),
                        report.scene.aspect);
        for (int frame = 1; frame <= std::lround(fault.time * 60); ++frame)
            judged.advanceTo(frame / 60.0);
        return QTest::qWaitFor(
            [&] {
                return preview.isTakeSettled() && glm::distance(playtest().subject().position, fault.position) < 1e-3 &&
                       glm::distance(camera().view().position, judged.camera().view().position) < 1e-3;
            },
            patience);
    }

    AuditPanel *panel;
};

} // namespace

class AuditPanelTest : public QObject
{
    Q_OBJECT

private slots:
    void listsPlacesAndGoesToThem()
    {
        AuditBench bench;
        // Without the solver's smoothing, the course has pops to list.
        for (const char *mode : {"shoulder", "aim"})
            bench.document->set(bench.field(mode, "/collision/maxHidden"), 0);
        QVERIFY(bench.isReady && bench.audit());
        const AuditReport &report = *bench.panel->report();
        const size_t last = report.findings.size() - 1;
        QCOMPARE(bench.list().topLevelItemCount(), int(last + 1));
        QVERIFY(report.count(FaultKind::Collapsed) > 0 && report.count(FaultKind::Pop) > 0);
        QVERIFY(std::ranges::is_sorted(report.findings, std::greater(), &Finding::score));

        bench.clickRow(int(last));
        QVERIFY(bench.isAt(last));
        QCOMPARE(bench.document->asset(bench.document->selection().asset)->id, report.modeOf(report.findings[last]));
        bench.clickRow(0);
        QVERIFY(bench.isAt(0));
        bench.key(QTest::Click, Qt::Key_Down);
        QVERIFY(bench.isAt(1));

        auto *plan = bench.find<FloorPlan>();
        bench.mouse(QTest::MouseClick, *plan, plan->pins().front().pixel);
        QVERIFY(bench.isAt(0));
        QCOMPARE(bench.list().currentItem()->text(0), "1");

        // The heat map is in the picture, and its pins lead to places too.
        bench.clickRow(int(last));
        QVERIFY(bench.isAt(last));
        auto *heat = bench.find<HeatLayer>();
        const std::vector<AuditPin> pins = heat->pins(bench.free());
        QVERIFY(!pins.empty());
        bench.preview.playTake({});
        bench.mouse(QTest::MouseClick, bench.free(), pins.front().pixel);
        QVERIFY(bench.isAt(pins.front().finding));
        const QImage heated = bench.free().picture();
        const size_t tiles = heat->mesh()->triangles.size();
        bench.trigger("audit.heat");
        QVERIFY(!heated.isNull() && bench.free().picture() != heated);
        bench.trigger("audit.heat");

        bench.click(bench.find<QToolButton>("audit.pop"));
        QCOMPARE(size_t(bench.list().topLevelItemCount()), last + 1 - report.count(FaultKind::Pop));
        QVERIFY(heat->mesh()->triangles.size() < tiles);
        bench.choose("audit.mode", "death");
        QCOMPARE(bench.list().topLevelItemCount(), 0);

        QVERIFY(!bench.panel->saveReport(bench.scratch.path("audit.html")));
        QVERIFY(contentsOf(bench.scratch.path("audit.html")).starts_with("<!DOCTYPE html>"));
        QVERIFY(!bench.panel->saveReport(bench.scratch.path("audit.json")));
        QCOMPARE(Json::parse(contentsOf(bench.scratch.path("audit.json")))["findings"].size(), last + 1);
        QVERIFY(bench.panel->saveReport(bench.document->root() / "jibarm.json"));

        QVERIFY(!bench.status().contains("Edited"));
        bench.document->set(bench.field("aim", "/lens/fov"), 50);
        QVERIFY(bench.status().contains("Edited"));
        bench.document->undoStack().undo();
        QVERIFY(!bench.status().contains("Edited"));
    }

    void stagesASequence()
    {
        AuditBench bench("dialogue");
        bench.document->set(bench.setting("spacing"), 700);
        bench.document->set(bench.setting("yaws"), 1);
        bench.document->set(bench.field("door", "/aim/offset"), Json::array({0, 90, 0}));
        bench.choose("audit.subject", "reveal");
        QVERIFY(bench.isReady && bench.audit());
        QVERIFY2(bench.status().contains("works in 0%"), qPrintable(bench.status()));
        QCOMPARE(bench.find<QComboBox>("audit.subject")->currentText(), "reveal");
        bench.clickRow(0);
        QVERIFY(bench.isAt(0));
        QVERIFY(bench.camera().rig().sequencer().sequence());
        QVERIFY(!bench.find<QWidget>("audit:accept")->isVisible());
    }

    void anIncompleteAuditFails()
    {
        AuditBench bench;
        bench.document->set(bench.setting("maxArea"), 10);
        QVERIFY(bench.isReady && bench.audit());
        QVERIFY(bench.status().startsWith("Failed") && bench.status().contains("[stopped-early]"));
    }

    void cancelsAndClosesWhileRunning()
    {
        AuditBench bench;
        bench.document->set(bench.setting("spacing"), 20);
        bench.trigger("audit.run");
        QVERIFY(bench.find<QProgressBar>("audit.progress")->isVisible());
        QTRY_VERIFY_WITH_TIMEOUT(bench.status().contains("Trying"), 10 * patience);
        bench.trigger("audit.run");
        QVERIFY(!bench.find<QProgressBar>("audit.progress")->isVisible());
        QVERIFY(!bench.panel->report());
        bench.trigger("audit.run");
    }
};

JIBARM_TEST(audit_panel, AuditPanelTest)
#include "AuditPanelTest.moc"
