#include "world/import/Import.h"

#include "world/import/Scene.h"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <charconv>
#include <fstream>

namespace jibarm {

namespace {

namespace fs = std::filesystem;

constexpr const char *noTriangles = "the file has no triangles; export the level's meshes, and check that the "
                                    "export is not limited to a selection or to animation";

bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

std::string percentDecoded(std::string_view uri)
{
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = uri[i];
        if (byte == '%' && i + 2 < uri.size()) {
            const char *digits = uri.data() + i + 1;
            if (std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2)
                i += 2;
            else
                byte = '%';
        }
        decoded += static_cast<char>(byte);
    }
    return decoded;
}

/// glTF names its buffers by URI, which Assimp takes for a plain path.
class UriFiles : public Assimp::DefaultIOSystem
{
public:
    explicit UriFiles(const fs::path &folder) : m_folder(folder.string()) {}

    Assimp::IOStream *Open(const char *file, const char *mode) override
    {
        const std::string_view path = file;
        const std::size_t uriStart = path.starts_with(m_folder) ? m_folder.size() : 0;
        const std::string decoded = std::string(path.substr(0, uriStart)) + percentDecoded(path.substr(uriStart));
        std::error_code ignored;
        for (const char *candidate : {file, decoded.c_str()}) {
            if (fs::is_regular_file(candidate, ignored))
                return DefaultIOSystem::Open(candidate, mode);
        }
        return nullptr;
    }

private:
    std::string m_folder;
};

std::string formatOf(const fs::path &file)
{
    std::string extension = file.extension().string();
    for (char &letter : extension)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension.empty() ? extension : extension.substr(1);
}

std::optional<std::string> whyUnopenable(const fs::path &file)
{
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found)
        return "there is no such file; check the path";
    if (fs::is_directory(status))
        return "this is a folder; name the mesh file inside it";
    if (!fs::is_regular_file(status) || !std::ifstream(file))
        return "the file cannot be read; check that it is an ordinary file and that you may read it";
    return std::nullopt;
}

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

bool mentionsMeshopt(const fs::path &file)
{
    std::ifstream stream(file, std::ios::binary);
    for (std::string word; std::getline(stream, word, '"');) {
        if (word == "EXT_meshopt_compression" || word == "KHR_meshopt_compression")
            return true;
    }
    return false;
}

std::string explainFailure(const fs::path &file, const std::string &format, std::string reason)
{
    if (format.starts_with("gl") && mentionsMeshopt(file))
        return "the file uses meshopt compression, which is not supported; export it uncompressed or with Draco";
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
    std::replace(reason.begin(), reason.end(), '\n', ' ');
    return "this is not a valid ." + format + " file (" + reason + "); export it again";
}

} // namespace

ImportResult importMesh(const fs::path &file, std::optional<double> scale, std::optional<UpAxis> up)
{
    const auto failure = [&](std::string message, bool cannotOpen = false) {
        return ImportResult{.error = {cannotOpen, file.string(), std::move(message)}};
    };
    if (const std::optional<std::string> reason = whyUnopenable(file))
        return failure(*reason, true);
    const std::string format = formatOf(file);
    if (format != "obj" && format != "gltf" && format != "glb" && format != "fbx" && format != "dae")
        return failure("this format is not supported; export the level as OBJ, glTF, GLB, FBX or DAE");

    Assimp::Importer importer;
    keepOnlyReadersOf(importer, format);
    importer.SetIOHandler(new UriFiles(file.parent_path()));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene *scene = importer.ReadFile(file.string(), aiProcess_Triangulate | aiProcess_ValidateDataStructure);
    if (!scene || !scene->mRootNode)
        return failure(explainFailure(file, format, importer.GetErrorString()));

    try {
        LevelMesh mesh = placeScene(*scene, {format == "fbx", scale, up, file.stem().string()});
        return mesh.triangles.empty() ? failure(noTriangles) : ImportResult{std::move(mesh)};
    } catch (const std::runtime_error &error) {
        return failure(error.what());
    } catch (const std::bad_alloc &) {
        return failure("the level does not fit in memory; export a simpler mesh or a part of the level");
    }
}

} // namespace jibarm
