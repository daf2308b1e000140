#include "analysis/audit/AuditJson.h"
#include "analysis/audit/AuditWords.h"
#include "analysis/audit/SequenceJudge.h"
#include "playtest/sequences/Performance.h"
#include "support/Files.h"
#include "support/Main.h"
#include "support/Process.h"

using namespace jibarm;
using namespace jibarm::test;

class SequenceAuditTest : public QObject
{
    Q_OBJECT

private slots:
    void theConversationWorksAlmostAnywhere_data();
    void theConversationWorksAlmostAnywhere();
    void blendsKeepClearOfPosts();
    void findsShotsThatDoNotWork_data();
    void findsShotsThatDoNotWork();
    void actorsNeedFloorRoomAndSight();
    void thePlainAuditLeavesStagedModesAlone();
    void commandReportsAndItsTakesPlay();
};

namespace {

AuditScene sceneStaging(const std::vector<std::string> &assets, const std::string &sequence,
                        const std::shared_ptr<const Level> &level, double spacing)
{
    AuditScene scene{camerasOf(assets), {.level = level}};
    scene.settings.spacing = spacing;
    scene.sequence = scene.cameras->symbols.find(NameKind::Sequence, sequence);
    return scene;
}

WalkableArea areaToStage(const AuditScene &scene)
{
    AuditProgress progress;
    return findWalkableArea(scene.scenery.level, scene.cameras->project.character, scene.settings, progress);
}

AuditReport reportOfStaging(const AuditScene &scene)
{
    AuditProgress progress;
    const WalkableArea area = areaToStage(scene);
    return makeAuditReport(scene, area, trySpots(scene, area, progress));
}

/// Its walls are 1 m from the middle.
std::shared_ptr<const Level> narrowHall()
{
    return Scene(300)
        .box({-300, 100, 0}, {300, 300, 400}, "Wall")
        .box({-300, -300, 0}, {300, -100, 400}, "Wall")
        .level();
}

struct QueryCounter : Collision
{
    explicit QueryCounter(const Collision &counted) : world(counted) {}

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override
    {
        ++count;
        return world.sweep(from, to, radius, filter);
    }
    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override
    {
        ++count;
        return world.overlap(pyramid, filter);
    }

    const Collision &world;
    mutable int count = 0;
};

} // namespace

void SequenceAuditTest::theConversationWorksAlmostAnywhere_data()
{
    QTest::addColumn<QString>("file");
    QTest::addColumn<double>("spacing");
    QTest::newRow("sample course") << QString() << 700.0;
    QTest::newRow("dungeon") << "dungeon.obj" << 500.0;
    QTest::newRow("cafe") << "cafe.dae" << 250.0;
}

void SequenceAuditTest::theConversationWorksAlmostAnywhere()
{
    FETCH_LEVEL();
    QFETCH(double, spacing);
    AuditScene scene = sceneStaging(templateTexts("dialogue"), "conversation", level, spacing);
    scene.settings.yaws = 3;
    const AuditReport report = reportOfStaging(scene);
    qInfo("%s", describeCoverage(report).c_str());
    QVERIFY(report.stagings.tried >= 50);
    QVERIFY2(report.stagings.share() >= 0.99 && report.count(FaultKind::Clip) == 0, auditText(report).c_str());

    const ClipCheck clips(level);
    const SequenceJudge judge(scene, report.area, clips);
    std::vector<int> starts;
    std::vector<int> frames;
    for (size_t spot = 0; spot < report.area.spots.size(); ++spot) {
        const Take take = sequenceTake(scene, report.area.spot(spot), 0);
        if (!judge.hasRoom(report.area.spot(spot), take))
            continue;
        const Playtest playtest(scene.cameras, scene.scenery, take);
        const QueryCounter counter(playtest.collision());
        Camera camera = playtest.camera();
        camera.setCollision(&counter);
        const auto queriesOf = [&](double dt) {
            camera.update(dt);
            return std::exchange(counter.count, 0);
        };
        QCOMPARE(apply(camera, requests::PlaySequence{"conversation"}).status, Status::Ok);
        starts.push_back(queriesOf(trialStep));
        queriesOf(4);
        frames.push_back(queriesOf(trialStep));
    }
    std::ranges::sort(starts);
    std::ranges::sort(frames);
    qInfo("queries to start: median %d, most %d; in a frame: median %d, most %d", starts[starts.size() / 2],
          starts.back(), frames[frames.size() / 2], frames.back());
    QVERIFY(starts.back() <= 300 && frames.back() <= 10);
}

