#include "runtime/zones/Zones.h"

#include "runtime/math/Time.h"

namespace jibarm {

namespace {

constexpr int bisections = 30;

bool isWithin(const Zone &zone, const Vec3 &point, double margin)
{
    const double reach = (zone.shape == ZoneShape::Sphere ? zone.radius : glm::length(zone.size) / 2) + margin;
    const Vec3 offset = point - zone.position;
    return glm::dot(offset, offset) <= reach * reach && glm::distance(zone.nearestTo(point), point) <= margin;
}

} // namespace

Zones::Zones(const CameraSet &set) : m_set(&set), m_level(set.findLevel({}))
{
    for (const LevelLayout &level : set.levels)
        m_states.resize(std::max(m_states.size(), level.zones.size()));
}

const LevelLayout &Zones::layout() const
{
    static const LevelLayout none;
    return m_level < 0 ? none : m_set->levels[m_level];
}

Status Zones::setLevel(int level, Parameters &parameters, Events &events)
{
    if (level < -1 || level >= int(m_set->levels.size()))
        return Status::Unknown;
    m_wasChosen = true;
    if (level == m_level)
        return Status::Ok;
    for (size_t i = 0; i < layout().zones.size(); ++i) {
        if (isInside(i))
            events.append({EventType::ZoneLeft, layout().zones[i].key.index});
        m_states[i] = {};
    }
    m_level = level;
    applyWinners(parameters);
    return Status::Ok;
}

bool Zones::wouldBeInside(size_t index, const Vec3 &subject, const ValueInputs &inputs) const
{
    const Zone &zone = layout().zones[index].value;
    return isWithin(zone, subject, isInside(index) ? zone.margin : 0) && zone.when.holds(inputs);
}

bool Zones::decide(const Vec3 &subject, const ValueInputs &inputs, Parameters &parameters, Events &events)
{
    bool changed = false;
    const Map<Zone> &zones = layout().zones;
    for (size_t i = 0; i < zones.size(); ++i) {
        const bool inside = wouldBeInside(i, subject, inputs);
        if (inside == isInside(i))
            continue;
        m_states[i].entered = inside ? ++m_entries : 0;
        events.append({inside ? EventType::ZoneEntered : EventType::ZoneLeft, zones[i].key.index});
        changed = true;
    }
    if (changed)
        applyWinners(parameters);
    return changed;
}

std::optional<double> Zones::nextCrossing(const Vec3 &from, const Vec3 &to, const ValueInputs &inputs) const
{
    std::optional<double> first;
    for (size_t i = 0; from != to && i < layout().zones.size(); ++i) {
        const auto crosses = [&](double by) { return wouldBeInside(i, lerp(from, to, by), inputs) != isInside(i); };
        double after = first.value_or(1);
        if (!crosses(after))
            continue;
        double before = 0;
        for (int step = 0; step < bisections; ++step) {
            const double middle = (before + after) / 2;
            (crosses(middle) ? after : before) = middle;
        }
        first = after;
    }
    return first;
}

template <typename Test>
int Zones::winner(const Test &test) const
{
    const Map<Zone> &zones = layout().zones;
    const auto rank = [&](size_t i) { return std::pair(zones[i].value.priority, m_states[i].entered); };
    int best = -1;
    for (size_t i = 0; i < zones.size(); ++i) {
        if (isInside(i) && test(zones[i].value) && (best < 0 || rank(i) > rank(best)))
            best = int(i);
    }
    return best;
}

void Zones::applyWinners(Parameters &parameters)
{
    const Map<Zone> &zones = layout().zones;
    const int picking = winner([](const Zone &zone) { return zone.mode.isSet(); });
    m_wantedMode = picking < 0 ? -1 : zones[picking].value.mode.index;
    m_confining = winner([](const Zone &zone) { return zone.confine.isSet(); });

    const std::vector<Parameter> &settings = m_set->symbols.parameters();
    for (size_t i = 0; i < settings.size(); ++i) {
        const Ref parameter{.index = int(i)};
        const int setting = winner([&](const Zone &zone) { return valueNamed(zone.set, parameter) != nullptr; });
        parameters.impose(int(i), setting < 0 ? std::nullopt
                                              : settings[i].numberOf(*valueNamed(zones[setting].value.set, parameter)));
    }
}

void Zones::advance(double dt)
{
    const Map<Zone> &zones = layout().zones;
    for (size_t i = 0; i < zones.size(); ++i) {
        const double change = rampFraction(dt, zones[i].value.confineTime);
        m_states[i].confinement = saturate(m_states[i].confinement + (int(i) == m_confining ? change : -change));
    }
}

Vec3 Zones::confine(const Vec3 &point) const
{
    const Map<Zone> &zones = layout().zones;
    Vec3 move{};
    double total = 0;
    for (size_t i = 0; i < zones.size(); ++i) {
        if (const Zone *bounds = m_states[i].confinement > 0 ? valueNamed(zones, zones[i].value.confine) : nullptr) {
            const double weight = glm::smoothstep(0.0, 1.0, m_states[i].confinement);
            move += (bounds->nearestTo(point) - point) * weight;
            total += weight;
        }
    }
    return point + move / std::max(total, 1.0);
}

void Zones::adopt(const Zones &older, Parameters &parameters)
{
    const auto idOf = [](const Zones &zones) { return zones.m_set->levels[zones.m_level].id; };
    m_wasChosen = older.m_wasChosen;
    if (m_wasChosen)
        m_level = older.m_level < 0 ? -1 : m_set->findLevel(idOf(older));
    m_entries = older.m_entries;
    const Map<Zone> &zones = layout().zones;
    for (size_t old = 0; old < older.layout().zones.size(); ++old) {
        const State &state = older.m_states[old];
        for (size_t i = 0; (state.entered > 0 || state.confinement > 0) && i < zones.size(); ++i) {
            if (zones[i].key.name == older.layout().zones[old].key.name)
                m_states[i] = state;
        }
    }
    applyWinners(parameters);
}

} // namespace jibarm
