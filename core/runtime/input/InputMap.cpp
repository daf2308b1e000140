#include "runtime/input/InputMap.h"

#include "runtime/input/Sticks.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

constexpr size_t maxControlsDown = 32;

} // namespace

InputMap::InputMap(const CameraSet &set)
    : m_set(&set), m_contexts(set.project.input.contexts), m_down(maxControlsDown),
      m_held(set.symbols.names(NameKind::Action).size())
{}

Status InputMap::setContextActive(int context, bool active)
{
    if (size_t(context) >= m_contexts.size())
        return Status::Unknown;
    m_contexts[context].value.active = active;
    return Status::Ok;
}

Status InputMap::rebind(int context, int action, const std::string &control)
{
    if (size_t(context) >= m_contexts.size() || size_t(action) >= m_held.size())
        return Status::Unknown;
    const std::string &name = m_set->symbols.name(NameKind::Action, action);
    Map<Ref> &bindings = m_contexts[context].value.bindings;
    std::erase_if(bindings, [&](const Entry<Ref> &binding) {
        return binding.value.index == action || equalIgnoringCase(binding.key.name, control);
    });
    bindings.push_back({{control}, {name, action}});
    m_rebound.push_back({m_contexts[context].key.name, name, control});
    return Status::Ok;
}

int InputMap::actionFor(std::string_view control) const
{
    int action = -1;
    int priority = 0;
    for (const Entry<InputContext> &context : m_contexts) {
        if (!context.value.active || (action >= 0 && context.value.priority < priority))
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

int InputMap::controlDown(std::string_view control)
{
    const int action = actionFor(control);
    const bool repeats = m_down.find([&](const Down &down) { return equalIgnoringCase(down.control, control); });
    return action >= 0 && !repeats && m_down.append({std::string(control), action}) ? action : -1;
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

void InputMap::adopt(const InputMap &older)
{
    const Symbols &symbols = m_set->symbols;
    const auto translate = [&](int action) {
        return symbols.translate(NameKind::Action, action, older.m_set->symbols);
    };
    for (size_t i = 0; i < older.m_contexts.size(); ++i) {
        const Entry<InputContext> &context = older.m_contexts[i];
        // One that gameplay has not switched follows an edit of its "active".
        if (context.value.active != older.m_set->project.input.contexts[i].value.active)
            setContextActive(symbols.find(NameKind::Context, context.key.name), context.value.active);
    }
    for (const Rebound &rebound : older.m_rebound)
        rebind(symbols.find(NameKind::Context, rebound.context), symbols.find(NameKind::Action, rebound.action),
               rebound.control);
    for (const Down &down : older.m_down)
        m_down.append({down.control, translate(down.action)});
    for (size_t action = 0; action < older.m_held.size(); ++action)
        setHeld(translate(int(action)), older.m_held[action]);
    m_autoRun = older.m_autoRun;
}

} // namespace jibarm
