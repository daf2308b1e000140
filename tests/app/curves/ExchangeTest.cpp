#include "project/Csv.h"
#include "project/Export.h"
#include "project/curves/CurveTableWriter.h"
#include "support/Assets.h"
#include "support/Files.h"
#include "support/Main.h"
#include "support/Process.h"

#include <QTest>

#include <random>

using namespace jibarm;
using namespace jibarm::test;
namespace fs = std::filesystem;

/// What leaves a project and comes back: curve tables, names in CSV, and exports.
class ExchangeTest : public QObject
{
    Q_OBJECT

    Finished run(const QString &arguments) const;
    std::string onDisk(const std::string &file) const { return contentsOf(m_scratch->path(file)); }
    std::string written(const std::string &file, const std::string &pointer) const;
    std::map<std::string, std::string> snapshot(const std::string &folder) const;

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init();
    void exportsEachFormat_data();
    void exportsEachFormat();
    void randomCurvesComeBackExactly();
    void timesThatUnrealWouldMisreadAreNotWritten();
    void importsIntoAnAsset();
    void theTableSaysWhatItsTimesAre_data();
    void theTableSaysWhatItsTimesAre();
    void aVectorCurveGoesIntoAnOffset();
    void refusalsChangeNothing_data();
    void refusalsChangeNothing();
    void namesStayText_data();
    void namesStayText();
    void theTracesModeStaysText();
    void exportDoesNotDependOnHowFilesAreKept();
    void aFailedExportLeavesTheLastOne();
};

Finished ExchangeTest::run(const QString &arguments) const
{
    return runProgram(JIBARM_PROGRAM, QProcess::splitCommand(arguments), m_scratch->path());
}

std::string ExchangeTest::written(const std::string &file, const std::string &pointer) const
{
    return Json::parse(onDisk(file)).value(Json::json_pointer(pointer), Json()).dump();
}

std::map<std::string, std::string> ExchangeTest::snapshot(const std::string &folder) const
{
    std::map<std::string, std::string> files;
    for (const fs::directory_entry &entry : fs::recursive_directory_iterator(m_scratch->path(folder)))
        files[entry.path().lexically_relative(m_scratch->path(folder))] = entry.is_directory() ? "" : contentsOf(entry);
    return files;
}

void ExchangeTest::init()
{
    m_scratch = std::make_unique<Scratch>();
    m_scratch->write("game/jibarm.json", project(R"("defaultMode": "base")"));
    m_scratch->write("game/base.json", mode("base", R"("lens": {"fov": {"over": "speed", "comment": "wide",
        "keys": [{"t": 0, "v": 80}, {"t": 600, "v": 90}]}},
        "arm": {"offset": [{"over": "pitch", "keys": [{"t": -90, "v": -300, "interp": "linear"}, {"t": 90, "v": -120}]},
            40, {"over": "pitch", "keys": [{"t": 0.25, "v": 1, "interp": "linear"}, {"t": 0.5, "v": 3}]}]})"));
    m_scratch->write("game/aim.json", mode("aim", R"("extends": "base", "_mine": 1)"));
}

void ExchangeTest::exportsEachFormat_data()
{
    QTest::addColumn<QString>("table");
    QTest::addColumn<QString>("warning");
    const auto row = [](const char *options, const char *table, const char *warning) {
        QTest::newRow(options) << table << warning;
    };
    row("--over pitch", "---,-90,0.25,0.5,90\narm.offset.x,-300,-209.75,-209.5,-120\narm.offset.z,1,1,3,3\n",
        "keys are added");
    row("--over pitch --format table_json",
        "[\n  {\"Name\": \"arm.offset.x\", \"-90\": -300, \"90\": -120},\n"
        "  {\"Name\": \"arm.offset.z\", \"0.25\": 1, \"0.5\": 3}\n]\n",
        "");
    row("--field arm.offset --format key_csv",
        "-90,-300,40,1\n0,-210,40,1\n0.25,-209.75,40,1\n0.5,-209.5,40,3\n90,-120,40,3\n", "keys are added");
    row("--field lens.fov", "---,0,600\nlens.fov,80,90\n", "tangents are lost");
    row("--field lens.fov --field arm.offset.z --format table_json",
        "[\n  {\"Name\": \"lens.fov\", \"0\": 80, \"600\": 90},\n"
        "  {\"Name\": \"arm.offset.z\", \"0.25\": 1, \"0.5\": 3}\n]\n",
        "different inputs");
}

void ExchangeTest::exportsEachFormat()
{
    QFETCH(QString, warning);
    const Finished exported = run(QString("curves export game --asset aim ") + QTest::currentDataTag());
    QCOMPARE(exported.status, 0);
    QTEST(exported.out, "table");
    VERIFY_CONTAINS(exported.err, warning);
    QCOMPARE(exported.err.isEmpty(), warning.isEmpty());
}

