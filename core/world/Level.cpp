#include "world/Level.h"

#include "world/Spawn.h"
#include "world/import/Import.h"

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

} // namespace

Level::Level(LevelMesh mesh, const LevelSettings &settings, const CharacterSettings &character)
    : m_mesh(marked(std::move(mesh), settings.marks)), m_tree(m_mesh), m_cameraCollision(m_tree), m_solids(m_tree),
      m_spawn(settings.spawn ? *settings.spawn : findSpawn(m_tree, character)), m_spawnYaw(settings.spawnYaw)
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
    std::vector<std::string> files = settings.files;
    if (!settings.file.empty())
        files.insert(files.begin(), settings.file);
    if (files.empty())
        return {.error = {.message = "the level names no mesh; set \"file\" to an OBJ, glTF, GLB, FBX or DAE file"}};

    std::optional<LevelMesh> mesh;
    for (const std::string &file : files) {
        if (isCanceled && isCanceled())
            return {.error = {.file = file, .message = "the import was canceled"}};
        ImportResult imported = importMesh(folder / file, settings.scale, settings.up);
        if (!imported.mesh)
            return {.error = imported.error};
        if (mesh)
            mesh->append(*imported.mesh);
        else
            mesh = std::move(imported.mesh);
    }
    return {std::make_shared<const Level>(std::move(*mesh), settings, character)};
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
