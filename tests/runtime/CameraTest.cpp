#include "runtime/camera/Camera.h"
#include "runtime/Planes.h"
#include "runtime/host/ObjectName.h"
#include "support/Allocations.h"
#include "support/Assets.h"
#include "support/Check.h"
#include "support/Main.h"

#include <random>

using namespace jibarm;
using namespace jibarm::requests;
using namespace jibarm::test;

class CameraTest : public QObject
{
    Q_OBJECT

private slots:
    void copyGoesOnBitForBitAndNeitherAllocates_data();
    void copyGoesOnBitForBitAndNeitherAllocates();
    void wildStepsAndInputsNeverBreakTheView();
    void capacitiesHold();
    void interruptingAFullMachineNeverJumps();
    void pushingAnyModeNeverJumps();
    void newAssetsKeepWhatIsPlaying();
    void gamesOwnModifierRunsInOrder();
    void feelersHeedTheAssistHooks();
    void guardShortensTheNearDistanceOnlyWhenNothingFits();
    void becomesReadyInAnyOrder();
};

namespace {

Camera cameraOf(const std::vector<std::string> &texts, const CameraOptions &options = {})
{
    Camera camera(options);
    camera.setAssets(camerasOf(texts));
    camera.setSubject({});
    camera.update(0);
    return camera;
}

void meddleWithSequences(Camera &camera, std::mt19937 &random)
{
    const Sequence &sequence = camera.assets().sequences[random() % camera.assets().sequences.size()];
    for (const Entry<RoleSettings> &role : sequence.roles) {
        const Vec3 position(double(random() % 300), -double(random() % 200), 0);
        if (!role.value.player)
            apply(camera, PlaceTarget{{{{position}}, role.key.name}});
    }
    const std::array<Request, 6> choices{PlaySequence{sequence.id},
                                         PlaySequence{sequence.id, LineSide::Left},
                                         NextShot(),
                                         SkipSequence(),
                                         StopSequence(),
                                         BindRole{{sequence.roles.back().key.name, playerTargetName}}};
    apply(camera, choices[random() % choices.size()]);
}

/// Asks for something at random, from everything that a game can ask for.
void meddle(Camera &camera, std::mt19937 &random)
{
    const auto among = [&](size_t count) { return int(random() % std::max<size_t>(1, count)); };
    const auto around = [&](double reach) { return reach * (among(2001) - 1000) / 1000; };
    const CameraSet &set = camera.assets();
    Subject subject;
    subject.position = {around(30), around(30), around(30)};
    subject.velocity = {around(300), around(300), 0};
    subject.grounded = among(4) > 0;
    camera.setSubject(subject);
    camera.look({around(200), around(100)}, {around(1), around(1)}, 0.02);
    const auto anyOf = [&](NameKind kind) {
        const std::vector<std::string> &names = set.symbols.names(kind);
        return names.empty() ? Name() : Name(names[among(names.size())]);
    };
    const Name focus = nameOfObject(1 + among(3));
    const Name modifier = anyOf(NameKind::Modifier);
    const Name shake = anyOf(NameKind::Shake);
    if (!set.sequences.empty() && among(8) == 0)
        meddleWithSequences(camera, random);
    switch (among(16)) {
    case 6:
    case 7:
        apply(camera, Focus{{focus, {around(900), around(900), around(100)}, 40, among(3)}});
        if (among(2) == 0)
            among(2) == 0 ? apply(camera, LoseTarget{focus}) : apply(camera, Lock{focus});
        break;
    case 8:
        among(2) == 0 ? apply(camera, LeaveLevel()) : apply(camera, EnterLevel{ownLevel});
        camera.moveYaw(among(2) == 0);
        break;
    case 0:
        apply(camera, Override{anyOf(NameKind::Mode), "weapon"});
        break;
    case 1:
        apply(camera, Clear{"weapon"});
        break;
    case 2:
        if (!shake.empty())
            apply(camera, PlayShake{shake});
        break;
    case 3:
        if (!modifier.empty())
            among(2) == 0 ? apply(camera, Enable{modifier}) : apply(camera, Disable{modifier});
        break;
    case 4:
        apply(camera, PlaceTarget{{subject, "other", among(3) == 0 ? Name() : anyOf(NameKind::Mode)}});
        apply(camera, LookThrough{among(2) == 0 ? "player" : "other", {.time = 0.3, .lock = among(2) == 0}});
        break;
    case 5:
        camera.teleport(subject, TeleportKind(among(2)));
        break;
    default:
        const std::vector<std::string> &names = set.symbols.names(NameKind::Parameter);
        setParameter(camera, names[StanceParameter + among(names.size() - motionParameters().size() - StanceParameter)],
                     among(3));
    }
}

class Lifting : public OwnModifiers
{
public:
    bool modifyView(const Name &, View &view, double strength, double) override
    {
        view.position.z += height * strength;
        return endsChain;
    }

