#include "analysis/metrics/FrameSample.h"
#include "playtest/sequences/Performance.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

class StagingTest : public QObject
{
    Q_OBJECT

private slots:
    void sizeHoldsForAnyBodyDistanceAndScreen_data();
    void sizeHoldsForAnyBodyDistanceAndScreen();
    void swappedRolesKeepTheSide();
    void noSequenceInheritsACast();
    void aLostActorLeavesTheShotStanding();
    void wallsChooseTheSideAndTheShot_data();
    void wallsChooseTheSideAndTheShot();
    void aChoiceDoesNotFlicker();
    void aBlendNeverGoesThroughAWall_data();
    void aBlendNeverGoesThroughAWall();
    void aBlendKeepsItsActorInPlace();
    void aBlendToTheReverseCirclesTheActors();
    void aBlendSlidesPastWhatComesIntoItsWay();
    void aHiddenPlayerIsNoFaultOfAShotOfOthers();
};

namespace {

const std::string playAtOnce = R"({"t": 0, "sequence": "s"})";
const std::string heldShot = R"({"mode": "m", "hold": true})";

std::string actorAt(const std::string &name, const Vec3 &feet, double height = 180)
{
    const Json key{{"t", 0}, {"position", {feet.x, feet.y, feet.z + height / 2}}, {"rotation", {0, 180, 0}}};
    const Json target{
        {"keys", Json::array({key})}, {"halfHeight", height / 2}, {"radius", height / 4.5}, {"appears", 99}};
    return inQuotes(name) + ": " + target.dump();
}

std::string withActors(const std::string &requests, const std::string &actors)
{
    return events(9, requests) + R"(, "targets": {)" + actors + "}";
}

} // namespace

void StagingTest::sizeHoldsForAnyBodyDistanceAndScreen_data()
{
    QTest::addColumn<QString>("type");
    for (const char *type : {"single", "shoulder", "both"})
        QTest::newRow(type) << type;
}

void StagingTest::sizeHoldsForAnyBodyDistanceAndScreen()
{
    QFETCH(QString, type);
    constexpr double size = 0.6;
    constexpr double portion = 0.4;
    const auto assets = besideAnArm(
        {stagedMode("m", R"("size": 0.6, "portion": 0.4, "angle": 60, "type": )" + inQuotes(type.toStdString()),
                    R"("lens": {"fov": 45})"),
         sequenceAsset("s", heldShot, twoRoles)});
    Random random(20);
    double worst = 0;
    for (int round = 0; round < 40; ++round) {
        const std::array heights{round % 2 ? random.between(90, 130) : random.between(300, 600),
                                 random.between(90, 400)};
        const double apart = (heights[0] + heights[1]) * random.between(0.35, 2);
        const std::array<Vec3, 2> feet{axesOf({0, random.between(-180, 180), 0}).forward * apart + Vec3(5000, 0, 0),
                                       Vec3(5000, 0, 0)};
        const double aspect = random.between(0.56, 3.6);
        const Performance show(
            assets,
            withActors(playAtOnce, actorAt("them", feet[0], heights[0]) + ", " + actorAt("me", feet[1], heights[1])),
            {}, aspect);

        // The box around what is framed, each as a card that faces the camera.
        Vec2 low(HUGE_VAL);
        Vec2 high(-HUGE_VAL);
        const Axes axes = axesOf(show.view().rotation);
        for (size_t i = 0; i < (type == "both" ? 2 : 1); ++i) {
            const Vec3 middle = feet[i] + worldUp * (heights[i] * (1 - portion / 2));
            for (const double side : {-1, 1}) {
                const Vec3 corner = (axes.right * (heights[i] / 7.2) + axes.up * (heights[i] * portion / 2)) * side;
                const Vec2 shown = onScreenAt(show.view(), middle + corner) * Vec2(referenceAspect / aspect, 1);
                low = glm::min(low, shown);
                high = glm::max(high, shown);
            }
        }
        const double share = std::max(high.x - low.x, high.y - low.y) / 2;
        worst = std::max(worst, std::abs(share / size - 1));
        QVERIFY2(worst < 0.02 && std::min(low.x, low.y) > -1 && std::max(high.x, high.y) < 1,
                 qPrintable(QString("%1 of the screen for %2 cm, %3 cm from %4 cm, at aspect %5 and FOV %6")
                                .arg(share)
                                .arg(heights[0])
                                .arg(apart)
                                .arg(heights[1])
                                .arg(aspect)
                                .arg(show.view().fov)));
    }
    qInfo("the size is off by at most %.2f%%", 100 * worst);
}

