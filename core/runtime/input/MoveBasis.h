#pragma once

#include "runtime/math/Rotation.h"

#include <optional>

namespace jibarm {

class Archive;

/// The yaw that the move stick is relative to. A cut would otherwise turn the character back into the last shot.
class MoveBasis
{
public:
    /// `yaw` is what the mode on top would have it be. A view that `swings` over the character is held as a cut is.
    double update(int mode, bool usesView, double yaw, bool isMoving, bool swings = false)
    {
        if (!isMoving)
            m_held.reset();
        else if (m_last && (swings || (mode != m_mode && (usesView || m_usesView))))
            m_held = m_held.value_or(*m_last);
        m_mode = mode;
        m_usesView = usesView;
        m_last = isMoving ? std::optional(yaw) : std::nullopt;
        return m_held.value_or(yaw);
    }

    /// The player's own look still steers a held direction, where it turns the view.
    void look(double yaw)
    {
        if (m_held && !m_usesView)
            m_held = wrapAngle(*m_held + yaw);
    }

    void release() { *this = {}; }
    void keep(Archive &archive);

private:
    int m_mode = -1;
    bool m_usesView = false;
    std::optional<double> m_last;
    std::optional<double> m_held;
};

} // namespace jibarm
