#include "project/Validate.h"

#include <map>

namespace jibarm {

namespace fs = std::filesystem;

namespace {

fs::path identityOf(const fs::path &path)
{
    std::error_code problem;
    return fs::weakly_canonical(fs::absolute(path, problem), problem);
}

std::optional<fs::path> enclosingProject(const fs::path &file)
{
    std::error_code problem;
    for (fs::path folder = fs::absolute(file, problem).lexically_normal().parent_path();;
         folder = folder.parent_path()) {
        if (fs::exists(folder / projectFileName, problem))
            return file.is_absolute() ? folder : fs::proximate(folder, problem);
        if (folder == folder.parent_path())
            return std::nullopt;
    }
}

class Validator
{
public:
    explicit Validator(MeshOpener openMesh) : m_openMesh(std::move(openMesh)) {}

    void add(const fs::path &path)
    {
        std::error_code problem;
        if (fs::is_directory(path, problem))
            addFolder(path);
        else if (path.filename() == projectFileName && fs::exists(path, problem))
            addFolder(path.has_parent_path() ? path.parent_path() : ".");
        else if (!addFile(path, true))
            m_result.diagnostics.push_back(
                {.file = path.generic_string(),
                 .code = "not-an-asset",
                 .message = R"(this is not a Jibarm asset: it has no "kind" such as "mode")"});
    }

    Validation finish()
    {
        for (const auto &[identity, request] : m_projects) {
            FileError error;
            if (std::optional<Project> project = request.scanned ? openFolder(request.root, *request.scanned, error)
                                                                 : openProject(request.root, error))
                check(std::move(*project), request.whole ? nullptr : &request.files);
            else
                m_result.unopened.push_back(error);
        }
        for (const auto &[identity, project] : m_exports)
            check(project);
        check(m_loose);
        sortDiagnostics(m_result.diagnostics);
        return std::move(m_result);
    }

private:
    struct Request
    {
        fs::path root;
        bool whole = false;
        std::set<fs::path> files;
        std::optional<FolderContents> scanned;
    };

    Request &requestFor(const fs::path &root)
    {
        return m_projects.try_emplace(identityOf(root), Request{root}).first->second;
    }

    void addFolder(const fs::path &folder)
    {
        // Projects may link to each other.
        if (!m_folders.insert(identityOf(folder)).second)
            return;
        const FolderContents contents = scanFolder(folder);
        std::error_code problem;
        bool found = !contents.projects.empty();
        if (fs::exists(folder / projectFileName, problem)) {
            Request &request = requestFor(folder);
            found = request.whole = true;
            if (request.root == folder)
                request.scanned = contents;
        } else {
            for (const fs::path &file : contents.jsonFiles)
                found = addFile(file, false) || found;
            for (const FileError &error : contents.unopened) {
                if (fs::is_directory(error.file, problem))
                    m_result.unopened.push_back(error);
            }
        }
        for (const fs::path &project : contents.projects)
            addFolder(project);
        if (!found)
            m_result.unopened.push_back(
                {folder.generic_string(), "there is no project, export or asset in this folder"});
    }

    /// False for other people's JSON.
    bool addFile(const fs::path &file, bool isNamed)
    {
        Project alone;
        FileError error;
        if (!isNamed)
            alone.addFound(file);
        if (isNamed && !alone.add(file, error)) {
            m_result.unopened.push_back(error);
        } else if (!alone.strayProblems.empty()) {
            m_loose.strayProblems.insert(m_loose.strayProblems.end(), alone.strayProblems.begin(),
                                         alone.strayProblems.end());
        } else if (alone.assets.empty() && !hasErrors(alone.readProblems)) {
            return false;
        } else if (alone.exported) {
            m_exports.try_emplace(identityOf(file), std::move(alone));
        } else if (const std::optional<fs::path> root = enclosingProject(file)) {
            requestFor(*root).files.insert(identityOf(file));
            m_named.emplace(identityOf(file), file);
        } else if (m_named.emplace(identityOf(file), file).second) {
            m_loose.append(std::move(alone));
        }
        return true;
    }

    void check(Project project, const std::set<fs::path> *only = nullptr)
    {
        if (only)
            addUnscanned(project, *only);
        const auto isWanted = [&](const std::string &file) { return !only || only->contains(identityOf(file)); };
        for (const Asset &asset : project.assets) {
            if (isWanted(asset.file))
                m_result.files.insert(asset.file);
        }
        Diagnostics problems = compileProject(project, m_openMesh).diagnostics;
        problems.insert(problems.end(), project.strayProblems.begin(), project.strayProblems.end());
        for (const Diagnostic &diagnostic : problems) {
            // What a file that does not parse declares is unknown, so the wanted ones are not fully checked.
            if (!isWanted(diagnostic.file) && !project.unread.contains(diagnostic.file))
                continue;
            if (diagnostic.code == cannotOpenCode) {
                m_result.unopened.push_back({diagnostic.file, diagnostic.message});
            } else {
                m_result.diagnostics.push_back(diagnostic);
                m_result.files.insert(diagnostic.file);
            }
        }
    }

    /// A file that was asked for by name is checked even where a scan passes it over, as in a hidden folder.
    void addUnscanned(Project &project, std::set<fs::path> wanted)
    {
        for (const fs::path &file : scanFolder(project.root).jsonFiles)
            wanted.erase(identityOf(file));
        for (const fs::path &file : wanted) {
            if (FileError error; !project.add(m_named.at(file), error))
                m_result.unopened.push_back(error);
        }
    }

    MeshOpener m_openMesh;
    Validation m_result;
    std::map<fs::path, Request> m_projects;
    std::map<fs::path, Project> m_exports;
    std::map<fs::path, fs::path> m_named;
    std::set<fs::path> m_folders;
    Project m_loose;
};

} // namespace

Validation validatePaths(const std::vector<fs::path> &paths, const MeshOpener &openMesh)
{
    Validator validator(openMesh);
    for (const fs::path &path : paths)
        validator.add(path);
    return validator.finish();
}

} // namespace jibarm
