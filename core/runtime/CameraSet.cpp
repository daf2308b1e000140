#include "runtime/CameraSet.h"

namespace jibarm {

const Blend &CameraSet::blendBetween(int from, int to) const
{
    const Blend *best = &modes[to].blend;
    int bestRank = -1;
    for (const BlendRule &rule : project.blends) {
        const bool matches =
            (!rule.from.isSet() || rule.from.index == from) && (!rule.to.isSet() || rule.to.index == to);
        const int rank = 2 * rule.to.isSet() + rule.from.isSet();
        if (matches && rank > bestRank) {
            best = &rule;
            bestRank = rank;
        }
    }
    return *best;
}

} // namespace jibarm
