#include "runtime/graph/Parameters.h"

#include "runtime/math/Follow.h"
#include "runtime/state/Archive.h"
#include "runtime/support/Text.h"

namespace jibarm {

Parameters::Parameters(const Symbols &symbols)
    : m_symbols(&symbols), m_forced(symbols.parameters().size()), m_imposed(m_forced)
{
    for (size_t i = 0; i < m_forced.size(); ++i)
        m_goals.push_back(untouchedGoal(i));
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

bool Parameters::countTag(const Name &tag, int change)
{
    auto found =
        std::find_if(m_tagCounts.begin(), m_tagCounts.end(), [&](const auto &counted) { return counted.first == tag; });
    const bool changes = change > 0 || found != m_tagCounts.end();
    if (found == m_tagCounts.end())
        found = m_tagCounts.emplace(found, tag, 0);
    found->second = std::clamp(found->second + change, 0, 1'000'000'000);
    if (found->second == 0)
        m_tagCounts.erase(found);
    bool sets = false;
    for (size_t i = 0; i < m_values.size(); ++i) {
        if (isWithinTag(tag, m_symbols->parameters()[i].tag)) {
            sets = sets || m_goals[i] != untouchedGoal(i);
            set(int(i), untouchedGoal(i));
        }
    }
    return changes || sets;
}

double Parameters::untouchedGoal(size_t parameter) const
{
    const Parameter &settings = m_symbols->parameters()[parameter];
    if (settings.tag.empty())
        return settings.initialNumber();
    double total = 0;
    for (const auto &[tag, count] : m_tagCounts)
        total += isWithinTag(tag, settings.tag) ? count : 0;
    return settings.confine(total);
}

void Parameters::advance(double dt, bool settle)
{
    for (size_t i = 0; i < m_values.size(); ++i) {
        if (m_values[i] != heading(i) && !m_forced[i])
            m_values[i] =
                follow(m_values[i], heading(i), heading(i), settle ? 0 : m_symbols->parameters()[i].speed, dt);
    }
}

void Parameters::keep(Archive &archive)
{
    archive.keepEach("tags", m_tagCounts, [](Archive &item, std::pair<Name, int> &counted) {
        item.keep("tag", counted.first);
        item.keep("count", counted.second);
        return counted.second > 0;
    });
    // One that nobody has touched follows an edit of its default.
    std::vector<int> touched;
    for (size_t i = 0; i < m_values.size(); ++i) {
        if (archive.isLoading())
            m_values[i] = m_goals[i] = untouchedGoal(i);
        else if (m_goals[i] != untouchedGoal(i) || m_values[i] != m_goals[i] || m_forced[i])
            touched.push_back(int(i));
    }
    archive.keepEach("values", touched, [&](Archive &item, int &index) {
        item.keepName("parameter", NameKind::Parameter, index);
        if (index < 0)
            return false;
        const Parameter &settings = m_symbols->parameters()[index];
        Scalar goal = settings.scalarOf(m_goals[index]);
        double value = m_values[index];
        std::optional<double> forced = m_forced[index];
        item.keep("goal", goal);
        item.keep("value", value);
        item.keep("forced", forced);
        if (const std::optional<double> number = settings.numberOf(goal); number && item.isLoading()) {
            m_values[index] = settings.confine(value);
            set(index, *number);
        }
        if (forced && item.isLoading())
            force(index, forced);
        return true;
    });
}

} // namespace jibarm
