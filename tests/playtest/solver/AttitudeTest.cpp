#include "playtest/solver/Walk.h"

#include "analysis/metrics/Pops.h"
#include "runtime/framing/ScreenSpace.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

/// The up direction, and views that pass a pole.
class AttitudeTest : public QObject
{
    Q_OBJECT

private slots:
    void aTiltedWorldPlaysTheSame_data();
    void aTiltedWorldPlaysTheSame();
    void aSuddenUpIsEased();
    void aQuickSwingIsTheSameAtAnyFrameRate();
    void aPlanetKeepsItsHorizon();
    void theAimIsCarriedAlong();
    void aPlacedCameraDoesNotTilt();
    void aPortalMayLeadOntoAWall();
    void aGamesOwnAimHoldsInTheWorld();
    void lookingAtWhatPassesBeneathDoesNotSpin();
    void aViewFromRightAboveKeepsItsHeading();
    void theCharacterCanWalkUnderACamera();
    void aShipsFramingSurvivesALoop();
    void aTargetOverheadLeavesThePlayerInThePicture();
    void aTargetThatDashesPastAWallDoesNotWhipTheView();
};

namespace {

double angleApart(const Rotation &a, const Rotation &b)
{
    return degrees(glm::length(turnBetween(axesOf(a), axesOf(b))));
}

double fastestTurn(const Replay &replay)
{
    double most = 0;
    for (size_t i = 1; i < replay.size(); ++i)
        most = std::max(most, angleApart(replay[i - 1].view.rotation, replay[i].view.rotation));
    return most;
}

Vec2 onScreenOf(const View &view, const Vec3 &point)
{
    return ScreenSpace(view, referenceAspect).project(axesOf(view.rotation).toLocal(point - view.position));
}

std::string listOf(const Vec3 &v)
{
    return Json{v.x, v.y, v.z}.dump();
}

/// A level, turned as a whole about the origin.
class TurnedLevel : public Collision
{
public:
    TurnedLevel(const Collision &level, const Axes &axes) : m_level(level), m_axes(axes) {}

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override
    {
        std::optional<Hit> hit = m_level.sweep(m_axes.toLocal(from), m_axes.toLocal(to), radius, filter);
        if (hit) {
            hit->center = m_axes.toWorld(hit->center);
            hit->normal = m_axes.toWorld(hit->normal);
        }
        return hit;
    }

    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override
    {
        Pyramid local{m_axes.toLocal(pyramid.apex)};
        std::ranges::transform(pyramid.base, local.base.begin(), [&](const Vec3 &v) { return m_axes.toLocal(v); });
        return m_level.overlap(local, filter);
    }

private:
    const Collision &m_level;
    Axes m_axes;
};

} // namespace

void AttitudeTest::aTiltedWorldPlaysTheSame_data()
{
    QTest::addColumn<QString>("name");
    for (const char *name : {"shooter", "locomotion", "orbit", "lockon", "platformer", "styles"})
        QTest::newRow(name) << name;
}

