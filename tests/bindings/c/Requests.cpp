#include "CApiTest.h"
#include "Game.h"

#include "playtest/Replay.h"
#include "runtime/requests/RequestFields.h"

#include <QRegularExpression>

#include <set>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// Each changes the camera that the ones before have left.
const std::vector<std::string> everyRequest{
    R"("subject": {"position": [0, 0, 90], "velocity": [300, 0, 0]})",
    R"("supply": "input")",
    R"("sockets": {"head": [10, 0, 160], "hips": [0, 5, 80]})",
    R"("loseSocket": "hips")",
    R"("control": [-10, 20, 0])",
    R"("aim": [-15, 30, 0])",
    R"("aspect": 2.4)",
    R"("options": {"mouse": {"sensitivity": [2, 1], "invertY": true}, "fovScale": 1.1})",
    R"("look": {"mouse": [200, 40], "stick": [0.8, 0], "time": 0.1})",
    R"("set": {"zoom": 100, "side": "left"})",
    R"("force": {"zoom": 250})",
    R"("unforce": "zoom")",
    R"("addTag": "Status.Wet")",
    R"("removeTag": "Status.Wet")",
    R"("override": "aim", "owner": "weapon")",
    R"("clear": "weapon")",
    R"("stack": false)",
    R"("stack": true)",
    R"("shake": "rumble", "scale": 2, "at": [100, 0, 0])",
    R"("reducedMotion": true)",
    R"("stopShake": "rumble", "atOnce": true)",
    R"("addModifier": {"name": "lean", "timeIn": 0.2})",
    R"("modify": {"name": "lean", "offset": {"position": [0, 30, 0]}})",
    R"("removeModifier": "lean")",
    R"("enable": "scope")",
    R"("disable": "scope")",
    R"("fade": {"time": 0.1, "hold": true})",
    R"("stopFade": true)",
    R"("colorScale": {"to": [2, 1, 1], "time": 0.3})",
    R"("offset": {"position": [0, 0, 20], "rotation": [0, 0, 5]})",
    R"("lockFov": 50)",
    R"("lockFov": 0)",
    R"("fovOffset": 12)",
    R"("placeTarget": {"name": "crane", "position": [400, 300, 300], "radius": 80, "halfHeight": 120})",
    R"("target": "crane", "blend": {"time": 0.3})",
    R"("target": "player", "blend": {"time": 0.3})",
    R"("interface": "crane")",
    R"("interface": "player")",
    R"("protect": "crane")",
    R"("roles": {"speaker": "crane"})",
    R"("sequence": "talk", "side": "left")",
    R"("nextShot": true)",
    R"("skipSequence": true)",
    R"("roles": {"speaker": "player", "listener": "crane"}, "sequence": "tour")",
    R"("stopSequence": true)",
    R"("ride": "crane")",
    R"("placeTarget": {"name": "crane", "position": [500, 300, 300], "rotation": [0, 40, 0]})",
    R"("loseTarget": "crane")",
    R"("focus": {"name": "#17", "position": [900, 500, 90], "radius": 50})",
    R"("weights": {"#17": 2})",
    R"("lock": "#17")",
    R"("lock": "player")",
    R"("level": "cave")",
    R"("noLevel": true)",
    R"("addContext": "menu")",
    R"("removeContext": "menu")",
    R"("rebind": {"context": "foot", "action": "aim", "control": "Q"})",
    R"("keyDown": "Q")",
    R"("keyUp": "Q")",
    R"("press": "scope")",
    R"("release": "scope")",
    R"("steer": [1, 0])",
    R"("grounded": false)",
    R"("ignore": ["*"])",
    R"("teleport": {"to": [2000, 0, 0], "yaw": 90})",
    R"("loseTarget": "player")",
    R"("findSubject": true)",
    R"("subject": {"position": [2100, 20, 90]})",
    R"("settle": true)",
    R"("state": {"aspect": 1.5})",
};

QStringList warningsOf(Game &game)
{
    game.step(0);
    return game.events().filter("10:");
}

} // namespace

