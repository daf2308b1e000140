#pragma once

#include "runtime/host/Events.h"
#include "runtime/settings/Effects.h"

namespace jibarm {

class Archive;

/// What the game draws over the picture: a fade and a tint.
class Screen
{
public:
    /// To set a fade by hand, give it no time and hold it. A `delay` must lie within the coming advance().
    Status startFade(const FadeRequest &request, double delay = 0);
    /// False when there was none.
    bool stopFade() { return std::exchange(m_fade, std::nullopt).has_value(); }
    Status changeColorScale(const ColorScaleRequest &request);

    double fadeOpacity() const;
    Vec3 fadeColor() const { return m_fade ? m_fade->color : Vec3(); }
    double volume() const { return m_fade && m_fade->audio ? 1 - fadeOpacity() : 1; }
    Vec3 colorScale() const;

    void advance(double dt);
    void keep(Archive &archive);

private:
    std::optional<FadeRequest> m_fade;
    double m_fadeTime = 0;
    Vec3 m_colorFrom{1, 1, 1};
    ColorScaleRequest m_color;
    double m_colorTime = 0;
};

} // namespace jibarm
