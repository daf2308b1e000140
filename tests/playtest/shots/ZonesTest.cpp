#include "playtest/shots/Shots.h"
#include "project/Export.h"
#include "project/TextFile.h"
#include "support/Main.h"

#include <QTemporaryDir>

using namespace jibarm;
using namespace jibarm::test;

/// Zones, rails, placed cameras and platforms.
class ZonesTest : public QObject
{
    Q_OBJECT

private slots:
    void railCameraDoesNotLeap();
    void nearestPointIsTrulyNearest();
    void curvedRailRidesSmoothly();
    void closedRailGoesTheShortWayRound();
    void zonesHavePriorityAndHysteresis();
    void zoneSetsParametersAndGivesThemBack();
    void zoneConfinesTheCamera();
    void zoneBlendStartsAtTheEdgeAtAnyFrameRate();
    void teleportIntoAZoneCuts();
    void movementKeepsItsDirectionThroughACut();
    void gameSelectsALevelAndKeepsItThroughASwap();
    void exportHoldsTheLayoutAndNoMesh();
    void badLayoutsAreReported_data();
    void badLayoutsAreReported();
    void guardKeepsBlendsToPlacedCamerasClear();
    void platformCarriesTheCharacter();
    void platformNeverPushesTheCharacterIntoTheLevel();
};

namespace {

std::string railMode(const std::string &more = {})
{
    return mode("a",
                R"("pivot": {"anchor": "rail", "rail": "r", "railSpeed": 500}, "look": {"source": "anchor"})" + more);
}

std::string cutTo(const std::string &id, const std::string &fields = plainArm)
{
    return mode(id, fields + R"(, "blend": {"time": 0})");
}

QString topMode(const PlayedFrame &frame)
{
    return QString::fromStdString(frame.report["modes"].begin().key());
}

const std::string ferry =
    R"("platforms": {"ferry": {"position": [0, 0, 10], "travel": [1500, 0, 300], "turn": 90, "time": 3, "wait": 1}})";

} // namespace

void ZonesTest::railCameraDoesNotLeap()
{
    const Replay replay(
        {projectWith(
             R"("rails": {"r": {"smooth": false, "points": [[0, 0, 200], [1000, 0, 200], [1000, 400, 200], [0, 400, 200]]}})"),
         railMode()},
        path({{0, {200, 0, 90}}, {1, {200, 400, 90}}, {6, {200, 400, 90}}}));
    const auto along = [](const Vec3 &at) {
        return at.y < 1e-6 ? at.x : at.x > 1000 - 1e-6 ? 1000 + at.y : 2400 - at.x;
    };
    for (size_t i = 1; i < replay.size(); ++i)
        VERIFY_BELOW(std::abs(along(replay[i].view.position) - along(replay[i - 1].view.position)), 8.4);
    COMPARE_NEAR(replay.front().view.position, Vec3(200, 0, 200), 1e-6);
    COMPARE_NEAR(replay.back().view.position, Vec3(200, 400, 200), 1e-6);
    COMPARE_NEAR(replay.back().view.rotation, (Rotation{0, 180, 0}), 1e-6);
}

void ZonesTest::nearestPointIsTrulyNearest()
{
    Random random(11);
    for (int round = 0; round < 40; ++round) {
        std::vector<Vec3> points(2 + round % 6);
        for (Vec3 &point : points)
            point = random.offset(1000);
        const RailPath rail(points, round % 4 > 0, round % 3 == 0);
        double gap = 0;
        for (size_t i = 1; i < rail.samples().size(); ++i)
            gap = std::max(gap, rail.samples()[i].distance - rail.samples()[i - 1].distance);
        for (const Vec3 &point : points)
            COMPARE_NEAR(rail.at(rail.nearest(point)).position, point, 1e-6);
        for (int trial = 0; trial < 20; ++trial) {
            const Vec3 subject = random.offset(1500);
            double least = HUGE_VAL;
            for (int step = 0; step <= 2000; ++step)
                least = std::min(least, glm::distance(subject, rail.at(rail.length() * step / 2000).position));
            VERIFY_BELOW(glm::distance(subject, rail.at(rail.nearest(subject)).position) - least, gap / 2);
        }
    }
}

