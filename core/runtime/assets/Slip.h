#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jibarm {

/// Whether `word` can only have been meant as `meant`: it is one keystroke away, and no other candidate is near.
/// Among names that people chose, such as cam_l and cam_r, a wrong letter is not taken for a slip.
bool isPlainSlip(std::string_view word, const std::string &meant, const std::vector<std::string> &candidates,
                 bool areChosenNames);

} // namespace jibarm
