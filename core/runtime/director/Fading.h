#pragma once

#include "runtime/collision/Probe.h"
#include "runtime/support/BoundedList.h"

namespace jibarm {

class Archive;

/// How opaque a game should draw the subject, and the things that hide it.
class Fading
{
public:
    /// The subject begins to fade when the eye is nearer than this to its capsule.
    static constexpr double wholeAt = 40;

    struct Occluder
    {
        ObjectId object = 0;
        double opacity = 1;
        bool hides = true; ///< False while it comes back.
    };

    /// `hides` fades the subject out however far away the eye is.
    void fadeSubject(const SubjectBody &body, const Vec3 &eye, bool hides, double dt);
    /// Finds what lies between the eye and the subject. Until the next call, the same things go on fading.
    void look(Probe &probe, const Vec3 &eye);
    /// Lets them all come back.
    void lookAway();
    void fadeOccluders(double dt);

    double subjectOpacity() const { return m_subjectOpacity; }
    std::span<const Occluder> occluders() const { return {m_occluders.begin(), m_occluders.size()}; }

    void keep(Archive &archive);

private:
    static constexpr size_t mostOccluders = 16;

    double m_subjectOpacity = 1;
    BoundedList<Occluder> m_occluders{mostOccluders};
};

} // namespace jibarm
