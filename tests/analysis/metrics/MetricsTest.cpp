#include "analysis/metrics/MoveWords.h"
#include "playtest/Replay.h"
#include "project/templates/Templates.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

class MetricsTest : public QObject
{
    Q_OBJECT

private slots:
    void ratesOfASteadyMove();
    void aPopHasOneSizeAtAnyRateAndSpeed();
    void whatIsNoPop_data();
    void whatIsNoPop();
    void popsOfTheLensAndOfTheSubject();
    void aThinPostPopsInAndOut();
    void theGuardIsNamedWithItsObject();
    void occlusionNeedsAllOfTheSubjectHidden();
    void eachSourceGetsItsOwnMove();
    void partsAddUp_data();
    void partsAddUp();
    void wildPlayInTheOpenHasNoPops_data() { partsAddUp_data(); }
    void wildPlayInTheOpenHasNoPops();
};

namespace {

/// What "Why it moved" lists, on one line.
std::string describeMove(const Playtest &playtest, const FrameSample &before, const FrameSample &after)
{
    constexpr int mostParts = 3;
    std::string causes;
    int told = 0;
    for (const MovePart &part : explainMove(before, after)) {
        const std::string amount = describeChange(part.change);
        if (!amount.empty() && told++ < mostParts)
            causes +=
                (causes.empty() ? ": " : "; ") + describePart(playtest, before, after, part) + " (" + amount + ")";
    }
    const std::string whole = describeChange(ViewChange::between(before.view, after.view));
    return (whole.empty() ? "stayed still" : "moved " + whole) + causes;
}

constexpr std::array frameRates{24.0, 30.0, 60.0, 144.0, 500.0};

struct Played
{
    Played(const std::vector<std::string> &assets, const std::string &take, double fps = 60,
           const std::shared_ptr<const Level> &level = {})
        : cameras(camerasOf(assets)), playtest(cameras, {level}, takeOf(*cameras, take)),
          frames(sampleTake(playtest, fps)), pops(findPops(frames))
    {}

    const FrameSample &when(double t) const
    {
        return *std::find_if(frames.begin(), frames.end(), [&](const FrameSample &f) { return hasElapsed(f.t, t); });
    }
    /// The part with this name of the step that ends at this time.
    ViewChange part(double t, std::string_view name) const
    {
        for (const MovePart &each : explainMove(*(&when(t) - 1), when(t))) {
            if (each.name == name)
                return each.change;
        }
        return {};
    }
    QString moveAt(double t) const { return QString::fromStdString(describeMove(playtest, *(&when(t) - 1), when(t))); }
    QString popText() const
    {
        QStringList lines;
        for (const Pop &pop : pops)
            lines << QString::fromStdString(describePop(playtest, frames, pop));
        return lines.join('\n');
    }

    std::shared_ptr<const CameraSet> cameras;
    Playtest playtest;
    std::vector<FrameSample> frames;
    std::vector<Pop> pops;
};

std::string moving(const Vec3 &velocity, double from = 0)
{
    return R"("keys": [{"t": 0, "position": [0, )" + numberText(from) + R"(, 90]}, {"t": 2, "position": [)" +
           numberText(2 * velocity.x) + ", " + numberText(from + 2 * velocity.y) + ", 90]}]";
}

const std::string withZoom = project(R"("defaultMode": "m", "parameters": {"zoom": {"default": 0}})");
const std::string zoomedArm = R"("pivot": {"anchor": "center"},
    "arm": {"offset": [{"over": "zoom", "keys": [{"t": 0, "v": -300}, {"t": 1, "v": -250}]}, 0, 0]})";
const std::string flick = R"("keys": [{"t": 0, "position": [0, 0, 90], "mouse": [0, 0]},
    {"t": 1, "mouse": [0, 0]}, {"t": 1.01, "mouse": [900, 0]}])";

} // namespace

