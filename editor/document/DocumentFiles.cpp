#include "editor/document/Document.h"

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

bool isUnreadable(const Project &disk, const std::string &file)
{
    return std::any_of(disk.readProblems.begin(), disk.readProblems.end(),
                       [&](const Diagnostic &problem) { return problem.file == file; }) &&
           std::none_of(disk.assets.begin(), disk.assets.end(), [&](const Asset &asset) { return asset.file == file; });
}

/// For each file that is no longer as it was saved, what it holds now; null when it is gone.
/// A file that does not parse has not changed yet: someone is probably in the middle of it.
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
    const auto rankOf = [](unsigned char c) { return c == fs::path::preferred_separator ? -1 : int(c); };
    return inB != b.end() && (inA == a.end() || rankOf(*inA) < rankOf(*inB));
}

bool dropsComments(const Asset &saved, const Asset &edited)
{
    const std::vector<std::string_view> kept = commentsIn(*edited.text);
    return std::ranges::any_of(commentsIn(*saved.text), [&](std::string_view comment) {
        return std::ranges::find(kept, comment) == kept.end();
    });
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

std::vector<UnsavedFile> Document::unsavedFiles() const
{
    std::vector<UnsavedFile> files;
    for (const auto &[id, asset] : m_assets) {
        if (isModified(id))
            files.push_back({.path = asset.file,
                             .text = asset.text,
                             .losesComments = m_saved.contains(id) && dropsComments(m_saved.at(id), asset)});
    }
    std::set<std::string_view> inUse;
    for (const auto &[id, asset] : m_assets)
        inUse.insert(asset.file);
    for (const auto &[id, asset] : m_saved) {
        if (!inUse.contains(asset.file))
            files.push_back({asset.file});
    }
    for (UnsavedFile &file : files) {
        const AssetId saved = ownerOf(m_saved, file.path);
        file.savedText = saved == AssetId::None ? nullptr : m_saved.at(saved).text;
        file.isUnreadable = isUnreadable(m_disk, file.path);
    }
    return files;
}

std::optional<FileError> Document::save()
{
    endGesture();
    const std::vector<UnsavedFile> unsaved = unsavedFiles();
    std::vector<FileContents> files;
    for (const UnsavedFile &file : unsaved) {
        if (file.text)
            files.push_back({file.path, *file.text});
    }
    if (std::optional<FileError> error = writeFiles(files))
        return error;
    for (const UnsavedFile &file : unsaved) {
        if (std::error_code problem; !file.text && !fs::remove(file.path, problem) && problem)
            return FileError{file.path, "cannot remove it: " + problem.message()};
    }
    // Only text editors need the schema, so a copy that cannot be replaced is no reason to fail.
    if (!files.empty())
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
    m_disk.assets = std::move(disk.assets);
    m_disk.unread = std::move(disk.unread);
    return std::exchange(m_disk.readProblems, disk.readProblems) != disk.readProblems;
}

OutsideChanges Document::followDisk(OnConflict choice)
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

    OutsideChanges outcome;
    const AssetId project = find(AssetKind::Project);
    const AssetMap wasSaved = m_saved;
    std::map<AssetId, const Asset *> taken;
    const auto changes = changedFiles(wasSaved, *disk);
    for (const auto &[file, theirs] : changes) {
        const AssetId holder = findFile(file);
        AssetId id = ownerOf(wasSaved, file);
        if (id == AssetId::None)
            id = holder == AssetId::None || wasSaved.contains(holder) ? AssetId(++m_lastId) : holder;
        const bool isDisplaced = holder != AssetId::None && holder != id;
        const bool conflicts = isDisplaced || (isModified(id) && !isSameAsset(asset(id), theirs));
        if (conflicts && choice == OnConflict::Report) {
            outcome.conflicts.push_back(file);
            continue;
        }
        if (theirs)
            m_saved[id] = *theirs;
        else
            m_saved.erase(id);
        const bool unmakesProject = id == project && (!theirs || theirs->kind != AssetKind::Project);
        if (unmakesProject || (conflicts && choice == OnConflict::KeepMine))
            continue;
        if (isDisplaced)
            taken.try_emplace(holder, wasSaved.contains(holder) ? &wasSaved.at(holder) : nullptr);
        taken[id] = theirs;
        outcome.reloaded.push_back(file);
    }

    const bool hasNewProblems = noteDisk(*disk);
    // A step of its own, so that even edits that were given up for the disk's can be had back.
    edit(tr("Reload from disk"), [&](Edit &edit) {
        for (const auto &[id, theirs] : taken) {
            if (theirs)
                edit.replace(id, *theirs);
            else
                edit.remove(id);
        }
    });
    if (hasNewProblems || changes.size() > outcome.conflicts.size())
        refresh();
    return outcome;
}

} // namespace jibarm
