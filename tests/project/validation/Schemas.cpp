#include "ValidationTest.h"

#include "project/templates/Templates.h"
#include "runtime/assets/FormCheck.h"
#include "runtime/fields/Codec.h"

#include <QProcess>

#include <random>

namespace jibarm::test {

namespace fs = std::filesystem;

namespace {

/// Writes a value, which may or may not suit it, at a field chosen from the whole table.
class FieldMutator
{
public:
    void mutate(Json &json, const Shape &given, const Field &field, int depth = 0)
    {
        const Shape &shape = given.form == Form::RecordOrId ? given.item() : given;
        const bool isLeaf = shape.fields.empty() && !shape.item;
        if (isLeaf || (depth > 0 && below(shape.form == Form::Value ? 2 : 8) == 0)) {
            json = valueFor(field);
        } else if (shape.form == Form::Array || shape.form == Form::List) {
            if (!json.is_array() || json.empty())
                json = Json::array_t(std::max<size_t>(1, shape.count), 1);
            mutate(json[below(json.size())], shape.item(), field, depth + 1);
        } else {
            if (!json.is_object())
                json = Json::object();
            mutateMember(json, shape, field, depth);
        }
    }

    size_t below(size_t count) { return m_random() % count; }

private:
    void mutateMember(Json &json, const Shape &shape, const Field &field, int depth)
    {
        if (shape.form == Form::Map)
            return mutate(json[below(20) ? "name" : " "], shape.item(), field, depth + 1);
        const Field &member = shape.fields[below(shape.fields.size())];
        const size_t choice = below(20);
        if (choice == 0)
            json.erase(member.key);
        else if (choice == 1)
            json[std::array{"odd", "_mine", "comment"}[below(3)]] = 1;
        else
            mutate(json[member.key], member.shape(), member, depth + 1);
    }

    Json valueFor(const Field &field)
    {
        static const Json junk = Json::parse(
            R"([null, null, true, 0, 1, 0.5, "", "x", "a b", "A.b", "a\tb", [], [1, 2, 3], {}, {"output": "x"}])");
        const Json edge = numberJson(std::array{field.min - 1, field.min, field.max, field.max + 1}[below(4)]);
        const size_t choice = below(6);
        if (choice == 0)
            return {{"over", "pitch"}, {"keys", Json::array({{{"t", 0}, {"v", edge}}})}};
        if (choice < 3)
            return field.choices.empty() ? edge : Json(field.choices[below(field.choices.size())]);
        return junk[below(junk.size())];
    }

    std::mt19937 m_random{23};
};

/// Whether the loader finds nothing wrong in what a schema can see, which is all but names and meaning.
bool hasGoodForm(const Asset &asset)
{
    Diagnostics found;
    Reporter reporter(found);
    checkForm(reporter.at(asset), Symbols());
    const std::set<std::string> beyond{"unknown-reference", "stale-recording", "bad-condition", "repeated-key",
                                       "unused-field"};
    return std::ranges::all_of(found, [&](const Diagnostic &problem) { return beyond.contains(problem.code); }) &&
           std::ranges::count(compileProject({.assets = {asset}}).diagnostics, "null-number", &Diagnostic::code) == 0;
}

} // namespace

std::vector<bool> ValidationTest::fitSchema(const fs::path &schema, const std::vector<Json> &documents) const
{
    QStringList arguments{"-m", "jsonschema", "--output", "pretty", schema.c_str()};
    for (size_t i = 0; i < documents.size(); ++i) {
        write("documents/" + std::to_string(i), documents[i].dump());
        arguments << "-i" << QString::number(i);
    }
    QProcess validator;
    validator.setWorkingDirectory(m_scratch->path("documents").c_str());
    validator.start("/usr/bin/python3", arguments);
    validator.waitForFinished(300'000);
    const QString passed = validator.readAllStandardOutput();
    const QString failed = validator.readAllStandardError();
    std::vector<bool> fits;
    for (size_t i = 0; i < documents.size(); ++i) {
        fits.push_back(passed.contains(QString("[SUCCESS]===(%1)").arg(i)));
        if (!fits.back() && !failed.contains(QString("[ValidationError]===(%1)").arg(i))) {
            qWarning("%s", qPrintable(failed.left(1000)));
            return {};
        }
    }
    return fits;
}

void ValidationTest::newProjectsPointToTheirSchema()
{
    const std::string printed = run("schema").out.toStdString();
    std::vector<Json> documents;
    for (const TemplateInfo &info : projectTemplates()) {
        const fs::path root = m_scratch->path(info.name);
        QVERIFY(!createProject(root, info.name));
        for (const fs::path &file : scanFolder(root).jsonFiles) {
            documents.push_back(Json::parse(contentsOf(file)));
            QVERIFY2(contentsOf(file.parent_path() / textMember(documents.back(), "$schema")) == printed, file.c_str());
        }
        QCOMPARE(run(QString("export --strict -o out ") + info.name.c_str()).status, 0);
        QVERIFY(onDisk("out/cameras.json").find("$schema") == std::string::npos);
        documents.push_back(Json::parse(onDisk("out/cameras.json")));
        documents.push_back(Json::parse(contentsOf(scanFolder(m_scratch->path("out/modes")).jsonFiles.at(0))));
    }
    QCOMPARE(run("schema -o tools").status, 0);
    QCOMPARE(fitSchema(m_scratch->path("tools/schema.json"), documents), std::vector<bool>(documents.size(), true));

    QCOMPARE(run("schema shake -o tools").status, 0);
    const Json shake = {{"kind", "shake"}, {"version", 1}, {"id", "hit"}};
    std::vector<Json> shakes{shake};
    for (const char *change : {R"({"kind": "mode"})", R"({"version": 2})", R"({"id": "a/b"})", R"({"id": null})"})
        shakes.emplace_back(shake).merge_patch(Json::parse(change));
    QCOMPARE(fitSchema(m_scratch->path("tools/shake.schema.json"), shakes),
             (std::vector{true, false, false, false, false}));
    const Json fov = Json::parse(printed)["definitions"]["mode.lens"]["properties"]["fov"];
    QCOMPARE(fov["description"].dump() + fov["default"].dump(), R"~("The horizontal field of view at 16:9. (°)"80)~");
}

void ValidationTest::schemaAgreesWithTheLoader()
{
    FileError error;
    const Project sample = *openProject(sourcePath("tests/data/version1/project"), error);
    FieldMutator mutator;
    std::vector<Json> documents;
    std::vector<bool> loads;
    for (int round = 0; round < 1000; ++round) {
        const Asset &original = sample.assets[mutator.below(sample.assets.size())];
        Json json = *original.json;
        mutator.mutate(json, infoOf(original.kind).shape(), Field());
        // The schema describes the spelling in which the loader leaves a file, and the editor saves it.
        Diagnostics ignored;
        const Asset read = readAssets(json.dump(), "x.json", ignored).assets.at(0);
        documents.push_back(*read.json);
        loads.push_back(hasGoodForm(read));
    }
    QCOMPARE(run("schema -o tools").status, 0);
    const std::vector<bool> fits = fitSchema(m_scratch->path("tools/schema.json"), documents);
    QCOMPARE(fits.size(), loads.size());
    for (size_t i = 0; i < fits.size(); ++i)
        QVERIFY2(fits[i] == loads[i], ((loads[i] ? "loads: " : "fits: ") + documents[i].dump()).c_str());
    const auto good = std::ranges::count(loads, true);
    QVERIFY(good > 200 && good < 800);
}

} // namespace jibarm::test
