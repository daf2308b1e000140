#include "playtest/Replay.h"
#include "support/Files.h"
#include "support/Main.h"
#include "support/Process.h"

using namespace jibarm;
using namespace jibarm::test;

/// `test` and `audit` fail when they checked nothing, or only a part.
class CoverageTest : public QObject
{
    Q_OBJECT

    Finished run(const QString &arguments) const
    {
        return runProgram(JIBARM_PROGRAM, QProcess::splitCommand(arguments), m_scratch->path());
    }
    void writeProject(const std::string &fields, const std::string &layout = {}) const;
    void writeTake(const std::string &fields, const std::string &id = "walk") const
    {
        m_scratch->write("game/takes/" + id + ".json", assetText("take", id, fields));
    }
    bool has(const std::string &file) const { return std::filesystem::exists(m_scratch->path(file)); }

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init();
    void aTakeThatShowsNothingFails_data();
    void aTakeThatShowsNothingFails();
    void aFallCanBeMeant();
    void bothNeedALevel();
    void aTraceNeedsItsTake();
    void anIncompleteAuditFails_data();
    void anIncompleteAuditFails();
    void anAuditOfFarLessFloorThanItsBaselineFails();
    void anAuditReplacesOnlyItsOwnFiles();
    void facingAwayFails_data();
    void facingAwayFails();
    void someViewsLookElsewhereOnPurpose_data();
    void someViewsLookElsewhereOnPurpose();
};

namespace {

const std::string turnedAway = plainArm + R"(, "aim": {"offset": [0, 180, 0]})";
const std::string placedAside = R"("pivot": {"anchor": "placed", "camera": "c"}, "look": {"source": "anchor"})";

} // namespace

void CoverageTest::writeProject(const std::string &fields, const std::string &layout) const
{
    m_scratch->write("game/jibarm.json",
                     project(R"("defaultMode": "m", "level": {"file": "yard.obj", "spawn": [0, 0, 0],
        "cameras": {"c": {"position": [300, 0, 200]}})" +
                             layout + "}" + fields));
}

/// A floor 16 m square, with the mode "m" and the take "walk".
void CoverageTest::init()
{
    m_scratch = std::make_unique<Scratch>();
    writeProject("");
    m_scratch->write("game/yard.obj", "o Floor\nv -8 0 -8\nv -8 0 8\nv 8 0 8\nv 8 0 -8\nf 1 2 3 4\n");
    m_scratch->write("game/m.json", mode("m", plainArm));
    writeTake(events(2, ""));
}

void CoverageTest::aTakeThatShowsNothingFails_data()
{
    QTest::addColumn<QString>("take");
    QTest::addColumn<QString>("code");
    const auto row = [](const char *name, const std::string &take, const char *code) {
        QTest::newRow(name) << QString::fromStdString(take) << code;
    };
    row("no take", "", "no-takes");
    row("no length", events(0, ""), "empty-take");
    row("no subject", events(2, "") + R"(, "arrivals": {"subject": 5})", "never-ready");
    row("ready at the end", events(2, "") + R"(, "arrivals": {"assets": 2})", "never-ready");
    row("no stack", events(2, R"({"t": 0, "stack": false})"), "never-ready");
    row("runs off", R"("duration": 6, "keys": [{"t": 0, "move": [1, 0]}])", "fell");
    row("ends while falling", R"("duration": 0.3, "start": [1000, 0, 0])", "fell");
    row("a recorded fall",
        R"("duration": 2, "keys": [{"t": 0, "position": [900, 0, 90]}, {"t": 2, "position": [900, 0, -900]}])", "fell");
    row("elsewhere", R"("duration": 2, "keys": [{"t": 0, "position": [90000, 0, 90]}])", "outside-level");
}

