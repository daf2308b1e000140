#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace jibarm {

struct FbxObject
{
    std::string type; ///< Such as "Model" or "Geometry".
    std::string kind; ///< Such as "LodGroup" or "NurbsSurface".
    std::string name;
    double deformPercent = 0;
    bool hasPolygons = false;
    bool hasHoles = false;
    std::vector<const FbxObject *> parts; ///< What is connected to it, in the file's order.

    std::vector<const FbxObject *> partsOfType(std::string_view wanted) const;
};

/// An FBX file's objects and how they are connected, without their arrays. It tells what Assimp drops without a word.
class FbxOutline
{
public:
    /// Binary or text. It stops at damage, which is Assimp's to explain.
    explicit FbxOutline(std::string_view file);

    const FbxObject &root() const { return m_objects.at("0"); }
    /// Scenes in other files, by their names.
    const std::vector<std::string> &references() const { return m_references; }

private:
    struct Record
    {
        std::size_t depth = 0;
        std::string_view name;
        std::vector<std::string> values; ///< An array is "*" and its length.
    };

    void readBinary(std::string_view file);
    void readText(std::string_view text);
    void take(const Record &record);

    std::unordered_map<std::string, FbxObject> m_objects{{"0", {}}};
    std::vector<std::pair<std::string, std::string>> m_connections;
    std::vector<std::string> m_references;
    std::string_view m_section;
    FbxObject *m_current = nullptr;
};

} // namespace jibarm
