#include "runtime/support/Text.h"
#include "world/import/program/Formats.h"
#include "world/import/program/InvalidFile.h"
#include "world/import/program/fbx/FbxOutline.h"

#include <QHashFunctions>
#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/scene.h>
#include <glm/matrix.hpp>

#include <bit>
#include <cstring>

namespace jibarm {

namespace {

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

Matrix toMatrix(const aiMatrix4x4 &m)
{
    return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

std::vector<Point> toPoints(const aiVector3D *vertices, unsigned count)
{
    std::vector<Point> points;
    points.reserve(count);
    for (const aiVector3D &vertex : std::span(vertices, vertices ? count : 0))
        points.emplace_back(vertex.x, vertex.y, vertex.z);
    return points;
}

/// For each point, an equal one that came shortly before it, or itself. Assimp gives every corner a point of its own,
/// which would make a level and its cache entry twice as large.
std::vector<std::uint32_t> twinsOf(const std::vector<Point> &points)
{
    std::vector<std::uint32_t> twins(points.size());
    std::vector<std::uint32_t> recent(std::min<std::size_t>(std::bit_ceil(points.size()), 4096));
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        std::uint32_t &seen = recent[qHashBits(&points[i], sizeof(Point)) & (recent.size() - 1)];
        seen = points[seen] == points[i] ? seen : i;
        twins[i] = seen;
    }
    return twins;
}

/// Assimp's scene, walked together with the file's own objects.
class FbxReader
{
public:
    FbxReader(const aiScene &read, Scene &scene) : m_read(read), m_scene(scene), m_meshes(read.mNumMeshes) {}

    void read(const FbxObject &root)
    {
        // The root has no transform of its own, but newer versions of Assimp put the file's unit and axes there.
        addChildren(*m_read.mRootNode, Scene::root, root);
        for (const Model &model : m_models) {
            checkGeometry(model);
            for (const unsigned index : std::span(model.node->mMeshes, model.node->mNumMeshes))
                m_scene.attach(model.id, pieceOf(index, model));
        }
    }

private:
    struct Model
    {
        const aiNode *node;
        NodeId id;
        const FbxObject *object;
        Matrix geometric; ///< The part of its transform that moves only its own mesh.
    };

    void addChildren(const aiNode &parent, NodeId parentId, const FbxObject &parentObject)
    {
        const std::vector<const FbxObject *> objects = parentObject.partsOfType("Model");
        auto next = objects.begin();
        const auto isPivot = [](const aiNode &node) { return std::strstr(node.mName.C_Str(), "_$AssimpFbx$_"); };
        // Assimp makes a chain of nodes for one model's pivots, and one below it that takes `geometric` off again.
        const aiNode *holder = &parent;
        Matrix undone(1);
        while (holder->mNumChildren == 1 && isPivot(*holder->mChildren[0]) &&
               std::strstr(isPivot(*holder->mChildren[0]), "_Geometric") &&
               std::string_view(holder->mChildren[0]->mName.C_Str()).ends_with("Inverse")) {
            holder = holder->mChildren[0];
            undone *= toMatrix(holder->mTransformation);
        }
        for (const aiNode *node : std::span(holder->mChildren, holder->mNumChildren)) {
            Matrix local = undone;
            Matrix geometric(1);
            for (; isPivot(*node) && node->mNumChildren == 1; node = node->mChildren[0]) {
                local *= toMatrix(node->mTransformation);
                if (std::strstr(isPivot(*node), "_Geometric"))
                    geometric *= toMatrix(node->mTransformation);
            }
            const std::string_view name = node->mName.C_Str();
            const auto found =
                std::find_if(next, objects.end(), [&](const FbxObject *one) { return one->name == name; });
            static const FbxObject unknown;
            const FbxObject &object = found == objects.end() ? unknown : **found;
            next = found == objects.end() ? next : found + 1;

            const NodeId id = m_scene.add(parentId, name, local * toMatrix(node->mTransformation));
            const auto isLodGroup = [](const FbxObject *one) { return one->kind == "LodGroup"; };
            m_scene.nodes[id].isLodGroup =
                isLodGroup(&object) || std::ranges::any_of(object.partsOfType("NodeAttribute"), isLodGroup);
            if (node->mNumMeshes > 0)
                m_scene.nodes[id].meshName = m_read.mMeshes[node->mMeshes[0]]->mName.C_Str();
            checkInheritance(*node, id, undone);
            m_ids[&object] = m_models.size();
            m_models.push_back({node, id, &object, geometric});
            addChildren(*node, id, object);
        }
    }

