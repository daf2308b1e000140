#pragma once

#include "editor/document/Document.h"
#include "project/templates/Templates.h"

namespace jibarm::test {

/// Makes a project from a template, and opens it.
inline std::unique_ptr<Document> newDocument(const std::filesystem::path &folder, const std::string &templateName)
{
    FileError error = createProject(folder, templateName).value_or(FileError());
    std::unique_ptr<Document> opened = Document::open(folder, error);
    if (!opened)
        qFatal("%s", error.text().c_str());
    return opened;
}

} // namespace jibarm::test
