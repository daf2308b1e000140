#include "project/Project.h"
#include "support/Assets.h"
#include "support/Files.h"
#include "support/Main.h"
#include "support/Process.h"

#include <QTest>

using namespace jibarm;
using namespace jibarm::test;
namespace fs = std::filesystem;

/// A project in a folder that it shares with a game, other tools and other people.
class NeighborsTest : public QObject
{
    Q_OBJECT

    Finished run(const QString &arguments) const
    {
        return runProgram(JIBARM_PROGRAM, QProcess::splitCommand(arguments), m_scratch->path());
    }
    std::string onDisk(const std::string &file) const { return contentsOf(m_scratch->path(file)); }

    std::optional<Scratch> m_scratch;

private slots:
    void init();
    void otherFilesAreLeftAloneAndBlockNoExport_data();
    void otherFilesAreLeftAloneAndBlockNoExport();
    void aHugeFileBlocksOnlyIfItIsOurs();
    void aDamagedSourceBlocksAnExport_data();
    void aDamagedSourceBlocksAnExport();
    void anExportReplacesOnlyExports_data();
    void anExportReplacesOnlyExports();
    void anExportRemovesOnlyWhatItWrote();
    void aSchemaReplacesOnlyASchema();
    void importedCurvesLeaveTheRestOfTheFile();
    void aBrokenTakeIsReportedAsBroken_data();
    void aBrokenTakeIsReportedAsBroken();
    void linkedFoldersCountOrAreReported();
    void aLoneModeCarriesOnlyItsPartOfTheGraph();
};

void NeighborsTest::init()
{
    m_scratch.emplace();
    QCOMPARE(run("new game").status, 0);
}

void NeighborsTest::otherFilesAreLeftAloneAndBlockNoExport_data()
{
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<int>("validation");
    const auto row = [](const char *name, const std::string &text, int validation) {
        QTest::newRow(name) << QByteArray::fromStdString(text) << validation;
    };
    row("a kind like ours", R"({"kind": "model", "version": 1, "id": "hero", "mesh": "hero.glb"})", 0);
    row("our kind with no version", R"({"kind": "level", "id": "forest", "tiles": [], "width": 3})", 0);
    row("our kind with another version", R"({"kind": "graph", "version": "2.0", "nodes": []})", 0);
    row("another project", R"({"kind": "project", "engine": "x"})", 0);
    row("another bundle", R"({"kind": "bundle", "assets": ["a.png"]})", 0);
    row("Latin-1", "{\"name\": \"caf\xE9\"}", 0);
    row("nested deeply", "{\"a\":" + std::string(200, '[') + std::string(200, ']') + "}", 0);
    row("JSON lines", "{\"a\": 1}\n{\"a\": 2}\n", 1);
    row("empty", "", 1);
    row("binary", "\x89PNG\r\n", 1);
    row("an export after a merge", "{\"kind\": \"bundle\",\n<<<<<<< ours\n\"assets\": [{\"kind\": \"project\"}]", 1);
    row("a take that does not parse", R"({"kind": "take", "version": 1 "id": "t"})", 1);
    row("a wrong take", assetText("take", "t", R"("duration": "long")"), 1);
    row("a second take of one name", assetText("take", "tour", R"("duration": 1)"), 1);
}

void NeighborsTest::otherFilesAreLeftAloneAndBlockNoExport()
{
    QFETCH(QByteArray, text);
    QCOMPARE(run("export game -o clean").status, 0);
    m_scratch->write("game/art/thing.json", text.toStdString());
    QTEST(run("validate --fix game").status, "validation");
    QCOMPARE(onDisk("game/art/thing.json"), text.toStdString());
    const Finished exported = run("export game -o out");
    QVERIFY2(exported.status == 0, qPrintable(exported.err));
    QCOMPARE(onDisk("out/cameras.json"), onDisk("clean/cameras.json"));
    QCOMPARE(run("simulate game --take game/takes/tour.json --fps 1 --no-level").status, 0);
}

void NeighborsTest::aHugeFileBlocksOnlyIfItIsOurs()
{
    fs::resize_file(m_scratch->write("game/profile.json", R"({"traceEvents": [)"), largestFile + 1);
    QCOMPARE(run("validate --strict game").status, 0);
    QCOMPARE(run("export --strict game -o out").status, 0);
    fs::resize_file(m_scratch->write("game/long.json", R"({"kind": "take", )"), largestFile + 1);
    QCOMPARE(run("validate game").status, 2);
    QCOMPARE(run("export game -o out").status, 0);
    fs::resize_file(m_scratch->write("game/boss.json", R"({"kind": "mode", )"), largestFile + 1);
    const Finished refused = run("export game -o out");
    QCOMPARE(refused.status, 2);
    VERIFY_CONTAINS(refused.err, "boss.json:1:1: error: the file is larger");
}

