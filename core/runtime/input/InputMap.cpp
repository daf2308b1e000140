#include "runtime/input/InputMap.h"

#include "runtime/input/MoveBasis.h"
#include "runtime/input/Sticks.h"
#include "runtime/state/Archive.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

constexpr size_t maxControlsDown = 32;

} // namespace

InputMap::InputMap(const CameraSet &set)
    : m_set(&set), m_down(maxControlsDown), m_held(set.symbols.names(NameKind::Action).size())
{
    for (const Entry<InputContext> &context : contexts())
        m_active.push_back(context.value.active);
}

bool InputMap::rebind(int context, int action, const std::string &control)
{
    const auto isOnPad = [](std::string_view name) { return equalIgnoringCase(name.substr(0, 3), "Pad"); };
    Bindings changed = m_bindings ? *m_bindings : Bindings{contexts()};
    Map<Ref> &bindings = changed.contexts[context].value.bindings;
    const bool hadIt = std::any_of(bindings.begin(), bindings.end(), [&](const Entry<Ref> &binding) {
        return binding.value.index == action && binding.key.name == control;
    });
    const size_t replaced = std::erase_if(bindings, [&](const Entry<Ref> &binding) {
        return (binding.value.index == action && isOnPad(binding.key.name) == isOnPad(control)) ||
               equalIgnoringCase(binding.key.name, control);
    });
    if (hadIt && replaced == 1)
        return false;
    bindings.push_back({{control}, {m_set->symbols.name(NameKind::Action, action), action}});
    changed.changes.push_back({context, action, control});
    m_bindings = std::make_shared<const Bindings>(std::move(changed));
    return true;
}

int InputMap::actionFor(std::string_view control) const
{
    int action = -1;
    int priority = 0;
    for (size_t i = 0; i < m_active.size(); ++i) {
        const Entry<InputContext> &context = contexts()[i];
        if (!m_active[i] || (action >= 0 && context.value.priority < priority))
            continue;
        for (const Entry<Ref> &binding : context.value.bindings) {
            if (equalIgnoringCase(binding.key.name, control)) {
                action = binding.value.index;
                priority = context.value.priority;
            }
        }
    }
    return action;
}

int InputMap::controlDown(const Name &control)
{
    const int action = actionFor(control);
    const bool repeats = m_down.find([&](const Down &down) { return equalIgnoringCase(down.control, control); });
    return action >= 0 && !repeats && m_down.append({control, action}) ? action : -1;
}

int InputMap::controlUp(std::string_view control)
{
    Down *down = m_down.find([&](const Down &candidate) { return equalIgnoringCase(candidate.control, control); });
    if (!down)
        return -1;
    const int action = down->action;
    m_down.erase(down);
    return m_down.find([&](const Down &other) { return other.action == action; }) ? -1 : action;
}

bool InputMap::setHeld(int action, bool held)
{
    if (size_t(action) >= m_held.size() || m_held[action] == held)
        return false;
    m_held[action] = held;
    if (held && action == int(BuiltInAction::AutoRun))
        m_autoRun = !m_autoRun;
    return true;
}

Vec2 InputMap::move(const Vec2 &analog)
{
    using Action = BuiltInAction;
    const Vec2 keys(isHeld(Action::Forward) - isHeld(Action::Back), isHeld(Action::Right) - isHeld(Action::Left));
    const Vec2 wish = isFinite(analog) ? glm::clamp(keys + analog, -1.0, 1.0) : keys;
    m_autoRun = m_autoRun && wish == Vec2(0);
    return m_autoRun ? Vec2(1, 0) : shapeMove(wish, m_set->project.input.move);
}

void InputMap::keep(Archive &archive)
{
    // A context that gameplay has not switched follows an edit of its "active".
    std::vector<int> switched;
    std::vector<int> held;
    for (size_t i = 0; i < m_active.size(); ++i) {
        if (m_active[i] != contexts()[i].value.active)
            switched.push_back(int(i));
    }
    for (size_t i = 0; i < m_held.size(); ++i) {
        if (m_held[i])
            held.push_back(int(i));
    }
    archive.keepEach("contexts", switched, [&](Archive &item, int &context) {
        item.keepName("context", NameKind::Context, context);
        bool active = context >= 0 && m_active[context];
        item.keep("active", active);
        if (context >= 0)
            m_active[context] = active;
        return false;
    });
    archive.keepEach("held", held, [&](Archive &item, int &action) {
        item.keepName("action", NameKind::Action, action);
        setHeld(action, true);
        return false;
    });
    std::vector<Rebound> changes = m_bindings ? m_bindings->changes : std::vector<Rebound>();
    archive.keepEach("rebound", changes, [&](Archive &item, Rebound &change) {
        item.keepName("context", NameKind::Context, change.context);
        item.keepName("action", NameKind::Action, change.action);
        item.keep("control", change.control);
        if (item.isLoading() && change.context >= 0 && change.action >= 0)
            rebind(change.context, change.action, change.control);
        return false;
    });
    archive.keepEach("down", m_down, [](Archive &item, Down &down) {
        item.keep("control", down.control);
        item.keepName("action", NameKind::Action, down.action);
        return true;
    });
    archive.keep("autoRun", m_autoRun);
}

void MoveBasis::keep(Archive &archive)
{
    archive.keepName("mode", NameKind::Mode, m_mode);
    archive.keep("usesView", m_usesView);
    archive.keep("last", m_last);
    archive.keep("held", m_held);
}

} // namespace jibarm