void ExchangeTest::randomCurvesComeBackExactly()
{
    std::mt19937 random(1);
    const auto number = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random) * std::pow(10, random() % 7); };
    for (unsigned round = 0; round < 150; ++round) {
        Map<Curve> curves{{{"x"}}, {{"y"}}, {{"z"}}};
        for (Entry<Curve> &curve : curves) {
            for (size_t i = 1 + random() % 6; i > 0; --i)
                curve.value.keys.push_back({number(), number(), Interpolation::Linear});
            curve.value.refresh();
        }
        const auto format = CurveTableFormat(round % 3);
        Diagnostics diagnostics;
        const ImportedCurves again = readCurveTable(writeCurveTable(curves, format).text, "t", {}, diagnostics);
        QVERIFY(diagnostics.empty() && again.size() == 3);
        for (size_t i = 0; i < 3; ++i) {
            QVERIFY(format != CurveTableFormat::TableJson || again[i].value == curves[i].value);
            for (const CurveKey &key : curves[i].value.keys)
                QVERIFY(again[i].value.evaluate(key.t) == key.v);
        }
    }
}

void ExchangeTest::timesThatUnrealWouldMisreadAreNotWritten()
{
    const Map<Curve> uneven{{{"a"}, {.keys = {{1e-5, 1}, {0.25, 2}, {70, 3}}}}, {{"b"}, {.keys = {{-3, 4}, {0.5, 5}}}}};
    QCOMPARE(writeCurveTable(uneven, CurveTableFormat::TableJson).text,
             "[\n  {\"Name\": \"a\", \"0.00001\": 1, \"0.25\": 2, \"70\": 3},\n"
             "  {\"Name\": \"b\", \"-3\": 4, \"0.5\": 5}\n]\n");
    const Map<Curve> close{{{"a"}, {.keys = {{600, 1}, {600.00001, 2}}}}};
    VERIFY_CONTAINS(writeCurveTable(close, CurveTableFormat::TableJson).refusal.c_str(), "600 and 600.00001 apart");
    VERIFY_CONTAINS(writeCurveTable(close, CurveTableFormat::TableCsv).losses.back().c_str(), "apart");
}

void ExchangeTest::theTableSaysWhatItsTimesAre_data()
{
    QTest::addColumn<QString>("table");
    QTest::addColumn<QString>("options");
    QTest::addColumn<QString>("over");
    const auto row = [](const char *table, const char *options, const char *over) {
        QTest::newRow(QByteArray(table).simplified()) << table << options << over;
    };
    row("Time,0,1\nfov,70,80", "", "speed");
    row("Time (km/h),0,1\nfov,70,80", "", "speed");
    row("Time [ms],0,500\nfov,70,80", "", "modeTime");
    row("---,0°,45°\nfov,70,80", "", "pitch");
    row("Pitch,FOV (rad)\n0,1\n45,1.5", "", "pitch");
    row("Pitch,0,1\nfov,70,80", "--over modeTime", "modeTime");
}

void ExchangeTest::theTableSaysWhatItsTimesAre()
{
    QFETCH(QString, options);
    QFETCH(QString, over);
    QFETCH(QString, table);
    m_scratch->write("t.csv", table.toStdString());
    const Finished imported = run("curves import t.csv --into game --asset aim " + options);
    VERIFY_CONTAINS(imported.err, "lens.fov, over " + over);
    QCOMPARE(written("game/aim.json", "/lens/fov/over"), inQuotes(over.toStdString()));
}

void ExchangeTest::aVectorCurveGoesIntoAnOffset()
{
    m_scratch->write("offset.json", R"({"floatCurves": [{"postInfinityExtrap": "RCCE_Linear", "keys": [
        {"interpMode": "RCIM_Cubic", "tangentMode": "RCTM_User", "time": -80, "value": -200, "arriveTangent": -2,
         "leaveTangent": -2}, {"interpMode": "RCIM_Cubic", "time": 80, "value": -300}]}, {"keys": []}, {"keys": []}]})");
    const QString command = "curves import offset.json --into game --asset aim --map X=arm.offset.x --map y= --map z=";
    QCOMPARE(run(command).status, 0);
    QCOMPARE(written("game/aim.json", "/arm/offset/0"),
             R"({"over":"pitch","keys":[{"t":-80,"v":-200,"tangent":"user","arrive":-2,"leave":-2},)"
             R"({"t":80,"v":-300}],"after":"linear"})");
    QCOMPARE(run(command + " --interp linear").status, 0);
    QCOMPARE(written("game/aim.json", "/arm/offset/0/keys/0"), R"({"t":-80,"v":-200,"interp":"linear"})");
}