void AttitudeTest::aTiltedWorldPlaysTheSame()
{
    QFETCH(QString, name);
    const auto cameras = camerasOf(templateTexts(name.toStdString(), {{"level", nullptr}}));
    const std::shared_ptr<const Level> level = Scene().box({-260, -2000, 0}, {-200, 2000, 500}).level();
    const auto play = [&](const Vec3 &up) {
        const Horizon ground = Horizon().carriedTo(up);
        const TurnedLevel world(level->cameraCollision(), ground.axes);
        Camera camera;
        camera.setAssets(cameras);
        camera.setCollision(&world);
        std::vector<View> views;
        for (int frame = 0; frame < 240; ++frame) {
            const double t = frame / 60.0;
            const double jump = std::max(0.0, 120 * std::sin(4 * t - 5));
            Subject subject{.velocity = ground.axes.toWorld(Vec3(120 * t, 200, 0)), .grounded = jump == 0};
            subject.position = ground.axes.toWorld(Vec3(60 * t * t, 200 * t, 90 + jump));
            subject.rotation = ground.toWorld({0, 20 + 10 * t, 0});
            subject.up = 3.0 * up;
            camera.setSubject(subject);
            apply(camera, requests::Look{{.mouse = {frame < 100 ? 3 : 0, frame < 60 ? -2 : 1}, .time = 1.0 / 60}});
            apply(camera, requests::Focus{{"#5", ground.axes.toWorld(Vec3(1500, 900, 200)), 40}});
            if (frame == 120) {
                apply(camera, requests::Press{"aim"});
                apply(camera, requests::Press{"lock"});
            }
            camera.update(1.0 / 60);
            views.push_back({ground.axes.toLocal(camera.view().position), ground.toLocal(camera.view().rotation),
                             camera.view().fov});
        }
        return views;
    };
    const std::vector<View> level0 = play(worldUp);
    for (const Vec3 &up : {Vec3(0, 1, 0), Vec3(-1, 0, 0), Vec3(0, 0, -1), glm::normalize(Vec3(1, 2, -1))}) {
        const std::vector<View> tilted = play(up);
        for (size_t i = 0; i < tilted.size(); ++i) {
            COMPARE_NEAR(tilted[i].position, level0[i].position, 0.01);
            COMPARE_NEAR(angleApart(tilted[i].rotation, level0[i].rotation), 0, 0.001);
            COMPARE_NEAR(tilted[i].fov, level0[i].fov, 0.001);
        }
    }
}

void AttitudeTest::aSuddenUpIsEased()
{
    for (const Vec3 &up : {Vec3(0, 1, 0), Vec3(-1, 0, 0), Vec3(0, 0, -1)}) {
        const std::string take = R"("duration": 4, "keys": [{"t": 0, "position": [0, 0, 90], "up": [0, 0, 1],
            "control": [0, 0, 0]}, {"t": 1, "teleport": true, "up": )" +
                                 listOf(up) + "}]";
        const Replay replay({mode("m", plainArm)}, take);
        QVERIFY(fastestTurn(replay) < 3.4 * std::acos(up.z) / radians(90));
        COMPARE_NEAR(axesOf(replay.back().view.rotation).up, up, 1e-5);
        // A flip rolls, so that the player still looks the same way.
        COMPARE_NEAR(axesOf(replay.back().view.rotation).forward, up.x < 0 ? worldUp : Vec3(1, 0, 0), 1e-5);
        const Replay slow({mode("m", plainArm)}, take, {.steps = {1.0 / 30}});
        COMPARE_NEAR(slow.when(1.3).view.position, replay.when(1.3).view.position, 1e-6);
        const Replay atOnce({project(R"("character": {"upSpeed": 0})"), mode("m", plainArm)}, take);
        COMPARE_NEAR(axesOf(atOnce.when(1).view.rotation).up, up, 1e-9);
    }
}

void AttitudeTest::aQuickSwingIsTheSameAtAnyFrameRate()
{
    for (const double time : {0.02, 0.1, 0.25, 1.0}) {
        const std::string take = R"("duration": 3, "keys": [{"t": 0, "position": [0, 0, 90]},
            {"t": 0.51, "up": [0, 0, 1]}, {"t": )" +
                                 numberText(0.51 + time) + R"(, "up": [-1, 0, 0]}])";
        const Replay slow({mode("m", plainArm)}, take, {.steps = {1.0 / 30}});
        const Replay fast({mode("m", plainArm)}, take, {.steps = {1.0 / 120}});
        for (const PlayedFrame &frame : slow)
            COMPARE_NEAR(angleApart(frame.view.rotation, fast.when(frame.t).view.rotation), 0, Budgets().fpsAngle);
        QVERIFY(fastestTurn(fast) < 2);
    }
}

