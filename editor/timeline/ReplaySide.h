#pragma once

#include "editor/preview/TakeDeck.h"
#include "editor/theme/Theme.h"

namespace jibarm {

namespace colors {
/// A, the pinned settings, and B, those being edited.
inline constexpr QColor pinned{0xcc, 0x68, 0xd6};
inline constexpr QColor present{0x2f, 0x9b, 0xea};
/// What a game's player really saw.
inline constexpr QColor seen{0xf0, 0x8c, 0x3c};

} // namespace colors

/// One of the replays that the timeline shows.
struct ReplaySide
{
    std::shared_ptr<const TakeReplay> replay;
    QString letter; ///< Empty when there is nothing to tell it from.
    QColor color;

    const FrameSample &frameAt(double time) const { return replay->frames()[replay->frameNearest(time)]; }
    /// Red for one that `jibarm test` would fail.
    QColor colorOf(const Pop &pop) const;
    QString describe(const Pop &pop) const;
    QString titled(const QString &title) const { return letter.isEmpty() ? title : title + ' ' + letter; }
};

/// A then B, or B alone; none until the take has been replayed.
std::vector<ReplaySide> sidesOf(const TakeDeck &deck);

} // namespace jibarm
