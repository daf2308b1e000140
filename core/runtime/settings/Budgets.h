#pragma once

#include <optional>

namespace jibarm {

/// What `jibarm test` allows.
struct Budgets
{
    int clipping = 0;
    int falls = 0;
    double occlusion = 0.5;
    double offscreen = 0.5;
    double pop = 25;
    double popAngle = 5;
    double turnRate = 720;
    double acceleration = 30000;
    double fovRate = 400;
    double fpsDistance = 20;
    double fpsAngle = 1;
    double traceDistance = 1;
    double traceAngle = 0.1;
};

/// A take's own, which outrank the project's.
struct TakeBudgets
{
    std::optional<int> clipping;
    std::optional<int> falls;
    std::optional<double> occlusion;
    std::optional<double> offscreen;
    std::optional<double> pop;
    std::optional<double> popAngle;
    std::optional<double> turnRate;
    std::optional<double> acceleration;
    std::optional<double> fovRate;
    std::optional<double> fpsDistance;
    std::optional<double> fpsAngle;
    std::optional<double> traceDistance;
    std::optional<double> traceAngle;
};

} // namespace jibarm
