#include "AuditTest.h"

#include "analysis/audit/AuditJson.h"
#include "analysis/audit/AuditPage.h"
#include "analysis/metrics/Pops.h"
#include "playtest/Replay.h"
#include "project/templates/Templates.h"
#include "support/Main.h"

#include <future>

using namespace jibarm;
using namespace jibarm::test;

namespace {

using LevelPointer = std::shared_ptr<const Level>;

const std::string sweepingArm = plainArm + R"(, "collision": {"type": "sweep", "maxHidden": 0})";
WalkableArea walked(const LevelPointer &level, const AuditSettings &settings = {})
{
    AuditProgress progress;
    return findWalkableArea(level, {}, settings, progress);
}

bool reaches(const WalkableArea &area, const Vec3 &feet)
{
    return std::any_of(area.spots.begin(), area.spots.end(),
                       [&](std::uint32_t spot) { return glm::distance(area.footings[spot].feet, feet) < 90; });
}

AuditReport audited(const std::vector<std::string> &assets, const LevelPointer &level, int threads = 2,
                    const AuditShard &shard = {})
{
    const auto cameras = camerasOf(assets);
    const AuditScene scene{cameras, {level}, cameras->project.audit};
    AuditProgress progress;
    const WalkableArea area = findWalkableArea(level, cameras->project.character, scene.settings, progress);
    return makeAuditReport(scene, area, trySpots(scene, area, progress, threads, shard));
}

std::vector<std::string> oneMode(const std::string &fields, const std::string &projectFields = R"("guard": true)")
{
    return {project(projectFields), mode("m", fields)};
}

Scene &addTunnel(Scene &scene)
{
    return scene.box({200, -130, 0}, {700, -100, 150}, "Tunnel")
        .box({200, 100, 0}, {700, 130, 150}, "Tunnel")
        .box({200, -130, 150}, {700, 130, 180}, "Tunnel");
}

Scene &addPillar(Scene &scene, const Vec2 &at, const std::string &name = "Pillar")
{
    return scene.box({at - 30.0, 0}, {at + 30.0, 400}, name);
}

/// A fault of every kind.
AuditReport troubled(int threads = 2, const AuditShard &shard = {})
{
    Scene scene(800);
    return audited({project(R"("defaultMode": "m", "guard": false, "audit": {"spacing": 200})"), mode("m", sweepingArm),
                    mode("bare", bareArm), mode("away", sweepingArm + R"(, "aim": {"offset": [0, 180, 0]})")},
                   addPillar(addTunnel(scene), {-400, 330}).level(), threads, shard);
}

QString summaryOf(const AuditReport &report, FaultKind kind)
{
    QStringList places;
    for (const Finding &finding : report.findings) {
        for (const std::string &name :
             finding.worst.kind == kind ? report.modesOf(finding) : std::vector<std::string>())
            places << QString::fromStdString(name + " at " + report.objectOf(finding));
    }
    places.removeDuplicates();
    places.sort();
    return places.join(", ");
}

} // namespace

void AuditTest::walksEveryFloorAndNoSealedRoom()
{
    Scene scene(1500);
    // Stairs lead up to a deck over the spawn, and the character can drop from that into a pen.
    for (int step = 0; step < 15; ++step)
        scene.box({400 + 30 * step, -200, 0}, {430 + 30 * step, 200, 300 - 20 * step});
    scene.box({-600, -400, 280}, {400, 400, 300}, "Deck");
    const auto addPen = [&](double y, double height) {
        scene.box({-400, y, 0}, {0, y + 20, height}).box({-400, y + 400, 0}, {0, y + 420, height});
        scene.box({-420, y, 0}, {-400, y + 420, height}).box({0, y, 0}, {20, y + 420, height});
    };
    addPen(370, 280);
    addPen(-1200, 500);

    const AuditReport report = audited(oneMode(sweepingArm, R"("audit": {"yaws": 1, "pitches": [0]})"), scene.level());
    QVERIFY(reaches(report.area, {-200, 0, 0}));
    QVERIFY(reaches(report.area, {-200, 0, 300}));
    QVERIFY(reaches(report.area, {-200, 600, 0}));
    QVERIFY(reaches(report.area, {1400, 1400, 0}));
    QVERIFY(!reaches(report.area, {-200, -1000, 0}));
    QCOMPARE(report.floors.size(), size_t(2));
    for (const Footing &footing : report.area.footings)
        QVERIFY(report.scene.scenery.level->solids().fits({footing.feet, 40, footing.crouched ? 65.0 : 90.0}));
}

