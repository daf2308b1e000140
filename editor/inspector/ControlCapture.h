#pragma once

#include "editor/inspector/FormSource.h"

namespace jibarm {

/// The name of a binding's control, given by pressing it or by typing. For a new one it listens at once.
FormPart *makeControlCapture(const FormField &bindings, const std::string &control,
                             const FormSource::NameChosen &chosen);

} // namespace jibarm
