#pragma once

#include <string>

/// Level files that are large, or small and costly to read.
namespace jibarm::test {

/// A DAE file of a few kilobytes whose nodes multiply without end, which keeps the reader busy and growing.
inline std::string endlessDae()
{
    std::string text = R"(<?xml version="1.0"?><COLLADA version="1.4.1"><library_nodes><node id="n0"/>)";
    for (int depth = 1; depth <= 40; ++depth) {
        const std::string child = std::string(R"(<instance_node url="#n)").append(std::to_string(depth - 1)) + R"("/>)";
        text.append(R"(<node id="n)").append(std::to_string(depth)).append(R"(">)").append(child).append(child);
        text += "</node>";
    }
    return text + R"(</library_nodes><library_visual_scenes><visual_scene id="s"><node><instance_node url="#n40"/>
        </node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

struct GridGltf
{
    std::string json; ///< Its buffer is grid.bin.
    std::string buffer;
};

/// One mesh of 2 x `cells` x `cells` triangles: a floor of 1 m squares at the height 0, placed `instances` times.
inline GridGltf gridGltf(unsigned cells, int instances = 1)
{
    GridGltf grid;
    const auto add = [&](const auto &numbers) {
        grid.buffer.append(reinterpret_cast<const char *>(numbers), sizeof numbers);
    };
    const unsigned side = cells + 1;
    for (unsigned row = 0; row < side; ++row) {
        for (unsigned column = 0; column < side; ++column) {
            const float point[] = {float(column), 0, -float(row)};
            add(point);
        }
    }
    const std::size_t pointBytes = grid.buffer.size();
    for (unsigned i = 0; i < cells * cells; ++i) {
        const unsigned corner = i / cells * side + i % cells;
        const unsigned indices[] = {corner, corner + 1, corner + side, corner + 1, corner + side + 1, corner + side};
        add(indices);
    }
    std::string roots = "0";
    std::string nodes = R"({"mesh": 0})";
    for (int i = 1; i < instances; ++i) {
        roots.append(",").append(std::to_string(i));
        nodes += R"(,{"mesh": 0})";
    }
    const auto text = [](std::size_t number) { return std::to_string(number); };
    grid.json = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [)" + roots + R"(]}], "nodes": [)" + nodes +
                R"(], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
                text(std::size_t(side) * side) + R"(},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": )" +
                text(std::size_t(6) * cells * cells) + R"(}],
        "bufferViews": [{"buffer": 0, "byteLength": )" +
                text(pointBytes) + R"(}, {"buffer": 0, "byteOffset": )" + text(pointBytes) + R"(, "byteLength": )" +
                text(grid.buffer.size() - pointBytes) + R"(}], "buffers": [{"uri": "grid.bin", "byteLength": )" +
                text(grid.buffer.size()) + "}]}";
    return grid;
}

} // namespace jibarm::test
