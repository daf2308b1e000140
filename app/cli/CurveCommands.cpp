#include "app/cli/Arguments.h"
#include "project/CurveTables.h"
#include "project/JsonFormat.h"
#include "runtime/fields/Codec.h"

#include <iostream>

namespace jibarm::cli {

namespace {

struct CurvesImportOptions
{
    std::string file;
    CurveImportOptions table;
    std::string over = "pitch";
};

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

} // namespace

void addCurveCommands(CLI::App &app, Action &action)
{
    CLI::App &curves = *app.add_subcommand("curves", "Exchange curves with other tools")->require_subcommand(1);
    auto [command, options] = addCommand(
        curves, action, "import", "Print the curves of an Unreal curve table as values for a mode", runCurvesImport);
    addPath(command, "FILE", options.file, "A CSV or JSON table")->required();
    addChoice<CurveTableFormat>(command, "--format", options.table.format, {"table_csv", "table_json", "key_csv"},
                                "The default tells it from the text");
    addChoice<Interpolation>(command, "--interp", options.table.interpolation, {"constant", "linear", "cubic"},
                             "The default is linear");
    command.add_option("--over", options.over, "The parameter that the curves read")
        ->type_name("NAME")
        ->capture_default_str();
}

} // namespace jibarm::cli
