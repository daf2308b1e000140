#pragma once

#include <string_view>

namespace jibarm {

/// What an object's name means to Godot's and Unreal's importers.
enum class NameHint { None, Collision, LeftOut, LeftOutWithChildren };

NameHint nameHint(std::string_view name);

} // namespace jibarm