void AuditTest::findsEveryDoorThatTheCharacterFits()
{
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        const Axes axes = axesOf({0, random.between(0, 360), 0});
        const double middle = random.between(-150, 150);
        const double start = random.between(100, 150);
        const double end = start + random.between(5, 200);
        const bool fits = round % 4 != 0;
        const double half = fits ? random.between(42, 50) : 38;
        Scene scene(600);
        for (const double side : {-1, 1}) {
            const std::array<Vec2, 4> line{
                {{start, side * 2000}, {start, middle + side * half}, {end, middle + side * half}, {end, side * 2000}}};
            for (size_t i = 0; i + 1 < line.size(); ++i)
                scene.polygon({axes.toWorld({line[i], 0}), axes.toWorld({line[i + 1], 0}),
                               axes.toWorld({line[i + 1], 300}), axes.toWorld({line[i], 300})});
        }
        const WalkableArea area = walked(scene.level(), {.spacing = random.between(60, 400)});
        const bool passed = std::any_of(area.footings.begin(), area.footings.end(), [&](const Footing &footing) {
            return axes.toLocal(footing.feet).x > end + 100;
        });
        QVERIFY2(passed == fits, qPrintable(QString("round %1").arg(round)));
    }
}

void AuditTest::jumpsOnlyWhenAsked()
{
    const LevelPointer level = Scene(600)
                                   .box({200, -500, 0}, {500, -200, 200}, "Ledge")
                                   .box({-500, 200, 0}, {-200, 500, 400}, "Tower")
                                   .level();
    QVERIFY(!reaches(walked(level), {350, -350, 200}));
    QVERIFY(reaches(walked(level, {.jumps = true}), {350, -350, 200}));
    QVERIFY(!reaches(walked(level, {.jumps = true}), {-350, 350, 400}));
}

void AuditTest::stopsAtTheLargestArea()
{
    const WalkableArea endless = walked(flatGround(0), {.maxArea = 400});
    QVERIFY(!endless.complete);
    COMPARE_NEAR(endless.squareMeters(endless.footings.size()), 400, 5);
    const WalkableArea yard = walked(Scene(1000).level());
    QVERIFY(yard.complete);
    COMPARE_NEAR(yard.squareMeters(yard.footings.size()), 400, 25);
    QVERIFY(walked(Scene(100).level({.spawn = Vec3(500, 0, 0)})).spots.empty());
}

void AuditTest::anOpenPlaneIsClean_data()
{
    QTest::addColumn<QString>("name");
    for (const TemplateInfo &info : projectTemplates())
        QTest::newRow(info.name.c_str()) << QString::fromStdString(info.name);
}

void AuditTest::anOpenPlaneIsClean()
{
    QFETCH(QString, name);
    const Json steep = Json::parse(R"({"audit": {"pitches": [-89, -40, -10, 30, 60, 89]}})");
    const AuditReport report = audited(templateTexts(name.toStdString(), steep), Scene(600).level());
    QVERIFY(report.samples() > 1000);
    QCOMPARE(auditJson(report)["findings"].dump().c_str(), "[]");
}

