#include "CApiTest.h"
#include "RandomGame.h"

#include "playtest/Replay.h"
#include "support/Allocations.h"
#include "support/Files.h"

#include <QRegularExpression>

#include <set>
#include <thread>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// Hands a call its arguments, and spoils the one whose turn it is.
struct Arguments
{
    int spoiled = -1;
    double poison = NAN;
    int given = 0;

    template <typename T>
    T *operator()(T *pointer)
    {
        return given++ == spoiled ? nullptr : pointer;
    }
    double operator()(double number) { return given++ == spoiled ? poison : number; }
    jibarm_vec3 vector() { return {(*this)(1.0), (*this)(2.0), (*this)(3.0)}; }
    jibarm_quat rotation() { return {(*this)(0.0), (*this)(0.0), (*this)(0.0), (*this)(1.0)}; }

    const jibarm_subject *subject()
    {
        subjectValue = {sizeof subjectValue, true,          vector(), rotation(), vector(),
                        (*this)(30.0),       (*this)(80.0), 7,        8,          vector(),
                        rotation(),          vector(),      true};
        return (*this)(&subjectValue);
    }

    template <typename T>
    T *keep(const T &value)
    {
        static thread_local T kept;
        return (*this)(&(kept = value));
    }

    jibarm_subject subjectValue{};
    jibarm_offset offset{};
    jibarm_modifier modifier{};
    jibarm_camera *clone = nullptr;
};

using Call = std::function<jibarm_status(jibarm_camera *, Arguments &)>;

