#include "project/Folders.h"

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace jibarm {

namespace fs = std::filesystem;

namespace {

class FolderScanner
{
public:
    FolderContents scan(const fs::path &root)
    {
        std::error_code problem;
        // A link to a folder above would bring in all of the project's neighbors.
        const fs::path real = fs::canonical(root, problem);
        for (fs::path above = real; m_seen.insert(above.generic_string()).second;)
            above = above.parent_path();
        enter(root, real);
        for (; !m_links.empty(); m_links.pop_front()) {
            const fs::path link = m_links.front();
            if (const fs::path target = fs::canonical(link, problem); problem)
                m_found.unopened.push_back({link.generic_string(), "this link leads nowhere: " + problem.message()});
            else
                add(fs::directory_entry(link, problem), target);
        }
        std::ranges::sort(m_found.jsonFiles);
        std::ranges::sort(m_found.projects);
        return std::move(m_found);
    }

private:
    void enter(const fs::path &folder, const fs::path &real)
    {
        m_found.folders.push_back(folder);
        std::error_code problem;
        std::vector<fs::directory_entry> entries;
        for (fs::directory_iterator entry(folder, problem), end; !problem && entry != end; entry.increment(problem))
            entries.push_back(*entry);
        if (problem)
            m_found.unopened.push_back({folder.generic_string(), "cannot list this folder: " + problem.message()});
        std::ranges::sort(entries);
        for (const fs::directory_entry &entry : entries) {
            const fs::path name = entry.path().filename();
            if (name.string().starts_with('.'))
                continue;
            if (entry.is_symlink(problem))
                m_links.push_back(entry.path().lexically_normal());
            else
                add(entry, real / name);
        }
    }

    void add(const fs::directory_entry &entry, const fs::path &real)
    {
        std::error_code ignored;
        const bool isFolder = entry.is_directory(ignored);
        const bool isJson =
            entry.is_regular_file(ignored) && equalIgnoringCase(entry.path().extension().string(), ".json");
        if (!(isFolder || isJson) || !m_seen.insert(real.generic_string()).second)
            return;
        const fs::path path = entry.path().lexically_normal();
        if (isJson)
            m_found.jsonFiles.push_back(path);
        else if (fs::exists(path / projectFileName, ignored))
            m_found.projects.push_back(path);
        else
            enter(path, real);
    }

    FolderContents m_found;
    std::unordered_set<std::string> m_seen; ///< With every link resolved.
    std::deque<fs::path> m_links;
};

} // namespace

FolderContents scanFolder(const fs::path &folder)
{
    return FolderScanner().scan(folder);
}

} // namespace jibarm
