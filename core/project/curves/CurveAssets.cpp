#include "project/curves/CurveAssets.h"

#include <QString>
#include <nlohmann/json.hpp>

namespace jibarm {

namespace {

/// A value and where it stands. Unreal's own export starts names in lower case, and FModel in upper case.
struct AssetNode
{
    const Json *json = nullptr;
    const SourceNode *source = nullptr; ///< For a member that is missing, its object's.

    explicit operator bool() const { return json != nullptr; }
    TextPlace place() const { return source->place; }

    AssetNode child(size_t index, const Json &value) const
    {
        return {&value, index < source->children.size() ? &source->children[index] : source};
    }

    AssetNode operator[](std::string_view key) const
    {
        size_t index = 0;
        for (auto member = json->begin(); json->is_object() && member != json->end(); ++member, ++index) {
            if (equalIgnoringCase(member.key(), key))
                return child(index, *member);
        }
        return {nullptr, source};
    }

    std::vector<AssetNode> items() const
    {
        std::vector<AssetNode> found;
        for (const Json &item : *json)
            found.push_back(child(found.size(), item));
        return found;
    }

    std::string shown() const { return json->is_structured() ? "this" : json->dump().substr(0, 60); }
};

/// A curve of an asset. The node is empty for a part of a vector that was never given keys.
struct AssetPart
{
    std::string name;
    AssetNode node;
};

/// In the order of Unreal's enumerations, since some exports give their numbers.
template <typename T>
using UnrealChoices = std::initializer_list<std::pair<const char *, T>>;

class RichCurveReader
{
public:
    explicit RichCurveReader(CurveCollector &found) : m_found(found) {}

    std::optional<Curve> read(const AssetNode &node)
    {
        const AssetNode keys = node ? node["Keys"] : node;
        if (node && (!node.json->is_object() || (keys && !keys.json->is_array())))
            fail(keys, R"(a curve is an object such as {"Keys": [{"Time": 0, "Value": 80}]})");
        else if (keys && keys.json->size() > maxTableKeys)
            m_isSound = m_found.refuseSize(keys.place(), std::to_string(maxTableKeys) + " keys in a curve");
        if (!m_isSound)
            return std::nullopt;

        Curve curve;
        if (node) {
            curve.before = extrapolation(node["PreInfinityExtrap"]);
            curve.after = extrapolation(node["PostInfinityExtrap"]);
        }
        if (keys)
            readKeys(keys, interpolation(node["InterpMode"], Interpolation::Linear), curve);
        if (curve.keys.empty())
            curve.keys.push_back({0, node ? defaultValue(node["DefaultValue"]) : 0, Interpolation::Linear});
        keepStoredSlopes(curve);
        return m_isSound ? std::optional(curve) : std::nullopt;
    }

private:
    /// Only a curve's first problem is told.
    void fail(const AssetNode &node, const std::string &message)
    {
        m_isSound = m_isSound && m_found.refuse(node.place(), message);
    }

    static std::optional<double> numberAt(const AssetNode &node)
    {
        if (node.json->is_string())
            return parseNumber(node.json->get_ref<const std::string &>());
        return node.json->is_number() ? std::optional(node.json->get<double>()) : std::nullopt;
    }

    double number(const AssetNode &node, double otherwise = 0)
    {
        const std::optional<double> value = node ? numberAt(node) : otherwise;
        if (!value)
            fail(node, node.shown() + " is not a number; write one such as -1234.5");
        else if (node)
            m_isSound = m_isSound && m_found.fits(*value, node.place());
        return value.value_or(0);
    }

    /// The largest float stands for none.
    double defaultValue(const AssetNode &node) { return node && numberAt(node) > 3.4e38 ? 0 : number(node); }