void SequenceAuditTest::blendsKeepClearOfPosts()
{
    Scene forest(500);
    for (const double x : {-350, -110, 130, 370}) {
        for (const double y : {-370, -130, 110, 350})
            forest.box({x - 15, y - 15, 0}, {x + 15, y + 15, 400}, "Post");
    }
    const std::string around = R"({"time": 0.5, "path": "around"})";
    AuditScene scene =
        sceneStaging(besideAnArm({stagedMode("m", R"("angle": 90, "portion": 1)"),
                                  sequenceAsset("s", R"({"mode": "m", "duration": 0.5, "blend": )" + around + "}",
                                                twoRoles + R"(, "exit": )" + around)}),
                     "s", forest.level(), 200);
    scene.settings.yaws = 7;
    const AuditReport report = reportOfStaging(scene);
    QVERIFY2(report.count(FaultKind::Clip) == 0, auditText(report).c_str());
    QVERIFY(report.stagings.cutBlends > 0 && 2 * report.stagings.cutBlends < report.stagings.blends);
}

void SequenceAuditTest::findsShotsThatDoNotWork_data()
{
    QTest::addColumn<QString>("stage");
    QTest::addColumn<QString>("more");
    QTest::addColumn<QString>("words");
    const auto row = [](const char *name, const char *stage, const char *more, const char *words) {
        QTest::newRow(name) << stage << more << words;
    };
    const char *bare = R"("collision": {"type": "none"})";
    row("none", "", "", "");
    row("behind a wall", R"("portion": 1, "angle": 90)", bare, R"(it hides the head of "them")");
    row("behind the other", R"("angle": 0, "size": 0.15)", "", R"(an actor hides the head of "them")");
    row("looking away", "", R"("aim": {"offset": [0, 90, 0]})", R"(the head of "them" is out of the picture)");
    row("in the face", R"("angle": 90, "portion": 1)", R"("lens": {"near": 50})", R"(pushed up to the head of "them")");
    row("in a wall", R"("angle": 90, "portion": 1)", R"("lens": {"near": 250}, "collision": {"type": "none"})",
        "the near plane cuts it");
}

void SequenceAuditTest::findsShotsThatDoNotWork()
{
    QFETCH(QString, stage);
    QFETCH(QString, more);
    QFETCH(QString, words);
    const bool clips = words.contains("near plane");
    AuditScene scene = sceneStaging(
        {project(clips ? R"("defaultMode": "a", "guard": false)" : R"("defaultMode": "a")"), mode("a", plainArm),
         stagedMode("m", stage.toStdString(), more.toStdString()),
         sequenceAsset("s", R"({"mode": "a", "duration": 0.1, "hold": true}, {"mode": "m", "duration": 0.2})",
                       twoRoles + R"(, "loop": true, "exit": {"time": 0})")},
        "s", narrowHall(), 200);
    scene.settings.yaws = 2;
    const AuditReport report = reportOfStaging(scene);
    QVERIFY(report.stagings.tried > 0);
    QCOMPARE(report.stagings.worked == report.stagings.tried, words.isEmpty());
    VERIFY_CONTAINS(QString::fromStdString(auditText(report)), words.isEmpty() ? "works in 100%" : words);
    for (const Finding &finding : report.findings) {
        Playtest playtest(scene.cameras, scene.scenery, report.takeOf(finding));
        playtest.advanceTo(finding.worst.time);
        QCOMPARE(playtest.camera().rig().stack().top(), finding.worst.mode);
    }
}

