#include "analysis/audit/ClipCheck.h"

#include "playtest/Replay.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

class ClipCheckTest : public QObject
{
    Q_OBJECT

private slots:
    void agreesWithBruteForce_data() { addLevelRows(); }
    void agreesWithBruteForce();
    void namesTheObjectAndTheCause();
    void passableObjectsDoNotCount();
    void graceOwesOnlyThePyramid();
};

namespace {

Playtest standingIn(const std::shared_ptr<const Level> &level, const std::string &fields, bool guard,
                    const std::string &take = R"("duration": 0, )" + standing)
{
    const auto cameras = camerasOf(
        {project(std::string(R"("defaultMode": "m", "guard": )") + (guard ? "true" : "false")), mode("m", fields)});
    return {cameras, {level}, takeOf(*cameras, take)};
}

} // namespace

void ClipCheckTest::agreesWithBruteForce()
{
    FETCH_LEVEL();
    const ClipCheck check(level);
    const BruteForce judge(level->mesh());
    Random random(7);
    constexpr int views = 1500;
    int cut = 0;
    int hidden = 0;
    for (int i = 0; i < views; ++i) {
        const View view{.position = random.on(level->mesh()) + random.offset(30),
                        .rotation = toRotation(random.offset(180)),
                        .fov = random.between(30, 140),
                        .nearDistance = random.between(1, 30),
                        .aspect = random.between(1, 3),
                        .lockAspect = random.chance(0.3),
                        .keepHorizontal = random.between(0, 1)};
        const double aspect = random.between(0.5, 3.6);
        const bool isCut = judge.reachesInto(nearPyramid(view, aspect));
        QCOMPARE(check.nearPlaneClip(view, aspect, {}).has_value(), isCut);
        const Vec3 anchor = view.position + random.offset(300);
        const bool isHidden = judge.crosses(anchor, view.position);
        QCOMPARE(check.sightClip(anchor, view.position, {}).has_value(), isHidden);
        cut += isCut;
        hidden += isHidden;
    }
    QVERIFY(cut > views / 10 && cut < views * 9 / 10);
    QVERIFY(hidden > views / 10 && hidden < views * 9 / 10);
}

void ClipCheckTest::namesTheObjectAndTheCause()
{
    const auto between =
        Scene().box({-250, -99, 0}, {-240, 99, 300}, "Far").box({-110, -99, 0}, {-100, 99, 300}, "Near").level();
    const Clip hidden = ClipCheck(between).clipOf(standingIn(between, bareArm, false)).value_or(Clip());
    QCOMPARE(hidden.cause, Clip::Cause::Sight);
    QVERIFY(between->mesh().objects[hidden.object].name == "Near");
    COMPARE_NEAR(hidden.point, Vec3(-100, 0, 90), 1e-6);

    const auto beside = Scene().box({-400, 5, 0}, {-200, 50, 300}, "Wall").level();
    const Clip cut = ClipCheck(beside).clipOf(standingIn(beside, bareArm, false)).value_or(Clip());
    QCOMPARE(cut.cause, Clip::Cause::NearPlane);
    QVERIFY(beside->mesh().objects[cut.object].name == "Wall");

    QVERIFY(!ClipCheck(between).clipOf(standingIn(between, bareArm, true)));
    QVERIFY(!ClipCheck(beside).clipOf(standingIn(beside, bareArm, true)));
    QVERIFY(!ClipCheck(nullptr).clipOf(standingIn(nullptr, bareArm, false)));
}

void ClipCheckTest::passableObjectsDoNotCount()
{
    const auto clips = [](ObjectMark mark, double subjectYaw) {
        const auto level =
            Scene().box({-110, -99, 0}, {-100, 99, 300}, "Wall").level({.spawn = Vec3(0), .marks = {{"Wall", mark}}});
        const std::string take = R"("duration": 0, "keys": [{"t": 0, "position": [0, 0, 90], "control": [0, 0, 0],
            "rotation": [0, )" + numberText(subjectYaw) +
                                 ", 0]}]";
        return ClipCheck(level).clipOf(standingIn(level, bareArm, false, take)).has_value();
    };
    QVERIFY(clips(ObjectMark::CollisionOnly, 0));
    QVERIFY(clips(ObjectMark::CameraOnly, 0));
    QVERIFY(!clips(ObjectMark::CameraOnly, 180));
    QVERIFY(!clips(ObjectMark::Ignored, 0));
    QVERIFY(!clips(ObjectMark::VisualOnly, 0));
}

void ClipCheckTest::graceOwesOnlyThePyramid()
{
    const auto level = Scene().box({-160, 90, 0}, {-140, 110, 300}, "Post").level();
    const ClipCheck check(level);
    Playtest playtest = standingIn(level, plainArm + R"(, "collision": {"type": "sweep", "grace": 1})", true,
                                   R"("duration": 1, "keys": [{"t": 0, "position": [0, 0, 90]},
                                       {"t": 1, "position": [0, 200, 90]}])");
    int hidden = 0;
    for (int frame = 1; frame <= 60; ++frame) {
        playtest.advanceTo(frame / 60.0);
        QVERIFY(!check.clipOf(playtest));
        hidden += check.sightClip(playtest.subject().position, playtest.camera().view().position, {}).has_value();
    }
    QVERIFY(hidden > 3);
}

JIBARM_TEST(clip_check, ClipCheckTest)
#include "ClipCheckTest.moc"
