#include "bench/harness/BinaryFbx.h"

#include <assimp/scene.h>

#include <cstring>
#include <fstream>
#include <functional>
#include <span>

namespace jibarm::bench {

namespace {

using namespace std::string_literals;

template <typename Number>
std::string rawBytes(Number number)
{
    return {reinterpret_cast<const char *>(&number), sizeof number};
}

std::string property(std::int32_t number)
{
    return 'I' + rawBytes(number);
}
std::string property(std::int64_t number)
{
    return 'L' + rawBytes(number);
}
std::string property(const std::string &text)
{
    return 'S' + rawBytes(std::uint32_t(text.size())) + text;
}

template <typename Number>
std::string property(const std::vector<Number> &list)
{
    const std::string bytes(reinterpret_cast<const char *>(list.data()), list.size() * sizeof(Number));
    constexpr std::uint32_t uncompressed = 0;
    return (std::is_floating_point_v<Number> ? 'd' : 'i') + rawBytes(std::uint32_t(list.size())) +
           rawBytes(uncompressed) + rawBytes(std::uint32_t(bytes.size())) + bytes;
}

struct FbxRecords
{
    std::string bytes = "Kaydara FBX Binary  \0\x1a\0"s + rawBytes(std::uint32_t(7400));

    void add(const std::string &name, const std::vector<std::string> &properties,
             const std::function<void()> &addChildren = {})
    {
        std::string joined;
        for (const std::string &each : properties)
            joined += each;
        const size_t start = bytes.size();
        bytes += rawBytes(std::uint32_t(0)) + rawBytes(std::uint32_t(properties.size())) +
                 rawBytes(std::uint32_t(joined.size())) + char(name.size()) + name + joined;
        if (addChildren) {
            addChildren();
            endList();
        }
        bytes.replace(start, 4, rawBytes(std::uint32_t(bytes.size())));
    }
    void endList() { bytes.append(13, '\0'); }
};

void addGeometry(FbxRecords &fbx, const aiMesh &mesh)
{
    std::vector<double> vertices;
    std::vector<double> normals;
    std::vector<std::int32_t> corners;
    for (const aiVector3D &vertex : std::span(mesh.mVertices, mesh.mNumVertices))
        vertices.insert(vertices.end(), {vertex.x, vertex.y, vertex.z});
    for (const aiFace &face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            corners.push_back(std::int32_t(index));
            normals.insert(normals.end(), {mesh.mNormals[index].x, mesh.mNormals[index].y, mesh.mNormals[index].z});
        }
        corners.back() = ~corners.back();
    }
    fbx.add("Vertices", {property(vertices)});
    fbx.add("PolygonVertexIndex", {property(corners)});
    fbx.add("LayerElementNormal", {property(0)}, [&] {
        fbx.add("MappingInformationType", {property("ByPolygonVertex"s)});
        fbx.add("ReferenceInformationType", {property("Direct"s)});
        fbx.add("Normals", {property(normals)});
    });
    fbx.add("Layer", {property(0)}, [&] {
        fbx.add("LayerElement", {}, [&] {
            fbx.add("Type", {property("LayerElementNormal"s)});
            fbx.add("TypedIndex", {property(0)});
        });
    });
}

} // namespace

void writeBinaryFbx(const aiScene &scene, const std::filesystem::path &file)
{
    const auto geometryId = [](unsigned mesh) { return property(std::int64_t(mesh) * 2 + 1); };
    const auto modelId = [](unsigned mesh) { return property(std::int64_t(mesh) * 2 + 2); };
    FbxRecords fbx;
    fbx.add("FBXHeaderExtension", {}, [&] { fbx.add("FBXVersion", {property(7400)}); });
    fbx.add("Objects", {}, [&] {
        for (unsigned i = 0; i < scene.mNumMeshes; ++i) {
            const std::string name = scene.mMeshes[i]->mName.C_Str() + "\0\1"s;
            fbx.add("Geometry", {geometryId(i), property(name + "Geometry"), property("Mesh"s)},
                    [&] { addGeometry(fbx, *scene.mMeshes[i]); });
            fbx.add("Model", {modelId(i), property(name + "Model"), property("Mesh"s)},
                    [&] { fbx.add("Version", {property(232)}); });
        }
    });
    fbx.add("Connections", {}, [&] {
        for (unsigned i = 0; i < scene.mNumMeshes; ++i) {
            fbx.add("C", {property("OO"s), modelId(i), property(std::int64_t(0))});
            fbx.add("C", {property("OO"s), geometryId(i), modelId(i)});
        }
    });
    fbx.endList();
    std::ofstream(file, std::ios::binary) << fbx.bytes;
}

} // namespace jibarm::bench
