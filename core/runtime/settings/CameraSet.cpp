#include "runtime/settings/CameraSet.h"

namespace jibarm {

int CameraSet::findLevel(std::string_view id) const
{
    const std::string_view wanted = id.empty() ? project.level.id.name : id;
    const auto found =
        std::find_if(levels.begin(), levels.end(), [&](const LevelSettings &level) { return level.id == wanted; });
    return found == levels.end() ? -1 : int(found - levels.begin());
}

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
