#include "analysis/metrics/MoveParts.h"

#include <numeric>

namespace jibarm {

namespace {

constexpr double nothing = 1e-9;
constexpr std::array<std::string_view, size_t(MoveSource::Stage)> sourceNames{
    "subject", "input", "lag",  "turnLag",   "blend", "lockOn", "recenter", "framingTurn",
    "aim",     "zone",  "lens", "collision", "shake", "guard",  "cut"};

/// For ranking only: about what a degree moves things at an arm's length.
double visibleSize(const ViewChange &change)
{
    constexpr double centimetersPerDegree = 5;
    return change.size(ViewChannel::Move) +
           centimetersPerDegree * (change.size(ViewChannel::Turn) + change.size(ViewChannel::Zoom));
}

/// The part of `whole` that lies between nothing and `limit`, for each angle.
Rotation within(const Rotation &whole, const Rotation &limit)
{
    Rotation part;
    for (double Rotation::*angle : {&Rotation::pitch, &Rotation::yaw, &Rotation::roll})
        part.*angle = std::clamp(whole.*angle, std::min(0.0, limit.*angle), std::max(0.0, limit.*angle));
    return part;
}

double angleOf(const Rotation &turn)
{
    return ViewChange{.turn = turn}.size(ViewChannel::Turn);
}

/// As the camera knew it, which differs from the playtest's once it is lost.
Vec3 subjectOf(const FrameSample &frame)
{
    return frame.view.position - std::accumulate(frame.workings.moved.begin(), frame.workings.moved.end(), Vec3(0));
}

/// Whether a stage's change during a blend comes from the blend. The others have a life of their own.
bool isAuthored(Stage stage)
{
    return stage == Stage::Pivot || stage == Stage::Arm || stage == Stage::FirstPerson || stage == Stage::Path;
}

class Attribution
{
public:
    Attribution(const FrameSample &before, const FrameSample &after)
        : m_before(before), m_after(after), m_was(before.workings), m_is(after.workings),
          m_blends(before.modes != after.modes || before.states != after.states || blendsWithItself())
    {
        for (size_t i = 0; i < m_moves.size(); ++i)
            m_moves[i] = m_is.moved[i] - m_was.moved[i];
    }

    std::vector<MovePart> run()
    {
        const ViewChange real = ViewChange::between(m_before.view, m_after.view, m_was.horizon);
        if (m_after.cut) {
            add(MoveSource::Cut, real);
            return m_parts;
        }
        addSubject();
        addHorizon();
        addTurn();
        addLens();
        for (size_t i = 0; i < m_moves.size(); ++i)
            addStage(Stage(i));

        ViewChange rest = real;
        for (const MovePart &part : m_parts)
            rest = rest - part.change;
        addEffects(rest);
        std::erase_if(m_parts, [](const MovePart &part) { return visibleSize(part.change) < nothing; });
        std::stable_sort(m_parts.begin(), m_parts.end(), [](const MovePart &a, const MovePart &b) {
            return visibleSize(a.change) > visibleSize(b.change);
        });
        return m_parts;
    }

private:
    Vec3 &moveOf(Stage stage) { return m_moves[size_t(stage)]; }
    bool shakes() const { return m_was.shake >= 0 || m_is.shake >= 0; }
    bool frames() const { return m_was.framing > 0 || m_is.framing > 0; }
    bool adjusts() const { return m_was.easingZone >= 0 || m_is.easingZone >= 0; }
    /// One mode leaves its path only while it blends from a view of its own, as when a sequence repeats it.
    bool blendsWithItself() const { return m_after.modes.size() == 1 && m_is.moved[size_t(Stage::Path)] != Vec3(0); }
    bool blendsTargets() const { return !m_was.incomingTarget.empty() || !m_is.incomingTarget.empty(); }

    void add(MoveSource source, const ViewChange &change, std::string_view name = {})
    {
        name = name.empty() ? sourceNames[size_t(source)] : name;
        auto part = std::find_if(m_parts.begin(), m_parts.end(), [&](const MovePart &p) { return p.name == name; });
        if (part == m_parts.end())
            part = m_parts.insert(part, {source, name});
        part->change = part->change + change;
        if (source == MoveSource::Collision && m_is.isSolversDoing())
            part->object = m_is.solver->object;
        else if (source == MoveSource::Collision && m_is.feeler)
            part->object = m_is.feeler->object;
        else if (source == MoveSource::Guard)
            part->object = m_is.guardedFrom ? m_is.guardedFrom : m_was.guardedFrom;
    }

