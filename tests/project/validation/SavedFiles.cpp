#include "ValidationTest.h"

#include "runtime/fields/Tables.h"
#include "support/CommaLocale.h"

#include <QRegularExpression>

namespace jibarm::test {

namespace fs = std::filesystem;

namespace {

const fs::path samples = sourcePath("tests/data/version1");

using Retyping = std::function<Json(const Json &, const Shape &)>;

/// The JSON with `change` applied to every value that the field table knows, inner before outer.
Json retyped(Json json, const Shape &given, const Retyping &change)
{
    const Shape &shape = given.form == Form::RecordOrId ? given.item() : given;
    if (json.is_structured()) {
        for (const auto &item : json.items()) {
            if (const Field *field = shape.find(item.key()); field || shape.item)
                item.value() = retyped(item.value(), field ? field->shape() : shape.item(), change);
        }
    }
    return change(json, shape);
}

Json inCapitals(const Json &json, const Shape &shape)
{
    const auto upper = [](const std::string &text) { return QString::fromStdString(text).toUpper().toStdString(); };
    if (shape.form == Form::Choice)
        return upper(json.get<std::string>());
    if (!json.is_object() || shape.form == Form::Map)
        return json;
    Json record = Json::object();
    for (const auto &item : json.items())
        record[upper(item.key())] = item.value();
    return record;
}

Json backward(const Json &json, const Shape &shape)
{
    if (!json.is_object() || shape.form == Form::Map)
        return json;
    Json record = Json::object();
    for (auto member = json.rbegin(); member != json.rend(); ++member)
        record[member.key()] = member.value();
    if (record.contains("keys"))
        std::reverse(record["keys"].begin(), record["keys"].end());
    return record;
}

const std::map<std::string, Retyping> retypings{
    {"another letter case", inCapitals},
    {"keys out of order", backward},
    {"quoted numbers and flags",
     [](const Json &json, const Shape &) { return json.is_number() || json.is_boolean() ? Json(json.dump()) : json; }},
    {"1.0 for 1", [](const Json &json, const Shape &) { return json.is_number() ? Json(json.get<double>()) : json; }},
};

const std::map<std::string, std::function<QByteArray(QString)>> savings{
    {"BOM", [](const QString &text) -> QByteArray { return "\xEF\xBB\xBF" + text.toUtf8(); }},
    {"UTF-16",
     [](const QString &text) -> QByteArray {
         return "\xFF\xFE" + QByteArray(reinterpret_cast<const char *>(text.utf16()), text.size() * 2);
     }},
    {"CRLF", [](QString text) { return text.replace('\n', "\r\n").toUtf8(); }},
    {"comments", [](QString text) { return text.replace('\n', " // \"a\", [\n/* } */").toUtf8(); }},
    {"trailing commas",
     [](QString text) { return text.replace(QRegularExpression(R"(\n( *[\]}]))"), ",\n\\1").toUtf8(); }},
};

/// The first place at which `now` lacks or changes something that `then` had; empty when there is none.
std::string firstLoss(const Json &then, const Json &now)
{
    for (const Json &change : Json::diff(then, now)) {
        if (change["op"] != "add")
            return change.dump();
    }
    return {};
}

} // namespace

void ValidationTest::savedAnotherWayExportsTheSame_data()
{
    QTest::addColumn<QString>("way");
    for (const auto &[name, change] : retypings)
        QTest::newRow(name.c_str()) << name.c_str();
    for (const auto &[name, save] : savings)
        QTest::newRow(name.c_str()) << name.c_str();
}

void ValidationTest::savedAnotherWayExportsTheSame()
{
    const std::string way = QTest::currentDataTag();
    FileError error;
    const fs::path clean = samples / "project";
    fs::copy(clean, m_scratch->path("my 相机"), fs::copy_options::recursive);
    const Project sample = *openProject(clean, error);
    for (const Asset &asset : sample.assets) {
        const Json json =
            retypings.contains(way) ? retyped(*asset.json, infoOf(asset.kind).shape(), retypings.at(way)) : *asset.json;
        write("my 相机/" + fs::path(asset.file).lexically_relative(clean).string(),
              savings.contains(way) ? savings.at(way)(QString::fromStdString(json.dump(2))).toStdString()
                                    : json.dump());
    }
    const QString source = QString("\"%1\"").arg(clean.c_str());
    QCOMPARE(run("export -o clean " + source).status, 0);
    const QStringList said = run("validate \"my 相机\"").out.split('\n', Qt::SkipEmptyParts);
    QVERIFY2(said.size() == 2 && said.filter("unbound-action").size() == 2, qPrintable(said.join('\n')));
    QCOMPARE(run("export \"my 相机\" -o typed").status, 0);
    QCOMPARE(onDisk("typed/cameras.json"), onDisk("clean/cameras.json"));
    const ProgramRun played = run("simulate --fps 10 --take tour " + source);
    QCOMPARE(played.status, 0);
    QCOMPARE(run("simulate --fps 10 --take tour \"my 相机\"").out, played.out);
}

void ValidationTest::doubtNamesItsCause_data()
{
    QTest::addColumn<QString>("fields");
    QTest::addColumn<QString>("says");
    const auto row = [](const char *fields, const char *says) { QTest::newRow(says) << fields << says; };
    row(R"("blend": {"time": 0,5})", "2:20: error: a number cannot hold a comma");
    row(R"("lens": {"far": "1,500"})", "no thousands separator");
    row(R"("lens": {"fov": NaN})", "2:17: error: NaN and Infinity");
    row(R"("comment": "C:\levels")", "in a path, write / or");
    row(R"("comment": "C:\users")", "a backslash in text starts an escape");
    row("“tag”: 1", "straight double quotes");
    row(R"("tag": "A"，"modifiers": 1)", "2:11: error: this is a full-width mark");
    row("/* open", "2:1: error: this comment is never closed");
    row(R"("lens": {"FOV": 60, "Fov": 70})", R"(2:21: error: "Fov" repeats "fov")");
    row(R"("outputs": {"a": 1, "A": true, "b": 1})", "2:26: error: outputs.A must be a number");
    row("\"tag\": \"A\"\n<<<<<<< ours\n\"x\": 1\n=======\n>>>>>>> theirs\n", "3:1: error: this is a merge conflict");
    row("\"a\" 1\n\n<<<<<<< ours\n", "4:1: error: this is a merge conflict");
}

void ValidationTest::doubtNamesItsCause()
{
    QFETCH(QString, fields);
    QFETCH(QString, says);
    write("game/m.json", mode("m", fields.toStdString()));
    const Diagnostics found = problems();
    QCOMPARE(found.size(), 1U);
    QVERIFY2(QString::fromStdString(toText(found[0])).contains(says), toText(found[0]).c_str());
}

void ValidationTest::otherCodePagesAreRefused()
{
    // Windows-1252, Shift JIS and GBK. The last ends in the byte of a backslash, and so does not even parse.
    for (const std::string text : {"\xE9t\xE9", "\x83\x4A", "\xC3\xE9\xD7\xBC", "\xB1\xED\xD1\xDD\xD5\x5C"}) {
        write("game/m.json", mode("m", R"("comment": ")" + text + "\""));
        write("game/child.json", mode("child", R"("extends": "m")"));
        write("game/jibarm.json", project(R"("defaultMode": "base")"));
        const Diagnostics found = problems();
        QCOMPARE(found.size(), 1U);
        QVERIFY2(toText(found[0]).find("m.json:2:13: error: this is not UTF-8 text") != std::string::npos,
                 toText(found[0]).c_str());
    }
}

