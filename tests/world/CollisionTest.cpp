#include "runtime/view/View.h"
#include "support/Check.h"
#include "support/Main.h"
#include "world/BruteForce.h"
#include "world/Scenes.h"

#include <future>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// Empty when brute force agrees with the sweep: the path is free up to the hit, and the sphere touches there.
QString faultInSweep(const Collision &collision, const BruteForce &judge, const Vec3 &from, const Vec3 &to,
                     double radius)
{
    constexpr double tolerance = 1e-5;
    const std::optional<Hit> hit = collision.sweep(from, to, radius, {});
    if (hit && hit->beganInside)
        return judge.distance(from, from, radius + 1) < radius + tolerance ? "" : "it did not begin inside";
    const Vec3 end = hit ? hit->center : to;
    if (judge.crosses(from, end) || judge.distance(from, end, radius) < radius - tolerance)
        return "it passed through a surface";
    if (!hit)
        return {};
    const Vec3 touch = end - hit->normal * radius;
    if (judge.distance(touch, touch, 1) > tolerance)
        return "it stopped at nothing";
    return mismatch(end, lerp(from, to, hit->fraction), tolerance);
}

Pyramid randomPyramid(Random &random, const Vec3 &eye)
{
    const View view{eye, toRotation(random.offset(180)), random.between(20, 140), random.between(1, 60)};
    return nearPyramid(view, random.between(1, 3.6));
}

/// A square grid of cells with two triangles each, and a height for every corner.
template <typename Height>
LevelMesh terrain(std::uint32_t cells, const Vec3 &origin, const Height &height)
{
    std::vector<Vec3> points;
    std::vector<Face> faces;
    for (std::uint32_t x = 0; x <= cells; ++x) {
        for (std::uint32_t y = 0; y <= cells; ++y) {
            const std::uint32_t here = points.size();
            points.push_back(origin + Vec3(x * 10.1, y * 10.1, height()));
            if (x < cells && y < cells)
                faces.insert(faces.end(),
                             {{here, here + cells + 1, here + 1}, {here + 1, here + cells + 1, here + cells + 2}});
        }
    }
    LevelMesh mesh{.objects = {{"Terrain"}}};
    mesh.addSurface(points, faces);
    return mesh;
}

} // namespace

class CollisionTest : public QObject
{
    Q_OBJECT

private slots:
    void emptyLevelHasNothingToTouch()
    {
        for (const auto &level :
             {Scene(0).level({}), Scene().level({.marks = {{"*", ObjectMark::VisualOnly}}}), flatGround(0)}) {
            QVERIFY(!level->cameraCollision().sweep({0, 0, 50}, {0, 0, -50}, 10, {}));
            QVERIFY(!level->cameraCollision().overlap(nearPyramid({}, 1), {}));
        }
    }

    void stopsOnBothSidesOfAHugeTriangle()
    {
        const auto level = Scene(1e7).level();
        for (const double side : {1.0, -1.0}) {
            const auto hit = level->cameraCollision().sweep({0, 3, 110 * side}, {200, 3, -90 * side}, 10, {});
            QVERIFY(hit && !hit->beganInside);
            COMPARE_NEAR(hit->fraction, 0.5, 1e-9);
            COMPARE_NEAR(hit->center, Vec3(100, 3, 10 * side), 1e-7);
            COMPARE_NEAR(hit->normal, worldUp * side, 1e-9);
        }
    }

    void reportsAStartInOverlap()
    {
        const auto level = Scene().level();
        const Collision &collision = level->cameraCollision();
        const Vec3 from(5, 9, 4);
        for (const Vec3 &path : {Vec3(0), Vec3(0, 0, 99), Vec3(99, 0, 0), Vec3(0, 0, -99)}) {
            const auto hit = collision.sweep(from, from + path, 10, {});
            QVERIFY(hit && hit->beganInside && hit->fraction == 0 && hit->center == from);
            COMPARE_NEAR(hit->normal, worldUp, 1e-9);
        }
        QVERIFY(!collision.sweep(from, from, 3, {}));
        QVERIFY(!collision.sweep(from, from, 0, {}));
        QVERIFY(!collision.sweep(from, Vec3(std::nan("")), 3, {}));
    }

    void leavesASurfaceThatItStoppedOn()
    {
        const auto level = sampleCourse();
        const Collision &collision = level->cameraCollision();
        Random random(5);
        for (int i = 0; i < 2000; ++i) {
            const Vec3 from(800, -800, 150);
            const double radius = i % 2 * 12.0;
            if (const auto hit = collision.sweep(from, from + random.offset(900), radius, {}))
                QVERIFY(!collision.sweep(hit->center, from, radius, {}));
        }
    }

