#pragma once

#include "runtime/host/Events.h"

#include <cstdint>
#include <span>

namespace jibarm {

/// The game's handle for whatever asked for a mode, such as a weapon or an ability.
using OwnerId = std::uint64_t;

/// The modes that gameplay asks for: one for each owner, and the latest survivor wins.
class Overrides
{
public:
    struct Request
    {
        OwnerId owner = 0;
        int mode = 0;
    };

    explicit Overrides(size_t capacity = 0) : m_requests(capacity) {}

    Status set(OwnerId owner, int mode)
    {
        clear(owner);
        return m_requests.append({owner, mode}) ? Status::Ok : Status::Full;
    }

    void clear(OwnerId owner)
    {
        m_requests.removeIf([&](const Request &request) { return request.owner == owner; });
    }

    /// -1 when nobody asks.
    int wanted() const { return m_requests.empty() ? -1 : m_requests.back().mode; }
    /// From the oldest to the winner.
    std::span<const Request> requests() const { return {m_requests.begin(), m_requests.size()}; }

private:
    BoundedList<Request> m_requests;
};

} // namespace jibarm