void AttitudeTest::aPlanetKeepsItsHorizon()
{
    std::string keys = R"({"t": 0, "control": [-20, 0, 0]})";
    const auto upAt = [](double t) { return Vec3(std::sin(t * 0.6), 0, std::cos(t * 0.6)); };
    for (int i = 0; i <= 660; ++i)
        keys += R"(, {"t": )" + Json(i / 60.0).dump() + R"(, "position": )" + listOf(upAt(i / 60.0) * 1000.0) +
                R"(, "up": )" + listOf(upAt(i / 60.0)) + "}";
    const std::string take = R"("duration": 11, "keys": [)" + keys + "]";
    const std::vector<std::string> assets{mode("m", plainArm + R"(, "lag": {"speed": [8, 8, 4], "rotationSpeed": 6})")};
    for (const double step : {1.0 / 30, 1.0 / 144}) {
        const Replay replay(assets, take, {.steps = {step}});
        for (const PlayedFrame &frame : replay) {
            const double pitch = degrees(std::asin(glm::dot(axesOf(frame.view.rotation).forward, upAt(frame.t))));
            COMPARE_NEAR(pitch, -20, frame.t < 2 ? 1.7 : 0.01);
            COMPARE_NEAR(axesOf(frame.view.rotation).right, Vec3(0, 1, 0), 1e-6);
        }
    }
    // The checks do not take the world's poles for jumps.
    const auto cameras = camerasOf(assets);
    const std::vector<FrameSample> frames = sampleTake(Playtest(cameras, {}, takeOf(*cameras, take)), 60);
    QVERIFY(findPops(frames, {}).empty());
    QVERIFY(std::ranges::all_of(frames, [](const FrameSample &frame) { return frame.turnRate < 40; }));
}

void AttitudeTest::theAimIsCarriedAlong()
{
    // Around the corner of a room: up one wall, across to the next, and down.
    const Replay replay({mode("m", plainArm)}, R"("duration": 9, "keys": [
        {"t": 0, "position": [0, 0, 90], "up": [0, 0, 1], "control": [0, 0, 0]},
        {"t": 2, "up": [-1, 0, 0]}, {"t": 4, "up": [0, -1, 0]}, {"t": 6, "up": [0, 0, 1]}])");
    QVERIFY(fastestTurn(replay) < 1.1);
    COMPARE_NEAR(replay.back().view.rotation, (Rotation{0, 90, 0}), 1e-4);
}

void AttitudeTest::aPlacedCameraDoesNotTilt()
{
    const Replay replay(
        {project(R"("defaultMode": "m", "level": {"file": "floor.obj",
            "cameras": {"door": {"position": [-500, 0, 300], "rotation": [-20, 10, 0]}}})"),
         mode("m", plainArm), mode("door", R"("pivot": {"anchor": "placed", "camera": "door"},
            "look": {"source": "anchor"}, "blend": {"time": 1, "shape": "linear"})"),
         mode("held", R"("pivot": {"anchor": "hold"}, "look": {"source": "hold"}, "aim": {"framing": "turn"})")},
        events(6, R"({"t": 1, "override": "door"}, {"t": 2.5, "clear": "door"}, {"t": 4, "override": "held"})",
               R"("keys": [{"t": 0, "position": [0, 0, 90], "up": [-1, 0, 0], "control": [0, 0, 0]}])"));
    COMPARE_NEAR(replay.when(2.25).view.rotation, (Rotation{-20, 10, 0}), 1e-6);
    COMPARE_NEAR(angleApart(replay.when(1.5).view.rotation, replay.when(1).view.rotation),
                 angleApart(replay.when(2).view.rotation, replay.when(1).view.rotation) / 2, 0.01);
    COMPARE_NEAR(axesOf(replay.back().view.rotation).up, Vec3(-1, 0, 0), 1e-4);
}

