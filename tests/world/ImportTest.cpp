#include "support/Check.h"
#include "support/Files.h"
#include "support/Main.h"
#include "world/Fixtures.h"
#include "world/Scenes.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

const std::filesystem::path assimpModels = "/usr/share/assimp/models";

Triangle triangleOf(const LevelMesh &mesh, std::size_t index)
{
    const Face &face = mesh.triangles.at(index);
    return {mesh.vertices[face[0]], mesh.vertices[face[1]], mesh.vertices[face[2]]};
}

/// Positive for a closed surface whose faces point outward.
double volumeOf(const LevelMesh &mesh, const Surface &surface)
{
    double volume = 0;
    for (std::size_t i = 0; i < surface.triangleCount; ++i) {
        const Triangle triangle = triangleOf(mesh, surface.firstTriangle + i);
        volume += glm::dot(triangle.a, glm::cross(triangle.b, triangle.c)) / 6;
    }
    return volume;
}

} // namespace

class ImportTest : public QObject
{
    Q_OBJECT

    LevelResult load(const std::string &name, const std::string &contents, LevelSettings settings = {})
    {
        m_scratch.write(name, contents);
        settings.file = name;
        return loadLevel(settings, m_scratch.path());
    }

    Scratch m_scratch;

private slots:
    void initTestCase() { m_scratch.write("a b.bin", gltfBuffer()); }

    void unitsAndAxes_data()
    {
        QTest::addColumn<std::string>("name");
        QTest::addColumn<std::string>("contents");
        QTest::addColumn<LevelSettings>("settings");
        QTest::addColumn<double>("size");
        QTest::addColumn<bool>("zUp");
        const auto row = [](const char *name, const std::string &contents, const LevelSettings &settings, double size,
                            bool zUp) {
            QTest::newRow(name) << std::string(name) << contents << settings << size << zUp;
        };
        const LevelSettings forced{.scale = 3, .up = UpAxis::Z};
        row("plain.obj", objFixture(), {}, 100, false);
        row("FORCED.OBJ", objFixture(), forced, 3, true);
        row("plain.gltf", gltfFixture("a b.bin"), {}, 100, false);
        row("encoded.glTF", gltfFixture("a%20b.bin"), forced, 3, true);
        row("größe.GLB", glbFixture(), {}, 100, false);
        row("meters.dae", daeFixture("1", "Y_UP"), {}, 100, false);
        row("inches.DAE", daeFixture("0.0254", "Z_UP"), {}, 2.54, true);
        row("doubled.dae", daeFixture("0.0254", "Z_UP"), {.scale = 200, .up = UpAxis::Y}, 5.08, true);
        row("centimeters.fbx", fbxFixture("1", false), {}, 1, false);
        row("inches.FBX", fbxFixture("2.54", true), {}, 2.54, true);
        row("scaled.fbx", fbxFixture("2.54", true), {.scale = 7}, 7, true);
        row("turned.fbx", fbxFixture("100", true), {.up = UpAxis::Y}, 100, false);
    }

    void unitsAndAxes()
    {
        QFETCH(std::string, name);
        QFETCH(std::string, contents);
        QFETCH(LevelSettings, settings);
        QFETCH(double, size);
        QFETCH(bool, zUp);
        const LevelResult result = load(name, contents, settings);
        QVERIFY2(result.level, result.error.message.c_str());
        const LevelMesh &mesh = result.level->mesh();
        COMPARE_NEAR(mesh.min, (zUp ? Vec3(2, 1, -2) : Vec3(-3, 1, 2)) * size, 1e-5);
        COMPARE_NEAR(mesh.max, (zUp ? Vec3(2, 4, 3) : Vec3(2, 4, 2)) * size, 1e-5);
        COMPARE_NEAR(triangleOf(mesh, 0).normal(), zUp ? Vec3(1, 0, 0) : worldUp, 1e-6);
        QCOMPARE(mesh.objects.at(0).name, "Deck");
        // A DAE scene is already in meters and Y up.
        const bool isDae = contents.starts_with("<?xml");
        COMPARE_NEAR(mesh.scale, isDae ? settings.scale.value_or(100) : size, 1e-6);
        const LevelResult unforced = load(name, contents);
        QCOMPARE(mesh.declaredScale, unforced.level->mesh().scale);
        QCOMPARE(mesh.declaredUp, unforced.level->mesh().up);
        QCOMPARE(mesh.up, zUp && !isDae ? UpAxis::Z : UpAxis::Y);
    }

