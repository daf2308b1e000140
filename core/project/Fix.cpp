#include "project/Fix.h"

#include "project/TextEdits.h"

#include <algorithm>
#include <map>

namespace jibarm {

namespace {

void mendFile(const std::string &file, const Diagnostics &problems, FixOutcome &outcome)
{
    FileError error;
    const std::optional<std::string> text = readTextFile(file, error);
    if (!text)
        return outcome.unwritten.push_back(error);
    std::vector<Mend> mends;
    mends.reserve(problems.size());
    for (const Diagnostic &problem : problems)
        mends.push_back(*problem.mend);
    const MendedText mended = withMends(*text, mends);
    if (mended.applied.empty())
        return;
    if (const std::optional<FileError> failure = writeFiles({{file, encodedLike(file, mended.text)}}))
        return outcome.unwritten.push_back({file, failure->message});
    for (const size_t index : mended.applied)
        outcome.mended.push_back(problems[index]);
}

} // namespace

FixOutcome fixPaths(const std::vector<std::filesystem::path> &paths)
{
    FixOutcome outcome;
    for (int round = 0; round < mostMendingRounds; ++round) {
        std::map<std::string, Diagnostics> byFile;
        for (const Diagnostic &problem : validatePaths(paths).diagnostics) {
            if (problem.mend && problem.mend->isSafe)
                byFile[problem.file].push_back(problem);
        }
        for (const FileError &failure : outcome.unwritten)
            byFile.erase(failure.file);
        const size_t before = outcome.mended.size();
        for (const auto &[file, problems] : byFile)
            mendFile(file, problems, outcome);
        if (outcome.mended.size() == before)
            break;
    }
    return outcome;
}

} // namespace jibarm