void ValidationTest::meshPathsAsTyped()
{
    write("my art/关卡 1/floor.obj", "o Floor\nv -9 1 -9\nv 9 1 -9\nv 0 1 9\nf 1 3 2\n");
    write("game/t.json", assetText("take", "t", R"("duration": 0.1)"));
    QStringList traces;
    for (const std::string path : {"../my art/关卡 1/floor.obj", R"(..\\my art\\关卡 1\\floor.obj)"}) {
        write("game/jibarm.json",
              project(R"("level": {"marks": [{"pattern": "Fl*", "mark": "solid"}], "file": ")" + path + "\"}"));
        QCOMPARE(run("validate game --strict").status, 0);
        traces << run("simulate game --take t").out;
    }
    QVERIFY(traces[0].contains(",190."));
    QCOMPARE(traces[1], traces[0]);
}

void ValidationTest::decimalCommaLocaleChangesNothing()
{
    fs::copy(samples / "project", m_scratch->path("sample"), fs::copy_options::recursive);
    write("game/m.json", mode("m", R"("lens": {"fov": 2.5}, "modifiers": "0.5", "blend": {"time": "0,75"})"));
    const auto results = [&] {
        QStringList all{run("simulate sample --take tour --fps 12.5").out, run("validate game --format sarif").out,
                        run("schema").out};
        run("export sample -o out");
        all << onDisk("out/cameras.json").c_str();
        // A game or the editor, unlike the command line, takes on the user's locale.
        all << writeSettings(loadExport(onDisk("out/cameras.json"), "").cameras->modes[0]).dump().c_str();
        for (const Diagnostic &problem : problems())
            all << toText(problem).c_str() << problem.mend->text.c_str();
        return all;
    };
    const QStringList usual = results();
    const CommaLocale german;
    QVERIFY2(CommaLocale::isInForce(), "localedef needs the locales package");
    QCOMPARE(results(), usual);
}

