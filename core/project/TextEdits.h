#pragma once

#include "runtime/assets/Diagnostic.h"

#include <span>

// Changes a JSON text in place, so that its comments, layout and spelling stay as they were typed.

namespace jibarm {

struct MendedText
{
    std::string text;
    std::vector<size_t> applied; ///< Indices of the mends. One that touches an earlier one's text is left for later.
};

MendedText withMends(const std::string &text, std::span<const Mend> mends);

} // namespace jibarm