void AuditTest::aPlainWallIsNoFault()
{
    const LevelPointer level = Scene(500).box({200, -2000, 0}, {250, 2000, 500}, "Wall").level();
    QVERIFY(audited(oneMode(sweepingArm), level).findings.empty());
    QVERIFY(audited(templateTexts("shooter"), level).count(FaultKind::Pop) == 0);
    const AuditReport fussy = audited(oneMode(sweepingArm, R"("audit": {"collapsedShare": 0})"), level);
    QCOMPARE(summaryOf(fussy, FaultKind::Collapsed), "m at Wall");
}

void AuditTest::findsALowTunnel()
{
    Scene scene(900);
    const AuditReport report = audited(templateTexts("shooter"), addTunnel(scene).level());
    QCOMPARE(report.count(FaultKind::Clip), size_t(0));
    QVERIFY(summaryOf(report, FaultKind::Collapsed).contains("shoulder at Tunnel"));
    const Fault &worst = report.findings.front().worst;
    QCOMPARE(worst.kind, FaultKind::Collapsed);
    QVERIFY(worst.position.x > 200 && worst.position.x < 700 && std::abs(worst.position.y) < 100);
    COMPARE_NEAR(worst.position.z, 65, 0.1);
    QVERIFY(report.passes());
}

void AuditTest::findsAPillar()
{
    Random random(5);
    for (int round = 0; round < (JIBARM_IS_SANITIZED ? 1 : 5); ++round) {
        Scene scene(700);
        const LevelPointer level = addPillar(scene, Vec2(150) + Vec2(random.offset(50))).level();
        const AuditReport snapping = audited(oneMode(sweepingArm), level);
        QCOMPARE(snapping.findings.size(), size_t(1));
        QCOMPARE(summaryOf(snapping, FaultKind::Pop), "m at Pillar");
        if (round == 0)
            QVERIFY(audited(oneMode(plainArm), level).findings.empty());
        const AuditReport waiting =
            audited(oneMode(plainArm + R"(, "collision": {"type": "sweep", "grace": 1, "maxHidden": 0})"), level);
        QCOMPARE(summaryOf(waiting, FaultKind::Occluded), "m at Pillar");
        QCOMPARE(waiting.count(FaultKind::Clip), size_t(0));
    }
}

void AuditTest::findsAModeWithNoProtection()
{
    const LevelPointer level = Scene(500).box({200, -2000, 0}, {250, 2000, 500}, "Wall").level();
    const auto withGuard = [&](const char *guard) {
        return audited({project(R"("defaultMode": "m", "audit": {"pitches": [0]}, "guard": )" + std::string(guard)),
                        mode("m", plainArm + R"(, "collision": {"type": "sweep", "radius": 20})"),
                        mode("bare", bareArm)},
                       level);
    };
    const AuditReport unguarded = withGuard("false");
    QCOMPARE(summaryOf(unguarded, FaultKind::Clip), "bare at Wall");
    QCOMPARE(unguarded.findings.front().worst.kind, FaultKind::Clip);
    QVERIFY(!unguarded.passes());
    QCOMPARE(withGuard("true").count(FaultKind::Clip), size_t(0));
}

void AuditTest::triesVariants()
{
    const std::string sinking = R"("pivot": {"anchor": "center"}, "collision": {"type": "none"}, "arm": {"offset":
        [0, 0, {"over": "depth", "keys": [{"t": 0, "v": 0}, {"t": 1, "v": -200}]}]})";
    const std::string fields = R"("guard": false, "parameters": {"depth": {}})";
    const LevelPointer level = Scene(200).level();
    QVERIFY(audited(oneMode(sinking, fields), level).findings.empty());
    const AuditReport report =
        audited(oneMode(sinking, fields + R"(, "audit": {"variants": [{"set": {"depth": 1}}]})"), level);
    QVERIFY(report.count(FaultKind::Clip) > 0);
    QCOMPARE(findingTake(report, 0)["events"][0]["set"].dump().c_str(), R"({"depth":1})");
}