void StagingTest::swappedRolesKeepTheSide()
{
    const std::string shots = heldShot + ", " + heldShot;
    for (const double side : {-1, 1}) {
        // The order in which the roles are written means nothing.
        const std::string roles = side < 0 ? twoRoles + R"(, "side": "left")"
                                           : R"("roles": {"them": {}, "me": {"player": true}}, "side": "right")";
        Performance show(besideAnArm({stagedMode("m"), sequenceAsset("s", shots, roles)}),
                         withActors(R"({"t": 0, "sequence": "s", "roles": {"them": "ann"}},
                          {"t": 1, "roles": {"them": "player", "me": "ann"}}, {"t": 2, "nextShot": true})",
                                    actorAt("ann", {150, 0, 0})));
        const Vec3 first = show.to(0.5).eye();
        QVERIFY(first.y * side > 10);
        const Vec3 mirrored(150 - first.x, first.y, first.z);
        COMPARE_NEAR(show.to(1).eye(), mirrored, 1e-6);
        QVERIFY(show.camera().director().result().cut);
        COMPARE_NEAR(show.to(2.5).eye(), mirrored, 1e-6);
    }
}

void StagingTest::noSequenceInheritsACast()
{
    for (const std::string again : {"1", "3"}) {
        Performance show(
            besideAnArm({stagedMode("m"), sequenceAsset("s", R"({"mode": "m", "duration": 2})", twoRoles)}),
            withActors(R"({"t": 0, "sequence": "s", "roles": {"them": "ann", "me": "bob"}},
                                       {"sequence": "s", "t": )" +
                           again + "}",
                       actorAt("ann", {2000, 0, 0}) + ", " + actorAt("bob", {2200, 0, 0})));
        VERIFY_BELOW(glm::distance(show.to(0.5).eye(), Vec3(2000, 0, 160)), 100);
        VERIFY_BELOW(glm::distance(show.to(std::stod(again) + 0.5).eye(), theirHead), 100);
        COMPARE_NEAR(show.camera().rig().actors()->other.value_or(SubjectBody()).position, Vec3(0, 0, 90), 1e-9);

        // A game has no stand-ins, and is told.
        Camera game = show.camera();
        apply(game, requests::LoseTarget{"them"});
        QVERIFY(apply(game, requests::PlaySequence{"s"}).problem.find(R"(the role "them")") != std::string::npos);
    }
}

void StagingTest::aLostActorLeavesTheShotStanding()
{
    Performance show(besideAnArm({stagedMode("m"), stagedMode("past", R"("type": "shoulder")"),
                                  sequenceAsset("s", R"({"mode": "m", "duration": 2}, {"mode": "past"})", twoRoles)}),
                     withActors(R"({"t": 0, "sequence": "s", "roles": {"them": "ann"}}, {"t": 1, "loseTarget": "ann"})",
                                actorAt("ann", {400, 0, 0})));
    const View before = show.to(0.5).view();
    QVERIFY(show.to(1.5).view() == before);
    QVERIFY(!show.camera().director().targets().named("ann"));
    QVERIFY(isFinite(show.to(3).view()));
    COMPARE_NEAR(show.camera().rig().actors()->role.position, Vec3(0, 0, 90), 1e-9);
    COMPARE_NEAR(show.to(5).eye(), Vec3(-300, 0, 90), 1e-6);
    QCOMPARE(show.story(), "m past end");
}

void StagingTest::wallsChooseTheSideAndTheShot_data()
{
    QTest::addColumn<double>("left");
    QTest::addColumn<double>("right");
    QTest::addColumn<QString>("asked");
    QTest::addColumn<QString>("story");
    QTest::addColumn<int>("side");
    QTest::newRow("open") << 2000.0 << 2000.0 << "auto"
                          << "far near end" << 1;
    QTest::newRow("a wall on its side") << 2000.0 << 120.0 << "auto"
                                        << "far near end" << -1;
    QTest::newRow("which it must keep") << 2000.0 << 120.0 << "right"
                                        << "near near end" << 1;
    QTest::newRow("a corridor") << 120.0 << 120.0 << "auto"
                                << "near near end" << 1;
    QTest::newRow("no room at all") << 45.0 << 45.0 << "auto"
                                    << "near near end" << 1;
}

