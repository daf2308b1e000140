#include "analysis/pictures/CameraGltf.h"

#include "runtime/fields/Shape.h"

#include <QByteArray>
#include <QtEndian>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <functional>

namespace jibarm {

namespace {

constexpr std::string_view generator = "Jibarm camera path";
constexpr const char *pointerExtension = "KHR_animation_pointer";
constexpr int floatComponents = 5126;

/// Where a tool puts the level's file when it opens it as it is.
class FileSpace
{
public:
    explicit FileSpace(const Level *level)
    {
        if (!level)
            return;
        const LevelMesh &mesh = level->mesh();
        m_centimetersPerUnit = mesh.scale * 100 / mesh.declaredScale;
        m_isZUp = mesh.up == UpAxis::Z;
        m_declaresZUp = mesh.declaredUp == UpAxis::Z;
    }

    double length(double centimeters) const { return centimeters / m_centimetersPerUnit; }
    Vec3 point(const Vec3 &ours) const { return direction(ours) / m_centimetersPerUnit; }

    /// A glTF camera looks along its -Z, with +Y up.
    glm::dquat orientation(const Rotation &rotation) const
    {
        const Axes axes = axesOf(rotation);
        return glm::quat_cast(glm::dmat3(direction(axes.right), direction(axes.up), -direction(axes.forward)));
    }

private:
    Vec3 direction(const Vec3 &ours) const
    {
        const Vec3 raw = m_isZUp ? Vec3(ours.y, ours.x, ours.z) : Vec3(ours.y, ours.z, -ours.x);
        return m_declaresZUp ? Vec3(raw.x, raw.z, -raw.y) : raw;
    }

    double m_centimetersPerUnit = 100;
    bool m_isZUp = false;
    bool m_declaresZUp = false;
};

struct Key
{
    float t = 0;
    const FrameSample *frame = nullptr;
};

std::vector<Key> keysOf(FrameSamples frames)
{
    std::vector<Key> keys;
    const auto add = [&](float t, const FrameSample &frame) {
        if (keys.empty() || t > keys.back().t)
            keys.push_back({t, &frame});
    };
    for (const FrameSample &frame : frames) {
        const double t = frame.t - frames.front().t;
        // The old view holds until a moment before a cut, so that a player at another frame rate shows no sweep.
        if (frame.cut && !keys.empty())
            add(std::min(float(t - 1e-4), std::nextafter(float(t), 0.0F)), *keys.back().frame);
        add(float(t), frame);
    }
    return keys;
}

class GltfAnimation
{
public:
    explicit GltfAnimation(const std::vector<Key> &keys) : m_count(keys.size())
    {
        std::vector<float> times;
        times.reserve(keys.size());
        for (const Key &key : keys)
            times.push_back(key.t);
        addAccessor(times);
        m_accessors[0]["min"] = Json::array({times.front()});
        m_accessors[0]["max"] = Json::array({times.back()});
    }

    /// Gives the first key's value, for the node at rest.
    Json animateNode(int node, const char *path, const std::vector<float> &values)
    {
        addChannel({{"node", node}, {"path", path}}, values);
        return std::vector(values.begin(), values.begin() + std::ptrdiff_t(values.size() / m_count));
    }

    /// A number that never changes needs no extension.
    Json animateNumber(const std::string &pointer, const std::vector<float> &values)
    {
        if (std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) != values.end()) {
            addChannel({{"path", "pointer"}, {"extensions", {{pointerExtension, {{"pointer", pointer}}}}}}, values);
            m_usesPointers = true;
        }
        return values.front();
    }

    void addTo(Json &gltf, const std::string &name) const
    {
        if (m_usesPointers)
            gltf["extensionsUsed"] = Json::array({pointerExtension});
        gltf["animations"] = Json::array({{{"name", name}, {"channels", m_channels}, {"samplers", m_samplers}}});
        gltf["accessors"] = m_accessors;
        gltf["bufferViews"] = m_views;
        const QByteArray uri = "data:application/octet-stream;base64," + m_bytes.toBase64();
        gltf["buffers"] = Json::array({{{"byteLength", m_bytes.size()}, {"uri", uri.toStdString()}}});
    }

private:
    void addAccessor(const std::vector<float> &values)
    {
        const size_t width = values.size() / m_count;
        m_accessors.push_back({{"bufferView", m_views.size()},
                               {"componentType", floatComponents},
                               {"count", m_count},
                               {"type", width == 1   ? "SCALAR"
                                        : width == 3 ? "VEC3"
                                                     : "VEC4"}});
        const qsizetype offset = m_bytes.size();
        const auto length = qsizetype(values.size()) * qsizetype(sizeof(float));
        m_views.push_back({{"buffer", 0}, {"byteOffset", offset}, {"byteLength", length}});
        m_bytes.resize(offset + length);
        qToLittleEndian<quint32>(values.data(), qsizetype(values.size()), m_bytes.data() + offset);
    }

