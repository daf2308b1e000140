#include "runtime/modes/Sequencer.h"

#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

namespace jibarm {

void Sequencer::play(int sequence, LineSide side, Events &events)
{
    breakOff(events);
    m_sequence = sequence;
    m_side = side == LineSide::Auto ? m_set->sequences[sequence].side : side;
    m_order = Order::Begin;
}

void Sequencer::breakOff(Events &events)
{
    // One that the game has just skipped still owes it its cues.
    for (bool more = m_sequence >= 0 && m_order == Order::Skip; more; more = goToNextShot(false))
        fireCues(true, 0, events);
    if (m_sequence >= 0)
        end(m_order != Order::Skip, 0, events);
}

bool Sequencer::next()
{
    if (m_sequence >= 0)
        m_nexts = std::min(m_nexts + 1, int(mostShots));
    return m_sequence >= 0;
}

bool Sequencer::order(Order order)
{
    if (m_sequence >= 0)
        m_order = order;
    return m_sequence >= 0;
}

Sequencer::Turn Sequencer::decide(Scout &scout, double elapsed, Events &events)
{
    if (m_sequence < 0)
        return {};
    const Order order = std::exchange(m_order, Order::None);
    if (order == Order::Stop || order == Order::Skip) {
        const double modeTime = current().start + m_time;
        for (bool more = order == Order::Skip; more; more = goToNextShot(false))
            fireCues(true, elapsed, events);
        Turn turn = end(order == Order::Stop, elapsed, events);
        turn.lastModeTime = modeTime;
        return turn;
    }

    if (order == Order::Begin) {
        scout.takeSide(*sequence(), m_side);
    } else {
        fireCues(false, elapsed, events);
        const bool hasPlayed = hasElapsed(m_time, current().duration);
        if (m_nexts == 0 && (current().hold || !hasPlayed)) {
            if (hasPlayed && !std::exchange(m_isHolding, true))
                events.append({EventType::ShotHeld, m_mode});
            return {};
        }
        m_nexts = std::max(0, m_nexts - 1);
        fireCues(true, elapsed, events);
        if (!goToNextShot(sequence()->loop))
            return end(false, elapsed, events);
    }
    m_mode = scout.modeFor(current(), *sequence());
    events.append({EventType::ShotStarted, m_mode});
    return {.begun = &current()};
}

double Sequencer::timeToNextDecision() const
{
    if (m_sequence < 0 || (m_isHolding && m_nexts == 0))
        return HUGE_VAL;
    const std::vector<SequenceCue> &cues = current().cues;
    const double due = m_nexts > 0 ? 0 : m_nextCue < cues.size() ? cues[m_nextCue].t : current().duration;
    return std::max(0.0, due - m_time);
}

void Sequencer::fireCues(bool skips, double elapsed, Events &events)
{
    const std::vector<SequenceCue> &cues = current().cues;
    for (; m_nextCue < cues.size() && (skips || hasElapsed(m_time, cues[m_nextCue].t)); ++m_nextCue) {
        const SequenceCue &cue = cues[m_nextCue];
        if (!cue.name.empty())
            events.append({EventType::Cue, 0, cue.name});
        if (cue.shake.isSet() && !skips)
            m_effects.append({Effect::Kind::Shake, &cue, elapsed});
        if (cue.fade)
            m_effects.append({skips ? Effect::Kind::SkippedFade : Effect::Kind::Fade, &cue, elapsed});
        m_hasFaded = m_hasFaded || cue.fade;
    }
}

bool Sequencer::goToNextShot(bool loops)
{
    const std::vector<SequenceShot> &shots = sequence()->shots;
    for (size_t ahead = m_shot + 1; ahead < shots.size() * (loops ? 2 : 1); ++ahead) {
        const bool hasLooped = m_hasLooped || ahead >= shots.size();
        if (hasLooped && shots[ahead % shots.size()].once)
            continue;
        m_shot = ahead % shots.size();
        m_hasLooped = hasLooped;
        m_nextCue = 0;
        m_time = 0;
        m_isHolding = false;
        return true;
    }
    return false;
}

Sequencer::Turn Sequencer::end(bool isStopped, double elapsed, Events &events)
{
    const Turn turn{.ended = sequence(), .lastMode = m_mode, .lastModeTime = current().start + m_time};
    // Or a sequence that is broken off between a fade out and a fade in would leave the screen black.
    if (isStopped && m_hasFaded)
        m_effects.append({Effect::Kind::StopFade});
    for (const SequenceShot &shot : sequence()->shots) {
        for (const SequenceCue &cue : shot.cues) {
            if (cue.shake.isSet() && m_set->shakes[cue.shake.index].endless)
                m_effects.append({Effect::Kind::StopShake, &cue, elapsed});
        }
    }
    events.append({EventType::SequenceEnded, m_sequence});
    m_sequence = m_mode = -1;
    m_shot = m_nextCue = 0;
    m_time = 0;
    m_nexts = 0;
    m_hasLooped = m_isHolding = m_hasFaded = false;
    return turn;
}

void Sequencer::keep(Archive &archive)
{
    archive.keepName("sequence", NameKind::Sequence, m_sequence);
    if (m_sequence < 0)
        return;
    archive.keep("shot", m_shot, size_t(0), sequence()->shots.size() - 1);
    archive.keepName("mode", NameKind::Mode, m_mode);
    archive.keep("time", m_time, 0.0, 1e12);
    archive.keep("nextCue", m_nextCue, size_t(0), current().cues.size());
    archive.keep("order", m_order, Order::None, Order::Stop);
    archive.keep("side", m_side, LineSide::Auto, LineSide::Right);
    archive.keep("nexts", m_nexts, 0, int(mostShots));
    archive.keep("hasLooped", m_hasLooped);
    archive.keep("isHolding", m_isHolding);
    archive.keep("hasFaded", m_hasFaded);

    // The shot may have been edited.
    bool isListed = m_order == Order::Begin;
    for (size_t rank = 0; rank < current().choiceCount(); ++rank)
        isListed = isListed || current().choice(rank).index == m_mode;
    m_mode = isListed ? m_mode : current().mode.index;
    m_isHolding = m_isHolding && current().hold && hasElapsed(m_time, current().duration);
}

} // namespace jibarm
