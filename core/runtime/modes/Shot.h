#pragma once

#include "runtime/collision/Tether.h"
#include "runtime/math/Horizon.h"
#include "runtime/view/View.h"

namespace jibarm {

class Archive;

/// The yaws that a view may face.
struct YawArc
{
    double low = -180;
    double high = 180;

    bool isLimited() const { return high - low < 360; }
    double middle() const { return (low + high) / 2 + (high < low ? 180 : 0); }
    double limit(double yaw) const { return limitAngle(yaw, low, high); }
};

/// A view, and what the later stages need to know about where it came from.
struct Shot
{
    View view; ///< Until it leaves its rig, its rotation is measured from the horizon.
    Rotation control;
    YawArc arc;
    Vec3 pivot{};               ///< What a blend goes around.
    std::optional<Vec3> framed; ///< What is kept at a point on the screen.
    Rotation framingTurn;       ///< How far one mode has turned its view for that.

    Vec3 anchor{};          ///< Where the guard moves the eye toward.
    bool placed = true;     ///< The anchor is the camera's own position rather than a subject's safe point.
    bool needsSight = true; ///< False while placed and following shots blend, and during grace.

    Tether tether;
    /// How far it is from a level horizon that it need not keep: from 0, where angles blend one by one, to 1.
    double tumble = 0;
    /// Where the designer has put the eye, apart from lag: from the subject in the world, and then in the view's frame.
    Vec3 mount{};
    Vec3 reach{};

    double modifiers = 1;
    double staged = 0;      ///< How much of it is about roles, and so not about the subject.
    double tracksFocus = 0; ///< How much its focus stays on a point when the eye is moved.
    bool tooClose = false;

    void keep(Archive &archive);
};

Shot placedShot(const View &view);
/// Measures its rotation from another horizon, such as the world's.
void changeHorizon(Shot &shot, const Horizon &from, const Horizon &to = {});

/// A view that does not lock its shape takes the screen's, so that bars slide in and out during a blend.
inline View onScreen(View view, double screenAspect)
{
    view.aspect = view.lockAspect ? view.aspect : screenAspect;
    return view;
}

/// The turn from one shot to another: the short way, unless that leaves yaw limits that hold both ends.
Rotation firstTurn(const Shot &from, const Shot &to);

/// Blends everything, turning from the first view by `turn`.
Shot blendShots(const Shot &from, const Shot &to, const Rotation &turn, double weight);

} // namespace jibarm
