#include "support/Main.h"
#include "world/MadeFiles.h"

using namespace jibarm;
using namespace jibarm::test;

class GltfTest : public QObject
{
    Q_OBJECT

private slots:
    void instancesAreReadFromAnyAccessor();
    void instancesCountAgainstTheLimits();
    void quantizedPoints();
    void meshoptCompression();
    void dracoCompression();
    void stripsAndFans();
    void skinsFollowTheirJoints();
    void morphTargetsHaveTheirDefaultWeights();
    void onlyTheDefaultSceneIsRead();
    void unknownExtensionsAreNamed();
    void brokenDataIsRefused();
};

namespace {

const std::string oneGltfNode = R"({"nodes": [{"mesh": 0}]})";

std::string instancedNode(const MadeGltf::Json &attributes)
{
    return R"({"nodes": [{"mesh": 0, "translation": [0, 100, 0], "extensions": {"EXT_mesh_gpu_instancing":
        {"attributes": )" +
           attributes.dump() + "}}}]}";
}

} // namespace

void GltfTest::instancesAreReadFromAnyAccessor()
{
    MadeGltf gltf;
    const auto moves = gltf.accessor<float>({10, 0, 0, -1, 20, 0, 0, -1}, "VEC3", 2);
    gltf.json["bufferViews"].back()["byteStride"] = 16;
    const MadeGltf::Json sparse{{"count", 1},
                                {"indices", {{"bufferView", gltf.view<std::uint8_t>({1})}, {"componentType", 5121}}},
                                {"values", {{"bufferView", gltf.view<float>({2, 2, 2})}}}};
    const auto scales = gltf.accessor<float>({1, 1, 1, 1, 1, 1}, "VEC3", 2);
    gltf.json["accessors"][scales]["sparse"] = sparse;
    // Each turns the second copy a quarter about Y.
    for (const auto turns :
         {gltf.accessor<float>({0, 0, 0, 1, 0, 0.70711F, 0, 0.70711F}, "VEC4", 2),
          gltf.accessor<std::int8_t>({0, 0, 0, 127, 0, -90, 0, -90}, "VEC4", 2, MadeGltf::Byte, true),
          gltf.accessor<std::int16_t>({0, 0, 0, -32768, 0, 23170, 0, 23170}, "VEC4", 2, MadeGltf::Short, true)})
        QCOMPARE(placesIn(gltf.load(instancedNode({{"TRANSLATION", moves}, {"ROTATION", turns}, {"SCALE", scales}}))),
                 "11 102 -2; 16 104 -8");

    const auto zeros = gltf.add({{"type", "VEC3"}, {"count", 2}, {"componentType", 5126}, {"sparse", sparse}});
    QCOMPARE(placesIn(gltf.load(instancedNode({{"TRANSLATION", zeros}}))), "1 102 -2; 3 104 0");
    QVERIFY(
        placesIn(gltf.load(instancedNode({{"TRANSLATION", moves}, {"SCALE", 0}}))).contains("differ in their counts"));
}