    Rotation modifyLook(const Name &, const Rotation &turn, double) override { return turn * 2; }

    double height = 10;
    bool endsChain = false;
};

const std::string armed = R"("pivot": {"anchor": "center"}, "arm": {"offset": [-300, 0, 0]})";

} // namespace

void CameraTest::copyGoesOnBitForBitAndNeitherAllocates_data()
{
    QTest::addColumn<QString>("name");
    for (const char *name : {"shooter", "locomotion", "orbit", "styles", "lockon", "platformer", "fixed", "dialogue"})
        QTest::newRow(name) << name;
}

void CameraTest::copyGoesOnBitForBitAndNeitherAllocates()
{
    QFETCH(QString, name);
    Planes world;
    world.planes = {{{1, 0, 0}, -120}, {{0, 0, 1}, -130}, {{0, -1, 0}, -90, ObjectKind::Blocker}};
    Camera camera = cameraOf(templateTexts(name.toStdString()));
    camera.setCollision(&world);
    camera.setExplaining(true);
    std::mt19937 random(3);
    for (int round = 0; round < 20; ++round) {
        const size_t beforeCopy = allocationCount();
        Camera copy = camera;
        QVERIFY(allocationCount() > beforeCopy);
        std::mt19937 same = random;
        for (int frame = 0; frame < 200; ++frame) {
            const size_t before = allocationCount();
            meddle(camera, random);
            camera.update(0.02);
            meddle(copy, same);
            copy.update(0.02);
            QCOMPARE(allocationCount() - before, 0U);
            QVERIFY(copy.view() == camera.view());
        }
    }
}

void CameraTest::wildStepsAndInputsNeverBreakTheView()
{
    const double infinity = std::numeric_limits<double>::infinity();
    std::mt19937 random(5);
    for (const char *name : {"shooter", "locomotion", "orbit", "styles", "dialogue"}) {
        Camera camera = cameraOf(templateTexts(name));
        for (int round = 0; round < 50; ++round) {
            for (const double wild : {0.0, -1.0, 1e-320, 1e11, 1e300, infinity, -infinity, std::nan("")}) {
                meddle(camera, random);
                Subject subject;
                subject.position.x = wild;
                const Status expected = isSane(wild) ? Status::Ok : Status::BadValue;
                QCOMPARE(camera.setSubject(subject), expected);
                QCOMPARE(camera.look({wild, 0}, {0, wild}, wild), expected);
                QCOMPARE(apply(camera, Force{{"speed", wild}}).status, expected);
                camera.update(wild);
                QVERIFY(isFinite(camera.view()) && isFinite(camera.controlRotation()));
            }
        }
        // Nothing wild may linger in its memory, either.
        apply(camera, Unforce{"speed"});
        apply(camera, StopSequence());
        apply(camera, LookThrough{"player"});
        apply(camera, Override{camera.assets().project.defaultMode.name, "last"});
        camera.setSubject({});
        for (int i = 0; i < 3; ++i)
            camera.update(1e5);
        QVERIFY(glm::length(camera.view().position) < 1000);
    }
}

