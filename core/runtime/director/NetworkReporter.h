#pragma once

#include "runtime/settings/ProjectSettings.h"

namespace jibarm {

class Archive;

/// A view, small enough to send to a server many times a second.
struct NetworkReport
{
    Vec3 position{};
    std::uint32_t rotation = 0; ///< Yaw in the high 16 bits and pitch in the low; roll is dropped.

    bool operator==(const NetworkReport &) const = default;
    void keep(Archive &archive);
};

NetworkReport packReport(const View &view);
Rotation unpackRotation(std::uint32_t word);

/// Decides when the view is worth reporting.
class NetworkReporter
{
public:
    /// True when last() is to be sent now.
    bool update(const View &view, const NetworkSettings &settings, double dt);
    const std::optional<NetworkReport> &last() const { return m_last; }
    void keep(Archive &archive);

private:
    std::optional<NetworkReport> m_last;
    double m_sinceLast = 0;
};

} // namespace jibarm
