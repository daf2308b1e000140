#pragma once

#include <string>

namespace jibarm {

struct LevelError
{
    bool cannotOpen = false; ///< The file is missing, unreadable or a folder. Otherwise it is no usable level.
    std::string file;
    std::string message; ///< The cause and what to do, without the file's name.
};

} // namespace jibarm