void SequenceAuditTest::actorsNeedFloorRoomAndSight()
{
    const auto assets = besideAnArm({stagedMode("m"), sequenceAsset("s", R"({"mode": "m"})", twoRoles)});
    const auto hasRoomIn = [&](const Scene &shapes) {
        const AuditScene scene = sceneStaging(assets, "s", shapes.level(), 100);
        const WalkableArea area = areaToStage(scene);
        const ClipCheck clips(scene.scenery.level);
        return SequenceJudge(scene, area, clips).hasRoom(area.spot(0), sequenceTake(scene, area.spot(0), 0));
    };
    QVERIFY(hasRoomIn(Scene(300)));
    QVERIFY(hasRoomIn(Scene(300).box({100, -300, 0}, {300, 300, 25}, "Step")));
    QVERIFY(hasRoomIn(Scene(300).box({60, -50, 0}, {90, 50, 100}, "Counter")));
    QVERIFY(!hasRoomIn(Scene(100)));
    QVERIFY(!hasRoomIn(Scene(300).box({100, -80, 0}, {260, 80, 80}, "Table")));
    QVERIFY(!hasRoomIn(Scene(300).box({180, -300, 0}, {200, 300, 400}, "Wall")));
    QVERIFY(!hasRoomIn(Scene(300).box({70, -20, 0}, {80, 20, 400}, "Post")));
}

void SequenceAuditTest::thePlainAuditLeavesStagedModesAlone()
{
    const AuditReport report = reportOfStaging(sceneStaging(templateTexts("dialogue"), "", narrowHall(), 300));
    QCOMPARE(report.views[report.scene.cameras->project.defaultMode.index], report.samples());
    QVERIFY(report.samples() > 0 && describeGaps(report).empty());
    QVERIFY(!auditJson(report).contains("stagings"));
}

void SequenceAuditTest::commandReportsAndItsTakesPlay()
{
    const Scratch scratch;
    scratch.write("game/jibarm.json", project(R"("defaultMode": "a", "audit": {"yaws": 2})"));
    scratch.write("game/a.json", mode("a", plainArm));
    scratch.write("game/m.json", stagedMode("m", "", R"("aim": {"offset": [0, 90, 0]})"));
    scratch.write("game/s.json", sequenceAsset("s", R"({"mode": "m", "duration": 0.5, "hold": true})", twoRoles));
    const auto run = [&](const QString &arguments) {
        return runProgram(JIBARM_PROGRAM, arguments.split(' '), scratch.path());
    };
    const Finished audit = run("audit game --no-level --sequence s --format json --html page.html --takes takes");
    QCOMPARE(audit.status, 1);
    const Json report = Json::parse(audit.out.toStdString());
    QCOMPARE(Json::array({report["sequence"], report["stagings"]["tried"], report["stagings"]["share"],
                          report["findings"][0]["kind"], report["findings"][0]["role"]})
                 .dump()
                 .c_str(),
             R"(["s",2,0,"offscreen","them"])");
    VERIFY_CONTAINS(QString::fromStdString(contentsOf(scratch.path("page.html"))), "works in 0% of 2 stagings");
    const Finished played = run("simulate game --no-level --take takes/audit_1.json --strict");
    QVERIFY2(played.status == 0 && played.out.contains(",m\n") && played.out.endsWith(",a\n"), qPrintable(played.err));

    scratch.write("known.json", audit.out.toStdString());
    QCOMPARE(run("audit game --no-level --sequence s --baseline known.json").status, 0);
    VERIFY_CONTAINS(run("audit game --no-level --baseline known.json").err, "[bad-baseline]");
    const Finished unknown = run("audit game --no-level --sequence t");
    QCOMPARE(unknown.status, 2);
    VERIFY_CONTAINS(unknown.err, R"(there is no sequence "t"; the project has "s")");
}

JIBARM_TEST(sequence_audit, SequenceAuditTest)
#include "SequenceAuditTest.moc"
