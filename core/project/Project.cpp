#include "project/Project.h"

#include "project/CheckCache.h"
#include "project/rules/Lint.h"
#include "runtime/support/Text.h"

#include <QString>

#include <future>

namespace jibarm {

namespace fs = std::filesystem;

namespace {

fs::path orHere(const fs::path &folder)
{
    return folder.empty() ? "." : folder;
}

struct ReadFile
{
    Project part;
    std::optional<FileError> failure;
};

/// Each file as a project of its own, in the same order. Many are read on several threads.
std::vector<ReadFile> readApart(const std::vector<fs::path> &files, const fs::path &skipped)
{
    std::vector<ReadFile> read(files.size());
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t i = next++; i < files.size(); i = next++) {
            if (FileError error; files[i] != skipped && !read[i].part.add(files[i], error))
                read[i].failure = error;
        }
    };
    constexpr size_t filesWorthAThread = 200;
    std::vector<std::future<void>> others;
    while (others.size() + 1 <
           std::min<size_t>({files.size() / filesWorthAThread, std::thread::hardware_concurrency(), 8}))
        others.push_back(std::async(work));
    work();
    for (std::future<void> &other : others)
        other.get();
    return read;
}

std::optional<Project> scanAndOpen(const fs::path &folder, FileError &error)
{
    if (std::error_code problem; fs::exists(folder / projectFileName, problem))
        return openFolder(folder, scanFolder(orHere(folder)).jsonFiles, error);
    error = {orHere(folder).string(), "there is no jibarm.json in this folder; \"jibarm new\" makes a project, and "
                                      "an export is named by its cameras.json"};
    return std::nullopt;
}

/// Western text has its accents one or two at a time. A longer run is another code page, such as GBK or Shift JIS,
/// which would be saved back as nonsense.
std::optional<Diagnostic> foreignCodePage(const std::string &text, const fs::path &file)
{
    constexpr int longestRun = 3;
    Diagnostic problem{.file = file.string(),
                       .column = 0,
                       .code = "syntax",
                       .message = "this text is neither Unicode nor Windows-1252; save the file as UTF-8"};
    int run = 0;
    for (const QChar c : QString::fromStdString(text)) {
        problem.line += c == '\n';
        problem.column = c == '\n' ? 0 : problem.column + 1;
        run = c.unicode() < 0x80 ? 0 : run + 1;
        if (run > longestRun) {
            problem.column -= longestRun;
            return problem;
        }
    }
    return std::nullopt;
}

void addDeclaredKinds(const Shape &shape, std::set<NameKind> &kinds)
{
    for (const Field &field : (shape.form == Form::RecordOrId ? shape.item() : shape).fields) {
        if (field.declares)
            kinds.insert(field.keyNames);
        else if (field.shape().form == Form::Record || field.shape().form == Form::RecordOrId)
            addDeclaredKinds(field.shape(), kinds);
    }
}

/// An asset that does not parse is missing from the project, but what refers to it is not at fault.
void dropKnockOnErrors(const Project &project, Diagnostics &diagnostics)
{
    std::set<std::pair<NameKind, std::string>> ids;
    std::set<NameKind> declared;
    bool mayBeMode = false;
    for (const auto &[file, unread] : project.unread) {
        for (const AssetKindInfo &info : assetKinds()) {
            if (unread.kind && unread.kind != info.kind)
                continue;
            ids.emplace(info.ids, unread.id.empty() ? fs::path(file).stem().string() : unread.id);
            if (info.kind != AssetKind::Project || fs::path(file).filename() == projectFileName)
                addDeclaredKinds(info.shape(), declared);
            mayBeMode = mayBeMode || info.kind == AssetKind::Mode;
        }
    }
    std::erase_if(diagnostics, [&](const Diagnostic &problem) {
        const MissingName &missing = problem.missing;
        if (missing.kind == NameKind::None)
            return mayBeMode && problem.code == "no-modes";
        return declared.contains(missing.kind) || ids.contains({missing.kind, missing.name});
    });
}

/// An é may be one character or two, which look the same; names that are copied from macOS's files have two.
void explainLookalikes(const Symbols &symbols, Diagnostics &diagnostics)
{
    const auto composed = [](const std::string &name) {
        return QString::fromStdString(name).normalized(QString::NormalizationForm_C);
    };
    std::map<NameKind, std::map<QString, std::string>> byLook;
    for (Diagnostic &problem : diagnostics) {
        const auto &[kind, name] = problem.missing;
        if (problem.code != "unknown-reference" || kind == NameKind::None)
            continue;
        const auto [names, isNew] = byLook.try_emplace(kind);
        for (size_t i = 0; isNew && i < symbols.names(kind).size(); ++i)
            names->second.emplace(composed(symbols.names(kind)[i]), symbols.names(kind)[i]);
        const auto twin = names->second.find(composed(name));
        if (twin == names->second.end())
            continue;
        problem.message += "; one that looks the same stores its accents another way";
        const bool isKey = pointerSteps(problem.pointer).back() == name;
        problem.mend = Mend{isKey ? Mend::Kind::RenameKey : Mend::Kind::Set, problem.pointer,
                            isKey ? twin->second : inQuotes(twin->second), "Use that one", true};
    }
}

