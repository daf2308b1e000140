#pragma once

#include "bench/harness/Figures.h"
#include "runtime/math/Vector.h"

#include <array>

namespace jibarm::bench {

/// The seven queries of the wide feelers: a sphere to the first end, and a ray to each other.
struct Fan
{
    Fan(const Vec3 &from, const Vec3 &arm);

    Vec3 origin;
    std::array<Vec3, 7> ends;
};

/// Times Bullet's stock queries, one fan an iteration.
void timeStockFans(benchmark::State &state, const std::string &level, const std::vector<Fan> &fans);

} // namespace jibarm::bench
