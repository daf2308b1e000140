#include "editor/curves/AssetCurves.h"

#include "editor/curves/ParameterAxis.h"
#include "editor/document/Document.h"
#include "editor/theme/Theme.h"
#include "project/FieldPath.h"
#include "runtime/fields/Codec.h"

namespace jibarm {

namespace {

class CurveFinder
{
public:
    CurveFinder(const Symbols &symbols, AssetKind kind) : m_symbols(symbols), m_kind(kind) {}

    /// `words` is the way from the record to here, as it will read in the legend.
    void search(const FieldRef &at, const Json &json, const FieldAt &place, const QStringList &words)
    {
        const Shape &shape = *place.shape;
        if (shape.form == Form::Value || shape.form == Form::Curve)
            return take(at, json, place, words.join(' '));
        if (shape.form == Form::Record) {
            for (const Field &field : shape.fields) {
                const Json *member = memberOf(json, field.key);
                const Form form = field.shape().form;
                // Items have names of their own.
                const bool isNamed = form != Form::List && form != Form::Map;
                if (member)
                    search(at / field.key, *member, {&field, &field.shape()}, isNamed ? with(words, field) : words);
            }
        } else if (shape.item && shape.form != Form::RecordOrId && json.is_structured()) {
            size_t index = 0;
            for (const auto &item : json.items()) {
                const std::string name =
                    shape.form == Form::Map ? item.key() : itemName(*place.field, item.value(), index++);
                search(at / item.key(), item.value(), {place.field, &shape.item()},
                       words + QStringList(QString::fromStdString(name)));
            }
        }
    }

    std::vector<AssetCurve> found;

private:
    static QStringList with(const QStringList &words, const Field &field)
    {
        std::string label = field.label();
        if (!words.isEmpty() && !label.starts_with("FOV"))
            label.replace(0, 1, lowered(label.substr(0, 1)));
        return words + QStringList(QString::fromStdString(label));
    }

    static std::string itemName(const Field &list, const Json &item, size_t index)
    {
        if (index < list.components.size())
            return list.components[index];
        if (const std::string to = textMember(item, "to"); !to.empty())
            return textMember(item, "from") + "→" + to;
        return textMember(item, "id");
    }

    void take(const FieldRef &at, const Json &json, const FieldAt &place, const QString &name)
    {
        const Field &field = *place.field;
        Value value;
        readLeaf(json, value, field, m_symbols);
        const bool isBlend = place.shape->form == Form::Curve;
        const bool isArm = m_kind == AssetKind::Mode && at.pointer.starts_with("/arm/offset/");
        if (isArm && json.is_number()) {
            value.over.name = m_symbols.name(NameKind::Parameter, PitchParameter);
            value.curve = flatCurve(m_symbols, value.over.name, value.constant);
        }
        if (isBlend ? !json.is_object() : value.over.name.empty())
            return;
        NamedCurve named{.name = name, .curve = value.curve};
        named.id = QString::number(int(at.asset)) + QString::fromStdString(at.pointer + ' ' + value.over.name);
        named.input =
            isBlend ? CurveAxis{QObject::tr("Progress"), {}, 0, 1} : parameterAxis(m_symbols, value.over.name);
        named.value = {isBlend ? QObject::tr("Weight") : QString::fromStdString(field.label()),
                       QString::fromStdString(field.unit), field.min, field.max};
        const std::string over = isBlend ? std::string() : value.over.name;
        named.color = colorFor(at, field, over);
        found.push_back({at, over, named});
    }

    /// The color of its axis if that is still free among the curves of its input, and otherwise a new hue.
    QColor colorFor(const FieldRef &at, const Field &field, const std::string &over) const
    {
        QColor color = field.components.empty() ? colors::warning : colors::axes[size_t(at.pointer.back() - '0') % 3];
        const auto isUsed = [&](const AssetCurve &other) { return other.over == over && other.named.color == color; };
        if (std::ranges::any_of(found, isUsed))
            color = QColor::fromHsv(int(found.size() * 137 + 240) % 360, 140, 215);
        return color;
    }

    const Symbols &m_symbols;
    AssetKind m_kind;
};

} // namespace

std::vector<AssetCurve> curvesWithin(const Document &document, const FieldRef &record)
{
    const Asset *asset = document.asset(record.asset);
    // A take can be huge, and has no curves.
    const FieldAt place = asset && asset->kind != AssetKind::Take ? fieldAt(asset->kind, record.pointer) : FieldAt();
    if (!place.shape)
        return {};
    CurveFinder finder(document.compiled().symbols, asset->kind);
    finder.search(record, document.value(record), place, {});
    return std::move(finder.found);
}

Json curveJson(const AssetCurve &target, const Curve &curve, const Json &before)
{
    Json json = target.over.empty() ? writeLeaf(curve) : writeLeaf(Value{.over = {target.over}, .curve = curve});
    for (auto member = before.begin(); before.is_object() && member != before.end(); ++member) {
        if (!Codec<Value>::shape().find(member.key()))
            json[member.key()] = *member;
    }
    return json;
}

} // namespace jibarm
