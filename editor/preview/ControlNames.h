#pragma once

#include <Qt>

#include <string>

class QKeyEvent;

namespace jibarm {

/// What a project's bindings call a key or a button; empty for one that has no name.
std::string controlName(const QKeyEvent &event);
std::string controlName(Qt::MouseButton button);

} // namespace jibarm
