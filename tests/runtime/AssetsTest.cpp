#include "support/Assets.h"
#include "runtime/camera/Camera.h"
#include "runtime/fields/Tables.h"
#include "support/Check.h"
#include "support/Main.h"
#include "support/Pointers.h"

#include <random>

using namespace jibarm;
using namespace jibarm::test;

class AssetsTest : public QObject
{
    Q_OBJECT

private slots:
    void reportsWithPlaceAndCause_data();
    void reportsWithPlaceAndCause();
    void skipsOtherPeoplesJson();
    void readsFilesAsPeopleTypeThem();
    void inheritsKeyByKeyButValuesWhole();
    void blendTablePrefersTheMostExactRule();
    void conditions_data();
    void conditions();
    void damagedAssetsFailOrPlay();
};

namespace {

QString textOf(const Diagnostics &diagnostics)
{
    QStringList lines;
    for (const Diagnostic &diagnostic : diagnostics)
        lines << QString::fromStdString(toText(diagnostic));
    return lines.join('\n');
}

std::string layer(const std::string &fields)
{
    return assetText("graph", "g", R"("layers": [{"id": "l", )" + fields + "}]");
}

} // namespace

void AssetsTest::reportsWithPlaceAndCause_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char *name, const std::string &text, const char *expected) {
        QTest::newRow(name) << QString::fromStdString(text) << QString(expected);
    };
    row("range", mode("m", R"("lens": {"fov": 500})"),
        "2:17: error: lens.fov is 500, but must be from 5 to 170 [out-of-range]");
    row("key range", mode("m", R"("lens": {"fov": {"over": "pitch", "keys": [{"t": 0, "v": 1}]}})"),
        "2:58: error: lens.fov.keys[0].v is 1, but must be from 5 to 170 [out-of-range]");
    row("negative", mode("m", R"("lag": {"maxDistance": -1})"),
        "2:24: error: lag.maxDistance is -1, but must be at least 0 [out-of-range]");
    row("type", mode("m", R"("blend": {"time": "slow"})"),
        R"(2:19: error: blend.time must be a number, not "slow" [wrong-type])");
    row("decimal comma", mode("m", R"("blend": {"time": "0,5"})"),
        R"(2:19: error: blend.time must be a number with a decimal point and no thousands separator, not "0,5" [wrong-type])");
    row("count", mode("m", R"("arm": {"offset": [1, 2]})"),
        "2:19: error: arm.offset must be a list of 3 values, not 2 [wrong-type]");
    row("choice", mode("m", R"("pivot": {"anchor": "centre"})"),
        R"(2:21: error: pivot.anchor must be eyes, center, hold, placed, rail or roles, not "centre"; did you mean "center"? [bad-choice])");
    row("unknown field", mode("m", R"("lens": {"fvo": 60})"),
        R"(2:10: warning: lens has no field "fvo"; did you mean "fov"? [unknown-field])");
    row("columns count characters", mode("m", R"("comment": "相机", "x": 1)"),
        R"(2:18: warning: the mode has no field "x" [unknown-field])");
    row("repeated field", mode("m", R"("tag": "A", "tag": "B")"),
        R"(2:13: error: "tag" is given twice; keep one [repeated-field])");
    row("reference", mode("m", R"("extends": "bsae")"),
        R"(2:12: error: extends names the mode "bsae", which does not exist; did you mean "base"? [unknown-reference])");
    row("cycle", mode("m", R"("extends": "m")"), "2:12: error: the mode extends itself: m -> m [inheritance-cycle]");
    row("repeated id", mode("Base"), R"(1:38: error: the mode id "Base" is already used in 1.json [repeated-id])");
    row("limits", mode("m", R"("look": {"pitchMin": 20, "pitchMax": 10})"),
        "2:22: error: look.pitchMin (20) is above look.pitchMax (10); lower the first or raise the second "
        "[reversed-range]");
    row("repeated key", mode("m", R"("modifiers": {"over": "speed", "keys": [{"t": 1, "v": 0}, {"t": 1, "v": 1}]})"),
        "2:65: error: two keys of modifiers stand at 1; move or remove one [repeated-key]");
    row("missing comma", mode("m", R"("tag": "A" "modifiers": 1)"),
        "2:12: error: this is not valid JSON: unexpected string literal; expected '}' or a comma [syntax]");
    row("conflict", mode("m", "<<<<<<< HEAD\n"),
        "2:1: error: this is a merge conflict marker; resolve the conflict [merge-conflict]");
    row("empty", "", "1:1: error: the file is empty; an asset is a JSON object [syntax]");
    row("deep", std::string(100'000, '['), "1:101: error: values may be nested 100 deep at most [too-large]");
    row("newer", R"({"kind": "mode", "version": 2, "id": "m"})",
        "1:29: error: this file has format version 2, and this Jibarm reads up to 1; update Jibarm "
        "[newer-version]");
    row("kind", assetText("mdoe", "m"), R"(1:10: error: unknown kind "mdoe"; did you mean "mode"? [unknown-kind])");
    row("foreign kind", assetText("sound", "s"),
        R"(1:10: warning: this file is skipped, because "sound" is not project, mode, graph, shake, modifier, sequence, level or take [skipped-file])");
    row("parameter value", assetText("take", "t", R"("duration": 1, "events": [{"t": 0, "set": {"stance": "croch"}}])"),
        R"(2:54: error: "stance" takes stand or crouch, not "croch"; did you mean "crouch"? [bad-parameter-value])");
    row("condition", layer(R"("states": [{"id": "a"}], "transitions": [{"to": "a", "when": "sped > 1"}])"),
        R"(2:85: error: at character 1 of the condition, unknown parameter "sped"; did you mean "speed"? [bad-condition])");
    row("state", layer(R"("states": [{"id": "idle"}], "initial": "idel")"),
        R"(2:63: error: this machine has no state "idel"; did you mean "idle"? [unknown-reference])");
    row("selector", layer(R"("select": "stance", "states": [{"id": "prone"}])"),
        R"(2:62: error: "stance" is never "prone", only stand or crouch [bad-selector])");
}

void AssetsTest::reportsWithPlaceAndCause()
{
    QFETCH(QString, text);
    QFETCH(QString, expected);
    const Compiled compiled = compileTexts({project(R"("defaultMode": "base")"), mode("base"), text.toStdString()});
    QCOMPARE(textOf(compiled.diagnostics), "2.json:" + expected);
}

void AssetsTest::skipsOtherPeoplesJson()
{
    const Compiled compiled =
        compileTexts({"[1]", R"({"kind": "Deployment", "a": 1, "a": 2})", R"({"kind": 7})", "null"});
    QCOMPARE(textOf(compiled.diagnostics), "");
}

void AssetsTest::readsFilesAsPeopleTypeThem()
{
    const auto clean =
        camerasOf({mode("m", R"("blend": {"time": 0.25, "shape": "in_out"}, "collision": {"predictive": false},
            "lens": {"fov": {"over": "pitch", "keys": [{"t": -10, "v": 60}, {"t": 10, "v": 70}]}})")});
    const Compiled typed =
        compileTexts({"\xEF\xBB\xBF{ // a note, with \"quotes\"\r\n\"ID\": \"m\", \"Version\": 1.0, \"Kind\": \"Mode\","
                      R"(/* , */ "Blend": {"TIME": " .25", "shape": "InOut",}, "collision": {"predictive": "False"},
            "lens": {"fov": {"over": "pitch", "keys": [{"t": 10, "v": "+70"}, {"v": 6e1, "t": -10},]}},})"});
    QCOMPARE(textOf(typed.diagnostics), "");
    QCOMPARE(writeSettings(typed.cameras->modes[0]).dump(), writeSettings(clean->modes[0]).dump());
}

void AssetsTest::inheritsKeyByKeyButValuesWhole()
{
    const auto set = camerasOf(
        {mode("a", R"("tag": "A", "blend": {"time": 2, "shape": "linear"}, "outputs": {"focus": 1, "blur": 2},
                "arm": {"offset": [-300, 60, {"over": "pitch", "keys": [{"t": 0, "v": 5}], "after": "cycle"}]})"),
         mode("c", R"("extends": "b", "arm": {"offset": [null, null, {"over": "speed", "keys": []}]})"),
         mode(
             "b",
             R"("extends": "a", "blend": {"time": 1}, "arm": {"offset": [-90, null, null]}, "outputs": {"blur": 3})")});
    const Json child = writeSettings(set->modes[1]);
    QCOMPARE(textMember(child, "tag"), "A");
    QCOMPARE(child["blend"].dump(), R"({"time":1,"shape":"linear","exponent":4,"path":"straight"})");
    QCOMPARE(child["arm"]["offset"].dump(), R"([-90,60,{"over":"speed","keys":[]}])");
    QCOMPARE(child["outputs"].dump(), R"({"focus":1,"blur":3})");
}

void AssetsTest::blendTablePrefersTheMostExactRule()
{
    const auto set = camerasOf(
        {project(
             R"("blends": [{"from": "a", "time": 1}, {"to": "c", "time": 2}, {"from": "b", "to": "c", "time": 3}])"),
         mode("a", R"("blend": {"time": 4})"), mode("b"), mode("c")});
    QCOMPARE(set->blendBetween(0, 1).time, 1.0);
    QCOMPARE(set->blendBetween(0, 2).time, 2.0);
    QCOMPARE(set->blendBetween(1, 2).time, 3.0);
    QCOMPARE(set->blendBetween(1, 0).time, 4.0);
}

void AssetsTest::conditions_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("result");
    for (const auto &[text, result] : std::initializer_list<std::pair<const char *, const char *>>{
             {" ", "true"},
             {"stance == crouch and speed > 200", "true"},
             {"stance==stand||speed>=300", "true"},
             {"not armed or speed < 1 and armed", "false"},
             {"NOT (armed AND stance != 'crouch')", "true"},
             {"armed == false", "false"},
             {"pitch < -9.5 && pitch <= speed", "true"},
             {"speed", R"("speed" is not a flag; compare it with a number)"},
             {"stance = stand", "write == to compare"},
             {"stance > stand", R"("stance" is not a number; compare it with == or !=)"},
             {"speed == stance", R"("speed" can be compared with a number, not "stance")"},
             {"(armed", "expected a closing parenthesis"},
             {"armed armed", R"(expected "and" or "or" before "armed")"},
             {"armed and", "the condition ends where a parameter should follow"}})
        QTest::newRow(text) << QString(text) << QString(result);
}

void AssetsTest::conditions()
{
    QFETCH(QString, text);
    QFETCH(QString, result);
    Symbols symbols;
    symbols.declareParameter("armed", {ParameterType::Flag});
    const std::array<double, 5> values{0, 300, 0, 1, 1};
    Condition condition{text.toStdString()};
    const std::optional<ConditionError> error = compileCondition(condition, symbols);
    QCOMPARE(QString::fromStdString(error                                ? error->message
                                    : condition.holds({values, {}, -10}) ? "true"
                                                                         : "false"),
             result);
}

/// Whatever is put wherever, the assets are refused with a reason, or they play.
void AssetsTest::damagedAssetsFailOrPlay()
{
    const Json junk = Json::parse(
        R"([null, true, -1, 0, 0.5, 1e9, -1e9, 1e300, "", "*", "x", "stance", [], [1], {}, {"x": 1}, [[]], [{}]])");
    std::mt19937 random(7);
    int played = 0;
    for (const char *name : {"shooter", "locomotion", "orbit", "styles"}) {
        const std::vector<std::string> originals = templateTexts(name);
        for (int round = 0; round < 500; ++round) {
            std::vector<std::string> texts = originals;
            std::string &text = texts[random() % texts.size()];
            Json json = Json::parse(text);
            std::vector<std::string> pointers;
            collectPointers(json, "", pointers);
            json[Json::json_pointer(pointers[random() % pointers.size()])] = junk[random() % junk.size()];
            text = json.dump();
            if (round % 10 == 0)
                text[random() % text.size()] = char(random());

            const Compiled compiled = compileTexts(texts);
            QVERIFY2(compiled.cameras || hasErrors(compiled.diagnostics), text.c_str());
            if (!compiled.cameras)
                continue;
            Camera camera;
            camera.setAssets(compiled.cameras);
            camera.setSubject({});
            for (int frame = 0; frame < 20; ++frame) {
                const std::vector<std::string> &parameters = compiled.cameras->symbols.names(NameKind::Parameter);
                const std::vector<std::string> &actions = compiled.cameras->symbols.names(NameKind::Action);
                const std::string &parameter =
                    parameters[StanceParameter +
                               random() % (parameters.size() - motionParameters().size() - StanceParameter)];
                setParameter(camera, parameter, double(random() % 3));
                apply(camera, requests::Press{actions[random() % actions.size()]});
                camera.update(0.1);
                QVERIFY2(isFinite(camera.view()), text.c_str());
            }
            ++played;
        }
    }
    QVERIFY(played > 100);
}

JIBARM_TEST(assets, AssetsTest)
#include "AssetsTest.moc"
