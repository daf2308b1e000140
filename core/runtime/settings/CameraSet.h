#pragma once

#include "runtime/settings/Effects.h"
#include "runtime/settings/Graph.h"
#include "runtime/settings/ProjectSettings.h"
#include "runtime/settings/Sequence.h"
#include "runtime/settings/Symbols.h"

namespace jibarm {

/// A project's cameras, compiled: valid, with inheritance resolved and names turned into indices.
/// It never changes, so any number of cameras on any threads can share one.
struct CameraSet
{
    Symbols symbols;
    ProjectSettings project;
    std::vector<Mode> modes;
    std::vector<Shake> shakes;
    std::vector<ModifierSettings> modifiers;
    std::vector<Sequence> sequences;
    Graph graph;                         ///< The one that runs; it may have no layers.
    std::vector<std::string> statePaths; ///< "layer/state/substate", by GraphState::number.
    std::vector<std::string> sockets;    ///< Those that modes follow.
    /// Each level's id, layout, tint and marks, with nothing of its mesh. The one that the project gives in place has
    /// no id.
    std::vector<LevelSettings> levels;

    /// The index of the level with this id, or for an empty id of the project's own; -1 when there is none.
    int findLevel(std::string_view id) const;

    /// The blend into mode `to` while `from` is on top; `from` is -1 when nothing is.
    const Blend &blendBetween(int from, int to) const;
};

/// The blend between two modes when the graph makes the change: that of its transition, if this has a duration.
inline Blend timedBy(const FadeTiming &transition, const Blend &usual)
{
    return transition.duration > 0 ? Blend{transition.duration, transition.shape, transition.exponent, usual.path}
                                   : usual;
}

} // namespace jibarm
