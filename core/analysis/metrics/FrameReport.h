#pragma once

#include "playtest/Playtest.h"
#include "runtime/fields/Shape.h"

namespace jibarm {

struct Share
{
    std::string name;
    double share = 0;
};

/// From the top of the stack down.
std::vector<Share> modeShares(const Camera &camera);
/// Every state that has weight or is current, by its path, parents first.
std::vector<Share> stateShares(const Camera &camera);
/// Such as "mode aim activated".
std::string describeEvent(const Event &event);

/// All that the present frame can say about itself; docs/reference/commands.md lists the fields.
Json explainFrame(const Playtest &playtest);

} // namespace jibarm
