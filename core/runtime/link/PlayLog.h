#pragma once

#include "runtime/camera/Camera.h"
#include "runtime/link/Packing.h"

namespace jibarm::link {

/// Writes down all that a camera is told, the answers of its collision too, so that the editor can play the same
/// frames and explain them. It stands between the camera and the game's collision.
class PlayLog final : public Collision
{
public:
    PlayLog();

    void setWorld(const Collision *world) { m_world = world; }

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override;
    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override;
    std::string_view objectName(ObjectId object) const override { return m_world->objectName(object); }

    /// False before the first start(), and after so much was left unsent that it has been dropped.
    bool isRunning() const { return m_isRunning; }
    void start(std::uint32_t bundle, const Camera &camera);
    void correct(const Camera &camera);

    /// Queries count from here until one of the next four ends the call.
    void beginCall();
    void dropCall();
    void endRequest(const Request &request);
    void endBundle(std::uint32_t bundle);
    void endUpdate(double step, const Camera &camera);

    /// For an edit. A paused game shows one at once, since no time would pass for it to ease in.
    double easeTime() const { return m_isPaused ? 0 : link::easeTime; }

    /// A thirtieth of a second has gathered, or something that should not wait.
    bool isDue() const;
    /// Swaps the message with `sent`, so that neither is allocated again.
    void takeMessage(std::string &sent);

private:
    void clear();
    void writeRequest(const Request &request);
    void writeName(ObjectId object) const;
    void endCall();

    const Collision *m_world = nullptr;
    mutable std::string m_bytes;
    mutable std::array<std::optional<ObjectId>, 256> m_named; ///< Some of the objects whose names have been sent.
    bool m_isRunning = false;
    bool m_isInCall = false;
    bool m_isFrameEmpty = true;
    bool m_isPaused = false;
    bool m_isUrgent = false;
    size_t m_callStart = 0;
    double m_unsentTime = 0;
    std::optional<SeenView> m_lastSeen;
};

} // namespace jibarm::link
