#pragma once

#include "editor/inspector/FormPart.h"

namespace jibarm {

/// A saved state or a game's frames: only a recorder writes them, and they are far too large for a form.
bool isRecorded(const Shape &shape);
/// A line of text in place of their controls.
FormPart *makeRecordedSummary(const FormField &field);

} // namespace jibarm