/// A good call of every function that takes a camera, in an order in which each succeeds.
std::vector<std::pair<std::string, Call>> everyCall(jibarm_bundle *bundle)
{
#define CALL(name, ...) \
    { \
#name, [=](jibarm_camera * camera, \
                   [[maybe_unused]] Arguments & a) { return jibarm_camera_##name(camera __VA_OPT__(, ) __VA_ARGS__); } \
    }
    return {
        CALL(set_bundle, bundle, a(0.1)),
        CALL(set_level, "cave"),
        CALL(set_aspect, a(2.0)),
        CALL(set_reduced_motion, true),
        CALL(set_collision, nullptr, nullptr, nullptr),
        CALL(clear_subject),
        CALL(set_subject, a.subject()),
        CALL(teleport, a.subject(), true),
        CALL(start_recording, a("take")),
        CALL(set_socket, a("head"), a.keep(a.vector())),
        CALL(clear_socket, a("head")),
        CALL(look, a(1.0), a(1.0), a(1.0), a(1.0), a(0.1)),
        CALL(set_aim, a.keep(a.rotation())),
        CALL(get_aim, a.keep(jibarm_quat{})),
        CALL(steer, a(1.0), a(1.0), a.keep(jibarm_vec3{})),
        CALL(set_action, a("jump"), true),
        CALL(get_action, a("jump"), a.keep(jibarm_bool{})),
        CALL(set_control, a("W"), true),
        CALL(set_context, a("menu"), true),
        CALL(set_parameter, a("zoom"), a(1.0)),
        CALL(get_parameter, a("zoom"), a.keep(0.0)),
        CALL(set_choice, a("side"), a("left")),
        CALL(add_tag, a("Status")),
        CALL(remove_tag, a("Status")),
        CALL(set_override, a("weapon"), a("aim")),
        CALL(clear_override, a("weapon")),
        CALL(play_shake, a("kick"), a(1.0), nullptr),
        CALL(stop_shake, a("kick"), false),
        CALL(start_modifier, a("scope")),
        CALL(stop_modifier, a("scope"), false),
        CALL(set_focus, a.keep(jibarm_focus{sizeof(jibarm_focus), 0, 9, a.vector(), a(5.0), a(1.0)})),
        CALL(set_lock, 9),
        CALL(get_lock, a.keep(uint64_t{})),
        CALL(remove_focus, 9),
        CALL(set_target, a("crane"), a.keep(jibarm_target{sizeof(jibarm_target), 0, a.vector(), a.rotation(), a(50.0)}),
             nullptr),
        CALL(look_through, a("crane"), nullptr),
        CALL(set_interface, "crane"),
        CALL(protect, "crane"),
        CALL(bind_role, a("speaker"), a("crane")),
        CALL(play_sequence, a("talk")),
        CALL(get_sequence, a.keep<const char *>("")),
        CALL(next_shot),
        CALL(skip_sequence),
        CALL(stop_sequence),
        CALL(remove_target, a("crane")),
        CALL(request, a(R"({"shake": "kick"})")),
        CALL(supply, JIBARM_FACT_INPUT),
        CALL(get_stages, a.keep(jibarm_stage{}), a.keep(jibarm_stage{})),
        CALL(shift_origin, a.keep(a.vector())),
        CALL(set_player_options,
             a.keep(jibarm_player_options{sizeof(jibarm_player_options), 0, a(1.0), a(1.0), a(1.0), a(1.0), a(1.0), 0,
                                          0, 0, 0, a(0.1), a(0.1), a(1.0), a(1.0)})),
        CALL(get_player_options, a.keep(initialized(jibarm_player_options_init))),
        CALL(rebind, a("foot"), a("aim"), a("Q")),
        CALL(get_overrides, nullptr, 0, a.keep(uint32_t{})),
        CALL(set_stack_enabled, true),
        CALL(set_offset,
             &(a.offset = {sizeof(jibarm_offset), 0, a(1.0), a(1.0), a(1.0), {a(1.0), a(1.0), a(1.0)}, a(1.0)})),
        CALL(add_fov_offset, a(1.0)),
        CALL(lock_fov, a(50.0)),
        CALL(set_modifier_callbacks, nullptr, nullptr, nullptr),
        CALL(add_modifier, a("lean"), &(a.modifier = {sizeof(jibarm_modifier), 5, 0, 1, a(1.0), a(1.0)})),
        CALL(remove_modifier, a("lean")),
        CALL(keep_recent, a(1.0), 0),
        CALL(get_recent, a("recent"), a.keep<const char *>("")),
        CALL(check_collision, a.keep<const char *>("")),
        CALL(clone, a(&a.clone)),
        CALL(copy, camera),
        CALL(start_fade, a.keep(jibarm_fade{sizeof(jibarm_fade), 0, a(0.0), a(1.0), a(1.0), {a(0.0), a(0.0), a(0.0)}})),
        CALL(stop_fade),
        CALL(set_color_scale, a.keep(jibarm_color{a(1.0), a(1.0), a(1.0)}), a(1.0)),
        CALL(set_debug, true),
        CALL(link_open, a("game"), nullptr),
        CALL(link_receive, a(reinterpret_cast<const uint8_t *>("S")), 1, nullptr),
        CALL(link_next_message, a.keep<const uint8_t *>(nullptr), a.keep(uint32_t{})),
        CALL(link_close),
        CALL(update, a(0.1)),
        CALL(get_view, a.keep(initialized(jibarm_view_init))),
        CALL(get_previous_view, a.keep(initialized(jibarm_view_init))),
        CALL(get_occluders, nullptr, 0, a.keep(uint32_t{})),
        CALL(get_stack, nullptr, 0, a.keep(uint32_t{})),
        CALL(get_network_report, a.keep(initialized(jibarm_network_report_init))),
        CALL(unpack_rotation, 7, a.keep(jibarm_quat{})),
        CALL(get_mode, a.keep<const char *>("")),
        CALL(get_tag_share, a("Camera"), a.keep(0.0)),
        CALL(get_output, a("focus"), a.keep(0.0)),
        CALL(get_events, nullptr, 0, a.keep(uint32_t{})),
        CALL(get_debug_lines, nullptr, 0, a.keep(uint32_t{})),
        CALL(stop_recording, a.keep<const char *>("")),
        CALL(destroy),
    };
#undef CALL
}

bool isUsable(const jibarm_view &view)
{
    return isSane(toVec3(view.position)) && isSane(toVec3(view.forward)) && view.fov > 0 && view.near_distance > 0;
}

} // namespace

