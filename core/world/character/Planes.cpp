#include "world/character/Planes.h"

#include <span>

namespace jibarm {

Vec3 Planes::clip(const Vec3 &wanted) const
{
    const std::span normals(m_normals.data(), m_count);
    const double tolerance = 1e-9 * glm::length(wanted);
    Vec3 best(0);
    const auto consider = [&](const Vec3 &motion) {
        const auto entered = [&](const Vec3 &normal) { return glm::dot(motion, normal) < -tolerance; };
        if (glm::length(motion) > glm::length(best) + tolerance &&
            std::none_of(normals.begin(), normals.end(), entered))
            best = motion;
    };

    consider(wanted);
    for (std::size_t i = 0; i < m_count; ++i) {
        consider(wanted - normals[i] * glm::dot(wanted, normals[i]));
        for (std::size_t j = 0; j < i; ++j) {
            const Vec3 crease = glm::cross(normals[i], normals[j]);
            if (glm::length(crease) > 1e-6)
                consider(crease * (glm::dot(wanted, crease) / glm::dot(crease, crease)));
        }
    }
    return best;
}

} // namespace jibarm
