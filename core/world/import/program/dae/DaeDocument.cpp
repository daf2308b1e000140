#include "world/import/program/dae/DaeDocument.h"

#include "runtime/support/Text.h"
#include "world/import/program/Sources.h"

#include <glm/gtc/type_ptr.hpp>

#include <climits>
#include <numeric>

namespace jibarm {

Matrix daeMatrix(std::span<const double> numbers)
{
    if (numbers.size() < 16)
        throw InvalidFile("a matrix has fewer than 16 numbers");
    return glm::transpose(glm::make_mat4(numbers.data()));
}

Xml inputOf(Xml element, const char *semantic)
{
    return element.find_child_by_attribute("input", "semantic", semantic);
}

std::size_t indicesPerVertex(Xml element)
{
    std::size_t count = 1;
    for (const Xml input : element.children("input"))
        count = std::max(count, std::size_t(input.attribute("offset").as_uint()) + 1);
    return count;
}

DaeDocument::DaeDocument(QByteArray &text)
{
    // Line ends are left as they are, so that a place can still be counted afterward.
    const pugi::xml_parse_result result = m_xml.load_buffer_inplace(
        text.data(), text.size(), pugi::parse_escapes | pugi::parse_cdata, pugi::encoding_utf8);
    if (!result)
        throw InvalidFile(lowered(result.description()) + " near line " +
                          std::to_string(text.left(result.offset).count('\n') + 1));
    if (!root())
        throw InvalidFile("it has no <COLLADA> element");
    root().find_node([&](Xml element) {
        // Exporters give one id to elements of different names.
        if (const pugi::xml_attribute id = element.attribute("id"))
            m_elements.try_emplace(std::string(element.name()).append("#").append(id.value()), element);
        if (std::string_view(element.name()) == "asset" && element.parent() != root())
            m_innerAssets.push_back(element);
        return false;
    });
}

Xml DaeDocument::find(std::string_view name, std::string_view url) const
{
    const std::string key = std::string(name).append(url.find('#') == url.npos ? "#" : "").append(url);
    auto found = m_elements.find(key);
    if (found == m_elements.end())
        found = m_elements.find(percentDecoded(key));
    return found == m_elements.end() ? Xml() : found->second;
}

Xml DaeDocument::sourceOf(Xml owner, Xml input) const
{
    const std::string url(attributeOf(input, "source"));
    // Some exporters give every mesh's sources the same ids.
    const Xml own = owner.find_child_by_attribute("source", "id", url.c_str() + (url.empty() ? 0 : 1));
    const Xml source = own ? own : find("source", url);
    if (!source)
        throw InvalidFile("a <" + std::string(owner.name()) + "> needs the source " + inQuotes(url) +
                          ", which is not in the file");
    return source;
}

std::vector<double> DaeDocument::numbers(Xml owner, Xml input, std::size_t width) const
{
    const Xml source = sourceOf(owner, input);
    const Xml accessor = source.child("technique_common").child("accessor");
    Xml array = source.child(source.child("int_array") ? "int_array" : "float_array");
    if (!array)
        array = find("float_array", attributeOf(accessor, "source"));
    const std::vector<double> all = numbersIn<double>(array);

    // A parameter with no name is to be skipped.
    std::vector<std::size_t> columns;
    std::size_t column = 0;
    for (const Xml parameter : accessor.children("param")) {
        if (parameter.attribute("name"))
            columns.push_back(column);
        ++column;
    }
    if (columns.size() < width) {
        columns.resize(width);
        std::iota(columns.begin(), columns.end(), 0);
    }
    const std::size_t first = accessor.attribute("offset").as_uint();
    const std::size_t stride = std::max<std::size_t>(accessor.attribute("stride").as_uint(), width);
    // What is not there is refused where it is used.
    const std::size_t last = first + columns[width - 1];
    const std::size_t count = all.size() > last ? (all.size() - last - 1) / stride + 1 : 0;
    std::vector<double> numbers(std::min<std::size_t>(count, accessor.attribute("count").as_uint(UINT_MAX)) * width);
    for (std::size_t i = 0; i < numbers.size() / width; ++i) {
        for (std::size_t j = 0; j < width; ++j)
            numbers[i * width + j] = all[first + i * stride + columns[j]];
    }
    return numbers;
}

std::vector<std::string> DaeDocument::names(Xml owner, Xml input) const
{
    const Xml array =
        sourceOf(owner, input).find_child([](Xml child) { return std::string_view(child.name()).ends_with("_array"); });
    std::vector<std::string> names;
    std::string_view text = array.text().get();
    for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text))
        names.emplace_back(word);
    return names;
}

std::vector<Point> DaeDocument::points(Xml mesh) const
{
    const std::vector<double> all = numbers(mesh, inputOf(mesh.child("vertices"), "POSITION"), 3);
    std::vector<Point> points(all.size() / 3);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = glm::make_vec3(&all[3 * i]);
    return points;
}

} // namespace jibarm
