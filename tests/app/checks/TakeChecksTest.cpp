#include "playtest/Replay.h"
#include "project/templates/Templates.h"
#include "support/Files.h"
#include "support/Main.h"
#include "support/Process.h"

#include <QXmlStreamReader>

using namespace jibarm;
using namespace jibarm::test;
namespace fs = std::filesystem;

class TakeChecksTest : public QObject
{
    Q_OBJECT

    Finished run(const QString &arguments) const
    {
        return runProgram(JIBARM_PROGRAM, QProcess::splitCommand(arguments), m_scratch->path());
    }
    /// A project in game/, with the mode "m", the take "walk", and a wall behind the subject from y = 0 on.
    void writeGame(const std::string &projectFields, const std::string &modeFields, const std::string &take) const;

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init() { m_scratch = std::make_unique<Scratch>(); }
    void everyTemplatePassesAsItComes_data();
    void everyTemplatePassesAsItComes();
    void eachBudgetNamesItsTimeAndCause_data();
    void eachBudgetNamesItsTimeAndCause();
    void aTakesBudgetOutranksTheProjects();
    void acceptedTraceCatchesAChange();
    void readsTheTraceAsSpreadsheetsSaveIt();
    void reportsInEveryFormat();
    void saysWhatItCouldNotTest();
    void gltfSparesAModel();
};

namespace {

const std::string wall = "o Wall\nv 0 0 1.5\nv 9 0 1.5\nv 9 4 1.5\nv 0 4 1.5\nf 1 2 3 4\n";
const std::string alongTheWall = R"("keys": [{"t": 0, "position": [0, -203, 90]}, {"t": 2, "position": [0, 197, 90]}])";
const std::string inTheOpen = R"("keys": [{"t": 0, "position": [0, -900, 90]}])";
const std::string unprotected = R"(, "collision": {"type": "none"})";
const std::string zoomJump = events(2, R"({"t": 1.25, "lockFov": 50})", inTheOpen);

} // namespace

void TakeChecksTest::writeGame(const std::string &projectFields, const std::string &modeFields,
                               const std::string &take) const
{
    m_scratch->write(
        "game/jibarm.json",
        project(R"("defaultMode": "m", "level": {"file": "wall.obj", "spawn": [0, 0, 0]})" + projectFields));
    m_scratch->write("game/wall.obj", wall);
    m_scratch->write("game/m.json", mode("m", modeFields));
    const std::string quickly = R"(, "blend": {"time": 0.2, "shape": "linear"})";
    m_scratch->write("game/far.json",
                     mode("far", R"("pivot": {"anchor": "center"}, "arm": {"offset": [-1300, 0, 0]})" + quickly));
    m_scratch->write("game/back.json", mode("back", plainArm + R"(, "aim": {"offset": [0, 170, 0]})" + quickly));
    m_scratch->write("game/wide.json", mode("wide", plainArm + R"(, "lens": {"fov": 170})" + quickly));
    m_scratch->write("game/walk.json", assetText("take", "walk", take));
}

void TakeChecksTest::everyTemplatePassesAsItComes_data()
{
    QTest::addColumn<QString>("name");
    for (const TemplateInfo &info : projectTemplates())
        QTest::newRow(info.name.c_str()) << QString::fromStdString(info.name);
}

void TakeChecksTest::everyTemplatePassesAsItComes()
{
    QFETCH(QString, name);
    QCOMPARE(run("new game --template " + name).status, 0);
    if (name == "empty")
        m_scratch->write("game/takes/run.json",
                         assetText("take", "run", R"("duration": 1, "keys": [{"t": 0, "move": [1, 0]}])"));
    const Finished tested = run("test game --strict");
    QVERIFY2(tested.status == 0 && tested.err.contains("passed  game/takes/"), qPrintable(tested.out + tested.err));
}