void GltfTest::instancesCountAgainstTheLimits()
{
    MadeGltf gltf;
    const auto zeros = [&](double count) {
        return instancedNode(
            {{"TRANSLATION", gltf.add({{"type", "VEC3"}, {"count", count}, {"componentType", 5126}})}});
    };
    const std::string billions = zeros(4e9);
    const std::string thousands = zeros(900'000);
    QVERIFY(placesIn(gltf.load(billions)).contains("more than 1 million objects"));
    gltf.primitive()["indices"] = gltf.accessor(std::vector<std::uint8_t>(90), "SCALAR", 90, MadeGltf::UnsignedByte);
    QVERIFY(placesIn(gltf.load(thousands)).contains("more than 20 million triangles"));
}

void GltfTest::quantizedPoints()
{
    MadeGltf gltf;
    gltf.json["extensionsRequired"] = {"KHR_mesh_quantization"};
    const auto placesWith = [&](std::size_t accessor) {
        gltf.json["bufferViews"].back()["byteStride"] = gltf.json["bufferViews"].back()["byteLength"].get<int>() / 3;
        gltf.primitive()["attributes"]["POSITION"] = accessor;
        return placesIn(gltf.load(R"({"nodes": [{"mesh": 0, "scale": [10, 10, 10]}]})"));
    };
    QCOMPARE(placesWith(gltf.accessor<std::uint16_t>({1, 2, 3, 0, 4, 2, 3, 0, 1, 2, 60000, 0}, "VEC3", 3,
                                                     MadeGltf::UnsignedShort)),
             "10 20 30");
    QCOMPARE(placesWith(gltf.accessor<std::int8_t>({-128, 127, 0, 0, 0, 127, 0, 0, 0, 127, 9, 0}, "VEC3", 3,
                                                   MadeGltf::Byte, true)),
             "-10 10 0");
    QCOMPARE(placesWith(gltf.accessor<std::uint8_t>({51, 255, 0, 0, 99, 255, 0, 0, 99, 255, 9, 0}, "VEC3", 3,
                                                    MadeGltf::UnsignedByte, true)),
             "2 10 0");
}

void GltfTest::meshoptCompression()
{
    // The usual triangle as shorts, a move of 10 along X and a quarter turn about Y, as meshoptimizer encodes them.
    const QByteArray points = QByteArray::fromHex("a0013c0000000605000000010c000000090104000000000000000000000000000000"
                                                  "00000000000000000000000000000100020003000000");
    const QByteArray triangle = QByteArray::fromHex("e1f0007687566778a9866589689801690000");
    const QByteArray sequence = QByteArray::fromHex("d100040400000000");
    const QByteArray move = QByteArray::fromHex(
        "a00000000000000000000000000000000000000000000000000000000000000000002800f6000000f6000000f6");
    const QByteArray turn =
        QByteArray::fromHex("a000000000000000000000000000000000000000000000000000000000000000000000ff7f0000fd7f");
    const auto placesWith = [&](const std::string &extension, const QByteArray &vertices, const char *indexMode) {
        MadeGltf gltf;
        gltf.json["extensionsRequired"] = {extension};
        gltf.json["buffers"].push_back({{"byteLength", 99}, {"extensions", {{extension, {{"fallback", true}}}}}});
        const auto packed = [&](const QByteArray &bytes, const char *mode, const char *filter, int count, int stride,
                                const char *type, MadeGltf::Type component) {
            const std::size_t index = gltf.view(bytes);
            MadeGltf::Json &view = gltf.json["bufferViews"][index];
            view.update({{"mode", mode}, {"filter", filter}, {"count", count}, {"byteStride", stride}});
            view = {{"buffer", 1},
                    {"byteLength", count * stride},
                    {"byteStride", stride},
                    {"extensions", {{extension, view}}}};
            return gltf.add({{"bufferView", index},
                             {"type", type},
                             {"count", count},
                             {"componentType", component},
                             {"normalized", std::string(type) == "VEC4"}});
        };
        gltf.primitive()["attributes"]["POSITION"] =
            packed(vertices, "ATTRIBUTES", "NONE", 3, 8, "VEC3", MadeGltf::Short);
        gltf.primitive()["indices"] = packed(std::string(indexMode) == "INDICES" ? sequence : triangle, indexMode,
                                             "NONE", 3, 2, "SCALAR", MadeGltf::UnsignedShort);
        return placesIn(gltf.load(
            instancedNode({{"TRANSLATION", packed(move, "ATTRIBUTES", "EXPONENTIAL", 1, 12, "VEC3", MadeGltf::Float)},
                           {"ROTATION", packed(turn, "ATTRIBUTES", "QUATERNION", 1, 8, "VEC4", MadeGltf::Short)}})));
    };
    QCOMPARE(placesWith("EXT_meshopt_compression", points, "TRIANGLES"), "8 102 -4");
    QCOMPARE(placesWith("KHR_meshopt_compression", points, "INDICES"), "8 102 -4");
    QVERIFY(placesWith("EXT_meshopt_compression", points.left(9), "TRIANGLES").contains("meshopt data is damaged"));
    QVERIFY(
        placesWith("KHR_meshopt_compression", "\xA1" + points.mid(1, 9), "TRIANGLES").contains("gltfpack -c or -cc"));
}

void GltfTest::dracoCompression()
{
    const std::filesystem::path models = "/usr/share/assimp/models/glTF2";
    if (!std::filesystem::exists(models))
        QSKIP("assimp-testmodels is not installed");
    const LevelResult packed = loadLevel({.file = "draco/2CylinderEngine.gltf"}, models);
    const LevelResult plain = loadLevel({.file = "2CylinderEngine-glTF-Binary/2CylinderEngine.glb"}, models);
    QVERIFY2(packed.level && plain.level, packed.error.message.c_str());
    QCOMPARE(packed.level->mesh().objects.size(), plain.level->mesh().objects.size());
    COMPARE_NEAR(packed.level->mesh().min, plain.level->mesh().min, 20);
    COMPARE_NEAR(packed.level->mesh().max, plain.level->mesh().max, 20);
}

void GltfTest::stripsAndFans()
{
    MadeGltf gltf;
    for (const auto &[mode, points] : {std::pair<int, std::vector<float>>{5, {0, 0, 0, 3, 0, 0, 0, 3, 0, 3, 3, 0}},
                                       {6, {0, 0, 0, 3, 0, 0, 3, 3, 0, 0, 3, 0}}}) {
        gltf.primitive() = {{"mode", mode}, {"attributes", {{"POSITION", gltf.accessor(points, "VEC3", 4)}}}};
        const LevelResult result = gltf.load(oneGltfNode);
        QVERIFY(result.level);
        QCOMPARE(result.level->mesh().triangles.size(), 2U);
        for (const auto &[a, b, c] : trianglesOf(result.level->mesh(), result.level->mesh().objects[0]))
            QCOMPARE(glm::cross(b - a, c - a), Vec3(0, 0, 9));
    }
}

void GltfTest::skinsFollowTheirJoints()
{
    MadeGltf gltf;
    for (const std::uint8_t set : {0, 1}) {
        MadeGltf::Json &attributes = gltf.primitive()["attributes"];
        attributes["JOINTS_" + std::to_string(set)] =
            gltf.accessor(std::vector(12, set), "VEC4", 3, MadeGltf::UnsignedByte);
        attributes["WEIGHTS_" + std::to_string(set)] =
            gltf.accessor(std::vector<std::uint8_t>(12, set == 0 ? 48 : 16), "VEC4", 3, MadeGltf::UnsignedByte, true);
    }
    const auto binds = gltf.accessor<float>(
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -4, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, "MAT4", 2);
    gltf.json["skins"] = {{{"joints", {3, 4}}, {"inverseBindMatrices", binds}}, {{"joints", {4, 4}}}};
    // A skinned node's own transform does not count, and one mesh may have two skins.
    QCOMPARE(placesIn(gltf.load(R"({"scenes": [{"nodes": [0, 1, 2]}], "nodes": [
        {"mesh": 0, "skin": 0, "translation": [0, 0, 500]}, {"mesh": 0, "skin": 1},
        {"translation": [20, 0, 0], "children": [3]}, {"translation": [4, 0, 0]}, {"translation": [0, 40, 0]}]})")),
             "16 12 -2; 1 42 -2");
}

