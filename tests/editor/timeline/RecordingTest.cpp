#include "../FireEvent.h"
#include "TimelineTest.h"
#include "editor/document/AssetEdits.h"

#include <QSignalSpy>

#include <random>

namespace jibarm {

using test::awaitLevel;
using test::awaitReplay;
using test::playFor;

namespace {

struct Studio
{
    explicit Studio(const std::string &templateName = "shooter")
        : document(test::newDocument(scratch.path("game"), templateName)), preview(*document),
          isReady(awaitLevel(preview))
    {}

    const Playtest &playtest() const { return *preview.playtest(); }
    const View &view() const { return playtest().camera().view(); }
    const TakeReplay &replay() { return *preview.deck().replay(); }
    const Json &takeJson() const { return *document->asset(document->find(AssetKind::Take, preview.takeId()))->json; }
    FieldRef fov() const { return {document->find(AssetKind::Mode, "shoulder"), "/lens/fov"}; }
    bool open(const std::string &take)
    {
        preview.playTake(take);
        return awaitReplay(preview);
    }

    test::Scratch scratch;
    std::unique_ptr<Document> document;
    Preview preview;
    bool isReady;
};

/// Does one thing that a designer might do between two frames.
void meddle(Preview &preview, std::mt19937 &random, std::set<std::string> &held)
{
    const auto pick = [&](size_t count) { return random() % count; };
    const auto signedUnit = [&] { return double(pick(20'001)) / 10'000 - 1; };
    const Symbols symbols = preview.symbols();
    const auto anyName = [&](NameKind kind) { return symbols.names(kind)[pick(symbols.names(kind).size())]; };
    constexpr std::array controls{"W", "W", "A", "D", "Space", "C", "Shift", "MouseRight", "MouseLeft", "PadA", "V"};
    switch (pick(16)) {
    case 0:
    case 1:
        return preview.holdSticks({signedUnit(), signedUnit()}, {signedUnit(), signedUnit() / 2});
    case 2:
        return preview.holdSticks({}, {});
    case 3:
        test::fire(preview, {{"override", anyName(NameKind::Mode)}, {"owner", "test"}});
        return;
    case 4:
        test::fire(preview, {{"clear", "test"}, {"target", playerTargetName}});
        return;
    case 5:
        if (!symbols.names(NameKind::Shake).empty())
            test::fire(preview, {{"shake", anyName(NameKind::Shake)}, {"scale", 0.5}});
        return;
    case 6:
        return preview.drive(anyName(NameKind::Parameter), double(pick(2)));
    case 7:
        test::fire(preview, {{"teleport", {{"to", {signedUnit() * 200, signedUnit() * 200, 0}}}}});
        return;
    case 8:
        if (const std::string name = preview.dropTarget("camera", {.keys = {{.position = Vec3(-300, 200, 250)}}});
            !name.empty())
            test::fire(preview, {{"target", name}, {"blend", {{"time", 0.3}}}});
        return;
    default: {
        const std::string control = controls[pick(controls.size())];
        preview.setControl(control, !held.contains(control));
        if (!held.erase(control))
            held.insert(control);
    }
    }
}

} // namespace

void TimelineTest::aRecordingReplaysAsItWasPlayed_data()
{
    QTest::addColumn<QString>("templateName");
    QTest::addColumn<int>("seed");
    for (const TemplateInfo &info : projectTemplates()) {
        for (const int seed : {1, 5})
            QTest::addRow("%s %d", info.name.c_str(), seed) << QString::fromStdString(info.name) << seed;
    }
}

void TimelineTest::aRecordingReplaysAsItWasPlayed()
{
    QFETCH(QString, templateName);
    QFETCH(int, seed);
    Studio studio(templateName.toStdString());
    QVERIFY(studio.isReady);
    Preview &preview = studio.preview;
    std::mt19937 random(seed);
    std::set<std::string> held;
    std::map<long, View> seen;
    const auto frameNow = [&] { return std::lround(studio.playtest().time() * 60); };
    const auto playAtRandom = [&](int turns) {
        for (int turn = 0; turn < turns; ++turn) {
            if (random() % 5 == 0) {
                meddle(preview, random, held);
                // What an event does at once, such as a cut, is drawn only with the next frame.
                seen.erase(frameNow());
            }
            if (random() % 3 > 0)
                preview.addMouse({double(random() % 61) - 30, double(random() % 21) - 10});
            preview.advance(double(random() % 50 + 1) / 1000);
        }
    };
    preview.setPlaying(true);
    playAtRandom(60);
    preview.startRecording();
    const auto watching = connect(&preview, &Preview::advanced, [&] { seen[frameNow()] = studio.view(); });
    playAtRandom(400);
    disconnect(watching);
    const long lastFrame = frameNow();
    preview.stopRecording();

    QVERIFY(awaitReplay(preview));
    const Diagnostics &problems = studio.document->compiled().diagnostics;
    QVERIFY2(problems.empty(), problems.empty() ? "" : toText(problems[0]).c_str());
    QVERIFY(!studio.document->save());
    // As the command line would: from the saved file.
    FileError error;
    const std::unique_ptr<Document> reopened = Document::open(studio.document->root(), error);
    const std::vector<Take> &takes = reopened->compiled().takes;
    const auto take = std::find_if(takes.begin(), takes.end(), [](const Take &each) { return each.id == "take_1"; });
    const std::vector<FrameSample> fromFile =
        sampleTake(Playtest(reopened->compiled().cameras, studio.playtest().scenery(), *take), 60);

    QVERIFY(seen.size() > 400);
    for (const FrameSamples frames : {studio.replay().frames(), FrameSamples(fromFile)}) {
        QCOMPARE(long(frames.size()), lastFrame + 1);
        for (const auto &[frame, view] : seen) {
            const View &again = frames[frame].view;
            const QString difference = test::mismatch(again.position, view.position, 1e-9) +
                                       test::mismatch(again.rotation, view.rotation, 1e-9) +
                                       test::mismatch(again.fov, view.fov, 1e-9);
            QVERIFY2(difference.isEmpty(), qPrintable(QString("frame %1: %2").arg(frame).arg(difference)));
        }
    }
}

void TimelineTest::aRecordingIsCompactAndCanBeUndone()
{
    Studio studio;
    Preview &preview = studio.preview;
    preview.startRecording();
    preview.stopRecording();
    QCOMPARE(studio.document->undoStack().count(), 0);

    preview.startRecording();
    playFor(preview, 1);
    preview.setControl("W", true);
    for (int frame = 0; frame < 120; ++frame) {
        preview.addMouse({frame == 0 ? 36 : 0, 0});
        preview.holdSticks({}, {0, frame % 2 == 0 ? 0.3 : 0.31});
        preview.advance(1.0 / 60);
    }
    preview.holdSticks({}, {});
    playFor(preview, 2);
    preview.stopRecording();
    const Json expected = Json::parse(R"({"kind": "take", "version": 1, "id": "take_1", "duration": 5,
        
        "keys": [{"t": 0, "control": [0, 0, 0], "mouse": [0, 0]}, {"t": 1, "mouse": [0, 0], "look": [0, 0]},
                 {"t": 1.0166666666666666, "mouse": [36, 0], "look": [0, 0.3]}, {"t": 3,  "look": [0, 0.3]},
                 {"t": 3.0166666666666666, "look": [0, 0]}],
        "events": [{"t": 1, "keyDown": "W"}]})");
    Json recorded = studio.takeJson();
    for (const char *key : {"$schema", "level", "start"})
        recorded.erase(key);
    const Json saved = recorded["events"][0];
    QVERIFY2(saved.size() == 2 && saved["t"] == 0 && saved.contains("state") && saved.dump().size() < 3000,
             saved.dump().c_str());
    recorded["events"].erase(0);
    QCOMPARE(Json::diff(expected, recorded).dump().c_str(), "[]");

    QCOMPARE(studio.document->undoStack().count(), 1);
    studio.document->undoStack().undo();
    QVERIFY(!studio.document->isModified() && preview.takeId().empty() && !preview.deck().replay());
    studio.document->undoStack().redo();
    QVERIFY(studio.open("take_1"));
    QCOMPARE(studio.replay().lastFrame(), 300);
}

void TimelineTest::aRecordingBeginsWhereThePlayerStands()
{
    Studio studio("locomotion");
    Preview &preview = studio.preview;
    preview.setPlaying(true);
    test::fire(preview,
               {{"teleport", {{"to", {120, -80, 0}}, {"yaw", 70}}}, {"set", {{"facing", "free"}}}, {"lockFov", 61}});
    preview.addMouse({400, -100});
    preview.force("shoulder", 1);
    playFor(preview, 6);
    const View before = studio.view();
    const double facing = studio.playtest().characterState().yaw;

    preview.startRecording();
    playFor(preview, 0.5);
    preview.stopRecording();
    QVERIFY(awaitReplay(preview));
    COMPARE_NEAR(studio.view().position, before.position, 0.01);
    COMPARE_NEAR(studio.view().rotation, before.rotation, 0.01);
    QCOMPARE(studio.view().fov, 61);
    COMPARE_NEAR(studio.playtest().characterState().yaw, facing, 0.01);
    QCOMPARE(*preview.parameter("shoulder"), 1);

    // The lock is the take's own now, and can still be opened.
    const int shoulder = preview.symbols().find(NameKind::Parameter, "shoulder");
    QVERIFY(studio.replay().playtestAt(30).camera().rig().parameters().forced(shoulder));
    preview.force("shoulder", {});
    QVERIFY(awaitReplay(preview));
    QVERIFY(!studio.replay().playtestAt(30).camera().rig().parameters().forced(shoulder));

    // Moved to another place, it begins settled there.
    const AssetId take = studio.document->find(AssetKind::Take, "take_1");
    studio.document->set({take, "/events/0/teleport/to"}, {-300, -80, 0});
    QVERIFY(awaitReplay(preview));
    COMPARE_NEAR(studio.replay().frames()[0].view.position.x, before.position.x - 420, 1);
}

void TimelineTest::startingARecordingMovesNothing_data()
{
    aRecordingReplaysAsItWasPlayed_data();
}

void TimelineTest::startingARecordingMovesNothing()
{
    QFETCH(QString, templateName);
    QFETCH(int, seed);
    Studio studio(templateName.toStdString());
    Preview &preview = studio.preview;
    std::mt19937 random(seed);
    std::set<std::string> held;
    preview.setPlaying(true);
    for (int round = 0; round < 20; ++round) {
        for (int turn = 0; turn < 10; ++turn) {
            meddle(preview, random, held);
            preview.addMouse({double(random() % 61) - 30, double(random() % 21) - 10});
            playFor(preview, 0.1);
        }
        const View before = studio.view();
        preview.startRecording();
        const QString difference = test::mismatch(studio.view().position, before.position, 1e-3) +
                                   test::mismatch(studio.view().rotation, before.rotation, 1e-3) +
                                   test::mismatch(studio.view().fov, before.fov, 1e-3);
        QVERIFY2(difference.isEmpty(), qPrintable(QString("round %1: %2").arg(round).arg(difference)));
        preview.stopRecording();
    }
}

void TimelineTest::whatIsHeldAtTheStartCanBeLetGo()
{
    Studio studio("locomotion");
    Preview &preview = studio.preview;
    const auto movement = [&] { return std::pair(*preview.parameter("facing"), *preview.parameter("gait")); };
    const auto hold = [&](bool down) {
        for (const char *control : {"W", "Shift", "MouseRight"})
            preview.setControl(control, down);
        playFor(preview, 0.5);
    };
    preview.setPlaying(true);
    const auto usual = movement();
    hold(true);
    const auto holding = movement();
    QVERIFY(holding.first != usual.first && holding.second != usual.second);
    preview.startRecording();
    playFor(preview, 0.5);
    QCOMPARE(movement(), holding);
    hold(false);
    QCOMPARE(movement(), usual);
    preview.stopRecording();

    // What a take holds down is not the player's, whether play or a recording goes on from there.
    for (const bool records : {false, true}) {
        QVERIFY(studio.open("take_1"));
        preview.seek(0.25);
        QCOMPARE(movement(), holding);
        records ? preview.startRecording() : preview.playTake({});
        playFor(preview, 0.5);
        QCOMPARE(movement(), usual);
        COMPARE_NEAR(studio.playtest().characterState().velocity, Vec3(0), 1e-6);
    }
}

void TimelineTest::aRecordingGoesOnFlying()
{
    Studio studio;
    Preview &preview = studio.preview;
    test::fire(preview, {{"press", "fly"}, {"release", "fly"}, {"teleport", {{"to", {0, 0, 200}}}}});
    playFor(preview, 0.5);
    preview.startRecording();
    playFor(preview, 1);
    COMPARE_NEAR(studio.playtest().characterState().feet.z, 200, 1);
}

void TimelineTest::aRecordingKeepsTheShapeOfItsScreen()
{
    Studio studio;
    Preview &preview = studio.preview;
    preview.setScreenAspect(3);
    preview.startRecording();
    playFor(preview, 0.5);
    preview.stopRecording();
    preview.setScreenAspect({});
    QVERIFY(awaitReplay(preview));
    QCOMPARE(studio.playtest().camera().screenAspect(), 3);
}

void TimelineTest::aRecordingKeepsTheMovesOfDummies()
{
    Studio studio("empty");
    Preview &preview = studio.preview;
    const FieldRef dummy{studio.document->find(AssetKind::Project), "/level/dummies/rival"};
    studio.document->set(dummy, {{"position", {400, 0, 90}}});
    QVERIFY(awaitLevel(preview));
    preview.startRecording();
    std::vector<Vec3> seen;
    for (int frame = 1; frame <= 60; ++frame) {
        for (int drag = 0; frame > 20 && frame < 25 && drag < 2; ++drag)
            studio.document->set(dummy / "position", {400, frame * 10 + drag, 90});
        preview.advance(1.0 / 60);
        seen.push_back(studio.playtest().props().back().position);
    }
    QVERIFY(preview.isRecording() && seen.front().y == 0 && seen.back().y == 241);
    preview.stopRecording();
    QVERIFY(awaitReplay(preview));
    for (int frame = 1; frame <= 60; ++frame)
        COMPARE_NEAR(studio.replay().playtestAt(frame).props().back().position, seen[frame - 1], 1e-4);
}

void TimelineTest::scrubbingGivesTheFramesThatWerePlayed()
{
    Studio studio("locomotion");
    QVERIFY(studio.open("tour"));
    const std::vector<FrameSample> straight = sampleTake(studio.replay().start(), 60);
    std::mt19937 random(1);
    for (int turn = 0; turn < 100; ++turn) {
        const FrameSample &frame = turn == 0 ? straight.back() : straight[random() % straight.size()];
        studio.preview.seek(frame.t + 0.004);
        QVERIFY(studio.playtest().time() == frame.t && studio.view().position == frame.view.position &&
                studio.view().rotation == frame.view.rotation);
    }
    studio.preview.seek(-5);
    QCOMPARE(studio.playtest().time(), 0);

    studio.preview.clock().setFrameRate(30);
    QVERIFY(awaitReplay(studio.preview));
    QCOMPARE(studio.replay().frames().size(), sampleTake(studio.replay().start(), 30).size());
}

void TimelineTest::anEditCancelsTheReplayBeforeIt()
{
    Studio studio;
    QVERIFY(studio.open("tour"));
    studio.preview.clock().setPaused(true);
    studio.preview.seek(3);
    const QSignalSpy replays(&studio.preview.deck(), &TakeDeck::replayed);
    for (int fov = 50; fov <= 70; ++fov) {
        studio.document->set(studio.fov(), fov);
        QVERIFY(!studio.preview.isTakeSettled());
    }
    // Scrubbing goes on meanwhile, with the new settings.
    studio.preview.seek(8);
    QCOMPARE(studio.view().fov, 70);
    QCOMPARE(studio.replay().frames()[480].view.fov, 80);

    studio.document->set({studio.fov().asset, "/lag/speed"}, {1, 1, 1});
    studio.preview.seek(12);
    const Vec3 hasty = studio.view().position;
    QVERIFY(awaitReplay(studio.preview));
    QCOMPARE(replays.count(), 1);
    QCOMPARE(studio.playtest().time(), 12);
    const Compiled &project = studio.document->compiled();
    const Vec3 right =
        sampleTake(Playtest(project.cameras, studio.playtest().scenery(), project.takes[0]), 60)[720].view.position;
    QVERIFY(studio.view().position == right && glm::distance(hasty, right) > 10);
}

void TimelineTest::aTakeLoopsOrStopsAtItsEnd()
{
    Studio studio;
    QVERIFY(studio.open("tour"));
    Preview &preview = studio.preview;
    preview.deck().setRange(TakeDeck::Range{2, 3});
    preview.restart();
    QCOMPARE(studio.playtest().time(), 2);
    playFor(preview, 1.5);
    COMPARE_NEAR(studio.playtest().time(), 2.5, 0.02);

    preview.deck().setLoops(false);
    playFor(preview, 0.51);
    QVERIFY(preview.clock().isPaused());
    QCOMPARE(studio.playtest().time(), 3);

    // Taking the controls goes on from there.
    const Vec3 feet = studio.playtest().characterState().feet;
    preview.setPlaying(true);
    QVERIFY(preview.takeId().empty() && feet.x > 500);
    COMPARE_NEAR(studio.playtest().characterState().feet, feet, 0.01);
    preview.addMouse({100, 0});
    playFor(preview, 0.1);
    QVERIFY(studio.view().rotation.yaw > 1);
}

void TimelineTest::aTakeFollowsRenamesAndErrors()
{
    Studio studio;
    QVERIFY(studio.open("tour"));
    studio.preview.seek(4);
    const AssetId take = studio.document->find(AssetKind::Take, "tour");
    QCOMPARE(renameAsset(*studio.document, take, "walk"), "");
    QVERIFY(awaitReplay(studio.preview));
    QCOMPARE(studio.preview.takeId(), "walk");
    QCOMPARE(studio.playtest().time(), 4);

    studio.document->set({take, "/duration"}, -1);
    QVERIFY(!studio.document->compiled().cameras && awaitReplay(studio.preview));
    QCOMPARE(studio.replay().take().duration, 20);
    studio.document->set({take, "/duration"}, 0);
    QVERIFY(awaitReplay(studio.preview));
    playFor(studio.preview, 0.1);
    QCOMPARE(studio.playtest().time(), 0);
}

void TimelineTest::anUnsavedTakeOpensAtItsFrame()
{
    Studio studio;
    Preview &preview = studio.preview;
    QVERIFY(
        preview.showUnsavedTake("finding", Json::parse(R"({"duration": 1, "events": [{"t": 0, "shake": "no"}]})"), 0)
            .contains("no"));
    const Json fields = Json::parse(
        R"({"duration": 2, "keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 2, "position": [200, 0, 90]}]})");
    QCOMPARE(preview.showUnsavedTake("finding", fields, 1.5), "");
    QVERIFY(awaitReplay(preview) && preview.clock().isPaused() && !studio.document->isModified());
    studio.document->set(studio.fov(), 66);
    QVERIFY(awaitReplay(preview));
    COMPARE_NEAR(studio.playtest().subject().position, Vec3(150, 0, 90), 1e-9);
    QCOMPARE(studio.view().fov, 66);

    preview.keepTake();
    QVERIFY(awaitReplay(preview) && !preview.isTakeUnsaved());
    QCOMPARE(studio.takeJson()["keys"].dump(), fields["keys"].dump());
    QCOMPARE(studio.playtest().time(), 1.5);
}