/// These files are never edited. A later version may add to what they export, but not lose or change anything.
void ValidationTest::version1SamplesKeepTheirMeaning()
{
    FileError error;
    const Project sample = *openProject(samples / "project", error);
    for (const AssetKindInfo &info : assetKinds())
        QVERIFY2(std::ranges::count(sample.assets, info.kind, &Asset::kind) > 0, info.name);
    // Two of its actions have no key.
    const Diagnostics problems = compileProject(sample).diagnostics;
    QVERIFY(problems.size() == 2 && problems[0].code == "unbound-action" && problems[1].code == "unbound-action");

    for (const auto &[source, frozen] : {std::pair("project", "cameras.json"),
                                         {"export/cameras.json", "cameras.json"},
                                         {"project", "modes/aim.json"}}) {
        QCOMPARE(run(QString("export -o out \"%1\"").arg((samples / source).c_str())).status, 0);
        const std::string text = contentsOf(samples / "export" / frozen);
        QVERIFY(loadExport(text, frozen).cameras);
        Json then = Json::parse(text);
        // This mode reads nothing of the graph, which its file therefore no longer carries.
        if (then.contains("exported")) {
            then["assets"].erase(1);
            then["assets"][0].erase("graph");
        }
        // These two name no set of feelers, and the default is now another. An export keeps the one that it wrote out.
        for (Json &asset : then["assets"]) {
            if (const std::string id = asset.value("id", "");
                source == std::string("project") && (id == "corner" || id == "dolly") && asset["kind"] == "mode")
                asset["collision"]["set"] = "sides";
        }
        QCOMPARE(firstLoss(then, Json::parse(onDisk(std::string("out/") + frozen))), "");
    }

    // That bundle has no sequence, so this one's export is kept by itself.
    const Json assets = Json::parse(onDisk("out/cameras.json"))["assets"];
    QCOMPARE(firstLoss(Json::parse(contentsOf(samples / "export/sequence.json")), assets.back()), "");
}

/// A game recorded each, and wrote down where its eye was. One has tracks, and the other a state and frames.
void ValidationTest::version1RecordingsStillReplay()
{
    for (const std::string name : {"tracks", "frames"}) {
        const fs::path take = samples / "recordings" / (name + ".json");
        const QStringList rows =
            run(QString(R"(simulate "%1" --take "%2")").arg((samples / "export/cameras.json").c_str(), take.c_str()))
                .out.split('\n', Qt::SkipEmptyParts);
        const QStringList seen =
            QString::fromStdString(contentsOf(fs::path(take).replace_extension("csv"))).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(rows.size(), 2 + seen.size());
        for (qsizetype frame = 0; frame < seen.size(); ++frame) {
            for (const int axis : {0, 1, 2})
                QVERIFY2(std::abs(rows[frame + 2].section(',', axis + 1, axis + 1).toDouble() -
                                  seen[frame].section(',', axis, axis).toDouble()) < 0.001,
                         qPrintable(rows[frame + 2]));
        }
    }
}

void ValidationTest::olderVersionsMigrateStepByStep()
{
    // As if version 1 had called the lens "optics", and version 2 had given half the angle.
    const std::array<MigrationStep, 2> steps{[](Json &asset, std::string_view kind) {
                                                 if (kind == "mode") {
                                                     asset["lens"] = asset["optics"];
                                                     asset.erase("optics");
                                                 }
                                             },
                                             [](Json &asset, std::string_view kind) {
                                                 if (kind == "mode")
                                                     asset["lens"]["fov"] = 2 * asset["lens"]["fov"].get<int>();
                                             }};
    const auto aged = [](int version, const char *group, int fov) {
        return Json{{"kind", "mode"}, {"version", version}, {"id", "m"}, {group, {{"fov", fov}}}};
    };
    const Json bundle = {{"kind", "bundle"}, {"version", 1}, {"assets", Json::array({aged(1, "optics", 35)})}};
    Diagnostics found;
    for (const Json &old : {aged(1, "optics", 35), aged(2, "lens", 35), aged(3, "lens", 70), bundle}) {
        const AssetFile file = readAssets(old.dump(), "m.json", found, steps);
        QCOMPARE(file.assets.at(0).json->dump(), aged(3, "lens", 70).dump());
        QCOMPARE(compile(file.assets).cameras->modes[0].lens.fov.constant, 70.0);
    }
    QVERIFY(found.empty());
    QVERIFY(readAssets(aged(4, "lens", 70).dump(), "m.json", found, steps).assets.empty());
    QCOMPARE(found.at(0).message, "this file has format version 4, and this Jibarm reads up to 3; update Jibarm");
}

} // namespace jibarm::test