void CameraTest::capacitiesHold()
{
    Camera camera = cameraOf({mode("m"), assetText("shake", "s", R"("channels": {"x": {"amplitude": 1}})")},
                             {.overrides = 2, .shakes = 2});
    QCOMPARE(apply(camera, Override{"m", "first"}).status, Status::Ok);
    QCOMPARE(apply(camera, Override{"m", "second"}).status, Status::Ok);
    QCOMPARE(apply(camera, Override{"m", "third"}).status, Status::Full);
    QCOMPARE(apply(camera, Override{"m", "first"}).status, Status::Ok);
    QCOMPARE(apply(camera, Override{"none", "first"}).status, Status::Unknown);

    for (const double scale : {1.0, 3.0, 2.0, 0.5})
        apply(camera, PlayShake{"s", scale});
    const Shakes &shakes = camera.director().modifiers().shakes();
    QCOMPARE(shakes.playing().size(), 2U);
    QCOMPARE(shakes.playing()[0].scale, 3.0);
    QCOMPARE(shakes.playing()[1].scale, 2.0);
}

void CameraTest::interruptingAFullMachineNeverJumps()
{
    Camera camera = cameraOf(templateTexts("locomotion"), {.fades = 2});
    std::mt19937 random(11);
    for (int i = 0; i < 500; ++i) {
        const Vec3 before = camera.view().position;
        for (const char *name : {"facing", "gait", "shoulder", "action"})
            setParameter(camera, name, double(random() % 3));
        camera.update(0);
        COMPARE_NEAR(camera.view().position, before, 1e-9);
        camera.update(0.03);
    }
}

void CameraTest::pushingAnyModeNeverJumps()
{
    std::vector<std::string> texts;
    const std::array shapes{"linear", "in", "out", "in_out", "smooth", "root"};
    texts.reserve(shapes.size());
    for (size_t i = 0; i < shapes.size(); ++i)
        texts.push_back(mode(shapes[i], R"("look": {"offset": [0, )" + std::to_string(70 * i) +
                                            R"(, 0]}, "blend": {"time": 2, "shape": ")" + shapes[i] + "\"}, " + armed));
    Camera camera = cameraOf(texts);
    std::mt19937 random(13);
    for (int i = 0; i < 1000; ++i) {
        const View before = camera.view();
        apply(camera, Override{shapes[random() % shapes.size()], "game"});
        camera.update(0);
        COMPARE_NEAR(camera.view().position, before.position, 1e-8);
        COMPARE_NEAR(camera.view().rotation, before.rotation, 1e-8);
        camera.update(0.04);
    }
}

void CameraTest::newAssetsKeepWhatIsPlaying()
{
    Camera camera = cameraOf(templateTexts("locomotion"));
    std::mt19937 random(17);
    std::vector<std::string> texts = templateTexts("locomotion");
    texts.push_back(mode("added"));
    for (int i = 0; i < 100; ++i) {
        meddle(camera, random);
        camera.update(0.05);
        camera.update(0);
        const View before = camera.view();
        std::shuffle(texts.begin(), texts.end(), random);
        camera.setAssets(camerasOf(texts));
        camera.update(0);
        COMPARE_NEAR(camera.view().position, before.position, 1e-8);
    }
}

void CameraTest::gamesOwnModifierRunsInOrder()
{
    Camera camera = cameraOf(
        {mode("m", armed), assetText("modifier", "lift", R"("enabled": true, "position": [0, 0, 5], "priority": 50)")});
    Lifting own;
    camera.setOwnModifiers(&own);
    const auto add = [&](const ModifierOptions &options) {
        AddModifier request;
        static_cast<ModifierOptions &>(request.modifier) = options;
        request.modifier.name = "own";
        return apply(camera, std::as_const(request)).status;
    };
    QCOMPARE(add({.priority = 50, .exclusive = true}), Status::Refused);
    QCOMPARE(add({.priority = 10, .enabled = true, .timeIn = 1}), Status::Ok);
    camera.update(0.5);
    QCOMPARE(camera.view().position.z, 10.0);
    own.endsChain = true;
    camera.update(0.5);
    QCOMPARE(camera.view().position.z, 10.0);
    camera.look({100, 0}, {}, 0);
    COMPARE_NEAR(camera.controlRotation().yaw, 14, 1e-9);

    own.height = std::nan("");
    camera.update(0.1);
    QCOMPARE(camera.view().position.z, 0.0);
    apply(camera, RemoveModifier{"own"});
    camera.update(0.1);
    QCOMPARE(camera.view().position.z, 5.0);
}

