#pragma once

#include "editor/document/Edit.h"
#include "editor/inspector/FormSource.h"

namespace jibarm {

class Document;
class Preview;

/// What the inspector adds to one place in the field table, beyond what the table says.
struct AttachmentRule
{
    AssetKind kind;
    /// One instance of the place. A record's rule holds wherever that record is used.
    const char *pointer;
    FormPart *(*make)(const FormField &record, Preview &preview) = nullptr;
    bool isBelow = false;
    FormPart *(*makeKeyEditor)(const FormField &map, const std::string &key, const FormSource::NameChosen &) = nullptr;
    /// Joins in when the field is set. The document is still as it was.
    void (*followEdit)(Edit &edit, const Document &document, const FieldRef &field, const Json &value) = nullptr;
};

/// Null for most places.
const AttachmentRule *attachmentRuleFor(const FieldAt &place);

} // namespace jibarm