void CoverageTest::aTakeThatShowsNothingFails()
{
    QFETCH(QString, take);
    QFETCH(QString, code);
    writeTake(take.toStdString());
    if (take.isEmpty())
        std::filesystem::remove_all(m_scratch->path("game/takes"));
    for (const auto &[format, sign] : {std::pair{"text", ": error: "},
                                       {"json", R"("severity": "error")"},
                                       {"sarif", R"("level": "error")"},
                                       {"junit", "<failure"}}) {
        const Finished tested = run(QString("test game --accept --format ") + format);
        QCOMPARE(tested.status, 1);
        VERIFY_CONTAINS(tested.out, code);
        VERIFY_CONTAINS(tested.out, sign);
        QVERIFY(!has("game/takes/walk.trace.csv"));
    }
}

void CoverageTest::aFallCanBeMeant()
{
    writeTake(R"("duration": 0.3, "start": [1000, 0, 0], "budgets": {"falls": 1})");
    QCOMPARE(run("test game --accept").status, 0);
    QVERIFY(has("game/takes/walk.trace.csv"));
}

void CoverageTest::bothNeedALevel()
{
    for (const bool hasMesh : {true, false}) {
        writeProject("", R"(, "marks": [{"pattern": "*", "mark": "ignored"}])");
        if (!hasMesh)
            m_scratch->write("game/jibarm.json", project());
        for (const QString command : {"test game", "audit game"}) {
            const Finished finished = run(command + " --format json");
            QCOMPARE(finished.status, 1);
            VERIFY_CONTAINS(finished.out, R"("no-level")");
            QCOMPARE(run(command + " --no-level").status, 0);
        }
    }
}

void CoverageTest::aTraceNeedsItsTake()
{
    writeTake(events(1, ""), "other");
    QCOMPARE(run("test game --accept").status, 0);
    QCOMPARE(run("test game --take walk").status, 0);
    std::filesystem::rename(m_scratch->path("game/takes/walk.json"), m_scratch->path("game/stroll.json"));
    for (const char *command : {"test game", "test ./game/jibarm.json --take walk"}) {
        const Finished tested = run(command);
        QCOMPARE(tested.status, 1);
        QCOMPARE(tested.out.count("[orphaned-trace]"), 1);
        VERIFY_CONTAINS(tested.out, "game/takes/walk.trace.csv:1:1: error");
        VERIFY_CONTAINS(tested.out, "game/stroll.trace.csv");
    }
    QCOMPARE(run("test game --take other").status, 0);
    std::filesystem::rename(m_scratch->path("game/takes/walk.trace.csv"), m_scratch->path("game/stroll.trace.csv"));
    m_scratch->write("game/deleted.trace.csv", "");
    const Finished tidy = run("test game");
    QCOMPARE(tidy.status, 0);
    VERIFY_CONTAINS(tidy.out, "deleted.trace.csv:1:1: warning");

    const std::string trace = contentsOf(m_scratch->path("game/stroll.trace.csv"));
    m_scratch->write("game/stroll.trace.csv", trace.substr(0, trace.find('\n', trace.size() / 2) + 1));
    VERIFY_CONTAINS(run("test game").out, "[off-trace]");
}

void CoverageTest::anIncompleteAuditFails_data()
{
    QTest::addColumn<QString>("fields");
    QTest::addColumn<QString>("code");
    QTest::addColumn<int>("shardStatus");
    QTest::newRow("largest area") << R"(, "audit": {"maxArea": 20})"
                                  << "stopped-early" << 1;
    QTest::newRow("spacing") << R"(, "audit": {"spacing": 2000})"
                             << "too-sparse" << 1;
    QTest::newRow("no view") << R"(, "audit": {"modes": ["fixed"]})"
                             << "nothing-tried" << 0;
    QTest::newRow("a chosen mode") << R"(, "audit": {"spacing": 400, "modes": ["m", "fixed"]})"
                                   << "nothing-tried" << 0;
}

