#pragma once

#include "runtime/host/Collision.h"
#include "runtime/support/Name.h"

namespace jibarm {

/// "#17" is the host's object 17. Any other name gets an id that no object of a mesh has, on every platform the same.
ObjectId objectNamed(std::string_view name);
Name nameOfObject(ObjectId object);

} // namespace jibarm
