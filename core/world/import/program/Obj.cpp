#include "runtime/support/Text.h"
#include "world/import/program/Formats.h"
#include "world/import/program/InvalidFile.h"
#include "world/import/program/Words.h"

#include <set>
#include <unordered_map>

namespace jibarm {

namespace {

/// The statements of an OBJ or MTL file, with lines that end in a backslash joined.
class Statements
{
public:
    explicit Statements(std::string_view text) : m_text(text) {}

    bool next()
    {
        while (!m_text.empty()) {
            line = m_linesTaken + 1;
            rest = takeLine();
            if (isContinued(rest)) {
                for (m_joined = rest; isContinued(m_joined);)
                    m_joined.replace(m_joined.rfind('\\'), 1, " ").append(takeLine());
                rest = m_joined;
            }
            keyword = takeWord(rest);
            if (!keyword.empty() && keyword.front() != '#')
                return true;
        }
        return false;
    }

    /// The next of its words, or nothing at a comment.
    std::string_view word()
    {
        const std::string_view taken = takeWord(rest);
        const auto comment = std::ranges::find(taken, '#');
        if (comment != taken.end())
            rest = {};
        return {taken.begin(), comment};
    }

    /// All of its words. Tools write names such as "Material #25", so only a "#" that stands alone begins a comment.
    std::string name() const { return std::string(trimmed(rest.substr(0, rest.find(" # ")))); }
    std::string place() const { return "line " + std::to_string(line); }

    std::string_view keyword;
    std::string_view rest;
    std::size_t line = 0;
    bool lacksLineEnd = false;

private:
    /// A comment may end in a Windows folder's path.
    static bool isContinued(std::string_view text)
    {
        const std::size_t last = text.find_last_not_of(" \t");
        return last != text.npos && text[last] == '\\' && text.find('#') == text.npos;
    }

    std::string_view takeLine()
    {
        const auto end = std::ranges::find_if(m_text, [](char c) { return c == '\n' || c == '\r'; });
        const std::string_view taken(m_text.begin(), end);
        m_text.remove_prefix(taken.size());
        lacksLineEnd = m_text.empty();
        m_text.remove_prefix(m_text.starts_with("\r\n") ? 2 : lacksLineEnd ? 0 : 1);
        ++m_linesTaken;
        return taken;
    }

    std::string_view m_text;
    std::string m_joined;
    std::size_t m_linesTaken = 0;
};

bool isAmong(std::string_view keyword, std::initializer_list<std::string_view> keywords)
{
    return std::ranges::find(keywords, keyword) != keywords.end();
}

class ObjReader
{
public:
    ObjReader(const MeshFile &file, Scene &scene) : m_file(file), m_scene(scene), m_now(viewOf(file.bytes)) {}

    void read()
    {
        if (m_file.bytes.contains('\0'))
            throw std::runtime_error("the file has zero bytes, so it is damaged or is UTF-16 with no byte order mark; "
                                     "copy it again, or save it as UTF-8");
        // A face may come before its vertices, and a material before its library.
        readLists();
        readFaces();
        // OBJ does not mark its end, so a file that was cut short has to be told by what it leaves unfinished.
        const std::string advice = ", so it may have been cut short; if parts of the level are missing, copy or "
                                   "export it again";
        if (m_highestUsed < m_verticesSoFar)
            m_scene.doubt("the file", "ends with vertices that no face uses" + advice);
        else if (m_endsInsideLine)
            m_scene.doubt("the file's last line", "has no line end" + advice);
    }

private:
    [[noreturn]] void fail(const std::string &cause) const
    {
        if (m_now.lacksLineEnd)
            throw std::runtime_error("the file was cut short, in the middle of a line; copy or export it again");
        throw InvalidFile(m_now.place() + ": " + cause);
    }

    Point readPoint()
    {
        Point point;
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = m_now.word();
            const std::optional<double> number = numberOf<double>(word);
            if (!number)
                fail(word.empty() ? "a vertex needs three numbers" : inQuotes(word) + " is not a number");
            point[axis] = float(*number);
        }
        return point;
    }

    void readLists()
    {
        std::vector<Point> points;
        LevelCounts counts;
        while (m_now.next()) {
            if (m_now.keyword == "v") {
                points.push_back(readPoint());
            } else if (m_now.keyword == "f") {
                std::size_t corners = 0;
                while (!m_now.word().empty())
                    ++corners;
                counts.triangles += std::max<std::size_t>(corners, 2) - 2;
            } else if (m_now.keyword == "mtllib") {
                readLibraries();
            } else if (m_now.keyword == "vn" && m_now.lacksLineEnd) {
                readPoint();
            }
        }
        m_scene.checkRoomFor(counts);
        m_vertices = std::ssize(points);
        m_builder = MeshBuilder(std::move(points));
    }

    /// The statement names one file with spaces, or several. Renaming an OBJ and its MTL leaves it out of date.
    void readLibraries()
    {
        if (readLibrary(m_now.name()))
            return;
        bool isFound = false;
        for (std::string_view name = m_now.word(); !name.empty(); name = m_now.word())
            isFound = readLibrary(std::string(name)) || isFound;
        if (!isFound)
            readLibrary(m_file.path.stem().string() + ".mtl");
    }

