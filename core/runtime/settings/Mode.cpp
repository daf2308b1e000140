#include "runtime/settings/Mode.h"

namespace jibarm {

namespace {

constexpr std::array<Feeler, 7> wideFeelers{{{0, 0, 1, 1, 14, 0},
                                             {0, 16, 0.75, 0.75, 0, 3},
                                             {0, -16, 0.75, 0.75, 0, 3},
                                             {0, 32, 0.5, 0.5, 0, 5},
                                             {0, -32, 0.5, 0.5, 0, 5},
                                             {20, 0, 1, 1, 0, 4},
                                             {-20, 0, 0.5, 0.5, 0, 4}}};

constexpr std::array<Feeler, 7> narrowFeelers{{{0, 0, 0.5, 1, 5, 0},
                                               {0, 5, 0.2, 0.75, 0, 3},
                                               {0, -5, 0.2, 0.75, 0, 3},
                                               {0, 5, 0.15, 0.5, 0, 5},
                                               {0, -5, 0.15, 0.5, 0, 5},
                                               {15, 0, 0.5, 1, 0, 4},
                                               {-10, 0, 0.5, 0.5, 0, 4}}};

} // namespace

std::span<const Feeler> CollisionSettings::feelers() const
{
    std::span<const Feeler> all = customFeelers;
    if (set != FeelerSet::Custom)
        all = set == FeelerSet::Narrow ? narrowFeelers : wideFeelers;
    if (set == FeelerSet::Sides)
        all = all.first(3);
    return all.first(std::min(all.size(), predictive ? maxFeelers : 1));
}

} // namespace jibarm
