#pragma once

#include "editor/preview/TakeDeck.h"
#include "editor/theme/Theme.h"

namespace jibarm {

namespace colors {
/// A, the pinned settings, and B, those being edited.
inline constexpr QColor pinned{0xd9, 0x7a, 0xe0};
inline constexpr QColor present{0x3f, 0xa9, 0xf5};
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
