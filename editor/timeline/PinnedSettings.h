#pragma once

#include "editor/document/Document.h"

// How the document's settings (B) stand to those that were pinned (A). Takes and levels belong to neither.

namespace jibarm {

struct SettingDifference
{
    FieldRef field; ///< Its asset is gone from the document when only A has it.
    QString text;   ///< Such as "aim: lens.fov 45 → 60".
};

std::vector<SettingDifference> differencesFrom(const AssetMap &pinned, const Document &document);
/// One step to undo.
void revertTo(const AssetMap &pinned, Document &document);

} // namespace jibarm
