#include "editor/document/Document.h"

#include "analysis/checks/AcceptedTrace.h"
#include "editor/document/Merge.h"
#include "project/Schema.h"
#include "runtime/fields/Codec.h"

// The document's dealings with the disk: saving, and following what others do to the files.

namespace jibarm {

namespace fs = std::filesystem;

namespace {

AssetId ownerOf(const AssetMap &assets, const std::string &file)
{
    for (const auto &[id, asset] : assets) {
        if (asset.file == file)
            return id;
    }
    return AssetId::None;
}

/// The file, or a folder that it is in, does not parse or does not open.
bool isUnreadable(const Project &disk, const std::string &file)
{
    const auto hidesIt = [&](const Diagnostic &problem) {
        return problem.file == file || file.starts_with(problem.file + '/');
    };
    return std::ranges::any_of(disk.readProblems, hidesIt) || std::ranges::any_of(disk.strayProblems, hidesIt);
}

/// For each file that is no longer as it was saved, what it holds now; null when it is gone.
/// A file that cannot be read has not changed yet: someone is probably in the middle of it.
std::map<std::string, const Asset *> changedFiles(const AssetMap &saved, const Project &disk)
{
    std::map<std::string, const Asset *> files;
    for (const Asset &asset : disk.assets)
        files[asset.file] = &asset;
    for (const auto &[id, asset] : saved) {
        const Asset *now = files[asset.file];
        if (now ? *now->text == *asset.text : isUnreadable(disk, asset.file))
            files.erase(asset.file);
    }
    return files;
}

/// The order of fs::path, without the cost of making two.
bool isPathBefore(const std::string &a, const std::string &b)
{
    const auto [inA, inB] = std::ranges::mismatch(a, b);
    const auto rankOf = [](unsigned char c) { return c == '/' ? -1 : int(c); };
    return inB != b.end() && (inA == a.end() || rankOf(*inA) < rankOf(*inB));
}

bool isTaken(const fs::path &path)
{
    std::error_code problem;
    return fs::exists(fs::symlink_status(path, problem));
}

} // namespace

Project Document::projectOf(const AssetMap &assets) const
{
    Project project{.root = root(), .unread = m_disk.unread};
    // What was wrong in the text of an edited asset is for its new text to say.
    std::set<std::string> rewritten;
    for (const auto &[id, saved] : m_saved) {
        const auto now = assets.find(id);
        if (!m_disk.unread.contains(saved.file) && (now == assets.end() || !isSameAsset(&saved, &now->second)))
            rewritten.insert(saved.file);
    }
    std::ranges::copy_if(m_disk.readProblems, std::back_inserter(project.readProblems),
                         [&](const Diagnostic &problem) { return !rewritten.contains(problem.file); });
    for (const auto &[id, asset] : assets) {
        project.assets.push_back(asset);
        if (asset.textFaults > 0 || asset.json->value("version", Json()) != formatVersion)
            readAssets(*asset.text, asset.file, project.readProblems);
    }
    std::sort(project.assets.begin(), project.assets.end(), [](const Asset &a, const Asset &b) {
        const bool isProject = a.kind == AssetKind::Project;
        return isProject == (b.kind == AssetKind::Project) ? isPathBefore(a.file, b.file) : isProject;
    });
    return project;
}

AssetId Document::findFile(const std::string &file) const
{
    return ownerOf(m_assets, file);
}

std::vector<UnsavedAsset> Document::unsavedAssets() const
{
    std::vector<UnsavedAsset> unsaved;
    for (const auto &[id, now] : m_assets) {
        if (isModified(id))
            unsaved.push_back({id, &now, m_saved.contains(id) ? &m_saved.at(id) : nullptr});
    }
    for (const auto &[id, saved] : m_saved) {
        if (!m_assets.contains(id))
            unsaved.push_back({id, nullptr, &saved});
    }
    return unsaved;
}

std::vector<std::string> Document::filesInTheWay() const
{
    std::map<std::string, std::string> expected;
    for (const auto &[id, now, saved] : unsavedAssets()) {
        if (now)
            expected.try_emplace(now->file);
        if (saved)
            expected[saved->file] = *saved->text;
    }
    std::vector<std::string> files;
    for (const auto &[file, text] : expected) {
        std::error_code problem;
        if (FileError error; fs::exists(file, problem) && readTextFile(file, error) != text)
            files.push_back(file);
    }
    return files;
}

std::optional<Document::Belongings> Document::belongingsOf(const Asset &saved, FileError &error)
{
    std::error_code problem;
    Belongings belongings{fs::read_symlink(saved.file, problem)};
    if (const fs::path trace = acceptedTraceFile(saved.file);
        saved.kind == AssetKind::Take && fs::exists(trace, problem)) {
        const std::optional<std::string> bytes = readBytes(trace, std::string::npos, error);
        if (!bytes)
            return std::nullopt;
        belongings.trace = {trace, *bytes, fs::read_symlink(trace, problem)};
    }
    return belongings;
}

std::optional<FileError> Document::save()
{
    endGesture();
    std::vector<FileContents> written;
    std::vector<fs::path> removed;
    for (const auto &[id, now, saved] : unsavedAssets()) {
        if (now)
            written.push_back({now->file, saved ? encodedLike(saved->file, *now->text) : *now->text});
        if (now && saved && now->file == saved->file)
            continue;
        // A link and an accepted trace go where their asset goes: to its new name, away, or back.
        FileError error;
        std::optional<Belongings> belongings = saved ? belongingsOf(*saved, error) : m_removed[id];
        if (!belongings)
            return error;
        if (saved && findFile(saved->file) == AssetId::None)
            removed.emplace_back(saved->file);
        if (saved && belongings->trace)
            removed.push_back(belongings->trace->path);
        if (!now) {
            m_removed[id] = *belongings;
            continue;
        }
        // While it was deleted, others may have changed the file that it led to.
        const fs::path target = fs::path(now->file).parent_path() / belongings->linkTarget;
        if (!isTaken(now->file) && (saved || readTextFile(target, error) == *now->text))
            written.back().linkTarget = belongings->linkTarget;
        if (std::optional<FileContents> &trace = belongings->trace) {
            trace->path = acceptedTraceFile(now->file);
            if (!isTaken(trace->path))
                written.push_back({trace->path, trace->text, saved ? trace->linkTarget : fs::path()});
            else if (saved)
                return FileError{trace->path.generic_string(),
                                 "the renamed take's accepted trace would replace this one; move it away"};
        }
    }
    if (std::optional<FileError> error = writeFiles(written, removed))
        return error;
    // Only text editors need the schema, so a copy that cannot be replaced is no reason to fail.
    if (!written.empty())
        writeFiles({schemaFile(root())});
    m_saved = m_assets;
    m_undoStack.setClean();
    FileError unreadable;
    if (std::optional<Project> disk = openProject(root(), unreadable); disk && noteDisk(std::move(*disk)))
        refresh();
    emit saved();
    return std::nullopt;
}

bool Document::noteDisk(Project disk)
{
    const bool differs = disk.readProblems != m_disk.readProblems || disk.strayProblems != m_disk.strayProblems;
    m_disk = std::move(disk);
    return differs;
}

void Document::followMoves(const Project &disk)
{
    std::map<std::pair<AssetKind, std::string>, std::string> arrived;
    std::vector<AssetId> gone;
    for (const auto &[file, found] : changedFiles(m_saved, disk)) {
        if (!found)
            gone.push_back(ownerOf(m_saved, file));
        else if (ownerOf(m_saved, file) == AssetId::None && findFile(file) == AssetId::None)
            arrived[{found->kind, found->id}] = file;
    }
    for (const AssetId id : gone) {
        Asset &saved = m_saved.at(id);
        const auto place = arrived.extract({saved.kind, saved.id});
        if (!place || saved.kind == AssetKind::Project)
            continue;
        if (m_assets.contains(id) && m_assets.at(id).file == saved.file)
            m_assets.at(id).file = place.mapped();
        saved.file = place.mapped();
    }
}

void Document::makeWayForTakes(const Project &disk)
{
    for (const auto &[file, found] : changedFiles(m_saved, disk)) {
        const AssetId mine = findFile(file);
        if (!found || !asset(mine) || asset(mine)->kind != AssetKind::Take || m_saved.contains(mine) ||
            isSameAsset(asset(mine), found))
            continue;
        const auto isUsed = [&](const std::string &id) {
            return find(AssetKind::Take, id) != AssetId::None || std::ranges::count(disk.assets, id, &Asset::id) > 0;
        };
        std::string id = asset(mine)->id;
        while (isUsed(id))
            id += "_mine";
        Edit edit(m_assets, m_saved, root(), m_lastId);
        edit.setId(mine, id);
        m_assets = edit.assets();
    }
}

OutsideChanges Document::followDisk(const ConflictChoice &choice)
{
    endGesture();
    FileError unreadable;
    const std::optional<Project> disk = openProject(root(), unreadable);
    if (!disk) {
        // With the project's file or its whole folder gone, what is open is the only copy: saving writes it again.
        std::error_code problem;
        if (std::erase_if(m_saved, [&](const auto &each) { return !fs::exists(each.second.file, problem); }))
            refresh();
        return {};
    }

    const AssetMap before = m_assets;
    followMoves(*disk);
    makeWayForTakes(*disk);
    const bool hasMoves = !std::ranges::equal(
        before, m_assets, [](const auto &a, const auto &b) { return a.second.file == b.second.file; });
    OutsideChanges outcome;
    const AssetId project = find(AssetKind::Project);
    const AssetMap wasSaved = m_saved;
    std::map<AssetId, AssetState> givenUp;
    const auto changes = changedFiles(wasSaved, *disk);
    for (const auto &[file, found] : changes) {
        const AssetId holder = findFile(file);
        AssetId id = ownerOf(wasSaved, file);
        if (id == AssetId::None)
            id = holder == AssetId::None || wasSaved.contains(holder) ? AssetId(++m_lastId) : holder;
        const AssetState theirs = found ? AssetState(*found) : std::nullopt;
        const AssetState mine = stateOf(m_assets, id);
        const bool isDisplaced = holder != AssetId::None && holder != id;
        const MergedAsset both = isDisplaced ? MergedAsset{mine, {{{}, "{}", "{}"}}}
                                             : merged(stateOf(wasSaved, id), mine, theirs, Winner::Mine);
        const bool conflicts = !both.conflicts.empty();
        if (conflicts && std::ranges::count(choice.files, file) == 0) {
            outcome.conflicts[file] = both.conflicts;
            continue;
        }
        setState(m_saved, id, theirs);
        if (id == project && (!theirs || theirs->kind != AssetKind::Project))
            continue;
        setState(m_assets, id, both.state);
        if (conflicts && choice.keepsMine)
            continue;
        if (isDisplaced)
            givenUp.try_emplace(holder, stateOf(wasSaved, holder));
        if (conflicts)
            givenUp[id] = isDisplaced ? theirs : merged(stateOf(wasSaved, id), mine, theirs, Winner::Theirs).state;
        outcome.reloaded.push_back(file);
    }

    if (noteDisk(*disk) || hasMoves || changes.size() > outcome.conflicts.size())
        refresh();
    edit(tr("Load from disk"), [&](Edit &edit) {
        for (const auto &[id, theirs] : givenUp)
            theirs ? edit.replace(id, *theirs) : edit.remove(id);
    });
    return outcome;
}

} // namespace jibarm
