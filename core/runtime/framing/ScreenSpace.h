#pragma once

#include "runtime/view/View.h"

namespace jibarm {

/// How far from the middle a subject may be pushed by what else is framed.
inline constexpr double subjectEdge = 0.85;

/// Between a view's directions and its screen, which runs from -1 to 1, right and up.
class ScreenSpace
{
public:
    ScreenSpace(const View &view, double screenAspect);

    /// Half the picture's width and height at a depth.
    Vec2 halfSizeAt(double depth) const { return m_isOrthographic ? m_halfSize : m_tangents * depth; }
    const Vec2 &tangents() const { return m_tangents; }
    /// Where the middle of the screen is from the view's axis, for a lens with shift.
    const Vec2 &offset() const { return m_offset; }
    /// The point in the view's own frame that shows here at this depth.
    Vec3 unproject(const Vec2 &screen, double depth) const { return {depth, (screen + m_offset) * halfSizeAt(depth)}; }
    bool isOrthographic() const { return m_isOrthographic; }
    /// Where a point in the view's own frame shows. One behind the eye is far off the screen, on its side.
    Vec2 project(const Vec3 &local) const;
    /// The rotation with no roll that shows what lies this way from the eye at a point of the screen.
    Rotation rotationShowing(const Vec3 &way, const Vec2 &screen) const;
    /// `rotation`, turned no more than it takes to show that way within `edge` of the middle.
    Rotation rotationKeeping(const Rotation &rotation, const Vec3 &way, const Vec2 &edge) const;

private:
    Vec2 m_tangents;
    Vec2 m_halfSize;
    Vec2 m_offset;
    bool m_isOrthographic;
};

} // namespace jibarm