void ZonesTest::curvedRailRidesSmoothly()
{
    const Replay replay(
        {projectWith(
             R"("rails": {"r": {"points": [[-400, -500, 300], [500, -700, 300], [1500, -700, 300], [2400, -500, 300]]}})"),
         railMode()},
        path({{0, {0, 0, 90}}, {8, {2000, 0, 90}}}));
    // The pace changes with the curvature, but by no more than an eighth of the 4 cm that a frame covers.
    for (size_t i = 2; i < replay.size(); ++i)
        VERIFY_BELOW(
            glm::length(replay[i].view.position - 2.0 * replay[i - 1].view.position + replay[i - 2].view.position),
            0.5);
}

void ZonesTest::closedRailGoesTheShortWayRound()
{
    const Replay replay(
        {projectWith(
             R"("rails": {"r": {"closed": true, "points": [[500, 0, 0], [0, 500, 0], [-500, 0, 0], [0, -500, 0]]}})"),
         railMode(R"(, "lag": {"speed": [5, 0, 0]})")},
        path({{0, {600, 200, 0}}, {2, {600, -200, 0}}, {5, {600, -200, 0}}}));
    for (const PlayedFrame &frame : replay)
        QVERIFY(frame.view.position.x > 400);
    COMPARE_NEAR(replay.back().view.position, replay.front().view.position * Vec3(1, -1, 1), 0.01);
}

void ZonesTest::zonesHavePriorityAndHysteresis()
{
    const std::vector assets{projectWith(R"("zones": {
        "ball": {"mode": "c", "priority": 1, "shape": "sphere", "position": [1000, 0, 90], "radius": 100, "margin": 0},
        "room": {"mode": "b", "position": [1000, 0, 0], "size": [400, 1000, 400], "yaw": 90, "when": "stance == stand"}})"),
                             cutTo("a"), cutTo("b"), cutTo("c"), cutTo("d")};
    const Replay through(assets, path({{0, {0, 0, 90}}, {20, {2000, 0, 90}}},
                                      R"("events": [{"t": 12, "override": "d"}, {"t": 12.5, "clear": "d"},
        {"t": 13, "set": {"stance": "crouch"}}, {"t": 14, "set": {"stance": "stand"}}])"));
    for (const auto &[t, id] : {std::pair{4.95, "a"},
                                {5.05, "b"},
                                {9.05, "c"},
                                {11.05, "b"},
                                {12.2, "d"},
                                {13.5, "a"},
                                {15.45, "b"},
                                {15.55, "a"}})
        QCOMPARE(topMode(through.when(t)), id);
    QCOMPARE(through.when(10).report["zones"].dump(), R"(["ball","room"])");

    std::vector<std::pair<double, Vec3>> wobble(20);
    for (size_t i = 0; i < wobble.size(); ++i)
        wobble[i] = {double(i) / 10, {i % 2 == 0 ? 480 : 520, 0, 90}};
    const Replay edge(assets, path(wobble));
    QCOMPARE(std::count_if(edge.begin(), edge.end(),
                           [](const PlayedFrame &frame) { return tells(frame, "zone room entered"); }),
             1);
    QCOMPARE(topMode(edge.back()), "b");
}

void ZonesTest::zoneSetsParametersAndGivesThemBack()
{
    const Replay replay(
        {projectWith(
             R"("zones": {"outer": {"set": {"zoom": 2, "dark": true}, "position": [1000, 0, 0], "size": [1000, 400, 400]},
                                                  "inner": {"set": {"zoom": 3}, "position": [1000, 0, 0], "size": [200, 400, 400]}})",
             R"("parameters": {"zoom": {"default": 1}, "dark": {"type": "flag"}})"),
         mode("a")},
        path({{0, {0, 0, 90}}, {4, {2000, 0, 90}}}, R"("events": [{"t": 2, "set": {"zoom": 7}}])"));
    for (const auto &[t, zoom] : {std::pair{0.5, 1}, {1.5, 2}, {2.1, 3}, {2.8, 2}, {4.0, 7}}) {
        QCOMPARE(number(replay.when(t), "/parameters/zoom"), zoom);
        QCOMPARE(replay.when(t).report["parameters"]["dark"].get<bool>(), zoom == 2 || zoom == 3);
    }
}

