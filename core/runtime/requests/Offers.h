#pragma once

#include "runtime/requests/Request.h"

#include <functional>

namespace jibarm {

/// How a tool offers a request to a designer.
struct Offer
{
    const char *title = "";
    Request example;
    const char *verb = "";
    const char *undoVerb = ""; ///< Empty when nothing undoes it.
    /// Takes a request of the example's type.
    std::function<Request(const Request &)> undo;
};

const std::vector<Offer> &offers();

} // namespace jibarm
