#include "support/Main.h"
#include "world/MadeFiles.h"
#include "world/Scenes.h"

#include <glm/gtc/quaternion.hpp>

using namespace jibarm;
using namespace jibarm::test;

namespace {

using Loop = std::vector<Vec2>;

struct MadeFace
{
    std::vector<Loop> loops; ///< The outline, then the holes.
    glm::dquat turn{1, 0, 0, 0};
    Vec3 shift{0};
    double bumpiness = 0;

    Vec3 place(const Vec2 &at) const { return turn * Vec3(at, bumpiness * std::sin(7 * at.x + 13 * at.y)) + shift; }

    bool covers(const Vec2 &at) const
    {
        bool isInside = false;
        for (const Loop &loop : loops) {
            for (std::size_t i = 0; i < loop.size(); ++i) {
                const Vec2 a = loop[i];
                const Vec2 b = loop[(i + 1) % loop.size()];
                isInside ^= (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
            }
        }
        return isInside;
    }
};

/// All fit in a square of 12, with corners on whole numbers and edges that keep clear of the points that are probed.
std::vector<std::vector<Loop>> awkwardShapes(bool withHoles)
{
    const Loop wall{{0, 0}, {12, 0}, {12, 12}, {0, 12}};
    const auto opening = [](double x, double y, double side) {
        return Loop{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}};
    };
    if (withHoles)
        return {{wall, opening(4, 4, 4)},
                {wall, opening(4, 0, 4)},
                {wall, opening(8, 3, 4)},
                {wall, opening(2, 2, 3), opening(5, 5, 3)},
                {wall, opening(1, 1, 2), opening(5, 1, 2), opening(9, 1, 2), opening(1, 5, 2), opening(5, 5, 2),
                 opening(9, 9, 2)},
                {{{0, 0}, {12, 0}, {12, 12}, {8, 12}, {8, 2}, {6, 2}, {6, 12}, {0, 12}},
                 opening(2, 6, 2),
                 opening(9, 6, 2)}};
    return {{{{0, 0}, {12, 0}, {4, 4}, {0, 12}}},
            {{{0, 0}, {4, 0}, {4, 8}, {8, 8}, {8, 0}, {12, 0}, {12, 12}, {0, 12}}},
            {{{0, 0},
              {2, 0},
              {4, 0},
              {4, 0},
              {4, 8},
              {6, 8},
              {8, 8},
              {8, 0},
              {12, 0},
              {12, 8},
              {12, 12},
              {0, 12},
              {0, 8},
              {0, 0}}},
            {{{0, 0}, {12, 0}, {12, 12}, {0, 12}, {0, 0}, {4, 4}, {4, 8}, {8, 8}, {8, 4}, {4, 4}}},
            {{{0, 0}, {12, 0}, {12, 12}, {0, 12}, {0, 0}, {2, 1}, {4, 4}, {4, 8}, {8, 8}, {8, 4}, {4, 4}, {2, 1}}},
            {{{0, 0}, {12, 0}, {12, 12}, {0, 12}, {0, 0}, {4, 0}, {4, 8}, {8, 8}, {8, 0}, {4, 0}}},
            {{{0, 0}, {4, 0}, {4, 4}, {8, 4}, {8, 8}, {12, 8}, {12, 12}, {8, 12}, {8, 8}, {8, 4}, {4, 4}, {0, 4}}},
            {{{0, 0},
              {12, 0},
              {12, 12},
              {2, 12},
              {2, 4},
              {8, 4},
              {8, 8},
              {6, 8},
              {6, 6},
              {4, 6},
              {4, 10},
              {10, 10},
              {10, 2},
              {0, 2}}}};
}

/// Every shape from each of its corners and both ways round: flat on an axis, turned at random, and bumpy.
std::vector<MadeFace> awkwardFaces(bool withHoles)
{
    Random random(1);
    std::vector<MadeFace> faces;
    for (std::vector<Loop> loops : awkwardShapes(withHoles)) {
        for (std::size_t i = 0; i < 8 * loops[0].size(); ++i) {
            for (Loop &loop : loops) {
                std::ranges::rotate(loop, loop.begin() + 1);
                if (random.chance(0.3))
                    std::ranges::reverse(loop);
            }
            const glm::dquat turn = glm::normalize(glm::dquat(random.between(-1, 1), random.offset(1)));
            faces.insert(faces.end(), {{loops}, {loops, turn, random.offset(300)}, {loops, turn, Vec3(0), 0.01}});
        }
    }
    return faces;
}

QString pointsOf(const MadeFace &face, const QString &pattern)
{
    QString text;
    for (const Loop &loop : face.loops) {
        for (const Vec2 &corner : loop) {
            const Vec3 point = face.place(corner);
            text += pattern.arg(point.x, 0, 'f', 4).arg(point.y, 0, 'f', 4).arg(point.z, 0, 'f', 4);
        }
    }
    return text;
}

std::string counted(int first, std::size_t count, const std::string &separator)
{
    std::string text;
    for (int i = 0; i < int(count); ++i)
        text += std::to_string(first + i) + separator;
    return text;
}

LevelResult loadFaces(const QString &format, const std::vector<MadeFace> &faces)
{
    std::string text;
    std::string nodes;
    MadeFbx fbx;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const std::string name = "f" + std::to_string(i);
        const int size = int(faces[i].loops[0].size());
        if (format == "obj") {
            text += "o " + name + "\n" + pointsOf(faces[i], "v %1 %2 %3\n").toStdString();
            text += "f " + counted(-size, size, " ") + "\n";
        } else if (format == "fbx") {
            fbx.geometry(fbx.model(0, name), pointsOf(faces[i], "%1,%2,%3,").chopped(1).toStdString(),
                         counted(0, size - 1, ",") + std::to_string(-size));
        } else {
            std::string lists = "<p>" + counted(0, size, " ") + "</p>";
            for (std::size_t hole = 1; hole < faces[i].loops.size(); ++hole)
                lists += "<h>" + counted(size + 4 * int(hole - 1), 4, " ") + "</h>";
            text += daeGeometry(name, pointsOf(faces[i], "%1 %2 %3 ").toStdString(),
                                format == "holes" ? "<polygons><ph>" + lists + "</ph></polygons>"
                                                  : "<polylist><vcount>" + std::to_string(size) + "</vcount>" + lists +
                                                        "</polylist>");
            nodes += "<node><instance_geometry url='#" + name + "'/></node>";
        }
    }
    return format == "obj"   ? loadMade("faces.obj", text)
           : format == "fbx" ? fbx.load()
                             : loadMade("faces.dae", daeFile(text, nodes));
}

} // namespace

