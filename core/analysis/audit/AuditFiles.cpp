#include "analysis/audit/AuditFiles.h"

#include "analysis/audit/AuditJson.h"
#include "analysis/audit/AuditPage.h"
#include "analysis/checks/AcceptedTrace.h"
#include "project/FileChanges.h"
#include "project/JsonFormat.h"
#include "world/import/Fingerprint.h"

#include <nlohmann/json.hpp>

#include <set>
#include <sstream>

namespace jibarm {

namespace {

/// Lists the takes as they were written. A mark within them would survive a designer's edits.
constexpr const char *receiptName = ".jibarm-audit";

/// Without the carriage returns that git may add. Empty when it cannot be read.
std::string plainTextOf(const std::filesystem::path &file)
{
    FileError error;
    std::string text = readTextFile(file, error).value_or("");
    std::erase(text, '\r');
    return text;
}

std::string receiptLine(const std::filesystem::path &take, const std::string &text)
{
    return take.filename().string() + ' ' + std::to_string(Hasher().addText(text).result());
}

std::set<std::filesystem::path> rankedTakesIn(const std::filesystem::path &folder)
{
    constexpr std::string_view prefix = "audit_";
    std::set<std::filesystem::path> takes;
    std::error_code problem;
    for (std::filesystem::directory_iterator at(folder, problem), end; at != end; at.increment(problem)) {
        const std::string name = lowered(at->path().filename().string());
        const size_t rankEnd = name.find_first_not_of("0123456789", prefix.size());
        if (name.starts_with(prefix) && name.ends_with(".json") && rankEnd > prefix.size() &&
            name.substr(rankEnd) == ".json")
            takes.insert(at->path());
    }
    return takes;
}

} // namespace

std::optional<FileError> AuditFiles::obstacle() const
{
    std::error_code problem;
    if (std::filesystem::exists(page, problem) && !std::filesystem::is_empty(page, problem) &&
        !isAuditPage(plainTextOf(page).substr(0, 1024)))
        return FileError{page.generic_string(),
                         "this is not an audit's page, so it is not replaced; choose another name"};
    if (takesFolder.empty())
        return std::nullopt;
    std::set<std::string> written;
    std::istringstream receipt(plainTextOf(takesFolder / receiptName));
    for (std::string line; std::getline(receipt, line);)
        written.insert(line);
    for (const std::filesystem::path &take : rankedTakesIn(takesFolder)) {
        if (!written.contains(receiptLine(take, plainTextOf(take))) ||
            std::filesystem::exists(acceptedTraceFile(take), problem))
            return FileError{take.generic_string(),
                             "an audit did not write this, or it has since been edited or given a "
                             "trace; rename or remove it, or choose another folder for --takes"};
    }
    return std::nullopt;
}

std::optional<FileError> AuditFiles::write(const std::string &pageText, const AuditReport *report) const
{
    // An audit takes long enough for a file to arrive meanwhile.
    if (std::optional<FileError> error = obstacle())
        return error;
    std::vector<FileContents> files;
    if (!page.empty())
        files.push_back({page, pageText});
    if (takesFolder.empty())
        return writeFiles(files);

    std::set<std::filesystem::path> stale = rankedTakesIn(takesFolder);
    const bool hadTakes = !stale.empty();
    std::string receipt;
    for (size_t i = 0; report && i < report->findings.size(); ++i) {
        const Json take = findingTake(*report, i);
        const FileContents &file =
            files.emplace_back(FileContents{takesFolder / (take["id"].get<std::string>() + ".json"), formatJson(take)});
        receipt += receiptLine(file.path, file.text) + '\n';
        stale.erase(file.path);
    }
    if (hadTakes || !receipt.empty())
        files.push_back({takesFolder / receiptName, receipt});
    return writeFiles(files, {stale.begin(), stale.end()});
}

} // namespace jibarm
