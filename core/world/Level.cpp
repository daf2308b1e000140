#include "world/Level.h"

#include "runtime/support/Text.h"
#include "world/LevelLimits.h"
#include "world/Spawn.h"
#include "world/import/LevelCache.h"

namespace jibarm {

namespace {

std::size_t afterCharacter(std::string_view utf8, std::size_t at)
{
    ++at;
    while (at < utf8.size() && (utf8[at] & 0xc0) == 0x80)
        ++at;
    return at;
}

bool matches(std::string_view pattern, std::string_view name)
{
    std::size_t inPattern = 0;
    std::size_t inName = 0;
    std::size_t afterStar = 0;
    std::size_t starEnd = 0;
    while (inName < name.size()) {
        const char wanted = inPattern < pattern.size() ? pattern[inPattern] : '\0';
        if (wanted == '*') {
            afterStar = ++inPattern;
            starEnd = inName;
        } else if (wanted != '\0' && (wanted == '?' || wanted == name[inName])) {
            inName = wanted == '?' ? afterCharacter(name, inName) : inName + 1;
            ++inPattern;
        } else if (afterStar > 0) {
            inName = starEnd = afterCharacter(name, starEnd);
            inPattern = afterStar;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', inPattern) == std::string_view::npos;
}

LevelMesh marked(LevelMesh mesh, const std::vector<MarkRule> &rules)
{
    for (LevelObject &object : mesh.objects) {
        for (const MarkRule &rule : rules) {
            if (matches(rule.pattern, object.name))
                object.mark = rule.mark;
        }
    }
    return mesh;
}

/// Files often declare the wrong unit, and OBJ declares none.
std::optional<std::string> doubtAboutSize(const LevelMesh &mesh, bool hasOwnScale, const CharacterSettings &character)
{
    const Vec3 size = mesh.max - mesh.min;
    const double longest = std::max({size.x, size.y, size.z});
    const double smallest = 2 * character.halfHeight;
    // Whoever states a scale may well mean an open world.
    const double largest = hasOwnScale ? 100e5 : 5e5;
    if (longest >= smallest && longest <= largest)
        return std::nullopt;

    const bool isSmall = longest < smallest;
    int powerOfTen = isSmall ? 2 : -2;
    while (isSmall ? longest * std::pow(10.0, powerOfTen) < smallest : longest * std::pow(10.0, powerOfTen) > 5e5)
        powerOfTen += isSmall ? 1 : -1;
    const auto brief = [](double number) {
        const double shift = std::pow(10.0, std::max(0.0, 2 - std::floor(std::log10(number))));
        return numberText(std::round(number * shift) / shift);
    };
    return "the level is " +
           (isSmall ? brief(longest) + " cm across, smaller than the character" : brief(longest / 1e5) + " km across") +
           ", so its scale of " + brief(mesh.scale) + " cm per unit is probably wrong; try a scale of " +
           brief(mesh.scale * std::pow(10.0, powerOfTen));
}

LevelResult loadFiles(const std::vector<std::filesystem::path> &files, const LevelSettings &settings,
                      const CharacterSettings &character, const std::function<bool()> &isCanceled)
{
    std::optional<LevelMesh> mesh;
    LevelCounts counts;
    LevelCache cache;
    for (const std::filesystem::path &file : files) {
        ImportResult imported = cache.meshOf(file, settings.scale, settings.up, isCanceled);
        if (!imported.mesh)
            return {.error = imported.error};
        counts.triangles += imported.mesh->placedTriangles;
        counts.vertices += imported.mesh->vertices.size();
        counts.objects += imported.mesh->objects.size();
        if (const std::optional<std::string> excess = counts.excess())
            return {.error = {.file = file.string(), .message = "with this file, " + *excess}};
        if (mesh)
            mesh->append(*imported.mesh);
        else
            mesh = std::move(imported.mesh);
    }
    if (const std::optional<std::string> doubt = doubtAboutSize(*mesh, settings.scale.has_value(), character))
        mesh->warnings.push_back({.file = files.front().string(), .message = *doubt});
    return {std::make_shared<const Level>(std::move(*mesh), settings, character, &cache)};
}

} // namespace

Level::Level(LevelMesh mesh, const LevelSettings &settings, const CharacterSettings &character, const LevelCache *cache)
    : m_mesh(marked(std::move(mesh), settings.marks)),
      m_tree(m_mesh, cache ? cache->hierarchyOf(m_mesh) : buildHierarchy(m_mesh)), m_cameraCollision(m_tree),
      m_solids(m_tree), m_spawn(settings.spawn ? *settings.spawn
                                : cache        ? cache->spawnIn(m_tree, Walker(character))
                                               : findSpawn(m_tree, Walker(character))),
      m_spawnYaw(settings.spawnYaw)
{}

std::vector<ObjectId> Level::objectsMatching(std::string_view pattern) const
{
    std::vector<ObjectId> found;
    for (ObjectId id = 0; id < m_mesh.objects.size(); ++id) {
        if (matches(pattern, m_mesh.objects[id].name))
            found.push_back(id);
    }
    return found;
}

LevelResult loadLevel(const LevelSettings &settings, const std::filesystem::path &folder,
                      const CharacterSettings &character, const std::function<bool()> &isCanceled)
{
    std::vector<std::filesystem::path> files;
    if (!settings.file.empty())
        files.push_back(folder / settings.file);
    for (const std::string &file : settings.files)
        files.push_back(folder / file);
    if (files.empty())
        return {.error = {.message = "the level names no mesh; set \"file\" to an OBJ, glTF, GLB, FBX or DAE file"}};
    try {
        return loadFiles(files, settings, character, isCanceled);
    } catch (const std::bad_alloc &) {
        return {
            .error = {.file = files.front().string(),
                      .message = "there is not enough memory for this level; export a simpler mesh or a part of it"}};
    }
}

std::shared_ptr<const Level> flatGround(double z)
{
    constexpr double reach = 1e8;
    const Vec3 corners[] = {{-reach, -reach, z}, {reach, -reach, z}, {reach, reach, z}, {-reach, reach, z}};
    const Face faces[] = {{0, 1, 2}, {0, 2, 3}};
    LevelMesh mesh{.objects = {{"Ground", ObjectMark::Ignored}}};
    mesh.addSurface(corners, faces);
    return std::make_shared<const Level>(std::move(mesh), LevelSettings{.spawn = Vec3(0, 0, z)});
}

} // namespace jibarm
