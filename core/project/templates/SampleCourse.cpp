#include "project/templates/SampleCourse.h"

#include "runtime/math/Rotation.h"

#include <locale>
#include <sstream>
#include <vector>

namespace jibarm {

namespace {

struct Material
{
    const char *name;
    Vec3 color;
};

constexpr Material lightTile{"LightTile", {0.80, 0.80, 0.78}};
constexpr Material darkTile{"DarkTile", {0.72, 0.73, 0.73}};
constexpr Material plaster{"Plaster", {0.88, 0.85, 0.79}};
constexpr Material apricot{"Apricot", {0.96, 0.68, 0.44}};
constexpr Material sky{"Sky", {0.55, 0.73, 0.90}};
constexpr Material lilac{"Lilac", {0.74, 0.66, 0.88}};
constexpr Material rose{"Rose", {0.92, 0.62, 0.72}};
constexpr Material teal{"Teal", {0.48, 0.79, 0.76}};
constexpr Material coral{"Coral", {0.93, 0.52, 0.47}};
constexpr Material butter{"Butter", {0.96, 0.84, 0.48}};
constexpr Material sage{"Sage", {0.64, 0.80, 0.55}};
constexpr Material slate{"Slate", {0.62, 0.68, 0.78}};
constexpr Material materials[] = {lightTile, darkTile, plaster, apricot, sky,  lilac,
                                  rose,      teal,     coral,   butter,  sage, slate};

constexpr Vec2 yardMin{-1000, -2000};
constexpr Vec2 yardMax{4400, 2000};

std::ostringstream plainStream()
{
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    return stream;
}

/// Takes our units and axes, with corners in the order that makes cross(b - a, c - a) point outward.
class ObjWriter
{
public:
    ObjWriter() { m_text << "# Jibarm's camera test course. Meters, Y up.\nmtllib course.mtl\n"; }

    std::string text() const { return m_text.str(); }
    void paint(const Material &material) { m_text << "usemtl " << material.name << '\n'; }

    void begin(const std::string &name, const Material &material)
    {
        m_text << "o " << name << '\n';
        paint(material);
    }

    void face(std::vector<Vec3> corners)
    {
        corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
        if (corners.front() == corners.back())
            corners.pop_back();
        if (corners.size() < 3)
            return;
        for (const Vec3 &corner : corners) {
            const Vec3 meters = glm::round(Vec3(corner.y, corner.z, -corner.x) * 10.0) / 1000.0 + 0.0;
            m_text << "v " << meters.x << ' ' << meters.y << ' ' << meters.z << '\n';
        }
        m_vertices += corners.size();
        // The file is right-handed, so the corners go the other way around.
        m_text << 'f';
        for (std::size_t i = 0; i < corners.size(); ++i)
            m_text << ' ' << m_vertices - i;
        m_text << '\n';
    }

    /// A convex top with sides straight down to `bottom`. What stands on the floor has no underside to flicker.
    void block(const std::vector<Vec3> &top, double bottom)
    {
        face(top);
        std::vector<Vec3> underside;
        for (std::size_t i = 0; i < top.size(); ++i) {
            const Vec3 &from = top[i];
            const Vec3 &to = top[(i + 1) % top.size()];
            face({{from.x, from.y, bottom}, {to.x, to.y, bottom}, to, from});
            underside.insert(underside.begin(), {from.x, from.y, bottom});
        }
        if (bottom > 0)
            face(underside);
    }

    void box(const Vec3 &low, const Vec3 &high) { block(rectangle(low, high, high.z), low.z); }

    void column(const Vec2 &center, double radius, double height, int sides)
    {
        std::vector<Vec3> top(sides);
        for (int i = 0; i < sides; ++i)
            top[i] = Vec3(center, height) + axesOf({0, 360.0 * (i + 0.5) / sides, 0}).forward * radius;
        block(top, 0);
    }