void StagingTest::wallsChooseTheSideAndTheShot()
{
    QFETCH(double, left);
    QFETCH(double, right);
    QFETCH(QString, asked);
    QFETCH(int, side);
    const auto level =
        Scene().box({-900, right, 0}, {900, right + 20, 400}).box({-900, -left - 20, 0}, {900, -left, 400}).level();
    Performance show(
        besideAnArm({stagedMode("far", R"("type": "both", "portion": 1, "angle": 90)"),
                     stagedMode("near", R"("angle": 40)"),
                     sequenceAsset("s", R"({"mode": "far", "duration": 1, "alternatives": ["near"]}, {"mode": "near"})",
                                   twoRoles + R"(, "side": )" + inQuotes(asked.toStdString()))}),
        events(9, playAtOnce), level);
    const BruteForce judge(level->mesh());
    for (const double time : {0.5, 1.5}) {
        QVERIFY(show.to(time).eye().y * side > 10);
        QVERIFY(isClear(judge, show.view(), referenceAspect, theirHead));
        VERIFY_BELOW(glm::length(onScreenAt(show.view(), theirHead)), 0.9);
    }
    QTEST(show.to(4).story(), "story");
}

void StagingTest::aChoiceDoesNotFlicker()
{
    // The pair walks to and fro past a post, which is in the first choice's way only at times.
    Json keys = Json::array();
    Json theirs = Json::array();
    for (int i = 0; i <= 8; ++i) {
        keys.push_back({{"t", i / 2.0}, {"position", {i % 2 * 200, 0, 90}}});
        theirs.push_back({{"t", i / 2.0}, {"position", {i % 2 * 200 + 150, 0, 90}}});
    }
    const auto assets = besideAnArm({stagedMode("far", R"("portion": 1, "angle": 90)"), stagedMode("near"),
                                     sequenceAsset("s", R"({"mode": "far", "hold": true, "alternatives": ["near"]})",
                                                   twoRoles + R"(, "side": "right")")});
    const std::string take = events(4, playAtOnce, R"("keys": )" + keys.dump()) + R"(, "targets": {"them": {"keys": )" +
                             theirs.dump() + "}}";
    for (const double post : {150, 250}) {
        const auto level = Scene().box({post - 20, 120, 0}, {post + 20, 160, 400}).level();
        const BruteForce judge(level->mesh());
        Performance show(assets, take, level);
        for (int frame = 1; frame <= 120; ++frame) {
            QCOMPARE(show.to(frame / 30.0, 1).top(), post == 150 ? "near" : "far");
            QVERIFY(isClear(judge, show.view(), referenceAspect, show.playtest.subject().position + Vec3(150, 0, 78)));
        }
    }
}

void StagingTest::aBlendNeverGoesThroughAWall_data()
{
    QTest::addColumn<Vec3>("post");
    QTest::addColumn<bool>("cuts");
    QTest::newRow("open") << Vec3(2000, 0, 0) << false;
    QTest::newRow("on the arc") << Vec3(-190, 280, 0) << false;
    QTest::newRow("on both ways") << Vec3(-130, 190, 0) << true;
}

void StagingTest::aBlendNeverGoesThroughAWall()
{
    QFETCH(Vec3, post);
    QFETCH(bool, cuts);
    const auto level = Scene().box(post - Vec3(45, 45, 0), post + Vec3(45, 45, 400)).level();
    const std::string around = R"({"time": 1, "path": "around"})";
    Performance show(besideAnArm({stagedMode("m", R"("type": "both", "portion": 1, "size": 0.5, "angle": 90)"),
                                  sequenceAsset("s", R"({"mode": "m", "duration": 1.5, "blend": )" + around + "}",
                                                twoRoles + R"(, "side": "right", "exit": )" + around)}),
                     events(4, R"({"t": 0.5, "sequence": "s"})"), level);
    const BruteForce judge(level->mesh());
    const int jumps = show.playtest.jumps();
    for (int frame = 1; frame <= 200; ++frame) {
        const Vec3 last = show.eye();
        const bool isCut = show.to(frame / 60.0).camera().director().result().cut;
        QVERIFY(isClear(judge, show.view(), referenceAspect, isCut ? std::nullopt : std::optional(last)));
    }
    QCOMPARE(show.playtest.jumps() - jumps, cuts ? 2 : 0);
}