void CApiTest::everyCallRefusesBadHandles()
{
    Game game(exported(richProject()));
    jibarm_camera *stale = nullptr;
    VERIFY_OK(jibarm_camera_create(game.bundle, nullptr, &stale));
    VERIFY_OK(jibarm_camera_destroy(stale));
    std::set<std::string> called;
    for (const auto &[name, call] : everyCall(game.bundle)) {
        called.insert(name);
        for (void *handle : std::initializer_list<void *>{nullptr, stale, game.bundle, &game}) {
            Arguments arguments;
            QVERIFY2(call(static_cast<jibarm_camera *>(handle), arguments) == JIBARM_ERROR_HANDLE, name.c_str());
        }
    }

    const QString header = QString::fromStdString(contentsOf(sourcePath("core/bindings/c/include/jibarm/jibarm.h")));
    std::set<std::string> declared;
    for (const QRegularExpressionMatch &match :
         QRegularExpression(R"(jibarm_camera_(\w+)\(jibarm_camera \*camera)").globalMatch(header))
        declared.insert(match.captured(1).toStdString());
    QVERIFY2(called == declared, "everyCall() must list the header's functions");

    jibarm_bundle *gone = loaded(mode("m"));
    VERIFY_OK(jibarm_bundle_destroy(gone));
    for (void *handle : std::initializer_list<void *>{nullptr, gone, static_cast<jibarm_camera *>(game), &game}) {
        auto *bundle = static_cast<jibarm_bundle *>(handle);
        const char *text = nullptr;
        uint32_t count = 0;
        QCOMPARE(jibarm_bundle_get_warnings(bundle, &text), JIBARM_ERROR_HANDLE);
        QCOMPARE(jibarm_bundle_get_names(bundle, JIBARM_NAMES_MODES, nullptr, 0, &count), JIBARM_ERROR_HANDLE);
        QCOMPARE(jibarm_bundle_get_choices(bundle, "stance", nullptr, 0, &count), JIBARM_ERROR_HANDLE);
        QCOMPARE(jibarm_camera_set_bundle(game, bundle, 0), JIBARM_ERROR_HANDLE);
        QCOMPARE(jibarm_camera_create(bundle, nullptr, &stale), JIBARM_ERROR_HANDLE);
        QCOMPARE(stale, nullptr);
        QCOMPARE(jibarm_bundle_destroy(bundle), JIBARM_ERROR_HANDLE);
    }
}

void CApiTest::everyCallRefusesNullAndNonFiniteArguments()
{
    Json reporting = Json::parse(richProject()[0]);
    reporting["network"]["enabled"] = true;
    std::vector<std::string> assets = richProject();
    assets[0] = reporting.dump();
    const std::string bundle = exported(assets);
    Game abused(bundle);
    Game spared(bundle);
    for (const auto &[name, call] : everyCall(abused.bundle)) {
        if (name == "destroy")
            break;
        Arguments good;
        QVERIFY2(call(spared, good) == JIBARM_OK, jibarm_last_error());
        for (int spoiled = 0; spoiled < good.given; ++spoiled) {
            for (const double poison : {double(NAN), HUGE_VAL, -HUGE_VAL, 1e300}) {
                Arguments bad{spoiled, poison};
                QVERIFY2(call(abused, bad) == JIBARM_ERROR_ARGUMENT, (name + " " + std::to_string(spoiled)).c_str());
            }
        }
        if (good.clone)
            VERIFY_OK(jibarm_camera_destroy(good.clone));
        VERIFY_OK(call(abused, good));
        if (good.clone)
            VERIFY_OK(jibarm_camera_destroy(good.clone));
        QCOMPARE(toVec3(abused.step(0.01).position), toVec3(spared.step(0.01).position));
    }

    QCOMPARE(jibarm_camera_update(abused, -1), JIBARM_ERROR_ARGUMENT);
    QCOMPARE(jibarm_last_error(), "dt is -1, but must be from 0 to 86400");
    abused.subject.rotation = {};
    QCOMPARE(jibarm_camera_set_subject(abused, &abused.subject), JIBARM_ERROR_ARGUMENT);
    const jibarm_vec3 nowhere{NAN, 0, 0};
    QCOMPARE(jibarm_camera_play_shake(abused, "kick", 1, &nowhere), JIBARM_ERROR_ARGUMENT);
    const jibarm_blend shapeless{.size = sizeof shapeless, .shape = 6};
    QCOMPARE(jibarm_camera_look_through(abused, "player", &shapeless), JIBARM_ERROR_ARGUMENT);

    jibarm_camera *camera = nullptr;
    jibarm_camera_options options = initialized(jibarm_camera_options_init);
    options.space = 4;
    QCOMPARE(jibarm_camera_create(abused.bundle, &options, &camera), JIBARM_ERROR_ARGUMENT);
    options = initialized(jibarm_camera_options_init);
    options.max_events = ~0U;
    QCOMPARE(jibarm_camera_create(abused.bundle, &options, &camera), JIBARM_ERROR_ARGUMENT);
    QCOMPARE(jibarm_camera_create(abused.bundle, nullptr, nullptr), JIBARM_ERROR_ARGUMENT);
    jibarm_bundle *none = nullptr;
    QCOMPARE(jibarm_bundle_load(nullptr, 9, nullptr, &none), JIBARM_ERROR_ARGUMENT);
    QCOMPARE(jibarm_bundle_load("{}", 2, nullptr, nullptr), JIBARM_ERROR_ARGUMENT);
    QCOMPARE(jibarm_view_init(nullptr, sizeof(jibarm_view)), JIBARM_ERROR_ARGUMENT);
    QCOMPARE(jibarm_rotation_from_angles(0, false, nullptr, nullptr), JIBARM_ERROR_ARGUMENT);
    QCOMPARE(jibarm_rotation_to_angles(0, false, nullptr, nullptr), JIBARM_ERROR_ARGUMENT);
    QCOMPARE(jibarm_status_text(-1), "unknown status");
}

