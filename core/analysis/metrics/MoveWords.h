#pragma once

#include "analysis/metrics/Pops.h"

// Moves and pops in words. The playtest only supplies names: any time will do, with the frames' assets and level.

namespace jibarm {

/// With about three digits: "1250", "12.5" or "0.13".
std::string roundedText(double number);
/// Such as "12 cm, 3.5° of turn".
std::string describeChange(const ViewChange &change);
/// The object's name in quotes.
std::string describeObject(const Playtest &playtest, ObjectId object);

/// What a part of the move between these frames is, such as `feeler 3 of mode "aim" on "pillar"`.
std::string describePart(const Playtest &playtest, const FrameSample &before, const FrameSample &after,
                         const MovePart &part);
/// Such as `a pop of 82 cm, from the main feeler of mode "aim" on "pillar"`.
std::string describePop(const Playtest &playtest, FrameSamples frames, const Pop &pop);

} // namespace jibarm
