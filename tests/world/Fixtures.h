#pragma once

#include <string>

/// Small level files. Each holds the triangle (1, 2, 3), (4, 2, 3), (1, 2, -2), whose front faces the file's +Y.
namespace jibarm::test {

std::string objFixture();
/// The 36 bytes of the triangle's corners.
std::string gltfBuffer();
/// `nodes` is a JSON array whose first node is the scene's root. An empty `uri` means a GLB's own buffer.
std::string gltfFixture(const std::string &uri, const std::string &nodes = R"([{"name": "Deck", "mesh": 0}])");
std::string glbFixture();
std::string daeFixture(const std::string &meters, const std::string &upAxis);
std::string fbxFixture(const std::string &unitScale, bool zUp);

} // namespace jibarm::test