void ExchangeTest::importsIntoAnAsset()
{
    m_scratch->write("t.csv", "---;0;45\nFOV;70;60,5\nOffsetY;10;20\nOther;1;2\n");
    const std::string base = onDisk("game/base.json");
    const QString command = "curves import t.csv --interp cubic --into game --map OffsetY=arm.offset.y --map Other= ";
    const Finished imported = run(command + "--asset aim");
    QVERIFY2(imported.status == 0, qPrintable(imported.err));
    VERIFY_CONTAINS(imported.err, "FOV -> lens.fov");
    QCOMPARE(written("game/aim.json", "/lens/fov"), R"({"over":"speed","keys":[{"t":0,"v":70},{"t":45,"v":60.5}]})");
    QCOMPARE(written("game/aim.json", "/arm/offset"),
             R"([null,{"over":"pitch","keys":[{"t":0,"v":10},{"t":45,"v":20}]},null])");
    QCOMPARE(written("game/aim.json", "/_mine"), "1");
    QCOMPARE(onDisk("game/base.json"), base);

    QCOMPARE(run(command + "--asset mode/base --over modeTime").status, 0);
    QCOMPARE(written("game/base.json", "/lens/fov/over"), R"("modeTime")");
    QCOMPARE(written("game/base.json", "/lens/fov/comment"), R"("wide")");

    QCOMPARE(run("curves export game --asset aim -o all.json").status, 0);
    m_scratch->write("game/copy.json", mode("copy", R"("tag": "Copy")"));
    QCOMPARE(run("curves import all.json --into game --asset copy").status, 0);
    QCOMPARE(run("curves export game --asset copy --format table_json").out.toStdString(), onDisk("all.json"));
}

void ExchangeTest::refusalsChangeNothing_data()
{
    QTest::addColumn<QString>("arguments");
    QTest::addColumn<QString>("table");
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("says");
    const auto row = [](const char *arguments, const char *table, int status, const char *says) {
        QTest::newRow(says) << arguments << table << status << says;
    };
    const char *into = "import t.csv --into game --asset aim";
    row(into, "---,0\nfov,70\nOffsetX,1", 2, "arm.offset.x or pivot.offset.x");
    row(into, "---,0\nlens.fow,70", 2, "though lens.fov is");
    row(into, "---,0\nfov,70\nlens.fov,60", 2, "two curves would go to lens.fov");
    row(into, "---,0\nfov,70 cm", 2, "holds lengths, but lens.fov takes angles");
    row(into, "---,0\narm.offset.x,50%", 2, "holds percentages, but arm.offset.x takes lengths");
    row(into, "---,0\nfirstPerson (m),1", 2, "takes plain numbers");
    row("import t.csv", "Length (m),0\nfov,70", 2, "--over NAME");
    row("import t.csv --into game --asset aim --over pitch", "---,1 s\nfov,70", 2, "durations, which pitch is not");
    row(into, "---,0\nfov,700", 1, "out-of-range");
    row(into, "---,0\nfov,70\narm.offset.x,n/a", 1, "Nothing was imported");
    row("import t.csv --into game --asset aim --over sped", "---,0\nfov,70", 1, "did you mean \"speed\"");
    row("import t.csv --into game --asset aim --map Fow=lens.fov", "---,0\nfov,70", 2, "no curve named \"Fow\"");
    row("import t.csv --into game", "", 2, "--asset");
    row("export game --asset aum", "", 2, "did you mean \"aim\"");
    row("import t.csv --into game --asset noted", "Time,fov,near\n0,70,#REF!\n1,80,#REF!", 1, "#REF!");
    row("import t.csv --into game --asset noted", "Yaw,fov\n0,70\n90,80", 1, "\"yaw\"");
    row("export game --asset noted", "", 1, "no curve to export");
    row("export game --asset aim --over pitch --format key_csv", "", 1, "one curve or three");
    row("export game --asset aim --field arms", "", 2, "no curve or constant");
    row("export game --asset aim -o game/aim.json", "", 2, "would overwrite this asset");
}

void ExchangeTest::refusalsChangeNothing()
{
    QFETCH(QString, arguments);
    QFETCH(QString, table);
    QFETCH(QString, says);
    m_scratch->write("t.csv", table.toStdString());
    m_scratch->write("game/noted.json", mode("noted", R"("tag": "A" /* keep me */)"));
    const auto before = snapshot("game");
    const Finished refused = run("curves " + arguments);
    VERIFY_CONTAINS(refused.err, says);
    QTEST(refused.status, "status");
    QVERIFY(snapshot("game") == before);
}

