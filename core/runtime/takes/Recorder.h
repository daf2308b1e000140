#pragma once

#include "runtime/camera/Camera.h"
#include "runtime/takes/Take.h"

namespace jibarm {

/// Tells what the game's own modifiers did in the last update, since a replay cannot run them.
template <typename Tell>
void tellOwnEffects(const Camera &camera, Tell tell)
{
    for (const ModifierChain::Link &link : camera.director().modifiers().links()) {
        if (const Name *name = std::get_if<Name>(&link.handle); name && link.strength > 0)
            tell(requests::Modify{{link.done, *name}});
    }
}

/// Writes down a camera's state, and then its requests and updates in their order, which is all that a replay needs.
class Recorder
{
public:
    explicit Recorder(const Camera &start);

    /// It belongs to the frame that ends next.
    void note(const Request &request);
    /// Takes the camera as the update left it.
    void endFrame(double step, const Camera &camera);
    /// The take is as large as the tools can open. The frames so far stand, and later ones are dropped.
    bool isFull() const { return m_isFull; }

    /// The frames that have ended. It has no id.
    const Take &take() const { return m_take; }

private:
    friend class RecentPlay;

    void endFrame(double step);
    void grow(size_t values, size_t bytes);

    Take m_take;
    Requests m_requests;
    size_t m_values = 0;
    size_t m_bytes = 0;
    size_t m_requestCount = 0;
    bool m_isFull = false;
};

/// Keeps what a Recorder would need for the last seconds of play, in memory that it sets aside at the start.
class RecentPlay
{
public:
    /// There is room for this many requests and updates. With more it keeps less time.
    RecentPlay(const Camera &start, double seconds, size_t callsPerSecond);

    /// Each takes the camera as the call left it.
    void note(const Request &request, const Camera &camera);
    void endFrame(double step, const Camera &camera);
    Recorder recording() const;
    /// It has had to drop play that it was asked to keep.
    bool isShortOfRoom() const;

private:
    /// A number is an update's step.
    using Call = std::variant<double, Request>;

    struct Stretch
    {
        Camera start;
        BoundedList<Call> calls;
        double time = 0;
    };

    Stretch &latest() { return m_stretches[(m_begun - 1) % m_stretches.size()]; }
    void beginStretchIfDue(const Camera &camera);

    std::vector<Stretch> m_stretches;
    size_t m_begun = 1; ///< How many stretches there have been.
    double m_stretchTime;
};

} // namespace jibarm
