#pragma once

#include "analysis/LevelRequest.h"
#include "project/CurveTables.h"
#include "project/Reports.h"

namespace jibarm::cli {

enum ExitStatus {
    Success = 0,
    Failed = 1,  ///< The assets or the check failed.
    BadCall = 2, ///< The call was wrong, or a file could not be opened.
};

struct NewOptions
{
    std::string folder;
    std::string templateName;
};

struct ValidateOptions
{
    std::vector<std::string> paths;
    ReportFormat format = ReportFormat::Text;
    bool strict = false;
};

struct ExportOptions
{
    std::string project;
    std::string folder;
    bool strict = false;
};

struct LevelOptions
{
    LevelRequest request;
    ReportFormat format = ReportFormat::Text;
};

struct SimulateOptions
{
    std::string project;
    std::string take;
    LevelRequest level;
    double fps = 60;
    std::string frameTimes;
    double aspect = referenceAspect;
    std::string explanation;
    bool strict = false;
};

struct CurvesImportOptions
{
    std::string file;
    CurveImportOptions table;
    std::string over = "pitch";
};

ExitStatus runNew(const NewOptions &options);
ExitStatus runValidate(const ValidateOptions &options);
ExitStatus runExport(const ExportOptions &options);
ExitStatus runCurvesImport(const CurvesImportOptions &options);
ExitStatus runLevel(const LevelOptions &options);
ExitStatus runSimulate(const SimulateOptions &options);

/// Prints the error to standard error.
ExitStatus refuse(const FileError &error);
bool fails(const Diagnostics &diagnostics, bool strict);
/// Prints the diagnostics to standard error, and says whether they let the command go on.
bool passes(const Diagnostics &diagnostics, bool strict);
/// "1 error", "2 errors"
std::string counted(size_t count, const std::string &noun);

} // namespace jibarm::cli
