#pragma once

#include "analysis/audit/AuditReport.h"
#include "project/TextFile.h"

namespace jibarm {

/// Where an audit leaves its page and its takes; either may be empty. It replaces only what an audit wrote.
struct AuditFiles
{
    std::filesystem::path page;
    std::filesystem::path takesFolder;

    /// A file in the way that is somebody's own.
    std::optional<FileError> obstacle() const;
    /// Also removes the takes of the audit before. With no report there are none to write.
    std::optional<FileError> write(const std::string &pageText, const AuditReport *report) const;
};

} // namespace jibarm