void AuditTest::triesModesWhereZonesPickThem()
{
    Scene scene(900);
    const LevelPointer level = addPillar(addTunnel(scene), {-500, -500}).level();
    const auto withZones = [&](const std::string &zones) {
        return audited(
            {project(R"("defaultMode": "m", "level": {"file": "a.obj", "zones": {)" + zones + R"(},
                            "cameras": {"high": {"position": [-800, -800, 200], "rotation": [-10, 45, 0]}}})"),
             mode("m", sweepingArm), mode("eyes", R"("arm": {"firstPerson": 1})"),
             mode("watch", R"("pivot": {"anchor": "placed", "camera": "high"}, "look": {"source": "anchor"})")},
            level);
    };
    const AuditReport plain = withZones("");
    QCOMPARE(summaryOf(plain, FaultKind::Collapsed), "m at Tunnel");
    QCOMPARE(plain.views[plain.scene.cameras->symbols.find(NameKind::Mode, "watch")], std::uint64_t(0));

    const AuditReport zoned = withZones(R"(
        "low": {"position": [450, 0, 100], "size": [800, 600, 200], "mode": "eyes"},
        "yard": {"position": [-400, -400, 100], "size": [500, 500, 200], "mode": "watch"})");
    QCOMPARE(summaryOf(zoned, FaultKind::Collapsed), "");
    QCOMPARE(summaryOf(zoned, FaultKind::Occluded), "watch at Pillar");
    QCOMPARE(zoned.count(FaultKind::Clip), size_t(0));
}

void AuditTest::findingsReplayToTheSameFault()
{
    const AuditReport report = troubled();
    const LevelPointer &level = report.scene.scenery.level;
    const BruteForce judge(level->mesh());
    for (const FaultKind kind : faultKinds)
        QVERIFY2(report.count(kind) > 0, faultName(kind));
    for (const Finding &finding : report.findings) {
        const Fault &fault = finding.worst;
        const std::string text = findingTakeFields(report, finding).dump();
        const Take take = takeOf(*report.scene.cameras, text.substr(1, text.size() - 2));
        const std::vector<FrameSample> frames = sampleTake({report.scene.cameras, {level}, take}, 60);
        const size_t index = std::lround(fault.time * 60);
        const FrameSample &frame = frames.at(index);
        Playtest playtest(report.scene.cameras, {level}, take);
        for (size_t i = 1; i <= index; ++i)
            playtest.advanceTo(frames[i].t);
        COMPARE_NEAR(frame.subject, fault.position, 1e-6);
        QCOMPARE(frame.modes.front().index, fault.mode);
        if (fault.kind == FaultKind::Clip)
            QVERIFY(!isClear(judge, frame.view, referenceAspect, playtest.camera().director().anchor()));
        else if (fault.kind == FaultKind::Offscreen)
            QVERIFY(glm::dot(axesOf(frame.view.rotation).forward, frame.subject - frame.view.position) < 0);
        else if (fault.kind == FaultKind::Collapsed)
            QVERIFY(glm::distance(frame.view.position, frame.subject) < 170);
        else if (fault.kind == FaultKind::Occluded)
            QVERIFY(judge.crosses(frame.view.position, frame.subject));
        else
            QVERIFY(glm::distance(frame.view.position, frames.at(index - 1).view.position) > fault.amount / 2);
    }
}

