#pragma once

#include <string_view>
#include <vector>

namespace jibarm {

/// Bounds the recursion of both parsing and evaluation.
inline constexpr size_t maxConditionTokens = 400;

struct ConditionToken
{
    std::string_view text;
    size_t offset = 0;
};

/// The words and signs of a condition, and then an empty token. It stops once there are too many.
std::vector<ConditionToken> tokenizeCondition(std::string_view text);

} // namespace jibarm
