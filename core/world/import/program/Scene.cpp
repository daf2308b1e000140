#include "world/import/program/Scene.h"

#include "world/LevelLimits.h"

#include <QStringDecoder>
#include <assimp/scene.h>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <stdexcept>

namespace jibarm {

namespace {

/// A scene's unit, and our directions in its coordinates.
struct Convention
{
    double scale = 100;
    Vec3 forward{0, 0, -1};
    Vec3 right{1, 0, 0};
    Vec3 up{0, 1, 0};

    glm::dmat4 matrix() const { return {glm::transpose(glm::dmat3(forward, right, up)) * scale}; }
};

double metadataNumber(const aiScene &scene, const std::string &key, double fallback)
{
    if (!scene.mMetaData)
        return fallback;
    if (std::int32_t value = 0; scene.mMetaData->Get(key, value))
        return value;
    if (float value = 0; scene.mMetaData->Get(key, value))
        return value;
    scene.mMetaData->Get(key, fallback);
    return fallback;
}

Vec3 fbxAxis(const aiScene &scene, const std::string &key, int usual)
{
    const double index = metadataNumber(scene, key, usual);
    const double sign = metadataNumber(scene, key + "Sign", 1) < 0 ? -1 : 1;
    return Vec3(index == 0, index == 1, index == 2) * sign;
}

Convention conventionOf(const aiScene &scene, const SceneOptions &options)
{
    Convention convention;
    if (options.isFbx && !options.up)
        convention = {1, -fbxAxis(scene, "FrontAxis", 2), fbxAxis(scene, "CoordAxis", 0), fbxAxis(scene, "UpAxis", 1)};
    if (options.up == UpAxis::Z)
        convention = {.forward = {0, 1, 0}, .up = {0, 0, 1}};
    convention.scale = options.scale.value_or(options.isFbx ? metadataNumber(scene, "UnitScaleFactor", 1) : 100);

    if (!std::isfinite(convention.scale) || convention.scale <= 0)
        throw std::runtime_error("the scale must be above 0; set it to the centimeters in one of the scene's units");
    if (glm::dot(glm::cross(convention.forward, convention.right), convention.up) == 0)
        throw std::runtime_error("the file's axes contradict each other; set the up axis to y or z");
    return convention;
}

glm::dmat4 toMatrix(const aiMatrix4x4 &m)
{
    return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

/// Assimp makes up names for what a file leaves unnamed, and for the pivots of FBX nodes.
bool isAuthored(std::string_view name)
{
    for (const std::string_view mark : {"$ColladaAutoName$", "$AssimpFbx$"}) {
        if (name.find(mark) != std::string_view::npos)
            return false;
    }
    return !name.empty() && name != "defaultobject" && !name.starts_with("nodes[") && !name.starts_with("meshes[");
}

/// Older tools write names in the system's code page, and what prints them expects UTF-8.
std::string asUtf8(std::string_view name)
{
    const QByteArrayView bytes(name.data(), qsizetype(name.size()));
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    const QString text = decoder(bytes);
    return (decoder.hasError() ? QString::fromLatin1(bytes) : text).toStdString();
}

Vec3 colorOf(const aiMaterial &material)
{
    aiColor4D color;
    const bool stated = material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) &&
                        (material.Get(AI_MATKEY_BASE_COLOR, color) == AI_SUCCESS ||
                         material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS);
    const Vec3 rgb(color.r, color.g, color.b);
    return stated && isFinite(rgb) ? glm::clamp(rgb, 0.0, 1.0) : defaultSurfaceColor;
}

void placeMesh(LevelMesh &level, const aiMesh &mesh, const glm::dmat4 &transform, const Vec3 &color)
{
    std::vector<Vec3> points;
    points.reserve(mesh.mNumVertices);
    for (const aiVector3D &vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
        points.emplace_back(transform * glm::dvec4(vertex.x, vertex.y, vertex.z, 1));
        if (!(glm::dot(points.back(), points.back()) <= maxLevelCoordinate * maxLevelCoordinate))
            throw std::runtime_error("the object \"" + level.objects.back().name +
                                     "\" has a coordinate that is not finite or is absurdly large; check the scale, "
                                     "or mend the object and export again");
    }

    const int mirrored = glm::determinant(glm::dmat3(transform)) < 0 ? 1 : 0;
    std::vector<Face> faces;
    faces.reserve(mesh.mNumFaces);
    for (const aiFace &face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 3)
            faces.push_back({face.mIndices[0], face.mIndices[1 + mirrored], face.mIndices[2 - mirrored]});
    }
    level.addSurface(points, faces, color);
}

struct PlacedNode
{
    const aiNode *node;
    glm::dmat4 transform;
    std::string_view parentName;
};

void placeObject(LevelMesh &level, const aiScene &scene, const PlacedNode &placed)
{
    const aiNode &node = *placed.node;
    const char *meshName = scene.mMeshes[node.mMeshes[0]]->mName.C_Str();
    const std::string_view otherName = isAuthored(meshName) ? meshName : placed.parentName;
    level.objects.push_back({asUtf8(isAuthored(node.mName.C_Str()) ? node.mName.C_Str() : otherName)});
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh &mesh = *scene.mMeshes[index];
        const bool hasMaterial = mesh.mMaterialIndex < scene.mNumMaterials;
        placeMesh(level, mesh, placed.transform,
                  hasMaterial ? colorOf(*scene.mMaterials[mesh.mMaterialIndex]) : defaultSurfaceColor);
    }
    if (level.objects.back().surfaces.empty())
        level.objects.pop_back();
}

