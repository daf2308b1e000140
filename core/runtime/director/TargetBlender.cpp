#include "runtime/director/TargetBlender.h"

#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

namespace jibarm {

void TargetBlender::request(int target, const TargetBlend &blend, Events &events)
{
    if (target == (m_incoming < 0 ? m_current : m_incoming))
        return;
    m_hasCut = m_hasCut || blend.time <= 0 || blend.preBlended;
    if (blend.time <= 0 || !m_latest)
        return finish(target, events);
    // Only the latest view can continue an interrupted blend without a jump.
    if (blend.lock || m_incoming >= 0)
        m_frozen = m_latest;
    m_incoming = target;
    m_blend = blend;
    m_elapsed = 0;
    m_turn.reset();
}

void TargetBlender::lose(int target, Events &events)
{
    if (target == m_incoming || (target == m_current && m_incoming < 0)) {
        m_hasCut = true;
        finish(playerTarget, events);
    } else if (target == m_current && !m_frozen) {
        m_frozen = m_latest;
        m_blend.time -= std::exchange(m_elapsed, 0);
        m_turn.reset();
    }
}

void TargetBlender::finish(int target, Events &events)
{
    m_current = target;
    m_incoming = -1;
    m_frozen.reset();
    events.append({EventType::TargetBlendFinished, target});
}

void TargetBlender::advance(double dt, Events &events)
{
    m_elapsed += dt;
    if (m_incoming >= 0 && hasElapsed(m_elapsed, m_blend.time))
        finish(m_incoming, events);
}

double TargetBlender::weight() const
{
    if (m_incoming < 0)
        return 0;
    return m_blend.preBlended ? 1 : ease(m_blend.shape, m_blend.exponent, m_elapsed / m_blend.time);
}

Shot TargetBlender::evaluate(const Shot &current, const Shot &incoming)
{
    if (m_incoming < 0)
        return m_latest.emplace(current);
    const Shot &outgoing = m_frozen ? *m_frozen : current;
    const double weight = this->weight();
    m_turn = m_turn ? *m_turn + wrapped(incoming.view.rotation - outgoing.view.rotation - *m_turn)
                    : firstTurn(outgoing, incoming);
    Shot shot = blendShots(outgoing, incoming, *m_turn, weight);
    if (!outgoing.placed && !incoming.placed && weight < 1) {
        // The way between two subjects may lead through walls, so only the nearer one can anchor the view.
        shot.anchor = (weight < 0.5 ? outgoing : incoming).anchor;
        shot.needsSight = false;
    }
    if (outgoing.tether.weight > 0 && incoming.tether.weight > 0) {
        // There is one solver, so it lets go of one subject before it takes up the other.
        const Shot &nearer = weight < 0.5 ? outgoing : incoming;
        shot.tether = nearer.tether;
        shot.tether.weight *= std::abs(2 * weight - 1);
        shot.tether.aside += nearer.view.position - shot.view.position;
    }
    return m_latest.emplace(shot);
}

void TargetBlender::keep(Archive &archive)
{
    archive.keep("current", m_current, playerTarget, int(maxTargets));
    archive.keep("incoming", m_incoming, -1, int(maxTargets));
    archive.keep("blend", m_blend);
    archive.keep("elapsed", m_elapsed);
    archive.keep("frozen", m_frozen);
    archive.keep("latest", m_latest);
    archive.keep("turn", m_turn);
    archive.keep("hasCut", m_hasCut);
}

} // namespace jibarm