void ExchangeTest::namesStayText_data()
{
    QTest::addColumn<QString>("cell");
    const auto row = [](const char *name, const char *cell) { QTest::newRow(name) << cell; };
    row("aim-left", "aim-left");
    row("'quoted'", "'quoted'");
    row("=1+1", "'=1+1");
    row("+x", "'+x");
    row("-x", "'-x");
    row("@x", "'@x");
    row("＝1", "'＝1");
    row("'=1", "''=1");
    row("=SUM(1,\"2\")", "\"'=SUM(1,\"\"2\"\")\"");
    row("outputs.fade_ms", "outputs.fade_ms");
    row("a;b", "\"a;b\"");
    row("two\nlines", "\"two\nlines\"");
}

void ExchangeTest::namesStayText()
{
    const std::string name = QTest::currentDataTag();
    QTEST(QString::fromStdString(csvCell(name)), "cell");
    const std::string table = writeCurveTable({{{name}, {.keys = {{0, -1}}}}}, CurveTableFormat::TableCsv).text;
    // Brackets would be read as a unit.
    QCOMPARE(table, "---,0\n" + csvCell(name.ends_with(')') ? name + " (-)" : name) + ",-1\n");
    Diagnostics diagnostics;
    QCOMPARE(readCurveTable(table, "t", {}, diagnostics).at(0).key.name, name);
}

void ExchangeTest::theTracesModeStaysText()
{
    m_scratch->write("game/jibarm.json", project(R"json("defaultMode": "=SUM(1,2)")json"));
    m_scratch->write("game/sum.json", mode("=SUM(1,2)", R"("tag": "A")"));
    m_scratch->write("game/still.json", assetText("take", "still", R"("duration": 0.1)"));
    const Finished trace = run("simulate game --take still --no-level");
    QVERIFY2(trace.status == 0, qPrintable(trace.err));
    QVERIFY2(trace.out.endsWith(",\"'=SUM(1,2)\"\n"), qPrintable(trace.out));
}

void ExchangeTest::exportDoesNotDependOnHowFilesAreKept()
{
    QCOMPARE(run("new first --template locomotion").status, 0);
    QCOMPARE(run("export first -o out/first").status, 0);
    const fs::file_time_type longAgo = fs::file_time_type::clock::now() - std::chrono::hours(1);
    fs::last_write_time(m_scratch->path("out/first/cameras.json"), longAgo);
    QCOMPARE(run("export first -o out/first").status, 0);
    QVERIFY(fs::last_write_time(m_scratch->path("out/first/cameras.json")) <= longAgo);

    // Another place, other spacing and line ends, and each asset's fields in the opposite order.
    for (const auto &[file, text] : snapshot("first")) {
        if (!file.ends_with(".json"))
            continue;
        const Json json = Json::parse(text);
        Json reversed;
        for (auto member = json.rbegin(); member != json.rend(); ++member)
            reversed[member.key()] = *member;
        m_scratch->write("某处/second/" + file, reversed.dump() + "\r\n");
    }
    QCOMPARE(run("export 某处/second -o out/second").status, 0);
    QVERIFY(snapshot("out/second") == snapshot("out/first"));
}

void ExchangeTest::aFailedExportLeavesTheLastOne()
{
    QCOMPARE(run("export game -o out").status, 0);
    m_scratch->write("game/aim.json", mode("aim", R"("lens": {"fov": 50})"));
    m_scratch->write("game/zoom.json", mode("zoom", R"("lens": {"fov": 500})"));
    auto before = snapshot("out");
    QCOMPARE(run("export game -o out").status, 1);
    QVERIFY(snapshot("out") == before);

    // The modes that come before the one that cannot be written must not change either.
    m_scratch->write("game/zoom.json", mode("zoom", R"("lens": {"fov": 20})"));
    fs::create_directory(m_scratch->path("out/modes/zoom.json"));
    before = snapshot("out");
    QCOMPARE(run("export game -o out").status, 2);
    QVERIFY(snapshot("out") == before);

    // As on a full disk, writing fails part of the way through a file.
    fs::remove(m_scratch->path("out/modes/zoom.json"));
    before = snapshot("out");
    for (const char *folder : {"out", "out/new/deep"}) {
        const QString script = QString(R"(trap '' XFSZ; ulimit -f 1; exec "$0" export game -o )") + folder;
        const Finished full = runProgram("sh", {"-c", script, JIBARM_PROGRAM}, m_scratch->path());
        VERIFY_CONTAINS(full.err, "cannot write it");
        QCOMPARE(full.status, 2);
        QVERIFY(snapshot("out") == before);
    }
}

JIBARM_TEST(exchange, ExchangeTest)
#include "ExchangeTest.moc"
