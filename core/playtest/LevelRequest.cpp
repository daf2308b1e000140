#include "playtest/LevelRequest.h"

namespace jibarm {

std::optional<Scenery> loadScenery(const Compiled &project, const LevelRequest &request, const Take &take,
                                   LevelError &error)
{
    const LevelEntry *known = project.level(request.level.empty() ? take.level.name : request.level);
    if (request.none)
        return Scenery{.hasLayout = false};
    // An export's level has a layout and no mesh.
    const std::string id = known ? known->settings.id : "";
    if (known ? known->settings.file.empty() && known->settings.files.empty() : request.level.empty())
        return Scenery{.levelId = id};

    LevelSettings settings = known ? known->settings : LevelSettings{.file = request.level};
    // A spawn is in centimeters, so it would be somewhere else in a level of another size or way up.
    if ((request.scale && request.scale != settings.scale) || (request.up && request.up != settings.up))
        settings.spawn.reset();
    settings.scale = request.scale ? request.scale : settings.scale;
    settings.up = request.up ? request.up : settings.up;
    LevelResult result = loadLevel(settings, known ? meshFolder(*known) : "",
                                   project.cameras ? project.cameras->project.character : CharacterSettings());
    if (!result.level) {
        error = result.error;
        return std::nullopt;
    }
    return Scenery{std::move(result.level), id, true, known != nullptr};
}

} // namespace jibarm
