#include "playtest/LiveFrame.h"

namespace jibarm {

void Echo::begin(const LiveFrame &frame)
{
    m_frame = &frame;
    m_asked = 0;
    m_hasWorld = frame.update.hasWorld;
}

bool Echo::end()
{
    return std::exchange(m_frame, nullptr)->answers.size() == m_asked;
}

std::optional<Hit> Echo::next() const
{
    const size_t asked = m_asked++;
    return m_frame && asked < m_frame->answers.size() ? m_frame->answers[asked] : std::nullopt;
}

std::optional<Hit> Echo::sweep(const Vec3 &from, const Vec3 &to, double, const CollisionFilter &) const
{
    std::optional<Hit> hit = next();
    if (hit) {
        hit->center = lerp(from, to, hit->fraction);
        // That of an overlap, for a camera that has strayed.
        hit->normal = hit->normal == Vec3(0) ? worldUp : hit->normal;
    }
    return hit;
}

std::optional<Contact> Echo::overlap(const Pyramid &, const CollisionFilter &) const
{
    return next();
}

std::string_view Echo::objectName(ObjectId object) const
{
    const auto found = m_names->find(object);
    return found == m_names->end() ? std::string_view() : found->second;
}

} // namespace jibarm
