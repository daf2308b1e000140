#include "runtime/director/Shakes.h"

#include "runtime/director/Offset.h"
#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

#include <numeric>

namespace jibarm {

namespace {

constexpr std::array channelMembers{&ShakeChannels::x,     &ShakeChannels::y,   &ShakeChannels::z,
                                    &ShakeChannels::pitch, &ShakeChannels::yaw, &ShakeChannels::roll,
                                    &ShakeChannels::fov};

std::uint32_t hash(std::uint32_t lattice, std::uint32_t key)
{
    std::uint32_t h = lattice + 0x9E3779B9U * (key + 1);
    h = (h ^ (h >> 16)) * 0x85EBCA6BU;
    h = (h ^ (h >> 13)) * 0xC2B2AE35U;
    return h ^ (h >> 16);
}

double noise(double x, std::uint32_t key)
{
    const auto gradient = [&](std::uint32_t lattice) {
        const int j = int(hash(lattice, key) % 16);
        return (j < 8 ? j - 8 : j - 7) / 8.0;
    };
    const auto cell = std::uint32_t(std::fmod(std::floor(x), 0x1p32));
    const double u = x - std::floor(x);
    return 2 * lerp(gradient(cell) * u, gradient(cell + 1) * (u - 1), u * u * u * (u * (6 * u - 15) + 10));
}

/// The channel with the shake's shared multipliers applied.
ShakeChannel scaledChannel(const Shake &shake, size_t index)
{
    const ShakeScale scale = index < 3 ? shake.position : index < 6 ? shake.rotation : ShakeScale{};
    ShakeChannel channel = shake.channels.*channelMembers[index];
    channel.amplitude *= scale.amplitude;
    channel.frequency *= scale.frequency;
    return channel;
}

bool hasEnded(const Shake &shake, double time, std::optional<double> stoppedAt)
{
    return (!shake.endless && hasElapsed(time, shake.duration)) ||
           (stoppedAt && hasElapsed(time - *stoppedAt, shake.timeOut));
}

} // namespace

double shakeSignal(const ShakeChannel &channel, std::uint32_t key, double time)
{
    if (channel.amplitude == 0)
        return 0;
    if (channel.type == SignalType::Noise)
        return channel.amplitude * noise(channel.frequency * time, key);
    const double phase = channel.randomPhase ? hash(0, key) * (360 / 0x1p32) : channel.phase;
    return channel.amplitude * std::sin(radians(360 * channel.frequency * time + phase));
}

double shakeEnvelope(const Shake &shake, double time, std::optional<double> stoppedAt)
{
    if (hasEnded(shake, time, stoppedAt))
        return 0;
    const double natural =
        rampFraction(time, shake.timeIn) * (shake.endless ? 1 : rampFraction(shake.duration - time, shake.timeOut));
    if (!stoppedAt)
        return natural;
    return std::min(natural, shakeEnvelope(shake, *stoppedAt) * (1 - rampFraction(time - *stoppedAt, shake.timeOut)));
}

double shakeFalloff(const Falloff &falloff, double distance)
{
    if (falloff.inner >= falloff.outer)
        return distance < falloff.inner ? 1 : 0;
    return std::pow(1 - saturate((distance - falloff.inner) / (falloff.outer - falloff.inner)), falloff.exponent);
}

Status Shakes::play(int shake, double scale, const std::optional<Vec3> &origin, double delay)
{
    if (size_t(shake) >= m_set->shakes.size())
        return Status::Unknown;
    if (!isSane(scale) || (origin && !isSane(*origin)))
        return Status::BadValue;
    if (m_set->shakes[shake].singleInstance)
        stop(shake, true);
    const Playing added{shake, scale, origin, m_nextKey++, -delay};
    if (m_playing.full() && !m_playing.empty()) {
        Playing *weakest =
            std::min_element(m_playing.begin(), m_playing.end(), [&](const Playing &a, const Playing &b) {
                return remainingStrength(a) < remainingStrength(b);
            });
        if (remainingStrength(*weakest) <= remainingStrength(added))
            m_playing.erase(weakest);
    }
    m_playing.append(added);
    return Status::Ok;
}

bool Shakes::stop(int shake, bool atOnce, double delay)
{
    const auto isIt = [&](const Playing &playing) { return playing.shake == shake; };
    if (atOnce)
        return m_playing.removeIf(isIt);
    for (Playing &playing : m_playing) {
        if (isIt(playing) && !playing.stoppedAt)
            playing.stoppedAt = playing.time + delay;
    }
    return m_playing.find(isIt) != nullptr;
}

double Shakes::scaleOf(const Playing &playing) const
{
    const Falloff &falloff = m_set->shakes[playing.shake].falloff;
    return playing.scale * (playing.origin ? shakeFalloff(falloff, glm::distance(*playing.origin, m_listener)) : 1);
}

double Shakes::remainingStrength(const Playing &playing) const
{
    const Shake &shake = m_set->shakes[playing.shake];
    double size = 0;
    for (size_t i = 0; i < channelMembers.size(); ++i)
        size += std::abs(scaledChannel(shake, i).amplitude);
    // One that is still rising counts at the peak that it will reach.
    const double time =
        playing.stoppedAt ? playing.time : std::max(playing.time, std::min(shake.timeIn, shake.duration / 2));
    return size * std::abs(scaleOf(playing)) * shakeEnvelope(shake, time, playing.stoppedAt);
}

void Shakes::advance(double dt)
{
    m_ambientTime += dt;
    for (Playing &playing : m_playing)
        playing.time += dt;
    m_playing.removeIf([&](const Playing &playing) {
        return hasEnded(m_set->shakes[playing.shake], playing.time, playing.stoppedAt);
    });
}

void Shakes::add(View &view, const Playing &playing, double strength) const
{
    const Shake &shake = m_set->shakes[playing.shake];
    const auto signal = [&](std::uint32_t index) {
        return shakeSignal(scaledChannel(shake, index), std::uint32_t(channelMembers.size()) * playing.key + index,
                           playing.time);
    };
    const ViewOffset offset{{signal(0), signal(1), signal(2)}, {signal(3), signal(4), signal(5)}, signal(6)};
    applyOffset(view, offset, strength, shake.space, shake.spaceRotation);
}

void Shakes::apply(View &view, double strength, const ValueInputs &inputs)
{
    m_listener = view.position;
    for (const Playing &playing : m_playing)
        add(view, playing,
            strength * scaleOf(playing) * shakeEnvelope(m_set->shakes[playing.shake], playing.time, playing.stoppedAt));
    for (size_t i = 0; i < m_set->shakes.size(); ++i) {
        const Shake &shake = m_set->shakes[i];
        const double ambient = std::min(shake.ambient.evaluate(inputs), 100.0);
        if (ambient <= 0)
            continue;
        // By its id, so that adding another shake leaves its noise as it was.
        const std::uint32_t key =
            std::accumulate(shake.id.begin(), shake.id.end(), 0U,
                            [](std::uint32_t sum, unsigned char letter) { return hash(sum, letter); });
        add(view, {.shake = int(i), .key = key, .time = m_ambientTime}, strength * ambient);
    }
}

void Shakes::keep(Archive &archive)
{
    archive.keep("nextKey", m_nextKey, 0U, UINT32_MAX);
    archive.keep("listener", m_listener);
    archive.keep("ambientTime", m_ambientTime, 0.0, 1e12);
    archive.keepEach("playing", m_playing, [](Archive &item, Playing &playing) {
        item.keepName("shake", NameKind::Shake, playing.shake);
        item.keep("scale", playing.scale);
        item.keep("origin", playing.origin);
        item.keep("key", playing.key, 0U, UINT32_MAX);
        item.keep("time", playing.time, 0.0, 1e12);
        item.keep("stoppedAt", playing.stoppedAt);
        return playing.shake >= 0;
    });
}

} // namespace jibarm
