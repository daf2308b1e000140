#include "app/cli/Arguments.h"
#include "project/JsonFormat.h"
#include "project/JsonRewrite.h"
#include "project/Likeness.h"
#include "project/curves/CurveFit.h"
#include "project/curves/CurveTableWriter.h"
#include "runtime/assets/Inheritance.h"
#include "runtime/fields/Codec.h"

#include <iostream>

namespace jibarm::cli {

namespace {

struct CurvesImportOptions
{
    std::string file;
    CurveImportOptions table;
    std::string over;
    std::string project;
    std::string asset;
    std::vector<std::string> routes; ///< CURVE=FIELD
};

struct CurvesExportOptions
{
    std::string project;
    std::string asset;
    std::vector<std::string> fields;
    std::string over;
    std::optional<CurveTableFormat> format;
    std::string file;
};

/// An asset of a project, with the fields that hold curves or could.
struct CurveOwner
{
    Asset *asset = nullptr;
    Json resolved;
    std::vector<CurveSlot> fields;
};

/// `name` is an id, KIND/ID, or "project".
std::optional<CurveOwner> findOwner(Project &project, const std::string &name, const Symbols &symbols, FileError &error)
{
    std::vector<std::string> ids;
    std::vector<std::string> fullNames;
    CurveOwner owner;
    for (Asset &asset : project.assets) {
        const std::string kind = infoOf(asset.kind).name;
        ids.push_back(asset.id.empty() ? kind : asset.id);
        if (const std::string fullName = kind + '/' + asset.id; name == ids.back() || name == fullName) {
            fullNames.push_back(fullName);
            owner.asset = &asset;
        }
    }
    if (fullNames.size() != 1) {
        error = {project.root.generic_string(), fullNames.empty()
                                                    ? "there is no asset " + inQuotes(name) + suggestion(name, ids)
                                                    : "several assets have that id; write " + listed(fullNames)};
        return std::nullopt;
    }
    const Asset &asset = *owner.asset;
    owner.resolved = asset.kind == AssetKind::Mode ? ModeFamilies(project.assets).resolved(asset) : *asset.json;
    owner.fields = curveSlots(asset.kind, {}, effectiveValue(owner.resolved, asset.kind, {}), symbols);
    return owner;
}

std::vector<std::string> namesOf(const std::vector<CurveSlot> &fields)
{
    std::vector<std::string> names(fields.size());
    std::ranges::transform(fields, names.begin(), &CurveSlot::name);
    return names;
}

std::string whyNoSingleField(const std::string &name, const std::vector<CurveSlot> &fields)
{
    std::vector<std::string> matches;
    for (const CurveSlot *slot : slotsNamed(name, fields))
        matches.push_back(slot->name);
    if (!matches.empty())
        return inQuotes(name) + " could be " + listed(matches);
    const std::vector<std::string> names = namesOf(fields);
    const std::string *closest = closestWord(name, names);
    return inQuotes(name) + " is no field that takes a curve" + (closest ? ", though " + *closest + " is" : "");
}

/// The field that each curve is meant for; an empty one leaves the curve out.
std::optional<FileError> routeCurves(const CurvesImportOptions &options, const ImportedCurves &curves,
                                     std::map<std::string, std::string> &fields)
{
    std::vector<std::string> names;
    for (const ImportedCurve &curve : curves)
        fields[curve.key.name] = names.emplace_back(curve.key.name);
    for (const std::string &route : options.routes) {
        const size_t sign = route.rfind('=');
        if (sign == std::string::npos)
            return FileError{"--map", "write CURVE=FIELD, such as OffsetX=arm.offset.x"};
        const std::string curve = route.substr(0, sign);
        const auto alike =
            std::ranges::find_if(names, [&](const auto &name) { return equalIgnoringCase(name, curve); });
        if (alike == names.end()) {
            names.resize(std::min<size_t>(names.size(), 20));
            return FileError{options.file, "there is no curve named " + inQuotes(curve) + "; write " + listed(names)};
        }
        fields[fields.contains(curve) ? curve : *alike] = route.substr(sign + 1);
    }
    return std::nullopt;
}

std::optional<FileError> misfitOf(const CurveFit &fit, const std::string &file)
{
    if (!fit.inputProblem.empty())
        return FileError{file, fit.inputProblem + "; say what they stand for with --over NAME, or correct the unit"};
    if (!fit.valueProblem.empty())
        return FileError{file, fit.valueProblem + "; choose another field with --map, or correct the unit"};
    return std::nullopt;
}

ExitStatus importInto(const CurvesImportOptions &options, const ImportedCurves &curves)
{
    FileError error;
    std::optional<Project> project = openProject(options.project, error);
    if (!project)
        return refuse(error);
    if (project->exported)
        return refuse({options.project, "this is an export; import into the project that it was made from"});
    project->drop(project->takeFiles());
    if (!project->unread.empty() && !passes(project->readProblems, false))
        return failureOf(project->readProblems);
    const Symbols symbols = compileProject(*project).symbols;
    const std::optional<CurveOwner> owner = findOwner(*project, options.asset, symbols, error);
    if (!owner)
        return refuse(error);
    Asset &asset = *owner->asset;
    std::map<std::string, std::string> fields;
    if (const std::optional<FileError> badRoute = routeCurves(options, curves, fields))
        return refuse(*badRoute);

    Json json = *asset.json;
    std::set<const CurveSlot *> filled;
    std::string summary;
    for (const ImportedCurve &curve : curves) {
        const std::string &name = curve.key.name;
        if (fields[name].empty())
            continue;
        const std::vector<const CurveSlot *> matches = slotsNamed(fields[name], owner->fields);
        if (matches.size() != 1)
            return refuse({options.file, whyNoSingleField(fields[name], owner->fields) + "; say which with --map " +
                                             inQuotes(name + "=FIELD") + ", or leave FIELD empty to skip the curve"});
        const CurveSlot &slot = *matches.front();
        if (!filled.insert(&slot).second)
            return refuse({options.file, "two curves would go to " + slot.name});
        const CurveFit fit = fitCurve(curve, slot, options.over, symbols);
        if (const std::optional<FileError> misfit = misfitOf(fit, options.file))
            return refuse(*misfit);
        setField(json, asset.kind, slot.pointer, curveSlotJson(fit.over, curve.value), owner->resolved);
        summary.append("  ").append(name).append(" -> ").append(slot.name);
        summary.append(fit.over.empty() ? "" : ", over ").append(fit.over).append("\n");
    }

    asset = withJson(asset, std::move(json));
    if (!passes(compileProject(*project).diagnostics, false)) {
        std::cerr << "Nothing was imported, because the project would have these errors.\n";
        return Failed;
    }
    if (const std::optional<FileError> failure = writeFiles({{asset.file, encodedLike(asset.file, *asset.text)}}))
        return refuse(*failure);
    std::cerr << "Imported " << counted(filled.size(), "curve") << " into " << asset.file << ":\n" << summary;
    return Success;
}

ExitStatus runCurvesImport(const CurvesImportOptions &options)
{
    FileError error;
    const std::optional<std::string> text = readTextFile(options.file, error);
    if (!text)
        return refuse(error);
    Diagnostics diagnostics;
    const ImportedCurves curves = readCurveTable(*text, options.file, options.table, diagnostics);
    const bool isWhole = passes(diagnostics, false);
    if (!options.project.empty()) {
        if (isWhole)
            return importInto(options, curves);
        std::cerr << "Nothing was imported.\n";
    } else if (!curves.empty()) {
        // The names are distinct, and looking each up first would take quadratic time.
        Json::object_t values;
        const Symbols builtIn;
        for (const ImportedCurve &curve : curves) {
            const CurveFit fit = fitCurve(curve, {}, options.over, builtIn);
            if (const std::optional<FileError> misfit = misfitOf(fit, options.file))
                return refuse(*misfit);
            values.emplace_back(curve.key.name, curveSlotJson(fit.over, curve.value));
        }
        std::cout << formatJson(Json(std::move(values)));
    }
    return isWhole ? Success : Failed;
}

ExitStatus writeTable(const CurvesExportOptions &options, const Asset &asset, const std::vector<CurveSlot> &chosen)
{
    Map<Curve> curves;
    std::set<std::string> inputs;
    for (const CurveSlot &slot : chosen) {
        curves.push_back({{slot.name}, slot.value.curve});
        inputs.insert(slot.inputFor({}));
    }
    const CurveTableFormat format = options.format.value_or(
        hasExtension(options.file, ".json") ? CurveTableFormat::TableJson : CurveTableFormat::TableCsv);
    WrittenCurveTable table = writeCurveTable(curves, format);
    if (inputs.size() > 1)
        table.losses.emplace_back("the curves read different inputs, which a table does not tell; choose with --over");
    if (!table.refusal.empty()) {
        std::cerr << "jibarm: " << asset.file << ": " << table.refusal << '\n';
        return Failed;
    }

    if (options.file.empty())
        std::cout << table.text;
    else if (const std::optional<FileError> error = writeFiles({{options.file, table.text}}))
        return refuse(*error);
    Diagnostics warnings;
    for (const std::string &loss : table.losses)
        warnings.push_back(
            {.file = asset.file, .severity = Severity::Warning, .code = "curve-detail-lost", .message = loss});
    passes(warnings, false);
    return Success;
}

ExitStatus runCurvesExport(const CurvesExportOptions &options)
{
    if (const std::optional<FileError> misnamed = misnamedOutput(options.file, {".csv", ".json"}))
        return refuse(*misnamed);
    if (const Likeness::Owner owner = likenessOf(options.file).owner;
        std::filesystem::is_regular_file(options.file) &&
        (owner == Likeness::Owner::Source || owner == Likeness::Owner::Export))
        return refuse({options.file, "the table would overwrite this asset; choose another file"});
    FileError error;
    std::optional<Project> project = openProject(options.project, error);
    if (!project)
        return refuse(error);
    project->drop(project->takeFiles());
    const Compiled compiled = compileProject(*project);
    if (!compiled.cameras) {
        passes(compiled.diagnostics, false);
        return failureOf(compiled.diagnostics);
    }
    std::optional<CurveOwner> owner = findOwner(*project, options.asset, compiled.symbols, error);
    if (!owner)
        return refuse(error);

    std::vector<CurveSlot> chosen;
    for (const std::string &field : options.fields) {
        const size_t before = chosen.size();
        for (CurveSlot slot : owner->fields) {
            // A field that is asked for by name comes even as a constant, so that an offset keeps its three columns.
            if (!slot.hasCurve())
                slot.value.curve.keys = {{0, slot.value.constant}};
            if (isWithinTag(slot.name, field) && slot.value.output.name.empty() &&
                std::ranges::count(chosen, slot.name, &CurveSlot::name) == 0)
                chosen.push_back(std::move(slot));
        }
        if (chosen.size() == before)
            return refuse({owner->asset->file, "there is no curve or constant at " + inQuotes(field) +
                                                   suggestion(field, namesOf(owner->fields))});
    }
    if (options.fields.empty())
        std::ranges::copy_if(owner->fields, std::back_inserter(chosen), &CurveSlot::hasCurve);
    if (!options.over.empty())
        std::erase_if(chosen, [&](const CurveSlot &slot) { return slot.value.over.name != options.over; });
    return writeTable(options, *owner->asset, chosen);
}

void addFormat(CLI::App &command, std::optional<CurveTableFormat> &format, const std::string &help)
{
    addChoice<CurveTableFormat>(command, "--format", format, {"table_csv", "table_json", "key_csv"}, help);
}

CLI::Option *addAsset(CLI::App &command, std::string &asset)
{
    return command.add_option("--asset", asset, "A mode's, graph's or other asset's id, KIND/ID, or \"project\"")
        ->type_name("ID");
}

void addImport(CLI::App &curves, Action &action)
{
    auto [command, options] =
        addCommand(curves, action, "import",
                   "Put a curve table or an Unreal curve into an asset, or print it as values", runCurvesImport);
    addPath(command, "FILE", options.file, "A CSV or JSON table, or a CurveFloat or CurveVector as JSON")->required();
    addFormat(command, options.table.format, "The default tells it from the text");
    addChoice<Interpolation>(command, "--interp", options.table.interpolation, {"constant", "linear", "cubic"},
                             "The default is a curve asset's own, and linear for a table");
    command
        .add_option("--over", options.over,
                    "The parameter to read; the default is the table's, the field's own, or pitch")
        ->type_name("NAME");
    CLI::Option *into = addPath(command, "--into", options.project, "The project whose asset gets the curves");
    into->needs(addAsset(command, options.asset)->needs(into));
    command.add_option("--map", options.routes, "Where a curve goes, if its name does not say; no FIELD skips it")
        ->type_name("CURVE=FIELD")
        ->allow_extra_args(false)
        ->needs(into);
}

void addCurveExport(CLI::App &curves, Action &action)
{
    auto [command, options] =
        addCommand(curves, action, "export", "Write an asset's curves as an Unreal curve table", runCurvesExport);
    addProject(command, options.project);
    addAsset(command, options.asset)->required();
    command.add_option("--field", options.fields, "Only this field and those in it, such as arm.offset")
        ->type_name("FIELD")
        ->allow_extra_args(false);
    command.add_option("--over", options.over, "Only the curves that read this parameter")->type_name("NAME");
    addFormat(command, options.format, "The default is table_csv, or table_json for a .json file");
    addPath(command, "-o,--output", options.file, "The .csv or .json file to write; the default is standard output");
}

} // namespace

void addCurveCommands(CLI::App &app, Action &action)
{
    CLI::App &curves = *app.add_subcommand("curves", "Exchange curves with other tools")->require_subcommand(1);
    addImport(curves, action);
    addCurveExport(curves, action);
}

} // namespace jibarm::cli
