#include "editor/NewDocument.h"
#include "editor/curves/CurveImportDialog.h"
#include "editor/levels/ImportLevel.h"
#include "editor/shell/MainWindow.h"
#include "support/Files.h"
#include "support/Main.h"
#include "support/Process.h"
#include "world/HardLevels.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QStatusBar>
#include <QTest>
#include <QTimer>

using namespace jibarm;
using namespace jibarm::test;

/// Curve tables, exports on saving and level imports, in the real window.
class TransfersTest : public QObject
{
    Q_OBJECT

    Document &document() { return m_window->document(); }
    FieldRef field(const std::string &pointer) { return {document().find(AssetKind::Mode, "aim"), pointer}; }
    QAction &action(const QString &name) { return *m_window->findChild<QAction *>(name); }
    /// Runs the command, and gives any file dialog this file of the scratch folder.
    void trigger(const QString &name, const std::string &file = {});
    void answerDialog();

    std::optional<Scratch> m_scratch;
    std::unique_ptr<MainWindow> m_window;
    QString m_file;
    QString m_told; ///< What the message boxes said.
    std::function<void(QDialog &)> m_route;

private slots:
    void init();
    void cleanup();
    void aTableIsImportedAsOneStep();
    void curvesOnShowAreExportedAndComeBack();
    void aVectorCurveKeepsItsTangents();
    void unitsMustSuitTheFieldAndTheInput();
    void unusableTablesAreExplained();
    void savingExportsWhenTheProjectAsks();
    void cancelingAnImportEndsItsProcess();
    void anImplausibleSizeIsPointedOut();
};

void TransfersTest::trigger(const QString &name, const std::string &file)
{
    m_file = m_scratch->path(file).c_str();
    m_told.clear();
    QTimer answering;
    connect(&answering, &QTimer::timeout, this, &TransfersTest::answerDialog);
    answering.start(10);
    action(name).trigger();
}

void TransfersTest::answerDialog()
{
    QWidget *dialog = QApplication::activeModalWidget();
    if (auto *box = qobject_cast<QMessageBox *>(dialog)) {
        m_told += box->text() + box->informativeText();
        box->defaultButton()->click();
    } else if (qobject_cast<QFileDialog *>(dialog)) {
        auto *name = dialog->findChild<QLineEdit *>("fileNameEdit");
        name->setText(m_file);
        QTest::keyClick(name, Qt::Key_Return);
    } else if (auto *routes = qobject_cast<CurveImportDialog *>(dialog)) {
        if (m_route)
            m_route(*routes);
        QTest::mouseClick(routes->findChild<QPushButton *>("curveImport:accept"), Qt::LeftButton);
        if (routes->isVisible())
            routes->reject();
    }
}

void TransfersTest::init()
{
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    m_scratch.emplace();
    m_route = {};
    m_window = std::make_unique<MainWindow>(newDocument(m_scratch->path("game"), "shooter"));
    m_window->show();
    document().select(field(""));
}

void TransfersTest::cleanup()
{
    m_window.reset();
}

void TransfersTest::aTableIsImportedAsOneStep()
{
    m_scratch->write("t.csv", "Curves;;\n---;-45;45\nOffsetX;-100;-200,5\nZoom;50;60\nOther;1;2\nBad;1;?\n");
    const std::string before = document().value(field("")).dump();
    m_route = [](QDialog &dialog) {
        const auto box = [&](const QString &name) { return dialog.findChild<QComboBox *>("curveImport:" + name); };
        VERIFY_CONTAINS(dialog.findChild<QLabel *>("curveImport:notes")->text(), "Line 6");
        QCOMPARE(box("OffsetX")->currentText(), "Arm offset X");
        QCOMPARE(box("Zoom")->currentText(), "Leave out");
        box("Zoom")->setCurrentText("Arm offset X");
        QVERIFY(!dialog.findChild<QPushButton *>("curveImport:accept")->isEnabled());
        box("Zoom")->setCurrentText("Lens FOV");
        box("over")->setCurrentText("speed");
        box("interpolation")->setCurrentText("Cubic");
    };
    trigger("curves.import", "t.csv");
    const Mode &aim =
        document().compiled().cameras->modes.at(size_t(document().compiled().symbols.find(NameKind::Mode, "aim")));
    QCOMPARE(aim.lens.fov.over.name, "speed");
    QCOMPARE(aim.lens.fov.curve.evaluate(45), 60);
    QCOMPARE(aim.lens.fov.curve.keys.at(0).interpolation, Interpolation::Cubic);
    QCOMPARE(aim.arm.offset[0].curve.evaluate(45), -200.5);
    QCOMPARE(document().undoStack().count(), 1);
    document().undoStack().undo();
    QCOMPARE(document().value(field("")).dump(), before);
}

