#pragma once

#include "runtime/fields/Tables.h"
#include "runtime/requests/Request.h"

// An event is one JSON object that holds any of the requests: {"shake": "hit", "scale": 2, "clear": "weapon"}.

namespace jibarm {

inline constexpr const char *carryHelp =
    "The view goes through the jump with its lag, as through a portal, rather than settling.";

/// The rows of one type of request. The first asks for it, and the others qualify it.
std::span<const Field> rowsOf(const Request &request);
/// The key that asks for a request which has this row.
std::string requestKeyFor(const Field &row);
/// The rows of all of them, as one record.
const Shape &requestShape();

/// Appends the requests that an event holds, in the order that they apply.
void readRequests(const Json &event, Requests &requests);
/// An event with this request alone, and no field that stands at its default.
Json requestJson(const Request &request);

/// A list of events.
template <>
struct Codec<Requests>
{
    static const Shape &shape();
    static void read(const Json &json, Requests &requests, const Field &field, const Symbols &symbols);
    static Json write(const Requests &requests, const Field &field);
};

} // namespace jibarm
