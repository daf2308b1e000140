#include "runtime/state/Archive.h"

#include <map>

namespace jibarm {

void Archive::keepName(const char *key, NameKind kind, int &index)
{
    std::string name = isLoading() || index < 0 ? "" : m_symbols->name(kind, index);
    keep(key, name);
    index = m_symbols->find(kind, name);
}

void Archive::keepNumbers(const char *key, NameKind kind, std::vector<double> &numbers)
{
    Map<double> named;
    for (size_t i = 0; !isLoading() && i < numbers.size(); ++i) {
        if (numbers[i] != 0)
            named.push_back({{m_symbols->name(kind, int(i))}, numbers[i]});
    }
    if (isLoading() || !named.empty())
        keep(key, named);
    for (const Entry<double> &entry : named) {
        if (const int index = m_symbols->find(kind, entry.key.name); index >= 0)
            numbers[index] = entry.value;
    }
}

void Archive::keepMembers(View &view)
{
    keep("position", view.position);
    keep("rotation", view.rotation);
    keep("fov", view.fov);
    keep("near", view.nearDistance, 0.01, 1e12);
    keep("far", view.farDistance);
    keep("projection", view.projection, Projection::Perspective, Projection::Orthographic);
    keep("orthoWidth", view.orthoWidth);
    keep("aspect", view.aspect, 0.01, 100.0);
    keep("lockAspect", view.lockAspect);
    keep("keepHorizontal", view.keepHorizontal, 0.0, 1.0);
    keep("postProcess", view.postProcess);
    keep("sensorWidth", view.sensorWidth, 1.0, 1000.0);
    keep("focus", view.focus, 0.0, 1e12);
    keep("opening", view.opening, 0.0, 1 / widestAperture);
    keep("shiftX", view.shift.x, -mostShift, mostShift);
    keep("shiftY", view.shift.y, -mostShift, mostShift);
    keep("orthoNear", view.orthoNear);
    keep("orthoFar", view.orthoFar);
}

void Archive::keepMembers(Pose &pose)
{
    keep("position", pose.position);
    keep("rotation", pose.rotation);
}

void Archive::keepMembers(Ramp &ramp)
{
    keep("start", ramp.start);
    keep("goal", ramp.goal);
    keep("progress", ramp.progress);
}

void Archive::keepMembers(Horizon &horizon)
{
    Axes &axes = horizon.axes;
    keep("forward", axes.forward);
    keep("right", axes.right);
    keep("up", axes.up);
    // Someone may have typed them.
    if (!(glm::distance(glm::cross(axes.forward, axes.right), axes.up) + std::abs(glm::length(axes.up) - 1) < 1e-6))
        horizon = {};
}

const Field &Archive::plainField()
{
    static const Field field;
    return field;
}

Json Archive::without(Json json, const Json &standard)
{
    for (auto member = standard.begin(); member != standard.end(); ++member) {
        if (const Json *own = memberOf(json, member.key()); own && *own == *member)
            json.erase(member.key());
    }
    return json;
}

NameKind kindSavedAs(std::string_view key)
{
    static const std::map<std::string_view, NameKind> kinds{
        {"mode", NameKind::Mode},           {"shake", NameKind::Shake},    {"modifier", NameKind::Modifier},
        {"parameter", NameKind::Parameter}, {"action", NameKind::Action},  {"context", NameKind::Context},
        {"zone", NameKind::Zone},           {"level", NameKind::Level},    {"name", NameKind::Target},
        {"ride", NameKind::Target},         {"protect", NameKind::Target}, {"interface", NameKind::Target},
        {"sequence", NameKind::Sequence},   {"role", NameKind::Role},      {"first", NameKind::Target},
        {"second", NameKind::Target}};
    const auto found = kinds.find(key);
    return found == kinds.end() ? NameKind::None : found->second;
}

bool isSaneState(const Json &state)
{
    if (!state.is_structured())
        return !state.is_number() || isSane(state.get<double>());
    return std::all_of(state.begin(), state.end(), [](const Json &item) { return isSaneState(item); });
}

} // namespace jibarm