void CoverageTest::anIncompleteAuditFails()
{
    QFETCH(QString, fields);
    QFETCH(QString, code);
    QFETCH(int, shardStatus);
    writeProject(fields.toStdString());
    m_scratch->write("game/fixed.json", mode("fixed", placedAside));
    const Finished whole = run("audit game --format json");
    const Json report = Json::parse(whole.out.toStdString());
    QVERIFY(report["passed"] == false && report["complete"] == false);
    QVERIFY(report["diagnostics"][0]["code"] == code.toStdString());
    m_scratch->write("base.json", whole.out.toStdString());

    const Finished shard = run("audit game --shard 1/1");
    QCOMPARE(shard.status, shardStatus);
    QVERIFY(Json::parse(shard.out.toStdString())["passed"] == false);
    m_scratch->write("1.json", shard.out.toStdString());
    for (const char *options : {"", "--format html", "--baseline base.json", "--merge 1.json"}) {
        const Finished audited = run(QString("audit game ") + options);
        QCOMPARE(audited.status, 1);
        VERIFY_CONTAINS(audited.out, "[" + code + "]");
        VERIFY_CONTAINS(audited.out, "Failed");
    }
}

void CoverageTest::anAuditOfFarLessFloorThanItsBaselineFails()
{
    Json baseline = Json::parse(run("audit game --spacing 400 --format json").out.toStdString());
    m_scratch->write("same.json", baseline.dump());
    baseline["area"] = 3 * baseline["area"].get<double>();
    m_scratch->write("larger.json", baseline.dump());
    QCOMPARE(run("audit game --spacing 400 --baseline same.json").status, 0);
    const Finished shrunk = run("audit game --spacing 400 --baseline larger.json");
    QCOMPARE(shrunk.status, 1);
    VERIFY_CONTAINS(shrunk.out, "[less-floor]");
}

void CoverageTest::anAuditReplacesOnlyItsOwnFiles()
{
    const auto audit = [&] { return run("audit game --spacing 400 --html page.html --takes found").status; };
    const auto spares = [&](const std::string &file, const std::string &text) {
        m_scratch->write(file, text);
        const bool isSpared = audit() == 2 && contentsOf(m_scratch->path(file)) == text;
        std::filesystem::remove(m_scratch->path(file));
        return isSpared;
    };
    m_scratch->write("game/m.json", mode("m", turnedAway));
    m_scratch->write("found/notes.json", "{}");
    QVERIFY(spares("page.html", "<!DOCTYPE html>\n<title>My game</title>"));
    QVERIFY(spares("found/audit_1.json", assetText("take", "audit_1", events(1, ""))));
    QVERIFY(spares("found/audit_99.json", "{}"));
    QCOMPARE(audit(), 1);
    QVERIFY(spares("found/audit_1.json", contentsOf(m_scratch->path("found/audit_1.json")) + "// Keep this one.\n"));
    QCOMPARE(audit(), 1);
    QVERIFY(has("found/audit_1.json") && has("found/audit_2.json"));

    m_scratch->write("game/m.json", mode("m", plainArm));
    QCOMPARE(audit(), 0);
    QVERIFY(!has("found/audit_1.json") && !has("found/audit_2.json") && has("found/notes.json"));
    m_scratch->write("game/m.json", mode("m", R"("extends": "nothing")"));
    QCOMPARE(audit(), 1);
    VERIFY_CONTAINS(QString::fromStdString(contentsOf(m_scratch->path("page.html"))), "[unknown-reference]");
}

void CoverageTest::facingAwayFails_data()
{
    QTest::addColumn<QString>("fields");
    const auto row = [](const char *name, const std::string &fields) {
        QTest::newRow(name) << QString::fromStdString(fields);
    };
    row("backward", turnedAway);
    row("sideways", plainArm + R"(, "aim": {"offset": [0, 70, 0]})");
    row("at the sky", plainArm + R"(, "aim": {"offset": [60, 0, 0]})");
    row("arm ahead", R"("arm": {"offset": [300, 0, 0]})");
    row("arm aside", R"("arm": {"offset": [-300, 600, 0]})");
    row("pivot ahead", R"("arm": {"offset": [-300, 0, 0]}, "pivot": {"offset": [700, 0, 0]})");
    row("orthographic",
        R"("arm": {"offset": [-300, 400, 0]}, "lens": {"projection": "orthographic"}, "collision": {"type": "none"})");
}