    void addAs(Stage stage, const ViewChange &change) { add(MoveSource::Stage, change, stageNames[size_t(stage)]); }

    void addSubject()
    {
        // A crouch lowers the capsule's center, which is no move of the subject.
        const Vec3 shrink = m_is.horizon.up() * (m_is.halfHeight - m_was.halfHeight);
        const Vec3 move = subjectOf(m_after) - subjectOf(m_before) - shrink;
        moveOf(Stage::Pivot) += shrink;
        // A placed camera has a stage that takes the subject's move back.
        const double follows = std::min(m_was.follows, m_is.follows);
        *std::min_element(m_moves.begin(), m_moves.begin() + size_t(Stage::Target), [&](const Vec3 &a, const Vec3 &b) {
            return glm::dot(a, move) < glm::dot(b, move);
        }) += move * (1 - follows);
        add(MoveSource::Subject, {move * follows});
    }

    /// A camera that follows the subject tilts with its up direction.
    void addHorizon()
    {
        if (m_is.horizon == m_was.horizon)
            return;
        const double follows = std::min(m_was.follows, m_is.follows);
        Vec3 swing{};
        for (const Stage stage : {Stage::Pivot, Stage::Arm, Stage::Collision}) {
            const Vec3 &moved = m_is.moved[size_t(stage)];
            const Vec3 part = (moved - m_was.horizon.axes.toWorld(m_is.horizon.axes.toLocal(moved))) * follows;
            moveOf(stage) -= part;
            swing += part;
        }
        const Rotation &turned = m_after.view.rotation;
        add(MoveSource::Subject, {swing, turnOf(m_is.horizon.toLocal(turned), m_was.horizon.toLocal(turned))});
    }

    MoveSource sourceOfTurn(const Rotation &turn) const
    {
        const Rotation steered = wrapped(m_is.control - m_was.control - m_is.looked);
        const Rotation behind = wrapped(m_is.control - m_was.rig.rotation + m_was.framed);
        const bool catchesUp = m_is.lagsTurn && angleOf(steered) < 1e-6 && angleOf(behind - turn) < angleOf(behind);
        if (m_before.modes != m_after.modes)
            return MoveSource::Blend;
        if (m_is.turnsWithIt > 0)
            return MoveSource::Subject;
        if (std::max(angleOf(m_is.locked), angleOf(m_is.recentered)) > nothing)
            return angleOf(m_is.locked) >= angleOf(m_is.recentered) ? MoveSource::LockOn : MoveSource::Recenter;
        return catchesUp                             ? MoveSource::TurnLag
               : m_blends && angleOf(steered) < 1e-6 ? MoveSource::Blend
                                                     : MoveSource::Aim;
    }

    /// Turning swings the arm, and whatever has shortened it, around the pivot.
    void addTurn()
    {
        // Framing turns the view where it stands, and so swings nothing.
        const Rotation arm = m_was.rig.rotation - m_was.framed;
        const Rotation turn = wrapped(m_is.rig.rotation - m_is.framed - arm);
        const Rotation input = within(turn, m_is.looked);
        const Axes start = m_was.horizon.axesOf(arm);
        const auto swingOf = [&](Stage stage, const Rotation &from, const Rotation &to) {
            const Vec3 local = start.toLocal(m_was.moved[size_t(stage)]);
            return m_was.horizon.axesOf(arm + to).toWorld(local) - m_was.horizon.axesOf(arm + from).toWorld(local);
        };
        Rotation unframed;
        const auto addSwing = [&](MoveSource source, const Rotation &from, const Rotation &to, double weight) {
            Vec3 swing{};
            for (const Stage stage : {Stage::Arm, Stage::Collision, Stage::Guard}) {
                const Vec3 part = swingOf(stage, from, to) * weight;
                moveOf(stage) -= part;
                swing += part;
            }
            // Of the player's turn, only what framing has let through is theirs.
            const Rotation own = turnOf(arm + from, arm + to);
            const Rotation seen = source == MoveSource::Input && frames()
                                      ? within(wrapped(m_is.rig.rotation - m_was.rig.rotation), own)
                                      : own;
            add(source, {swing, seen});
            unframed = unframed + seen;
        };
        if (angleOf(input) > 0)
            addSwing(MoveSource::Input, {}, input, 1);
        if (angleOf(turn - input) > 0) {
            // The aim may turn while the arm stays where it is.
            const Vec3 expected = swingOf(Stage::Arm, input, turn);
            const double square = glm::dot(expected, expected);
            addSwing(sourceOfTurn(turn - input), input, turn,
                     square > 0 ? saturate(glm::dot(moveOf(Stage::Arm), expected) / square) : 0);
        }
        if (!frames())
            return;
        const Rotation byShare = m_was.framing > 0 ? m_was.framed * (m_is.framing / m_was.framing - 1) : m_is.framed;
        add(MoveSource::Blend, {.turn = byShare});
        add(MoveSource::Framing, {.turn = turnOf(m_was.rig.rotation, m_is.rig.rotation) - unframed - byShare});
    }

