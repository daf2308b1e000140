#pragma once

#include "bindings/c/Structs.h"
#include "runtime/support/BoundedList.h"

namespace jibarm::capi {

/// Events that own their names, which so outlive a change of bundle or the removal of a target.
class EventLog
{
public:
    explicit EventLog(size_t capacity) : m_events(capacity) { m_names.reserve(4096 + 64 * capacity); }

    void add(jibarm_event_type type, std::string_view name)
    {
        if (m_events.append({type, m_names.size()}))
            m_names.append(name).push_back(0);
    }

    void clear()
    {
        m_events.clear();
        m_names.clear();
    }

    void write(ListWriter<jibarm_event> events) const
    {
        for (const Logged &event : m_events)
            events.add({.type = event.type, .name = m_names.data() + event.nameStart});
    }

private:
    struct Logged
    {
        jibarm_event_type type = 0;
        size_t nameStart = 0;
    };

    BoundedList<Logged> m_events;
    std::string m_names;
};

} // namespace jibarm::capi
