#pragma once

#include "runtime/host/Subject.h"
#include "runtime/math/Follow.h"
#include "runtime/settings/Mode.h"

namespace jibarm {

class Archive;

/// Takes a jump out of the subject's height, and gives what is left of it back after the landing.
class AirHold
{
public:
    /// What to add to the height.
    double update(const LagSettings &lag, const Subject &subject, double dt)
    {
        const Vec3 feet = subject.position - subject.up * subject.halfHeight;
        const double rise = glm::dot(feet - m_feet.value_or(feet), subject.up);
        m_feet = feet;
        m_landed = follow(m_landed, 0, 0, lag.landingSpeed, dt);
        if (lag.waitForLanding && (!subject.grounded || !m_wasGrounded))
            m_flight = std::clamp(m_flight - rise, -lag.airRise, lag.airDrop);
        if (subject.grounded || !lag.waitForLanding)
            m_landed += std::exchange(m_flight, 0);
        m_wasGrounded = subject.grounded;
        return m_flight + m_landed;
    }

    void carry(const Displacement &displacement)
    {
        if (m_feet)
            m_feet = displacement.apply(*m_feet);
    }

    void keep(Archive &archive);

private:
    std::optional<Vec3> m_feet;
    bool m_wasGrounded = true;
    double m_flight = 0;
    double m_landed = 0;
};

} // namespace jibarm
