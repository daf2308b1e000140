#pragma once

#include "runtime/host/Events.h"
#include "runtime/modes/Scout.h"

namespace jibarm {

/// Where a sequence has got to. It only wants modes; the rig shows them.
class Sequencer
{
public:
    /// A cue's shake or fade, for the director.
    struct Effect
    {
        enum class Kind { Shake, StopShake, Fade, SkippedFade, StopFade };

        Kind kind = Kind::Shake;
        const SequenceCue *cue = nullptr;
        double delay = 0; ///< From the start of the update.
    };

    /// What one decide() did.
    struct Turn
    {
        const SequenceShot *begun = nullptr;
        const Sequence *ended = nullptr;
        int lastMode = -1; ///< Of the one that ended, with its time.
        double lastModeTime = 0;
    };

    /// `set` must outlive this and its copies.
    explicit Sequencer(const CameraSet &set) : m_set(&set), m_effects(set.sequences.empty() ? 0 : 128) {}

    /// These take effect at the start of the next update. The last three are false while nothing plays.
    void play(int sequence, LineSide side, Events &events);
    bool next();
    bool skip() { return order(Order::Skip); }
    bool stop() { return order(Order::Stop); }

    /// Ends it at once, and leaves it to the rig to blend as it does for any other change of mode.
    void breakOff(Events &events);

    /// Null while nothing plays.
    const Sequence *sequence() const { return m_sequence < 0 ? nullptr : &m_set->sequences[m_sequence]; }
    int index() const { return m_sequence; }
    size_t shot() const { return m_shot; }
    double timeInShot() const { return m_time; }
    /// The shot has played, and waits for next().
    bool isHolding() const { return m_isHolding; }
    int wantedMode() const { return m_mode; }

    /// Fires what is due, `elapsed` into the update, and goes on by at most one shot.
    Turn decide(Scout &scout, double elapsed, Events &events);
    double timeToNextDecision() const;
    void advance(double dt) { m_time += dt; }

    /// Those since it was last cleared.
    BoundedList<Effect> &effects() { return m_effects; }

    void keep(Archive &archive);

private:
    enum class Order { None, Begin, Skip, Stop };

    const SequenceShot &current() const { return sequence()->shots[m_shot]; }
    bool order(Order order);
    /// With `skips` it fires all that are left, but for their shakes.
    void fireCues(bool skips, double elapsed, Events &events);
    bool goToNextShot(bool loops);
    Turn end(bool isStopped, double elapsed, Events &events);

    const CameraSet *m_set;
    int m_sequence = -1;
    size_t m_shot = 0;
    size_t m_nextCue = 0;
    int m_mode = -1;
    double m_time = 0;
    Order m_order = Order::None;
    LineSide m_side = LineSide::Auto;
    int m_nexts = 0;
    bool m_hasLooped = false;
    bool m_isHolding = false;
    bool m_hasFaded = false;
    BoundedList<Effect> m_effects;
};

} // namespace jibarm
