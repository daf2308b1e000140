#pragma once

#include "analysis/checks/AcceptedTrace.h"
#include "analysis/checks/Coverage.h"

namespace jibarm {

class ClipCheck;

/// The longest take that is checked, in seconds, as all its frames are held at once.
inline constexpr double longestCheckedTake = 3600;

/// The take's own, and for the rest the project's.
Budgets budgetsFor(const Budgets &project, const TakeBudgets &take);

/// How a take did against one budget.
struct BudgetVerdict
{
    std::string budget; ///< Its field in `budgets`.
    std::string code;   ///< Of the diagnostic.
    std::string unit;   ///< As it follows a number: " cm" or "°".
    double allowed = 0;
    double measured = 0;            ///< The worst.
    double t = 0;                   ///< When that was.
    std::string what;               ///< That moment and its cause, in words.
    std::vector<double> otherTimes; ///< When else the budget began to be exceeded.

    bool fails() const;
    /// "at 2.5 s, " and what happened.
    std::string moment() const;
    /// One line with the time, the cause and the budget.
    std::string message() const;
};

struct TakeVerdict
{
    std::vector<BudgetVerdict> budgets;
    int falls = 0; ///< Out of the level.
    int allowedFalls = 0;
    std::optional<Shortfall> shortfall;

    /// Otherwise its path is not worth accepting.
    bool playedAsMeant() const { return !shortfall && falls <= allowedFalls; }
};

/// Plays the take from `start`, which is at frame 0, at 30, 60 and 144 fps. It gives a verdict for each budget, the
/// take's own or else the project's; those on the accepted trace only when there is one.
TakeVerdict checkTake(const Playtest &start, const ClipCheck &clips, const AcceptedTrace *accepted);

} // namespace jibarm