void AttitudeTest::aPortalMayLeadOntoAWall()
{
    const auto cameras = camerasOf({mode("m", plainArm + R"(, "lag": {"speed": [3, 3, 3]})")});
    Camera camera;
    camera.setAssets(cameras);
    Subject subject;
    for (int frame = 0; frame < 60; ++frame) {
        subject.position.x += 5;
        camera.setSubject(subject);
        camera.update(1.0 / 60);
    }
    const Vec3 arm = camera.view().position - subject.position;
    subject.position = {0, 5000, 700};
    subject.rotation = {90, 0, 0};
    subject.up = {-1, 0, 0};
    camera.teleport(subject, TeleportKind::Carry);
    camera.update(0);
    COMPARE_NEAR(axesOf(subject.rotation).toLocal(camera.view().position - subject.position), arm, 1e-6);
    COMPARE_NEAR(angleApart(camera.view().rotation, subject.rotation), 0, 1e-6);
    apply(camera, requests::Steer{{1, 0}});
    COMPARE_NEAR(camera.steering(), worldUp, 1e-9);
}

void AttitudeTest::aGamesOwnAimHoldsInTheWorld()
{
    const auto cameras = camerasOf({mode("m", plainArm)});
    Camera camera;
    camera.setAssets(cameras);
    for (int frame = 0; frame < 240; ++frame) {
        const Axes body = turned({}, Vec3(0, -radians(1.5 * frame), 0));
        const Rotation aim = composed(rotationOf(body), {-15, 30, 0});
        Subject subject;
        subject.up = body.up;
        apply(camera, requests::WorldAim{aim});
        camera.setSubject(subject);
        camera.update(1.0 / 60);
        COMPARE_NEAR(angleApart(camera.view().rotation, aim), 0, 1e-5);
        COMPARE_NEAR(angleApart(camera.worldAim(), aim), 0, 1e-5);
    }
}

void AttitudeTest::lookingAtWhatPassesBeneathDoesNotSpin()
{
    for (const double height : {600.0, -600.0}) {
        for (const double miss : {0.0, 1.0, 30.0, 150.0}) {
            for (const std::string aim : {"", R"(, "screenX": 0.3, "screenY": -0.3)"}) {
                const std::vector<std::string> assets{
                    project(R"("level": {"file": "floor.obj", "cameras": {"top": {"position": )" +
                            listOf({0, miss, height}) + "}}}"),
                    mode("m",
                         R"("pivot": {"anchor": "placed", "camera": "top"}, "aim": {"framing": "turn")" + aim + "}")};
                const std::string take = R"("duration": 8, "keys": [{"t": 0, "position": [-900, 0, 0]},
                    {"t": 4, "position": [900, 0, 0]}])";
                const Replay replay(assets, take);
                QVERIFY2(fastestTurn(replay) < 3, qPrintable(QString::number(fastestTurn(replay))));
                for (const PlayedFrame &frame : replay)
                    QVERIFY(glm::length(onScreenOf(frame.view, frame.subject)) < (aim.empty() ? 0.01 : 0.6));
                COMPARE_NEAR(replay.back().view.rotation.roll, 0, 1e-3);
                // Dead beneath, either way around is as short.
                const Replay fast(assets, take, {.steps = {1.0 / 144}});
                if (miss > 0)
                    COMPARE_NEAR(angleApart(fast.when(2.5).view.rotation, replay.when(2.5).view.rotation), 0, 3);
            }
        }
    }
}

void AttitudeTest::aViewFromRightAboveKeepsItsHeading()
{
    const Replay replay(
        {mode("m", R"("pivot": {"anchor": "center"}, "arm": {"offset": [-1500, 0, 0]},
        "look": {"source": "world", "offset": [-90, 40, 0]}, "lag": {"speed": [4, 4, 4]}, "aim": {"framing": "turn"})")},
        R"("duration": 5, "keys": [{"t": 0.5, "position": [0, 0, 90]}, {"t": 1.5, "position": [500, 0, 90]},
        {"t": 2.5, "position": [500, -500, 90]}, {"t": 3.5, "position": [0, 0, 90]}])");
    for (const PlayedFrame &frame : replay)
        COMPARE_NEAR(headingOf(axesOf(frame.view.rotation).up).yaw, 40, 2);
}

