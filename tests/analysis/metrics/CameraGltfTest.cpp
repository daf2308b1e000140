#include "analysis/pictures/CameraGltf.h"

#include "playtest/Replay.h"
#include "support/Files.h"
#include "support/Main.h"
#include "world/Fixtures.h"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

using namespace jibarm;
using namespace jibarm::test;

class CameraGltfTest : public QObject
{
    Q_OBJECT

private slots:
    void assimpReadsBackEveryFrame();
    void linesUpWithTheLevelsFile();
    void aCutIsNotSweptThrough();
    void anOrthographicViewKeepsItsWidth();
};

namespace {

Vec3 toVec3(const aiVector3D &v)
{
    return {v.x, v.y, v.z};
}

struct Exported
{
    explicit Exported(const Playtest &start)
        : frames(sampleTake(start, 30)), text(cameraGltf(frames, start, "tour")), json(Json::parse(text)),
          scene(importer.ReadFile(scratch.write("path.gltf", text).string(), 0))
    {}
    Exported(const std::vector<std::string> &assets, const std::string &take, const Scenery &scenery = {})
        : Exported(Playtest(camerasOf(assets), scenery, takeOf(*camerasOf(assets), take)))
    {}

    const aiNodeAnim &track(const char *name) const
    {
        const std::span channels(scene->mAnimations[0]->mChannels, scene->mAnimations[0]->mNumChannels);
        return **std::find_if(channels.begin(), channels.end(),
                              [&](const aiNodeAnim *channel) { return channel->mNodeName == aiString(name); });
    }
    Vec3 eye(size_t key) const { return toVec3(track("Camera").mPositionKeys[key].mValue); }
    Vec3 turned(size_t key, const aiVector3D &axis) const
    {
        return toVec3(track("Camera").mRotationKeys[key].mValue.GetMatrix() * axis);
    }

    /// Assimp has no animated lenses, so these are read from the buffer.
    std::vector<float> valuesOf(const std::string &pointer) const
    {
        const Json &animation = json["animations"][0];
        const std::string uri = json["buffers"][0]["uri"];
        const QByteArray bytes = QByteArray::fromBase64(uri.substr(uri.find(',') + 1).c_str());
        std::vector<float> values;
        for (const Json &channel : animation["channels"]) {
            if (channel.value("/target/extensions/KHR_animation_pointer/pointer"_json_pointer, "") != pointer)
                continue;
            const Json &accessor =
                json["accessors"][size_t(animation["samplers"][size_t(channel["sampler"])]["output"])];
            values.resize(accessor["count"]);
            const size_t offset = json["bufferViews"][size_t(accessor["bufferView"])]["byteOffset"];
            std::memcpy(values.data(), bytes.data() + offset, values.size() * sizeof(float));
        }
        return values;
    }

    std::vector<FrameSample> frames;
    std::string text;
    Json json;
    Scratch scratch;
    Assimp::Importer importer;
    const aiScene *scene;
};

Vec3 yUp(const Vec3 &ours)
{
    return {ours.y, ours.z, -ours.x};
}

std::string listText(const Vec3 &v)
{
    return Json({v.x, v.y, v.z}).dump();
}

} // namespace

void CameraGltfTest::assimpReadsBackEveryFrame()
{
    const Exported path({project(R"("defaultMode": "m")"), mode("m", plainArm), mode("aim", R"("lens": {"fov": 50})")},
                        events(3, R"({"t": 1, "override": "aim"})",
                               R"("keys": [{"t": 0, "position": [0, 0, 90], "control": [-60, 0, 0]},
            {"t": 3, "position": [900, -400, 300], "control": [70, 800, 30]}])"));
    QVERIFY2(path.scene, path.importer.GetErrorString());
    QCOMPARE(path.scene->mNumCameras, 1U);
    QCOMPARE(size_t(path.track("Camera").mNumPositionKeys), path.frames.size());
    const std::vector<float> fovs = path.valuesOf("/cameras/0/perspective/yfov");
    QCOMPARE(fovs.size(), path.frames.size());
    for (size_t i = 0; i < path.frames.size(); ++i) {
        const FrameSample &frame = path.frames[i];
        COMPARE_NEAR(path.track("Camera").mPositionKeys[i].mTime / path.scene->mAnimations[0]->mTicksPerSecond, frame.t,
                     1e-5);
        COMPARE_NEAR(path.eye(i), yUp(frame.view.position) / 100.0, 1e-5);
        COMPARE_NEAR(path.turned(i, {0, 0, -1}), yUp(axesOf(frame.view.rotation).forward), 1e-5);
        COMPARE_NEAR(path.turned(i, {0, 1, 0}), yUp(axesOf(frame.view.rotation).up), 1e-5);
        COMPARE_NEAR(toVec3(path.track("Subject").mPositionKeys[i].mValue), yUp(frame.subject) / 100.0, 1e-5);
        COMPARE_NEAR(std::tan(fovs[i] / 2), std::tan(radians(frame.view.fov) / 2) * 9 / 16, 1e-6);
    }
}