void TimelineTest::pinnedSettingsSayWhatTheyCannotPlay()
{
    Studio studio;
    TakeDeck &deck = studio.preview.deck();
    deck.pin(studio.document->compiled().cameras, studio.document->assets());
    QVERIFY(studio.open("tour") && deck.pinnedPlaytest());

    // B's modes get other numbers, and A goes on as it was.
    const std::shared_ptr<const TakeReplay> pinned = deck.pinnedReplay();
    studio.document->edit("add", [](Edit &edit) { edit.add(AssetKind::Mode, "added"); });
    QVERIFY(awaitReplay(studio.preview));
    QCOMPARE(deck.pinnedReplay(), pinned);
    const FieldRef event{studio.document->find(AssetKind::Take, "tour"), "/events/0/override"};
    studio.document->set(event, "death");
    QVERIFY(awaitReplay(studio.preview));
    QCOMPARE(deck.pinnedReplay()->cameras().modes[deck.pinnedReplay()->frames()[90].modes[0].index].id, "death");

    studio.document->set(event, "added");
    QVERIFY(awaitReplay(studio.preview));
    QVERIFY(deck.pinnedProblem().contains("added") && !deck.pinnedPlaytest());
    studio.document->undoStack().undo();
    QVERIFY(awaitReplay(studio.preview) && deck.pinnedProblem().isEmpty() && deck.pinnedPlaytest());
}

} // namespace jibarm
