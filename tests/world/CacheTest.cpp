#include "support/Check.h"
#include "support/Files.h"
#include "support/Main.h"
#include "support/Process.h"
#include "world/HardLevels.h"
#include "world/Level.h"
#include "world/import/CacheFolder.h"

#include <fstream>
#include <future>
#include <map>
#include <random>
#include <set>

using namespace jibarm;
using namespace jibarm::test;
namespace fs = std::filesystem;

namespace {

/// All that a level answers with, or its error.
std::string summaryOf(const LevelResult &result)
{
    if (!result.level)
        return result.error.message;
    const LevelMesh &mesh = result.level->mesh();
    const Vec3 spawn = result.level->spawn();
    Hasher hasher;
    hasher.add(mesh.vertices.data(), mesh.vertices.size() * sizeof(Vec3)).add(&spawn, sizeof spawn);
    hasher.add(mesh.triangles.data(), mesh.triangles.size() * sizeof(Face));
    for (const LevelObject &object : mesh.objects)
        hasher.addText(object.name).add(&object.surfaces[0].color, sizeof(Vec3));
    for (const LevelError &warning : mesh.warnings)
        hasher.addText(warning.file).addText(warning.message);
    for (int i = 0; i < 50; ++i) {
        const Vec3 over = lerp(mesh.min, mesh.max, i / 50.0);
        const auto hit = result.level->cameraCollision().sweep(over + worldUp * 900.0, over - worldUp * 900.0, 5, {});
        hasher.addNumber(hit ? hit->fraction : 2);
    }
    return std::to_string(hasher.result());
}

/// A floor just large enough to be kept, and a deck above it. With no last line end, it loads with a warning.
std::string largeObj()
{
    constexpr int side = 160;
    std::string text = "mtllib paint.mtl\no Floor\nusemtl paint\n";
    for (int i = 0; i < side * side; ++i)
        text += "v " + std::to_string(i / side) + " 0 " + std::to_string(i % side) + "\n";
    for (int i = 1; i < side * (side - 1); ++i) {
        for (const int corner : {i, i + 1, i + side + 1, i + side}) {
            if (i % side != 0)
                text += (corner == i ? "\nf " : " ") + std::to_string(corner);
        }
    }
    return text + "\no Deck\nv -9 1 -9\nv -9 1 400\nv 400 1 -9\nf -3 -2 -1";
}

} // namespace

class CacheTest : public QObject
{
    Q_OBJECT

    /// The importer is a script that counts its runs.
    size_t imports() const { return contentsOf(m_scratch->path("runs")).size(); }
    std::vector<fs::path> entries() const
    {
        std::error_code missing;
        return {fs::directory_iterator(m_scratch->path("cache"), missing), {}};
    }
    std::string load(const LevelSettings &settings, const CharacterSettings &character = {}) const
    {
        return summaryOf(loadLevel(settings, m_scratch->path(), character));
    }
    std::string loadAfresh(const LevelSettings &settings, const CharacterSettings &character = {}) const
    {
        qputenv("JIBARM_CACHE", "off");
        std::string summary = load(settings, character);
        qputenv("JIBARM_CACHE", m_scratch->path("cache").c_str());
        return summary;
    }

    std::optional<Scratch> m_scratch;
    const std::string m_importer = qgetenv("JIBARM_IMPORTER").toStdString();
    const LevelSettings m_grid{.file = "grid.gltf"};

private slots:
    void init()
    {
        m_scratch.emplace();
        const fs::path script =
            m_scratch->write("importer", "#!/bin/sh\nprintf x >> '" + m_scratch->path("runs").string() + "'\nexec '" +
                                             m_importer + "' \"$@\"\n");
        permissions(script, fs::perms::owner_all);
        qputenv("JIBARM_IMPORTER", script.c_str());
        qputenv("JIBARM_CACHE", m_scratch->path("cache").c_str());
        const GridGltf grid = gridGltf(160);
        m_scratch->write("grid.bin", grid.buffer);
        m_scratch->write("grid.gltf", grid.json);
    }

    void aLargeLevelIsImportedOnce()
    {
        m_scratch->write("floor.obj", largeObj());
        const LevelSettings both{.files = {"grid.gltf", "floor.obj"}};
        const std::string first = load(both);
        QCOMPARE(entries().size(), 4U);
        QCOMPARE(load(both), first);
        QCOMPARE(imports(), 2U);
        QCOMPARE(loadLevel(both, m_scratch->path()).level->mesh().warnings.size(), 1U);
        QCOMPARE(loadAfresh(both), first);
        QCOMPARE(imports(), 4U);
    }

    void aPathMayBeSpelledInAnyWay()
    {
        fs::create_directory(m_scratch->path("deep"));
        fs::create_directory_symlink(m_scratch->path(), m_scratch->path("linked"));
        const std::string first = load(m_grid);
        for (const char *file : {"./grid.gltf", "deep/../grid.gltf", "linked/grid.gltf"})
            QCOMPARE(load({.file = file}), first);
        QCOMPARE(imports(), 1U);
    }

