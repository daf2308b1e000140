#include "runtime/director/Targets.h"

#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

bool isSanePose(const Pose &pose)
{
    return isSane(pose.position) && isSane(pose.rotation);
}

bool isSaneBody(const SubjectBody &body)
{
    return isSanePose(body) && isSane(body.up) && isSane(body.radius) && isSane(body.halfHeight) && body.radius >= 0 &&
           body.halfHeight >= 0;
}

} // namespace

Subject withCapsule(Subject subject, const CharacterSettings &character)
{
    for (SubjectBody *body :
         {static_cast<SubjectBody *>(&subject), subject.protectedBody ? &*subject.protectedBody : nullptr}) {
        if (body && body->radius == 0)
            body->radius = character.radius;
        if (body && body->halfHeight == 0)
            body->halfHeight = character.halfHeight;
        if (body)
            body->up = unitOr(body->up, {});
    }
    return subject;
}

bool isSane(const Subject &subject)
{
    return isSaneBody(subject) && isSane(subject.velocity) && isSane(subject.eyeOffset.value_or(Vec3())) &&
           (!subject.platform || isSanePose(*subject.platform)) &&
           (!subject.protectedBody || isSaneBody(*subject.protectedBody));
}

View ViewTarget::view() const
{
    View posed = lens;
    posed.position = subject.position;
    posed.rotation = wrapped(subject.rotation);
    return posed;
}

int Targets::find(std::string_view name) const
{
    for (size_t i = 0; i < m_slots.size(); ++i) {
        if (m_slots[i].target && m_slots[i].name.is(name))
            return int(i) + 1;
    }
    return name == playerTargetName ? playerTarget : -1;
}

const ViewTarget *Targets::named(std::string_view name) const
{
    const int target = name.empty() ? -1 : find(name);
    return target > 0 ? &*m_slots[target - 1].target : nullptr;
}

Status Targets::place(const Name &name, const ViewTarget &placed, bool jumps)
{
    Slot *own = slot(find(name));
    for (auto vacant = m_slots.begin(); !own && vacant != m_slots.end(); ++vacant)
        own = vacant->target ? nullptr : &*vacant;
    if (!own)
        return Status::Full;
    if (!own->target || own->target->mode != placed.mode)
        *own = {.name = name, .hasJumped = own->target.has_value()};
    if (jumps)
        own->state.reset();
    if (jumps || !own->target)
        own->upright.arrive(placed.subject.up);
    own->hasJumped = own->hasJumped || jumps;
    own->target = placed;
    return Status::Ok;
}

void Targets::endFrame()
{
    for (Slot &each : m_slots)
        each.hasJumped = false;
}

void ViewTarget::keep(Archive &archive)
{
    archive.keep("subject", subject);
    archive.keepName("mode", NameKind::Mode, mode);
    archive.keep("lens", lens);
}

void Targets::Slot::keep(Archive &archive)
{
    archive.keep("name", name);
    archive.keep("target", target);
    archive.keep("state", state);
    archive.keep("upright", upright);
    archive.keep("age", age);
    archive.keep("hasJumped", hasJumped);
}

void Targets::keep(Archive &archive)
{
    std::vector<int> placed;
    for (size_t i = 0; i < m_slots.size(); ++i) {
        if (!m_slots[i].name.empty())
            placed.push_back(int(i));
    }
    archive.keepEach("targets", placed, [&](Archive &item, int &index) {
        item.keep("number", index, 0, int(maxTargets) - 1);
        item.keep("slot", m_slots[index]);
        return false;
    });
}

} // namespace jibarm
