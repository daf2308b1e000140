#pragma once

#include <string>

// What Windows needs before a person can read our messages. Elsewhere these do nothing.

namespace jibarm {

/// Has the console take UTF-8 and colors until the program ends.
void prepareConsole();
/// Shows a message box if standard error leads nowhere, as in a program that was started by its icon.
void alertWithoutConsole(const std::string &message);

} // namespace jibarm
