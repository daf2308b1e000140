#pragma once

#include "world/import/program/Scene.h"

namespace jibarm {

/// What each node is for, by the names that Godot, Unreal and Unity give a meaning, and by the file's levels of detail.
std::vector<ObjectRole> rolesOf(Scene &scene);

} // namespace jibarm
