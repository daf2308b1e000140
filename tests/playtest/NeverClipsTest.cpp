#include "playtest/Replay.h"

#include "runtime/fields/Tables.h"
#include "runtime/requests/RequestFields.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// The locomotion template, with modes and a shake that are made to be hard on the guard.
std::vector<std::string> roughAssets(bool isProtected, double maxHidden)
{
    std::vector<std::string> texts = templateTexts("locomotion", {{"guard", isProtected}});
    const std::string blend = R"("blend": {"time": 0.6, "shape": "linear"}, )";
    texts.insert(
        texts.end(),
        {
            mode("left", blend + R"("arm": {"offset": [-300, -120, 0]}, "lens": {"fov": 120})"),
            mode(
                "right",
                blend +
                    R"("arm": {"offset": [-450, 120, 40]}, "lag": {"speed": [2, 2, 2]}, "collision": {"set": "narrow"})"),
            mode(
                "front",
                blend +
                    R"("arm": {"offset": [-250, 0, 0]}, "look": {"offset": [0, 180, 20]}, "lens": {"fov": 110, "near": 20})"),
            mode("orbit", blend + R"("arm": {"offset": [-400, 0, 0]}, "pivot": {"offset": [0, 70, 20]},
            "collision": {"type": "sweep", "origin": "pivot", "delay": 0.5, "recoverySpeed": 3})"),
            mode("bare", blend + R"("arm": {"offset": [-500, 0, 0]}, "collision": {"type": "none"})"),
            assetText("shake", "quake", R"("duration": 1.5, "channels": {"x": {"amplitude": 30, "frequency": 3},
            "y": {"type": "noise", "amplitude": 40, "frequency": 6}, "z": {"amplitude": 30, "frequency": 5}, "roll": {"amplitude": 15, "frequency": 2}})"),
        });
    for (std::string &text : texts) {
        Json json = Json::parse(text, nullptr, false);
        if (textMember(json, "kind") == "mode") {
            if (!isProtected)
                json["collision"] = {{"type", "none"}};
            json["collision"]["maxHidden"] = maxHidden;
            text = json.dump();
        }
    }
    return texts;
}

class RoughPlayer
{
public:
    RoughPlayer(std::shared_ptr<const Level> level, bool isProtected, unsigned seed, double maxHidden = 0)
        : m_maxHidden(maxHidden > 0 ? maxHidden + Ticks::step : 0), m_random(seed),
          m_judge(level->mesh()), // The judge knows only the mesh, and the template's ferry would never
                                  // let a view beside it rest.
          m_playtest(camerasOf(roughAssets(isProtected, maxHidden)), {.level = std::move(level), .hasProps = false})
    {}

    void playFrame()
    {
        if (m_random.chance(0.004))
            goElsewhere();
        if (m_random.chance(0.01))
            fire({{"aspect", m_random.between(4.0 / 3, 32.0 / 9)}});
        if (m_random.chance(0.03))
            m_look = {m_random.between(-50, 50), m_random.between(-25, 25)};
        if (m_random.chance(0.04))
            fire({{m_random.chance(0.55) ? "press" : "release",
                   pick({"forward", "forward", "left", "right", "back", "sprint", "aim"})}});
        if (m_random.chance(0.03)) {
            const std::string action =
                pick({"jump", "jump", "jump", "crouch", "roll", "facing", "shoulder", "view", "ragdoll"});
            fire({{"press", action}, {"release", action}});
        }
        if (m_random.chance(0.01))
            fire({{"set", {{"ragdoll", false}}}});
        if (m_random.chance(0.03))
            fire({{"override", pick({"follow", "follow", "left", "right", "front", "orbit", "bare", "inspect"})}});
        if (m_random.chance(0.01))
            fire({{"shake", pick({"hit", "quake"})}});
        m_playtest.addMouse(m_look);
        m_playtest.advanceTo(m_playtest.time() +
                             (m_random.chance(0.01) ? m_random.between(0.1, 0.4) : m_random.between(0.004, 0.034)));
    }

    /// The anchor is the camera's own word, so it must also prove to lie inside the subject.
    bool seesClearly()
    {
        const Camera &camera = m_playtest.camera();
        const Subject subject = m_playtest.subject();
        const Vec3 anchor = camera.director().anchor();
        const double reach = subject.halfHeight - subject.radius;
        const Vec3 onAxis = subject.position + worldUp * std::clamp(anchor.z - subject.position.z, -reach, reach);
        if (!m_judge.crosses(anchor, camera.view().position) || camera.director().result().cut)
            m_lastSight = m_playtest.time();
        return glm::distance(anchor, onAxis) < subject.radius && m_playtest.time() - m_lastSight <= m_maxHidden &&
               isClear(m_judge, camera.view(), camera.screenAspect(), std::nullopt);
    }

