#include "ValidationTest.h"

#include "project/rules/Catalog.h"
#include "support/Main.h"

#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>

namespace jibarm::test {

namespace fs = std::filesystem;

ProgramRun ValidationTest::run(const QString &arguments, const QString &terminal) const
{
    QProcess process;
    process.setWorkingDirectory(m_scratch->path().c_str());
    if (!terminal.isEmpty())
        process.setStandardOutputFile(terminal);
    process.start(JIBARM_PROGRAM, QProcess::splitCommand(arguments));
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

std::string ValidationTest::onDisk(const std::string &file) const
{
    return contentsOf(m_scratch->path(file));
}

void ValidationTest::write(const std::string &file, const std::string &text) const
{
    m_scratch->write(file, text);
}

Diagnostics ValidationTest::problems() const
{
    return validatePaths({m_scratch->path("game")}).diagnostics;
}

QString ValidationTest::codes() const
{
    QStringList found;
    for (const Diagnostic &problem : problems())
        found << QString::fromStdString(problem.code);
    return found.join(' ');
}

void ValidationTest::init()
{
    for (const char *variable : {"NO_COLOR", "FORCE_COLOR", "TERM"})
        qunsetenv(variable);
    m_scratch = std::make_unique<Scratch>();
    write("game/jibarm.json", project(R"("defaultMode": "base")"));
    write("game/base.json", mode("base"));
}

void ValidationTest::exampleBreaksItsRuleAlone_data()
{
    QTest::addColumn<QString>("code");
    for (const RuleInfo &rule : ruleCatalog())
        QTest::newRow(rule.code) << rule.code;
}

void ValidationTest::exampleBreaksItsRuleAlone()
{
    QFETCH(QString, code);
    const RuleInfo &rule = *ruleWithCode(code.toStdString());
    const std::string kind = rule.exampleKind;
    const std::string example = rule.example;
    const bool isProject = kind == "project";
    const std::string file = isProject ? "game/jibarm.json" : "game/example.json";
    write(file,
          kind.empty() ? example : assetText(kind, isProject ? "" : "example", example.substr(1, example.size() - 2)));
    write("game/floor.obj", "o Floor\nv 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 3 2\n");
    write("game/broken.glb", "junk");
    if (code == "no-modes")
        fs::remove(m_scratch->path("game/base.json"));
    if (code == "no-default-mode")
        write("game/other.json", mode("other"));
    if (code == "unknown-role")
        write("game/other.json",
              assetText("sequence", "other", R"("roles": {"hero": {}}, "shots": [{"mode": "base"}])"));

    const ProgramRun checked =
        run(QString("validate --format json ") + (code == "not-an-asset" ? file.c_str() : "game"));
    const Json found = Json::parse(checked.out.toStdString())["diagnostics"];
    QVERIFY2(found.size() == 1, qPrintable(checked.out));
    QCOMPARE(found[0]["code"].get<std::string>(), rule.code);
    QCOMPARE(found[0]["severity"].get<std::string>(), severityName(rule.severity()));
    QCOMPARE(checked.status, rule.weight == RuleWeight::Warning ? 0 : 1);

    // A project may lower only what a game can load.
    const Compiled loaded = compileTexts(
        {onDisk(file), isProject ? mode("base") : onDisk("game/jibarm.json"), mode(isProject ? "other" : "base")});
    QVERIFY(rule.weight == RuleWeight::Blocker || !hasErrors(loaded.diagnostics));
}

void ValidationTest::catalogHoldsEveryCode()
{
    const QRegularExpression report(R"([.>](error|warning)\(\s*"([a-z-]+)\")");
    int reports = 0;
    for (const char *folder : {"core/runtime/assets", "core/project/rules"}) {
        for (QDirIterator files(sourcePath(folder).c_str(), {"*.cpp"}); files.hasNext();) {
            const QString source = QString::fromStdString(contentsOf(files.next().toStdString()));
            for (auto matches = report.globalMatch(source); matches.hasNext(); ++reports) {
                const QRegularExpressionMatch match = matches.next();
                const RuleInfo *rule = ruleWithCode(match.captured(2).toStdString());
                QVERIFY2(rule && severityName(rule->severity()) == match.captured(1), qPrintable(match.captured()));
            }
        }
    }
    QVERIFY(reports > 50);
}

void ValidationTest::pageMatchesTheCatalog()
{
    const fs::path page = sourcePath("docs/reference/validation.md");
    const std::string head = "| Code | Level | Problem | Example |\n";
    std::string text = contentsOf(page);
    text = text.substr(0, text.find(head)) + head + "|---|---|---|---|\n";
    for (const RuleInfo &rule : ruleCatalog()) {
        const char *level = rule.weight == RuleWeight::Blocker ? "always error" : severityName(rule.severity());
        text += QString("| `%1` | %2 | %3 | %4`%5` |\n")
                    .arg(rule.code, level, rule.summary, *rule.exampleKind ? rule.exampleKind + QString(": ") : "",
                         rule.example)
                    .toStdString();
    }
    if (qEnvironmentVariableIsSet("JIBARM_UPDATE_DOCS"))
        QVERIFY(!writeFiles({{page, text}}));
    QVERIFY2(contentsOf(page) == text,
             "docs/reference/validation.md is out of date; run JIBARM_UPDATE_DOCS=1 ./dev test -R validation");
}

void ValidationTest::projectSetsSeverities()
{
    const auto setRules = [&](const std::string &rules) {
        write("game/jibarm.json", project(R"("defaultMode": "base", "rules": )" + rules));
    };
    write("game/base.json", mode("base", R"("mine": 1)"));
    setRules(R"({"unknown-field": "Error"})");
    QVERIFY(run("validate game/base.json").out.contains(": error: "));
    QCOMPARE(run("export game -o out").status, 1);
    setRules(R"({"unknown-field": "off"})");
    QCOMPARE(run("validate game --strict").status, 0);

    write("game/base.json", mode("base", R"("lens": {"near": 50, "far": 5, "fov": null})"));
    setRules(R"({"near-beyond-far": "warning", "null-number": "off"})");
    QCOMPARE(codes(), "near-beyond-far");
    QCOMPARE(run("export game -o out").status, 0);
    QCOMPARE(run("validate out --strict").status, 0);
    QVERIFY(loadExport(onDisk("out/cameras.json"), "cameras.json").cameras);

    write("game/base.json", mode("base", R"("lens": {"fov": 500})"));
    setRules(R"({"out-of-range": "off", "dead-edn": "off", "dead-end": "loud"})");
    QCOMPARE(codes(), "out-of-range bad-rule bad-rule bad-choice");
    QVERIFY(problems()[2].message.ends_with(R"(did you mean "dead-end"?)"));
    QCOMPARE(run("validate game").status, 1);
}

void ValidationTest::reportsEverythingInOneStableRun()
{
    QCOMPARE(run("export game -o out").status, 0);
    write("out/cameras.json",
          QString::fromStdString(onDisk("out/cameras.json")).replace(R"("fov": 80)", R"("fov": 800)").toStdString());
    write("loose/one.json", mode("one", R"("tag": "a b")"));
    write("game/a.json", "{");
    write("game/b.json", mode("b", R"("extends": "base", "lens": {"fov": 500, "near": 9, "far": 2}, "odd": 1)"));
    write("game/c.json", assetText("graph", "c", R"("layers": [{"id": "x", "states": [{"id": "a"}, {"id": "b"}]},
        {"id": "y", "states": [{"id": "a"}, {"id": "b"}], "transitions": [{"to": "b", "when": "sped > 1"}]}])"));
    QCOMPARE(codes(), "syntax out-of-range near-beyond-far unknown-field unreachable-state bad-condition");

    const ProgramRun first = run("validate game loose out/cameras.json");
    QCOMPARE(first.out.count('\n'), 8);
    QVERIFY(first.out.contains("game/b.json:2:36: error: lens.fov is 500"));
    QCOMPARE(run("validate out/cameras.json game/c.json loose/one.json game/jibarm.json game").out, first.out);
}

void ValidationTest::brokenFileBlamesNoOther_data()
{
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char *name, const char *file, const std::string &text, const char *expected) {
        QTest::newRow(name) << file << QString::fromStdString(text) << expected;
    };
    row("named otherwise", "parent.json", mode("Old Faithful", "!"), "syntax");
    row("newer", "parent.json", R"({"kind": "mode", "version": 7, "id": "Old Faithful"})", "newer-version");
    row("another id", "parent.json", mode("stranger", "!"), "unknown-reference syntax");
    row("another kind", "parent.json", assetText("shake", "Old Faithful", "!"), "unknown-reference syntax");
    row("graph", "graph.json", "<<<<<<< HEAD\n", "merge-conflict");
    row("project", "jibarm.json", project("!"), "syntax");
    row("read in spite of its error", "graph.json", assetText("graph", "g", R"("_a": 1, "_a": 2)"),
        "unknown-reference repeated-field");
}

void ValidationTest::brokenFileBlamesNoOther()
{
    QFETCH(QString, file);
    QFETCH(QString, text);
    write("game/jibarm.json", project(R"("defaultMode": "base", "parameters": {"hurt": {"type": "flag"}})"));
    write("game/parent.json", mode("Old Faithful"));
    write("game/base.json", mode("base", R"("extends": "Old Faithful", "lens": {"fov": {"output": "fov"}})"));
    write("game/graph.json", assetText("graph", "g", R"("outputs": {"fov": 80}, "layers": [{"id": "l",
        "states": [{"id": "a", "outputs": {"fov": 70}}], "transitions": [{"to": "a", "when": "hurt"}]}])"));
    QCOMPARE(codes(), "");
    write("game/" + file.toStdString(), text.toStdString());
    QTEST(codes(), "expected");
}

