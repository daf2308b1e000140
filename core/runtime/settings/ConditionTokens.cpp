#include "runtime/settings/ConditionTokens.h"

#include <algorithm>

namespace jibarm {

std::vector<ConditionToken> tokenizeCondition(std::string_view text)
{
    constexpr std::string_view space = " \t\r\n";
    constexpr std::string_view breaks = " \t\r\n()=!<>&|";
    std::vector<ConditionToken> tokens;
    for (size_t at = text.find_first_not_of(space); at < text.size() && tokens.size() <= maxConditionTokens;) {
        size_t length = std::min(text.find_first_of(breaks, at), text.size()) - at;
        if (length == 0) {
            const std::string_view two = text.substr(at, 2);
            const bool comparison = two.size() == 2 && two[1] == '=' && two[0] != '(' && two[0] != ')';
            length = comparison || two == "&&" || two == "||" ? 2 : 1;
        }
        tokens.push_back({text.substr(at, length), at});
        at = text.find_first_not_of(space, at + length);
    }
    tokens.push_back({"", text.size()});
    return tokens;
}

} // namespace jibarm
