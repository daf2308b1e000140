#include "runtime/framing/Group.h"

#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

constexpr double breakingRange = 1.25;
constexpr double heaviest = 1e6;

bool canSee(const Group::Target &target, Probe &probe)
{
    const SubjectBody &body = probe.body();
    const std::optional<Hit> hit = probe.sweep(body.position + body.spine(), target.position, 0, {.characters = false});
    return !hit || probe.isOfGame(*hit, target.id) || glm::distance(hit->center, target.position) <= target.radius / 2;
}

} // namespace

Group::Target *Group::find(ObjectId id)
{
    return m_targets.find([&](const Target &target) { return target.id == id && !target.removed; });
}

Status Group::place(ObjectId id, const Vec3 &position, double radius)
{
    if (!isSane(position) || !isSane(radius) || radius < 0)
        return Status::BadValue;
    Target *target = m_targets.find([&](const Target &each) { return each.id == id; });
    if (!target && !m_targets.append({id}))
        return Status::Full;
    target = target ? target : &m_targets.back();
    target->position = position;
    target->radius = radius;
    target->removed = false;
    return Status::Ok;
}

Status Group::remove(ObjectId id)
{
    Target *target = find(id);
    if (!target)
        return Status::Unknown;
    target->removed = true;
    target->weight = 0;
    if (m_locked == id)
        m_locked.reset();
    if (target->presence() <= 0)
        m_targets.erase(target);
    return Status::Ok;
}

Status Group::setWeight(ObjectId id, double weight)
{
    Target *target = find(id);
    if (!target)
        return Status::Unknown;
    if (!(weight >= 0 && weight <= heaviest))
        return Status::BadValue;
    target->weight = weight;
    return Status::Ok;
}

Status Group::lock(std::optional<ObjectId> id)
{
    if (id && !find(*id))
        return Status::Unknown;
    m_locked = id;
    m_wasPicked = false;
    return Status::Ok;
}

void Group::pick(LockRequest request, const View &view, double range, Probe &probe)
{
    const Target *current = m_locked ? find(*m_locked) : nullptr;
    if (request == LockRequest::Toggle && current)
        return m_locked.reset();
    if (request == LockRequest::None || (request != LockRequest::Toggle && !current))
        return;

    const Horizon horizon = Horizon().carriedTo(probe.body().up);
    const auto bearing = [&](const Target &target) { return horizon.headingOf(target.position - view.position); };
    double least = HUGE_VAL;
    for (const Target &target : m_targets) {
        const double distance = glm::distance(target.position, probe.body().position);
        if (target.removed || &target == current || distance > range)
            continue;
        double cost = 0;
        if (current) {
            cost = wrapAngle(bearing(target).yaw - bearing(*current).yaw) * (request == LockRequest::Left ? -1 : 1);
        } else {
            // Of two that are about equally central, the player means the nearer.
            const Rotation off = wrapped(bearing(target) - horizon.toLocal(view.rotation));
            cost =
                std::abs(off.yaw) > 90 ? -1 : std::hypot(off.yaw, off.pitch / 2) + 20 * distance / std::max(range, 1.0);
        }
        if (cost >= 0 && cost < least && canSee(target, probe)) {
            least = cost;
            m_locked = target.id;
            m_wasPicked = true;
        }
    }
}

double Group::wantedWeight(const Target &target) const
{
    return m_locked ? double(target.id == *m_locked) : target.weight;
}

int Group::memberCount() const
{
    return int(std::count_if(m_targets.begin(), m_targets.end(),
                             [&](const Target &target) { return wantedWeight(target) > 0; }));
}

double Group::presence() const
{
    double sum = 0;
    for (const Target &target : m_targets)
        sum += target.presence();
    return std::min(sum, 1.0);
}

double Group::totalShare() const
{
    double sum = 0;
    for (const Target &target : m_targets)
        sum += target.share();
    return sum;
}

std::optional<Vec3> Group::center() const
{
    const double total = totalShare();
    if (total <= 0)
        return std::nullopt;
    Vec3 center{};
    for (const Target &target : m_targets)
        center += target.position * (target.share() / total);
    return center;
}

void Group::advance(const TargetingSettings &settings, const Vec3 &subject, double dt, bool settle)
{
    if (const Target *held = m_locked && m_wasPicked ? find(*m_locked) : nullptr;
        held && glm::distance(held->position, subject) > settings.range * breakingRange)
        m_locked.reset();
    for (Target &target : m_targets) {
        const double weight = wantedWeight(target);
        if (weight != target.to.x) {
            target.from = target.faded();
            target.to = {weight, weight > 0};
            target.progress = 0;
        }
        target.progress = settle ? 1 : rampFraction(target.progress * settings.fadeTime + dt, settings.fadeTime);
    }
    m_targets.removeIf([](const Target &target) { return target.removed && target.progress >= 1; });
}

void Group::watchLock(const TargetingSettings &settings, Probe &probe, double dt)
{
    const Target *held = m_locked && m_wasPicked && settings.loseAfter > 0 ? find(*m_locked) : nullptr;
    m_hidden = held && !canSee(*held, probe) ? m_hidden + dt : 0;
    if (m_hidden > settings.loseAfter)
        m_locked.reset();
}

void Group::keep(Archive &archive)
{
    archive.keep("hidden", m_hidden);
    archive.keepEach("targets", m_targets, [](Archive &item, Target &target) {
        item.keep("id", target.id);
        item.keep("position", target.position);
        item.keep("radius", target.radius);
        item.keep("weight", target.weight);
        item.keep("removed", target.removed);
        item.keep("from", target.from);
        item.keep("to", target.to);
        item.keep("progress", target.progress);
        return true;
    });
    archive.keep("locked", m_locked);
    archive.keep("picked", m_wasPicked);
}

} // namespace jibarm
