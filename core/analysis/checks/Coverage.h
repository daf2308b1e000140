#pragma once

#include "analysis/metrics/FrameSample.h"

// Whether a check had anything to check. One that had not must fail, since its silence would pass for proof.

namespace jibarm {

/// Why a check proves less than it seems to.
struct Shortfall
{
    const char *code = "";
    std::string message;
};

/// When the scenery holds nothing that stops the camera. The message lacks its subject: "names no level…".
std::optional<Shortfall> shortfallOf(const Scenery &scenery);
/// When a take that gave these frames showed nothing of the camera in its level.
std::optional<Shortfall> shortfallOf(const Playtest &playtest, FrameSamples frames);

/// How often the subject fell out of the level, in a take that gave these frames and is now at its end.
/// A fall that has begun by then counts too.
int countFalls(Playtest ended, FrameSamples frames);

} // namespace jibarm