    void obeysMarksAndFilters()
    {
        Scene scene(0);
        double x = 0;
        for (const char *name : {"Fog", "Glass", "Blocker", "UCX_Wall", "Wall"}) {
            x += 100;
            scene.box({x, -50, -50}, {x + 10, 50, 50}, name);
        }
        const auto level = scene.level({.marks = {{"*", ObjectMark::VisualOnly},
                                                  {"Glass", ObjectMark::Ignored},
                                                  {"Blocker", ObjectMark::CameraOnly},
                                                  {"*Wall", ObjectMark::Solid},
                                                  {"UCX_*", ObjectMark::CollisionOnly}}});
        const Collision &collision = level->cameraCollision();
        std::vector<ObjectId> skipped;
        for (const std::string_view name : {"Blocker", "UCX_Wall", "Wall"}) {
            const auto hit = collision.sweep({}, {900, 0, 0}, 5, {.skipped = skipped});
            QVERIFY(hit);
            QCOMPARE(collision.objectName(hit->object), name);
            QCOMPARE(hit->kind, name == "Blocker" ? ObjectKind::Blocker : ObjectKind::World);
            skipped.push_back(hit->object);
        }
        QVERIFY(!collision.sweep({}, {900, 0, 0}, 5, {.world = false}));
        QVERIFY(!collision.overlap(nearPyramid({.nearDistance = 250}, 1), {}));
        const auto blocker = collision.overlap(nearPyramid({.nearDistance = 350}, 1), {});
        QVERIFY(blocker && blocker->kind == ObjectKind::Blocker);
        QVERIFY(!collision.overlap(nearPyramid({.nearDistance = 900}, 1), {.skipped = skipped}));
    }

    void findsATriangleWhollyInsideAPyramid()
    {
        const auto level = Scene(0).polygon({{5, 0, 0}, {5, 1, 0}, {6, 0, 1}}).level();
        QVERIFY(level->cameraCollision().overlap(nearPyramid({}, 1), {}));
        QVERIFY(!level->cameraCollision().overlap(nearPyramid({.nearDistance = 4.9}, 1), {}));
    }

    void raysDoNotSlipThroughSeams()
    {
        Random random(2);
        for (const Vec3 &origin : {Vec3(0.3), Vec3(5e7, -5e7, 1e6)}) {
            const Level level(terrain(20, origin, [&] { return random.between(0, 2); }), {.spawn = origin});
            const LevelMesh &mesh = level.mesh();
            for (int i = 0; i < 40000; ++i) {
                const Face &face = mesh.triangles[i % mesh.triangles.size()];
                const Vec3 seam =
                    lerp(mesh.vertices[face[0]], mesh.vertices[face[1]], i % 3 ? random.between(0, 1) : 0);
                const Vec3 path = worldUp * 300.0 + (i % 7 ? random.offset(200) : Vec3(0));
                QVERIFY(level.cameraCollision().sweep(seam + path, seam - path, 0, {}));
            }
        }
    }

    void theQuickTestNeverDeniesATouch()
    {
        Random random(6);
        int touches = 0;
        int denials = 0;
        for (int i = 0; i < 200'000; ++i) {
            const Vec3 origin = random.offset(i % 2 ? 1e9 : 10);
            const double size = std::pow(10, random.between(-2, 6));
            const Triangle triangle{origin + random.offset(size), origin + random.offset(size), origin};
            // Through a point near an edge, and often along that edge.
            const double radius = i % 3 ? random.between(0, 30) : 0;
            const Vec3 passed = lerp(triangle.a, triangle.b, random.between(-0.1, 1.1)) + random.offset(radius + 1e-6);
            const Vec3 path = i % 5 ? random.offset(300) : (triangle.b - triangle.a) * random.between(-1, 1);
            const Vec3 from = passed - path * random.between(-0.2, 1.2);
            const bool isDenied = staysClearOf(triangle, from, path, radius);
            const bool isTouched = sweepSphere(triangle, from, from + path, radius).has_value();
            QVERIFY(!(isDenied && isTouched));
            touches += isTouched;
            denials += isDenied;
        }
        QVERIFY(touches > 50'000 && denials > 20'000);
    }

