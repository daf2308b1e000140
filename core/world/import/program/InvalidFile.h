#pragma once

#include <stdexcept>

namespace jibarm {

/// A file breaks its format's rules. This holds only the cause, since the advice is always to export it again.
struct InvalidFile : std::runtime_error
{
    using runtime_error::runtime_error;
};

} // namespace jibarm
