#include "ValidationTest.h"

#include "project/Fix.h"
#include "project/TextEdits.h"

#include <random>

namespace jibarm::test {

namespace {

void addFixRow(const char *name, const std::string &before, const std::string &after = {})
{
    QTest::newRow(name) << QByteArray::fromStdString(before) << QByteArray::fromStdString(after);
}

void addFixColumns()
{
    QTest::addColumn<QByteArray>("before");
    QTest::addColumn<QByteArray>("after");
}

std::string utf16(std::u16string_view text, bool isBigEndian)
{
    std::string bytes;
    for (const char16_t c : text)
        bytes += isBigEndian ? std::string{char(c >> 8), char(c)} : std::string{char(c), char(c >> 8)};
    return bytes;
}

} // namespace

void ValidationTest::fixEditsOnlyTheSlip_data()
{
    addFixColumns();
    const auto row = [](const char *name, const char *before, const char *after, const char *kind = "mode") {
        addFixRow(name, assetText(kind, "m", before), assetText(kind, "m", after));
    };
    row("key", R"("Lens" :{ "fvo"/* wide */: "70.0", })", R"("Lens" :{ "fov"/* wide */: "70.0", })");
    row("choice", R"("pivot": {"anchor": "centre"})", R"("pivot": {"anchor": "center"})");
    row("reference", R"("extends": "bsae")", R"("extends": "base")");
    row("reference in another case", R"("extends": "BASE")", R"("extends": "base")");
    row("accent apart", R"("extends": "cafe\u0301")", R"("extends": "café")");
    row("slip within a slip", R"("pivto": {"anchr": "centre"})", R"("pivot": {"anchor": "center"})");
    row("key whose items name each other", R"("file": "a.obj", "zoens": {"z": {"confine": "z"}})",
        R"("file": "a.obj", "zones": {"z": {"confine": "z"}})", "level");
    row("decimal comma", R"("blend": {"time": "0,25"})", R"("blend": {"time": 0.25})");
    row("repeat on its line", "  \"tag\": \"A\",\r\n  \"tag\": \"A\",\r\n  \"_b\": 1",
        "  \"tag\": \"A\",\r\n  \"_b\": 1");
    row("repeat at the end", "\"tag\": \"A\", // mine\n\t\"tag\": \"A\"\n", "\"tag\": \"A\" // mine\n");
    row("repeats in a line", R"("lens": { "fov": 70, "fov": 70.0, "FOV": 70 })", R"("lens": { "fov": 70 })");
    row("path", R"("file": "art\town.obj")", R"("file": "art/town.obj")", "level");
    row("parameter",
        R"("duration": 1, "events": [{"t": 0, "set": {"stanse": "x"}}, {"t": 0, "set": {"stace": "croch"}}])",
        R"("duration": 1, "events": [{"t": 0, "set": {"stanse": "x"}}, {"t": 0, "set": {"stance": "crouch"}}])",
        "take");
    row("condition and state",
        R"("layers": [{"id": "l", "states": [{"id": "idle"}], "transitions": [{"to": "idel", "when": "sped>1 and stance==crouhc"}]}])",
        R"("layers": [{"id": "l", "states": [{"id": "idle"}], "transitions": [{"to": "idle", "when": "speed>1 and stance==crouch"}]}])",
        "graph");
    addFixRow("header", "{\r\n\t\"kind\": \"mode\",\r\n\t\"id\": \"m\"\r\n}",
              "{\r\n\t\"kind\": \"mode\",\r\n\t\"version\": 1,\r\n\t\"id\": \"m\"\r\n}");
}

void ValidationTest::fixEditsOnlyTheSlip()
{
    QFETCH(QByteArray, before);
    QFETCH(QByteArray, after);
    write("game/cafe.json", mode("café"));
    write("game/m.json", before.toStdString());
    QVERIFY(!fixPaths({m_scratch->path("game")}).mended.empty());
    QCOMPARE(QByteArray::fromStdString(onDisk("game/m.json")), after);
    QVERIFY(fixPaths({m_scratch->path("game")}).mended.empty());
}

void ValidationTest::fixLeavesWhatIsInDoubt_data()
{
    addFixColumns();
    const auto row = [](const char *name, const char *fields) { addFixRow(name, mode("m", fields)); };
    row("another number", R"("extends": "aim2")");
    row("another letter", R"("extends": "cam_r")");
    row("two candidates", R"("look": {"pitchMix": 5})");
    row("the studio's own field", R"("tags": ["a", "b"])");
    row("the field is there too", R"("lens": {"fov": 60, "fvo": 70})");
    row("repeat that differs", R"("tag": "A", "tag": "B")");
    row("repeat with a comment", R"("lens": {"fov": 60}, "lens": {"fov": /* why */ 60})");
    row("comma that may group", R"("lens": {"far": "1,500"})");
    row("range", R"("lens": {"fov": 500})");
    row("idle field", R"("collision": {"radius": 20})");
    row("null", R"("lens": {"fov": null})");
    row("syntax", R"("fvo": 1 2)");
}

void ValidationTest::fixLeavesWhatIsInDoubt()
{
    QFETCH(QByteArray, before);
    write("game/aim1.json", mode("aim1"));
    write("game/cam_l.json", mode("cam_l"));
    write("game/m.json", before.toStdString());
    QVERIFY(fixPaths({m_scratch->path("game")}).mended.empty());
    QCOMPARE(QByteArray::fromStdString(onDisk("game/m.json")), before);
    QVERIFY(!problems().empty());
}

void ValidationTest::fixKeepsTheEncoding_data()
{
    addFixColumns();
    const auto row = [](const char *name, const std::function<std::string(const QString &)> &encode) {
        const QString text =
            "// café – \r\n{\"kind\": \"mode\", \"version\": 1, \"id\": \"m\", \"extends\": \"%1\"}\r\n";
        addFixRow(name, encode(text.arg("bsae")), encode(text.arg("base")));
    };
    row("UTF-8", [](const QString &text) { return text.toStdString(); });
    row("UTF-8 with a mark", [](const QString &text) { return "\xEF\xBB\xBF" + text.toStdString(); });
    row("UTF-16 LE", [](const QString &text) { return "\xFF\xFE" + utf16(text.toStdU16String(), false); });
    row("UTF-16 BE", [](const QString &text) { return "\xFE\xFF" + utf16(text.toStdU16String(), true); });
}

void ValidationTest::fixKeepsTheEncoding()
{
    fixEditsOnlyTheSlip();
    QCOMPARE(codes(), "");
}

void ValidationTest::fixReportsAndSparesExports()
{
    QCOMPARE(run("export game -o out").status, 0);
    const std::string bundle =
        QString::fromStdString(onDisk("out/cameras.json")).replace("\"fov\": 80", "\"fvo\": 80").toStdString();
    write("out/cameras.json", bundle);
    const std::string other = mode("other", R"("extends": "bsae")");
    write("game/m.json", mode("m", R"("extends": "bsae")"));
    write("game/other.json", other);
    QVERIFY(run("validate game").err.contains("2 errors, 0 warnings; --fix corrects 2."));

    const ProgramRun fixed = run("validate --fix --format json game/m.json out/cameras.json");
    QCOMPARE(fixed.status, 0);
    QVERIFY2(fixed.err.startsWith("game/m.json:2: fixed: extends names"), qPrintable(fixed.err));
    QCOMPARE(Json::parse(fixed.out.toStdString())["diagnostics"].size(), 1U);
    QCOMPARE(onDisk("game/other.json"), other);
    QCOMPARE(onDisk("out/cameras.json"), bundle);

    // The missing mode may be the one in the file that cannot be read.
    write("game/unknown.json", "<<<<<<< HEAD");
    QCOMPARE(run("validate --fix game").status, 1);
    QCOMPARE(onDisk("game/other.json"), other);
}

void ValidationTest::textEditsMatchJsonEdits()
{
    std::mt19937 random(11);
    const std::vector<std::string> blanks{"", " ", "\n  ", "\r\n\t", " /* , } */ ", " // \"x\", \n"};
    const auto blank = [&] { return blanks[random() % blanks.size()]; };
    for (int round = 0; round < 1000; ++round) {
        Json expected = Json::object();
        std::string text = blank() + "{";
        const size_t count = 1 + random() % 4;
        std::vector<Mend> mends;
        for (size_t i = 0; i < count; ++i) {
            const std::string key = "k/" + std::to_string(i);
            text += blank() + inQuotes(key) + blank() + ":" + blank() + "[1,{}]" + blank();
            text += i + 1 < count || random() % 2 ? "," : "";
            const size_t choice = random() % 4;
            if (choice < 3)
                mends.push_back({Mend::Kind(choice), childPointer("", key), choice == 0 ? "7" : key + "x"});
            if (choice != size_t(Mend::Kind::Remove))
                expected[choice == size_t(Mend::Kind::RenameKey) ? key + "x" : key] =
                    Json::parse(choice == size_t(Mend::Kind::Set) ? "7" : "[1,{}]");
        }
        const std::string original = text += blank() + "}" + blank();
        while (!mends.empty()) {
            const MendedText mended = withMends(text, mends);
            QVERIFY2(!mended.applied.empty(), original.c_str());
            text = mended.text;
            for (auto index = mended.applied.rbegin(); index != mended.applied.rend(); ++index)
                mends.erase(mends.begin() + *index);
        }
        Diagnostics faults;
        const ParsedJson parsed = parseJson(text, {}, faults);
        QVERIFY2(parsed.json && *parsed.json == expected, (original + "\n").append(text).c_str());
    }
}

} // namespace jibarm::test
