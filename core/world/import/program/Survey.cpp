#include "world/import/program/Survey.h"

#include "world/LevelLimits.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringDecoder>
#include <QtEndian>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <fstream>
#include <sstream>

namespace jibarm {

namespace {

namespace fs = std::filesystem;

template <typename Bytes = QByteArray>
Bytes bytesOf(const fs::path &file, std::uintmax_t from, std::uintmax_t count)
{
    std::ifstream stream(file, std::ios::binary);
    Bytes bytes(std::min(count, fs::file_size(file)), '\0');
    stream.seekg(std::streamoff(from)).read(bytes.data(), bytes.size());
    bytes.resize(stream.gcount());
    return bytes;
}

void refuseExcess(const LevelCounts &counts)
{
    if (const std::optional<std::string> excess = counts.excess())
        throw std::runtime_error(*excess);
}

/// Takes the first word off the text.
std::string_view takeWord(std::string_view &text)
{
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
    const auto start = std::find_if_not(text.begin(), text.end(), isSpace);
    const auto end = std::find_if(start, text.end(), isSpace);
    text = {end, text.end()};
    return {start, end};
}

/// An OBJ file does not mark its end, so one that was cut short has to be told by what it leaves unfinished.
class ObjSurvey
{
public:
    std::optional<std::string> read(std::istream &stream, char lineEnd)
    {
        bool endsInsideLine = false;
        for (std::string line; std::getline(stream, line, lineEnd);) {
            std::string_view rest = std::string_view(line).substr(0, line.find('#'));
            const std::string_view keyword = takeWord(rest);
            const bool isWhole = readStatement(keyword, rest);
            refuseExcess(m_counts);
            endsInsideLine = stream.eof() && !keyword.empty();
            if (endsInsideLine && !isWhole)
                throw std::runtime_error("the file was cut short, in the middle of a line; copy or export it again");
        }
        const std::string advice = ", so it may have been cut short; if parts of the level are missing, copy or "
                                   "export it again";
        if (m_highestUsed < m_vertices)
            return "the file ends with vertices that no face uses" + advice;
        if (endsInsideLine)
            return "the file's last line has no line end" + advice;
        return std::nullopt;
    }

private:
    /// False when it lacks some of its numbers.
    bool readStatement(std::string_view keyword, std::string_view rest)
    {
        if (keyword == "v" || keyword == "vn") {
            m_vertices += keyword == "v";
            return !takeWord(rest).empty() && !takeWord(rest).empty() && !takeWord(rest).empty();
        }
        if (keyword != "f" && keyword != "l" && keyword != "p")
            return true;
        std::uint64_t corners = 0;
        std::string_view first;
        std::string_view last;
        for (std::string_view corner = takeWord(rest); !corner.empty(); corner = takeWord(rest)) {
            std::int64_t index = 0;
            std::from_chars(corner.data(), corner.data() + corner.size(), index);
            m_highestUsed = std::max(m_highestUsed, index < 0 ? m_vertices + 1 + index : index);
            first = corners++ == 0 ? corner : first;
            last = corner;
        }
        if (keyword != "f")
            return true;
        m_counts.triangles += std::max<std::uint64_t>(corners, 2) - 2;
        return corners >= 3 && std::ranges::count(first, '/') == std::ranges::count(last, '/') &&
               first.ends_with('/') == last.ends_with('/');
    }

