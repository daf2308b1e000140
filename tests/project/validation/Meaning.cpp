#include "ValidationTest.h"

#include "project/rules/ConditionCases.h"
#include "runtime/fields/Codec.h"

#include <random>

namespace jibarm::test {

namespace {

std::string graph(const std::string &machine, const std::string &id = "g", const std::string &outputs = "")
{
    return assetText("graph", id, R"("outputs": {)" + outputs + R"(}, "layers": [{"id": "l", )" + machine + "}]");
}

/// States a and b, a way back from b, and these transitions.
std::string twoStates(const std::string &transitions)
{
    return graph(R"("states": [{"id": "a"}, {"id": "b"}], "transitions": [)" + transitions +
                 R"(, {"from": "b", "to": "a", "when": "hurt", "priority": 9}])");
}

std::string fovCurve(const std::string &curve, const std::string &more = "")
{
    return mode("m", R"("lens": {"fov": {)" + curve + "}}" + more);
}

} // namespace

void ValidationTest::meaning_data()
{
    QTest::addColumn<QStringList>("assets");
    QTest::addColumn<QString>("expected");
    QTest::addColumn<QString>("says");
    const auto row = [](const char *name, const std::vector<std::string> &assets, const char *expected,
                        const char *says = "") {
        QStringList texts;
        for (const std::string &asset : assets)
            texts << QString::fromStdString(asset);
        QTest::newRow(name) << texts << expected << says;
    };

    const std::string slope =
        R"("over": "pitch", "keys": [{"t": -40, "v": 90, "interp": "linear"}, {"t": 89, "v": 60}])";
    const std::string narrow = R"(, "look": {"pitchMin": -40})";
    row("kink", {fovCurve(slope)}, "curve-kink", "at pitch -40, but the player can look on to -89");
    row("kink out of reach", {fovCurve(slope, narrow)}, "");
    row("kink in a child's reach", {fovCurve(slope, narrow), mode("c", R"("extends": "m", "look": {"pitchMin": -60})")},
        "curve-kink", "1.json");
    row("slope goes on", {fovCurve(slope + R"(, "before": "linear")")}, "");
    row("flat ends", {fovCurve(R"("over": "pitch", "keys": [{"t": -40, "v": 90}, {"t": 40, "v": 60}])")}, "");
    row("slope leaves the range",
        {fovCurve(R"("over": "pitch", "after": "linear", "keys": [{"t": 0, "v": 80}, {"t": 10, "v": 100}])")},
        "curve-overshoot", "reaches 258 at pitch 89, above its limit of 170");
    row("no keys", {fovCurve(R"("over": "pitch", "keys": [])")}, "curve-overshoot", "reaches 0");

    row("first person", {mode("m", R"("arm": {"offset": [10, 0, 0]})")}, "");
    row("first person by weight", {mode("m", R"("arm": {"offset": [-20, 0, 0], "firstPerson": 1})")}, "");
    row("behind the eyes", {mode("m", R"("arm": {"offset": [-20, 0, 0]})")}, "arm-in-character", "at pitch 0;");
    row("beside the body", {mode("m", R"("arm": {"offset": [-80, 50, 0]})")}, "");
    row("zoom goes through", {mode("m", R"("look": {"pitchMin": 0, "pitchMax": 0}, "arm": {"offset": [{"over": "zoom",
            "keys": [{"t": 0, "v": -300}, {"t": 4, "v": 300}]}, 0, 0]})")},
        "arm-in-character", "and zoom 2");
    row("inherited arm is reported once",
        {mode("m", R"("arm": {"offset": [-20, 0, 0]})"), mode("c", R"("extends": "m")")}, "arm-in-character");
    row("sweep", {mode("m", R"("collision": {"type": "sweep", "radius": 41})")}, "feeler-too-large");
    row("sweep that fits", {mode("m", R"("collision": {"type": "sweep", "radius": 40})")}, "");
    row("side feeler", {mode("m", R"("collision": {"set": "custom", "feelers": [{}, {"radius": 90}]})")}, "");
    row("near by inheritance",
        {mode("m", R"("lens": {"near": 50})"), mode("c", R"("extends": "m", "lens": {"far": 50})")}, "near-beyond-far",
        "1.json");

    row("near out of range is one problem", {mode("m", R"("lens": {"near": 1e7})")}, "out-of-range");

    const std::string radius = mode("m", R"("collision": {"radius": 20})");
    row("idle field", {radius}, "unused-field", R"(collision.radius has no effect until "type" is sweep)");
    row("a grandchild uses it",
        {radius, mode("c", R"("extends": "m")"), mode("g", R"("extends": "c", "collision": {"type": "sweep"})")}, "");
    row("the child has its own", {radius, mode("c", R"("extends": "m", "collision": {"type": "sweep", "radius": 9})")},
        "unused-field", "0.json");
    row("switched on by the parent",
        {mode("m", R"("collision": {"type": "sweep"})"), mode("c", R"("extends": "m", "collision": {"radius": 9})")},
        "");
    row("switched off at one remove", {mode("m", R"("collision": {"type": "none", "set": "custom", "feelers": [{}]})")},
        "unused-field unused-field");
    row("idle at its default", {mode("m", R"("blend": {"shape": "linear", "exponent": 4})")}, "");
    row("slope of an auto key", {fovCurve(R"("over": "speed", "keys": [{"t": 0, "v": 80, "leave": 1}])")},
        "unused-field", "user or break");
    row("null that inherits", {mode("m", R"("arm": {"offset": [-300, null, null]}, "tag": null, "lag": null)")}, "");
    row("null output", {mode("m", R"("outputs": {"focus": null})")}, "null-number");

    row("two ways", {twoStates(R"({"from": "a", "to": "b", "when": "speed > 1"})")}, "");
    row("contradiction", {twoStates(R"({"from": "a", "to": "b", "when": "speed > 9 and speed < 3"})")},
        "unreachable-state transition-never-wins", "never entered");
    row("beyond the parameter's range", {twoStates(R"({"to": "b", "when": "hurt"}, {"to": "b", "when": "zoom > 4"})")},
        "transition-never-wins", "cannot hold");
    row("outranked", {twoStates(R"({"from": "a", "to": "b", "when": "speed > 9"},
            {"to": "b", "when": "speed >= 9", "priority": 1})")},
        "transition-never-wins", "transitions[1]");
    row("outranked by two", {twoStates(R"({"to": "b", "when": "stance == stand"},
            {"to": "b", "when": "stance == crouch"}, {"to": "b", "when": "speed > 9"})")},
        "transition-never-wins", "one of those");
    row("wins while the other waits", {twoStates(R"({"to": "b", "hold": 2}, {"to": "b", "when": "speed > 9"})")}, "");
    row("wins at one value", {twoStates(R"({"to": "b", "when": "speed > 9"}, {"to": "b", "when": "speed >= 9"})")}, "");
    row("two parameters", {twoStates(R"({"to": "b", "when": "speed > zoom"}, {"to": "b", "when": "speed > 9"})")}, "");
    row("a typo is one problem", {twoStates(R"({"from": "a", "to": "bb"})")}, "unknown-reference");
    const std::string oneWay = R"("states": [{"id": "a"}, {"id": "b"}], "transitions": [{"to": "b", "when": "hurt"}])";
    row("one way", {graph(oneWay)}, "dead-end", R"("b" is never left)");
    row("one way, but it starts again",
        {graph(R"("select": "stance", "states": [{"id": "stand"}, {"id": "crouch", )" + oneWay + "}]")}, "");
    row("needless fallback",
        {graph(R"("select": "stance", "initial": "x", "states": [{"id": "x"}, {"id": "stand"}, {"id": "crouch"}])")},
        "unreachable-state", "every value");

    const std::string reader = mode("m", R"("lens": {"fov": {"output": "fov"}})");
    const std::string fov = R"("fov": 80)";
    row("set and read", {reader, graph(R"("outputs": {"fov": 60})", "g", fov)}, "");
    row("never set", {reader, graph(R"("weight": 1)", "g", fov)}, "unset-output", "is always 80");
    row("set by its own curve",
        {reader, graph(R"("weight": 1)", "g", R"("fov": {"over": "speed", "keys": [{"t": 0, "v": 80}]})")}, "");
    row("set only by another graph", {reader, graph(R"("weight": 1)"), graph(R"("outputs": {"fov": 60})", "h", fov)},
        "unset-output", "reads as 0");
    row("set too high", {reader, graph(R"("outputs": {"fov": 200})", "g", fov)}, "output-out-of-range", "at most 170");
    row("added to", {reader, graph(R"("combine": "add", "outputs": {"fov": -5})", "g", fov)}, "");

    const auto counts = [](const std::string &tag) {
        return assetText("take", "t", R"("duration": 1, "events": [{"t": 0, "addTag": )" + inQuotes(tag) + "}]");
    };
    row("tag within a bound one", {counts("Status.Hurt.Badly")}, "");
    row("tag of nothing", {counts("Status.Hrut")}, "unmatched-tag", R"(did you mean "Status.Hurt"?)");
}

void ValidationTest::meaning()
{
    QFETCH(QStringList, assets);
    QFETCH(QString, says);
    const std::string running = assets.join("").contains(R"("kind": "graph")") ? R"("graph": "g",)" : "";
    write("game/jibarm.json", project(running + R"("defaultMode": "base",
        "parameters": {"hurt": {"type": "flag", "tag": "Status.Hurt"}, "zoom": {"min": 0, "max": 4}})"));
    for (int i = 0; i < assets.size(); ++i)
        write("game/" + std::to_string(i) + ".json", assets[i].toStdString());
    QTEST(codes(), "expected");
    if (!says.isEmpty()) {
        const QString first = QString::fromStdString(toText(problems()[0]));
        QVERIFY2(first.contains(says), qPrintable(first));
    }
}

void ValidationTest::overshootAgreesWithSampling()
{
    std::mt19937 random(3);
    const auto upTo = [&](double high) { return high * double(random() % 1001) / 1000; };
    int overshoots = 0;
    for (int round = 0; round < 300; ++round) {
        Curve curve;
        for (int i = 0; i < 4; ++i) {
            const double slope = upTo(0.04) - 0.02;
            curve.keys.push_back({100.0 * i + upTo(60), upTo(1), Interpolation::Cubic,
                                  random() % 3 ? TangentMode::Auto : TangentMode::User, slope, slope,
                                  random() % 4 ? std::nullopt : std::optional(upTo(30))});
        }
        curve.refresh();
        double excess = 0;
        for (int step = 0; step <= 3600; ++step)
            excess = std::max(excess, std::abs(curve.evaluate(step / 10.0) - 0.5) - 0.5);
        Json value = writeLeaf(curve);
        value["over"] = "modeTime";
        write("game/base.json", mode("base", R"("modifiers": )" + value.dump()));
        if (excess == 0 || excess > 1e-3)
            QVERIFY2(codes() == (excess > 0 ? "curve-overshoot" : ""), value.dump().c_str());
        overshoots += excess > 0;
    }
    QVERIFY(overshoots > 30 && overshoots < 270);
}

void ValidationTest::hopelessTransitionsAgreeWithSampling()
{
    Symbols symbols;
    symbols.declareParameter("ammo", {.type = ParameterType::Integer, .min = 0, .max = 3});
    std::mt19937 random(5);
    const auto pick = [&](const std::vector<std::string> &words) { return words[random() % words.size()]; };
    const auto comparison = [&] {
        return random() % 4 == 0
                   ? pick({"stance == stand", "stance != stand"})
                   : pick({"speed", "ammo"}) + pick({"<", "<=", "==", "!=", ">", ">="}) + pick({"0", "1", "1.5", "3"});
    };
    int hopeless = 0;
    for (int round = 0; round < 2000; ++round) {
        std::array<Condition, 3> all;
        for (Condition &condition : all) {
            condition.text = pick({"", "not "}) + comparison() + pick({" and ", " or "}) + comparison();
            QVERIFY(!compileCondition(condition, symbols));
        }
        bool wins = false;
        for (int sample = 0; sample < 16 * 2 * 4; ++sample) {
            const std::array<double, 5> values{0, (sample % 16) / 4.0, 0, double((sample >> 4) & 1),
                                               double(sample >> 5)};
            wins = wins || (all[0].holds({values}) && !all[1].holds({values}) && !all[2].holds({values}));
        }
        QCOMPARE(canHoldAlone(all[0], std::array<const Condition *, 2>{&all[1], &all[2]}, symbols), wins);
        hopeless += !wins;
    }
    QVERIFY(hopeless > 200 && hopeless < 1800);
}

} // namespace jibarm::test
