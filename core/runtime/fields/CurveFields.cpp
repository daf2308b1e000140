#include "runtime/fields/Tables.h"

namespace jibarm {

namespace {

/// A value in its object form.
struct ValueRecord : Curve
{
    Ref over;
    Ref output;
};

template <typename T>
void describeCurve(Table<T> &table)
{
    const std::vector<std::string> rules{"constant", "linear", "cycle", "cycle_offset", "oscillate"};
    table.template row<&Curve::keys>("keys", "The points that the curve passes through.");
    table.template row<&Curve::before>("before", "How the curve goes on before its first key.").oneOf(rules);
    table.template row<&Curve::after>("after", "How the curve goes on after its last key.").oneOf(rules);
    table.template row<&Curve::fallback>("default", "The value while there are no keys.");
}

void describe(Table<ValueRecord> &table)
{
    table.row<&ValueRecord::output>("output", "Take the value from this output of the graph.").naming(NameKind::Output);
    table.row<&ValueRecord::over>("over", "The parameter that the curve reads.").naming(NameKind::Parameter);
    describeCurve(table);
}

Shape withForm(Shape shape, Form form)
{
    shape.form = form;
    return shape;
}

} // namespace

void describe(Table<CurveKey> &table)
{
    table.row<&CurveKey::t>("t", "The input.").mandatory();
    table.row<&CurveKey::v>("v", "The value there.").mandatory();
    table.row<&CurveKey::interpolation>("interp", "The shape of the segment after this key.")
        .oneOf({"constant", "linear", "cubic"});
    table.row<&CurveKey::tangent>("tangent", "Slopes from the neighbors, one slope of your own, or one for each side.")
        .oneOf({"auto", "user", "break"});
    table.row<&CurveKey::arrive>("arrive", "The slope coming in.").onlyWhen("tangent", {"user", "break"});
    table.row<&CurveKey::leave>("leave", "The slope going out.").onlyWhen("tangent", {"user", "break"});
    table.row<&CurveKey::arriveWeight>("arrive_weight", "The incoming handle's length; none is a third of the segment.")
        .range(0);
    table.row<&CurveKey::leaveWeight>("leave_weight", "The outgoing handle's length; none is a third of the segment.")
        .range(0);
}

void describe(Table<Curve> &table)
{
    describeCurve(table);
}

const Shape &Codec<Curve>::shape()
{
    static const Shape curve = withForm(Table<Curve>::shape(), Form::Curve);
    return curve;
}

const Shape &Codec<Value>::shape()
{
    static const Shape value = withForm(Table<ValueRecord>::shape(), Form::Value);
    return value;
}

void readLeaf(const Json &json, Curve &curve, const Field &, const Symbols &symbols)
{
    curve = readSettings<Curve>(json, symbols);
    const Json *keys = memberOf(json, "keys");
    for (size_t i = 0; i < curve.keys.size(); ++i) {
        CurveKey &key = curve.keys[i];
        // A user tangent has one slope, which a file may give under either name.
        if (key.tangent == TangentMode::User)
            key.arrive = key.leave = memberOf((*keys)[i], "leave") ? key.leave : key.arrive;
    }
    curve.refresh();
}

void readLeaf(const Json &json, Value &value, const Field &field, const Symbols &symbols)
{
    if (json.is_number()) {
        value = {json.get<double>()};
    } else if (json.is_object()) {
        const auto record = readSettings<ValueRecord>(json, symbols);
        value = {.over = record.over, .output = record.output};
        readLeaf(json, value.curve, field, symbols);
    }
}

Json writeLeaf(const Curve &curve)
{
    Json keys = Json::array();
    for (CurveKey key : curve.keys) {
        if (key.tangent == TangentMode::Auto)
            key.arrive = key.leave = 0;
        keys.push_back(withoutDefaults(writeSettings(key), Table<CurveKey>::shape()));
    }
    Json json = {{"keys", std::move(keys)}};
    const Curve ends{.before = curve.before, .after = curve.after, .fallback = curve.fallback};
    json.update(withoutDefaults(writeSettings(ends), Table<Curve>::shape()));
    return json;
}

Json writeLeaf(const Value &value)
{
    if (!value.output.name.empty())
        return {{"output", value.output.name}};
    if (value.over.name.empty())
        return numberJson(value.constant);
    Json json = {{"over", value.over.name}};
    json.update(writeLeaf(value.curve));
    return json;
}

} // namespace jibarm