    void addChannel(const Json &target, const std::vector<float> &values)
    {
        m_channels.push_back({{"sampler", m_samplers.size()}, {"target", target}});
        m_samplers.push_back({{"input", 0}, {"output", m_accessors.size()}, {"interpolation", "LINEAR"}});
        addAccessor(values);
    }

    size_t m_count;
    QByteArray m_bytes;
    Json m_views = Json::array();
    Json m_accessors = Json::array();
    Json m_samplers = Json::array();
    Json m_channels = Json::array();
    bool m_usesPointers = false;
};

/// A glTF camera has one projection, so that of the first frame is kept.
Json cameraOf(const std::vector<Key> &keys, const FileSpace &space, double screenAspect, GltfAnimation &animation)
{
    const bool isPerspective = keys.front().frame->view.projection == Projection::Perspective;
    const std::string type = isPerspective ? "perspective" : "orthographic";
    Json lens = Json::object();
    const auto add = [&](const char *field, const std::function<double(const View &, const Picture &)> &read) {
        std::vector<float> values;
        values.reserve(keys.size());
        for (const Key &key : keys)
            values.push_back(float(read(key.frame->view, pictureOf(key.frame->view, screenAspect))));
        lens[field] = animation.animateNumber("/cameras/0/" + type + "/" + field, values);
    };
    if (isPerspective) {
        add("yfov", [](const View &, const Picture &picture) { return radians(picture.verticalFov); });
        add("aspectRatio", [](const View &, const Picture &picture) { return picture.aspect; });
    } else {
        add("xmag", [&](const View &, const Picture &picture) { return space.length(picture.orthoWidth / 2); });
        add("ymag", [&](const View &, const Picture &picture) {
            return space.length(picture.orthoWidth / 2 / picture.aspect);
        });
    }
    add("znear", [&](const View &view, const Picture &) { return space.length(std::max(0.0, view.nearPlane())); });
    add("zfar", [&](const View &view, const Picture &) {
        return space.length(std::max(view.farPlane(), 2 * view.nearPlane()));
    });
    return {{"name", "Camera"}, {"type", type}, {type, lens}};
}

} // namespace

std::string cameraGltf(FrameSamples frames, const Playtest &playtest, const std::string &name)
{
    const FileSpace space(playtest.scenery().level.get());
    const std::vector<Key> keys = keysOf(frames);
    std::vector<float> eyes;
    std::vector<float> turns;
    std::vector<float> subjects;
    const auto append = [](std::vector<float> &values, std::initializer_list<double> more) {
        for (const double value : more)
            values.push_back(float(value));
    };
    glm::dquat last(1, 0, 0, 0);
    for (const Key &key : keys) {
        const Vec3 eye = space.point(key.frame->view.position);
        const Vec3 subject = space.point(key.frame->subject);
        const glm::dquat turn = space.orientation(key.frame->view.rotation);
        // Some tools interpolate each component, and would spin the long way where the sign flips.
        last = glm::dot(turn, last) < 0 ? -turn : turn;
        append(eyes, {eye.x, eye.y, eye.z});
        append(turns, {last.x, last.y, last.z, last.w});
        append(subjects, {subject.x, subject.y, subject.z});
    }

    // The lens comes first: Assimp 5.2 takes a pointer channel for the first node's translation, and keeps the last.
    GltfAnimation animation(keys);
    const Json camera = cameraOf(keys, space, playtest.camera().screenAspect(), animation);
    Json eye = {{"name", "Camera"}, {"camera", 0}};
    eye["translation"] = animation.animateNode(0, "translation", eyes);
    eye["rotation"] = animation.animateNode(0, "rotation", turns);
    Json subject = {{"name", "Subject"}};
    subject["translation"] = animation.animateNode(1, "translation", subjects);

    Json gltf = {{"asset", {{"version", "2.0"}, {"generator", generator}}},
                 {"scene", 0},
                 {"scenes", Json::array({{{"name", name}, {"nodes", {0, 1}}}})},
                 {"nodes", Json::array({eye, subject})},
                 {"cameras", Json::array({camera})}};
    animation.addTo(gltf, name);
    return gltf.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool isCameraGltf(std::string_view text)
{
    return text.find(generator) != std::string_view::npos;
}

} // namespace jibarm
