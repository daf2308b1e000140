#pragma once

#include "runtime/host/Events.h"
#include "runtime/settings/Symbols.h"
#include "runtime/settings/Value.h"

namespace jibarm {

class Archive;

/// One camera's parameter values, and the gameplay tags that drive some of them.
class Parameters
{
public:
    /// `symbols` must outlive this and its copies.
    explicit Parameters(const Symbols &symbols);

    std::span<const double> values() const { return m_values; }
    /// What was last set; the value itself may still be easing toward it.
    double goal(int parameter) const { return m_goals[parameter]; }

    /// A flag takes 0 or 1 and a choice the index of its value. It is confined to the parameter's range.
    Status set(int parameter, double value);
    /// The scalars must have passed validation.
    void set(const Map<Scalar> &assignments);
    /// A zone's value, which stands in for the one that was set until it is given none. It came `ago` seconds
    /// before the end of the step that advance() has made, and an eased parameter catches up on those.
    void impose(int parameter, std::optional<double> value, double ago);
    /// Pins a value, whatever is set and also for the built-in parameters, until it is given none.
    Status force(int parameter, std::optional<double> value);
    std::optional<double> forced(int parameter) const { return m_forced[parameter]; }
    /// Changes a tag's count, which never goes below 0. A tag also counts toward its ancestors.
    /// False when nothing changes.
    bool countTag(const Name &tag, int change);

    /// With `settle`, eased parameters jump to their goals.
    void advance(double dt, bool settle);
    void keep(Archive &archive);

private:
    double heading(size_t parameter) const { return m_imposed[parameter].value_or(m_goals[parameter]); }
    /// What it is when nobody has set it.
    double untouchedGoal(size_t parameter) const;

    const Symbols *m_symbols;
    std::vector<double> m_values;
    std::vector<double> m_goals;
    std::vector<std::optional<double>> m_forced;
    std::vector<std::optional<double>> m_imposed;
    std::vector<std::pair<Name, int>> m_tagCounts;
};

} // namespace jibarm