void ZonesTest::zoneConfinesTheCamera()
{
    const Replay replay(
        {projectWith(R"("zones": {"trigger": {"confine": "low", "position": [1000, 0, 0], "size": [1000, 400, 400]},
                                                  "low": {"position": [0, 0, 0], "size": [9000, 400, 300]}})"),
         mode("a", R"("pivot": {"anchor": "center"}, "arm": {"offset": [-300, 0, 200]})")},
        path({{0, {0, 0, 90}}, {8, {2000, 0, 90}}}));
    COMPARE_NEAR(replay.when(2).view.position.z, 290, 1e-6);
    COMPARE_NEAR(replay.when(2.25).view.position.z, 220, 1e-3);
    COMPARE_NEAR(replay.when(4).view.position.z, 150, 1e-6);
    COMPARE_NEAR(number(replay.when(4), "/moved/confine/2"), -140, 1e-6);
    COMPARE_NEAR(replay.back().view.position.z, 290, 1e-6);
    VERIFY_BELOW(replay.largestMove(), 9);
}

void ZonesTest::zoneBlendStartsAtTheEdgeAtAnyFrameRate()
{
    const Disagreement worst = acrossFrameRates(
        {projectWith(
             R"("zones": {"z": {"mode": "b", "position": [733, 0, 0]}}, "cameras": {"c": {"position": [0, 900, 500], "rotation": [-20, -60, 0]}})"),
         mode("a", plainArm + R"(, "lag": {"speed": [3, 3, 3]})"),
         mode("b", R"("pivot": {"anchor": "placed", "camera": "c"}, "look": {"source": "anchor"})")},
        path({{0, {0, 0, 90}}, {4, {1500, 0, 90}}}));
    VERIFY_BELOW(worst.distance, 0.001);
}

void ZonesTest::teleportIntoAZoneCuts()
{
    const Replay replay(
        {projectWith(
             R"("zones": {"passed": {"mode": "c", "position": [1000, 0, 0]}, "z": {"mode": "b", "position": [2000, 0, 0]}})"),
         mode("a"), mode("b"), mode("c")},
        R"("duration": 2, "keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 1, "position": [2000, 0, 90], "teleport": true}])");
    QCOMPARE(replay.when(1).report["modes"].dump(), R"({"b":1})");
    QVERIFY(!tells(replay.when(1), "zone passed entered"));
}

void ZonesTest::movementKeepsItsDirectionThroughACut()
{
    const Replay replay(
        {projectWith(R"("zones": {"z": {"mode": "b", "position": [1500, 0, 0], "size": [2000, 900, 900]}},
                                        "cameras": {"c": {"position": [3000, 0, 300], "rotation": [-10, 180, 0]}})"),
         cutTo("a"),
         cutTo("b", R"("pivot": {"anchor": "placed", "camera": "c"}, "look": {"source": "anchor", "move": "view"})")},
        R"("duration": 10, "events": [{"t": 0, "press": "forward"}, {"t": 4, "release": "forward"}, {"t": 5, "press": "forward"}])");
    QCOMPARE(topMode(replay.when(2)), "b");
    QVERIFY(replay.when(4).subject.x > 1400);
    // Forward now leads away from the new camera, and still does once the first one is back.
    QCOMPARE(topMode(replay.back()), "a");
    QVERIFY(replay.back().subject.x < -300);
    COMPARE_NEAR(replay.back().subject.y, 0, 1e-6);
}