/// An export is mended in its project, and a name is no sure slip while some assets are out of sight.
void withholdMends(const Project &project, Diagnostics &diagnostics)
{
    const bool isWhole = project.isWhole();
    for (Diagnostic &problem : diagnostics) {
        if (project.exported)
            problem.mend.reset();
        else if (problem.mend && !isWhole &&
                 (problem.missing.kind != NameKind::None || problem.code == "no-default-mode"))
            problem.mend->isSafe = false;
    }
}

Compiled checkProjectWith(const Project &project, const MeshOpener &openMesh, CheckCache *cache)
{
    Compiled compiled = cache ? compile(project.assets, cache->compiled) : compile(project.assets);
    Diagnostics &problems = compiled.diagnostics;
    // An export has passed these rules in its project, at that project's severities.
    const Diagnostics doubts = project.exported ? Diagnostics() : lintProject(project, compiled, openMesh, cache);
    problems.insert(problems.end(), doubts.begin(), doubts.end());
    dropKnockOnErrors(project, problems);
    explainLookalikes(compiled.symbols, problems);
    problems.insert(problems.end(), project.readProblems.begin(), project.readProblems.end());
    applyRuleLevels(project, problems);
    withholdMends(project, problems);
    sortDiagnostics(compiled.diagnostics);
    if (hasErrors(compiled.diagnostics))
        compiled.cameras.reset();
    return compiled;
}

} // namespace

bool Project::add(const fs::path &file, FileError &error)
{
    TextEncoding encoding;
    std::optional<std::string> text = readTextFile(file, error, &encoding);
    if (!text)
        return false;
    // The shell makes a report's file before the command that fills it starts.
    if (std::error_code ignored; text->empty() && fs::equivalent(file, "/dev/stdout", ignored))
        return true;
    const std::optional<Diagnostic> foreign =
        encoding.form == TextEncoding::Form::Windows1252 ? foreignCodePage(*text, file) : std::nullopt;
    const size_t earlier = readProblems.size();
    AssetFile contents = readAssets(std::move(*text), file.string(), readProblems);
    if (foreign && (contents.unread || !contents.assets.empty())) {
        readProblems.resize(earlier);
        readProblems.push_back(*foreign);
        if (!contents.unread)
            contents.unread = {contents.assets[0].kind, contents.assets[0].id};
        contents.assets.clear();
    }
    std::move(contents.assets.begin(), contents.assets.end(), std::back_inserter(assets));
    exported = exported || contents.exported;
    if (contents.unread)
        unread[file.string()] = *contents.unread;
    return true;
}

const Asset *Project::projectAsset() const
{
    const auto found = std::ranges::find(assets, AssetKind::Project, &Asset::kind);
    return found == assets.end() ? nullptr : &*found;
}

std::optional<Project> openFolder(const fs::path &folder, const std::vector<fs::path> &jsonFiles, FileError &error)
{
    Project project{.root = orHere(folder)};
    const fs::path projectFile = (folder / projectFileName).lexically_normal();
    if (!project.add(projectFile, error))
        return std::nullopt;
    if (!hasErrors(project.readProblems) && (project.assets.empty() || project.assets[0].kind != AssetKind::Project))
        project.readProblems.push_back(
            {.file = projectFile.string(), .code = "missing-field", .message = R"(this file needs "kind": "project")"});

    for (auto &[part, failure] : readApart(jsonFiles, projectFile)) {
        if (failure) {
            error = *failure;
            return std::nullopt;
        }
        if (part.exported)
            continue;
        std::move(part.assets.begin(), part.assets.end(), std::back_inserter(project.assets));
        project.readProblems.insert(project.readProblems.end(), part.readProblems.begin(), part.readProblems.end());
        project.unread.merge(part.unread);
    }
    return project;
}

std::optional<Project> openProject(const fs::path &path, FileError &error)
{
    std::error_code problem;
    if (fs::is_directory(path, problem))
        return scanAndOpen(path, error);
    if (!fs::exists(path, problem)) {
        error = {path.string(), "there is no such file or folder"};
        return std::nullopt;
    }
    if (path.filename() == projectFileName)
        return scanAndOpen(path.parent_path(), error);
    Project project{.root = orHere(path.parent_path())};
    if (!project.add(path, error))
        return std::nullopt;
    if (project.exported || hasErrors(project.readProblems))
        return project;
    error = {path.string(), "this is not a project; give its folder, its jibarm.json or an exported bundle"};
    return std::nullopt;
}

Compiled compileProject(const Project &project, const MeshOpener &openMesh)
{
    return checkProjectWith(project, openMesh, nullptr);
}

Compiled compileProject(const Project &project, CheckCache &cache)
{
    return checkProjectWith(project, {}, &cache);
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