void StagingTest::aBlendKeepsItsActorInPlace()
{
    const auto assets = besideAnArm(
        {stagedMode("far", R"("type": "shoulder", "portion": 0.24, "lookRoom": 0)"),
         stagedMode("near", R"("portion": 0.24, "lookRoom": 0, "angle": 40)"),
         sequenceAsset("s", R"({"mode": "far", "duration": 1}, {"mode": "near", "duration": 2, "blend": {"time": 1}})",
                       twoRoles)});
    for (const double height : {100, 180, 400}) {
        Performance show(assets, withActors(playAtOnce, actorAt("them", {150, 0, 0}, height)));
        for (int frame = 30; frame <= 130; ++frame) {
            const View view = show.to(frame / 60.0).view();
            COMPARE_NEAR(axesOf(view.rotation).forward, glm::normalize(Vec3(150, 0, height * 0.88) - view.position),
                         1e-6);
        }
    }
}

void StagingTest::aBlendToTheReverseCirclesTheActors()
{
    const auto assets = besideAnArm(
        {stagedMode("m", R"("type": "shoulder")"),
         mode("back", R"("extends": "m", "stage": {"role": "me", "other": "them"})"),
         sequenceAsset("s", R"({"mode": "m", "duration": 1}, {"mode": "back", "blend": {"time": 1}})", twoRoles)});
    Performance show(assets, events(9, playAtOnce));
    for (int frame = 30; frame <= 130; ++frame) {
        const View view = show.to(frame / 60.0).view();
        QVERIFY(std::abs(view.rotation.pitch) < 20);
        QVERIFY(glm::distance(Vec2(view.position), Vec2(75, 0)) > 150);
    }
}

void StagingTest::aBlendSlidesPastWhatComesIntoItsWay()
{
    // The way back is open as it begins. The player then steps aside, which draws it across a post.
    const auto assets =
        besideAnArm({stagedMode("m", R"("portion": 1, "size": 0.4, "angle": 90)"),
                     sequenceAsset("s", R"({"mode": "m", "duration": 1})",
                                   twoRoles + R"(, "side": "right", "exit": {"time": 2, "shape": "linear"})")});
    const std::string take =
        events(4, playAtOnce, R"("keys": [{"t": 1, "position": [0, 0, 90]}, {"t": 1.5, "position": [0, -300, 90]}])");
    const Vec3 midway = Performance(assets, take).to(2).eye();
    for (const bool isHeadOn : {false, true}) {
        const Vec3 post = horizontal(midway) + Vec3(isHeadOn ? 0 : 20, 0, 0);
        const auto level = Scene().box(post - Vec3(15, 15, 0), post + Vec3(15, 15, 400)).level();
        const BruteForce judge(level->mesh());
        Performance show(assets, take, level);
        const int jumps = show.to(0.5).playtest.jumps();
        double largestStep = 0;
        for (int frame = 31; frame <= 210; ++frame) {
            const Vec3 last = show.eye();
            const bool isCut = show.to(frame / 60.0).camera().director().result().cut;
            QVERIFY(isClear(judge, show.view(), referenceAspect, isCut ? std::nullopt : std::optional(last)));
            largestStep = std::max(largestStep, isCut ? 0 : glm::distance(last, show.eye()));
        }
        VERIFY_BELOW(largestStep, 40);
        QCOMPARE(show.playtest.jumps() - jumps, int(isHeadOn));
        COMPARE_NEAR(show.eye(), Vec3(-300, -300, 90), 0.01);
    }
}

void StagingTest::aHiddenPlayerIsNoFaultOfAShotOfOthers()
{
    Performance show(besideAnArm({stagedMode("m"), sequenceAsset("s", heldShot, twoRoles)}),
                     withActors(playAtOnce, actorAt("them", {900, 0, 0})),
                     Scene().box({300, -900, 0}, {320, 900, 400}).level());
    QVERIFY(show.to(1).eye().x > 320);
    QVERIFY(!occluderOf(show.playtest));
}

JIBARM_TEST(staging, StagingTest)
#include "StagingTest.moc"