    /// Assimp always passes a parent's scale on, though Maya's joints can ask not to get it.
    void checkInheritance(const aiNode &node, NodeId id, const Matrix &undone)
    {
        constexpr std::int32_t withoutParentScale = 2;
        std::int32_t type = 0;
        if (!node.mMetaData || !node.mMetaData->Get("InheritType", type) || type != withoutParentScale)
            return;
        const SceneNode &parent = m_scene.nodes[m_scene.nodes[id].parent];
        const Matrix local = glm::inverse(m_scene.nodes[parent.parent].place) * parent.place * undone;
        const Vec3 scale(glm::length(local[0]), glm::length(local[1]), glm::length(local[2]));
        if (glm::distance(scale, Vec3(1)) > 1e-3)
            m_scene.doubt(describeObject(m_scene, id), "asks not to be scaled with its parent, but is; freeze the "
                                                       "parent's scale, or export glTF");
    }

    void checkGeometry(const Model &model)
    {
        const auto doubt = [&](const std::string &problem) {
            m_scene.doubt(describeObject(m_scene, model.id), problem);
        };
        for (const FbxObject *geometry : model.object->partsOfType("Geometry")) {
            const std::string &kind = geometry->kind;
            if (kind != "Mesh" && kind != "Line" && kind != "NurbsCurve" && kind != "Shape")
                doubt("has geometry of the kind " + inQuotes(kind) + ", which is left out; export it as polygons");
            else if (geometry->hasPolygons && model.node->mNumMeshes == 0)
                doubt("has a mesh that cannot be read, which is left out; export the file again");
            else if (geometry->hasHoles)
                doubt("has faces that are marked as holes, which are taken as solid; export triangles");
        }
    }

    static std::vector<const FbxObject *> subdeformers(const FbxObject &model, std::string_view kind)
    {
        std::vector<const FbxObject *> found;
        for (const FbxObject *geometry : model.partsOfType("Geometry")) {
            for (const FbxObject *deformer : geometry->partsOfType("Deformer")) {
                if (deformer->kind == kind)
                    std::ranges::copy(deformer->partsOfType("Deformer"), std::back_inserter(found));
            }
        }
        return found;
    }

    void applyShapes(std::vector<Point> &points, const aiMesh &mesh, const Model &model)
    {
        for (const FbxObject *channel : subdeformers(*model.object, "BlendShape")) {
            if (channel->deformPercent == 0)
                continue;
            const std::vector<const FbxObject *> shapes = channel->partsOfType("Geometry");
            const std::span targets(mesh.mAnimMeshes, mesh.mNumAnimMeshes);
            // Assimp names a target after its channel or its shape.
            const auto target = std::ranges::find_if(targets, [&](const aiAnimMesh *one) {
                return shapes.size() == 1 &&
                       (one->mName.C_Str() == channel->name || one->mName.C_Str() == shapes[0]->name);
            });
            if (target == targets.end()) {
                m_scene.doubt(describeObject(m_scene, model.id),
                              "has a blend shape that cannot be read, such as one with in-between shapes, which is not "
                              "applied; export it with its shapes applied");
                continue;
            }
            std::vector<Point> offsets = toPoints((*target)->mVertices, (*target)->mNumVertices);
            addOffsets(offsets, toPoints(mesh.mVertices, mesh.mNumVertices), -1);
            addOffsets(points, offsets, channel->deformPercent / 100);
        }
    }

