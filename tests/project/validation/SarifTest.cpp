#include "project/Sarif.h"
#include "support/Assets.h"
#include "support/Files.h"
#include "support/Main.h"
#include "support/Process.h"

#include <QTest>
#include <QUrl>

using namespace jibarm;
using namespace jibarm::test;

/// What GitHub's code scanning needs of a report.
class SarifTest : public QObject
{
    Q_OBJECT

private slots:
    void pathsStartAtTheRepository_data();
    void pathsStartAtTheRepository();
    void errorsOutlastTheCut();
};

void SarifTest::pathsStartAtTheRepository_data()
{
    QTest::addColumn<QString>("folder");
    QTest::addColumn<QString>("path");
    QTest::addColumn<QString>("uri");
    const auto row = [](const char *name, const char *folder, const char *path,
                        const char *uri = "my%20game/modes/m.json") { QTest::newRow(name) << folder << path << uri; };
    row("from the root", "repo", "./my game");
    row("absolute", "repo", "$/repo/my game");
    row("from a subfolder", "repo/my game/modes", "..");
    row("from outside", "", "repo/my game");
    row("through a link", "repo", "$/link/my game");
    row("with no repository", "plain", "$/plain/my game");
    row("outside the repository", "repo", "../plain/my game", "");
}

void SarifTest::pathsStartAtTheRepository()
{
    QFETCH(QString, folder);
    QFETCH(QString, path);
    QFETCH(QString, uri);
    const Scratch scratch;
    for (const std::string root : {"repo", "plain"}) {
        scratch.write(root + "/my game/jibarm.json", project(R"("defaultMode": "m")"));
        scratch.write(root + "/my game/modes/m.json", mode("m", R"("lens": {"fov": 500})"));
    }
    scratch.write("repo/.git/HEAD", "");
    std::filesystem::create_directory_symlink("repo", scratch.path("link"));
    const Finished checked =
        runProgram(JIBARM_PROGRAM, {"validate", "--format", "sarif", path.replace("$", scratch.path().c_str())},
                   scratch.path(folder.toStdString()));
    Json run = Json::parse(checked.out.toStdString())["runs"][0];
    const Json artifact = run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"];
    QUrl url(artifact["uri"].get<std::string>().c_str());
    QCOMPARE(artifact.contains("uriBaseId"), !uri.isEmpty());
    if (!uri.isEmpty()) {
        QCOMPARE(artifact["uri"].get<std::string>(), uri.toStdString());
        const Json base = run["originalUriBaseIds"][artifact["uriBaseId"].get<std::string>()]["uri"];
        url = QUrl(base.get<std::string>().c_str()).resolved(url);
    }
    VERIFY_CONTAINS(contentsOf(url.toLocalFile().toStdString()).c_str(), "500");
}

void SarifTest::errorsOutlastTheCut()
{
    Validation validation{Diagnostics(25'000, {.file = "a.json", .severity = Severity::Warning, .code = "odd"})};
    QVERIFY(sarifReport(validation).find("is cut") == std::string::npos);

    validation.diagnostics.resize(25'002, {.file = "z.json", .code = "syntax"});
    const QString report = QString::fromStdString(sarifReport(validation));
    QCOMPARE(report.count("ruleId"), 25'000);
    QCOMPARE(report.count("z.json"), 2);
    QVERIFY(report.lastIndexOf("z.json") < report.indexOf("a.json", report.indexOf("ruleId")));
    QVERIFY(report.contains("is cut") && report.contains("Errors left out: 0. Warnings left out: 2."));
}

JIBARM_TEST(sarif, SarifTest)
#include "SarifTest.moc"