    template <typename T>
    T choice(const AssetNode &node, T otherwise, UnrealChoices<T> choices)
    {
        if (!node)
            return otherwise;
        const std::string text = node.json->is_string() ? node.json->get<std::string>() : node.shown();
        // It may come with its type's name: ERichCurveInterpMode::RCIM_Cubic.
        const std::string_view word = trimmed(std::string_view(text).substr(text.rfind(':') + 1));
        std::vector<std::string> names;
        for (const auto &[name, value] : choices) {
            if (equalIgnoringCase(word, name) || word == std::to_string(names.size()))
                return value;
            names.emplace_back(name);
        }
        fail(node, node.shown() + " is not known here; write " + listed(names));
        return otherwise;
    }

    Interpolation interpolation(const AssetNode &node, Interpolation otherwise)
    {
        using enum Interpolation;
        return choice(node, otherwise, {{"RCIM_Linear", Linear}, {"RCIM_Constant", Constant}, {"RCIM_Cubic", Cubic}});
    }

    Extrapolation extrapolation(const AssetNode &node)
    {
        using enum Extrapolation;
        return choice(node, Constant,
                      {{"RCCE_Cycle", Cycle},
                       {"RCCE_CycleWithOffset", CycleOffset},
                       {"RCCE_Oscillate", Oscillate},
                       {"RCCE_Linear", Linear},
                       {"RCCE_Constant", Constant},
                       {"RCCE_None", Constant}});
    }

    double weight(const AssetNode &node)
    {
        const double length = number(node);
        if (length < 0)
            fail(node, node.shown() + " is a handle's length, so it must be 0 or more");
        return length;
    }

    /// A slope that the file does not give is NaN.
    CurveKey readKey(const AssetNode &node, Interpolation usual)
    {
        if (!node["Time"] || !node["Value"])
            fail(node, R"(a key needs a time and a value, as in {"Time": 0, "Value": 80})");
        using enum TangentMode;
        CurveKey key{number(node["Time"]), number(node["Value"]), interpolation(node["InterpMode"], usual)};
        key.tangent = choice(node["TangentMode"], Auto,
                             {{"RCTM_Auto", Auto},
                              {"RCTM_User", User},
                              {"RCTM_Break", Break},
                              {"RCTM_None", User},
                              {"RCTM_SmartAuto", Auto}});
        key.arrive = number(node["ArriveTangent"], key.tangent == Auto ? NAN : 0);
        key.leave = number(node["LeaveTangent"], key.tangent == Auto ? NAN : 0);
        constexpr int arrives = 1;
        constexpr int leaves = 2;
        const int weighted = choice(node["TangentWeightMode"], 0,
                                    {{"RCTWM_WeightedNone", 0},
                                     {"RCTWM_WeightedArrive", arrives},
                                     {"RCTWM_WeightedLeave", leaves},
                                     {"RCTWM_WeightedBoth", arrives | leaves}});
        if (weighted & arrives)
            key.arriveWeight = weight(node["ArriveTangentWeight"]);
        if (weighted & leaves)
            key.leaveWeight = weight(node["LeaveTangentWeight"]);
        return key;
    }

    void readKeys(const AssetNode &keys, Interpolation usual, Curve &curve)
    {
        std::set<double> times;
        for (const AssetNode &node : keys.items()) {
            curve.keys.push_back(readKey(node, usual));
            if (const double time = curve.keys.back().t; !times.insert(time).second)
                fail(node, "the time " + numberText(time) + " is given twice; remove or move one key");
        }
    }

