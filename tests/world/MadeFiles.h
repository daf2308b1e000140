#pragma once

#include "support/Check.h"
#include "support/Files.h"
#include "world/Level.h"

#include <QStringList>
#include <nlohmann/json.hpp>

/// Level files that a test puts together, and ways to look at what was read from them.
namespace jibarm::test {

/// With Z up and a scale of 1, so that a file's (x, y, z) is our (y, x, z).
inline LevelResult loadMade(const std::string &name, const std::string &contents, std::vector<MarkRule> marks = {})
{
    const Scratch scratch;
    scratch.write(name, contents);
    return loadLevel({.file = name, .scale = 1, .up = UpAxis::Z, .spawn = Vec3(0), .marks = std::move(marks)},
                     scratch.path(), {.halfHeight = 0.001});
}

/// An object's triangles, in the axes of the file that loadMade() read.
inline std::vector<std::array<Vec3, 3>> trianglesOf(const LevelMesh &mesh, const LevelObject &object)
{
    std::vector<std::array<Vec3, 3>> triangles;
    const auto corner = [&](std::uint32_t i) {
        return Vec3(mesh.vertices[i].y, mesh.vertices[i].x, mesh.vertices[i].z);
    };
    for (const Surface &surface : object.surfaces) {
        for (const Face &face : std::span(mesh.triangles).subspan(surface.firstTriangle, surface.triangleCount))
            triangles.push_back({corner(face[0]), corner(face[2]), corner(face[1])});
    }
    return triangles;
}

/// The lowest corner of the box around each object that is not left out, to two decimals: "1 2 -2; 11 2 -2".
inline QString placesIn(const LevelResult &result)
{
    if (!result.level)
        return QString::fromStdString(result.error.message);
    QStringList places;
    for (const LevelObject &object : result.level->mesh().objects) {
        Vec3 low(HUGE_VAL);
        for (const auto &[a, b, c] : trianglesOf(result.level->mesh(), object))
            low = glm::min(glm::min(low, a), glm::min(b, c));
        low = glm::round(low * 100.0) / 100.0 + 0.0;
        if (!object.isLeftOut())
            places.append(QString("%1 %2 %3").arg(low.x).arg(low.y).arg(low.z));
    }
    for (const LevelError &warning : result.level->mesh().warnings)
        places.append(QString::fromStdString(warning.message));
    return places.join("; ");
}

inline std::string withReplaced(std::string text, const std::string &from, const std::string &to)
{
    return text.replace(text.find(from), from.size(), to);
}

/// Starts with mesh 0, the triangle (1, 2, 3), (4, 2, 3), (1, 2, -2), and no nodes.
class MadeGltf
{
public:
    using Json = nlohmann::json;
    enum Type { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

    MadeGltf()
    {
        json["asset"]["version"] = "2.0";
        primitive()["attributes"]["POSITION"] = accessor<float>({1, 2, 3, 4, 2, 3, 1, 2, -2}, "VEC3", 3);
    }

    Json &primitive() { return json["meshes"][0]["primitives"][0]; }

    std::size_t view(const QByteArray &bytes)
    {
        json["buffers"].push_back({{"byteLength", bytes.size()},
                                   {"uri", "data:application/octet-stream;base64," + bytes.toBase64().toStdString()}});
        json["bufferViews"].push_back({{"buffer", json["buffers"].size() - 1}, {"byteLength", bytes.size()}});
        return json["bufferViews"].size() - 1;
    }

    template <typename Number>
    std::size_t view(const std::vector<Number> &numbers)
    {
        return view(QByteArray(reinterpret_cast<const char *>(numbers.data()), numbers.size() * sizeof(Number)));
    }

    std::size_t add(const Json &accessor)
    {
        json["accessors"].push_back(accessor);
        return json["accessors"].size() - 1;
    }

    template <typename Number>
    std::size_t accessor(const std::vector<Number> &numbers, const char *type, int count, Type component = Float,
                         bool isNormalized = false)
    {
        return add({{"bufferView", view(numbers)},
                    {"type", type},
                    {"count", count},
                    {"componentType", component},
                    {"normalized", isNormalized}});
    }

    /// `more` is merged into the file.
    LevelResult load(const std::string &more) const
    {
        Json whole = json;
        whole.merge_patch(Json::parse(more));
        return loadMade("made.gltf", whole.dump());
    }

    Json json;
};

inline std::string daeSource(const std::string &id, const std::string &numbers, int stride)
{
    return "<source id='" + id + "'><float_array>" + numbers + "</float_array><technique_common><accessor stride='" +
           std::to_string(stride) + "'/></technique_common></source>";
}

inline std::string
daeGeometry(const std::string &id, const std::string &points = "1 2 3 4 2 3 1 2 -2",
            const std::string &faces = "<triangles><input semantic='VERTEX'/><p>0 1 2</p></triangles>")
{
    return "<library_geometries><geometry id='" + id + "'><mesh>" + daeSource("p", points, 3) +
           "<vertices><input semantic='POSITION' source='#p'/></vertices>" + faces +
           "</mesh></geometry></library_geometries>";
}

inline std::string daeFile(const std::string &libraries,
                           const std::string &nodes = "<node name='Deck'><instance_geometry url='#g'/></node>")
{
    return "<COLLADA>" + libraries + "<library_visual_scenes><visual_scene id='s'>" + nodes +
           "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>";
}

/// A text FBX file. Each call returns the new object's id; the scene's is 0.
class MadeFbx
{
public:
    static std::string array(const std::string &name, const std::string &numbers)
    {
        return name + ": *" + std::to_string(std::ranges::count(numbers, ',') + 1) + " {\na: " + numbers + "\n}\n";
    }

    int add(int whole, const std::string &type, const std::string &name, const std::string &kind,
            const std::string &body = {})
    {
        m_objects += type + ": " + std::to_string(++m_last) + ", \"" + type + "::" + name + "\", \"" + kind +
                     "\" {\nVersion: 232\n" + body + "}\n";
        connect(m_last, whole);
        return m_last;
    }

    void connect(int part, int whole)
    {
        m_connections += "C: \"OO\"," + std::to_string(part) + "," + std::to_string(whole) + "\n";
    }

    /// `property` is a translation's name, and `x` its size.
    int model(int parent, const std::string &name, const std::string &kind = "Mesh", int x = 0,
              const std::string &property = "Lcl Translation")
    {
        return add(parent, "Model", name, kind,
                   "Properties70: {\nP: \"" + property + "\", \"Vector3D\", \"\", \"\"," + std::to_string(x) +
                       ",0,0\n}\n");
    }

    int geometry(int model, const std::string &points = "1,2,3,4,2,3,1,2,-2", const std::string &faces = "0,1,-3")
    {
        return add(model, "Geometry", "", "Mesh", array("Vertices", points) + array("PolygonVertexIndex", faces));
    }

    LevelResult load() const
    {
        return loadMade("made.fbx",
                        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n" +
                            m_objects + "}\nConnections: {\n" + m_connections + "}\n");
    }

private:
    std::string m_objects;
    std::string m_connections;
    int m_last = 0;
};

} // namespace jibarm::test
