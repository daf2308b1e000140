#include "world/import/program/Reader.h"

#include "runtime/support/Text.h"
#include "world/import/program/Scene.h"
#include "world/import/program/Sources.h"
#include "world/import/program/Survey.h"

#include <QByteArray>
#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <stdexcept>

namespace jibarm {

namespace {

namespace fs = std::filesystem;

constexpr const char *noTriangles = "the file has no triangles; export the level's meshes, and check that the "
                                    "export is not limited to a selection or to animation";

bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

/// A mesh file and those that it names. glTF names its buffers by URI, which Assimp takes for a plain path.
class MeshFiles : public Assimp::DefaultIOSystem
{
public:
    MeshFiles(const fs::path &file, const std::optional<std::string> &recoded, Sources &sources)
        : m_file(file), m_folder(file.parent_path().string()), m_recoded(recoded), m_sources(sources)
    {}

    bool Exists(const char *file) const override
    {
        m_sources.note(file);
        return DefaultIOSystem::Exists(file);
    }

    Assimp::IOStream *Open(const char *file, const char *mode) override
    {
        if (m_recoded && m_file == file)
            return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t *>(m_recoded->data()), m_recoded->size());
        const std::string path = file;
        const std::size_t uriStart = path.starts_with(m_folder) ? m_folder.size() : 0;
        const QByteArray uri = QByteArray::fromStdString(path.substr(uriStart));
        const std::string decoded = path.substr(0, uriStart) + QByteArray::fromPercentEncoding(uri).toStdString();
        std::error_code ignored;
        for (const std::string &candidate : {path, decoded}) {
            m_sources.note(candidate);
            if (fs::is_regular_file(candidate, ignored))
                return DefaultIOSystem::Open(candidate.c_str(), mode);
        }
        return nullptr;
    }

private:
    fs::path m_file;
    std::string m_folder;
    const std::optional<std::string> &m_recoded;
    Sources &m_sources;
};

/// Otherwise Assimp guesses from the contents of a misnamed file, and some of its other readers hang on damage.
void keepOnlyReadersOf(Assimp::Importer &importer, const std::string &format)
{
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        const std::string extensions = std::string(" ") + importer.GetImporterInfo(i)->mFileExtensions + " ";
        Assimp::BaseImporter *reader = importer.GetImporter(i);
        if (!contains(extensions, " " + format + " ") && importer.UnregisterLoader(reader) == AI_SUCCESS)
            delete reader;
    }
}

std::string explainFailure(const fs::path &file, const std::string &format, std::string reason)
{
    if (contains(reason, "could not open referenced file")) {
        const std::string buffer = reason.substr(std::min(reason.find('"'), reason.size()));
        return "the buffer " + buffer + " is missing; put it beside this file, or export one GLB file";
    }
    std::error_code ignored;
    const auto says = [&](std::string_view part) { return contains(reason, part); };
    if (fs::file_size(file, ignored) == 0 || says("mNumMeshes is 0") || says("no faces") || says("too small"))
        return noTriangles;
    if (reason.empty() || contains(reason, "No suitable reader"))
        reason = "its contents are not in that format";
    reason.erase(reason.find_last_not_of(". \n") + 1);
    constexpr std::size_t longest = 300;
    reason.resize(std::min(reason.size(), longest));
    return "this is not a valid ." + format + " file (" + reason + "); export it again";
}

/// Assimp's own validation also refuses a file for faults in its animations, cameras and textures, which are not read.
bool facesHaveVertices(const aiScene &scene)
{
    for (const aiMesh *mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiFace &face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            const auto exists = [&](unsigned index) { return mesh->mVertices && index < mesh->mNumVertices; };
            if (!std::all_of(face.mIndices, face.mIndices + face.mNumIndices, exists))
                return false;
        }
    }
    return true;
}

} // namespace

void readMeshFile(const fs::path &file, std::optional<double> scale, std::optional<UpAxis> up,
                  const std::function<void(const LevelMesh &)> &use)
{
    const std::string format = lowered(file.extension().string()).erase(0, 1);
    if (format != "obj" && format != "gltf" && format != "glb" && format != "fbx" && format != "dae")
        throw std::runtime_error("this format is not supported; export the level as OBJ, glTF, GLB, FBX or DAE");
    Sources sources;
    sources.note(file);
    const MeshSurvey survey = surveyMeshFile(file, format);

    Assimp::Importer importer;
    keepOnlyReadersOf(importer, format);
    importer.SetIOHandler(new MeshFiles(file, survey.recoded, sources));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene *scene = importer.ReadFile(file.string(), 0);
    if (scene && !facesHaveVertices(*scene))
        throw std::runtime_error(explainFailure(file, format, "a face names a vertex that does not exist"));
    if (scene)
        scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    if (!scene || !scene->mRootNode)
        throw std::runtime_error(
            survey.causeOfFailure.value_or(explainFailure(file, format, importer.GetErrorString())));

    LevelMesh mesh = placeScene(*scene, {format == "fbx", scale, up, file.stem().string()});
    if (mesh.triangles.empty())
        throw std::runtime_error(noTriangles);
    if (survey.warning)
        mesh.warnings.push_back({.message = *survey.warning});
    mesh.sources = sources.finish();
    use(mesh);
}

} // namespace jibarm