    void theFolderIsNamedAsPeopleWouldTypeIt()
    {
        const auto keeps = [](const char *named) {
            qputenv("JIBARM_CACHE", named);
            CacheFolder::chosen().write(1, [](const ByteWriter &) { return true; });
            return CacheFolder::chosen().read(1, [](const ByteReader &) { return true; });
        };
        for (const char *off : {"OFF", "0", "false", "no", "none"})
            QVERIFY(!keeps(off));
        qputenv("HOME", m_scratch->path().c_str());
        QVERIFY(keeps("~/cache"));
        QCOMPARE(entries().size(), 1U);
    }

    void aSmallLevelLeavesNothing()
    {
        m_scratch->write("deck.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
        QVERIFY(loadLevel({.file = "deck.obj"}, m_scratch->path()).level);
        QVERIFY(!fs::exists(m_scratch->path("cache")));
    }

    void aBufferThatChangesIsNoticedWhateverItsDate()
    {
        const std::string before = load(m_grid);
        const fs::path buffer = m_scratch->path("grid.bin");
        const fs::file_time_type date = fs::last_write_time(buffer);
        const float moved = -7;
        std::fstream(buffer, std::ios::in | std::ios::out | std::ios::binary)
            .write(reinterpret_cast<const char *>(&moved), sizeof moved);
        fs::last_write_time(buffer, date);
        const std::string after = load(m_grid);
        QVERIFY(after != before);
        QCOMPARE(after, loadAfresh(m_grid));

        fs::remove(buffer);
        VERIFY_CONTAINS(load(m_grid).c_str(), "is missing");
    }

    void everythingThatALevelIsMadeFromCounts()
    {
        m_scratch->write("floor.obj", largeObj());
        LevelSettings settings{.file = "floor.obj"};
        CharacterSettings character;
        const std::vector<std::function<void()>> changes{
            [] {},
            [&] {
                settings.marks = {{"Deck", ObjectMark::VisualOnly}};
            },
            [&] {
                settings.marks = {{"Deck", ObjectMark::CameraOnly}};
            },
            [&] { m_scratch->write("paint.mtl", "newmtl paint\nKd 1 0 0\n"); },
            [&] { settings.marks = {}, settings.scale = 120; },
            [&] { settings.up = UpAxis::Z; },
        };
        std::set<std::string> seen;
        for (const std::function<void()> &change : changes) {
            change();
            const std::string summary = load(settings, character);
            QCOMPARE(summary, loadAfresh(settings, character));
            QVERIFY(seen.insert(summary).second);
        }

        settings.up.reset();
        load(settings, character);
        const size_t entriesBefore = entries().size();
        const size_t importsBefore = imports();
        character.halfHeight = 45;
        load(settings, character);
        QCOMPARE(entries().size(), entriesBefore + 1);
        QCOMPARE(imports(), importsBefore);
    }

    void damagedEntriesAreMadeAgain()
    {
        const std::string right = load(m_grid);
        std::mt19937 random(1);
        for (int round = 0; round < 4; ++round) {
            std::map<fs::path, std::string> whole;
            for (const fs::path &entry : entries()) {
                std::string bytes = whole[entry] = contentsOf(entry);
                if (round == 0)
                    bytes.resize(bytes.size() / 2);
                else
                    bytes[round == 1 ? 1 : random() % bytes.size()] ^= 1;
                std::ofstream(entry, std::ios::binary) << bytes;
            }
            QCOMPARE(load(m_grid), right);
            for (const auto &[entry, bytes] : whole)
                QVERIFY(contentsOf(entry) == bytes);
        }
    }

    void aFolderThatCannotBeWrittenOnlyCostsTime()
    {
        const std::string right = loadAfresh(m_grid);
        m_scratch->write("cache", "a file in the way");
        QCOMPARE(load(m_grid), right);
        QCOMPARE(contentsOf(m_scratch->path("cache")), "a file in the way");
    }

    void loadsAtTheSameTimeAgree()
    {
        std::future<std::string> other = std::async(std::launch::async, [&] { return load(m_grid); });
        const std::string own = load(m_grid);
        QCOMPARE(other.get(), own);
        QCOMPARE(load(m_grid), own);
        QCOMPARE(entries().size(), 3U);
    }

    void theEntryUnusedLongestMakesRoom()
    {
        const fs::path foreign = m_scratch->write("cache/notes.txt", std::string(5000, 'x'));
        const CacheFolder folder(m_scratch->path("cache"), 2500);
        std::string bytes(1000, 'a');
        const auto has = [&](Fingerprint key) {
            return folder.read(key, [&](const ByteReader &read) { return read(bytes.data(), bytes.size()); });
        };
        const auto add = [&](Fingerprint key) {
            for (const fs::path &entry : entries())
                fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1));
            if (key == 3)
                has(1);
            folder.write(key, [&](const ByteWriter &write) { return write(bytes.data(), bytes.size()); });
        };
        for (const Fingerprint key : {1, 2, 3})
            add(key);
        QVERIFY(has(1) && !has(2) && has(3));
        QVERIFY(fs::exists(foreign));
    }
};

JIBARM_TEST(level_cache, CacheTest)
#include "CacheTest.moc"
