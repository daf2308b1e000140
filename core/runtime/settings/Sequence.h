#pragma once

#include "runtime/settings/Effects.h"
#include "runtime/settings/Mode.h"

namespace jibarm {

inline constexpr double shortestShot = 0.01;
inline constexpr size_t mostShots = 256;
inline constexpr size_t mostAlternatives = 8;

/// Of the line from a sequence's first role to its second.
enum class LineSide { Auto, Left, Right };

/// A part in a sequence, and the dummy that stands in for it in the preview.
struct RoleSettings
{
    bool player = false;
    Vec3 position{150, 0, 0};
    double yaw = 180;
    double height = 180;
    bool figure = true;
};

struct SequenceCue
{
    double t = 0;
    std::string name;
    Ref shake;
    double scale = 1;
    std::optional<FadeRequest> fade;
};

struct SequenceShot
{
    Ref mode;
    std::vector<Ref> alternatives;
    double duration = 2;
    std::optional<Blend> blend;
    double start = 0;
    bool hold = false;
    bool once = false;
    std::vector<SequenceCue> cues; ///< By time, once compiled.

    /// The mode, and then its alternatives.
    size_t choiceCount() const { return 1 + alternatives.size(); }
    const Ref &choice(size_t rank) const { return rank == 0 ? mode : alternatives[rank - 1]; }
};

struct Sequence
{
    std::string id;
    Map<RoleSettings> roles;
    std::vector<SequenceShot> shots;
    bool loop = false;
    LineSide side = LineSide::Auto;
    std::optional<Blend> exit;
    bool matchAim = false;
};

/// A sequence's line runs between its first two roles in this order, which the order in its file must not change.
inline bool leads(const Entry<RoleSettings> &a, const Entry<RoleSettings> &b)
{
    return a.value.player != b.value.player ? a.value.player : a.key.name < b.key.name;
}

} // namespace jibarm
