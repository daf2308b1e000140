#pragma once

#include "runtime/host/Events.h"
#include "runtime/settings/CameraSet.h"

namespace jibarm {

class Archive;

/// Which action each control presses, and which actions are held.
class InputMap
{
public:
    /// `set` must outlive this and its copies.
    explicit InputMap(const CameraSet &set);

    void setActive(int context, bool active) { m_active[context] = active; }
    bool isActive(int context) const { return m_active[context]; }
    /// Makes `control` the action's only control in that context.
    /// False when it was that already.
    bool rebind(int context, int action, const std::string &control);
    /// With the bindings as they stand now.
    const Map<InputContext> &contexts() const
    {
        return m_bindings ? m_bindings->contexts : m_set->project.input.contexts;
    }

    /// The action that a control would press, or -1. Controls match in any letter case.
    int actionFor(std::string_view control) const;
    /// Each returns the action that thereby starts or ends, or -1. A control releases the action that it pressed,
    /// whatever has happened to the contexts since.
    int controlDown(const Name &control);
    int controlUp(std::string_view control);
    size_t controlsDown() const { return m_down.size(); }

    /// False when nothing changes.
    bool setHeld(int action, bool held);
    bool isHeld(int action) const { return size_t(action) < m_held.size() && m_held[action]; }
    bool isHeld(BuiltInAction action) const { return isHeld(int(action)); }

    /// (forward, right) from the held actions, auto-run, and movement that has been through its dead zone.
    Vec2 move(const Vec2 &analog);

    void keep(Archive &archive);

private:
    struct Down
    {
        Name control;
        int action = 0;
    };

    struct Rebound
    {
        int context = 0;
        int action = 0;
        std::string control;
    };

    struct Bindings
    {
        Map<InputContext> contexts;
        std::vector<Rebound> changes;
    };

    const CameraSet *m_set;
    std::shared_ptr<const Bindings> m_bindings; ///< Null until the player changes one. Copies share them.
    std::vector<bool> m_active;
    BoundedList<Down> m_down;
    std::vector<bool> m_held;
    bool m_autoRun = false;
};

} // namespace jibarm