    bool readLibrary(std::string name)
    {
        if (m_libraries.contains(name))
            return true;
        std::ranges::replace(name, '\\', '/');
        std::optional<QByteArray> text;
        try {
            text = m_file.sources.read(m_file.path.parent_path() / name);
        } catch (const ReadError &error) {
            m_scene.doubt("colors are missing:", error.what());
        }
        if (!text)
            return false;
        m_libraries.insert(name);
        text = unmarked(*text);
        std::string material;
        for (Statements statements(viewOf(*text)); statements.next();) {
            if (statements.keyword == "newmtl")
                material = statements.name();
            if (!equalIgnoringCase(statements.keyword, "Kd"))
                continue;
            if (const std::optional<double> red = numberOf<double>(statements.word()))
                m_colors[material] = Point{*red, numberOf<double>(statements.word()).value_or(*red),
                                           numberOf<double>(statements.word()).value_or(*red)};
        }
        return true;
    }

    void readCorners()
    {
        m_corners.clear();
        std::string_view first;
        for (std::string_view corner = m_now.word(); !corner.empty(); corner = m_now.word()) {
            first = first.empty() ? corner : first;
            const std::optional<std::int64_t> written =
                numberOf<std::int64_t>({corner.begin(), std::ranges::find(corner, '/')});
            const std::int64_t index = written < 0 ? m_verticesSoFar + 1 + written.value_or(0) : written.value_or(0);
            if (!written || index < 1 || index > m_vertices)
                fail(inQuotes(corner) + " names no vertex");
            if (m_now.lacksLineEnd && (std::ranges::count(first, '/') != std::ranges::count(corner, '/') ||
                                       first.ends_with('/') != corner.ends_with('/')))
                fail({});
            m_highestUsed = std::max(m_highestUsed, index);
            m_corners.push_back(std::uint32_t(index - 1));
        }
    }

    void finishPiece()
    {
        if (!m_builder.isEmpty())
            m_scene.attach(m_node, {m_builder.take(), m_color});
    }

    void readFaces()
    {
        NodeId object = Scene::root;
        std::string group;
        for (m_now = Statements(viewOf(m_file.bytes)); m_now.next();) {
            const std::string_view keyword = m_now.keyword;
            m_endsInsideLine = m_now.lacksLineEnd;
            if (keyword == "v") {
                ++m_verticesSoFar;
            } else if (keyword == "f" || keyword == "fo") {
                readCorners();
                if (m_corners.size() < 3 && m_now.lacksLineEnd)
                    fail({});
                m_builder.addPolygon(m_corners);
            } else if (keyword == "usemtl") {
                const auto found = m_colors.find(m_now.name());
                const Vec3 color = found == m_colors.end() ? defaultSurfaceColor : found->second;
                if (color != m_color)
                    finishPiece();
                m_color = color;
            } else if (keyword == "o") {
                finishPiece();
                m_node = object = m_scene.add(Scene::root, m_now.name());
                group.clear();
            } else if (keyword == "g") {
                if (group == m_now.name())
                    continue;
                group = m_now.name();
                finishPiece();
                m_node = m_scene.add(object, group);
                m_scene.nodes[m_node].isPartOfParent = true;
            } else {
                readOther();
            }
        }
        finishPiece();
    }

    void readOther()
    {
        const std::string_view keyword = m_now.keyword;
        if (isAmong(keyword, {"vn", "vt", "s", "mtllib", "mg", "usemap", "maplib", "lod", "bevel", "c_interp",
                              "d_interp", "shadow_obj", "trace_obj", "ctech", "stech"}))
            return;
        // These only describe the curve or surface that they stand with.
        if (isAmong(keyword, {"vp", "cstype", "deg", "bmat", "step", "curv2", "parm", "trim", "hole", "scrv", "sp",
                              "con", "res", "end"}))
            return;
        if (isAmong(keyword, {"l", "p"}))
            return readCorners();
        if (isAmong(keyword, {"curv", "cdc"})) {
            m_highestUsed = std::max(m_highestUsed, m_verticesSoFar);
        } else if (isAmong(keyword, {"surf", "bsp", "bzp", "cdp"})) {
            m_highestUsed = std::max(m_highestUsed, m_verticesSoFar);
            m_scene.doubt(m_now.place(), "has a free-form (NURBS) surface, which is left out; export it as polygons");
        } else if (keyword == "call") {
            m_scene.doubt(m_now.place(), "calls another file, " + inQuotes(m_now.name()) +
                                             ", which is left out; add it to the level's \"files\"");
        } else if (keyword != "\x1A") {
            m_scene.doubt(m_now.place(), "has the unknown statement " + inQuotes(keyword.substr(0, 40)) +
                                             ", which is left out; export the file again, as polygons");
        }
    }

    const MeshFile &m_file;
    Scene &m_scene;
    Statements m_now;
    std::set<std::string> m_libraries;
    std::unordered_map<std::string, Vec3> m_colors;
    MeshBuilder m_builder;
    Outline m_corners;
    NodeId m_node = Scene::root;
    Vec3 m_color = defaultSurfaceColor;
    std::int64_t m_vertices = 0;
    std::int64_t m_verticesSoFar = 0;
    std::int64_t m_highestUsed = 0;
    bool m_endsInsideLine = false;
};

} // namespace

void readObj(const MeshFile &file, Scene &scene)
{
    ObjReader(file, scene).read();
}

} // namespace jibarm
