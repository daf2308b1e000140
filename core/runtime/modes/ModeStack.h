#pragma once

#include "runtime/host/Events.h"
#include "runtime/modes/Shot.h"
#include "runtime/settings/Mode.h"

namespace jibarm {

class ModeState;

/// Which modes are blending, and by how much.
class ModeStack
{
public:
    struct Layer
    {
        int mode = 0;
        Blend blend;
        double progress = 1;
        double weight = 1;
        double age = 0;      ///< Seconds since it was activated.
        double start = 0;    ///< Its modeTime then.
        bool fresh = true;   ///< It has not been evaluated since then.
        double exposure = 0; ///< Its share times the seconds that it had it, since the last evaluate().
        Shot shot;
        /// Its rotation without wrapping, in line with the other layers', so that a blend keeps its direction.
        std::optional<Rotation> unwound;
        /// The same for the bearing from its pivot to its eye, measured from its yaw.
        std::optional<double> swing;
    };

    explicit ModeStack(size_t modeCount = 0) : m_layers(modeCount) {}

    /// From the top down.
    std::span<const Layer> layers() const { return {m_layers.begin(), m_layers.size()}; }
    std::span<Layer> layers() { return {m_layers.begin(), m_layers.size()}; }
    int top() const { return m_layers.empty() ? -1 : m_layers[0].mode; }
    bool has(int mode) const;
    /// Now, or some seconds `ahead` if nothing is pushed.
    double share(size_t layer, double ahead = 0) const;

    /// Puts the mode on top without changing any mode's share.
    void push(int mode, const Blend &blend, Events &events);
    /// Cuts to the mode as if it had not been on, with this modeTime.
    void restart(int mode, double start, Events &events);
    void advance(double dt, Events &events);
    /// Blends the layers' shots. There must be at least one.
    Shot evaluate(const Horizon &horizon = {}, double screenAspect = referenceAspect);

    /// `states` holds each mode's, which is kept with its layer.
    void keep(Archive &archive, std::vector<ModeState> &states);

private:
    void dropCovered(Events &events);
    Vec3 positionAround(const Horizon &horizon);
    void holdFraming(View &view, const Horizon &horizon, double screenAspect) const;
    void matchSizes(View &view, const Horizon &horizon) const;

    BoundedList<Layer> m_layers;
    /// How far the path bends around the pivot. The whole stack shares it, so that reordering layers moves nothing.
    double m_around = 0;
};

} // namespace jibarm
