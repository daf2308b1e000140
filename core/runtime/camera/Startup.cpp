#include "runtime/camera/Startup.h"

#include "runtime/state/Archive.h"

namespace jibarm {

void Startup::supply(Fact fact, Events &events)
{
    m_facts[size_t(fact)] = true;
    const auto rise = [&](Stage &stage, EventType type) {
        stage = Stage(stage + 1);
        events.append({type, stage});
    };
    while (coordinatorMayRise() || playerMayRise()) {
        if (coordinatorMayRise())
            rise(m_coordinator, EventType::CoordinatorStage);
        if (playerMayRise())
            rise(m_player, EventType::PlayerStage);
    }
}

bool Startup::coordinatorMayRise() const
{
    switch (m_coordinator) {
    case Absent:
        return has(Fact::Subject);
    case Spawned:
        return has(Fact::Assets) && (m_role == Role::Remote || has(Fact::Controller));
    case DataAvailable:
        return m_player >= DataAvailable;
    default:
        return m_coordinator != Ready;
    }
}

bool Startup::playerMayRise() const
{
    switch (m_player) {
    case Absent:
        return has(Fact::Subject);
    case Spawned:
        return has(Fact::PlayerRecord) && (m_role == Role::Remote || has(Fact::Controller)) &&
               (m_role != Role::LocalHuman || has(Fact::Input));
    case DataAvailable:
        return m_coordinator >= Initialized;
    default:
        return m_player != Ready;
    }
}

void Startup::keep(Archive &archive)
{
    archive.keep("role", m_role, Role::LocalHuman, Role::Remote);
    archive.keep("coordinator", m_coordinator, Absent, Ready);
    archive.keep("player", m_player, Absent, Ready);
    constexpr std::array keys{"hasController", "hasPlayer", "hasInput", "hasSubject", "hasAssets"};
    for (size_t i = 0; i < keys.size(); ++i)
        archive.keep(keys[i], m_facts[i]);
}

} // namespace jibarm