void MetricsTest::ratesOfASteadyMove()
{
    for (const double fps : frameRates) {
        const Played run({mode("m", plainArm)}, R"("duration": 2, "keys": [{"t": 1, "position": [0, 0, 90]},
            {"t": 2, "position": [600, 0, 90]}])",
                         fps);
        COMPARE_NEAR(run.when(1.5).speed, 600, 1e-6);
        COMPARE_NEAR(run.when(1.5).armLength, 300, 1e-6);
        COMPARE_NEAR(run.when(1.5).acceleration, 0, 1e-3);
        double hardest = 0;
        for (const FrameSample &frame : run.frames)
            hardest = std::max(hardest, frame.acceleration);
        COMPARE_NEAR(hardest, 6000, fps == 24 ? 1100 : 350);

        const Played turn({mode("m", plainArm)}, R"("duration": 2, "keys": [{"t": 0, "position": [0, 0, 90],
            "control": [0, 170, 0]}, {"t": 2, "control": [0, 350, 0]}])",
                          fps);
        for (size_t i = 1; i < turn.frames.size(); ++i)
            COMPARE_NEAR(turn.frames[i].turnRate, 90, 1e-6);
    }
}

void MetricsTest::aPopHasOneSizeAtAnyRateAndSpeed()
{
    Random random(7);
    for (int trial = 0; trial < 12; ++trial) {
        const double t = random.between(0.5, 1.5);
        const std::string take =
            events(2, R"({"t": )" + numberText(t) + R"(, "set": {"zoom": 1}})", moving(random.offset(trial * 200)));
        for (const double fps : frameRates) {
            const Played run({withZoom, mode("m", zoomedArm)}, take, fps);
            QCOMPARE(run.popText(), R"(a pop of 50 cm, from the arm of mode "m")");
            COMPARE_NEAR(run.pops[0].distance, 50, 1e-6);
            COMPARE_NEAR(run.pops[0].t, t + 0.5 / fps, 0.5 / fps);
        }
    }
}

void MetricsTest::whatIsNoPop_data()
{
    QTest::addColumn<QString>("fields");
    QTest::addColumn<QString>("take");
    QTest::addColumn<bool>("cuts");
    const auto row = [](const char *name, const std::string &take, bool cuts, const std::string &fields = {}) {
        QTest::newRow(name) << QString::fromStdString(plainArm + fields) << QString::fromStdString(take) << cuts;
    };
    row("a sudden start and stop", events(2, "", R"("keys": [{"t": 0.51, "position": [0, 0, 90]},
        {"t": 1.27, "position": [2000, 0, 90]}])"),
        false);
    row("a quick ease", events(2, R"({"t": 1.003, "override": "quick"})"), false);
    row("a flick of the mouse", events(2, "", flick), false);
    row("a flick with rotation lag", events(2, "", flick), false, R"(, "lag": {"rotationSpeed": 50})");
    row("a shake", events(2, R"({"t": 1, "shake": "hard"})"), false);
    row("a mode's cut", events(2, R"({"t": 1, "override": "cut"})", moving({900, 0, 0})), true);
    row("a target's cut",
        events(2, R"({"t": 1, "target": "crane"})") +
            R"(, "targets": {"crane": {"keys": [{"t": 0, "position": [700, 0, 90]}]}})",
        true);
    row("a teleport", events(2, "", R"("keys": [{"t": 0, "position": [0, 0, 90]},
        {"t": 1, "position": [5000, 0, 90], "teleport": true}])"),
        true);
    row("a jump behind a fade", events(2, R"({"t": 0.2, "fade": {"time": 0.2, "hold": true}},
        {"t": 1, "offset": {"position": [100, 0, 0]}})"),
        false);
}

void MetricsTest::whatIsNoPop()
{
    QFETCH(QString, fields);
    QFETCH(QString, take);
    QFETCH(bool, cuts);
    for (const double fps : frameRates) {
        const Played run({project(R"("defaultMode": "m")"), mode("m", fields.toStdString()),
                          mode("quick", R"("blend": {"time": 0.25}, "lens": {"fov": 40})"),
                          mode("cut", R"("blend": {"time": 0})"),
                          assetText("shake", "hard", R"("duration": 0.5, "timeIn": 0, "channels": {
                              "y": {"type": "noise", "amplitude": 40, "frequency": 20},
                              "yaw": {"type": "noise", "amplitude": 8, "frequency": 20}})")},
                         take.toStdString(), fps);
        QCOMPARE(run.popText(), "");
        QCOMPARE(std::count_if(run.frames.begin() + 1, run.frames.end(), [](const FrameSample &f) { return f.cut; }),
                 int(cuts));
    }
}

