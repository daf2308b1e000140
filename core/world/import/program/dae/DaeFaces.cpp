#include "world/import/program/dae/DaeFaces.h"

namespace jibarm {

namespace {

/// Picks the vertices out of a primitive's lists, which also index its normals and texture coordinates.
class DaeCorners
{
public:
    explicit DaeCorners(Xml primitive)
        : m_stride(indicesPerVertex(primitive)), m_offset(inputOf(primitive, "VERTEX").attribute("offset").as_uint())
    {}

    Outline operator()(Xml list) const
    {
        // Some exporters write -1 for a missing texture coordinate.
        const std::vector<int> indices = numbersIn<int>(list);
        if (indices.size() % m_stride != 0)
            throw InvalidFile("a <p> has too few indices for its inputs");
        Outline corners(indices.size() / m_stride);
        for (std::size_t i = 0; i < corners.size(); ++i)
            corners[i] = std::uint32_t(indices[i * m_stride + m_offset]);
        return corners;
    }

private:
    std::size_t m_stride;
    std::size_t m_offset;
};

void addPolylist(Xml element, const Outline &corners, MeshBuilder &builder)
{
    auto next = corners.begin();
    Outline outline;
    for (const std::uint32_t count : numbersIn<std::uint32_t>(element.child("vcount"))) {
        if (count > corners.end() - next)
            throw InvalidFile("a <polylist> has fewer indices than its <vcount> states");
        outline.assign(next, next + count);
        builder.addPolygon(outline);
        next += count;
    }
    if (next != corners.end())
        throw InvalidFile("a <polylist> has more indices than its <vcount> states");
}

} // namespace

bool addDaeFaces(Xml element, MeshBuilder &builder)
{
    const std::string_view kind = element.name();
    const DaeCorners cornersOf(element);
    if (kind == "triangles") {
        std::size_t count = 0;
        for (const Xml list : element.children("p")) {
            const Outline corners = cornersOf(list);
            builder.addTriangles(corners);
            count += corners.size();
        }
        if (count % 3 != 0 || count / 3 < element.attribute("count").as_uint())
            throw InvalidFile("a <triangles> has fewer indices than it states");
    } else if (kind == "polylist") {
        addPolylist(element, cornersOf(element.child("p")), builder);
    } else if (kind == "polygons") {
        for (const Xml list : element.children("p"))
            builder.addPolygon(cornersOf(list));
        for (const Xml polygon : element.children("ph")) {
            std::vector<Outline> holes;
            for (const Xml hole : polygon.children("h"))
                holes.push_back(cornersOf(hole));
            builder.addPolygon(cornersOf(polygon.child("p")), holes);
        }
    } else if (kind == "tristrips") {
        for (const Xml list : element.children("p"))
            builder.addStrip(cornersOf(list));
    } else if (kind == "trifans") {
        for (const Xml list : element.children("p"))
            builder.addFan(cornersOf(list));
    } else {
        return kind.empty() || kind == "source" || kind == "vertices" || kind == "lines" || kind == "linestrips" ||
               kind == "extra";
    }
    return true;
}

} // namespace jibarm
