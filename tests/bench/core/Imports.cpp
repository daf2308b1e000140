#include "bench/core/Areas.h"
#include "bench/core/Command.h"
#include "bench/harness/Seconds.h"
#include "bench/harness/Town.h"
#include "world/import/Platform.h"

#include <assimp/Importer.hpp>

#include <QString>

#include <fstream>
#include <iostream>

namespace jibarm::bench {

namespace {

/// Reads the level, builds its collision, finds a spawn, and fills the cache.
Command levelCommand(const std::string &format)
{
    return {{"level", townFile(format).string(), "--scale", "1", "--up", "z"}, (dataFolder() / "cache").string()};
}

Command bareRead(const std::string &format)
{
    return {.arguments = {bareReadFlag, townFile(format).string()}, .program = runningProgram().string()};
}

Command::Result importFirst(const std::string &format, bool watchesMemory)
{
    const Command command = levelCommand(format);
    std::filesystem::remove_all(command.cache);
    return command.run(watchesMemory);
}

/// `count` objects, each a post with a mesh and a material of its own.
std::string crowdFile(const std::string &format, int count)
{
    const int side = int(std::sqrt(count));
    // In the pattern, $I is the object's number, and $X and $Z are its place.
    const auto each = [&](const QString &pattern, const char *separator = "") {
        std::string text;
        for (int i = 0; i < count; ++i) {
            QString one = pattern;
            one.replace("$I", QString::number(i)).replace("$X", QString::number(i % side * 4));
            text.append(i > 0 ? separator : "").append(one.replace("$Z", QString::number(i / side * 4)).toStdString());
        }
        return text;
    };
    const std::string path = (dataFolder() / ("crowd" + std::to_string(count) + ".")).string();
    std::ofstream file(path + format);
    if (format == "obj") {
        std::ofstream(path + "mtl") << each("newmtl M$I\nKd 0.$I 0.5 0.5\n");
        file << each("o P$I\ng G$I\nusemtl M$I\nv $X 0 $Z\nv $X.9 0 $Z\nv $X 3 $Z.9\nf -3 -2 -1\n");
        file << "mtllib crowd" << count << ".mtl\n";
    } else if (format == "gltf") {
        file << R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [)" << each("$I", ",") << R"(]}], "nodes": [)"
             << each(R"({"name": "P$I", "mesh": $I, "translation": [$X, 0, $Z]})", ",") << R"(], "meshes": [)"
             << each(R"({"primitives": [{"attributes": {"POSITION": $I}, "material": $I}]})", ",")
             << R"(], "materials": [)" << each(R"({"name": "M$I"})", ",") << R"(], "accessors": [)"
             << each(R"({"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"})", ",")
             << R"(], "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": )"
             << R"("data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAQEAAAIA/"}]})";
    } else if (format == "dae") {
        file << "<COLLADA><library_materials>" << each("<material id='M$I'/>")
             << "</library_materials><library_geometries>"
             << each("<geometry id='G$I'><mesh><source id='S$I'><float_array>$X 0 $Z $X.9 0 $Z $X 3 $Z.9</float_array>"
                     "</source><vertices><input semantic='POSITION' source='#S$I'/></vertices>"
                     "<triangles material='M$I'><p>0 1 2</p></triangles></mesh></geometry>")
             << "</library_geometries><library_visual_scenes><visual_scene>"
             << each("<node name='P$I'><instance_geometry url='#G$I'/></node>")
             << "</visual_scene></library_visual_scenes></COLLADA>";
    } else {
        file << "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
             << each("Model: 1$I1, \"Model::P$I\", \"Mesh\" {\nVersion: 232\n}\n"
                     "Geometry: 1$I2, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: $X,0,$Z,$X.9,0,$Z,$X,3,$Z.9\n}\n"
                     "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
                     "Material: 1$I3, \"Material::M$I\", \"\" {\nVersion: 102\n}\n")
             << "}\nConnections: {\n"
             << each("C: \"OO\",1$I1,0\nC: \"OO\",1$I2,1$I1\nC: \"OO\",1$I3,1$I1\n") << "}\n";
    }
    return path + format;
}

void addGrowthBenchmarks()
{
    for (const std::string format : {"obj", "gltf", "dae", "fbx"}) {
        const std::string name = "import/objects/" + format + "/";
        for (const int count : {5000, 50'000}) {
            addTiming(name + std::to_string(count), [format, count](benchmark::State &state) {
                const Command::Result result = Command{{"level", crowdFile(format, count)}}.run();
                if (result.output.find("objects    " + std::to_string(count) + "\n") == std::string::npos)
                    state.SkipWithError("the level has the wrong number of objects");
                return result.seconds;
            });
        }
        addFigure({"Importing 50,000 objects and materials / 5,000: " + format, name + "50000", name + "5000", 12});
    }
}

} // namespace

int readBare(const char *file)
{
    Assimp::Importer importer;
    bool wasRead = false;
    std::cout << secondsOf([&] { wasRead = importer.ReadFile(file, 0) != nullptr; }) << '\n';
    std::cerr << importer.GetErrorString();
    return wasRead ? 0 : 1;
}

void addImportBenchmarks()
{
    addGrowthBenchmarks();
    for (const std::string format : {"glb", "obj", "dae", "fbx", "text.fbx"}) {
        const std::string name = "import/" + format;
        addTiming(name + "/bare", [format](benchmark::State &) { return std::stod(bareRead(format).run().output); });
        addTiming(name + "/first", [format](benchmark::State &) { return importFirst(format, false).seconds; });
        addTiming(name + "/again", [format](benchmark::State &) {
            levelCommand(format).run();
            return levelCommand(format).run().seconds;
        });
        addTiming(name + "/memory", [format](benchmark::State &state) {
            const Command::Result result = importFirst(format, true);
            if (result.output.find(std::to_string(generatedTown().triangles.size())) == std::string::npos)
                state.SkipWithError("the level has the wrong number of triangles");
            state.counters["MB"] = result.peakMegabytes;
            return result.seconds;
        })->Repetitions(1);
        addTiming(name + "/bareMemory", [format](benchmark::State &state) {
            const Command::Result result = bareRead(format).run(true);
            state.counters["MB"] = result.peakMegabytes;
            return result.seconds;
        })->Repetitions(1);
        addFigure({"First import of a million triangles / Assimp's bare read: " + format, name + "/first",
                   name + "/bare", 3});
        addFigure({"Reopening it from the cache: " + format, name + "/again", name + "/bare", 0.3});
        addFigure({"Peak memory of the first import: " + format, name + "/memory:MB", {}, 600});
        addFigure({"Peak memory of the bare read: " + format, name + "/bareMemory:MB"});
    }
}

} // namespace jibarm::bench
