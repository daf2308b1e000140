#pragma once

#include "runtime/host/Events.h"
#include "runtime/settings/CameraSet.h"

namespace jibarm {

class Archive;

/// One channel before its envelope. `key` picks the noise, or the random phase.
double shakeSignal(const ShakeChannel &channel, std::uint32_t key, double time);
/// How much of the shake there is at `time`, from 0 to 1, given when it was told to stop.
double shakeEnvelope(const Shake &shake, double time, std::optional<double> stoppedAt = {});
double shakeFalloff(const Falloff &falloff, double distance);

/// The shakes that are playing.
class Shakes
{
public:
    struct Playing
    {
        int shake = 0;
        double scale = 1;
        std::optional<Vec3> origin;
        std::uint32_t key = 0;
        double time = 0;
        std::optional<double> stoppedAt;
    };

    /// `set` must outlive this and its copies.
    Shakes(const CameraSet &set, size_t capacity) : m_set(&set), m_playing(capacity) {}

    /// When the list is full the weakest is dropped, which may be this one.
    /// A `delay` must lie within the coming advance().
    Status play(int shake, double scale = 1, const std::optional<Vec3> &origin = {}, double delay = 0);
    /// False when none is playing.
    bool stop(int shake, bool atOnce = false, double delay = 0);
    std::span<const Playing> playing() const { return {m_playing.begin(), m_playing.size()}; }

    void advance(double dt);
    void apply(View &view, double strength, const ValueInputs &inputs);
    void keep(Archive &archive);

private:
    void add(View &view, const Playing &playing, double strength) const;
    double scaleOf(const Playing &playing) const;
    double remainingStrength(const Playing &playing) const;

    const CameraSet *m_set;
    BoundedList<Playing> m_playing;
    std::uint32_t m_nextKey = 0;
    Vec3 m_listener{};
    double m_ambientTime = 0;
};

} // namespace jibarm