void TransfersTest::curvesOnShowAreExportedAndComeBack()
{
    const Json curve = Json::parse(R"({"over": "pitch", "keys": [{"t": -0.25, "v": -90}, {"t": 30, "v": -150}]})");
    document().set(field("/arm/offset/0"), curve);
    trigger("curves.export", "aim.json");
    VERIFY_CONTAINS(m_told, "tangents are lost");
    VERIFY_CONTAINS(contentsOf(m_scratch->path("aim.json")).c_str(),
                    R"({"Name": "arm.offset.x", "-0.25": -90, "30": -150})");
    trigger("curves.export", "plain");
    QVERIFY(contentsOf(m_scratch->path("plain.csv")).starts_with("---,"));

    document().set(field("/arm/offset/0"), -10);
    m_route = [](QDialog &dialog) { dialog.findChild<QComboBox *>("curveImport:interpolation")->setCurrentIndex(2); };
    trigger("curves.import", "aim.json");
    QCOMPARE(document().value(field("/arm/offset/0/keys/1/v")).dump(), "-150");
    QCOMPARE(document().value(field("/arm/offset/0/keys")).size(), 2U);
}

void TransfersTest::aVectorCurveKeepsItsTangents()
{
    m_scratch->write("offset.json", R"([{"Type": "CurveVector", "Properties": {"FloatCurves[2]": {"Keys": [
        {"InterpMode": "RCIM_Cubic", "TangentMode": "RCTM_Break", "Time": -80, "Value": 60, "LeaveTangent": -2},
        {"InterpMode": "RCIM_Constant", "Time": 80, "Value": 10}], "PreInfinityExtrap": "RCCE_Linear"}}}])");
    trigger("curves.import", "offset.json");
    QCOMPARE(document().value(field("/arm/offset/2/keys/0/leave")).dump(), "-2");
    QCOMPARE(document().value(field("/arm/offset/2/keys/1/interp")).dump(), R"("constant")");
    QCOMPARE(document().value(field("/arm/offset/2/before")).dump(), R"("linear")");
    QCOMPARE(document().value(field("/arm/offset/1/keys/0/v")).dump(), "0");
}

void TransfersTest::unitsMustSuitTheFieldAndTheInput()
{
    m_scratch->write("t.csv", "Time (ms),Fov (m)\n0,1\n500,2\n");
    m_route = [](QDialog &dialog) {
        const auto box = [&](const QString &name) { return dialog.findChild<QComboBox *>("curveImport:" + name); };
        const auto *verdict = dialog.findChild<QLabel *>("curveImport:verdict");
        VERIFY_CONTAINS(verdict->text(), "lens.fov takes angles");
        QVERIFY(!dialog.findChild<QPushButton *>("curveImport:accept")->isEnabled());
        box("Fov")->setCurrentText("Arm offset Z");
        box("over")->setCurrentText("pitch");
        VERIFY_CONTAINS(verdict->text(), "durations, which pitch is not");
        box("over")->setCurrentIndex(0);
    };
    trigger("curves.import", "t.csv");
    QCOMPARE(document().value(field("/arm/offset/2/over")).dump(), R"("modeTime")");
    QCOMPARE(document().value(field("/arm/offset/2/keys/1/t")).dump(), "0.5");
    QCOMPARE(document().value(field("/arm/offset/2/keys/1/v")).dump(), "200");
}

void TransfersTest::unusableTablesAreExplained()
{
    m_scratch->write("t.csv", "---,1,1\nfov,2,3\n");
    trigger("curves.import", "t.csv");
    VERIFY_CONTAINS(m_told, "the time 1 is given twice");
    document().select({document().find(AssetKind::Take, "tour")});
    QVERIFY(!action("curves.export").isEnabled());
    trigger("curves.import", "t.csv");
    VERIFY_CONTAINS(m_told, "Select a mode");
    QCOMPARE(document().undoStack().count(), 0);
}

