#pragma once

#include "runtime/camera/Camera.h"
#include "runtime/requests/Request.h"

namespace jibarm {

struct Outcome
{
    Status status = Status::Ok;
    std::string problem; ///< Why it failed. Then nothing has changed.
    bool matters = true; ///< False when the camera's views cannot differ for it, so that a recording can do without.
};

/// Carries out a request whose numbers are within the ranges of its rows.
Outcome apply(Camera &camera, const Request &request);

} // namespace jibarm
