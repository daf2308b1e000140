#include "world/import/program/Sources.h"

#include "world/import/Fingerprint.h"
#include "world/import/MeshStream.h"

namespace jibarm {

void Sources::note(const std::filesystem::path &file)
{
    std::error_code ignored;
    const std::filesystem::path path = plainPath(file);
    if (m_files.contains(path))
        return;
    // The first is the mesh's own file, which is worth a thread.
    const std::launch how = m_files.empty() ? std::launch::async | std::launch::deferred : std::launch::deferred;
    const std::filesystem::file_time_type changed = std::filesystem::last_write_time(path, ignored);
    m_files[path] = {changed, std::async(how, fingerprintOfFile, path)};
}

std::vector<MeshSource> Sources::finish()
{
    std::vector<MeshSource> sources;
    for (auto &[path, noted] : m_files) {
        sources.push_back({path.string(), noted.contents.get()});
        std::error_code ignored;
        const bool isUsable = sources.size() <= mostMeshSources && sources.back().path.size() < 4096;
        if (!isUsable || std::filesystem::last_write_time(path, ignored) != noted.changed)
            return {};
    }
    return sources;
}

} // namespace jibarm
