#pragma once

#include "project/FileChanges.h"
#include "runtime/assets/Asset.h"

namespace jibarm {

/// A JSON Schema (draft 7), made from the field table: for one kind of asset, or for any asset and export.
/// It describes the form in which Jibarm writes files. Names and rules of meaning are beyond it.
Json assetSchema(std::optional<AssetKind> kind = {});

/// The project's own copy of that schema, which works without a network. It is in a hidden folder, so it is no asset.
FileContents schemaFile(const std::filesystem::path &root);

/// There is no such file, or it is an earlier schema of ours.
bool mayHoldSchema(const std::filesystem::path &file);

/// Gives the asset a first member `$schema` that leads from `file` to that copy, unless it names a schema of its own.
void pointToSchema(Json &asset, const std::filesystem::path &file, const std::filesystem::path &root);

/// The same for the texts of a new project's assets. Adds the copy to the files.
void pointToSchema(std::vector<FileContents> &files, const std::filesystem::path &root);

} // namespace jibarm