/// The nodes that have meshes, in the file's order. A few kilobytes of instances can stand for billions of triangles,
/// so they are counted before any is placed.
std::vector<PlacedNode> findObjects(const aiScene &scene, const PlacedNode &root, LevelCounts &counts)
{
    std::vector<PlacedNode> found;
    std::vector<PlacedNode> pending{root};
    while (!pending.empty()) {
        const PlacedNode placed = pending.back();
        pending.pop_back();
        const aiNode &node = *placed.node;
        if (node.mNumMeshes > 0)
            found.push_back(placed);
        counts.objects = found.size();
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            if (index >= scene.mNumMeshes)
                throw std::runtime_error("an object names a mesh that the file does not have; export it again");
            counts.triangles += scene.mMeshes[index]->mNumFaces;
            counts.vertices += scene.mMeshes[index]->mNumVertices;
        }
        if (const std::optional<std::string> excess = counts.excess())
            throw std::runtime_error(*excess);
        const bool lendsName = node.mParent && isAuthored(node.mName.C_Str());
        for (unsigned i = node.mNumChildren; i-- > 0;) {
            const aiNode *child = node.mChildren[i];
            pending.push_back({child, placed.transform * toMatrix(child->mTransformation),
                               lendsName ? node.mName.C_Str() : placed.parentName});
        }
    }
    return found;
}

} // namespace

LevelMesh placeScene(const aiScene &scene, const SceneOptions &options)
{
    const Convention convention = conventionOf(scene, options);
    // An FBX root has no transform of its own, but newer versions of Assimp put the file's unit and axes there.
    const glm::dmat4 root = options.isFbx ? glm::dmat4(1) : toMatrix(scene.mRootNode->mTransformation);
    LevelCounts counts;
    const std::vector<PlacedNode> objects =
        findObjects(scene, {scene.mRootNode, convention.matrix() * root, options.fallbackName}, counts);

    LevelMesh level{.scale = convention.scale, .up = convention.up.z != 0 ? UpAxis::Z : UpAxis::Y};
    if (options.isFbx) {
        level.declaredScale = metadataNumber(scene, "UnitScaleFactor", 1);
        level.declaredUp = fbxAxis(scene, "UpAxis", 1).z != 0 ? UpAxis::Z : UpAxis::Y;
    }
    level.vertices.reserve(counts.vertices);
    level.triangles.reserve(counts.triangles);
    for (const PlacedNode &placed : objects)
        placeObject(level, scene, placed);
    return level;
}

} // namespace jibarm
