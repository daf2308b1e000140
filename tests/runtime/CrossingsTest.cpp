#include "runtime/camera/Camera.h"
#include "support/Allocations.h"
#include "support/Assets.h"
#include "support/Check.h"
#include "support/Main.h"
#include "world/Scenes.h"

using namespace jibarm;
using namespace jibarm::test;

/// Zones that are thinner than a step is long.
class CrossingsTest : public QObject
{
    Q_OBJECT

private slots:
    void anyFrameRateMeetsTheSameZones();
    void everyShapeIsMetOrMissedExactly_data();
    void everyShapeIsMetOrMissedExactly();
    void manyInOneStepComeInOrder();
    void aTeleportCrossesNothing();
    void oneZoneOpensAnotherAtOnce();
};

namespace {

/// The flag "lit" trips the graph after a hold, and "zoom" eases the lens.
Camera cameraAmong(const Json &zones, const Vec3 &start)
{
    std::vector<std::string> texts{
        project(R"("defaultMode": "m0", "parameters": {"lit": {"type": "flag"}, "zoom": {"speed": 9}},
            "level": {"file": "none.obj", "zones": )" +
                zones.dump() + "}"),
        assetText("graph", "g", R"("outputs": {"rise": 0}, "layers": [{"id": "l",
            "states": [{"id": "off"}, {"id": "on", "outputs": {"rise": 80}}],
            "transitions": [{"from": "off", "to": "on", "when": "lit", "duration": 0.1},
                            {"from": "on", "to": "off", "when": "not lit", "hold": 0.07, "duration": 0.2}]}])")};
    for (int i = 0; i < 4; ++i)
        texts.push_back(mode("m" + std::to_string(i), R"("arm": {"offset": [-300, )" + std::to_string(100 * i) +
                                                          R"(, {"output": "rise"}]},
            "lens": {"fov": {"over": "zoom", "keys": [{"t": 0, "v": 80, "interp": "linear"}, {"t": 1, "v": 40}]}},
            "blend": {"shape": "linear", "time": )" + numberText(i == 3 ? 0 : 0.2) +
                                                          "}"));
    Camera camera;
    camera.setAssets(camerasOf(texts));
    camera.setSubject({{{start}}});
    camera.update(0);
    return camera;
}

QStringList zoneNews(const Camera &camera)
{
    QStringList news;
    for (const Event &event : camera.events()) {
        if (event.type == EventType::ZoneEntered || event.type == EventType::ZoneLeft)
            news << (event.type == EventType::ZoneEntered ? "+" : "-") +
                        QString::fromStdString(camera.assets().symbols.name(NameKind::Zone, event.index));
    }
    return news;
}

QString stepTo(Camera &camera, const Vec3 &position)
{
    camera.setSubject({{{position}}});
    camera.update(1.0 / 30);
    return zoneNews(camera).join(' ');
}

Json randomZone(Random &random)
{
    const Vec3 at = random.offset(300) * Vec3(1, 1, 0.05);
    Json zone{{"position", {at.x, at.y, at.z}},
              {"margin", random.chance(0.5) ? 0 : random.between(0, 30)},
              {"priority", int(random.between(0, 3))}};
    if (random.chance(0.3))
        zone.update({{"shape", "sphere"}, {"radius", random.between(5, 60)}});
    else
        zone.update({{"size", {random.between(0, 12), random.between(20, 600), random.between(20, 200)}},
                     {"yaw", random.between(-180, 180)}});
    if (random.chance(0.6))
        zone["mode"] = "m" + std::to_string(int(random.between(1, 4)));
    if (random.chance(0.5))
        zone["set"] = {{"lit", random.chance(0.7)}, {"zoom", random.between(0, 1)}};
    return zone;
}

/// By the test's own trigonometry.
bool zoneHolds(const Zone &zone, const Vec3 &point)
{
    const Vec3 way = point - zone.position;
    if (zone.shape == ZoneShape::Sphere)
        return glm::length(way) < zone.radius;
    const double c = std::cos(radians(zone.yaw));
    const double s = std::sin(radians(zone.yaw));
    return std::abs(way.x * c + way.y * s) < zone.size.x / 2 && std::abs(way.y * c - way.x * s) < zone.size.y / 2 &&
           std::abs(way.z) < zone.size.z / 2;
}

} // namespace