    LevelCounts m_counts;
    std::int64_t m_vertices = 0;
    std::int64_t m_highestUsed = 0;
};

/// Space before a number, which XML allows at the start of an element, where Assimp does not always. False if none.
bool dropSpaceBeforeNumbers(std::string &xml)
{
    std::size_t kept = 0;
    for (std::size_t at = 0; at < xml.size();) {
        const std::size_t end = std::min(xml.find('>', at), xml.size() - 1) + 1;
        if (kept != at)
            std::memmove(&xml[kept], &xml[at], end - at);
        kept += end - at;
        const std::size_t content = xml.find_first_not_of(" \t\r\n", end);
        const bool isNumber = content < xml.size() && std::string_view("0123456789+-.").find(xml[content]) != xml.npos;
        at = isNumber ? content : end;
    }
    const bool hasDropped = kept < xml.size();
    xml.resize(kept);
    return hasDropped;
}

void surveyGltf(const QJsonObject &gltf)
{
    for (const auto &required : gltf["extensionsRequired"].toArray()) {
        const QString extension = required.toString();
        if (extension.endsWith("_meshopt_compression"))
            throw std::runtime_error("the file uses meshopt compression, which is not supported; export it "
                                     "uncompressed or with Draco");
        // Assimp would take the integers for floating-point numbers.
        if (extension == "KHR_mesh_quantization")
            throw std::runtime_error("the file's vertices are quantized (KHR_mesh_quantization), which is not "
                                     "supported; export it without quantization, or with Draco");
    }
    const QJsonArray accessors = gltf["accessors"].toArray();
    const auto countOf = [&](const QJsonValue &accessor) {
        return std::uint64_t(std::clamp(accessors.at(accessor.toInt(-1))["count"].toDouble(), 0.0, 1e12));
    };
    LevelCounts counts;
    for (const auto &mesh : gltf["meshes"].toArray()) {
        for (const auto &item : mesh.toObject().value("primitives").toArray()) {
            const QJsonObject primitive = item.toObject();
            counts.triangles +=
                countOf(primitive.contains("indices") ? primitive["indices"] : primitive["attributes"]["POSITION"]) / 3;
            refuseExcess(counts);
        }
    }
}

} // namespace

MeshSurvey surveyMeshFile(const fs::path &file, const std::string &format)
{
    const std::uintmax_t size = fs::file_size(file);
    if (size > maxMeshFileMegabytes << 20)
        throw std::runtime_error("the file is larger than " + std::to_string(maxMeshFileMegabytes) +
                                 " MB, which is the limit; export it without textures, or in several files");
    const QByteArray start = bytesOf(file, 0, 4096);
    if (start.startsWith("version https://git-lfs"))
        throw std::runtime_error("this is a Git LFS pointer, not the mesh itself; run \"git lfs pull\"");
    if (start.startsWith("\x1F\x8B") || start.startsWith("PK\x03\x04"))
        throw std::runtime_error("this is a compressed archive; unpack it, and name the mesh file inside");

    MeshSurvey survey;
    if (const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(start))
        survey.recoded = QString(QStringDecoder(*marked)(bytesOf(file, 0, size))).toStdString();

    if (format == "obj") {
        const char lineEnd = start.contains('\r') && !start.contains('\n') ? '\r' : '\n';
        std::istringstream recoded(survey.recoded.value_or(""));
        std::ifstream original(file, std::ios::binary);
        survey.warning = ObjSurvey().read(survey.recoded ? static_cast<std::istream &>(recoded) : original, lineEnd);
    } else if (constexpr int glbHeader = 20; start.startsWith("glTF") && start.size() >= glbHeader) {
        if (qFromLittleEndian<quint32>(start.data() + 8) > size)
            survey.causeOfFailure = "the file was cut short; copy or export it again";
        const QByteArray json = bytesOf(file, glbHeader, qFromLittleEndian<quint32>(start.data() + 12));
        surveyGltf(QJsonDocument::fromJson(json).object());
    } else if (format == "dae") {
        if (survey.recoded)
            dropSpaceBeforeNumbers(*survey.recoded);
        else if (auto xml = bytesOf<std::string>(file, 0, size); dropSpaceBeforeNumbers(xml))
            survey.recoded = std::move(xml);
    } else if (format == "gltf") {
        const QByteArray json = survey.recoded ? QByteArray::fromStdString(*survey.recoded) : bytesOf(file, 0, size);
        surveyGltf(QJsonDocument::fromJson(json).object());
    }
    return survey;
}

} // namespace jibarm