void AuditTest::threadsAndShardsChangeNothing()
{
    const AuditReport whole = troubled(1);
    const std::string expected = auditJson(whole).dump();
    QVERIFY(auditJson(troubled(5)).dump() == expected);

    ShardMerge merge(whole.scene, whole.area);
    for (const int number : {3, 1, 2}) {
        const AuditReport part = troubled(2, {number, 3});
        QVERIFY(part.samples() < whole.samples() / 2);
        const Json json = Json::parse(Json{{"shard", shardJson(part, {number, 3})}}.dump());
        // Whatever stands in a fault's place, it is refused or harmless.
        for (size_t cell = 0; cell < json["shard"]["faults"][0].size(); ++cell) {
            for (const Json &junk : {Json(-1e300), Json(1e300), Json(-7), Json(99999), Json("x"), Json()}) {
                Json damaged = json;
                damaged["shard"]["faults"] = Json::array({json["shard"]["faults"][0]});
                damaged["shard"]["faults"][0][cell] = junk;
                if (ShardMerge other(whole.scene, whole.area); number == 1 && other.add(damaged).empty())
                    QVERIFY(!auditPage(makeAuditReport(whole.scene, whole.area, other.tally()), "").empty());
            }
        }
        QCOMPARE(merge.add(json).c_str(), "");
        QCOMPARE(merge.missing().empty(), number == 2);
        QVERIFY(!merge.add(json).empty());
    }
    const AuditReport merged = makeAuditReport(whole.scene, whole.area, merge.tally());
    QVERIFY(auditJson(merged).dump() == expected);
    QVERIFY(auditPage(merged, "") == auditPage(whole, ""));
}

void AuditTest::aBaselineExcusesOnlyItsOwnPlaces()
{
    Scene scene(900);
    addPillar(addTunnel(scene), {-400, 330});
    const Json baseline = auditJson(audited(oneMode(sweepingArm), scene.level()));

    const std::string retuned = R"("pivot": {"anchor": "center"}, "arm": {"offset": [-320, 10, 0]},
        "collision": {"type": "sweep", "maxHidden": 0})";
    AuditReport same = audited(oneMode(retuned), scene.level());
    QCOMPARE(applyBaseline(same, baseline).c_str(), "");
    QVERIFY(!same.findings.empty() && same.passes());
    QCOMPARE(same.mended, std::optional<size_t>(0));

    AuditReport worse = audited(oneMode(sweepingArm), addPillar(scene, {-400, 130}, "Post").level());
    QVERIFY(worse.passes());
    applyBaseline(worse, baseline);
    QVERIFY(!worse.passes());
    for (const Finding &finding : worse.findings)
        QCOMPARE(finding.isKnown, std::ranges::count(worse.objectsOf(finding), "Post") == 0);
    worse.scene.settings.budget.pop = 1;
    QVERIFY(worse.passes());

    AuditReport clean = audited(oneMode(sweepingArm), Scene(200).level());
    applyBaseline(clean, baseline);
    QCOMPARE(clean.mended, std::optional(baseline["findings"].size()));
}

void AuditTest::canBeCanceled()
{
    const auto cameras = camerasOf(oneMode(bareArm, R"("guard": false, "audit": {"yaws": 360})"));
    const AuditScene scene{cameras, {Scene(5000).level()}, cameras->project.audit};
    const WalkableArea area = walked(scene.scenery.level);
    AuditProgress progress;
    auto running = std::async(std::launch::async, [&] { trySpots(scene, area, progress, 2); });
    while (progress.tried == 0)
        QTest::qSleep(1);
    progress.canceled = true;
    running.wait();
    QVERIFY(progress.tried < progress.spots);
    QVERIFY(!findWalkableArea(flatGround(0), {}, {.maxArea = 1e7}, progress).complete);
}

void AuditTest::namesStayTextOnThePage()
{
    const std::string name = "</td><script>alert('\xff')</script>&amp;\"\x01";
    Scene scene(600);
    AuditReport report = audited(oneMode(sweepingArm), addPillar(scene, {150, 150}, name).level());
    const QString page = QString::fromStdString(auditPage(report, "<img src=x>"));
    QVERIFY(page.contains("&#60;/td&#62;&#60;script&#62;alert(&#39;\uFFFD&#39;)&#60;/script&#62;&#38;amp;&#34; "));
    for (const char *forbidden : {"<script", "<img", "<link", "://", "url("})
        QVERIFY2(!page.contains(forbidden), forbidden);

    applyBaseline(report, Json::parse(auditJson(report).dump(-1, ' ', false, Json::error_handler_t::replace)));
    QVERIFY(report.passes());
}

JIBARM_TEST(audit, AuditTest)
