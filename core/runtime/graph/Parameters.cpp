#include "runtime/graph/Parameters.h"

#include "runtime/math/Follow.h"
#include "runtime/support/Text.h"

namespace jibarm {

Parameters::Parameters(const Symbols &symbols)
    : m_symbols(&symbols), m_forced(symbols.parameters().size()), m_imposed(m_forced)
{
    // A bound parameter starts at its tag's count.
    for (const Parameter &parameter : symbols.parameters())
        m_goals.push_back(parameter.tag.empty() ? parameter.initialNumber() : parameter.confine(0));
    m_values = m_goals;
}

Status Parameters::set(int parameter, double value)
{
    if (parameter < 0 || size_t(parameter) >= m_values.size())
        return Status::Unknown;
    if (!isSane(value))
        return Status::BadValue;
    const Parameter &settings = m_symbols->parameters()[parameter];
    m_goals[parameter] = settings.confine(value);
    if (settings.type != ParameterType::Number || settings.speed <= 0)
        m_values[parameter] = m_forced[parameter].value_or(heading(parameter));
    return Status::Ok;
}

void Parameters::impose(int parameter, std::optional<double> value, double ago)
{
    const Parameter &settings = m_symbols->parameters()[parameter];
    const double before = heading(parameter);
    m_imposed[parameter] = value ? std::optional(settings.confine(*value)) : std::nullopt;
    // Easing is linear in its goal, so the change of goal can be eased by itself and added.
    if (const double change = heading(parameter) - before; change != 0 && ago > 0 && !m_forced[parameter])
        m_values[parameter] += follow(0.0, change, change, settings.speed, ago);
    set(parameter, m_goals[parameter]);
}

Status Parameters::force(int parameter, std::optional<double> value)
{
    if (size_t(parameter) >= m_values.size())
        return Status::Unknown;
    if (value && !isSane(*value))
        return Status::BadValue;
    m_forced[parameter] = value ? std::optional(m_symbols->parameters()[parameter].confine(*value)) : std::nullopt;
    m_values[parameter] = m_forced[parameter].value_or(heading(parameter));
    return Status::Ok;
}

void Parameters::set(const Map<Scalar> &assignments)
{
    for (const Entry<Scalar> &entry : assignments) {
        if (const std::optional<double> number = m_symbols->parameters()[entry.key.index].numberOf(entry.value))
            set(entry.key.index, *number);
    }
}

Status Parameters::countTag(std::string_view tag, int change)
{
    if (!isValidTag(tag))
        return Status::BadValue;
    auto found = m_tagCounts.find(tag);
    if (found == m_tagCounts.end())
        found = m_tagCounts.emplace(tag, 0).first;
    found->second = int(std::clamp(double(found->second) + change, 0.0, 1e9));
    applyTags(tag);
    return Status::Ok;
}

void Parameters::applyTags(std::string_view changed)
{
    for (size_t i = 0; i < m_values.size(); ++i) {
        const std::string &bound = m_symbols->parameters()[i].tag;
        if (!isWithinTag(changed, bound))
            continue;
        double total = 0;
        for (const auto &[tag, count] : m_tagCounts)
            total += isWithinTag(tag, bound) ? count : 0;
        set(int(i), total);
    }
}

void Parameters::advance(double dt, bool settle)
{
    for (size_t i = 0; i < m_values.size(); ++i) {
        if (m_values[i] != heading(i) && !m_forced[i])
            m_values[i] =
                follow(m_values[i], heading(i), heading(i), settle ? 0 : m_symbols->parameters()[i].speed, dt);
    }
}

void Parameters::adopt(const Parameters &older)
{
    for (size_t i = 0; i < older.m_values.size(); ++i) {
        const Parameter &before = older.m_symbols->parameters()[i];
        const int index = m_symbols->translate(NameKind::Parameter, int(i), *older.m_symbols);
        if (older.m_forced[i])
            force(index, older.m_forced[i]);
        // One that stands at its default follows an edit of that default.
        if (index < 0 || (older.m_goals[i] == before.initialNumber() && older.m_values[i] == older.m_goals[i]))
            continue;
        const Parameter &now = m_symbols->parameters()[index];
        if (const std::optional<double> goal = now.numberOf(before.scalarOf(older.m_goals[i]))) {
            m_values[index] = now.confine(older.m_values[i]);
            set(index, *goal);
        }
    }
    m_tagCounts = older.m_tagCounts;
    for (const auto &[tag, count] : m_tagCounts)
        applyTags(tag);
}

} // namespace jibarm
