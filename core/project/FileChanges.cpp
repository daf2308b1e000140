#include "project/FileChanges.h"

#include <QFileInfo>
#include <QSaveFile>

#include <functional>
#include <list>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace jibarm {

namespace fs = std::filesystem;

namespace {

/// Each file that waits to be committed is open, and a process may have only so many.
constexpr size_t mostStagedFiles = 200;

bool stage(QSaveFile &file, const std::string &bytes)
{
    if (!file.open(QIODevice::WriteOnly))
        return false;
#ifdef Q_OS_UNIX
    // In a shared folder, the group is what lets the others write. Only the superuser may keep the owner too.
    if (const QFileInfo old(file.fileName()); old.exists())
        std::ignore = fchown(file.handle(), geteuid() == 0 ? old.ownerId() : uid_t(-1), old.groupId());
#endif
    return file.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes) && file.flush();
}

/// Version control marks files so until they are checked out, and means it for the superuser too.
bool isReadOnly(const fs::path &path)
{
    const QFileInfo file(path);
    return file.exists() && !file.permission(QFile::WriteOwner | QFile::WriteUser);
}

/// Changes to files, which are taken back unless they are kept.
class Transaction
{
public:
    ~Transaction()
    {
        m_staged.clear();
        for (const std::function<void()> &undo : m_undo)
            undo();
    }

    std::optional<FileError> write(const FileContents &file)
    {
        std::error_code problem;
        const fs::path path = fs::absolute(file.path, problem);
        if (std::optional<FileError> error = makeFolder(path.parent_path()))
            return error;
        if (!file.linkTarget.empty()) {
            if (fs::create_symlink(file.linkTarget, path, problem); problem)
                return FileError{path.generic_string(), "cannot make this link: " + problem.message()};
            m_undo.emplace_front(removal(path));
        }
        FileError error;
        const std::optional<std::string> before = readBytes(path, std::string::npos, error);
        if (!before && fs::exists(path, problem))
            return error;
        if (before == file.text)
            return std::nullopt;
        if (isReadOnly(path))
            return FileError{path.generic_string(), "the file is read-only"};
        Staged &staged = m_staged.emplace_back(path, before ? restoration(path, *before) : removal(path));
        if (!stage(staged.file, file.text))
            return staged.failure();
        return m_staged.size() < mostStagedFiles ? std::nullopt : commit();
    }

    std::optional<FileError> remove(const fs::path &path)
    {
        std::error_code problem;
        std::function<void()> undo;
        if (const fs::path target = fs::read_symlink(path, problem); !problem) {
            undo = [path, target] { QFile::link(target, path); };
        } else if (!fs::exists(path, problem)) {
            return std::nullopt;
        } else if (FileError error;
                   const std::optional<std::string> bytes = readBytes(path, std::string::npos, error)) {
            undo = restoration(path, *bytes);
        } else {
            return error;
        }
        if (fs::remove(path, problem); problem)
            return FileError{path.generic_string(), "cannot remove it: " + problem.message()};
        m_undo.push_front(std::move(undo));
        return std::nullopt;
    }

    std::optional<FileError> commit()
    {
        for (; !m_staged.empty(); m_staged.pop_front()) {
            if (!m_staged.front().file.commit())
                return m_staged.front().failure();
            m_undo.push_front(std::move(m_staged.front().undo));
        }
        return std::nullopt;
    }

    void keep() { m_undo.clear(); }

private:
    struct Staged
    {
        Staged(const fs::path &path, std::function<void()> howToUndo)
            : file(QFileInfo(path).filePath()), undo(std::move(howToUndo))
        {}

        FileError failure() const
        {
            return {file.fileName().toStdString(), "cannot write it: " + file.errorString().toStdString()};
        }

        QSaveFile file;
        std::function<void()> undo;
    };

    static std::function<void()> removal(const fs::path &path)
    {
        return [path] {
            std::error_code ignored;
            fs::remove(path, ignored);
        };
    }

    static std::function<void()> restoration(const fs::path &path, const std::string &bytes)
    {
        return [path, bytes, permissions = QFileInfo(path).permissions()] {
            if (QSaveFile file(QFileInfo(path).filePath()); stage(file, bytes) && file.commit())
                QFile::setPermissions(path, permissions);
        };
    }

    std::optional<FileError> makeFolder(const fs::path &folder)
    {
        std::error_code problem;
        if (!folder.has_relative_path() || fs::is_directory(folder, problem))
            return std::nullopt;
        if (std::optional<FileError> error = makeFolder(folder.parent_path()))
            return error;
        if (fs::create_directory(folder, problem))
            m_undo.emplace_front(removal(folder));
        if (problem)
            return FileError{folder.generic_string(), "cannot make this folder: " + problem.message()};
        return std::nullopt;
    }

    std::list<Staged> m_staged;
    std::list<std::function<void()>> m_undo; ///< The latest first.
};

} // namespace

std::optional<FileError> writeFiles(const std::vector<FileContents> &files, const std::vector<fs::path> &removed)
{
    // What is known to fail is found before any file is replaced, so that there is seldom anything to take back.
    for (const fs::path &path : removed) {
        const QFileInfo file(path);
        if (file.exists() && !QFileInfo(file.absolutePath()).isWritable())
            return FileError{path.generic_string(), "cannot remove it, because its folder is read-only"};
        if (!file.isSymLink() && isReadOnly(path))
            return FileError{path.generic_string(), "the file is read-only"};
    }
    Transaction transaction;
    for (const FileContents &file : files) {
        if (std::optional<FileError> error = transaction.write(file))
            return error;
    }
    if (std::optional<FileError> error = transaction.commit())
        return error;
    for (const fs::path &path : removed) {
        if (std::optional<FileError> error = transaction.remove(path))
            return error;
    }
    transaction.keep();
    return std::nullopt;
}

} // namespace jibarm