    /// Unreal plays the slopes that a key holds, whatever its mode, and its auto slopes are not always ours.
    static void keepStoredSlopes(Curve &curve)
    {
        std::ranges::sort(curve.keys, {}, &CurveKey::t);
        Curve ours = curve;
        ours.refresh();
        const auto isCubic = [&](size_t segment) {
            return segment + 1 < curve.keys.size() && curve.keys[segment].interpolation == Interpolation::Cubic;
        };
        // The file holds floats.
        const auto differs = [](double stored, double own) { return std::abs(stored - own) > 1e-6 * std::abs(own); };
        for (size_t i = 0; i < curve.keys.size(); ++i) {
            CurveKey &key = curve.keys[i];
            const CurveKey &own = ours.keys[i];
            key.arrive = std::isnan(key.arrive) ? own.arrive : key.arrive;
            key.leave = std::isnan(key.leave) ? own.leave : key.leave;
            if (key.tangent == TangentMode::Auto && ((i > 0 && isCubic(i - 1) && differs(key.arrive, own.arrive)) ||
                                                     (isCubic(i) && differs(key.leave, own.leave))))
                key.tangent = TangentMode::User;
            if (key.tangent == TangentMode::User && key.arrive != key.leave)
                key.tangent = TangentMode::Break;
        }
        curve.refresh();
    }

    CurveCollector &m_found;
    bool m_isSound = true;
};

/// Unreal writes a vector's curves as a list. FModel numbers the members, and leaves out those that are empty.
std::vector<AssetPart> vectorParts(const AssetNode &asset)
{
    const AssetNode first = asset["FloatCurves"];
    std::vector<AssetNode> nodes{first ? first : asset["FloatCurves[0]"], asset["FloatCurves[1]"],
                                 asset["FloatCurves[2]"], asset["FloatCurves[3]"]};
    if (first && first.json->is_array())
        nodes = first.items();
    if (std::ranges::none_of(nodes, &AssetNode::operator bool))
        return {};
    nodes.resize(std::max<size_t>(nodes.size(), 4), {nullptr, asset.source});
    std::vector<AssetPart> parts{{"x", nodes[0]}, {"y", nodes[1]}, {"z", nodes[2]}};
    // A color has a fourth.
    for (size_t i = 3; i < nodes.size(); ++i) {
        if (nodes[i])
            parts.push_back({std::to_string(i), nodes[i]});
    }
    return parts;
}

std::vector<AssetPart> partsOf(const AssetNode &asset)
{
    std::vector<AssetPart> parts;
    if (const AssetNode rows = asset["Rows"]; rows && rows.json->is_object()) {
        for (auto row = rows.json->begin(); row != rows.json->end(); ++row)
            parts.push_back({std::string(trimmed(row.key())), rows.child(parts.size(), *row)});
        // A data table has rows too.
        const auto hasKeys = [](const AssetPart &part) { return bool(part.node["Keys"]); };
        return std::ranges::any_of(parts, hasKeys) ? parts : std::vector<AssetPart>();
    }
    const AssetNode properties = asset["Properties"] ? asset["Properties"] : asset;
    if (const AssetNode curve = properties["FloatCurve"])
        return {{"x", curve}};
    return properties["Keys"] ? std::vector<AssetPart>{{"x", properties}} : vectorParts(properties);
}

} // namespace

bool readCurveAssets(const Json &json, const SourceMap &places, CurveCollector &found)
{
    const AssetNode root{&json, places.find("")};
    std::vector<std::pair<std::string, std::vector<AssetPart>>> assets;
    for (const AssetNode &asset : json.is_array() ? root.items() : std::vector{root}) {
        if (std::vector<AssetPart> parts = partsOf(asset); !parts.empty()) {
            const AssetNode name = asset["Name"];
            const bool isNamed = name && name.json->is_string();
            assets.emplace_back(isNamed ? name.json->get<std::string>() : std::to_string(assets.size()), parts);
        }
    }
    for (const auto &[asset, parts] : assets) {
        for (const AssetPart &part : parts) {
            if (found.givesUpAt(part.node.place()))
                return true;
            const std::string name = QString::fromStdString(assets.size() == 1 ? part.name : asset + '.' + part.name)
                                         .trimmed()
                                         .toStdString();
            std::optional<Curve> curve = RichCurveReader(found).read(part.node);
            if (curve && found.claimsName(name, part.node.place()))
                found.curves.push_back({{{name}, std::move(*curve)}, {}, {}, {}, true});
        }
    }
    return !assets.empty();
}

} // namespace jibarm
