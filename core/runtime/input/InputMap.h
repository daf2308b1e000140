#pragma once

#include "runtime/host/Events.h"
#include "runtime/settings/CameraSet.h"

namespace jibarm {

/// Which action each control presses, and which actions are held.
class InputMap
{
public:
    /// `set` must outlive this and its copies.
    explicit InputMap(const CameraSet &set);

    Status setContextActive(int context, bool active);
    /// Makes `control` the action's only control in that context.
    Status rebind(int context, int action, const std::string &control);
    /// The contexts as they stand now.
    const Map<InputContext> &contexts() const { return m_contexts; }

    /// The action that a control would press, or -1. Controls match in any letter case.
    int actionFor(std::string_view control) const;
    /// Each returns the action that thereby starts or ends, or -1. A control releases the action that it pressed,
    /// whatever has happened to the contexts since.
    int controlDown(std::string_view control);
    int controlUp(std::string_view control);

    /// False when nothing changes.
    bool setHeld(int action, bool held);
    bool isHeld(int action) const { return size_t(action) < m_held.size() && m_held[action]; }
    bool isHeld(BuiltInAction action) const { return isHeld(int(action)); }

    /// (forward, right) from the held actions, auto-run, and movement that has been through its dead zone.
    Vec2 move(const Vec2 &analog);

    void adopt(const InputMap &older);

private:
    struct Down
    {
        std::string control;
        int action = 0;
    };

    struct Rebound
    {
        std::string context;
        std::string action;
        std::string control;
    };

    const CameraSet *m_set;
    Map<InputContext> m_contexts;
    std::vector<Rebound> m_rebound;
    BoundedList<Down> m_down;
    std::vector<bool> m_held;
    bool m_autoRun = false;
};

} // namespace jibarm
