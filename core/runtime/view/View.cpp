#include "runtime/view/View.h"

namespace jibarm {

namespace {

double halfTangent(double fov)
{
    return std::tan(radians(fov) / 2);
}

double pictureAspect(const View &view, double screenAspect)
{
    return view.lockAspect ? view.aspect : screenAspect;
}

/// How much wider the picture is than at the reference aspect ratio.
double widening(const View &view, double aspect)
{
    return lerp(aspect / referenceAspect, 1.0, view.keepHorizontal);
}

} // namespace

double verticalFov(double horizontal, double aspect)
{
    return 2 * degrees(std::atan(halfTangent(horizontal) / aspect));
}

double horizontalFov(double vertical, double aspect)
{
    return 2 * degrees(std::atan(halfTangent(vertical) * aspect));
}

Picture pictureOf(const View &view, double screenAspect)
{
    const double aspect = pictureAspect(view, screenAspect);
    const double scale = widening(view, aspect);
    const double vertical = verticalFov(view.fov, aspect / scale);
    return {aspect, horizontalFov(vertical, aspect), vertical, view.orthoWidth * scale};
}

void zoom(View &view, double fov)
{
    view.orthoWidth *= halfTangent(fov) / halfTangent(view.fov);
    view.fov = fov;
}

View blendViews(const View &from, const View &to, double weight)
{
    if (weight <= 0)
        return from;
    if (weight >= 1)
        return to;
    View view = from;
    view.position = lerp(from.position, to.position, weight);
    view.rotation = wrapped(from.rotation + wrapped(to.rotation - from.rotation) * weight);
    for (double View::*number : {&View::fov, &View::nearDistance, &View::farDistance, &View::orthoWidth, &View::aspect,
                                 &View::keepHorizontal, &View::postProcess, &View::sensorWidth, &View::opening})
        view.*number = lerp(from.*number, to.*number, weight);
    view.shift = lerp(from.shift, to.shift, weight);
    view.focus = from.focus > 0 && to.focus > 0 ? lerp(from.focus, to.focus, weight) : std::max(from.focus, to.focus);
    // Only an orthographic view has these to give.
    if (from.projection == to.projection && (from.orthoNear || to.orthoNear))
        view.orthoNear = lerp(from.nearPlane(), to.nearPlane(), weight);
    if (from.projection == to.projection && (from.orthoFar || to.orthoFar))
        view.orthoFar = lerp(from.farPlane(), to.farPlane(), weight);
    view.lockAspect = from.lockAspect || to.lockAspect;
    return view;
}

Pyramid nearPyramid(const View &view, double screenAspect, double margin)
{
    const double aspect = pictureAspect(view, screenAspect);
    const double width = halfTangent(view.fov) * widening(view, aspect);
    const double height = width / aspect;
    const Vec2 half(width, height);
    const Vec2 middle = 2.0 * view.shift * half;
    const Vec2 steepest = glm::abs(middle) + half;
    const double setback = margin * std::max(std::hypot(1.0, steepest.x) / width, std::hypot(1.0, steepest.y) / height);
    const double depth = setback + view.nearDistance + margin;

    const Axes axes = axesOf(view.rotation);
    const Vec3 apex = view.position - axes.toWorld(Vec3(1, middle)) * setback;
    const auto corner = [&](double right, double up) {
        return apex + axes.toWorld(Vec3(1, middle + Vec2(right, up)) * depth);
    };
    return {apex, {corner(-width, height), corner(width, height), corner(width, -height), corner(-width, -height)}};
}

double nearRadius(const View &view, double screenAspect)
{
    const double aspect = pictureAspect(view, screenAspect);
    const double width = halfTangent(view.fov) * widening(view, aspect);
    const Vec2 reach = 1.0 + 2.0 * glm::abs(view.shift);
    return view.nearDistance *
           std::sqrt(1 + width * width * (reach.x * reach.x + reach.y * reach.y / (aspect * aspect)));
}

bool isFinite(const View &view)
{
    return isFinite(view.position) && isFinite(view.rotation) &&
           std::isfinite(view.fov + view.nearDistance + view.farDistance + view.orthoWidth + view.aspect +
                         view.keepHorizontal + view.postProcess + view.focus + view.opening + view.shift.x +
                         view.shift.y);
}

} // namespace jibarm
