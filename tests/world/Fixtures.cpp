#include "world/Fixtures.h"

#include <cstdint>

namespace jibarm::test {

namespace {

template <typename T>
std::string bytesOf(const T &value)
{
    return {reinterpret_cast<const char *>(&value), sizeof value};
}

std::string glbChunk(const std::string &type, const std::string &contents)
{
    return bytesOf(static_cast<std::uint32_t>(contents.size())) + type + contents;
}

std::string fbxInteger(const std::string &name, int value)
{
    return "P: \"" + name + R"(", "int", "Integer", "",)" + std::to_string(value) + "\n";
}

} // namespace

std::string objFixture()
{
    return "o Deck\nv 1 2 3\nv 4 2 3\nv 1 2 -2\nf 1 2 3\n";
}

std::string gltfBuffer()
{
    const float corners[] = {1, 2, 3, 4, 2, 3, 1, 2, -2};
    return bytesOf(corners);
}

std::string gltfFixture(const std::string &uri, const std::string &nodes)
{
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": )" + nodes + R"(,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.25, 0.5, 1, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [1, 2, -2], "max": [4, 2, 3]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36)" +
           (uri.empty() ? "" : R"(, "uri": ")" + uri + '"') + "}]}";
}

std::string glbFixture()
{
    std::string json = gltfFixture("");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::string chunks = glbChunk("JSON", json) + glbChunk(std::string("BIN") + '\0', gltfBuffer());
    return "glTF" + bytesOf(std::uint32_t(2)) + bytesOf(static_cast<std::uint32_t>(12 + chunks.size())) + chunks;
}

std::string daeFixture(const std::string &meters, const std::string &upAxis)
{
    return R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter=")" +
           meters + R"("/><up_axis>)" + upAxis + R"(</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="a" count="9">1 2 3 4 2 3 1 2 -2</float_array>
    <technique_common><accessor source="#a" count="3" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s">
  <node id="ID7" name="Deck"><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene>
</COLLADA>)";
}

std::string fbxFixture(const std::string &unitScale, bool zUp)
{
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
           "GlobalSettings: {\nProperties70: {\n" +
           fbxInteger("UpAxis", zUp ? 2 : 1) + fbxInteger("FrontAxis", zUp ? 1 : 2) +
           fbxInteger("FrontAxisSign", zUp ? -1 : 1) + fbxInteger("CoordAxis", 0) +
           R"(P: "UnitScaleFactor", "double", "Number", "",)" + unitScale + R"(
}
}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *9 {
a: 1,2,3,4,2,3,1,2,-2
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
}
Model: 2, "Model::Deck", "Mesh" {
Version: 232
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
}
)";
}

} // namespace jibarm::test
