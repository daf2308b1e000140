#pragma once

#include "analysis/audit/TrialTake.h"

namespace jibarm {

/// How the player looks as it begins.
inline constexpr double sequencePitch = -10;

/// Plays the scene's sequence once through, and back to play, for a player who stands here and faces this way.
/// The stand-ins are its targets, each on the floor if there is one near.
Take sequenceTake(const AuditScene &scene, const Footing &footing, double yaw);

} // namespace jibarm
