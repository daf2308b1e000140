#include "project/Project.h"

#include "runtime/assets/Reporter.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace fs = std::filesystem;

namespace {

fs::path orHere(const fs::path &folder)
{
    return folder.empty() ? "." : folder;
}

std::optional<Project> openFolder(const fs::path &folder, FileError &error)
{
    Project project{.root = orHere(folder)};
    const fs::path projectFile = (folder / projectFileName).lexically_normal();
    if (std::error_code problem; !fs::exists(projectFile, problem)) {
        error = {project.root.string(), "there is no jibarm.json in this folder; \"jibarm new\" makes a project, and "
                                        "an export is named by its cameras.json"};
        return std::nullopt;
    }
    if (!project.add(projectFile, error))
        return std::nullopt;
    if (!hasErrors(project.readProblems) && (project.assets.empty() || project.assets[0].kind != AssetKind::Project))
        project.readProblems.push_back(
            {.file = projectFile.string(), .code = "missing-field", .message = R"(this file needs "kind": "project")"});

    for (const fs::path &file : scanFolder(project.root).jsonFiles) {
        if (file == projectFile)
            continue;
        Project part;
        if (!part.add(file, error))
            return std::nullopt;
        if (part.exported)
            continue;
        project.assets.insert(project.assets.end(), part.assets.begin(), part.assets.end());
        project.readProblems.insert(project.readProblems.end(), part.readProblems.begin(), part.readProblems.end());
        project.commentedFiles.merge(part.commentedFiles);
    }
    return project;
}

/// A mesh may be absent where assets are checked, as in a checkout without large files, and exports need none.
void warnOfMissingMeshes(const Project &project, Compiled &compiled)
{
    Reporter reporter(compiled.diagnostics);
    for (const LevelEntry &level : compiled.levels) {
        const auto asset = std::find_if(project.assets.begin(), project.assets.end(),
                                        [&](const Asset &candidate) { return candidate.file == level.declaredIn; });
        const Place place = reporter.at(*asset, level.settings.id.empty() ? "/level" : "");
        const auto check = [&](const std::string &file, const Place &at) {
            if (std::error_code problem; !file.empty() && !fs::is_regular_file(meshFolder(level) / file, problem))
                at.warning("missing-file",
                           "there is no mesh at " + inQuotes((meshFolder(level) / file).lexically_normal().string()));
        };
        check(level.settings.file, place / "file");
        for (size_t i = 0; i < level.settings.files.size(); ++i)
            check(level.settings.files[i], place / "files" / i);
    }
}

/// An asset that does not parse is missing from the project, but what refers to it is not at fault.
void dropKnockOnErrors(const Project &project, Diagnostics &diagnostics)
{
    const bool hasGraph = std::any_of(project.assets.begin(), project.assets.end(),
                                      [](const Asset &asset) { return asset.kind == AssetKind::Graph; });
    for (const Diagnostic &problem : project.readProblems) {
        if (problem.severity != Severity::Error)
            continue;
        const std::string missing = inQuotes(fs::path(problem.file).stem().string()) + ", which does not exist";
        std::erase_if(diagnostics, [&](const Diagnostic &diagnostic) {
            return diagnostic.code == "no-modes" || diagnostic.message.find(missing) != std::string::npos ||
                   (!hasGraph && diagnostic.code == "unknown-reference" && diagnostic.pointer.ends_with("/output"));
        });
    }
}

} // namespace

bool Project::add(const fs::path &file, FileError &error)
{
    std::optional<std::string> text = readTextFile(file, error);
    if (!text)
        return false;
    const AssetFile contents = readAssets(std::move(*text), file.string(), readProblems);
    assets.insert(assets.end(), contents.assets.begin(), contents.assets.end());
    exported = exported || contents.exported;
    if (contents.hasComments)
        commentedFiles.insert(file.string());
    return true;
}

std::optional<Project> openProject(const fs::path &path, FileError &error)
{
    std::error_code problem;
    if (fs::is_directory(path, problem))
        return openFolder(path, error);
    if (!fs::exists(path, problem)) {
        error = {path.string(), "there is no such file or folder"};
        return std::nullopt;
    }
    if (path.filename() == projectFileName)
        return openFolder(path.parent_path(), error);
    Project project{.root = orHere(path.parent_path())};
    if (!project.add(path, error))
        return std::nullopt;
    if (project.exported || hasErrors(project.readProblems))
        return project;
    error = {path.string(), "this is not a project; give its folder, its jibarm.json or an exported bundle"};
    return std::nullopt;
}

Compiled compileProject(const Project &project)
{
    Compiled compiled = compile(project.assets);
    dropKnockOnErrors(project, compiled.diagnostics);
    warnOfMissingMeshes(project, compiled);
    compiled.diagnostics.insert(compiled.diagnostics.end(), project.readProblems.begin(), project.readProblems.end());
    sortDiagnostics(compiled.diagnostics);
    if (hasErrors(compiled.diagnostics))
        compiled.cameras.reset();
    return compiled;
}

FolderContents scanFolder(const fs::path &folder)
{
    FolderContents contents;
    std::error_code problem;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, problem), end;
         !problem && entry != end; entry.increment(problem)) {
        const fs::path path = entry->path().lexically_normal();
        std::error_code ignored;
        if (path.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_directory(ignored) && fs::exists(path / projectFileName, ignored)) {
            entry.disable_recursion_pending();
            contents.projects.push_back(path);
        } else if (entry->is_regular_file(ignored) && equalIgnoringCase(path.extension().string(), ".json")) {
            contents.jsonFiles.push_back(path);
        }
    }
    std::sort(contents.jsonFiles.begin(), contents.jsonFiles.end());
    std::sort(contents.projects.begin(), contents.projects.end());
    return contents;
}

fs::path meshFolder(const LevelEntry &level)
{
    return orHere(fs::path(level.declaredIn).parent_path());
}

} // namespace jibarm
