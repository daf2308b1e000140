#pragma once

#include "world/import/program/Scene.h"
#include "world/import/program/Sources.h"

namespace jibarm {

struct MeshFile
{
    std::filesystem::path path;
    QByteArray bytes; ///< Text is in UTF-8, with no byte order mark.
    Sources &sources; ///< For the files that it names.
};

/// Each adds a file's contents to the scene, or throws InvalidFile or another std::runtime_error that says what to do.
void readObj(const MeshFile &file, Scene &scene);
void readGltf(const MeshFile &file, Scene &scene);
void readFbx(const MeshFile &file, Scene &scene);
void readDae(MeshFile &file, Scene &scene);

} // namespace jibarm
