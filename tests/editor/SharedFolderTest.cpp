#include "ShellTest.h"

#include "Hands.h"
#include "editor/document/AssetEdits.h"
#include "editor/shell/Preferences.h"

#include <QDir>
#include <QStatusBar>

// The editor in a folder that git, other tools and other people also change.

namespace jibarm {

namespace fs = std::filesystem;

namespace {

std::string replaced(std::string text, const std::string &from, const std::string &to)
{
    return text.replace(text.find(from), from.size(), to);
}

} // namespace

void ShellTest::anEditChangesOnlyItsOwnText()
{
    const std::string typed = "\xEF\xBB\xBF// Agreed with art\r\n{\r\n\t\"Kind\": \"mode\", \"version\": 1.0,\r\n"
                              "\t\"id\": \"aim\",\r\n\t\"lens\": {\"FOV\": 70 /* on a pad */, \"near\": \"12\",},\r\n}";
    m_scratch->write("game/modes/aim.json", typed);
    openWindow();
    document().set(fovOf("aim"), 41);
    duplicateAsset(document(), fovOf("aim").asset);
    trigger("file.save");
    QCOMPARE(onDisk("modes/aim.json"), replaced(typed, "70", "41"));
    QVERIFY(onDisk("modes/aim_copy.json").find("41 /* on a pad */") != std::string::npos);
}

void ShellTest::undoLeavesWhatCameFromDisk()
{
    openWindow();
    const std::string shoulder = onDisk("modes/shoulder.json");
    const std::string pulled = replaced(shoulder, "\"time\": 0.5", "\"time\": 2.5 /* slower */");
    document().set(fovOf("shoulder"), 95);
    document().set(fovOf("death"), 96);
    m_scratch->write("game/modes/shoulder.json", pulled);
    writeMode("zoom", 30);
    writeMode("aim", 55);
    fs::remove(path("takes/tour.json"));
    QTRY_VERIFY(assetRow("zoom") && !assetRow("tour"));
    QCOMPARE(document().undoStack().count(), 2);
    trigger("file.save");
    QCOMPARE(onDisk("modes/shoulder.json"), replaced(pulled, "\"fov\": 80", "\"fov\": 95"));

    // Someone changes the very value that the last step set.
    m_scratch->write("game/modes/death.json", replaced(onDisk("modes/death.json"), "96", "97"));
    QTRY_COMPARE(document().value(fovOf("death")), Json(97));
    trigger("edit.undo");
    QVERIFY(m_window->statusBar()->currentMessage().endsWith("since: modes/death.json"));
    trigger("edit.undo");
    trigger("file.save");
    QCOMPARE(onDisk("modes/shoulder.json"), pulled);
    for (const auto &[mode, fov] : {std::pair("death", 97), {"zoom", 30}, {"aim", 55}})
        QCOMPARE(openDocument()->value({openDocument()->find(AssetKind::Mode, mode), "/lens/fov"}), Json(fov));
    QVERIFY(!exists(path("takes/tour.json")));
    QVERIFY(m_asked.isEmpty());
}

void ShellTest::undoKeepsAFileThatOthersHaveBuiltOn()
{
    openWindow();
    duplicateAsset(document(), fovOf("aim").asset);
    document().edit("Delete", [&](Edit &edit) { edit.remove(fovOf("death").asset); });
    trigger("file.save");
    writeMode("aim_copy", 31);
    writeMode("death", 32);
    QTRY_COMPARE(document().value(fovOf("death")), Json(32));
    const std::string built = onDisk("modes/aim_copy.json") + onDisk("modes/death.json");
    for (const int step : {0, 2}) {
        document().undoStack().setIndex(step);
        trigger("file.save");
        QCOMPARE(onDisk("modes/aim_copy.json") + onDisk("modes/death.json"), built);
    }
}

void ShellTest::unreadableFilesHideNoOtherChange()
{
    fs::resize_file(m_scratch->write("game/profile.json", ""), largestFile + 1);
    fs::create_symlink("nowhere", path("compile_commands.json"));
    m_scratch->write("game/log.json", "{\"a\": 1}\n{\"a\": 2}");
    openWindow();
    writeMode("aim", 51);
    QTRY_COMPARE(document().value(fovOf("aim")), Json(51));
    QVERIFY(document().compiled().cameras);
    QCOMPARE(document().compiled().diagnostics.size(), 3U);

    // One of our own that cannot be opened is neither deleted nor overwritten.
    fs::resize_file(path("modes/death.json"), largestFile + 1);
    writeMode("aim", 52);
    QTRY_COMPARE(document().value(fovOf("aim")), Json(52));
    document().set(fovOf("death"), 42);
    m_answers = QStringList{"Cancel"};
    trigger("file.save");
    QCOMPARE(file_size(path("modes/death.json")), largestFile + 1);
}

void ShellTest::aBadTakeStopsNeitherPreviewNorExport()
{
    m_scratch->write("game/takes/twin.json", onDisk("takes/tour.json"));
    m_scratch->write("game/takes/cut.json", onDisk("takes/tour.json").substr(0, 200));
    openWindow();
    document().set(fovOf("shoulder"), 99);
    QTRY_VERIFY(m_window->preview().playtest());
    QTRY_COMPARE(m_window->preview().playtest()->camera().view().fov, 99.0);
    m_answers = QStringList{m_scratch->path().c_str()};
    trigger("file.export");
    QVERIFY(test::contentsOf(m_scratch->path("cameras.json")).find("\"fov\": 99") != std::string::npos);
}

void ShellTest::renamingKeepsLinksAndTraces()
{
    fs::rename(path("modes/aim.json"), m_scratch->path("shared.json"));
    fs::create_symlink("../../shared.json", path("modes/aim.json"));
    m_scratch->write("game/takes/tour.trace.csv", "accepted");
    m_scratch->write("game/takes/walk.trace.csv", "another take's");
    openWindow();
    renameAsset(document(), fovOf("aim").asset, "sights");
    renameAsset(document(), fovOf("death").asset, "aim");
    renameAsset(document(), document().find(AssetKind::Take, "tour"), "walk");
    trigger("file.save");
    QCOMPARE(fs::read_symlink(path("modes/sights.json")), "../../shared.json");
    QCOMPARE(Json::parse(test::contentsOf(m_scratch->path("shared.json")))["id"], Json("sights"));
    QCOMPARE(QDir(path("takes")).entryList(QDir::Files),
             QStringList({"walk-2.json", "walk-2.trace.csv", "walk.trace.csv"}));
    QCOMPARE(onDisk("takes/walk-2.trace.csv"), "accepted");

    document().undoStack().setIndex(0);
    trigger("file.save");
    QCOMPARE(QDir(path("modes")).entryList(QDir::Files), QStringList({"aim.json", "death.json", "shoulder.json"}));
    QVERIFY(fs::is_symlink(path("modes/aim.json")));
    QCOMPARE(onDisk("takes/tour.trace.csv"), "accepted");
}

void ShellTest::deletingTakesAlongWhatUndoBringsBack()
{
    fs::rename(path("takes/tour.json"), m_scratch->path("shared.json"));
    fs::create_symlink("../../shared.json", path("takes/tour.json"));
    m_scratch->write("game/takes/tour.trace.csv", "accepted");
    openWindow();
    document().edit("Delete", [&](Edit &edit) { edit.remove(document().find(AssetKind::Take, "tour")); });
    trigger("file.save");
    QVERIFY(fs::is_empty(path("takes")) && exists(m_scratch->path("shared.json")));
    trigger("edit.undo");
    trigger("file.save");
    QVERIFY(fs::is_symlink(path("takes/tour.json")));
    QCOMPARE(onDisk("takes/tour.trace.csv"), "accepted");
}

void ShellTest::aConflictDecidesOnlyItsOwnField()
{
    openWindow();
    const FieldRef near{fovOf("aim").asset, "/lens/near"};
    document().set(fovOf("aim"), 50);
    document().set(near, 15);
    m_answers = QStringList{"Load from disk"};
    m_scratch->write("game/modes/aim.json", replaced(onDisk("modes/aim.json"), "\"fov\": 70", "\"fov\": 60"));
    QTRY_COMPARE(document().value(fovOf("aim")), Json(60));
    QVERIFY2(m_asked.value(0).contains("modes/aim.json, lens.fov: 50 here, 60 on disk"), qPrintable(m_asked.value(0)));
    QCOMPARE(document().value(near), Json(15));
}

void ShellTest::editsFollowAMovedFileAndTakesMakeWay()
{
    openWindow();
    document().set(fovOf("aim"), 50);
    const AssetId mine = addStarterAsset(document(), AssetKind::Take);
    const std::string theirs = R"({"kind": "take", "version": 1, "id": "take", "duration": 9})";
    m_scratch->write("game/takes/take.json", theirs);
    fs::create_directory(path("modes/weapons"));
    fs::rename(path("modes/aim.json"), path("modes/weapons/aim.json"));
    trigger("file.save");
    QCOMPARE(onDisk("takes/take.json"), theirs);
    QCOMPARE(onDisk("takes/take_mine.json"), *document().asset(mine)->text);
    QCOMPARE(Json::parse(onDisk("modes/weapons/aim.json"))["lens"]["fov"], Json(50));

    document().undoStack().setIndex(0);
    trigger("file.save");
    QCOMPARE(Json::parse(onDisk("modes/weapons/aim.json"))["lens"]["fov"], Json(70));
    QCOMPARE(onDisk("takes/take.json"), theirs);
    QVERIFY(!exists(path("modes/aim.json")) && document().compiled().cameras && m_asked.isEmpty());
}

void ShellTest::aReloadWaitsForWhatIsBeingTyped()
{
    openWindow();
    test::Hands hands(m_window.get());
    hands.click("/lens/fov");
    test::Hands::type("9");
    m_scratch->write("game/modes/shoulder.json",
                     replaced(onDisk("modes/shoulder.json"), "\"time\": 0.5", "\"time\": 2"));
    QTest::qWait(500);
    test::Hands::type("5");
    test::Hands::press(Qt::Key_Return);
    QTRY_COMPARE(document().value({fovOf("shoulder").asset, "/blend/time"}), Json(2));
    QCOMPARE(document().value(fovOf("shoulder")), Json(95));
    hands.enter("/lens/fov", "1,500");
    QCOMPARE(document().value(fovOf("shoulder")), Json(95));
}

void ShellTest::linkedFoldersAreWatched()
{
    fs::rename(path("takes"), m_scratch->path("shared"));
    fs::create_directory_symlink("../shared", path("takes"));
    openWindow();
    addStarterAsset(document(), AssetKind::Take);
    trigger("file.save");
    m_scratch->write("shared/theirs.json",
                     replaced(onDisk("takes/take.json"), "\"id\": \"take\"", "\"id\": \"theirs\""));
    QTRY_VERIFY(assetRow("theirs"));
    QVERIFY(assetRow("take") && assetRow("tour"));

    // A share that is not mounted has not been emptied.
    fs::rename(m_scratch->path("shared"), m_scratch->path("away"));
    trigger("file.save");
    QVERIFY(!document().compiled().diagnostics.empty());
    QVERIFY(assetRow("take") && !document().isModified());
}

void ShellTest::aRecordingAndARenameAreRecovered()
{
    m_preferences->autosaveInterval = std::chrono::milliseconds(10);
    m_scratch->write("game/takes/tour.trace.csv", "accepted");
    openWindow();
    Preview &preview = m_window->preview();
    QTRY_VERIFY_WITH_TIMEOUT(preview.playtest() && preview.isLevelSettled(), 30'000);
    preview.startRecording();
    preview.setControl("W", true);
    preview.advance(0.1);
    // Saving in the middle must not drop the copy.
    trigger("file.save");
    const QDir copies(m_preferences->recoveryFolder());
    const auto copy = [&] {
        return test::contentsOf(copies.filePath(copies.entryList({"*.json"}).value(0)).toStdString());
    };
    QVERIFY(copy().find("keyDown") != std::string::npos);
    renameAsset(document(), document().find(AssetKind::Take, "tour"), "walk");
    document().set(fovOf("shoulder"), 95);
    QTRY_VERIFY(copy().find("\\\"fov\\\": 95") != std::string::npos);

    m_window.reset();
    m_scratch->write("game/modes/shoulder.json",
                     replaced(onDisk("modes/shoulder.json"), "\"time\": 0.5", "\"time\": 2"));
    m_answers = QStringList{"Recover"};
    openWindow();
    QTRY_VERIFY(assetRow("recovered"));
    trigger("file.save");
    QVERIFY(onDisk("takes/recovered.json").find("\"keyDown\": \"W\"") != std::string::npos);
    QCOMPARE(onDisk("takes/walk.trace.csv"), "accepted");
    QCOMPARE(document().value(fovOf("shoulder")), Json(95));
    QCOMPARE(document().value({fovOf("shoulder").asset, "/blend/time"}), Json(2));
    QVERIFY(document().compiled().cameras);
}

} // namespace jibarm
