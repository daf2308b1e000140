#include "support/Files.h"

#include <fstream>
#include <sstream>

namespace jibarm::test {

namespace fs = std::filesystem;

fs::path sourcePath(const std::string &relative)
{
    return fs::path(JIBARM_SOURCE_DIR) / relative;
}

fs::path thirdPartyLevels()
{
    return qEnvironmentVariable("JIBARM_TEST_LEVELS").toStdString();
}

std::string contentsOf(const fs::path &file)
{
    std::ostringstream contents;
    contents << std::ifstream(file, std::ios::binary).rdbuf();
    return contents.str();
}

fs::path Scratch::path(const std::string &relative) const
{
    const fs::path root = m_folder.path().toStdString();
    return relative.empty() ? root : root / relative;
}

fs::path Scratch::write(const std::string &relative, const std::string &contents) const
{
    fs::path file = path(relative);
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << contents;
    return file;
}

} // namespace jibarm::test