class FacesTest : public QObject
{
    Q_OBJECT

private slots:
    void trianglesCoverAFaceAndNothingElse_data()
    {
        QTest::addColumn<QString>("format");
        for (const char *format : {"obj", "fbx", "dae", "holes"})
            QTest::newRow(format) << format;
    }

    void trianglesCoverAFaceAndNothingElse()
    {
        QFETCH(QString, format);
        const std::vector<MadeFace> faces = awkwardFaces(format == "holes");
        const LevelResult result = loadFaces(format, faces);
        QVERIFY2(result.level, result.error.message.c_str());
        const LevelMesh &mesh = result.level->mesh();
        QVERIFY2(mesh.warnings.empty(), mesh.warnings.empty() ? "" : mesh.warnings[0].message.c_str());
        QCOMPARE(mesh.objects.size(), faces.size());
        for (std::size_t i = 0; i < faces.size(); ++i) {
            std::vector<std::array<Vec3, 3>> triangles = trianglesOf(mesh, mesh.objects[i]);
            for (std::array<Vec3, 3> &triangle : triangles) {
                for (Vec3 &corner : triangle)
                    corner = glm::inverse(faces[i].turn) * (corner - faces[i].shift);
            }
            for (int cell = 0; cell < 36; ++cell) {
                const std::div_t place = std::div(cell, 6);
                const Vec2 probe(2 * place.quot + 1.3183, 2 * place.rem + 0.5772);
                const auto isLeft = [&](const Vec3 &a, const Vec3 &b) {
                    return (b.x - a.x) * (probe.y - a.y) > (b.y - a.y) * (probe.x - a.x);
                };
                const auto layers = std::ranges::count_if(triangles, [&](const std::array<Vec3, 3> &t) {
                    return isLeft(t[0], t[1]) == isLeft(t[1], t[2]) && isLeft(t[1], t[2]) == isLeft(t[2], t[0]);
                });
                QVERIFY2(layers == int(faces[i].covers(probe)),
                         qPrintable(QString("face %1, cell %2").arg(i).arg(cell)));
            }
        }
    }

    void aConcaveFaceKeepsItsFront()
    {
        const LevelResult result = loadMade("dart.obj", "v 0 9 0\nv 0 0 0\nv 9 0 0\nv 2 2 0\nf 1 2 3 4\n");
        QVERIFY(result.level);
        QCOMPARE(result.level->mesh().placedTriangles, 2U);
        for (const auto &[a, b, c] : trianglesOf(result.level->mesh(), result.level->mesh().objects[0]))
            QCOMPARE(glm::cross(b - a, c - a), Vec3(0, 0, 18));
    }

    void aFaceThatCrossesItselfIsDoubted()
    {
        const QString found =
            placesIn(loadMade("bow.obj", "o Bow\nv 0 0 0\nv 9 6 0\nv 9 0 0\nv 0 9 0\nv -1 4 0\nf 1 2 3 4 5\n"));
        QVERIFY2(found.contains("\"Bow\" has a face whose edges cross"), qPrintable(found));
    }
};

JIBARM_TEST(import_faces, FacesTest)
#include "FacesTest.moc"