    static std::vector<Vec3> rectangle(const Vec2 &low, const Vec2 &high, double z)
    {
        return {{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}};
    }

private:
    std::ostringstream m_text = plainStream();
    std::size_t m_vertices = 0;
};

void writeTiles(ObjWriter &obj, int parity)
{
    constexpr double tile = 200;
    const Vec2 count = (yardMax - yardMin) / tile;
    for (int x = 0; x < count.x; ++x) {
        for (int y = (x + parity) % 2; y < count.y; y += 2) {
            const Vec2 low = yardMin + Vec2(x, y) * tile;
            obj.face(ObjWriter::rectangle(low, low + tile, 0));
        }
    }
}

void writeYard(ObjWriter &obj)
{
    obj.begin("Floor", lightTile);
    writeTiles(obj, 0);
    obj.paint(darkTile);
    writeTiles(obj, 1);

    constexpr double height = 400;
    const Vec2 outerMin = yardMin - 50.0;
    const Vec2 outerMax = yardMax + 50.0;
    obj.begin("OuterWall", plaster);
    obj.box({outerMin, 0}, {yardMin.x, outerMax.y, height});
    obj.box({yardMax.x, outerMin.y, 0}, {outerMax, height});
    obj.box({yardMin.x, outerMin.y, 0}, {yardMax.x, yardMin.y, height});
    obj.box({yardMin.x, yardMax.y, 0}, {yardMax.x, outerMax.y, height});
}

/// Two walls and a roof around the line y = 0.
void writePassage(ObjWriter &obj, double fromX, double toX, const Vec2 &opening, const Vec2 &outside)
{
    obj.box({fromX, -outside.x / 2, 0}, {toX, -opening.x / 2, opening.y});
    obj.box({fromX, opening.x / 2, 0}, {toX, outside.x / 2, opening.y});
    obj.box({fromX, -outside.x / 2, opening.y}, {toX, outside.x / 2, outside.y});
}

void writeMiddleLane(ObjWriter &obj)
{
    obj.begin("Doorway", apricot);
    writePassage(obj, 1000, 1040, {140, 230}, {500, 320});
    obj.begin("Corridor", sky);
    writePassage(obj, 1500, 2600, {220, 300}, {280, 330});
    obj.begin("LowCeiling", lilac);
    writePassage(obj, 3000, 3400, {300, 210}, {360, 240});
    obj.begin("CrouchTunnel", rose);
    writePassage(obj, 3400, 3800, {300, 150}, {360, 240});
}

void writeLeftLane(ObjWriter &obj)
{
    int pillar = 0;
    for (const double x : {1000, 1400, 1800}) {
        for (const double y : {-600, -1000}) {
            obj.begin("Pillar" + std::to_string(++pillar), teal);
            obj.column({x, y}, 45, 400, 12);
        }
    }
    for (int post = 0; post < 7; ++post) {
        obj.begin("Post" + std::to_string(post + 1), coral);
        obj.column({900 + 150 * post, -1400}, 5, 280, 6);
    }
    obj.begin("Corner", slate);
    obj.box({3200, -1240, 0}, {3240, -600, 350});
    obj.box({2600, -1240, 0}, {3200, -1200, 350});
}

void writeRightLane(ObjWriter &obj)
{
    obj.begin("Stairs", butter);
    for (int step = 0; step < 10; ++step)
        obj.box({900 + 30 * step, 500, 0}, {930 + 30 * step, 900, 18 * (step + 1)});
    obj.begin("Landing", slate);
    obj.box({1200, 500, 0}, {1700, 900, 180});
    obj.begin("Ramp", butter);
    obj.block({{1700, 500, 180}, {2200, 500, 0}, {2200, 900, 0}, {1700, 900, 180}}, 0);
    obj.begin("LowLedge", sage);
    obj.box({1000, 1200, 0}, {1400, 1600, 100});
    obj.begin("HighLedge", sage);
    obj.box({1900, 1200, 0}, {2300, 1600, 200});
}

} // namespace

std::string sampleCourseObj()
{
    ObjWriter obj;
    writeYard(obj);
    writeMiddleLane(obj);
    writeLeftLane(obj);
    writeRightLane(obj);
    return obj.text();
}

std::string sampleCourseMtl()
{
    std::ostringstream text = plainStream();
    for (const Material &material : materials) {
        const Vec3 &color = material.color;
        text << "newmtl " << material.name << "\nKd " << color.r << ' ' << color.g << ' ' << color.b << "\n\n";
    }
    return text.str();
}

} // namespace jibarm