void CoverageTest::facingAwayFails()
{
    QFETCH(QString, fields);
    m_scratch->write("game/m.json", mode("m", fields.toStdString()));
    for (const double duration : {2.0, 0.3}) {
        writeTake(events(duration, ""));
        const Finished tested = run("test game");
        QCOMPARE(tested.status, 1);
        VERIFY_CONTAINS(tested.out, "[offscreen]");
    }
    const Finished audited = run("audit game --spacing 400 --format json");
    QCOMPARE(audited.status, 1);
    QVERIFY(Json::parse(audited.out.toStdString())["findings"][0]["kind"] == "offscreen");
    writeTake(events(2, "") + R"(, "budgets": {"offscreen": 2})");
    QCOMPARE(run("test game").status, 0);
}

void CoverageTest::someViewsLookElsewhereOnPurpose_data()
{
    QTest::addColumn<QString>("fields");
    QTest::addColumn<QString>("take");
    const auto row = [](const char *name, const std::string &fields, const std::string &take = events(2, "")) {
        QTest::newRow(name) << QString::fromStdString(fields) << QString::fromStdString(take);
    };
    const auto aiming = [](const std::string &control) {
        return events(2, "", R"("keys": [{"t": 0, "position": [0, 0, 90], "control": )" + control + "}]");
    };
    row("first person", R"("arm": {"offset": [-300, 0, 0], "firstPerson": 1})");
    row("before the face", R"("arm": {"offset": [60, 0, 0]})");
    row("placed", placedAside);
    row("slow blend to placed", plainArm, events(4, R"({"t": 0.1, "override": "slow"})"));
    row("view target", plainArm,
        events(4, R"({"t": 0.1, "target": "t", "blend": {"time": 3}})") +
            R"(, "targets": {"t": {"keys": [{"t": 0, "position": [700, 0, 200]}]}})");
    row("group", plainArm + R"(, "aim": {"framing": "turn", "at": "group"})",
        events(2, R"({"t": 0, "weights": {"t": 1}})") +
            R"(, "targets": {"t": {"radius": 40, "keys": [{"t": 0, "position": [-400, 700, 90]}]}})");
    row("scope", R"("arm": {"offset": [-100, 58, 0]}, "lens": {"fov": 12})");
    row("looking up", R"("arm": {"offset": [-120, 0, 0]}, "pivot": {"offset": [0, 0, 60]}, "lens": {"fov": 90})",
        aiming("[89, 0, 0]"));
    row("looking up from beside", R"("arm": {"offset": [-200, 0, 0]}, "pivot": {"offset": [250, 0, 0]})",
        aiming("[89, 0, 0]"));
    row("against a wall", R"("arm": {"offset": [-500, 250, 0]}, "collision": {"type": "sweep"})");
}

void CoverageTest::someViewsLookElsewhereOnPurpose()
{
    QFETCH(QString, fields);
    QFETCH(QString, take);
    m_scratch->write("game/yard.obj", contentsOf(m_scratch->path("game/yard.obj")) +
                                          "o Wall\nv 0.5 0 0.6\nv 3 0 0.6\nv 3 4 0.6\nv 0.5 4 0.6\nf 5 6 7 8\n");
    m_scratch->write("game/m.json", mode("m", fields.toStdString()));
    m_scratch->write("game/slow.json", mode("slow", placedAside + R"(, "blend": {"time": 3, "shape": "linear"})"));
    writeTake(take.toStdString());
    const Finished tested = run("test game --verbose");
    VERIFY_CONTAINS(tested.err, QRegularExpression("offscreen +0 of 0.5 s"));
    const Finished audited = run("audit game --spacing 400 --format json");
    VERIFY_CONTAINS(audited.out, R"("samples")");
    QVERIFY2(!audited.out.contains("offscreen"), qPrintable(audited.out.left(2000)));
}

JIBARM_TEST(coverage, CoverageTest)
#include "CoverageTest.moc"
