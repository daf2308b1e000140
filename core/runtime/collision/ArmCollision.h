#pragma once

#include "runtime/collision/Probe.h"
#include "runtime/collision/Tether.h"
#include "runtime/host/Explanation.h"
#include "runtime/settings/Mode.h"

namespace jibarm {

class Archive;

/// The point inside the body, `margin` from its surface, that is nearest to the camera's aim line.
Vec3 safePoint(const SubjectBody &body, double margin, const Vec3 &camera, const Vec3 &forward);
/// A feeler's path, given the arm from the safe point to the camera.
Vec3 feelerRay(const Vec3 &arm, double pitch, double yaw, const Vec3 &up = worldUp);

/// Shortens one mode's arm, by feelers or by a sweep, and remembers what it needs between frames.
class ArmCollision
{
public:
    /// An arm as its mode wants it.
    struct Arm
    {
        Vec3 pivot{}; ///< Before lag.
        Vec3 eye{};
        Vec3 forward{};
        double length = 0;
        Vec3 center{}; ///< Of the subject.

        void keep(Archive &archive);
    };

    struct Frame
    {
        const CollisionSettings &settings;
        Probe &probe;
        Vec3 origin;
        Vec3 desired;
        double dt = 0;
        Explanation *explanation = nullptr;
        int mode = 0;
        bool predicts = true; ///< False leaves out all but the main feeler.
        bool isOnBeat = false;
    };

    struct Result
    {
        Vec3 position;
        double kept = 1;     ///< The fraction of the way from the origin to the desired point.
        bool graced = false; ///< Something hides the subject, and is being waited out.
        Vec3 anchor{};       ///< The subject's safe point; only fit() gives it.
    };

    /// The next frame goes straight to its answer.
    void reset() { *this = {}; }
    void carry(const Displacement &displacement);

    void keep(Archive &archive);

    /// Where the level lets the arm's eye stand. It fills in the frame's origin and desired point.
    Result fit(Frame frame, const Arm &arm, const ValueInputs &inputs);
    /// The share of the arm that fit() left on the solver's last beat, which is the same at any frame rate.
    double keptOnBeat(Frame frame, const Arm &arm, const ValueInputs &inputs, const Ticks &ticks);
    Result feel(const Frame &frame);
    /// `armLength` is the authored arm. Recovery is measured along it, so that lag alone never holds the camera in.
    Result sweep(const Frame &frame, double armLength, double radius, double recoverySpeed);

private:
    struct FeelerState
    {
        double wait = 0;
        std::optional<double> blockedFor;
    };

    bool mayWait(const Frame &frame, double kept, double radius) const;
    static bool waitOut(const Frame &frame, FeelerState &state, FeelerTrace trace, bool mayWait);
    Result finish(const Frame &frame, double kept, bool graced);

    bool m_settled = false;
    std::array<FeelerState, maxFeelers> m_feelers{};
    double m_kept = 1;
    double m_length = 0;
    double m_delay = 0;
    Vec3 m_position{};
    std::optional<Arm> m_lastArm;
    double m_sinceBeat = 0;
};

} // namespace jibarm