void TakeChecksTest::eachBudgetNamesItsTimeAndCause_data()
{
    QTest::addColumn<QString>("projectFields");
    QTest::addColumn<QString>("modeFields");
    QTest::addColumn<QString>("take");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char *name, const std::string &projectFields, const std::string &modeFields,
                        const std::string &take, const char *expected) {
        QTest::newRow(name) << QString::fromStdString(projectFields) << QString::fromStdString(plainArm + modeFields)
                            << QString::fromStdString(take) << expected;
    };
    const auto switchTo = [](const std::string &id) {
        return events(2, R"({"t": 1, "override": ")" + id + "\"}", inTheOpen);
    };
    const std::string pass = events(2, "", alongTheWall);
    row("clipping", R"(, "guard": false)", unprotected, pass,
        R"(at 1\.0\d s, the camera is behind "Wall" \(\d+ frames in all at 144 fps, with the guard off\).*\[clips\])");
    row("occlusion", R"(, "guard": false)", unprotected, pass,
        R"(at 1\.\d+ s, "Wall" hides the subject for 0\.9\d? s in mode "m".*\[occluded\])");
    row("pop", R"(, "budgets": {"pop": 100})", R"(, "collision": {"type": "sweep", "maxHidden": 0})", pass,
        R"(at 0\.9\d s, a pop of 1\d\d cm, from the sweep of mode "m" on "Wall"; budgets\.pop allows 100 cm \[pop\])");
    row("popAngle", "", "", zoomJump, R"(at 1\.25 s, a pop of 30° of FOV, .*budgets\.popAngle.*\[pop\])");
    row("turnRate", "", "", switchTo("back"),
        R"(at 1\.1 s, the view turns at 850°/s, from the blend to mode "back".*\[turn-rate\])");
    row("acceleration", "", "", switchTo("far"),
        R"(at 1\.1 s, the view accelerates at 50000 cm/s², from the blend to mode "far".*\[acceleration\])");
    row("fovRate", "", "", switchTo("wide"),
        R"(at 1\.1 s, the view zooms at 450°/s, from the blend to mode "wide".*\[fov-rate\])");
    // The arm is held in for a while from the frame that first finds the way clear.
    row("fpsDistance", R"(, "budgets": {"fpsDistance": 1})",
        R"(, "collision": {"type": "sweep", "delay": 0.1, "recoverySpeed": 8, "maxHidden": 0})",
        events(2, "", R"("keys": [{"t": 0, "position": [0, 196, 90]}, {"t": 2, "position": [0, -204, 90]}])"),
        R"(the views at \d+ and \d+ fps differ by [\d.]+ cm, from the arm of mode "m" going back out after "Wall".*\[frame-rate\])");
}

void TakeChecksTest::eachBudgetNamesItsTimeAndCause()
{
    QFETCH(QString, projectFields);
    QFETCH(QString, modeFields);
    QFETCH(QString, take);
    QFETCH(QString, expected);
    writeGame(projectFields.toStdString(), modeFields.toStdString(), take.toStdString());
    const Finished tested = run("test game");
    QVERIFY2(tested.out.contains(QRegularExpression("game/walk.json:2:\\d+: error: .*" + expected)),
             qPrintable(tested.out + tested.err));
    QCOMPARE(tested.status, 1);
}

void TakeChecksTest::aTakesBudgetOutranksTheProjects()
{
    writeGame(R"(, "budgets": {"popAngle": 29})", plainArm, zoomJump + R"(, "budgets": {"pop": 1})");
    const Finished tight = run("test game");
    QVERIFY2(tight.out.count('\n') == 1 && tight.out.contains("allows 29°"), qPrintable(tight.out));
    writeGame(R"(, "budgets": {"popAngle": 29})", plainArm, zoomJump + R"(, "budgets": {"popAngle": 30})");
    const Finished loose = run("test game --verbose");
    QCOMPARE(loose.status, 0);
    QVERIFY2(loose.err.contains(QRegularExpression("popAngle +30 of 30° +at 1.25 s")), qPrintable(loose.err));
}

void TakeChecksTest::acceptedTraceCatchesAChange()
{
    writeGame("", plainArm, events(1.01, "", inTheOpen));
    QVERIFY(run("test game").err.contains("1 had no accepted trace"));
    QCOMPARE(run("test game --accept").status, 0);
    QCOMPARE(QString::fromStdString(contentsOf(m_scratch->path("game/walk.trace.csv"))),
             run("simulate game --take walk").out);
    QCOMPARE(run("test game").status, 0);

    const auto complaint = [&](const std::string &modeFields, const std::string &take) {
        writeGame("", modeFields, take);
        const Finished tested = run("test game");
        return tested.status == 1 && tested.out.contains("[off-trace]") ? tested.out : QString();
    };
    const std::string still = events(1.01, "", inTheOpen);
    QVERIFY(complaint(R"("pivot": {"anchor": "center"}, "arm": {"offset": [-340, 0, 0]})", still)
                .contains(R"(at 0 s, the view is 40 cm from the accepted trace: it is farther back in mode "m")"));
    QVERIFY(complaint(plainArm + R"(, "lens": {"fov": 70})", still).contains("it is narrower"));
    QVERIFY(complaint(plainArm, events(1.01, R"({"t": 0.5, "override": "far"})", inTheOpen))
                .contains(R"(the mode is "far", and was "m")"));
    QVERIFY(complaint(plainArm, events(1.01, "", R"("keys": [{"t": 0, "position": [0, -800, 90]}])"))
                .contains("the subject itself is 100 cm from where it was"));
    QVERIFY(complaint(plainArm, events(2, "", inTheOpen)).contains("lasts 2 s, and the accepted trace 1.01 s"));
    QCOMPARE(run("test game --accept").status, 0);
    QCOMPARE(run("test game").status, 0);
}

