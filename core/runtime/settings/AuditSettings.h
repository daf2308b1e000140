#pragma once

#include "runtime/settings/Parameter.h"

namespace jibarm {

struct AuditVariant
{
    Map<Scalar> set;
};

/// How many places of each kind an audit may find.
struct AuditBudget
{
    int clip = 0;
    int offscreen = 0;
    std::optional<int> collapsed;
    std::optional<int> occluded;
    std::optional<int> pop;
};

struct AuditSettings
{
    double spacing = 100;
    bool jumps = false;
    double maxArea = 250'000;

    std::vector<Ref> modes;
    std::vector<AuditVariant> variants;
    int yaws = 8;
    std::vector<double> pitches{-40, -10, 30};

    double shortestArm = 100;
    double collapsedShare = 0.5;
    double smallestPop = 100;
    double placeRadius = 500;
    AuditBudget budget;
};

} // namespace jibarm
