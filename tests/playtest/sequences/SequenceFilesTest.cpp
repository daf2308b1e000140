#include "playtest/sequences/Performance.h"
#include "project/Export.h"
#include "project/Project.h"
#include "project/References.h"
#include "support/Files.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

class SequenceFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void mistakesAreFoundInTheirPlaces_data();
    void mistakesAreFoundInTheirPlaces();
    void aMistypedRoleIsToldInItsSequenceToo();
    void aShotIsAUseOfItsModes();
    void anExportPlaysTheSame();
    void aLoneModeKeepsItsRoles();
    void renamingFollowsIntoTakes();
};

namespace {

Asset assetFrom(const std::string &text)
{
    Diagnostics diagnostics;
    return readAssets(text, "asset.json", diagnostics).assets.at(0);
}

} // namespace

void SequenceFilesTest::mistakesAreFoundInTheirPlaces_data()
{
    QTest::addColumn<QString>("shot");
    QTest::addColumn<QString>("code");
    QTest::addColumn<QString>("at");
    const auto row = [](const char *name, const char *shot, const char *code, const char *at) {
        QTest::newRow(name) << shot << code << at;
    };
    row("mode", R"({"mode": "nowhere"})", "unknown-reference", R"("nowhere")");
    row("alternative", R"({"mode": "a", "alternatives": ["nowhere"]})", "unknown-reference", R"("nowhere")");
    row("shake", R"({"mode": "a", "cues": [{"shake": "nothing"}]})", "unknown-reference", R"("nothing")");
    row("role", R"({"mode": "m"})", "unknown-role", R"("m")");
    row("an alternative's role", R"({"mode": "a", "alternatives": ["m"]})", "unknown-role", R"("m")");
    row("blend", R"({"mode": "a", "duration": 1, "blend": {"time": 1.5}})", "impossible-time", "1.5");
    row("cue", R"({"mode": "a", "duration": 1, "cues": [{"name": "x", "t": 1.5}]})", "impossible-time", "1.5");
    row("no duration", R"({"mode": "a", "duration": 0})", "out-of-range", "0}");
    row("a cue before it", R"({"mode": "a", "cues": [{"name": "x", "t": -1}]})", "out-of-range", "-1");
}

void SequenceFilesTest::aMistypedRoleIsToldInItsSequenceToo()
{
    const Compiled compiled = compileTexts(
        besideAnArm({stagedMode("m"), sequenceAsset("s", R"({"mode": "m"})", R"("roles": {"me": {}, "thme": {}})")}));
    QVERIFY(std::ranges::any_of(compiled.diagnostics, [](const Diagnostic &problem) {
        return problem.message == R"(the mode "m" needs the role "them", and this sequence has "thme")";
    }));
}

void SequenceFilesTest::mistakesAreFoundInTheirPlaces()
{
    QFETCH(QString, shot);
    QFETCH(QString, code);
    QFETCH(QString, at);
    const Compiled compiled =
        compileTexts(besideAnArm({sequenceAsset("s", "\n" + shot.toStdString(), R"("roles": {"me": {}})"),
                                  stagedMode("m"), sequenceAsset("whole", R"({"mode": "m"})", twoRoles)}));
    QVERIFY(!compiled.cameras);
    QCOMPARE(compiled.diagnostics.size(), 1U);
    const Diagnostic &found = compiled.diagnostics[0];
    QCOMPARE(QString("%1:%2:%3 %4").arg(found.file.c_str()).arg(found.line).arg(found.column).arg(found.code.c_str()),
             QString("0.json:3:%1 %2").arg(shot.indexOf(at) + 1).arg(code));
}

void SequenceFilesTest::aShotIsAUseOfItsModes()
{
    const Asset asset =
        assetFrom(sequenceAsset("s", R"({"mode": "x", "alternatives": ["y"], "cues": [{"shake": "z"}]})"));
    using Pointers = std::vector<std::string>;
    QCOMPARE(referencesTo(asset, NameKind::Mode, "x", {}), Pointers{"/shots/0/mode"});
    QCOMPARE(referencesTo(asset, NameKind::Mode, "y", {}), Pointers{"/shots/0/alternatives/0"});
    QCOMPARE(referencesTo(asset, NameKind::Shake, "z", {}), Pointers{"/shots/0/cues/0/shake"});
}

void SequenceFilesTest::anExportPlaysTheSame()
{
    const Scratch scratch;
    const std::vector<std::string> source = templateTexts("dialogue");
    QVERIFY(!exportCameras(*camerasOf(source), scratch.path()));
    const std::string take = events(17, R"({"t": 0.5, "sequence": "conversation"}, {"t": 12, "sequence": "finisher"})");
    Performance original(source, take);
    Performance exported({contentsOf(scratch.path(bundleFileName))}, take);
    for (int step = 1; step <= 170; ++step)
        QVERIFY(original.to(step / 10.0, 1).view() == exported.to(step / 10.0, 1).view());
    QCOMPARE(exported.story(),
             "two_shot over_shoulder !question reverse !answer push_in !farewell (held) end strike !hit last_look end");
}

void SequenceFilesTest::aLoneModeKeepsItsRoles()
{
    const Scratch scratch;
    const auto source = besideAnArm({stagedMode("m", R"("type": "shoulder")", R"("lens": {"focusOn": "me"})"),
                                     sequenceAsset("s", R"({"mode": "m", "hold": true})", twoRoles)});
    QVERIFY(!exportCameras(*camerasOf(source), scratch.path()));
    const std::string lone = contentsOf(scratch.path("modes/m.json"));
    QVERIFY(compileTexts({lone}).diagnostics.empty());
    const View expected =
        Performance(source, events(1, R"({"t": 0.5, "sequence": "s", "side": "right"})")).to(1).view();
    QVERIFY(Performance({lone}, events(1, R"({"t": 0.5, "sequence": "m", "side": "right"})")).to(1).view() == expected);
    QVERIFY(contentsOf(scratch.path("modes/a.json")).find(R"("kind": "sequence")") == std::string::npos);
}

void SequenceFilesTest::renamingFollowsIntoTakes()
{
    const auto renamed = [](const std::string &text, NameKind kind, const char *from, const char *pointer) {
        return QString::fromStdString(
            withNameChanged(assetFrom(text), kind, from, "new", {})[Json::json_pointer(pointer)].dump());
    };
    const std::string given =
        assetText("take", "t", R"("events": [{"t": 0, "sequence": "s", "roles": {"them": "ann"}}])");
    QCOMPARE(renamed(given, NameKind::Sequence, "s", "/events/0/sequence"), R"("new")");
    QCOMPARE(renamed(given, NameKind::Role, "them", "/events/0/roles"), R"({"new":"ann"})");
    const std::string namesake =
        assetText("take", "t", R"("targets": {"them": {}}, "events": [{"t": 0, "sequence": "s"}])");
    QCOMPARE(renamed(namesake, NameKind::Role, "them", "/events/0/roles"), R"({"new":"them"})");
    QCOMPARE(renamed(stagedMode("m"), NameKind::Role, "them", "/stage/role"), R"("new")");
    QCOMPARE(renamed(sequenceAsset("s", "", twoRoles), NameKind::Role, "me", "/roles/new"), R"({"player":true})");
}

JIBARM_TEST(sequence_files, SequenceFilesTest)
#include "SequenceFilesTest.moc"