    bool wasGuarded() const { return m_playtest.camera().explanation()[Stage::Guard] != Vec3(0); }

    /// Lets go of everything, waits for the view to settle, and measures how far it then moves in a second.
    double restlessness()
    {
        for (const char *action : {"forward", "left", "right", "back"})
            fire({{"release", action}});
        fire({{"set", {{"ragdoll", false}}}});
        wait(12);
        return wait(1);
    }

private:
    std::string pick(std::initializer_list<const char *> words)
    {
        return words.begin()[size_t(m_random.between(0, double(words.size())))];
    }
    void fire(const Json &event)
    {
        Requests requests;
        readRequests(event, requests);
        m_playtest.fire(requests);
    }

    double wait(int seconds)
    {
        double traveled = 0;
        for (int frame = 0; frame < 60 * seconds; ++frame) {
            const View before = m_playtest.camera().view();
            m_playtest.advanceTo(m_playtest.time() + 1.0 / 60);
            const View &after = m_playtest.camera().view();
            traveled +=
                glm::distance(before.position, after.position) + std::abs(before.nearDistance - after.nearDistance);
        }
        return traveled;
    }

    /// To free space beside some triangle, since that is where cameras get into trouble.
    void goElsewhere()
    {
        for (int attempt = 0; attempt < 50; ++attempt) {
            const Vec3 feet = m_random.on(m_playtest.scenery().level->mesh()) + m_random.offset(80);
            if (m_judge.distance(feet + worldUp * 35.0, feet + worldUp * 145.0, 40) > 36 &&
                m_judge.crosses(feet, feet - worldUp * 300.0))
                return fire({{"teleport", {{"to", {feet.x, feet.y, feet.z}}, {"carry", m_random.chance(0.5)}}}});
        }
    }

    double m_maxHidden;
    double m_lastSight = 0;
    Random m_random;
    BruteForce m_judge;
    Playtest m_playtest;
    Vec2 m_look{};
};

constexpr int frames = JIBARM_IS_SANITIZED ? 5000 : 20'000;

} // namespace

class NeverClipsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyFrameIsClear_data() { addLevelRows(); }
    void everyFrameIsClear()
    {
        FETCH_LEVEL();
        RoughPlayer player(level, true, 1);
        int guarded = 0;
        for (int frame = 0; frame < frames; ++frame) {
            player.playFrame();
            QVERIFY2(player.seesClearly(), qPrintable(QString("frame %1").arg(frame)));
            guarded += player.wasGuarded();
        }
        qInfo("the guard moved %d of %d frames", guarded, frames);
        QVERIFY(guarded > frames / 100);
    }

    void everyFrameIsClearAsTheEyeTravels_data() { addLevelRows(); }
    void everyFrameIsClearAsTheEyeTravels()
    {
        FETCH_LEVEL();
        RoughPlayer player(level, true, 1, 0.8);
        for (int frame = 0; frame < frames; ++frame) {
            player.playFrame();
            QVERIFY2(player.seesClearly(), qPrintable(QString("frame %1").arg(frame)));
        }
    }

    void theJudgeFindsClipsWithProtectionOff_data() { addLevelRows(); }
    void theJudgeFindsClipsWithProtectionOff()
    {
        FETCH_LEVEL();
        RoughPlayer player(level, false, 1);
        int clipped = 0;
        for (int frame = 0; frame < frames; ++frame) {
            player.playFrame();
            clipped += !player.seesClearly();
        }
        qInfo("%d of %d frames are not clear", clipped, frames);
        QVERIFY(clipped > frames / 20);
    }

    void theViewIsStillAtRest_data() { addLevelRows(); }
    void theViewIsStillAtRest()
    {
        FETCH_LEVEL();
        RoughPlayer player(level, true, 2);
        int guarded = 0;
        for (int rest = 0; rest < 60; ++rest) {
            for (int frame = 0; frame < 200; ++frame)
                player.playFrame();
            COMPARE_NEAR(player.restlessness(), 0, 1e-3);
            guarded += player.wasGuarded();
        }
        QVERIFY(guarded > 0);
    }

    void theEyeComesToRest_data() { addLevelRows(); }
    void theEyeComesToRest()
    {
        FETCH_LEVEL();
        RoughPlayer player(level, true, 2, 0.8);
        for (int rest = 0; rest < 60; ++rest) {
            for (int frame = 0; frame < 200; ++frame)
                player.playFrame();
            QVERIFY2(player.restlessness() < 1e-3, qPrintable(QString("rest %1").arg(rest)));
        }
    }
};

JIBARM_TEST(never_clips, NeverClipsTest)
#include "NeverClipsTest.moc"
