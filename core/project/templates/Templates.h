#pragma once

#include "project/FileChanges.h"

namespace jibarm {

struct TemplateInfo
{
    std::string name;
    std::string summary;
};

/// The first is the default.
const std::vector<TemplateInfo> &projectTemplates();

/// Makes a project with the sample level in `folder`, which may hold other files but none that it would replace.
std::optional<FileError> createProject(const std::filesystem::path &folder, const std::string &templateName);

} // namespace jibarm