void CApiTest::everyRequestPlaysAsInATake()
{
    constexpr double step = 1.0 / 16;
    const std::shared_ptr<const CameraSet> cameras = camerasOf(richProject());
    const std::shared_ptr<const Level> level = sampleCourse();
    std::string list;
    for (size_t i = 0; i < everyRequest.size(); ++i)
        list += (i > 0 ? ", " : "") + (R"({"t": )" + numberText(double(2 * i) * step)) + ", " + everyRequest[i] + "}";
    const Take take = takeOf(*cameras, R"("duration": 20, "arrivals": {"input": 19}, "events": [)" + list + "]");
    Playtest playtest(cameras, {.level = level, .hasProps = false}, take);

    jibarm_camera_options options = initialized(jibarm_camera_options_init);
    options.wait_for_player = true;
    Game game(exported(richProject()), {}, options);
    game.collideWith(level->cameraCollision());
    VERIFY_OK(jibarm_camera_supply(game, JIBARM_FACT_CONTROLLER));
    VERIFY_OK(jibarm_camera_supply(game, JIBARM_FACT_PLAYER));
    VERIFY_OK(jibarm_camera_start_recording(game, "all"));

    std::set<size_t> types;
    std::vector<jibarm_view> seen;
    for (size_t i = 0; i < everyRequest.size(); ++i) {
        const std::string json = "{" + everyRequest[i] + "}";
        VERIFY_OK(jibarm_camera_request(game, json.c_str()));
        // A take shows an event at its very time.
        seen.push_back(game.step(0));
        QCOMPARE(difference(playtest.camera(), seen.back()) + json.c_str(), json.c_str());
        seen.push_back(game.step(step));
        playtest.advanceTo(double(2 * i + 1) * step);
        QCOMPARE(difference(playtest.camera(), seen.back()) + json.c_str(), json.c_str());
        seen.push_back(game.step(step));

        for (const Request &request : take.events[i].requests)
            types.insert(request.index());
        if (i + 1 < everyRequest.size()) {
            Camera asked = playtest.camera();
            for (const Request &request : take.events[i + 1].requests)
                apply(asked, request);
            QVERIFY2(asked.state() != playtest.camera().state(), everyRequest[i + 1].c_str());
        }
        playtest.advanceTo(double(2 * i + 2) * step);
    }
    QCOMPARE(types.size(), std::variant_size_v<Request>);

    const char *text = nullptr;
    VERIFY_OK(jibarm_camera_stop_recording(game, &text));
    Playtest replay(cameras, {level}, compiledTake(text, *cameras));
    for (size_t frame = 0; frame < seen.size(); ++frame) {
        replay.advanceTo(replay.time() + (frame % 3 == 0 ? 0 : step));
        const char *request = everyRequest[frame / 3].c_str();
        QCOMPARE(difference(replay.camera(), seen[frame]) + request, request);
    }
}

void CApiTest::aBadRequestChangesNothing()
{
    Game game(exported(richProject()));
    game.step(0);
    const jibarm_view before = game.step(0);
    const auto refusal = [&](const char *json) {
        const jibarm_status status = jibarm_camera_request(game, json);
        return QStringLiteral("%1 %2").arg(status).arg(jibarm_last_error());
    };
    QVERIFY(refusal(R"({"lockFov": 40,)").startsWith("2 request:1:"));
    QVERIFY(refusal(R"({"lockFov": 400})").startsWith("2 request:1:13: error: "));
    QVERIFY(refusal(R"({"lockFov": 40, "shake": "kikc"})").contains(QRegularExpression(R"(^3 .*did you mean "kick")")));
    QVERIFY(
        refusal(R"({"shaek": "kick"})").contains(QRegularExpression(R"(^2 .*a request has .*did you mean "shake")")));
    QVERIFY(refusal(R"({"t": 1, "lockFov": 40})").contains(R"(leave out "t")"));
    QVERIFY(refusal(R"({"scale": 2})").contains(R"("scale" goes with "shake")"));
    QVERIFY(refusal(R"({"state": {"maxShakes": "16"}})").contains("must be a number"));
    QVERIFY(refusal(R"([{"lockFov": 40}])").startsWith("2 "));
    QCOMPARE(refusal(R"({"lockFov": 40, "target": "crane"})"), R"(3 the camera has no target "crane")");
    QVERIFY(isSame(game.step(0), before));

    VERIFY_OK(jibarm_camera_request(game, R"({"placeTarget": {"name": "crane"}, "focus": {"name": "#17"}})"));
    VERIFY_OK(jibarm_camera_add_modifier(game, "lean", nullptr));
    QVERIFY(refusal(R"({"target": "crame"})").endsWith(R"(did you mean "crane"?)"));
    QVERIFY(refusal(R"({"lock": 17})").endsWith(R"(did you mean "#17"?)"));
    QVERIFY(refusal(R"({"disable": "laen"})").endsWith(R"(did you mean "lean"?)"));
}

void CApiTest::slipsGiveOneWarningEach()
{
    Game game(exported(richProject()));
    VERIFY_OK(jibarm_camera_set_override(game, "weapon", "high"));
    for (const int expected : {1, 0}) {
        VERIFY_OK(jibarm_camera_add_tag(game, "Status.Wett"));
        QCOMPARE(warningsOf(game).filter(R"("Status.Wett"; did you mean "Status.Wet"?)").size(), expected);
        VERIFY_OK(jibarm_camera_clear_override(game, "waepon"));
        QCOMPARE(warningsOf(game).filter(R"(did you mean "weapon"?)").size(), expected);
        VERIFY_OK(jibarm_camera_clear_override(game, "high"));
        QCOMPARE(warningsOf(game).filter(R"(its owner is "weapon")").size(), expected);
        double share = 0;
        VERIFY_OK(jibarm_camera_get_tag_share(game, "Camera.Aimm", &share));
        QCOMPARE(warningsOf(game).filter(R"(did you mean "Camera.Aim"?)").size(), expected);
    }
    for (const char *other : {"cutscene", "weapon2"})
        VERIFY_OK(jibarm_camera_clear_override(game, other));
    VERIFY_OK(jibarm_camera_add_tag(game, "Status.Wet.Soaked"));
    QCOMPARE(warningsOf(game), QStringList());

    jibarm_override claim{};
    uint32_t count = 0;
    VERIFY_OK(jibarm_camera_get_overrides(game, &claim, 1, &count));
    QCOMPARE(QStringList({claim.owner, claim.mode}), QStringList({"weapon", "high"}));
    game.swap(exported({mode("follow")}), 0);
    QCOMPARE(warningsOf(game),
             QStringList{R"(10:the override of "weapon" was dropped: there is no longer a mode "high")"});
    VERIFY_OK(jibarm_camera_get_overrides(game, nullptr, 0, &count));
    QCOMPARE(count, 0);
}