    void addLens()
    {
        add(m_blends    ? MoveSource::Blend
            : adjusts() ? MoveSource::Zone
                        : MoveSource::Lens,
            {.zoom = m_is.rig.fov - m_was.rig.fov});
    }

    /// For a stage that puts its own view in place of the one so far: scales what came before, and gives what that
    /// took away. Otherwise a still camera would be told as two large moves that cancel.
    ViewChange keepOnly(double weight, bool movesOnly = false)
    {
        ViewChange dropped;
        for (MovePart &part : m_parts) {
            if (movesOnly && part.source == MoveSource::Subject && part.change.turn == Rotation())
                continue;
            const ViewChange lost = (movesOnly ? ViewChange{part.change.move} : part.change) * (1 - weight);
            part.change = part.change - lost;
            dropped = dropped + lost;
        }
        return dropped;
    }

    void addStage(Stage stage)
    {
        ViewChange change{moveOf(stage)};
        if (stage == Stage::FirstPerson)
            change = change + keepOnly(1 - std::min(m_was.firstPerson, m_is.firstPerson), true);
        else if (stage == Stage::Target)
            change.move += keepOnly(std::min(m_was.playerWeight, m_is.playerWeight)).move;
        else if (stage == Stage::Interface && m_is.isInterface)
            change.move += keepOnly(0).move;

        if (stage == Stage::Lag)
            add(MoveSource::Lag, change);
        else if (stage == Stage::Collision)
            add(MoveSource::Collision, change);
        else if (stage == Stage::Guard)
            add(MoveSource::Guard, change);
        else if (stage == Stage::Modifiers && shakes())
            add(MoveSource::Shake, change);
        else if (stage == Stage::Target ? blendsTargets() : m_blends && isAuthored(stage))
            add(MoveSource::Blend, change);
        else if (adjusts() && (stage == Stage::Pivot || stage == Stage::Arm))
            add(MoveSource::Zone, change);
        else
            addAs(stage, change);
    }

    /// The turn and zoom that came after the modes.
    void addEffects(const ViewChange &rest)
    {
        if (m_is.isInterface)
            addAs(Stage::Interface, rest);
        else if (shakes())
            add(MoveSource::Shake, rest);
        else if (blendsTargets() || blendsWithItself())
            add(MoveSource::Blend, rest);
        else if ((m_is.solver || m_was.solver) && rest.zoom == 0 && m_is.moved[size_t(Stage::Modifiers)] == Vec3(0))
            add(MoveSource::Collision, rest);
        else
            addAs(m_is.playerWeight < 1 ? Stage::Target : Stage::Modifiers, rest);
    }

    const FrameSample &m_before;
    const FrameSample &m_after;
    const FrameWorkings &m_was;
    const FrameWorkings &m_is;
    bool m_blends;
    decltype(Explanation::moved) m_moves{}; ///< Each stage's change, less what has been given to another source.
    std::vector<MovePart> m_parts;
};

} // namespace

std::vector<MovePart> explainMove(const FrameSample &before, const FrameSample &after)
{
    return Attribution(before, after).run();
}

} // namespace jibarm
