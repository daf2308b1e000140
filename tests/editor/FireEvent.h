#pragma once

#include "editor/preview/Preview.h"
#include "runtime/assets/TakeText.h"

namespace jibarm::test {

/// Fires one event of a take, such as {"shake": "hit"}. Returns what is wrong with it, if anything.
inline QString fire(Preview &preview, const Json &event)
{
    Diagnostics problems;
    const Requests requests = readEvent(event.dump(), preview.symbols(), problems);
    return hasErrors(problems) ? QString::fromStdString(problems.front().message) : preview.fire(requests);
}

} // namespace jibarm::test
