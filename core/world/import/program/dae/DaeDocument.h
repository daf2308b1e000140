#pragma once

#include "world/import/program/InvalidFile.h"
#include "world/import/program/Meshes.h"
#include "world/import/program/Words.h"

#include <QByteArray>
#include <pugixml.hpp>

#include <unordered_map>

namespace jibarm {

using Xml = pugi::xml_node;

inline std::string_view attributeOf(Xml element, const char *name)
{
    return element.attribute(name).value();
}

/// An element's text as a list of numbers.
template <typename Number>
std::vector<Number> numbersIn(Xml element)
{
    std::vector<Number> numbers;
    // A comment cuts the text into several runs.
    for (const Xml run : element.children()) {
        std::string_view text = run.value();
        for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
            const std::optional<Number> number = numberOf<Number>(word);
            if (!number)
                throw InvalidFile("<" + std::string(element.name()) + "> has \"" + std::string(word) +
                                  "\" for a number");
            numbers.push_back(*number);
        }
    }
    return numbers;
}

/// From 16 numbers, row by row.
Matrix daeMatrix(std::span<const double> numbers);
/// The `input` of that meaning among an element's children.
Xml inputOf(Xml element, const char *semantic);
/// How many indices there are for each vertex, by the element's inputs.
std::size_t indicesPerVertex(Xml element);

/// A COLLADA file's elements, and the lists that they refer to.
class DaeDocument
{
public:
    /// Parses the text where it lies, so that must outlive this.
    explicit DaeDocument(QByteArray &text);

    Xml root() const { return m_xml.child("COLLADA"); }
    /// The element of that name that a URL such as "#wall" refers to; none if it is missing or in another file.
    Xml find(std::string_view name, std::string_view url) const;
    /// Those below the top, which may state their own unit and axis.
    const std::vector<Xml> &innerAssets() const { return m_innerAssets; }

    /// These read the source that an `input` of `owner`, a mesh or a controller, refers to.
    std::vector<double> numbers(Xml owner, Xml input, std::size_t width) const;
    std::vector<std::string> names(Xml owner, Xml input) const;
    std::vector<Point> points(Xml mesh) const;

private:
    Xml sourceOf(Xml owner, Xml input) const;

    pugi::xml_document m_xml;
    std::unordered_map<std::string, Xml> m_elements;
    std::vector<Xml> m_innerAssets;
};

} // namespace jibarm