void CrossingsTest::anyFrameRateMeetsTheSameZones()
{
    Random random(23);
    qsizetype crossings = 0;
    for (int round = 0; round < 30; ++round) {
        Json zones;
        for (int i = 0; i < 12; ++i)
            zones["z" + std::to_string(i)] = randomZone(random);
        Vec3 from(-1000, 0, 0);
        const Camera start = cameraAmong(zones, from);
        // Each leg lasts a sixth of a second: one step at the first rate, then 30, 60 and 144 fps.
        constexpr std::array stepCounts{1, 5, 10, 24};
        std::vector cameras(stepCounts.size(), start);
        for (int leg = 0; leg < 12; ++leg) {
            const Vec3 to = random.offset(350) * Vec3(1, 1, 0.05);
            std::array<QStringList, stepCounts.size()> news;
            for (size_t rate = 0; rate < cameras.size(); ++rate) {
                Camera &camera = cameras[rate];
                Camera copy = camera;
                for (int step = 1; step <= stepCounts[rate]; ++step) {
                    const size_t allocations = allocationCount();
                    for (Camera *each : {&camera, &copy}) {
                        each->setSubject({{{lerp(from, to, double(step) / stepCounts[rate])}}});
                        each->update(1.0 / 6 / stepCounts[rate]);
                    }
                    QCOMPARE(allocationCount(), allocations);
                    QVERIFY(copy.view() == camera.view());
                    news[rate] << zoneNews(camera);
                }
                QCOMPARE(news[rate], news[0]);
                COMPARE_NEAR(camera.view().position, cameras[0].view().position, 1e-3);
                COMPARE_NEAR(camera.view().fov, cameras[0].view().fov, 1e-4);
            }
            const Zones &state = cameras[0].rig().zones();
            for (size_t i = 0; i < state.layout().zones.size(); ++i) {
                const Entry<Zone> &zone = state.layout().zones[i];
                bool isMet = false;
                for (int step = 0; step <= 300 && !isMet; ++step)
                    isMet = zoneHolds(zone.value, lerp(from, to, step / 300.0));
                QVERIFY(!isMet || state.isInside(i) || news[0].contains("-" + QString::fromStdString(zone.key.name)));
            }
            crossings += news[0].size();
            from = to;
        }
    }
    QVERIFY(crossings > 1000);
}

void CrossingsTest::everyShapeIsMetOrMissedExactly_data()
{
    QTest::addColumn<QString>("zone");
    QTest::addColumn<bool>("isMet");
    const auto row = [](const char *name, const char *zone, bool isMet) { QTest::newRow(name) << zone << isMet; };
    row("no thickness", R"({"size": [0, 50, 50], "yaw": 31})", true);
    row("corner", R"({"position": [0, 14.1, 0], "size": [20, 20, 20], "yaw": 45})", true);
    row("past a corner", R"({"position": [0, 14.2, 0], "size": [20, 20, 20], "yaw": 45})", false);
    row("along a face", R"({"position": [0, 0, -10], "size": [20, 20, 20]})", true);
    row("over the top", R"({"position": [0, 0, -10.01], "size": [20, 20, 20]})", false);
    row("sphere", R"({"position": [0, 9.99, 0], "shape": "sphere", "radius": 10})", true);
    row("past a sphere", R"({"position": [0, 10.01, 0], "shape": "sphere", "radius": 10})", false);
    row("beyond the step", R"({"position": [420, 0, 0], "size": [10, 900, 900]})", false);
    row("closed", R"({"size": [10, 50, 50], "when": "lit"})", false);
}

void CrossingsTest::everyShapeIsMetOrMissedExactly()
{
    QFETCH(QString, zone);
    QFETCH(bool, isMet);
    Camera camera = cameraAmong({{"z", Json::parse(zone.toStdString())}}, {-333, 0, 0});
    QCOMPARE(stepTo(camera, {400, 0, 0}), isMet ? "+z -z" : "");
}

void CrossingsTest::manyInOneStepComeInOrder()
{
    Json zones;
    QStringList expected;
    for (int i = 0; i < 100; ++i) {
        zones["z" + std::to_string(i)] = {{"position", {1000 - 10 * i, 0, 0}}, {"size", {2, 50, 50}}, {"margin", 1}};
        expected.prepend(QString("+z%1 -z%1").arg(i));
    }
    Camera camera = cameraAmong(zones, {});
    QCOMPARE(stepTo(camera, {1100, 0, 0}), expected.join(' '));
}

void CrossingsTest::aTeleportCrossesNothing()
{
    for (const TeleportKind kind : {TeleportKind::Reset, TeleportKind::Carry}) {
        Camera camera = cameraAmong(Json::parse(R"({"z": {"size": [10, 50, 50]}})"), {-200, 0, 0});
        camera.teleport({{{{200, 0, 0}}}}, kind);
        QCOMPARE(stepTo(camera, {210, 0, 0}), "");
        apply(camera, requests::LoseTarget{playerTargetName});
        QCOMPARE(stepTo(camera, {-200, 0, 0}), "");
        QCOMPARE(stepTo(camera, {200, 0, 0}), "+z -z");
    }
}

void CrossingsTest::oneZoneOpensAnotherAtOnce()
{
    const Json zones = Json::parse(R"({"lamp": {"when": "lit", "mode": "m1", "size": [900, 900, 900]},
                                       "switch": {"size": [10, 50, 50], "set": {"lit": true}}})");
    Camera camera = cameraAmong(zones, {-200, 0, 0});
    QCOMPARE(stepTo(camera, {200, 0, 0}), "+switch +lamp -switch -lamp");
    camera.teleport({}, TeleportKind::Reset);
    QCOMPARE(stepTo(camera, {}), "+switch +lamp");
    QCOMPARE(camera.rig().stack().layers().size(), size_t(1));
}

JIBARM_TEST(crossings, CrossingsTest)
#include "CrossingsTest.moc"
