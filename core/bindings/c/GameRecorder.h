#pragma once

#include "runtime/director/Director.h"
#include "runtime/framing/Group.h"
#include "runtime/settings/Take.h"

namespace jibarm::capi {

/// Collects a game's frames into a take, with one key for each. What is noted belongs to the frame that ends next.
/// When the take can hold no more, the frames so far stand and later ones are dropped.
class GameRecorder
{
public:
    /// Keeps the file within what the tools open, both in JSON values and in bytes.
    static constexpr size_t maxValues = 4'000'000;

    GameRecorder(const std::string &id, const std::string &level);

    TakeEvent &addEvent() { return m_events.emplace_back(); }
    void noteLook(const Vec2 &mouse, const Vec2 &stick);
    /// The game has set the aim itself.
    void noteAim() { m_aimed = true; }
    void noteTeleport(bool carry);
    /// `target` is the camera's number for it.
    void noteTarget(int target, std::string_view name, const ViewTarget &placed, const Ref &mode, bool teleported);
    void noteLoss(int target);
    /// A take has few targets, so a focus enters it only once it has a weight or the lock.
    void noteGroup(const Group &group);
    /// The game has set the lock itself.
    void noteLock(const Group &group);
    void noteFocusLoss(ObjectId object);
    /// What the take calls it.
    Ref refTo(int target) const;

    void endFrame(double dt, const std::optional<Subject> &subject, const Rotation &aim);

    /// Without the keys that say nothing new. `character` stands in where the game gave no capsule.
    Take take(const CharacterSettings &character) const;

private:
    /// One of the take's targets, and its key for the present frame.
    struct Track
    {
        Entry<TakeTarget> entry;
        PoseKey key;
        bool isLost = false;
        bool hasEnded = false; ///< The frame that lost it has been kept.
        std::optional<ObjectId> focus;
        double weight = 0;
    };

    int addTrack(std::string_view name);
    Track *findFocus(ObjectId object);
    void notePlatform(const std::optional<Platform> &platform);
    /// At most how many JSON values the present frame adds to the take.
    size_t valuesOfFrame(const std::optional<Subject> &subject) const;
    void keepFrame(const std::optional<Subject> &subject, const Rotation &aim);

    Take m_take;
    std::vector<Track> m_tracks;
    bool m_isFull = false;
    size_t m_values = 0;
    size_t m_aimedFrames = 0;

    TakeKey m_key{.look = Vec2(), .mouse = Vec2()};
    std::vector<TakeEvent> m_events;
    bool m_aimed = false;
    bool m_grounded = true;

    std::array<std::optional<int>, maxTargets + 1> m_trackOfTarget;
    /// A step from one platform onto another must change the target, so two take turns.
    std::array<std::optional<int>, 2> m_platformTracks;
    std::optional<ObjectId> m_platform;
};

/// The take as a file, with one key or event a line.
std::string takeText(Take take);

} // namespace jibarm::capi