    void placesInstancesAndMirroredNodes()
    {
        const LevelResult result = load("nodes.gltf", gltfFixture("a b.bin", R"([
            {"translation": [10, 0, 0], "children": [1]},
            {"name": "Group", "children": [2, 3, 4]},
            {"name": "Turned", "mesh": 0, "rotation": [0, 1, 0, 0]},
            {"name": "Mirrored", "mesh": 0, "scale": [-2, 1, 1]},
            {"mesh": 0}])"));
        QVERIFY2(result.level, result.error.message.c_str());
        const LevelMesh &mesh = result.level->mesh();
        QCOMPARE(mesh.placedTriangles, 3U);
        const Vec3 firstCorners[] = {{300, 900, 200}, {-300, 800, 200}, {-300, 1100, 200}};
        const std::string names[] = {"Turned", "Mirrored", "Group"};
        for (std::size_t i = 0; i < 3; ++i) {
            QCOMPARE(mesh.objects[i].name, names[i]);
            COMPARE_NEAR(triangleOf(mesh, i).a, firstCorners[i], 1e-6);
            COMPARE_NEAR(triangleOf(mesh, i).normal(), worldUp, 1e-9);
            COMPARE_NEAR(mesh.objects[i].surfaces[0].color, Vec3(0.25, 0.5, 1), 0);
        }
    }