    /// False, with the points left alone, if a joint is missing.
    bool applyBones(std::vector<Point> &points, const aiMesh &mesh, const Model &model)
    {
        // Assimp tells a joint only by its name, which each skeleton in a level may have.
        std::unordered_map<std::string_view, const Model *> named;
        for (const FbxObject *cluster : subdeformers(*model.object, "Skin")) {
            for (const FbxObject *joint : cluster->partsOfType("Model")) {
                if (const auto found = m_ids.find(joint); found != m_ids.end())
                    named[joint->name] = &m_models[found->second];
            }
        }
        std::vector<Matrix> joints;
        std::vector<Influence> influences;
        for (const aiBone *bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto joint = named.find(bone->mName.C_Str());
            if (joint == named.end()) {
                m_scene.doubt(describeObject(m_scene, model.id), "is skinned to a joint that is not in the scene, so "
                                                                 "it is not posed; export it with its skeleton");
                return false;
            }
            for (const aiVertexWeight &weight : std::span(bone->mWeights, bone->mNumWeights))
                influences.push_back({weight.mVertexId, joints.size(), weight.mWeight});
            joints.push_back(m_scene.nodes[joint->second->id].place * glm::inverse(joint->second->geometric) *
                             toMatrix(bone->mOffsetMatrix) * model.geometric);
        }
        applySkin(points, influences, joints, m_scene.nodes[model.id].place);
        return true;
    }

    Piece pieceOf(unsigned index, const Model &model)
    {
        if (m_meshes.at(index).mesh && !m_meshes[index].isSkinned)
            return m_meshes[index];
        const aiMesh &mesh = *m_read.mMeshes[index];
        std::vector<Point> points = toPoints(mesh.mVertices, mesh.mNumVertices);
        applyShapes(points, mesh, model);
        const bool isSkinned = mesh.mNumBones > 0 && applyBones(points, mesh, model);
        const std::vector<std::uint32_t> twins = twinsOf(points);
        MeshBuilder builder(std::move(points));
        Outline outline;
        for (const aiFace &face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            outline.assign(face.mIndices, face.mIndices + face.mNumIndices);
            for (std::uint32_t &corner : outline)
                corner = corner < twins.size() ? twins[corner] : corner;
            builder.addPolygon(outline);
        }
        return m_meshes[index] = {builder.take(), colorOf(mesh), isSkinned};
    }

    Vec3 colorOf(const aiMesh &mesh) const
    {
        if (mesh.mMaterialIndex >= m_read.mNumMaterials)
            return defaultSurfaceColor;
        const aiMaterial &material = *m_read.mMaterials[mesh.mMaterialIndex];
        aiColor4D color;
        const bool isStated = material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) &&
                              (material.Get(AI_MATKEY_BASE_COLOR, color) == AI_SUCCESS ||
                               material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS);
        return isStated ? Vec3(color.r, color.g, color.b) : defaultSurfaceColor;
    }

    const aiScene &m_read;
    Scene &m_scene;
    std::vector<Piece> m_meshes;
    std::vector<Model> m_models;
    std::unordered_map<const FbxObject *, std::size_t> m_ids; ///< Into `m_models`.
};

/// Otherwise Assimp guesses from the contents of a misnamed file, and some of its other readers hang on damage.
void keepOnlyFbxReader(Assimp::Importer &importer)
{
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        Assimp::BaseImporter *reader = importer.GetImporter(i);
        if (std::string_view(reader->GetInfo()->mFileExtensions) != "fbx" &&
            importer.UnregisterLoader(reader) == AI_SUCCESS)
            delete reader;
    }
}

} // namespace

void readFbx(const MeshFile &file, Scene &scene)
{
    Assimp::Importer importer;
    keepOnlyFbxReader(importer);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene *read = importer.ReadFileFromMemory(file.bytes.constData(), file.bytes.size(), 0, "fbx");
    if (!read || !read->mRootNode) {
        const std::string reason = importer.GetErrorString();
        throw InvalidFile(reason.substr(0, reason.find_last_not_of(". \n") + 1));
    }
    scene.convention = {metadataNumber(*read, "UnitScaleFactor", 1), -fbxAxis(*read, "FrontAxis", 2),
                        fbxAxis(*read, "CoordAxis", 0), fbxAxis(*read, "UpAxis", 1)};
    const FbxOutline outline(viewOf(file.bytes));
    FbxReader(*read, scene).read(outline.root());
    for (const std::string &reference : outline.references())
        scene.doubt("the reference " + inQuotes(reference),
                    "is to another file, which is left out; add that to the level's \"files\"");
}

} // namespace jibarm
