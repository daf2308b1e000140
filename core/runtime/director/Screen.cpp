#include "runtime/director/Screen.h"

#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

namespace jibarm {

Status Screen::startFade(const FadeRequest &request, double delay)
{
    if (!isSane(Vec3(request.from, request.to, request.time)) || !isSane(request.color))
        return Status::BadValue;
    m_fade = request;
    m_fadeTime = -delay;
    return Status::Ok;
}

Status Screen::changeColorScale(const ColorScaleRequest &request)
{
    if (!isSane(request.to) || !isSane(request.time))
        return Status::BadValue;
    m_colorFrom = colorScale();
    m_color = request;
    m_colorTime = 0;
    return Status::Ok;
}

double Screen::fadeOpacity() const
{
    return m_fade ? saturate(lerp(m_fade->from, m_fade->to, rampFraction(m_fadeTime, m_fade->time))) : 0;
}

Vec3 Screen::colorScale() const
{
    return lerp(m_colorFrom, m_color.to, rampFraction(m_colorTime, m_color.time));
}

void Screen::advance(double dt)
{
    m_colorTime += dt;
    m_fadeTime += dt;
    if (m_fade && !m_fade->hold && hasElapsed(m_fadeTime, m_fade->time))
        m_fade.reset();
}

void Screen::keep(Archive &archive)
{
    archive.keep("fade", m_fade);
    archive.keep("fadeTime", m_fadeTime);
    archive.keep("colorFrom", m_colorFrom);
    archive.keep("color", m_color);
    archive.keep("colorTime", m_colorTime);
}

} // namespace jibarm
