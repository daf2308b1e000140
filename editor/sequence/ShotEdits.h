#pragma once

#include "runtime/fields/Shape.h"
#include "runtime/settings/Sequence.h"

namespace jibarm {

/// Changes a sequence's JSON as a cutting room would. Blends and cues are kept within their shots.
class ShotEdits
{
public:
    /// False for JSON that is too broken to be cut.
    static bool suits(const Json &sequence);

    explicit ShotEdits(Json &sequence);

    /// The later shots move along.
    void setDuration(size_t shot, double duration);
    /// Moves the cut before this shot. Its curves and cues stay where they were in time.
    void rollCut(size_t shot, double by);
    /// Slides it over the one before, which makes a blend as long as they overlap.
    void overlap(size_t shot, double by);
    /// One past the last shot is the way back to play.
    void setBlend(size_t shot, double time);
    void move(size_t shot, size_t to);
    /// False when that is too near an end of the shot.
    bool split(size_t shot, double at);
    void insert(size_t at, const Json &shot);
    /// These two take a time in the whole sequence, and return the cue's pointer.
    std::string addCue(double time, Json cue);
    std::string moveCue(size_t shot, size_t cue, double time);

private:
    SequenceShot settingsOf(size_t shot) const;
    /// A default of 0 is left out.
    static void setTime(Json &record, const char *key, double time);

    Json &m_sequence;
    Json &shots() const { return m_sequence["shots"]; }
};

/// When each shot begins, and then when the last one ends.
std::vector<double> shotTimes(const Sequence &sequence);
/// The nearest one, for a time outside them all. There must be at least one.
size_t shotAt(const std::vector<double> &times, double time);

} // namespace jibarm