    void keepsColorsAndDropsWhatHasNoArea()
    {
        m_scratch.write("paint.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
        const LevelResult result = load("paint.obj", "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\n"
                                                     "g Sign\nusemtl red\nf 1 2 3 4\nf 1 2 5\nusemtl blue\nf 2 5 3\n"
                                                     "g Wire\nl 1 3\n");
        QVERIFY2(result.level, result.error.message.c_str());
        const LevelMesh &mesh = result.level->mesh();
        QCOMPARE(mesh.placedTriangles, 4U);
        QCOMPARE(mesh.triangles.size(), 3U);
        QCOMPARE(mesh.objects.size(), 1U);
        QCOMPARE(mesh.objects[0].name, "Sign");
        QCOMPARE(mesh.objects[0].surfaces.at(0).triangleCount, 2U);
        COMPARE_NEAR(mesh.objects[0].surfaces.at(0).color, Vec3(1, 0, 0), 0);
        COMPARE_NEAR(mesh.objects[0].surfaces.at(1).color, Vec3(0, 0, 1), 0);
    }

    void joinsSeveralFiles()
    {
        m_scratch.write("more/annex.obj", "v 0 9 0\nv 0 9 9\nv 9 9 0\nf 1 2 3\n");
        const LevelResult result = load("main.glb", glbFixture(), {.files = {"more/annex.obj"}});
        QVERIFY2(result.level, result.error.message.c_str());
        COMPARE_NEAR(result.level->mesh().max, Vec3(200, 900, 900), 1e-9);
        const Collision &collision = result.level->cameraCollision();
        const std::optional<Hit> hit = collision.sweep({-100, 100, 2000}, {-100, 100, 0}, 0, {});
        QVERIFY(hit);
        QCOMPARE(collision.objectName(hit->object), "annex");
    }

    void explainsUnusableFiles_data()
    {
        QTest::addColumn<std::string>("contents");
        QTest::addColumn<QString>("advice");
        const auto row = [](const char *name, const std::string &contents, const char *advice) {
            QTest::newRow(name) << contents << advice;
        };
        row("level.ply", "ply\n", "OBJ, glTF, GLB, FBX or DAE");
        row("empty.obj", "", "no triangles");
        row("points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n", "no triangles");
        row("flat.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "no triangles");
        row("bare.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}]})", "no triangles");
        row("nan.obj", "o Bad\nv 0 0 0\nv nan 0 0\nv 1 1 0\nv 0 1 0\nv -1 1 0\nf 1 2 3 4 5\n",
            "\"Bad\" has a coordinate");
        row("infinite.obj", "v 0 0 0\nv 1e99 0 0\nv 0 1 0\nf 1 2 3\n", "not finite");
        row("index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "not a valid .obj file");
        row("lost.gltf", gltfFixture("lost.bin"), "\"lost.bin\" is missing");
        row("misnamed.glb", "ply\nformat ascii 1.0\nelement vertex 3\n", "not a valid .glb file");
        row("pointer.fbx", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull");
        row("zipped.dae", "PK\x03\x04 and so on", "unpack it");
        row("short.glb", glbFixture().substr(0, 100), "cut short");
        row("vertex.obj", objFixture() + "v 1 2", "cut short");
        row("face.obj", objFixture() + "f 1 2", "cut short");
        row("corner.obj", objFixture() + "vn 0 1 0\nf 1//1 2//1 3/", "cut short");
        row("unit.fbx", fbxFixture("-1", false), "scale must be above 0");
    }

    void explainsUnusableFiles()
    {
        QFETCH(std::string, contents);
        QFETCH(QString, advice);
        const LevelResult result = load(QTest::currentDataTag(), contents);
        QVERIFY(!result.level && !result.error.cannotOpen);
        QCOMPARE(result.error.file, m_scratch.path(QTest::currentDataTag()).string());
        QVERIFY2(QString::fromStdString(result.error.message).contains(advice), result.error.message.c_str());
    }

    void warnsOfDoubtfulFiles_data()
    {
        QTest::addColumn<std::string>("contents");
        QTest::addColumn<LevelSettings>("settings");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char *name, const std::string &contents, const LevelSettings &settings,
                            const char *warning) { QTest::newRow(name) << contents << settings << warning; };
        const std::string wide = "v 0 0 0\nv 8000 0 0\nv 0 0 1\nf 1 2 3\n";
        row("fine.obj", objFixture() + "# the end", {}, "");
        row("relative.obj", objFixture() + "v 0 0 0\nf -1 -2 -3\n", {}, "");
        row("tiny.fbx", fbxFixture("1", false), {},
            "5 cm across, smaller than the character, so its scale of 1 cm per unit is probably wrong; try a scale of "
            "100");
        row("vast.obj", wide, {}, "8 km across, so its scale of 100 cm per unit is probably wrong; try a scale of 1");
        row("meant.obj", wide, {.scale = 100}, "");
        row("absurd.obj", wide, {.scale = 1e5}, "try a scale of 10");
        row("between.obj", objFixture() + "o Next\nv 0 0 0\n", {}, "copy or export it again");
        row("unended.obj", objFixture() + "f 3 2 1", {}, "copy or export it again");
    }

    void warnsOfDoubtfulFiles()
    {
        QFETCH(std::string, contents);
        QFETCH(LevelSettings, settings);
        QFETCH(QString, warning);
        const LevelResult result = load(QTest::currentDataTag(), contents, settings);
        QVERIFY2(result.level, result.error.message.c_str());
        const std::vector<LevelError> &warnings = result.level->mesh().warnings;
        QCOMPARE(warnings.size(), warning.isEmpty() ? 0U : 1U);
        for (const LevelError &found : warnings) {
            QCOMPARE(found.file, m_scratch.path(QTest::currentDataTag()).string());
            QVERIFY2(found.message.ends_with(warning.toStdString()), found.message.c_str());
        }
    }

    void readsFilesAsToolsLeaveThem_data()
    {
        QTest::addColumn<std::string>("contents");
        const auto row = [](const char *name, const std::string &contents) { QTest::newRow(name) << contents; };
        const std::string bare = objFixture().substr(objFixture().find('v'));
        const auto asUtf16 = [](const std::string &ascii) {
            std::string wide = "\xFF\xFE";
            for (const char c : ascii)
                wide.append({c, '\0'});
            return wide;
        };
        std::string dae = daeFixture("1", "Y_UP");
        row("wide.dae", asUtf16(dae));
        row("spaced.dae",
            dae.insert(dae.find("<library_geometries>"), R"(<library_effects><effect id="e"><profile_COMMON>
            <technique sid="t"><blinn><emission><color>  0 0 0 1  </color></emission></blinn></technique>
            </profile_COMMON></effect></library_effects>)"));
        row("marked.obj", "\xEF\xBB\xBF" + bare);
        row("wide.obj", asUtf16(bare));
        row("marked.gltf", "\xEF\xBB\xBF" + gltfFixture("a b.bin"));
        row("100% 地图.obj", bare);
        row("latin.obj", "o T\xFCr\n" + bare);
        row("no materials.obj", "mtllib lost.mtl\nusemtl stone\n" + bare);
        m_scratch.write("painted.mtl", "newmtl stone\nmap_Kd lost.png\n");
        row("no texture.obj", "mtllib painted.mtl\nusemtl stone\n" + bare);
        std::string textured = gltfFixture("a b.bin");
        textured.insert(textured.find("\"baseColorFactor"), R"("baseColorTexture": {"index": 0}, )");
        row("no texture.gltf", textured.insert(1, R"("images": [{"uri": "lost.png"}], "textures": [{"source": 0}], )"));
        m_scratch.write("地 图.bin", gltfBuffer());
        row("encoded.gltf", gltfFixture("%E5%9C%B0%20%E5%9B%BE.bin"));
    }

    void readsFilesAsToolsLeaveThem()
    {
        QFETCH(std::string, contents);
        const LevelResult result = load(QTest::currentDataTag(), contents);
        QVERIFY2(result.level, result.error.message.c_str());
        const LevelMesh &mesh = result.level->mesh();
        COMPARE_NEAR(mesh.min, Vec3(-300, 100, 200), 1e-5);
        COMPARE_NEAR(mesh.max, Vec3(200, 400, 200), 1e-5);
        QVERIFY(mesh.warnings.empty() && QByteArrayView(mesh.objects.at(0).name).isValidUtf8());
    }

    void tellsWhatCannotBeOpened()
    {
        m_scratch.write("folder.obj/inside.txt", "");
        for (const char *file : {"absent.obj", "absent.ply", "folder.obj"}) {
            const LevelResult result = loadLevel({.file = file}, m_scratch.path());
            QVERIFY(!result.level && result.error.cannotOpen);
        }
        QVERIFY(!loadLevel({}, m_scratch.path()).level);
    }

    void cutFilesLoadOrSayWhyNot()
    {
        const std::pair<const char *, std::string> files[] = {{"cut.obj", objFixture()},
                                                              {"cut.gltf", gltfFixture("a b.bin")},
                                                              {"cut.glb", glbFixture()},
                                                              {"cut.dae", daeFixture("1", "Z_UP")},
                                                              {"cut.fbx", fbxFixture("1", true)}};
        for (const auto &[name, contents] : files) {
            for (std::size_t length = 0; length < contents.size(); length += contents.size() / 12) {
                const LevelResult result = load(name, contents.substr(0, length));
                QVERIFY(result.level ? result.level->mesh().triangles.size() == 1 : !result.error.message.empty());
            }
        }
    }

    void readsFbxFromModelingTools()
    {
        if (!std::filesystem::exists(assimpModels))
            QSKIP("assimp-testmodels is not installed");
        const LevelResult binary = loadLevel({.file = "FBX/phong_cube.fbx"}, assimpModels);
        QVERIFY(binary.level && contentsOf(assimpModels / "FBX/phong_cube.fbx").starts_with("Kaydara FBX Binary"));
        COMPARE_NEAR(volumeOf(binary.level->mesh(), binary.level->mesh().objects.at(0).surfaces.at(0)), 1, 1e-6);

        const LevelResult mirrored = loadLevel({.file = "FBX/cubes_with_mirroring_and_pivot.fbx"}, assimpModels);
        QVERIFY(mirrored.level);
        QCOMPARE(mirrored.level->objectsMatching("Cube?").size(), 4U);
        for (const LevelObject &object : mirrored.level->mesh().objects)
            QVERIFY(volumeOf(mirrored.level->mesh(), object.surfaces.at(0)) > 0);
    }

    void measuresThirdPartyLevels_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("triangles");
        QTest::addColumn<Vec3>("low");
        QTest::addColumn<Vec3>("high");
        const auto row = [](const char *file, int triangles, const Vec3 &low, const Vec3 &high) {
            QTest::newRow(file) << file << triangles << low << high;
        };
        row("dungeon.obj", 10133, {-889, -2502, 0}, {9004, 4931, 4018});
        row("nav_test.obj", 1612, {-3105, -2889, -487}, {4630, 6249, 1701});
        row("dive_level.glb", 2245, {-5250, -6001, -731}, {3619, 4738, 833});
        row("town_model.gltf", 30477, {-102400, -102400, -464}, {102400, 102400, 1776});
        row("cafe.dae", 23834, {-1220, -509, 0}, {1220, 509, 287});
        row("parking_garage.dae", 6413, {-2124, -3024, 0}, {2028, 3024, 4590});
    }

    void measuresThirdPartyLevels()
    {
        FETCH_LEVEL();
        QFETCH(Vec3, low);
        QFETCH(Vec3, high);
        QTEST(static_cast<int>(level->mesh().placedTriangles), "triangles");
        // The town has colliders of its own, which are not read.
        QCOMPARE(level->mesh().warnings.size(), file == "town_model.gltf" ? 1U : 0U);
        for (const LevelError &warning : level->mesh().warnings)
            QVERIFY2(warning.message.find("OMI_physics") != std::string::npos, warning.message.c_str());
        COMPARE_NEAR(level->mesh().min, low, 1);
        COMPARE_NEAR(level->mesh().max, high, 1);
    }
};

JIBARM_TEST(import, ImportTest)
#include "ImportTest.moc"