void CApiTest::handlesRunOutAndComeBackDifferent()
{
    const std::string text = mode("m");
    std::set<jibarm_bundle *> handles;
    jibarm_bundle *bundle = nullptr;
    jibarm_status status = JIBARM_OK;
    while ((status = jibarm_bundle_load(text.data(), text.size(), nullptr, &bundle)) == JIBARM_OK)
        QVERIFY(handles.insert(bundle).second);
    QCOMPARE(status, JIBARM_ERROR_FULL);
    QCOMPARE(handles.size(), 16384);

    // Only this slot is free, so the next bundle must take it.
    jibarm_bundle *stale = handles.extract(handles.begin()).value();
    VERIFY_OK(jibarm_bundle_destroy(stale));
    handles.insert(loaded(text));
    QCOMPARE(jibarm_bundle_destroy(stale), JIBARM_ERROR_HANDLE);
    for (jibarm_bundle *handle : handles)
        VERIFY_OK(jibarm_bundle_destroy(handle));
}

void CApiTest::structsOfOtherSizes()
{
    Game game(exported({mode("m", plainArm)}));
    struct Newer
    {
        jibarm_view view;
        double added = 5;
    };
    Newer newer{};
    VERIFY_OK(jibarm_view_init(&newer.view, sizeof newer));
    QCOMPARE(newer.added, 0);
    game.step(0);
    newer.added = 5;
    VERIFY_OK(jibarm_camera_get_view(game, &newer.view));
    QCOMPARE(newer.view.position.x, -300);
    QCOMPARE(newer.view.size, sizeof newer);
    QCOMPARE(newer.added, 5);

    for (const uint32_t size : {0U, 8U, 0xCDCDCDCDU}) {
        game.subject.size = newer.view.size = size;
        QCOMPARE(jibarm_camera_set_subject(game, &game.subject), JIBARM_ERROR_ARGUMENT);
        QCOMPARE(jibarm_camera_get_view(game, &newer.view), JIBARM_ERROR_ARGUMENT);
        QCOMPARE(jibarm_view_init(&newer.view, size), JIBARM_ERROR_ARGUMENT);
    }
}

void CApiTest::grownStructsServeOlderCallers()
{
    // What lies beyond an older caller's struct is not ours to write or to read.
    jibarm_camera_options options{.role = -1, .wait_for_player = -1};
    VERIFY_OK(jibarm_camera_options_init(&options, offsetof(jibarm_camera_options, role)));
    QVERIFY(options.max_shakes == 16 && options.role == -1);
    Game game(exported({mode("m", plainArm)}), {}, options);
    jibarm_target target{.radius = NAN};
    VERIFY_OK(jibarm_target_init(&target, offsetof(jibarm_target, radius)));
    VERIFY_OK(jibarm_camera_set_target(game, "crane", &target, nullptr));
    game.step(0);

    jibarm_view view{.aim_origin = {5, 5, 5}};
    VERIFY_OK(jibarm_view_init(&view, offsetof(jibarm_view, aim_origin)));
    VERIFY_OK(jibarm_camera_get_view(game, &view));
    QVERIFY(view.position.x == -300 && view.aim_origin.x == 5);
}

void CApiTest::callbacksCannotReenter()
{
    const std::string bundle = exported(richProject());
    struct Scene
    {
        Game game;
        Game other;
        std::set<jibarm_status> own;
        std::set<jibarm_status> others;
    };
    Scene scene{Game(bundle), Game(bundle)};
    const jibarm_sweep_callback sweep = [](void *user, const jibarm_sweep *, const jibarm_filter *, jibarm_hit *) {
        Scene &seen = *static_cast<Scene *>(user);
        for (const auto &[name, call] : everyCall(seen.game.bundle)) {
            Arguments arguments;
            seen.own.insert(call(seen.game, arguments));
        }
        seen.others.insert(jibarm_camera_set_bundle(seen.other, seen.game.bundle, 0));
        return 0;
    };
    VERIFY_OK(jibarm_camera_set_collision(scene.game, sweep, nullptr, &scene));
    COMPARE_NEAR(toVec3(scene.game.step(0).position), toVec3(scene.other.step(0).position), 1e-9);
    VERIFY_OK(jibarm_camera_set_bundle(scene.game, scene.game.bundle, 1));
    QVERIFY(scene.own == std::set<jibarm_status>{JIBARM_ERROR_BUSY});
    QVERIFY(scene.others == std::set<jibarm_status>{JIBARM_OK});
}

