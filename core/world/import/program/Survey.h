#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace jibarm {

struct MeshSurvey
{
    std::optional<std::string> warning;
    /// What to say if Assimp cannot read the file.
    std::optional<std::string> causeOfFailure;
    /// What to read in place of the file, when that is in a form that Assimp misreads.
    std::optional<std::string> recoded;
};

/// Looks through a file for what Assimp would misread, explain badly or take long to refuse. Throws
/// std::runtime_error, with the cause and what to do. `format` is the extension, in lower case.
MeshSurvey surveyMeshFile(const std::filesystem::path &file, const std::string &format);

} // namespace jibarm
