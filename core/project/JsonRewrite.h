#pragma once

#include "runtime/assets/Asset.h"

namespace jibarm {

/// `text`, which was read as `before`, changed as little as it can be so that it reads as `after`. Every comment
/// stays, and so do the layout and the spelling of all that is the same in both.
std::string rewrittenJson(const std::string &text, const Json &before, const Json &after);

/// The asset with this JSON, and its text changed to match.
Asset withJson(Asset asset, Json json);

} // namespace jibarm
