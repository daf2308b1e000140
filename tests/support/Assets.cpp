#include "support/Assets.h"

#include "project/Project.h"
#include "support/Files.h"

namespace jibarm::test {

namespace {

void requireNoErrors(const Diagnostics &diagnostics)
{
    for (const Diagnostic &diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::Error)
            qFatal("%s", toText(diagnostic).c_str());
    }
}

} // namespace

std::string assetText(const std::string &kind, const std::string &id, const std::string &fields)
{
    return R"({"kind": ")" + kind + R"(", "version": 1, )" + (id.empty() ? "" : R"("id": ")" + id + R"(", )") + "\n" +
           fields + "}";
}

std::string mode(const std::string &id, const std::string &fields)
{
    return assetText("mode", id, fields);
}

std::string project(const std::string &fields)
{
    return assetText("project", {}, fields);
}

Compiled compileTexts(const std::vector<std::string> &texts)
{
    Diagnostics diagnostics;
    std::vector<Asset> assets;
    for (size_t i = 0; i < texts.size(); ++i) {
        const AssetFile file = readAssets(texts[i], std::to_string(i) + ".json", diagnostics);
        assets.insert(assets.end(), file.assets.begin(), file.assets.end());
    }
    Compiled compiled = compile(assets);
    compiled.diagnostics.insert(compiled.diagnostics.begin(), diagnostics.begin(), diagnostics.end());
    return compiled;
}

std::shared_ptr<const CameraSet> camerasOf(const std::vector<std::string> &texts)
{
    const Compiled compiled = compileTexts(texts);
    requireNoErrors(compiled.diagnostics);
    return compiled.cameras;
}

Take takeOf(const CameraSet &cameras, const std::string &fields)
{
    Diagnostics diagnostics;
    const AssetFile file = readAssets(assetText("take", "take", fields), "take.json", diagnostics);
    requireNoErrors(diagnostics);
    Take take = compileTake(file.assets.at(0), cameras.symbols, diagnostics);
    requireNoErrors(diagnostics);
    return take;
}

void setParameter(Camera &camera, std::string_view name, double number)
{
    const Symbols &symbols = camera.assets().symbols;
    const Parameter &parameter = symbols.parameters().at(symbols.find(NameKind::Parameter, name));
    const Outcome outcome = apply(camera, requests::setting(name, parameter.scalarOf(parameter.confine(number))));
    if (outcome.status != Status::Ok)
        qFatal("%s", outcome.problem.c_str());
}

std::vector<std::string> templateTexts(const std::string &name, const Json &projectPatch)
{
    std::vector<std::string> texts;
    for (const std::filesystem::path &file : scanFolder(sourcePath("resources/templates/" + name)).jsonFiles) {
        Json json = Json::parse(contentsOf(file));
        if (file.filename() == projectFileName)
            json.merge_patch(projectPatch);
        texts.push_back(json.dump());
    }
    return texts;
}

} // namespace jibarm::test
