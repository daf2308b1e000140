#pragma once

#include "runtime/director/TargetBlender.h"
#include "runtime/modes/ModeState.h"
#include "runtime/modes/Upright.h"

namespace jibarm {

/// Something other than the player to look through: a camera, or a subject that a mode films.
struct ViewTarget
{
    Subject subject;
    int mode = -1;
    View lens; ///< For a camera, everything but the pose.

    View view() const;
    bool operator==(const ViewTarget &) const = default;
    void keep(Archive &archive);
};

/// The subject with the project's capsule in place of the sizes that it leaves at 0, and with a unit up.
Subject withCapsule(Subject subject, const CharacterSettings &character);
bool isSane(const Subject &subject);

/// The view targets. They are numbered from 1 to maxTargets, and the player is 0.
class Targets
{
public:
    struct Slot
    {
        Name name; ///< Stays after its loss, for the events that tell of that.
        std::optional<ViewTarget> target;
        ModeState state;
        Upright upright;
        double age = 0;
        bool hasJumped = false;

        void keep(Archive &archive);
    };

    /// -1 when there is none.
    int find(std::string_view name) const;
    /// Null for the player, and when there is none.
    const ViewTarget *named(std::string_view name) const;
    Name nameOf(int target) const { return target == playerTarget ? playerTargetName : m_slots[target - 1].name; }
    /// Null for the player and for -1.
    Slot *slot(int target) { return target > 0 ? &m_slots[target - 1] : nullptr; }
    std::span<const Slot> all() const { return m_slots; }

    /// Creates or moves one. After a jump, a mode that films it starts settled.
    Status place(const Name &name, const ViewTarget &placed, bool jumps);
    void endFrame();
    void keep(Archive &archive);

private:
    std::vector<Slot> m_slots = std::vector<Slot>(maxTargets);
};

} // namespace jibarm
