#pragma once

#include "world/LevelMesh.h"

#include <filesystem>
#include <future>
#include <map>

namespace jibarm {

/// Notes the files that an import reads or looks for, so that its result can be kept for as long as they stay the same.
class Sources
{
public:
    /// Call it before the file is read.
    void note(const std::filesystem::path &file);
    /// Empty if a file changed while it was being read, or if there are too many.
    std::vector<MeshSource> finish();

private:
    struct Noted
    {
        std::filesystem::file_time_type changed;
        std::future<std::uint64_t> contents;
    };

    std::map<std::filesystem::path, Noted> m_files;
};

} // namespace jibarm