void CameraTest::feelersHeedTheAssistHooks()
{
    Planes world;
    world.planes = {{{1, 0, 0}, -100}};
    Camera camera = cameraOf({mode("m", armed + R"(, "collision": {"reportBelow": 0.5, "maxHidden": 0})")});
    camera.setCollision(&world);
    camera.update(0.01);
    COMPARE_NEAR(camera.view().position.x, -84, 1e-9);
    QVERIFY(camera.hidesSubject());

    apply(camera, Ignore{std::make_shared<const std::vector<std::string>>(1, "pla*")});
    camera.update(10);
    COMPARE_NEAR(camera.view().position.x, -300, 1e-9);
    QVERIFY(!camera.hidesSubject());

    apply(camera, Ignore());
    Subject rider;
    rider.protectedBody = SubjectBody{{{50, 0, 0}}, 100, 100, 0};
    camera.setSubject(rider);
    camera.update(10);
    COMPARE_NEAR(camera.view().position.x, -300, 1e-9);
    COMPARE_NEAR(camera.director().anchor(), Vec3(50, 0, 0), 1e-9);
}

void CameraTest::guardShortensTheNearDistanceOnlyWhenNothingFits()
{
    Planes world;
    world.planes = {{{0, 1, 0}, -42}, {{0, -1, 0}, -42}};
    Camera camera =
        cameraOf({mode("m", armed + R"(, "collision": {"type": "none"}, "lens": {"fov": 90, "near": 30})")});
    camera.setCollision(&world);
    camera.update(0);
    QVERIFY(!camera.director().cramped());
    QCOMPARE(camera.view().nearDistance, 30.0);

    apply(camera, Aspect{32.0 / 9});
    camera.update(0);
    QVERIFY(camera.director().cramped());
    COMPARE_NEAR(camera.view().nearDistance, 21, 0.1);
    COMPARE_NEAR(camera.view().position, Vec3(-300, 0, 0), 1e-9);
}

void CameraTest::becomesReadyInAnyOrder()
{
    const auto assets = camerasOf({mode("m", armed)});
    std::array order{Fact::Subject, Fact::Assets, Fact::Controller, Fact::PlayerRecord, Fact::Input};
    do {
        Camera camera({.waitsForPlayer = true});
        std::vector<int> stages;
        for (const Fact fact : order) {
            QVERIFY(camera.hidesSubject());
            if (fact == Fact::Subject)
                camera.setSubject({});
            else if (fact == Fact::Assets)
                camera.setAssets(assets);
            else
                apply(camera, Supply{fact});
            camera.update(0.1);
            for (const Event &event : camera.events()) {
                if (event.type == EventType::PlayerStage)
                    stages.push_back(event.index);
            }
        }
        QCOMPARE(stages, (std::vector{1, 2, 3, 4}));
        COMPARE_NEAR(camera.view().position, Vec3(-300, 0, 0), 1e-9);
    } while (std::next_permutation(order.begin(), order.end()));

    Camera spectator({.role = Role::Remote, .waitsForPlayer = true});
    spectator.setSubject({});
    spectator.setAssets(assets);
    apply(spectator, Supply{Fact::PlayerRecord});
    QVERIFY(spectator.startup().isReady());
}

JIBARM_TEST(camera, CameraTest)
#include "CameraTest.moc"