void ValidationTest::oneAssetDoesNotPassBesideABrokenFile()
{
    write("game/m.json", mode("m", R"("pivot": {"anchor": "placed", "camera": "nonesuch"})"));
    write("game/jibarm.json", project("\n<<<<<<< ours\n"));
    const ProgramRun result = run("validate game/m.json");
    QCOMPARE(result.status, 1);
    QVERIFY2(result.out.contains("[merge-conflict]"), qPrintable(result.out));
}

/// Work that grew with the square of the line would not end within the test's time.
void ValidationTest::longLinesOfModesAreChecked()
{
    constexpr int count = 10'000;
    for (const bool isCycle : {false, true}) {
        Project line;
        for (int i = 0; i < count; ++i) {
            const std::string parent = std::to_string((i + 1) % count);
            const std::string fields = i + 1 < count || isCycle ? R"("extends": )" + inQuotes(parent)
                                                                : std::string(R"("collision": {"radius": 20})");
            const std::string id = std::to_string(i);
            line.assets.push_back(readAssets(mode(id, fields), id, line.readProblems).assets.at(0));
        }
        const Diagnostics found = compileProject(line).diagnostics;
        QCOMPARE(int(found.size()), isCycle ? count : 1);
        QCOMPARE(found[0].code, isCycle ? "inheritance-cycle" : "unused-field");
        QVERIFY(found[0].message.size() < 200);
    }
}

} // namespace jibarm::test

JIBARM_TEST(validation, jibarm::test::ValidationTest)
