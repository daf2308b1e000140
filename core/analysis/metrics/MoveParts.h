#pragma once

#include "analysis/metrics/FrameSample.h"

// Why the camera moved.

namespace jibarm {

enum class MoveSource {
    Subject,   ///< Its move, and its turn where a mode takes that.
    Input,     ///< The player's turn, with the swing of the arm.
    Lag,       ///< Of the pivot.
    TurnLag,   ///< The view catching up with an earlier turn.
    Blend,     ///< Between modes, graph states or view targets.
    Aim,       ///< The camera's own turn: limits, recentering, framing or lock-on.
    Lens,      ///< A mode's FOV, outside a blend.
    Collision, ///< Feelers or the sweep.
    Shake,
    Guard,
    Cut,   ///< All of a move that the game asked for: a cut or a teleport.
    Stage, ///< Another of the frame's stages, such as a curve of the arm or a view target's own move.
};

struct MovePart
{
    MoveSource source = MoveSource::Stage;
    /// Short and stable: "subject", "input", "lag", "turnLag", "blend", "aim", "lens", "collision", "shake", "guard",
    /// "cut", or one of `stageNames`.
    std::string_view name;
    ViewChange change;
    std::optional<ObjectId> object; ///< What the feeler or the guard met.

    bool isPlayers() const { return source == MoveSource::Input || source == MoveSource::TurnLag; }
};

/// The parts of the change from one frame to the next, largest first. Their moves, turns and zooms add up to the real
/// ones. No two have the same name, and those that did nothing are left out.
std::vector<MovePart> explainMove(const FrameSample &before, const FrameSample &after);

} // namespace jibarm