void ZonesTest::gameSelectsALevelAndKeepsItThroughASwap()
{
    const auto level = [](const std::string &id, const std::string &picks) {
        return assetText("level", id, R"("file": "none.obj", "zones": {"z": {"mode": ")" + picks + "\"}}");
    };
    const std::vector<std::string> shared{project(R"("defaultMode": "a", "level": "town")"), mode("a"), mode("b"),
                                          mode("c")};
    const auto with = [&](std::vector<std::string> levels) {
        levels.insert(levels.end(), shared.begin(), shared.end());
        return camerasOf(levels);
    };
    Camera camera;
    const auto top = [&] {
        camera.update(0.01);
        return camera.assets().modes[camera.rig().stack().top()].id;
    };
    camera.setAssets(with({level("town", "b"), level("cave", "c")}));
    camera.setSubject({});
    QCOMPARE(top(), "b");
    QCOMPARE(apply(camera, requests::EnterLevel{"moon"}).status, Status::Unknown);
    QCOMPARE(apply(camera, requests::EnterLevel{"cave"}).status, Status::Ok);
    QCOMPARE(top(), "c");
    QCOMPARE(camera.rig().stack().layers().size(), 1U);

    // Within the margin, only the memory of having entered keeps the subject inside.
    camera.setSubject({{{{230, 0, 0}}}});
    top();
    camera.setAssets(with({level("cave", "c"), level("new", "a"), level("town", "b")}));
    QCOMPARE(top(), "c");
    QVERIFY(camera.events().empty());
    apply(camera, requests::LeaveLevel());
    QCOMPARE(top(), "a");
}

void ZonesTest::exportHoldsTheLayoutAndNoMesh()
{
    const std::vector<std::string> texts = templateTexts("fixed");
    const auto cameras = camerasOf(texts);
    const QTemporaryDir folder;
    const std::filesystem::path root = folder.path().toStdString();
    QVERIFY(!exportCameras(*cameras, root));
    FileError error;
    const std::string bundle = readTextFile(root / "cameras.json", error).value();
    for (const char *word : {"course.obj", "ferry", "spawn", "budgets"})
        QVERIFY2(bundle.find(word) == std::string::npos, word);

    const auto viewAt = [](const std::shared_ptr<const CameraSet> &set, const Vec3 &subject) {
        Camera camera;
        camera.setAssets(set);
        camera.setSubject({{{subject}}});
        camera.update(0);
        return camera.view();
    };
    const Compiled loaded = loadExport(bundle, "cameras.json");
    QVERIFY(loaded.diagnostics.empty());
    Random random(13);
    for (int trial = 0; trial < 200; ++trial) {
        const Vec3 subject = Vec3(1500, 0, 90) + random.offset(1500) * Vec3(1, 1, 0);
        QVERIFY(viewAt(loaded.cameras, subject) == viewAt(cameras, subject));
    }
    const Compiled alone = loadExport(readTextFile(root / "modes" / "passage.json", error).value(), "passage.json");
    QVERIFY(alone.diagnostics.empty());
    QVERIFY(viewAt(alone.cameras, {2000, 0, 90}) == viewAt(cameras, {2000, 0, 90}));
}

void ZonesTest::badLayoutsAreReported_data()
{
    QTest::addColumn<QString>("layout");
    QTest::addColumn<QString>("fields");
    QTest::addColumn<QString>("message");
    const char *rail = R"("rails": {"track": {"points": [[0, 0, 0], [1, 0, 0]]}})";
    QTest::newRow("no rail") << rail << R"("pivot": {"anchor": "rail"})"
                             << R"(needs "rail")";
    QTest::newRow("no camera") << rail << R"("pivot": {"anchor": "placed"})"
                               << R"(needs "camera")";
    QTest::newRow("misspelled") << rail << R"("pivot": {"anchor": "rail", "rail": "trak"})"
                                << R"("track")";
    QTest::newRow("one point") << R"("rails": {"r": {"points": [[1, 2, 3], [1, 2, 3]]}})"
                               << ""
                               << "two points";
    QTest::newRow("elsewhere") << R"("zones": {"z": {"mode": "a"}})"
                               << R"("pivot": {"anchor": "placed", "camera": "far"})"
                               << "only another level";
    QTest::newRow("computed") << R"("zones": {"z": {"set": {"speed": 1}}})"
                              << ""
                              << "cannot be set";
    QTest::newRow("fov") << rail << R"("aim": {"fit": {"minFov": 120}})"
                         << "aim.fit.minFov";
}