void TransfersTest::savingExportsWhenTheProjectAsks()
{
    const auto exportedFov = [&](const std::string &folder) {
        const Compiled loaded = loadExport(contentsOf(m_scratch->path(folder + "/modes/aim.json")), "aim.json");
        return loaded.cameras ? loaded.cameras->modes.at(0).lens.fov.constant : -1;
    };
    const auto saveFov = [&](int fov) {
        document().set(field("/lens/fov"), fov);
        trigger("file.save");
    };
    saveFov(41);
    QVERIFY(!exists(m_scratch->path("game/export")));
    trigger("file.exportOnSave");
    saveFov(42);
    QCOMPARE(exportedFov("game/export"), 42);
    VERIFY_CONTAINS(m_window->statusBar()->currentMessage(), "Saved 2 files. Exported cameras.json");

    saveFov(999);
    QVERIFY(!document().isModified() && m_told.isEmpty());
    QCOMPARE(exportedFov("game/export"), 42);
    VERIFY_CONTAINS(m_window->statusBar()->currentMessage(), "Nothing was exported");

    const FieldRef folder{document().find(AssetKind::Project), "/export/folder"};
    document().set(folder, "../Content/Cameras");
    saveFov(43);
    QCOMPARE(exportedFov("Content/Cameras"), 43);
    document().set(folder, "jibarm.json/inside");
    saveFov(44);
    QVERIFY(!document().isModified());
    VERIFY_CONTAINS(m_told, "The export failed");

    QVERIFY(action("file.exportOnSave").isChecked());
    trigger("file.exportOnSave");
    saveFov(45);
    QVERIFY(!action("file.exportOnSave").isChecked() && m_told.isEmpty());
}

void TransfersTest::cancelingAnImportEndsItsProcess()
{
    constexpr int patience = 60'000;
    LevelLoader &levels = m_window->preview().levels();
    QTRY_COMPARE_WITH_TIMEOUT(levels.state(), LevelLoader::State::Ready, patience);
    const std::shared_ptr<const Level> course = levels.level();
    // A stand-in that never ends by itself shows that it is the editor that ends it.
    const QByteArray importer = qgetenv("JIBARM_IMPORTER");
    const auto restore = qScopeGuard([&] { qputenv("JIBARM_IMPORTER", importer); });
    permissions(m_scratch->write("hang", "#!/bin/sh\nexec cat\n"), std::filesystem::perms::owner_all);
    qputenv("JIBARM_IMPORTER", m_scratch->path("hang").c_str());

    importLevel(document(), m_scratch->write("endless.dae", endlessDae()));
    QTRY_COMPARE_WITH_TIMEOUT(childProcesses().size(), 1, patience);
    m_window->findChild<QWidget *>("viewport.levelNotice")->findChild<QAbstractButton *>()->click();
    QCOMPARE(levels.state(), LevelLoader::State::Canceled);
    QTRY_COMPARE_WITH_TIMEOUT(childProcesses().size(), 0, patience);
    QCOMPARE(levels.level(), course);

    levels.reload();
    QTRY_COMPARE_WITH_TIMEOUT(childProcesses().size(), 1, patience);
    m_window.reset();
    QTRY_COMPARE_WITH_TIMEOUT(childProcesses().size(), 0, patience);
}

void TransfersTest::anImplausibleSizeIsPointedOut()
{
    const auto *notice = m_window->findChild<QWidget *>("viewport.levelNotice");
    importLevel(document(), m_scratch->write("yard.obj", "v -9000 0 -9000\nv -9000 0 9000\nv 9000 0 0\nf 1 2 3\n"));
    QTRY_COMPARE_WITH_TIMEOUT(m_window->preview().levels().state(), LevelLoader::State::Ready, 60'000);
    VERIFY_CONTAINS(notice->findChild<QLabel *>()->text(), "yard.obj: the level is 18 km across");
    QCOMPARE(notice->findChild<QAbstractButton *>()->text(), "Dismiss");
    notice->findChild<QAbstractButton *>()->click();
    QVERIFY(notice->isHidden());
}

JIBARM_TEST(transfers, TransfersTest)
#include "TransfersTest.moc"
