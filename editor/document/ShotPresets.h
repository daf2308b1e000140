#pragma once

#include "editor/document/Document.h"

namespace jibarm {

/// A usual shot, about a sequence's first two roles.
struct ShotPreset
{
    QString title;
    const char *id;
    const char *stage;
    size_t roles = 2;       ///< How many it needs.
    bool isReverse = false; ///< It frames the first role, and not the second.
};

/// The first is what a new sequence begins with.
const std::vector<ShotPreset> &shotPresets();

/// Adds a mode that stands by roles, and returns its id.
std::string addStagedMode(const Document &document, Edit &edit, const std::string &stem, const Json &stage,
                          const Json &lens);
std::string addPresetMode(const Document &document, Edit &edit, const ShotPreset &preset,
                          const std::vector<std::string> &roles);

} // namespace jibarm