void MetricsTest::popsOfTheLensAndOfTheSubject()
{
    for (const double fps : frameRates) {
        const Played lens({mode("m", plainArm)}, events(2, R"({"t": 1, "lockFov": 60})"), fps);
        QCOMPARE(lens.popText(), "a pop of 20° of FOV, from a modifier or the game's offset");

        const std::string hop = events(2, "", R"("keys": [{"t": 1.001, "position": [0, 0, 90]},
            {"t": 1.0011, "position": [0, 0, 130]}])");
        QCOMPARE(Played({mode("m", plainArm)}, hop, fps).popText(), "a pop of 40 cm, from the subject");
        QCOMPARE(Played({mode("m", plainArm + R"(, "lag": {"speed": [10, 10, 10]})")}, hop, fps).popText(), "");
    }
}

void MetricsTest::aThinPostPopsInAndOut()
{
    const auto level = Scene().box({-160, -10, 0}, {-140, 10, 400}, "Post").level();
    for (const double fps : {30, 60, 144}) {
        const Played run({mode("m", plainArm + R"(, "collision": {"type": "sweep", "maxHidden": 0})")},
                         events(2, "", moving({0, 200, 0}, -203)), fps, level);
        QCOMPARE(run.pops.size(), 2U);
        for (const Pop &pop : run.pops)
            COMPARE_NEAR(pop.distance, 165, 10);
        QVERIFY2(run.popText().contains(R"(from the sweep of mode "m" on "Post")"), qPrintable(run.popText()));
        QVERIFY2(run.popText().endsWith(R"(the arm of mode "m" going back out after "Post")"),
                 qPrintable(run.popText()));
    }
}

void MetricsTest::theGuardIsNamedWithItsObject()
{
    const auto level = Scene().box({-160, 0, 0}, {-140, 900, 400}, "Wall").level();
    const Played run({mode("m", plainArm + R"(, "collision": {"type": "none", "maxHidden": 0})")},
                     events(2, "", moving({0, 200, 0}, -203)), 60, level);
    QCOMPARE(run.popText(), R"(a pop of 160 cm, from the guard at "Wall")");
    COMPARE_NEAR(run.when(2).armLength, 140, 0.1);
}

void MetricsTest::occlusionNeedsAllOfTheSubjectHidden()
{
    const auto occluder = [](double height, ObjectMark mark, double reach = 200) {
        const auto level = Scene()
                               .box({-160, -reach, 0}, {-140, reach, height}, "Wall")
                               .level({.spawn = Vec3(0), .marks = {{"Wall", mark}}});
        const Played run({project(R"("guard": false)"), mode("m", plainArm + R"(, "collision": {"type": "none"})")},
                         events(0.1, ""), 60, level);
        const std::optional<ObjectId> object = run.frames.back().occluder;
        return object ? QString::fromStdString(describeObject(run.playtest, *object)) : QString();
    };
    QCOMPARE(occluder(400, ObjectMark::Solid), "\"Wall\"");
    QCOMPARE(occluder(100, ObjectMark::Solid), "");
    QCOMPARE(occluder(400, ObjectMark::Solid, 5), "");
    QCOMPARE(occluder(400, ObjectMark::CameraOnly), "");
}