void AttitudeTest::theCharacterCanWalkUnderACamera()
{
    const Replay replay({project(R"("level": {"file": "floor.obj", "cameras": {"top": {"position": [800, 0, 500]}}})"),
                         mode("m", R"("pivot": {"anchor": "placed", "camera": "top"}, "look": {"move": "view"},
                             "aim": {"framing": "turn", "maxTurnRate": 90})")},
                        R"("duration": 5, "start": [0, 0, 0], "keys": [{"t": 0, "move": [-1, 0]}])", {Scene().level()});
    QVERIFY(replay.back().subject.x > 1400 && std::abs(replay.back().subject.y) < 100);
    for (const PlayedFrame &frame : replay)
        QVERIFY(glm::length(onScreenOf(frame.view, frame.subject)) < 0.9);
}

void AttitudeTest::aShipsFramingSurvivesALoop()
{
    const auto cameras = camerasOf({mode("m", R"("pivot": {"anchor": "center"}, "arm": {"offset": [-600, 0, 200]},
        "look": {"source": "subject"}, "aim": {"framing": "turn", "screenY": -0.3})")});
    for (const Vec3 &axis : {Vec3(0, -1, 0), Vec3(1, 0, 0), Vec3(0.3, 1, 0.2)}) {
        Camera camera;
        camera.setAssets(cameras);
        std::optional<Rotation> first;
        for (int frame = 0; frame < 300; ++frame) {
            Subject ship;
            const Axes axes = turned({}, glm::normalize(axis) * radians(1.5 * frame));
            ship.rotation = rotationOf(axes);
            camera.setSubject(ship);
            camera.update(1.0 / 60);
            const Rotation relative = Horizon{axes}.toLocal(camera.view().rotation);
            first = first.value_or(relative);
            COMPARE_NEAR(angleApart(relative, *first), 0, 0.02);
        }
    }
}

void AttitudeTest::aTargetOverheadLeavesThePlayerInThePicture()
{
    const std::vector<std::string> plain{mode("m", plainArm + R"(, "look": {"lockOn": {"enabled": true}})")};
    const std::vector<std::string> both{mode("m", plainArm + R"(, "aim": {"framing": "turn", "at": "both"})")};
    const std::vector<std::string> sliding{mode("m", plainArm + R"(, "aim": {"framing": "move", "at": "both"})")};
    for (const auto &assets : {templateTexts("lockon", {{"level", nullptr}}), plain, both, sliding}) {
        for (const double height : {400.0, 1500.0}) {
            const std::string target = R"(, "targets": {"bird": {"radius": 50, "keys": [{"t": 1, "position": )" +
                                       listOf({1200, 0, 200}) + R"(}, {"t": 4, "position": )" +
                                       listOf({0, 20, height}) + R"(}, {"t": 7, "position": )" +
                                       listOf({-1200, 40, height}) + "}]}}";
            const Replay replay(assets, events(9, R"({"t": 0, "lock": "bird"})") + target, {Scene().level()});
            QVERIFY2(fastestTurn(replay) < 3.5, qPrintable(QString::number(fastestTurn(replay))));
            for (const PlayedFrame &frame : replay) {
                const Vec2 shown = glm::abs(onScreenOf(frame.view, frame.subject));
                QVERIFY2(shown.x < 1 && shown.y < 1,
                         qPrintable(QString("%1 %2 at %3 s").arg(shown.x).arg(shown.y).arg(frame.t)));
            }
        }
    }
}

void AttitudeTest::aTargetThatDashesPastAWallDoesNotWhipTheView()
{
    const Replay replay(templateTexts("lockon", {{"level", nullptr}}),
                        events(5, R"({"t": 0, "lock": "foe"})") + R"(, "targets": {"foe": {"radius": 40, "keys": [
                            {"t": 1, "position": [600, 0, 90]}, {"t": 2, "position": [-90, 20, 90]}]}})",
                        {Scene().box({-200, -2000, 0}, {-150, 2000, 500}).level()});
    QVERIFY2(fastestTurn(replay) < 3.5, qPrintable(QString::number(fastestTurn(replay))));
}

JIBARM_TEST(attitude, AttitudeTest)
#include "AttitudeTest.moc"
