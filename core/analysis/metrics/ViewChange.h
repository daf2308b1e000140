#pragma once

#include "runtime/view/View.h"

namespace jibarm {

/// The ways in which a view can change.
enum class ViewChannel { Move, Turn, Zoom };
inline constexpr std::array viewChannels{ViewChannel::Move, ViewChannel::Turn, ViewChannel::Zoom};

/// The difference between two views, or a part of it.
struct ViewChange
{
    Vec3 move{};
    Rotation turn;
    double zoom = 0; ///< Degrees of FOV.

    static ViewChange between(const View &from, const View &to)
    {
        return {to.position - from.position, wrapped(to.rotation - from.rotation), to.fov - from.fov};
    }

    ViewChange operator+(const ViewChange &other) const
    {
        return {move + other.move, turn + other.turn, zoom + other.zoom};
    }
    ViewChange operator*(double scale) const { return {move * scale, turn * scale, zoom * scale}; }
    ViewChange operator-(const ViewChange &other) const { return *this + other * -1; }

    Vec3 operator[](ViewChannel channel) const
    {
        return channel == ViewChannel::Move   ? move
               : channel == ViewChannel::Turn ? Vec3(turn.pitch, turn.yaw, turn.roll)
                                              : Vec3(zoom, 0, 0);
    }
    /// Centimeters or degrees.
    double size(ViewChannel channel) const { return glm::length((*this)[channel]); }
};

} // namespace jibarm