    void aTreeAnswersAsTryingEveryTriangleDoes_data()
    {
        QTest::addColumn<QString>("shape");
        for (const char *shape : {"large", "farOut", "heaped", "doubling", "single"})
            QTest::newRow(shape) << shape;
    }
    void aTreeAnswersAsTryingEveryTriangleDoes()
    {
        QFETCH(QString, shape);
        Random random(7);
        const auto bump = [&] { return random.between(0, 30); };
        LevelMesh mesh = terrain(shape == "large"    ? 500
                                 : shape == "farOut" ? 30
                                                     : 0,
                                 Vec3(shape == "farOut" ? 3e10 : 0), bump);
        const int loose = shape == "heaped" ? 3000 : shape == "doubling" ? 2000 : 1;
        for (int i = 0; i < loose; ++i) {
            const Vec3 corner(shape == "doubling" ? std::pow(1.013, i) : -1e5, 0, 10);
            const double size = shape == "doubling" ? corner.x : 3e5;
            const Vec3 corners[] = {corner, corner + Vec3(size, -size, 0), corner + Vec3(size, size, 0)};
            const Face faces[] = {{0, 1, 2}};
            mesh.addSurface(corners, faces);
        }
        const TriangleTree tree(mesh);
        QVERIFY(tree.hierarchy().suits(mesh));
        std::vector<std::uint32_t> held = tree.hierarchy().triangles;
        std::sort(held.begin(), held.end());
        QVERIFY(held.size() == mesh.triangles.size() && std::adjacent_find(held.begin(), held.end()) == held.end());

        for (int i = 0; i < (shape == "large" ? 6 : 150); ++i) {
            const Vec3 path = i % 3 == 0 ? worldUp * -90.0 : random.offset(400);
            const Vec3 from = random.on(mesh) - path * random.between(0.3, 1);
            const double radius = i % 2 * 9.0;
            std::optional<double> first;
            for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
                if (const std::optional<Hit> hit = sweepSphere(tree.triangle(index), from, from + path, radius))
                    first = std::min(first.value_or(1), hit->fraction);
            }
            const auto hit = tree.sweep(from, from + path, radius, [](std::size_t) { return true; });
            QVERIFY(first == (hit ? std::optional(hit->fraction) : std::nullopt));
        }
        for (int i = 0; i < 3000 && shape == "large"; ++i) {
            const Vec3 point = random.on(mesh);
            QVERIFY(tree.sweep(point, point, 0.01,
                               [&](std::size_t index) { return index + 1 < held.size() || point.z == 10; }));
        }
    }

    void anUnsoundHierarchyIsToldApart()
    {
        const auto level = sampleCourse();
        const Hierarchy sound = buildHierarchy(level->mesh());
        for (const Hierarchy::Link link : {Hierarchy::Link::to(0, 0), Hierarchy::Link::to(sound.nodes.size(), 0),
                                           Hierarchy::Link::to(sound.triangles.size() - 1, 2)}) {
            Hierarchy damaged = sound;
            damaged.nodes[0].children[1] = link;
            QVERIFY(!damaged.suits(level->mesh()));
        }
        QVERIFY(!sound.suits(flatGround(0)->mesh()));
    }

    void agreesWithBruteForce_data() { addLevelRows(); }
    void agreesWithBruteForce()
    {
        FETCH_LEVEL();
        for (const Vec3 &shift : {Vec3(0), Vec3(5e6, -5e6, 1e5)}) {
            LevelMesh mesh = level->mesh();
            for (Vec3 &vertex : mesh.vertices)
                vertex += shift;
            const Level moved(mesh, {.spawn = shift});
            const BruteForce judge(mesh);
            Random random(1);
            int overlaps = 0;
            for (int i = 0; i < 1200; ++i) {
                const Vec3 from = random.on(mesh) + random.offset(80);
                const Vec3 to = from + random.offset(i % 4 ? 300 : 10);
                QCOMPARE(faultInSweep(moved.cameraCollision(), judge, from, to, i % 3 ? random.between(0, 30) : 0), "");
                const Pyramid pyramid = randomPyramid(random, from);
                const bool overlapping = judge.reachesInto(pyramid);
                QCOMPARE(moved.cameraCollision().overlap(pyramid, {}).has_value(), overlapping);
                overlaps += overlapping;
            }
            QVERIFY(overlaps > 100 && overlaps < 1100);
        }
    }

    void threadsGetTheSameAnswers()
    {
        const auto level = sampleCourse();
        const auto answers = [&] {
            Random random(4);
            std::vector<double> found;
            for (int i = 0; i < 30000; ++i) {
                const Vec3 from = random.on(level->mesh()) + random.offset(80);
                const auto hit = level->cameraCollision().sweep(from, from + random.offset(400), i % 2 * 14.0, {});
                found.push_back(hit ? hit->fraction : 2);
                found.push_back(level->cameraCollision().overlap(randomPyramid(random, from), {}).has_value());
            }
            return found;
        };
        const std::vector<double> alone = answers();
        std::future<std::vector<double>> others[3];
        for (auto &other : others)
            other = std::async(std::launch::async, answers);
        for (auto &other : others)
            QVERIFY(other.get() == alone);
    }
};

JIBARM_TEST(collision, CollisionTest)
#include "CollisionTest.moc"