void NeighborsTest::aDamagedSourceBlocksAnExport_data()
{
    QTest::addColumn<QString>("file");
    QTest::addColumn<QByteArray>("text");
    const auto row = [](const char *name, const char *file, const std::string &text) {
        QTest::newRow(name) << file << QByteArray::fromStdString(text);
    };
    row("before its kind", "boss.json", R"({"id": "boss" "kind": "mode"})");
    row("with other quotes", "boss.json", "{“kind”: “mode”}");
    row("in its kind", "boss.json", assetText("mdoe", "boss", R"("lens": {})"));
    row("emptied", "modes/boss.json", "");
    row("left in Git LFS", "shakes/boom.json", "version 1\noid sha256:4d7a\n");
    row("by a stray byte", "boss.json", mode("caméra", "\"comment\": \"\x92\""));
}

void NeighborsTest::aDamagedSourceBlocksAnExport()
{
    QFETCH(QString, file);
    QFETCH(QByteArray, text);
    m_scratch->write("game/" + file.toStdString(), text.toStdString());
    const Finished refused = run("export game -o out");
    QCOMPARE(refused.status, 1);
    VERIFY_CONTAINS(refused.err, file + ':');
    QVERIFY(!exists(m_scratch->path("out")));
}

void NeighborsTest::anExportReplacesOnlyExports_data()
{
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("text");
    QTest::addColumn<bool>("isReplaced");
    QTest::newRow("a game's mode") << "modes/aim.json"
                                   << R"({"gameMode": "aim training"})" << false;
    QTest::newRow("a game's cameras") << "cameras.json"
                                      << "[1, 2]" << false;
    QTest::newRow("a game's bundle") << "cameras.json"
                                     << R"({"kind": "bundle", "assets": []})" << false;
    QTest::newRow("no JSON") << "cameras.json"
                             << "notes" << false;
    QTest::newRow("a broken source") << "modes/aim.json"
                                     << R"({"kind": "mode" "id": "aim"})" << false;
    QTest::newRow("a source with such a note")
        << "modes/aim.json" << mode("aim", R"("_state": {"exported": true})").c_str() << false;
    QTest::newRow("an export cut short") << "modes/aim.json"
                                         << R"({"kind": "mode", "exported": true, "le)" << true;
    QTest::newRow("nothing") << "cameras.json"
                             << "" << true;
}

void NeighborsTest::anExportReplacesOnlyExports()
{
    QFETCH(QString, file);
    QFETCH(QString, text);
    QFETCH(bool, isReplaced);
    const fs::path path = m_scratch->write("data/" + file.toStdString(), text.toStdString());
    QCOMPARE(run("export game -o data").status, isReplaced ? 0 : 2);
    QCOMPARE(contentsOf(path) != text.toStdString(), isReplaced);
    QCOMPARE(exists(m_scratch->path("data/modes/shoulder.json")), isReplaced);
}

void NeighborsTest::anExportRemovesOnlyWhatItWrote()
{
    m_scratch->write("game/modes/old.json", mode("old"));
    QCOMPARE(run("export game -o out").status, 0);
    m_scratch->write("out/modes/backup.json", onDisk("out/modes/old.json"));
    fs::remove(m_scratch->path("game/modes/old.json"));
    QCOMPARE(run("export game -o out").status, 0);
    QVERIFY(!exists(m_scratch->path("out/modes/old.json")));
    QVERIFY(exists(m_scratch->path("out/modes/backup.json")));
}

void NeighborsTest::aSchemaReplacesOnlyASchema()
{
    m_scratch->write("data/schema.json", R"({"title": "Save games"})");
    QCOMPARE(run("schema -o data").status, 2);
    QCOMPARE(onDisk("data/schema.json"), R"({"title": "Save games"})");
    QCOMPARE(run("schema -o game/.jibarm").status, 0);
}

