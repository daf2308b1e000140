#pragma once

#include "runtime/host/Events.h"

#include <span>

namespace jibarm {

class Archive;

/// Whatever asks for a mode, such as a weapon. A game's names and the project's actions do not meet.
struct Owner
{
    Name name;
    bool isAction = false;

    bool operator==(const Owner &) const = default;
};

/// The modes that gameplay asks for: one for each owner, and the latest survivor wins.
class Overrides
{
public:
    struct Claim
    {
        Owner owner;
        int mode = 0;

        bool operator==(const Claim &) const = default;
    };

    explicit Overrides(size_t capacity = 0) : m_claims(capacity) {}

    Status set(const Owner &owner, int mode)
    {
        clear(owner);
        return m_claims.append({owner, mode}) ? Status::Ok : Status::Full;
    }

    /// False when it had none.
    bool clear(const Owner &owner)
    {
        return m_claims.removeIf([&](const Claim &claim) { return claim.owner == owner; });
    }

    /// -1 when nobody asks.
    int wanted() const { return m_claims.empty() ? -1 : m_claims.back().mode; }
    /// From the oldest to the winner.
    std::span<const Claim> claims() const { return {m_claims.begin(), m_claims.size()}; }

    void keep(Archive &archive);

private:
    BoundedList<Claim> m_claims;
};

} // namespace jibarm