void TakeChecksTest::readsTheTraceAsSpreadsheetsSaveIt()
{
    writeGame("", plainArm, events(0.5, "", inTheOpen));
    const QString trace = run("simulate game --take walk").out;
    const auto testWith = [&](const QString &text) {
        m_scratch->write("game/walk.trace.csv", text.toStdString());
        return run("test game");
    };
    QCOMPARE(
        testWith("\uFEFFMy trace\r\n\r\n" + QString(trace).replace(',', ';').replace('.', ',').replace("\n", "\r\n"))
            .status,
        0);
    QVERIFY(testWith(QString(trace).replace("0.016667,-300.000000", "0.016667,far"))
                .out.startsWith(R"(game/walk.trace.csv:3:10: error: x is "far", which is not a number)"));
    QVERIFY(testWith(run("simulate game --take walk --fps 30").out).out.contains("1/60 s apart"));
    QVERIFY(testWith("").out.contains("[bad-trace]"));
}

void TakeChecksTest::reportsInEveryFormat()
{
    writeGame("", plainArm, "\n" + zoomJump);
    m_scratch->write("game/still.json", assetText("take", "still", events(1, "", inTheOpen)));
    const Json found = Json::parse(run("test game --format json").out.toStdString()).at("diagnostics");
    QCOMPARE(found.size(), 1U);
    QVERIFY(found[0]["file"] == "game/walk.json" && found[0]["line"] == 3 && found[0]["code"] == "pop");
    const Json sarif = Json::parse(run("test game --format sarif").out.toStdString());
    QVERIFY(sarif["runs"][0]["results"][0]["ruleId"] == "pop");

    QStringList seen;
    QXmlStreamReader xml(run("test game --format junit").out);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"testcase")
            seen << xml.attributes().value("name").toString();
        else if (xml.isStartElement() && xml.name() == u"failure")
            seen << xml.attributes().value("type").toString();
    }
    QVERIFY(!xml.hasError());
    QCOMPARE(seen, QStringList({"game/still.json", "game/walk.json", "pop"}));
    QCOMPARE(run("test game --take still").status, 0);
    QVERIFY(run("test --take still --take game/walk.json game").err.contains("Tested 2 takes: 1 failed"));
}

void TakeChecksTest::saysWhatItCouldNotTest()
{
    writeGame("", plainArm, events(4000, "", inTheOpen));
    QVERIFY(run("test game").out.contains("[too-long]"));
    QCOMPARE(run("test game --take wlak").status, 2);

    writeGame("", plainArm, R"("duration": 6, "start": [0, -900, 0])");
    QVERIFY(run("test game").out.contains("[fell]"));
    fs::remove(m_scratch->path("game/wall.obj"));
    const Finished noMesh = run("test game --format junit --accept");
    QVERIFY(noMesh.status == 2 && noMesh.out.contains("<error"));

    writeGame("", R"("extends": "nothing")", zoomJump);
    const Finished invalid = run("test game --accept");
    QVERIFY(invalid.status == 1 && invalid.out.contains("[unknown-reference]"));
    QVERIFY(!fs::exists(m_scratch->path("game/walk.trace.csv")));
}

void TakeChecksTest::gltfSparesAModel()
{
    writeGame("", plainArm, zoomJump);
    for (int again = 0; again < 2; ++again)
        QCOMPARE(run("simulate game --take walk --gltf path.gltf").status, 0);
    QVERIFY(Json::parse(contentsOf(m_scratch->path("path.gltf")))["animations"][0]["name"] == "walk");
    m_scratch->write("level.gltf", "{}");
    QCOMPARE(run("simulate game --take walk --gltf level.gltf").status, 2);
    QCOMPARE(contentsOf(m_scratch->path("level.gltf")), "{}");
    QCOMPARE(run("simulate game --take walk --gltf game/m.json").status, 2);
}

JIBARM_TEST(take_checks, TakeChecksTest)
#include "TakeChecksTest.moc"
