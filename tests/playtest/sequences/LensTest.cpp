#include "playtest/sequences/Performance.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

class LensTest : public QObject
{
    Q_OBJECT

private slots:
    void focalLengthGivesTheFov();
    void focusFollowsARoleAndPulls();
    void apertureShiftAndRollBlendFromNone();
    void framingAllowsForShift();
    void theGuardAllowsForShift();
    void rollTurnsOnlyThePicture();
    void orthographicViewsHaveTheirOwnPlanes();
};

namespace {

Performance throughLens(const std::string &lens, const std::string &stage = {}, const std::string &shot = {})
{
    return {besideAnArm({stagedMode("m", stage, R"("lens": {)" + lens + "}"),
                         sequenceAsset("s", R"({"mode": "m", "hold": true)" + shot + "}", twoRoles)}),
            events(4, R"({"t": 1, "sequence": "s"})")};
}

double depthIn(const View &view, const Vec3 &point)
{
    return axesOf(view.rotation).toLocal(point - view.position).x;
}

} // namespace

void LensTest::focalLengthGivesTheFov()
{
    COMPARE_NEAR(throughLens(R"("focalLength": 18)").to(1).view().fov, 90, 1e-9);
    const View view = throughLens(R"("focalLength": 50, "sensorWidth": 24.89)").to(1).view();
    COMPARE_NEAR(view.fov, 27.954, 0.001);
    COMPARE_NEAR(view.focalLength(), 50, 1e-9);
}

void LensTest::focusFollowsARoleAndPulls()
{
    const std::string shoulder = R"("type": "shoulder")";
    const View framed = throughLens(R"("aperture": 2)", shoulder).to(1).view();
    COMPARE_NEAR(framed.focus, depthIn(framed, theirHead), 1e-6);
    QCOMPARE(throughLens(R"("aperture": 2, "focus": 77)").to(1).view().focus, 77.0);

    Performance show = throughLens(R"("aperture": 2, "focusOn": "me", "pullTo": "them",
        "pull": {"over": "modeTime", "keys": [{"t": 0, "v": 0, "interp": "linear"}, {"t": 2, "v": 1}]})",
                                   shoulder);
    for (const double pulled : {0.0, 0.25, 1.0})
        COMPARE_NEAR(show.to(1 + 2 * pulled).view().focus, depthIn(framed, lerp(myHead, theirHead, pulled)), 1e-6);
}

void LensTest::apertureShiftAndRollBlendFromNone()
{
    Performance show = throughLens(R"("aperture": 2, "focus": 90, "shiftY": 0.2, "roll": 10)", {},
                                   R"(, "blend": {"time": 1, "shape": "linear"})");
    QCOMPARE(show.to(1).view().opening, 0.0);
    // The blur grows evenly, where the f-stop itself would pass through its widest.
    const View view = show.to(1.25).view();
    COMPARE_NEAR(1 / view.opening, 8, 1e-6);
    COMPARE_NEAR(view.focus, 90, 1e-6);
    COMPARE_NEAR(view.shift.y, 0.05, 1e-6);
    COMPARE_NEAR(view.rotation.roll, 2.5, 1e-6);
}

void LensTest::framingAllowsForShift()
{
    const std::string shift = R"("shiftX": 0.1, "shiftY": -0.2)";
    const View staged = throughLens(shift, R"("portion": 0.13, "lookRoom": 0)").to(1).view();
    COMPARE_NEAR(Vec3(onScreenAt(staged, theirHead), 0), Vec3(0.2, -0.4, 0), 1e-6);

    const auto shownWith = [](const std::string &lens) {
        const Performance show({mode("a", plainArm + R"(, "aim": {"framing": "turn"}, "lens": {)" + lens + "}")},
                               events(1, ""));
        return Vec3(onScreenAt(show.view(), {0, 0, 90}), 0);
    };
    COMPARE_NEAR(shownWith(shift) - shownWith(""), Vec3(0.2, -0.4, 0), 1e-3);
}

void LensTest::theGuardAllowsForShift()
{
    // The near rectangle reaches 10 cm to each side, and 20 to the right once it has slid by half its width.
    const auto level = Scene().box({-400, 15, 0}, {-200, 40, 400}).level();
    const auto eyeWith = [&](const std::string &shift) {
        const std::string lens = R"(, "collision": {"type": "none", "maxHidden": 0}, "lens": {"fov": 90, "shiftX": )";
        return Performance({mode("a", plainArm + lens + shift + "}")}, events(1, ""), level).eye();
    };
    COMPARE_NEAR(eyeWith("0").x, -300, 1e-6);
    COMPARE_NEAR(eyeWith("-0.5").x, -300, 1e-6);
    COMPARE_NEAR(eyeWith("0.5").x, -207.5, 0.1);
}

void LensTest::rollTurnsOnlyThePicture()
{
    const View level = throughLens("").to(1).view();
    const View rolled = throughLens(R"("roll": 20)").to(1).view();
    COMPARE_NEAR(rolled.position, level.position, 1e-9);
    COMPARE_NEAR(rolled.rotation, level.rotation + (Rotation{0, 0, 20}), 1e-9);
    QVERIFY(axesOf(rolled.rotation).right.z < 0);
}

void LensTest::orthographicViewsHaveTheirOwnPlanes()
{
    const std::string flat = R"("projection": "orthographic", "near": 5, "far": 900)";
    const View plain = throughLens(flat, R"("portion": 1, "size": 0.5)").to(1).view();
    QCOMPARE(Vec2(plain.nearPlane(), plain.farPlane()), Vec2(5, 900));
    COMPARE_NEAR(plain.orthoWidth / referenceAspect, 360, 1e-6);
    Performance show = throughLens(flat + R"(, "orthoNear": -500, "orthoFar": 4000)");
    show.to(1);
    QCOMPARE(Vec2(show.view().nearPlane(), show.view().farPlane()), Vec2(-500, 4000));
    const View unused = throughLens(R"("orthoNear": -500)").to(1).view();
    QCOMPARE(unused.nearPlane(), 10.0);
}

JIBARM_TEST(lens, LensTest)
#include "LensTest.moc"