void CameraGltfTest::linesUpWithTheLevelsFile()
{
    struct Case
    {
        LevelSettings settings;
        std::string contents;
        Vec3 corner; ///< Where a modeling tool shows the first one.
    };
    const Vec3 inInchesWithZUp = Vec3(1, 3, -2) * 0.0254;
    for (const Case &each :
         std::vector<Case>{{{.file = "a.obj"}, objFixture(), {1, 2, 3}},
                           {{.file = "a.obj", .scale = 3, .up = UpAxis::Z}, objFixture(), {1, 2, 3}},
                           {{.file = "a.glb", .scale = 40}, glbFixture(), {1, 2, 3}},
                           {{.file = "a.dae"}, daeFixture("0.0254", "Z_UP"), inInchesWithZUp},
                           {{.file = "a.fbx"}, fbxFixture("1", false), {0.01, 0.02, 0.03}},
                           {{.file = "a.fbx", .scale = 7}, fbxFixture("2.54", true), inInchesWithZUp}}) {
        const Scratch scratch;
        scratch.write(each.settings.file, each.contents);
        const LevelResult loaded = loadLevel(each.settings, scratch.path());
        QVERIFY2(loaded.level, loaded.error.message.c_str());
        // The eye is on the triangle's first corner and looks along its edge, which is the file's +X.
        const Exported path({project(R"("guard": false)"),
                             mode("m", R"("pivot": {"anchor": "center"}, "collision": {"type": "none"})")},
                            events(0.1, "",
                                   R"("keys": [{"t": 0, "control": [0, 90, 0], "position": )" +
                                       listText(loaded.level->mesh().vertices.at(0)) + "}]"),
                            {loaded.level});
        QVERIFY2(path.scene, path.importer.GetErrorString());
        COMPARE_NEAR(path.eye(0), each.corner, 1e-5);
        COMPARE_NEAR(path.turned(0, {0, 0, -1}), Vec3(1, 0, 0), 1e-5);
    }
}

void CameraGltfTest::aCutIsNotSweptThrough()
{
    const Exported path({project(R"("defaultMode": "m")"), mode("m", plainArm), mode("cut", R"("blend": {"time": 0})")},
                        events(2, R"({"t": 1, "override": "cut"})"));
    const aiVectorKey *keys = path.track("Camera").mPositionKeys;
    COMPARE_NEAR(path.eye(30), path.eye(0), 1e-6);
    COMPARE_NEAR(path.eye(31), Vec3(0, 1.7, 0), 1e-6);
    QVERIFY(keys[31].mTime > keys[30].mTime);
    COMPARE_NEAR((keys[31].mTime - keys[30].mTime) / path.scene->mAnimations[0]->mTicksPerSecond, 0, 1e-3);
    QVERIFY(!path.json.contains("extensionsUsed"));
}

void CameraGltfTest::anOrthographicViewKeepsItsWidth()
{
    const Exported path({mode("m", R"("lens": {"projection": "orthographic", "orthoWidth": 1600})")}, events(0.1, ""));
    COMPARE_NEAR(path.json["cameras"][0]["orthographic"]["xmag"].get<double>(), 8, 1e-6);
    COMPARE_NEAR(path.json["cameras"][0]["orthographic"]["ymag"].get<double>(), 4.5, 1e-6);
}

JIBARM_TEST(camera_gltf, CameraGltfTest)
#include "CameraGltfTest.moc"
