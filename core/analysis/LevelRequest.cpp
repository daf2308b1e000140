#include "analysis/LevelRequest.h"

namespace jibarm {

std::optional<Scenery> loadScenery(const Compiled &project, const LevelRequest &request, const Take &take,
                                   LevelError &error)
{
    const LevelEntry *known = project.level(request.level.empty() ? take.level.name : request.level);
    if (request.none || (!known && request.level.empty()))
        return Scenery{};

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
    return Scenery{std::move(result.level), settings.colorScale};
}

} // namespace jibarm