void GltfTest::morphTargetsHaveTheirDefaultWeights()
{
    MadeGltf gltf;
    gltf.primitive()["targets"] = {{{"POSITION", gltf.accessor<float>({8, 0, 0, 8, 0, 0, 8, 0, 0}, "VEC3", 3)}},
                                   {{"POSITION", gltf.accessor<float>({0, 8, 0, 0, 8, 0, 0, 8, 0}, "VEC3", 3)}}};
    QCOMPARE(placesIn(gltf.load(oneGltfNode)), "1 2 -2");
    gltf.json["meshes"][0]["weights"] = {0.5, 0};
    QCOMPARE(placesIn(gltf.load(R"({"nodes": [{"mesh": 0, "weights": [1, 0.25]}, {"mesh": 0}]})")), "9 4 -2; 5 2 -2");
}

void GltfTest::onlyTheDefaultSceneIsRead()
{
    MadeGltf gltf;
    gltf.json["nodes"] = {{{"mesh", 0}}, {{"mesh", 0}, {"translation", {10, 0, 0}}}, {{"name", "Camera"}}};
    QCOMPARE(placesIn(gltf.load(R"({"scene": 1, "scenes": [{"nodes": [1, 2]}, {"nodes": [1]}]})")), "11 2 -2");
    const QString found =
        placesIn(gltf.load(R"({"scene": 1, "scenes": [{"name": "Cellar", "nodes": [0]}, {"nodes": [1]}]})"));
    QVERIFY2(found.startsWith("11 2 -2; the scene \"Cellar\" is left out"), qPrintable(found));
}

void GltfTest::unknownExtensionsAreNamed()
{
    MadeGltf gltf;
    gltf.json["nodes"] = {{{"mesh", 0}}};
    QCOMPARE(placesIn(gltf.load(R"({"extensionsRequired": ["KHR_texture_basisu", "EXT_texture_webp", "ACME_gloss"],
        "extensionsUsed": ["KHR_lights_punctual"], "materials": [{"extensions": {"ACME_gloss": {}}}]})")),
             "1 2 -2");
    QVERIFY(placesIn(gltf.load(R"({"extensionsRequired": ["ACME_terrain"]})"))
                .startsWith("the file requires the extension \"ACME_terrain\""));
    const QString warned = "1 2 -2; the extension \"ACME_terrain\"";
    QVERIFY(placesIn(gltf.load(R"({"extensionsUsed": ["ACME_terrain"]})")).startsWith(warned));
    gltf.primitive()["extensions"]["ACME_terrain"] = MadeGltf::Json::object();
    QVERIFY(placesIn(gltf.load("{}")).startsWith(warned));
}

void GltfTest::brokenDataIsRefused()
{
    MadeGltf gltf;
    QVERIFY(placesIn(gltf.load(R"({"nodes": [{"mesh": 1}]})")).contains("\"meshes\" has no entry 1"));
    QVERIFY(placesIn(gltf.load(R"({"nodes": [{"mesh": 0, "children": [0]}]})")).contains("its own children"));
    QVERIFY(placesIn(gltf.load(R"({"asset": {"version": "1.0"}})")).contains("export it as glTF 2.0"));
    gltf.json["accessors"][0]["byteOffset"] = 4;
    QVERIFY(placesIn(gltf.load(oneGltfNode)).contains("shorter than it states"));
    gltf.primitive()["mode"] = 7;
    QVERIFY(placesIn(gltf.load(oneGltfNode)).contains("unknown mode 7"));
}

JIBARM_TEST(import_gltf, GltfTest)
#include "GltfTest.moc"
