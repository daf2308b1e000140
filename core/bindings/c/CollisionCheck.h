#pragma once

#include "bindings/c/HostCollision.h"
#include "runtime/host/Subject.h"

namespace jibarm::capi {

/// What is wrong with a game's callbacks around this subject, one line a fault.
std::string collisionFaults(const HostCollision &collision, const Subject &subject);

} // namespace jibarm::capi
