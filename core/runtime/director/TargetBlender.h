#pragma once

#include "runtime/host/Events.h"
#include "runtime/modes/Shot.h"
#include "runtime/settings/Effects.h"

namespace jibarm {

/// The target that is always there: the player's own subject and mode stack.
inline constexpr int playerTarget = 0;

/// Which view target is looked through, and the blend to the next one.
class TargetBlender
{
public:
    int current() const { return m_current; }
    /// -1 when there is no blend.
    int incoming() const { return m_incoming; }
    /// The blend to the incoming target, and that target's weight in it.
    const TargetBlend &blend() const { return m_blend; }
    double weight() const;
    /// Whether this target's shot will be asked for.
    bool isLive(int target) const { return target == m_incoming || (target == m_current && !m_frozen); }

    void request(int target, const TargetBlend &blend, Events &events);
    void lose(int target, Events &events);

    /// Call this first, then evaluate() with the shots of the targets that are then live.
    void advance(double dt, Events &events);
    Shot evaluate(const Shot &current, const Shot &incoming);
    /// What evaluate() does while nothing blends in.
    void hold(const Shot &current) { m_latest = current; }
    /// Whether the view has gone to another target in one jump since this was last asked.
    bool takeCut() { return std::exchange(m_hasCut, false); }

    void keep(Archive &archive);

private:
    void finish(int target, Events &events);

    int m_current = playerTarget;
    int m_incoming = -1;
    TargetBlend m_blend;
    double m_elapsed = 0;
    std::optional<Shot> m_frozen;
    std::optional<Shot> m_latest;
    std::optional<Rotation> m_turn;
    bool m_hasCut = false;
};

} // namespace jibarm
