#pragma once

#include "world/Level.h"
#include "world/character/CharacterState.h"

namespace jibarm {

/// The preview character: a capsule that never enters the level. A copy continues exactly as its original.
class Character
{
public:
    Character(const CharacterSettings &settings, std::shared_ptr<const Level> level, const Vec3 &feet, double yaw);

    /// True when it fell out of the level and went back to where it began.
    bool step(const CharacterInput &input, double dt);
    /// Begins again at rest. Feet within a step of the floor, or slightly inside geometry, are put on the floor.
    void place(const Vec3 &feet, double yaw);
    void setSettings(const CharacterSettings &settings);
    bool canStand() const;
    const CharacterState &state() const { return m_state; }

private:
    CharacterSettings m_settings;
    std::shared_ptr<const Level> m_level;
    CharacterState m_state;
};

} // namespace jibarm
