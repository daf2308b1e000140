#pragma once

#include <string>

namespace jibarm {

/// A unit in someone's table.
struct TableUnit
{
    /// Ours for the same quantity, as the field table writes it: cm, °, s, cm/s, °/s or /s. It is % for a fraction of
    /// 1, and empty where a table says that there is none.
    std::string_view ours;
    double factor = 1;

    double toOurs(double number) const;
};

/// In any letter case; null for a unit that we do not know.
const TableUnit *unitNamed(std::string_view name);
/// For messages: "lengths" for cm.
std::string quantityOf(std::string_view ourUnit);
/// For a message about text that stands where a unit would.
std::string unknownUnitProblem(std::string_view name);

/// The heading of a column or a row.
struct TableHeading
{
    std::string name; ///< Without the unit, unless that is all of it.
    const TableUnit *unit = nullptr;
    std::string unknownUnit; ///< What stands in brackets and is no unit.

    /// The name in lower case with no spaces or marks, to compare with known words.
    std::string word() const;
};

/// Reads "Pitch (deg)", "Time [ms]", "time_ms", "TimeMs", "Time in ms" and "ms". "Fov (old) (-)" has no unit.
TableHeading readHeading(std::string_view cell);

} // namespace jibarm
