#include "editor/timeline/ReplaySide.h"

#include "analysis/checks/TakeCheck.h"
#include "analysis/metrics/MoveWords.h"

namespace jibarm {

QColor ReplaySide::colorOf(const Pop &pop) const
{
    const Budgets budgets = budgetsFor(replay->cameras().project.budgets, replay->take().budgets);
    const bool isOver = pop.distance > budgets.pop || std::max(pop.angle, pop.zoom) > budgets.popAngle;
    return isOver ? colors::error : colors::warning;
}

QString ReplaySide::describe(const Pop &pop) const
{
    QString text = QString::fromStdString(describePop(replay->start(), replay->frames(), pop));
    return text.replace(0, 1, text.left(1).toUpper());
}

std::vector<ReplaySide> sidesOf(const TakeDeck &deck)
{
    if (!deck.replay())
        return {};
    if (!deck.pinnedReplay())
        return {{deck.replay(), {}, colors::present}};
    return {{deck.pinnedReplay(), "A", colors::pinned}, {deck.replay(), "B", colors::present}};
}

} // namespace jibarm