void CApiTest::garbageFromCallbacksIsHarmless()
{
    const auto answer = [](void *user, const auto *, const jibarm_filter *, jibarm_hit *hit) -> jibarm_bool {
        std::mt19937_64 &random = *static_cast<std::mt19937_64 *>(user);
        std::array<uint64_t, sizeof(jibarm_hit) / 8> noise{};
        std::generate(noise.begin(), noise.end(), std::ref(random));
        std::memcpy(hit, noise.data(), sizeof *hit);
        const std::array fractions{hit->fraction, double(NAN), HUGE_VAL, -3.0, 0.0, 0.5, 7.0};
        hit->fraction = fractions[random() % fractions.size()];
        hit->name = nullptr;
        hit->kind = random() % 2 ? hit->kind : int(random() % 4);
        return jibarm_bool(random() % 3) - 1;
    };
    Game game(exported(richProject()));
    std::mt19937_64 random(1);
    RandomGame play(game, 1);
    VERIFY_OK(jibarm_camera_set_debug(game, true));
    for (int frame = 0; frame < 1000; ++frame) {
        VERIFY_OK(
            jibarm_camera_set_collision(game, answer, frame % 2 ? jibarm_overlap_callback(answer) : nullptr, &random));
        play.playFrame();
        QVERIFY(isUsable(game.view()));
        for (const jibarm_line &line : game.lines())
            QVERIFY(isSane(toVec3(line.from)) && isSane(toVec3(line.to)));
    }

    // This one never heeds the skipped objects, and the camera must still stop asking.
    const auto stubborn = [](void *, const auto *, const jibarm_filter *, jibarm_hit *hit) -> jibarm_bool {
        hit->kind = JIBARM_OBJECT_IGNORED;
        return 1;
    };
    VERIFY_OK(jibarm_camera_set_collision(game, stubborn, stubborn, nullptr));
    QVERIFY(isUsable(game.step(0.01)));
}

void CApiTest::camerasRunOnSeparateThreads()
{
    const std::string text = exported(richProject());
    jibarm_bundle *shared = loaded(text);
    const auto play = [&](const char *badName) {
        Game game(text);
        RandomGame random(game, 3);
        for (int frame = 0; frame < 400; ++frame) {
            jibarm_camera *brief = nullptr;
            must(jibarm_camera_create(shared, nullptr, &brief));
            jibarm_camera_set_action(brief, badName, true);
            random.playFrame();
            must(jibarm_camera_destroy(brief));
            if (!QString(jibarm_last_error()).contains(badName))
                return Vec3(NAN);
        }
        return toVec3(game.view().position);
    };
    const Vec3 alone = play("alone");
    const std::array names{"first", "second", "third", "fourth"};
    std::array<Vec3, names.size()> results{};
    std::vector<std::thread> threads;
    threads.reserve(names.size());
    for (size_t i = 0; i < names.size(); ++i)
        threads.emplace_back([&, i] { results[i] = play(names[i]); });
    for (std::thread &thread : threads)
        thread.join();
    VERIFY_OK(jibarm_bundle_destroy(shared));
    for (const Vec3 &result : results)
        QCOMPARE(result, alone);
}

void CApiTest::framesAllocateNothing()
{
    const std::shared_ptr<const Level> level = sampleCourse();
    Game game(exported(richProject()), {JIBARM_SPACE_UNITY});
    game.collideWith(level->cameraCollision());
    RandomGame play(game, 2);
    VERIFY_OK(jibarm_camera_set_debug(game, true));
    // A tag's name is stored when it is first counted.
    VERIFY_OK(jibarm_camera_add_tag(game, "Status.Wet"));
    std::array<jibarm_line, 64> lines{};
    std::array<jibarm_event, 64> events{};
    uint32_t count = 0;
    int framesInSequences = 0;
    const size_t before = allocationCount();
    QVERIFY(before > 0);
    for (int frame = 0; frame < 2000; ++frame) {
        play.playFrame();
        game.view();
        framesInSequences += !game.sequence().empty();
        must(jibarm_camera_get_events(game, events.data(), events.size(), &count));
        must(jibarm_camera_get_debug_lines(game, lines.data(), lines.size(), &count));
    }
    QCOMPARE(allocationCount() - before, 0);
    QVERIFY(framesInSequences > 200 && framesInSequences < 1400);
}
