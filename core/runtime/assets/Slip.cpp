#include "runtime/assets/Slip.h"

#include "runtime/support/Text.h"

#include <algorithm>

namespace jibarm {

namespace {

/// What is left of each word without the beginning and the end that they share.
std::pair<std::string, std::string> difference(std::string a, std::string b)
{
    const size_t head = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
    a.erase(0, head);
    b.erase(0, head);
    const size_t tail = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
    return {a.substr(0, a.size() - tail), b.substr(0, b.size() - tail)};
}

} // namespace

bool isPlainSlip(std::string_view word, const std::string &meant, const std::vector<std::string> &candidates,
                 bool areChosenNames)
{
    const auto [typed, wanted] = difference(lowered(trimmed(word)), lowered(meant));
    if (typed.empty() && wanted.empty())
        return std::count_if(candidates.begin(), candidates.end(),
                             [&](const std::string &each) { return equalIgnoringCase(each, meant); }) == 1;
    const bool isSwap = typed.size() == 2 && wanted == std::string{typed[1], typed[0]};
    const bool isWrongLetter = typed.size() == 1 && wanted.size() == 1;
    const bool isKeystroke = isSwap || typed.size() + wanted.size() == 1 || (isWrongLetter && !areChosenNames);
    if (!isKeystroke || word.size() < 3 || (typed + wanted).find_first_of("0123456789") != std::string::npos)
        return false;
    std::vector<std::string> others = candidates;
    std::erase(others, meant);
    return !closestWord(word, others);
}

} // namespace jibarm
