#pragma once

#include "runtime/host/Events.h"

#include <array>

namespace jibarm {

class Archive;

/// What a camera waits for.
enum class Fact { Controller, PlayerRecord, Input, Subject, Assets };

/// Who drives the subject on this machine. A remote one needs no controller and no input, and can still be watched.
enum class Role { LocalHuman, Authority, Remote };

/// Brings the coordinator and the player through their four stages, in whatever order the facts arrive.
class Startup
{
public:
    enum Stage { Absent, Spawned, DataAvailable, Initialized, Ready };

    explicit Startup(Role role = Role::LocalHuman) : m_role(role) {}

    void supply(Fact fact, Events &events);
    Stage coordinator() const { return m_coordinator; }
    Stage player() const { return m_player; }
    bool isReady() const { return m_coordinator == Ready && m_player == Ready; }
    bool has(Fact fact) const { return m_facts[size_t(fact)]; }
    Role role() const { return m_role; }

    void keep(Archive &archive);

private:
    bool coordinatorMayRise() const;
    bool playerMayRise() const;

    Role m_role;
    std::array<bool, 5> m_facts{};
    Stage m_coordinator = Absent;
    Stage m_player = Absent;
};

} // namespace jibarm
