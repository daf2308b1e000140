#pragma once

#include "runtime/host/Collision.h"
#include "runtime/math/Rotation.h"

#include <optional>

namespace jibarm {

/// The aspect ratio at which every FOV is stated.
inline constexpr double referenceAspect = 16.0 / 9.0;
inline constexpr double minFov = 5;
inline constexpr double maxFov = 170;
inline constexpr double mostShift = 1;
inline constexpr double widestAperture = 0.5;

enum class Projection { Perspective, Orthographic };

struct View
{
    Vec3 position{};
    Rotation rotation;
    double fov = 90; ///< Horizontal, at the reference aspect ratio.
    double nearDistance = 10;
    double farDistance = 1e6;
    Projection projection = Projection::Perspective;
    double orthoWidth = 512;         ///< At the reference aspect ratio.
    double aspect = referenceAspect; ///< The picture's shape while `lockAspect` is set.
    bool lockAspect = false;
    double keepHorizontal = 0; ///< 0 keeps the vertical angle on other screens and 1 the horizontal; blends between.
    double postProcess = 1;    ///< A weight for the game to use.
    double sensorWidth = 36;   ///< In millimeters, at the reference aspect ratio.
    double focus = 0;          ///< The depth that is sharp; 0 is none.
    double opening = 0;        ///< One over the f-stop, so that no blur at all is 0 and blends.
    Vec2 shift{};              ///< Right and up, in whole pictures.
    std::optional<double> orthoNear;
    std::optional<double> orthoFar;

    /// The clip planes of its own projection.
    double nearPlane() const { return projection == Projection::Orthographic && orthoNear ? *orthoNear : nearDistance; }
    double farPlane() const { return projection == Projection::Orthographic && orthoFar ? *orthoFar : farDistance; }
    double focalLength() const { return sensorWidth / 2 / std::tan(radians(fov) / 2); }

    bool operator==(const View &) const = default;
};

/// What a view shows on a particular screen.
struct Picture
{
    double aspect = referenceAspect; ///< The screen's, unless the view locks its own and so needs bars.
    double horizontalFov = 0;
    double verticalFov = 0;
    double orthoWidth = 0;
};

Picture pictureOf(const View &view, double screenAspect);
double verticalFov(double horizontal, double aspect);
double horizontalFov(double vertical, double aspect);

/// Sets the FOV, and scales an orthographic width alike.
void zoom(View &view, double fov);

/// Lerps everything; each angle goes the short way on its own.
View blendViews(const View &from, const View &to, double weight);

/// The pyramid from the eye to the near rectangle, with every face moved outward by `margin`.
Pyramid nearPyramid(const View &view, double screenAspect, double margin = 0);

/// How far the near rectangle's corners are from the eye.
double nearRadius(const View &view, double screenAspect);

/// A sphere that holds the pyramid with a little to spare.
inline double eyeRadius(const View &view, double screenAspect)
{
    return nearRadius(view, screenAspect) + 2;
}

bool isFinite(const View &view);

} // namespace jibarm