void MetricsTest::eachSourceGetsItsOwnMove()
{
    const std::string walk = events(2, "", moving({600, 0, 0}));
    const Played lagged({mode("m", plainArm + R"(, "lag": {"speed": [5, 5, 5]})")}, walk, 10);
    COMPARE_NEAR(lagged.part(0.1, "subject").move, Vec3(60, 0, 0), 1e-9);
    COMPARE_NEAR(lagged.part(0.1, "lag").move, Vec3(-120 * (1 - std::exp(-0.5)), 0, 0), 1e-6);
    QCOMPARE(lagged.moveAt(0.1), R"(moved 12.8 cm: the subject (60 cm); the lag of mode "m" (47.2 cm))");

    const Played turned({mode("m", plainArm)}, events(2, "", R"("keys": [{"t": 0, "position": [0, 0, 90],
        "control": [0, 0, 0]}, {"t": 1, "control": [0, 90, 0]}])"),
                        1);
    QCOMPARE(turned.moveAt(1), "moved 424 cm, 90° of turn: the player's input (424 cm, 90° of turn)");

    const Played blended({project(R"("defaultMode": "m")"), mode("m", plainArm),
                          mode("near", R"("pivot": {"anchor": "center"}, "lens": {"fov": 60},
                              "blend": {"time": 1, "shape": "linear"})")},
                         events(2, R"({"t": 0.5, "override": "near"})"), 10);
    QCOMPARE(blended.moveAt(1), R"(moved 30 cm, 2° of FOV: the blend to mode "near" (30 cm, 2° of FOV))");

    // A camera that stays where it is owes nothing to the subject.
    QCOMPARE(Played({mode("m", R"("pivot": {"anchor": "hold"})")}, walk).moveAt(1), "stayed still");
    const Played craned(
        {mode("m", plainArm)},
        events(2, R"({"t": 0, "target": "crane"})", moving({600, 0, 0})) +
            R"(, "targets": {"crane": {"keys": [{"t": 0, "position": [0, 0, 0]}, {"t": 2, "position": [0, 0, 120]}]}})");
    QCOMPARE(craned.moveAt(1), R"(moved 1 cm: target "crane" (1 cm))");
    const Played firstPerson({mode("m", R"("arm": {"offset": [-300, 0, 0], "firstPerson": 1},
        "lag": {"speed": [5, 5, 5]})")},
                             walk);
    QCOMPARE(firstPerson.moveAt(0.1), "moved 10 cm: the subject (10 cm)");
    COMPARE_NEAR(firstPerson.when(1).armLength, 0, 1e-9);
}

void MetricsTest::partsAddUp_data()
{
    QTest::addColumn<QString>("name");
    for (const TemplateInfo &info : projectTemplates()) {
        if (info.name != "empty")
            QTest::newRow(info.name.c_str()) << QString::fromStdString(info.name);
    }
}

void MetricsTest::partsAddUp()
{
    QFETCH(QString, name);
    const Compiled compiled = compileTexts(templateTexts(name.toStdString()));
    const Playtest playtest(compiled.cameras, {sampleCourse()}, compiled.takes.at(0));
    const std::vector<FrameSample> frames = sampleTake(playtest, 60);
    for (size_t i = 1; i < frames.size(); ++i) {
        ViewChange rest = ViewChange::between(frames[i - 1].view, frames[i].view);
        for (const MovePart &part : explainMove(frames[i - 1], frames[i])) {
            rest = rest - part.change;
            // What is left over goes to these, so they must have a reason to be there.
            if (part.name == "modifiers")
                COMPARE_NEAR(part.change.size(ViewChannel::Turn), 0, 1e-6);
            QVERIFY(!describePart(playtest, frames[i - 1], frames[i], part).empty());
        }
        for (const ViewChannel channel : viewChannels)
            COMPARE_NEAR(rest.size(channel), 0, 1e-6);
    }
}

void MetricsTest::wildPlayInTheOpenHasNoPops()
{
    QFETCH(QString, name);
    const Compiled compiled = compileTexts(templateTexts(name.toStdString()));
    Playtest playtest(compiled.cameras, {.hasLayout = false, .hasProps = false});
    Random random(11);
    std::vector<FrameSample> frames;
    sampleFrame(playtest, frames);
    while (playtest.time() < 40) {
        if (random.chance(0.05))
            playtest.holdSticks(Vec2(random.offset(1)), random.chance(0.3) ? Vec2(random.offset(1)) : Vec2());
        if (random.chance(0.3))
            playtest.addMouse(Vec2(random.offset(random.chance(0.05) ? 600 : 30)));
        if (random.chance(0.01))
            playtest.fire({requests::Press{"jump"}, requests::Release{"jump"}});
        playtest.advanceTo(playtest.time() + (random.chance(0.01) ? 0.1 : random.between(0.005, 0.03)));
        sampleFrame(playtest, frames);
    }
    QStringList pops;
    for (const Pop &pop : findPops(frames))
        pops << QString("%1 s: %2").arg(pop.t).arg(describePop(playtest, frames, pop).c_str());
    QCOMPARE(pops.join('\n'), "");
}

JIBARM_TEST(metrics, MetricsTest)
#include "MetricsTest.moc"
