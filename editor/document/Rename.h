#pragma once

#include "editor/document/Edit.h"

namespace jibarm {

/// Renames the declaration (an asset's id, or a key such as a parameter's) and every reference to it.
/// The caller makes sure that `to` is free.
void renameEverywhere(Edit &edit, NameKind kind, const std::string &from, const std::string &to);

/// The fields that would be left naming nothing if the name were gone.
std::vector<FieldRef> fieldsReferringTo(const AssetMap &assets, NameKind kind, const std::string &name);

/// When setting this field would rename a value of a choice parameter, renames that value's uses. Otherwise it does
/// nothing.
void followChoiceRename(Edit &edit, const FieldRef &field, const Json &value);

} // namespace jibarm
