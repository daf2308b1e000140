#pragma once

#include "runtime/assets/Asset.h"

// Finds and changes the uses of a name in an asset's JSON, however wrong the rest of it is.
// `symbols` tells a parameter in a condition from a choice's value of the same name.

namespace jibarm {

/// The pointers of the fields that refer to the name. Declarations are not among them.
std::vector<std::string> referencesTo(const Asset &asset, NameKind kind, const std::string &name,
                                      const Symbols &symbols);

/// The asset's JSON with the name changed wherever a field declares it or refers to it; the asset's id is left alone.
/// So is a key whose new name is taken, and a reference to a built-in name, which outlives any declaration.
Json withNameChanged(const Asset &asset, NameKind kind, const std::string &from, const std::string &to,
                     const Symbols &symbols);

/// The asset's JSON with one value of a choice parameter changed in conditions, selectors, assignments and the
/// parameter's default. The list of values is left alone.
Json withChoiceChanged(const Asset &asset, const std::string &parameter, const std::string &from, const std::string &to,
                       const Symbols &symbols);

} // namespace jibarm
