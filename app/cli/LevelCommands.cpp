#include "app/cli/Arguments.h"
#include "project/JsonFormat.h"
#include "runtime/fields/Codec.h"

#include <algorithm>
#include <iostream>

namespace jibarm::cli {

namespace {

struct LevelOptions
{
    LevelRequest request;
    ReportFormat format = ReportFormat::Text;
};

/// Levels are stored in single precision, so more digits would be noise.
Vec3 rounded(const Vec3 &point)
{
    return glm::round(point * 1e4) / 1e4;
}

std::string pointText(const Vec3 &point)
{
    const Vec3 shown = glm::round(point * 10.0) / 10.0;
    return numberText(shown.x) + ", " + numberText(shown.y) + ", " + numberText(shown.z);
}

ExitStatus runLevel(const LevelOptions &options)
{
    LevelError error;
    const std::optional<Scenery> scenery = loadScenery({}, options.request, {}, error);
    if (!scenery)
        return reportLevelError(error, options.format);
    const Level &level = *scenery->level;
    const LevelMesh &mesh = level.mesh();
    const char *up = mesh.up == UpAxis::Y ? "y" : "z";
    const auto leftOut = std::size_t(std::ranges::count_if(mesh.objects, &LevelObject::isLeftOut));
    const std::size_t objects = mesh.objects.size() - leftOut;
    passes(doubtsAboutLevel(*scenery), false);
    if (options.format == ReportFormat::Json) {
        Json warnings = Json::array();
        for (const LevelError &warning : mesh.warnings)
            warnings.push_back(warning.message);
        const auto point = [](const Vec3 &v) { return Codec<Vec3>::write(rounded(v), {}); };
        std::cout << formatJson({{"triangles", mesh.placedTriangles},
                                 {"min", point(mesh.min)},
                                 {"max", point(mesh.max)},
                                 {"spawn", point(level.spawn())},
                                 {"objects", objects},
                                 {"leftOut", leftOut},
                                 {"scale", numberJson(mesh.scale)},
                                 {"up", up},
                                 {"warnings", warnings}});
    } else {
        std::cout << "triangles  " << mesh.placedTriangles << "\nobjects    " << objects
                  << (leftOut > 0 ? ", and " + std::to_string(leftOut) + " left out" : "") << "\nscale      "
                  << numberText(mesh.scale) << " cm per unit, " << up << " up\nsize       "
                  << pointText(mesh.max - mesh.min) << " cm\nmin        " << pointText(mesh.min) << "\nmax        "
                  << pointText(mesh.max) << "\nspawn      " << pointText(level.spawn()) << '\n';
    }
    return Success;
}

} // namespace

void addLevelCommands(CLI::App &app, Action &action)
{
    auto [command, options] =
        addCommand(app, action, "level", "Import a level, and print its size and spawn point", runLevel);
    addPath(command, "FILE", options.request.level, "An OBJ, glTF, GLB, FBX or DAE file")->required();
    addUnits(command, options.request);
    addChoice<ReportFormat>(command, "--format", options.format, {"text", "json"}, "The default is text");
}

} // namespace jibarm::cli