void ZonesTest::badLayoutsAreReported()
{
    QFETCH(QString, layout);
    QFETCH(QString, fields);
    QFETCH(QString, message);
    const Compiled compiled = compileTexts({projectWith(layout.toStdString()), mode("a", fields.toStdString()),
                                            assetText("level", "other", R"("file": "x.obj", "cameras": {"far": {}})")});
    QVERIFY(!compiled.cameras);
    QCOMPARE(compiled.diagnostics.size(), 1U);
    const QString said = QString::fromStdString(compiled.diagnostics[0].message);
    QVERIFY2(said.contains(message), qPrintable(said));
}

void ZonesTest::guardKeepsBlendsToPlacedCamerasClear()
{
    const auto level = sampleCourse();
    const BruteForce judge(level->mesh());
    const Json blends = Json::parse(R"({"blends": [{"time": 1, "shape": "linear", "path": "around"}]})");
    Random random(17);
    for (const char *name : {"fixed", "platformer", "lockon"}) {
        Json keys = Json::array({{{"t", 0}, {"mouse", {0, 0}}}});
        Json list = Json::array();
        for (int second = 0; second < 20; ++second) {
            keys.push_back({{"t", second}, {"move", {random.between(0, 1), random.between(-1, 1)}}});
            const char *action = name == std::string("lockon") && second % 5 == 0 ? "lock" : "jump";
            list.push_back({{"t", second}, {"press", action}, {"release", action}});
        }
        const Replay replay(templateTexts(name, blends),
                            R"("duration": 20, "keys": )" + keys.dump() + R"(, "events": )" + list.dump(),
                            {level, {1.0 / 30}});
        for (const PlayedFrame &frame : replay)
            QVERIFY2(isClear(judge, frame.view, referenceAspect, std::nullopt),
                     qPrintable(QString("%1 at %2").arg(name).arg(frame.t)));
    }
}

void ZonesTest::platformCarriesTheCharacter()
{
    const auto ride = [](const std::string &frame, const std::string &list) {
        return Replay(
            {projectWith(ferry),
             mode("a", plainArm + R"(, "collision": {"type": "none"}, "lag": {"speed": [4, 4, 4], "frame": ")" + frame +
                           "\"}")},
            R"("duration": 5, "start": [100, 0, 30], "events": [)" + list + "]", {Scene().level()});
    };
    const Replay carried = ride("platform", "");
    COMPARE_NEAR(carried.back().subject, Vec3(1500, 100, 410), 0.1);
    for (const PlayedFrame &frame : carried) {
        if (frame.t > 1)
            COMPARE_NEAR(axesOf(frame.view.rotation).toLocal(frame.view.position - frame.subject), Vec3(-300, 0, 0),
                         0.5);
    }
    COMPARE_NEAR(carried.back().view.rotation.yaw, 90, 1e-6);
    const Replay lagging = ride("world", "");
    QVERIFY(glm::distance(lagging.when(2.5).view.position, lagging.when(2.5).subject) > 400);
    COMPARE_NEAR(ride("platform", R"({"t": 2, "press": "jump"})").back().subject, Vec3(1500, 100, 410), 0.1);
    const Replay stepsOff = ride("platform", R"({"t": 2, "press": "right"})");
    COMPARE_NEAR(stepsOff.back().subject.z, 90, 0.1);
    VERIFY_BELOW(stepsOff.largestMove(), 16);
}

void ZonesTest::platformNeverPushesTheCharacterIntoTheLevel()
{
    const auto level = Scene().box({900, -600, 0}, {1000, 600, 900}).level();
    const std::string ram =
        R"("platforms": {"ram": {"position": [0, 0, 100], "size": [300, 300, 200], "travel": [1200, 0, 0], "time": 3},
        "lift": {"position": [500, 400, 400], "travel": [0, 0, -390], "time": 2}})";
    for (const char *start : {"[400, 0, 0]", "[500, 400, 0]", "[0, 0, 205]"}) {
        const Replay replay({projectWith(ram), mode("a", plainArm)}, std::string(R"("duration": 9, "start": )") + start,
                            {level});
        for (const PlayedFrame &frame : replay)
            QVERIFY2(level->solids().fits({frame.subject - worldUp * 90.0, 40, 90}), start);
        QVERIFY(replay.back().subject.x < 900);
    }
}

JIBARM_TEST(zones, ZonesTest)
#include "ZonesTest.moc"
