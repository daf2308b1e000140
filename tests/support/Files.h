#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <string>

namespace jibarm::test {

/// A path below the root of the checkout.
std::filesystem::path sourcePath(const std::string &relative);
/// The folder of third-party levels, from JIBARM_TEST_LEVELS; empty when that is unset.
std::filesystem::path thirdPartyLevels();

std::string contentsOf(const std::filesystem::path &file);

/// A temporary folder that is removed with everything in it.
class Scratch
{
public:
    std::filesystem::path path(const std::string &relative = {}) const;
    /// Creates the folders on the way, and returns the file's path.
    std::filesystem::path write(const std::string &relative, const std::string &contents) const;

private:
    QTemporaryDir m_folder;
};

} // namespace jibarm::test
