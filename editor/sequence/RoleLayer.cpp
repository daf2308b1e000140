#include "editor/sequence/RoleLayer.h"

#include "editor/theme/Theme.h"
#include "editor/viewport/ScenePane.h"
#include "editor/viewport/Sketch.h"

namespace jibarm {

namespace {

Vec3 feetOf(const SubjectBody &body)
{
    return body.position - body.up * body.halfHeight;
}

Vec3 topOf(const SubjectBody &body)
{
    return body.position + body.up * (body.halfHeight + 15);
}

} // namespace

std::vector<Roles::Actor> castOf(const Sequence &sequence, const Playtest &playtest)
{
    std::vector<Roles::Actor> cast;
    const Camera &camera = playtest.camera();
    Map<RoleSettings> roles = sequence.roles;
    std::ranges::sort(roles, leads);
    for (const Entry<RoleSettings> &role : roles) {
        const int index = camera.assets().symbols.find(NameKind::Role, role.key.name);
        if (const SubjectBody *body = camera.rig().roles().bodyOf({.index = index}))
            cast.push_back({role.key.name, *body});
    }
    return cast;
}

RoleLayer::RoleLayer(OpenSequence &sequence) : PaneLayer(&sequence), m_sequence(sequence)
{
    connect(&sequence, &OpenSequence::changed, this, &PaneLayer::changed);
}

void RoleLayer::paint(QPainter &painter, const ScenePane &pane)
{
    const Sketch sketch(painter, pane.projection());
    const std::vector<Roles::Actor> cast = castOf(m_sequence.settings(), *pane.playtest());
    if (cast.size() > 1) {
        const Vec3 first = feetOf(cast[0].body);
        const Vec3 second = feetOf(cast[1].body);
        const Vec3 beyond = unitOr(second - first, {}) * 150.0;
        const Vec3 side = pane.playtest()->camera().rig().roles().side() * 60.0;
        QColor wash = colors::warning;
        wash.setAlpha(45);
        sketch.polygon({first - beyond, second + beyond, second + beyond + side, first - beyond + side}, wash);
        sketch.path({first - beyond, second + beyond}, colors::warning);
    }
    for (const Roles::Actor &actor : cast) {
        sketch.dot(topOf(actor.body), Qt::white, 7);
        sketch.label(topOf(actor.body), actor.name.data());
    }
}

QString RoleLayer::caption(const ScenePane &) const
{
    return m_sequence.isOpen() ? tr("Drag a role to move it, or the character to move the scene") : QString();
}

bool RoleLayer::grab(ScenePane &pane, const QMouseEvent &press)
{
    if (!m_sequence.isOpen())
        return false;
    const Playtest &playtest = *pane.playtest();
    std::optional<std::string> wearer = pane.wearerAt(press.position());
    // One with no figure has only its dot.
    for (const Roles::Actor &actor : castOf(m_sequence.settings(), playtest)) {
        const std::optional<QPointF> dot = pane.projection().toPixel(topOf(actor.body));
        if (!wearer && dot && QLineF(*dot, press.position()).length() < 10)
            wearer = actor.body.position == playtest.subject().position ? "" : actor.name.text();
    }
    if (!wearer)
        return false;
    Drag drag{.feet = feetOf(playtest.subject())};
    if (!wearer->empty()) {
        const Map<RoleSettings> &roles = m_sequence.settings().roles;
        const auto role = std::ranges::find(roles, *wearer, [](const auto &entry) { return entry.key.name; });
        const ViewTarget *standIn = playtest.camera().director().targets().named(*wearer);
        // One of the level's own dummies is moved as any other marker is.
        const Map<Dummy> &dummies = playtest.camera().rig().zones().layout().dummies;
        if (role == roles.end() || !standIn ||
            std::ranges::any_of(dummies, [&](const Entry<Dummy> &dummy) { return dummy.key.name == *wearer; }))
            return false;
        drag = {*role, feetOf(standIn->subject)};
        m_sequence.document().beginGesture(tr("Move %1").arg(wearer->c_str()));
    }
    drag.fromPointer = pane.projection().toPixel(drag.feet).value_or(press.position()) - press.position();
    m_drag = drag;
    return true;
}

void RoleLayer::drag(ScenePane &pane, const QMouseEvent &move)
{
    if (!m_drag || !m_sequence.isOpen())
        return;
    const QPointF pixel = move.position() + m_drag->fromPointer;
    const PictureProjection picture = pane.projection();
    const Vec3 from = picture.toWorld(pixel, 1);
    const Vec3 way = picture.toWorld(pixel, 2) - from;
    const double depth = (m_drag->feet.z - from.z) / way.z;
    constexpr double farthest = 1e4;
    if (!(depth > 0 && depth < farthest))
        return;
    Vec3 feet = from + way * depth;
    constexpr double highestStep = 120;
    if (const std::shared_ptr<const Level> &level = pane.playtest()->scenery().level) {
        const std::optional<Touch> floor = level->solids().probe(feet + worldUp * highestStep, worldUp * -farthest);
        feet = floor ? floor->point : feet;
    }
    if (!m_drag->role) {
        Rehearsal moved = *m_sequence.preview().rehearsal();
        moved.moveTo(feet);
        return m_sequence.preview().setRehearsal(moved);
    }

    // It goes on facing the character as it did.
    const Subject subject = pane.playtest()->subject();
    const RoleSettings &before = m_drag->role->value;
    const Vec3 position = glm::round(axesOf({0, subject.rotation.yaw, 0}).toLocal(feet - feetOf(subject)));
    const double yaw = wrapAngle(before.yaw + headingOf(position).yaw - headingOf(before.position).yaw);
    const FieldRef role = FieldRef{m_sequence.asset(), "/roles"} / m_drag->role->key.name;
    m_sequence.document().edit({}, [&](Edit &edit) {
        edit.set(role / "position", {numberJson(position.x), numberJson(position.y), numberJson(position.z)});
        edit.set(role / "yaw", numberJson(std::round(yaw)));
    });
}

void RoleLayer::drop(ScenePane &, bool keep)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (drag && drag->role) {
        keep ? m_sequence.document().endGesture() : m_sequence.document().cancelGesture();
        if (m_sequence.isOpen())
            m_sequence.document().select(FieldRef{m_sequence.asset(), "/roles"} / drag->role->key.name);
    } else if (drag && !keep && m_sequence.isOpen()) {
        Rehearsal back = *m_sequence.preview().rehearsal();
        back.moveTo(drag->feet);
        m_sequence.preview().setRehearsal(back);
    }
}

} // namespace jibarm