void NeighborsTest::importedCurvesLeaveTheRestOfTheFile()
{
    const auto noted = [](const std::string &fov) {
        return mode("noted", R"("lens": {"fov": )" + fov + "} // Mine\n");
    };
    m_scratch->write("game/noted.json", noted(R"({"over": "pitch", "keys": [{"t": 0, "v": 60, "_by": "art"}]})"));
    m_scratch->write("game/takes/cut.json", "");
    m_scratch->write("t.csv", "---,0\nfov,70");
    QCOMPARE(run("curves import t.csv --into game --asset noted --interp cubic").status, 0);
    QCOMPARE(onDisk("game/noted.json"), noted(R"({"over": "pitch", "keys": [{"t": 0, "v": 70, "_by": "art"}]})"));
    QCOMPARE(run("curves export game --asset noted -o game/modes/aim.json").status, 2);

    m_scratch->write("game/noted.json", noted("!"));
    VERIFY_CONTAINS(run("curves import t.csv --into game --asset noted").err, "noted.json:2:17: error");
}

void NeighborsTest::aBrokenTakeIsReportedAsBroken_data()
{
    QTest::addColumn<QString>("text");
    QTest::newRow("after its id") << R"({"kind": "take", "version": 1, "id": "run" "duration": 1})";
    QTest::newRow("before its id") << R"({"kind": "take" "version": 1, "id": "run"})";
    QTest::newRow("from a later version") << R"({"kind": "take", "version": 9, "id": "run"})";
    QTest::newRow("with no kind") << R"({"$schema": "../.jibarm/schema.json", "version": 1, "id": "run"})";
    QTest::newRow("emptied") << "";
}

void NeighborsTest::aBrokenTakeIsReportedAsBroken()
{
    QFETCH(QString, text);
    m_scratch->write("game/takes/other_name.json", text.toStdString());
    for (const char *command : {"simulate game --take run", "test game --take run", "test game"}) {
        const Finished failed = run(command);
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.out + failed.err, "other_name.json:1:");
    }
    QCOMPARE(run("simulate game --take tour --fps 1 --no-level").status, 0);
}

void NeighborsTest::linkedFoldersCountOrAreReported()
{
    m_scratch->write("shared/boss.json", mode("boss", R"("extends": "shoulder")"));
    fs::create_directory_symlink("../../shared", m_scratch->path("game/modes/common"));
    QCOMPARE(run("new other").status, 0);
    fs::create_directory_symlink("../other", m_scratch->path("game/other"));
    fs::create_directory_symlink("../game", m_scratch->path("other/game"));
    QCOMPARE(run("validate game").status, 0);
    QCOMPARE(run("export game -o out").status, 0);
    QVERIFY(exists(m_scratch->path("out/modes/boss.json")));

    fs::remove_all(m_scratch->path("shared"));
    const Finished refused = run("export game -o out");
    QCOMPARE(refused.status, 2);
    VERIFY_CONTAINS(refused.err, "common:1:1: error: this link leads nowhere");
    QVERIFY(exists(m_scratch->path("out/modes/boss.json")));
}

void NeighborsTest::aLoneModeCarriesOnlyItsPartOfTheGraph()
{
    m_scratch->write("tiny/jibarm.json", project(R"("defaultMode": "reader")"));
    m_scratch->write("tiny/reader.json", mode("reader", R"("lens": {"fov": {"output": "fov"}})"));
    m_scratch->write("tiny/plain.json", mode("plain"));
    m_scratch->write("tiny/graph.json", assetText("graph", "main", R"(
        "outputs": {"wide": 70, "mix": 0.5, "fov": 60, "other": 1}, "layers": [
        {"id": "a", "states": [{"id": "slow"}, {"id": "fast", "outputs": {"wide": 110, "other": 2}}],
         "transitions": [{"from": "slow", "to": "fast", "when": "speed > 50", "duration": 0.5}]},
        {"id": "b", "weight": {"output": "mix"}, "states": [{"id": "on", "outputs": {"fov": {"output": "wide"}}}]},
        {"id": "c", "states": [{"id": "unrelated", "outputs": {"other": 3}}]}])"));
    m_scratch->write("run.json", assetText("take", "run", R"("duration": 2, "keys": [{"t": 0, "move": [1, 0]}])"));
    QCOMPARE(run("export tiny -o out").status, 0);
    const Finished source = run("simulate tiny --take run.json --no-level");
    VERIFY_CONTAINS(source.out, ",85.0000");
    QCOMPARE(run("simulate out/modes/reader.json --take run.json --no-level").out, source.out);
    QVERIFY(onDisk("out/modes/reader.json").find("\"other\"") == std::string::npos);
    QVERIFY(onDisk("out/modes/reader.json").find("unrelated") == std::string::npos);
    QVERIFY(onDisk("out/modes/plain.json").find("layers") == std::string::npos);
}

JIBARM_TEST(neighbors, NeighborsTest)
#include "NeighborsTest.moc"
