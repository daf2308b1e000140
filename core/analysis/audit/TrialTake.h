#pragma once

#include "analysis/audit/Fault.h"
#include "analysis/audit/WalkableArea.h"

namespace jibarm {

inline constexpr double trialStep = 1.0 / 60;

/// How far a trial runs.
double runLength(const AuditSettings &settings);

/// The feet along a trial: one point when it stands still.
std::vector<Vec3> trialPath(const AuditScene &scene, const Footing &footing, std::optional<double> heading);

/// Every trial is played from a take, so the take of a finding gives the very same frames.
Take trialTake(const AuditScene &scene, const Footing &footing, const Trial &trial, std::span<const Vec3> path);

} // namespace jibarm
