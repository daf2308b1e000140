#include "ShellTest.h"

#include "editor/document/AssetEdits.h"
#include "editor/shell/Preferences.h"

#include <QDir>
#include <QProcess>
#include <QTreeWidget>

namespace jibarm {

namespace fs = std::filesystem;

void ShellTest::failedSaveKeepsFilesAndEdits()
{
    openWindow();
    const std::string before = onDisk("modes/aim.json");
    document().set(fovOf("aim"), 41);
    document().set(fovOf("death"), 42);
    QVERIFY(m_window->isWindowModified());
    // A file where a folder is needed stops even the superuser.
    m_scratch->write("game/modifiers", "");
    addStarterAsset(document(), AssetKind::Modifier);
    m_answers = QStringList{"OK"};
    QTest::keyClick(m_window.get(), Qt::Key_S, Qt::ControlModifier);
    QVERIFY(m_asked.value(0).contains("modifiers: cannot make this folder"));
    QCOMPARE(onDisk("modes/aim.json"), before);
    QCOMPARE(QDir(path("modes")).entryList(QDir::Files).size(), 3);
    QVERIFY(m_window->isWindowModified());

    fs::remove(path("modifiers"));
    trigger("file.save");
    QVERIFY(!m_window->isWindowModified());
    QCOMPARE(openDocument()->value(fovOf("death")), Json(42));
}

void ShellTest::outsideChangesReload()
{
    openWindow();
    document().set(fovOf("death"), 42);
    writeMode("aim", 51);
    QTRY_COMPARE(document().value(fovOf("aim")), Json(51));
    for (const int fov : {52, 53}) {
        writeMode("aim", fov);
        QVERIFY(!writeFiles({{path("modes/aim.json"), onDisk("modes/aim.json") + "\n"}}));
        QTRY_COMPARE(document().value(fovOf("aim")), Json(fov));
    }

    m_scratch->write("game/modes/aim.json", "{ half");
    QTRY_VERIFY(!document().compiled().cameras);
    QCOMPARE(document().value(fovOf("aim")), Json(53));
    writeMode("aim", 54);
    QTRY_VERIFY(document().compiled().cameras);

    m_scratch->write("game/more/deep/extra.json", R"({"kind": "shake", "version": 1, "id": "extra"})");
    QTRY_VERIFY(assetRow("extra"));
    fs::remove(path("more/deep/extra.json"));
    QTRY_VERIFY(!assetRow("extra"));
    QCOMPARE(document().unsavedAssets().size(), 1U);
    QCOMPARE(document().value(fovOf("death")), Json(42));
    QVERIFY(m_asked.isEmpty());
}

void ShellTest::conflictsAreAskedAbout()
{
    openWindow();
    document().set(fovOf("aim"), 41);
    m_answers = QStringList{"Load from disk"};
    writeMode("aim", 51);
    QTRY_COMPARE(document().value(fovOf("aim")), Json(51));
    QVERIFY(m_asked.value(0).contains("modes/aim.json"));
    QVERIFY(!document().isModified());
    trigger("edit.undo");
    QCOMPARE(document().value(fovOf("aim")), Json(41));

    m_answers = QStringList{"Keep mine"};
    fs::remove(path("modes/aim.json"));
    QTRY_COMPARE(m_asked.size(), 2);
    trigger("file.save");
    QCOMPARE(openDocument()->value(fovOf("aim")), Json(41));

    // The same new file on both sides.
    renameAsset(document(), fovOf("death").asset, "end");
    m_answers = QStringList{"Keep mine"};
    writeMode("end", 55);
    QTRY_COMPARE(m_asked.size(), 3);
    trigger("file.save");
    QVERIFY(!exists(path("modes/death.json")));
    QCOMPARE(Json::parse(onDisk("modes/end.json")), *document().asset(fovOf("end").asset)->json);
}

void ShellTest::savingAsksBeforeItLosesAnything()
{
    openWindow();
    // These changes come too late for the watcher.
    document().set(fovOf("aim"), 42);
    writeMode("aim", 52);
    m_answers = QStringList{"Decide later"};
    trigger("file.save");
    QCOMPARE(openDocument()->value(fovOf("aim")), Json(52));
    m_answers = QStringList{"Keep mine"};
    trigger("file.save");
    QCOMPARE(openDocument()->value(fovOf("aim")), Json(42));

    document().set(fovOf("aim"), 43);
    m_scratch->write("game/modes/aim.json", "<<<<<<< ours");
    m_answers = QStringList{"Cancel", "Save anyway"};
    trigger("file.save");
    QCOMPARE(onDisk("modes/aim.json"), "<<<<<<< ours");
    trigger("file.save");
    QVERIFY(document().compiled().cameras);
    QCOMPARE(m_asked.size(), 4);

    // Another tool's file has taken the name of one that is not saved yet.
    addStarterAsset(document(), AssetKind::Modifier);
    m_scratch->write("game/modifiers/modifier.json", "[]");
    m_answers = QStringList{"Cancel"};
    trigger("file.save");
    QCOMPARE(onDisk("modifiers/modifier.json"), "[]");
}

void ShellTest::closingAsks()
{
    m_preferences->autosaveInterval = std::chrono::milliseconds(10);
    const QDir copies(m_preferences->recoveryFolder());
    openWindow();
    document().set(fovOf("aim"), 41);
    QTRY_VERIFY(!copies.entryList({"*.json"}).isEmpty());
    m_answers = QStringList{"Cancel", "Discard", "Save"};
    QVERIFY(!m_window->close());
    QVERIFY(m_window->close());
    QVERIFY(copies.entryList({"*.json"}).isEmpty());

    openWindow();
    QCOMPARE(document().value(fovOf("aim")), Json(70));
    document().set(fovOf("aim"), 42);
    QVERIFY(m_window->close());
    QCOMPARE(openDocument()->value(fovOf("aim")), Json(42));
}

void ShellTest::vanishedProjectCanBeSavedAgain()
{
    openWindow();
    const std::string before = onDisk("modes/aim.json");
    fs::remove_all(path());
    QTRY_VERIFY(m_window->isWindowModified());
    trigger("file.save");
    QCOMPARE(onDisk("modes/aim.json"), before);
    QCOMPARE(openDocument()->assets().size(), document().assets().size());
}

void ShellTest::workIsRecoveredAfterAKill()
{
    // The other editor has the same layout, so this window tells where to click in it.
    openWindow();
    QTreeWidgetItem *row = assetRow("aim");
    const QTreeWidget *tree = row->treeWidget();
    const QPoint place = tree->viewport()->mapTo(m_window.get(), tree->visualItemRect(row).center());
    m_window.reset();

    QProcess editor;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_CONFIG_HOME", m_scratch->path("config").c_str());
    environment.insert("QT_QPA_PLATFORM", "xcb");
    editor.setProcessEnvironment(environment);
    editor.start(JIBARM_EDITOR, {"--autosave", "0.05", path().c_str()});
    QVERIFY(editor.waitForStarted());
    const QString script = QString("60 xdotool search --sync --all --onlyvisible --pid %1 --name Jibarm$ "
                                   "windowfocus --sync mousemove --window %@ %2 %3 click 1")
                               .arg(editor.processId())
                               .arg(place.x())
                               .arg(place.y());
    QCOMPARE(QProcess::execute("timeout", script.split(' ')), 0);
    QCOMPARE(QProcess::execute("xdotool", {"key", "ctrl+d"}), 0);
    QTRY_VERIFY_WITH_TIMEOUT(!QDir(m_preferences->recoveryFolder()).entryList({"*.json"}).isEmpty(), 60'000);

    // While it lives, its work is not ours to take.
    openWindow();
    QVERIFY(m_asked.isEmpty());
    editor.kill();
    QVERIFY(editor.waitForFinished());
    QCOMPARE(editor.exitStatus(), QProcess::CrashExit);
    QVERIFY(!exists(path("modes/aim_copy.json")));

    m_answers = QStringList{"Decide later", "Recover"};
    openWindow();
    QTRY_COMPARE(m_asked.size(), 1);
    QVERIFY(m_asked[0].contains("modes/aim_copy.json"));
    QVERIFY(!document().isModified());
    openWindow();
    QTRY_COMPARE(document().value(fovOf("aim_copy")), Json(70));
    trigger("file.save");
    QVERIFY(exists(path("modes/aim_copy.json")));
    QVERIFY(QDir(m_preferences->recoveryFolder()).entryList({"*.json"}).isEmpty());
}

} // namespace jibarm
