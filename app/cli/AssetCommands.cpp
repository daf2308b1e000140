#include "app/cli/Commands.h"

#include "project/Export.h"
#include "project/JsonFormat.h"
#include "project/templates/Templates.h"
#include "runtime/fields/Codec.h"

#include <iostream>

namespace jibarm::cli {

ExitStatus runNew(const NewOptions &options)
{
    if (const std::optional<FileError> error = createProject(options.folder, options.templateName))
        return refuse(*error);
    std::cerr << "Made a " << options.templateName << " project in " << options.folder
              << ". Open it with jibarm-editor.\n";
    return Success;
}

ExitStatus runValidate(const ValidateOptions &options)
{
    const Validation validation = validatePaths({options.paths.begin(), options.paths.end()});
    std::cout << formatReport(validation, options.format, options.strict) << std::flush;
    for (const FileError &error : validation.unopened)
        refuse(error);

    const Diagnostics &found = validation.diagnostics;
    const size_t errors =
        std::count_if(found.begin(), found.end(), [](const Diagnostic &d) { return d.severity == Severity::Error; });
    if (!validation.files.empty())
        std::cerr << "Checked " << counted(validation.files.size(), "file") << ": "
                  << (found.empty() ? "no problems"
                                    : counted(errors, "error") + ", " + counted(found.size() - errors, "warning"))
                  << ".\n";
    return !validation.unopened.empty() ? BadCall : fails(found, options.strict) ? Failed : Success;
}

ExitStatus runExport(const ExportOptions &options)
{
    FileError error;
    const std::optional<Project> project = openProject(options.project, error);
    if (!project)
        return refuse(error);
    const Compiled compiled = compileProject(*project);
    if (!passes(compiled.diagnostics, options.strict)) {
        std::cerr << "Nothing was exported.\n";
        return Failed;
    }
    if (const std::optional<FileError> failure = exportCameras(*compiled.cameras, options.folder))
        return refuse(*failure);
    std::cerr << "Exported " << counted(compiled.cameras->modes.size(), "mode") << " to "
              << (std::filesystem::path(options.folder) / bundleFileName).string() << ".\n";
    return Success;
}

ExitStatus runCurvesImport(const CurvesImportOptions &options)
{
    FileError error;
    const std::optional<std::string> text = readTextFile(options.file, error);
    if (!text)
        return refuse(error);
    Diagnostics diagnostics;
    Json values = Json::object();
    for (const Entry<Curve> &curve : readCurveTable(*text, options.file, options.table, diagnostics))
        values[curve.key.name] = writeLeaf(Value{.over = {options.over}, .curve = curve.value});
    if (!values.empty())
        std::cout << formatJson(values);
    return passes(diagnostics, false) ? Success : Failed;
}

} // namespace jibarm::cli
