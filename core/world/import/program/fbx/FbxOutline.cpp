#include "world/import/program/fbx/FbxOutline.h"

#include "runtime/support/Text.h"

#include <algorithm>
#include <cstring>

namespace jibarm {

namespace {

/// Reads a binary FBX file forward. Past the end, everything is zero or empty.
struct FbxCursor
{
    std::string_view bytes;
    std::size_t at;

    std::string_view take(std::size_t count)
    {
        const std::string_view taken = bytes.substr(std::min(at, bytes.size()), count);
        at += taken.size();
        return taken;
    }

    template <typename Number>
    Number number()
    {
        Number value{};
        const std::string_view taken = take(sizeof value);
        std::memcpy(&value, taken.data(), taken.size());
        return value;
    }

    std::string property()
    {
        switch (number<char>()) {
        case 'C':
            return std::to_string(number<std::uint8_t>());
        case 'Y':
            return std::to_string(number<std::int16_t>());
        case 'I':
            return std::to_string(number<std::int32_t>());
        case 'L':
            return std::to_string(number<std::int64_t>());
        case 'F':
            return numberText(number<float>());
        case 'D':
            return numberText(number<double>());
        case 'S':
        case 'R':
            return std::string(take(number<std::uint32_t>()).substr(0, 4096));
        default:
            const auto length = number<std::uint32_t>();
            take(4);
            take(number<std::uint32_t>());
            return "*" + std::to_string(length);
        }
    }
};

/// A binary file has the name, two marks and then its type; a text file has "Type::name".
std::string bareName(const std::string &name)
{
    if (const std::size_t marks = name.find(std::string_view("\0\1", 2)); marks != name.npos)
        return name.substr(0, marks);
    const std::size_t colons = name.find("::");
    return colons == name.npos ? name : name.substr(colons + 2);
}

} // namespace

std::vector<const FbxObject *> FbxObject::partsOfType(std::string_view wanted) const
{
    std::vector<const FbxObject *> found;
    std::ranges::copy_if(parts, std::back_inserter(found), [&](const FbxObject *part) { return part->type == wanted; });
    return found;
}

FbxOutline::FbxOutline(std::string_view file)
{
    if (file.starts_with("Kaydara FBX Binary"))
        readBinary(file);
    else
        readText(file);
    for (const auto &[partId, wholeId] : m_connections) {
        const auto part = m_objects.find(partId);
        const auto whole = m_objects.find(wholeId);
        if (part != m_objects.end() && whole != m_objects.end())
            whole->second.parts.push_back(&part->second);
    }
}

void FbxOutline::readBinary(std::string_view file)
{
    FbxCursor cursor{file, 23};
    const bool isWide = cursor.number<std::uint32_t>() >= 7500;
    const auto size = [&] { return isWide ? cursor.number<std::uint64_t>() : cursor.number<std::uint32_t>(); };
    std::vector<std::size_t> ends;
    for (Record record; cursor.at < file.size();) {
        while (!ends.empty() && cursor.at >= ends.back())
            ends.pop_back();
        const std::size_t end = size();
        const std::size_t count = size();
        const std::size_t length = size();
        record.name = cursor.take(cursor.number<std::uint8_t>());
        if (end == 0 && ends.empty())
            return;
        if (end == 0)
            continue;
        FbxCursor properties{cursor.take(length), 0};
        record.depth = ends.size();
        record.values.clear();
        while (record.values.size() < std::min<std::size_t>(count, 5))
            record.values.push_back(properties.property());
        take(record);
        ends.push_back(end);
    }
}

void FbxOutline::readText(std::string_view text)
{
    const auto takeUntil = [&](std::size_t end) {
        const std::string_view taken = text.substr(0, end);
        text.remove_prefix(taken.size());
        return taken;
    };
    Record record;
    std::size_t depth = 0;
    while (!text.empty()) {
        const char first = text.front();
        if (first == ';') {
            takeUntil(text.find_first_of("\r\n"));
        } else if (first == '"') {
            takeUntil(1);
            record.values.emplace_back(takeUntil(text.find('"')));
            takeUntil(1);
        } else if (first == '{' && !record.values.empty() && record.values[0].starts_with('*')) {
            takeUntil(text.find('}'));
            takeUntil(1);
        } else if (std::string_view(" \t\r\n,:{}").find(first) != text.npos) {
            depth += first == '{' ? 1 : 0;
            depth -= first == '}' && depth > 0 ? 1 : 0;
            takeUntil(1);
        } else if (const std::string_view word = takeUntil(text.find_first_of(" \t\r\n,:{};\""));
                   text.starts_with(':')) {
            take(record);
            record.depth = depth;
            record.name = word;
            record.values.clear();
        } else if (record.values.size() < 5) {
            record.values.emplace_back(word);
        }
    }
    take(record);
}

void FbxOutline::take(const Record &record)
{
    const std::vector<std::string> &values = record.values;
    if (record.depth == 0)
        m_section = record.name;
    if (record.depth <= 1)
        m_current = nullptr;
    if (record.depth == 1 && m_section == "Objects" && values.size() >= 3 && values[0] != "0") {
        m_current = &(m_objects[values[0]] = {std::string(record.name), values[2], bareName(values[1])});
        if (record.name == "SceneReference")
            m_references.push_back(m_current->name);
    } else if (record.depth == 1 && m_section == "Connections" && values.size() >= 3 && values[0] == "OO") {
        m_connections.emplace_back(values[1], values[2]);
    } else if (record.depth == 1 && m_section == "References" && record.name == "Reference" && !values.empty()) {
        if (values.back() != "Internal")
            m_references.push_back(values[0]);
    } else if (m_current && !values.empty()) {
        if (record.name == "DeformPercent" || (record.name == "P" && values[0] == "DeformPercent"))
            m_current->deformPercent = parseNumber(values.back()).value_or(0);
        m_current->hasPolygons = m_current->hasPolygons || (record.name == "PolygonVertexIndex" && values[0] != "*0");
        m_current->hasHoles = m_current->hasHoles || record.name == "LayerElementHole";
    }
}

} // namespace jibarm
