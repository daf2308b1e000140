#include "world/Scenes.h"

#include "project/templates/SampleCourse.h"
#include "support/Files.h"

#include <QTest>

namespace jibarm::test {

namespace {

std::shared_ptr<const Level> mustLoad(const LevelSettings &settings, const std::filesystem::path &folder)
{
    const LevelResult result = loadLevel(settings, folder);
    if (!result.level)
        qFatal("%s: %s", result.error.file.c_str(), result.error.message.c_str());
    return result.level;
}

} // namespace

Scene::Scene(double floorReach)
{
    const double r = floorReach;
    if (r > 0)
        polygon({{-r, -r, 0}, {r, -r, 0}, {r, r, 0}, {-r, r, 0}}, "Floor");
}

Scene &Scene::polygon(const std::vector<Vec3> &corners, const std::string &name)
{
    std::vector<Face> faces;
    for (std::uint32_t i = 2; i < corners.size(); ++i)
        faces.push_back({0, i - 1, i});
    m_mesh.objects.push_back({name});
    m_mesh.addSurface(corners, faces);
    return *this;
}

Scene &Scene::box(const Vec3 &low, const Vec3 &high, const std::string &name)
{
    std::array<Vec3, 8> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    const Face faces[] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                          {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
    m_mesh.objects.push_back({name});
    m_mesh.addSurface(corners, faces);
    return *this;
}

Scene &Scene::slope(double x, double angle, double height)
{
    const double end = x + height / std::tan(radians(angle));
    return polygon({{x, -1000, 0}, {end, -1000, height}, {end, 1000, height}, {x, 1000, 0}}, "Slope");
}

Scene &Scene::stairs(double x, double rise, double tread, int steps)
{
    for (int i = 1; i <= steps; ++i)
        box({x + tread * (i - 1), -1000, 0}, {x + tread * i + (i == steps ? 4000 : 0), 1000, rise * i}, "Step");
    return *this;
}

std::shared_ptr<const Level> Scene::level(const LevelSettings &settings) const
{
    return std::make_shared<const Level>(m_mesh, settings);
}

std::shared_ptr<const Level> sampleCourse()
{
    const Scratch scratch;
    scratch.write("course.obj", sampleCourseObj());
    scratch.write("course.mtl", sampleCourseMtl());
    return mustLoad({.file = "course.obj", .spawn = Vec3(0)}, scratch.path());
}

void addLevelRows()
{
    QTest::addColumn<QString>("file");
    QTest::newRow("sample course") << QString();
    for (const char *file :
         {"dungeon.obj", "nav_test.obj", "dive_level.glb", "town_model.gltf", "cafe.dae", "parking_garage.dae"})
        QTest::newRow(file) << file;
}

std::shared_ptr<const Level> levelOfRow(const QString &file)
{
    if (file.isEmpty())
        return sampleCourse();
    return thirdPartyLevels().empty() ? nullptr : mustLoad({.file = file.toStdString()}, thirdPartyLevels());
}

Vec3 Random::on(const LevelMesh &mesh)
{
    const Face &face = mesh.triangles[m_engine() % mesh.triangles.size()];
    const Vec3 onEdge = lerp(mesh.vertices[face[0]], mesh.vertices[face[1]], between(0, 1));
    return lerp(onEdge, mesh.vertices[face[2]], between(0, 1));
}

} // namespace jibarm::test
