#include "project/rules/LintRules.h"

namespace jibarm {

namespace {

/// Only a warning: a checkout may leave out large files, and exports need none.
bool checkMeshExists(const LevelEntry &level, const std::string &file, const Place &place)
{
    const std::filesystem::path path = meshFolder(level) / file;
    if (std::error_code problem; file.empty() || std::filesystem::is_regular_file(path, problem))
        return true;
    place.warning("missing-file", "there is no mesh at " + inQuotes(path.lexically_normal().generic_string()) +
                                      "; paths are relative to this file");
    return false;
}

void checkMarksMatch(const LevelEntry &level, const Place &place, const MeshOpener &openMesh)
{
    const OpenedMesh mesh = openMesh(level);
    if (!mesh.hasObject)
        return (place / "marks").warning("unreadable-mesh", "the marks cannot be checked: " + mesh.failure);
    for (size_t i = 0; i < level.settings.marks.size(); ++i) {
        const std::string &pattern = level.settings.marks[i].pattern;
        if (!pattern.empty() && !mesh.hasObject(pattern))
            (place / "marks" / i / "pattern")
                .warning("unmatched-mark", "no object's name fits " + inQuotes(pattern) +
                                               "; letter case counts, and * stands for any text");
    }
}

} // namespace

void checkMeshes(const LevelEntry &level, const Place &place, const MeshOpener &openMesh)
{
    const LevelSettings &settings = level.settings;
    bool isThere = checkMeshExists(level, settings.file, place / "file");
    for (size_t i = 0; i < settings.files.size(); ++i)
        isThere = checkMeshExists(level, settings.files[i], place / "files" / i) && isThere;
    if (isThere && openMesh && !settings.marks.empty() && !(settings.file.empty() && settings.files.empty()))
        checkMarksMatch(level, place, openMesh);
}

} // namespace jibarm
