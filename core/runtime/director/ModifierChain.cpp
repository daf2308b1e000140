#include "runtime/director/ModifierChain.h"

#include "runtime/director/Offset.h"

namespace jibarm {

namespace {

void advanceStrength(ModifierChain::Link &link, double dt)
{
    const ModifierOptions &options = link.options;
    const double time = options.enabled ? options.timeIn : options.timeOut;
    const double change = time > 0 ? dt / time : 1;
    link.strength = saturate(link.strength + (options.enabled ? change : -change));
}

} // namespace

ModifierChain::ModifierChain(const CameraSet &set, size_t capacity, size_t shakeCapacity)
    : m_set(&set), m_links(1 + set.modifiers.size() + capacity), m_shakes(set, shakeCapacity)
{
    insert({AllShakes{}, {.priority = set.project.shakePriority, .enabled = true}});
    for (size_t i = 0; i < set.modifiers.size(); ++i)
        insert({int(i), ModifierOptions(set.modifiers[i])});
}

Status ModifierChain::insert(const Link &link)
{
    const int priority = link.options.priority;
    Link *place = m_links.find([&](const Link &other) { return other.options.priority >= priority; });
    if (link.options.exclusive && place && place->options.priority == priority)
        return Status::Refused;
    return m_links.insert(place ? place : m_links.end(), link) ? Status::Ok : Status::Full;
}

ModifierChain::Link *ModifierChain::find(const Handle &handle)
{
    return m_links.find([&](const Link &link) { return link.handle == handle; });
}

Status ModifierChain::add(Modifier &modifier, const ModifierOptions &options)
{
    if (!isSane(options.timeIn) || !isSane(options.timeOut))
        return Status::BadValue;
    remove(modifier);
    return insert({&modifier, options});
}

void ModifierChain::remove(Modifier &modifier)
{
    if (Link *link = find(&modifier))
        m_links.erase(link);
}

Status ModifierChain::setEnabled(const Handle &handle, bool enabled, bool atOnce)
{
    Link *link = find(handle);
    if (!link)
        return Status::Unknown;
    link->options.enabled = enabled;
    if (atOnce)
        link->strength = enabled;
    return Status::Ok;
}

bool ModifierChain::isEnabled(const Handle &handle) const
{
    return std::any_of(m_links.begin(), m_links.end(),
                       [&](const Link &link) { return link.handle == handle && link.options.enabled; });
}

Rotation ModifierChain::modifyLook(Rotation turn, const ValueInputs &inputs) const
{
    for (const Link &link : m_links) {
        if (link.strength <= 0)
            continue;
        if (Modifier *const *own = std::get_if<Modifier *>(&link.handle)) {
            turn = (*own)->modifyLook(turn, link.strength);
        } else if (const int *index = std::get_if<int>(&link.handle)) {
            turn = turn * lerp(1.0, m_set->modifiers[*index].lookScale.evaluate(inputs), link.strength);
            if (m_set->modifiers[*index].endsChain)
                break;
        }
    }
    return turn;
}

void ModifierChain::update(View &view, const ValueInputs &inputs, double weight, double shakeWeight, double dt)
{
    // Time passes also for those that are cut off, or they would resume where they stood.
    m_shakes.advance(dt);

    for (Link &link : m_links) {
        advanceStrength(link, dt);
        const double strength = link.strength * weight;
        if (strength <= 0)
            continue;
        if (Modifier *const *own = std::get_if<Modifier *>(&link.handle)) {
            if ((*own)->modifyView(view, strength, dt))
                weight = 0;
        } else if (const int *index = std::get_if<int>(&link.handle)) {
            const ModifierSettings &settings = m_set->modifiers[*index];
            const ViewOffset offset{evaluate(settings.position, inputs), evaluate(settings.rotation, inputs),
                                    settings.fov.evaluate(inputs)};
            applyOffset(view, offset, strength, settings.space, settings.spaceRotation);
            if (settings.endsChain)
                weight *= 1 - link.strength;
        } else {
            m_shakes.apply(view, strength * shakeWeight);
        }
    }
}

void ModifierChain::adopt(const ModifierChain &older)
{
    m_shakes.adopt(older.m_shakes);
    // Backward, because each newcomer goes ahead of its equals.
    for (size_t i = older.m_links.size(); i-- > 0;) {
        const Link &old = older.m_links[i];
        if (std::holds_alternative<Modifier *>(old.handle)) {
            Link kept = old;
            kept.options.exclusive = false;
            insert(kept);
        } else if (const int *index = std::get_if<int>(&old.handle)) {
            Link *link = find(m_set->symbols.translate(NameKind::Modifier, *index, older.m_set->symbols));
            if (!link)
                continue;
            link->strength = old.strength;
            // One that gameplay has not switched follows an edit of its "enabled".
            if (old.options.enabled != older.m_set->modifiers[*index].enabled)
                link->options.enabled = old.options.enabled;
        }
    }
}

} // namespace jibarm
