#include "RandomGame.h"

// Arguments are evaluated in no set order, but in one order for one program, which is all that a comparison needs.

namespace jibarm::test {

namespace {

jibarm_bool lean(void *user, const char *, double strength, double, jibarm_modified_view *view)
{
    const Engine &engine = static_cast<Game *>(user)->engine;
    const Vec3 position = engine.ours(view->position);
    view->position = engine.point(position + Vec3(0, 0, 15 * strength * std::sin(position.x / 200)));
    return strength < 0.3;
}

void recoil(void *, const char *, double strength, jibarm_angles *turn)
{
    turn->yaw *= 1 - strength / 2;
    turn->pitch += strength / 20;
}

} // namespace

RandomGame::RandomGame(Game &game, unsigned seed, bool aimsItself)
    : m_game(game), m_engine(game.engine), m_random(seed), m_aimsItself(aimsItself)
{
    for (int kind = 0; kind < int(m_names.size()); ++kind) {
        uint32_t count = 0;
        m_names[kind].resize(100);
        must(jibarm_bundle_get_names(game.bundle, kind, m_names[kind].data(), 100, &count));
        m_names[kind].resize(count);
    }
    std::erase_if(m_names[JIBARM_NAMES_PARAMETERS],
                  [](std::string_view name) { return name == "pitch" || name == "speed" || name == "modeTime"; });
    game.subject.eye_offset = m_engine.offset({10, 5, 70});
    game.subject.has_eye_offset = int(seed % 2);
    must(jibarm_camera_set_subject(game, &game.subject));
    must(jibarm_camera_set_modifier_callbacks(game, lean, recoil, &game));
    // The unruly frames may ask for these before they have moved them.
    moveTargets();
    moveActors();
}

const char *RandomGame::any(jibarm_name_kind kind)
{
    const std::vector<const char *> &names = m_names[kind];
    return names.empty() ? nullptr : names[m_random() % names.size()];
}

double RandomGame::playFrame()
{
    const double dt = between(0.004, 0.04);
    m_time += dt;
    aim(dt);
    moveTargets();
    request();
    direct();
    stage();
    moveSubject(dt);
    moveSockets();
    must(jibarm_camera_update(m_game, dt));
    return dt;
}

double RandomGame::playUnrulyFrame()
{
    const double real = rarely(0.5) ? double(1.0F / 60) : between(0.001, rarely(0.02) ? 0.5 : 0.04);
    const double dt = rarely(0.08) ? 0 : real * (std::sin(m_time * 3) > 0.6 ? 0.25 : 1);
    m_time += real;
    for (int calls = int(between(0, 12)); calls > 0; --calls) {
        switch (m_random() % 7) {
        case 0:
            aim(real);
            break;
        case 1:
            moveTargets();
            break;
        case 2:
            request();
            break;
        case 3:
            direct();
            stage();
            break;
        case 4:
            rearrange();
            break;
        case 5:
            moveSockets();
            break;
        default:
            moveSubject(dt / 2);
        }
    }
    must(jibarm_camera_update(m_game, dt));
    return dt;
}

void RandomGame::direct()
{
    jibarm_fade fade = initialized(jibarm_fade_init);
    fade.time = between(0, 1);
    fade.hold = rarely(0.5);
    if (rarely())
        must(rarely(0.7) ? jibarm_camera_start_fade(m_game, &fade) : jibarm_camera_stop_fade(m_game));
    if (const jibarm_color tint{between(0, 2), 1, between(0, 2)}; rarely())
        must(jibarm_camera_set_color_scale(m_game, &tint, between(0, 2)));

    jibarm_offset offset = initialized(jibarm_offset_init);
    offset.right = between(-30, 30) / m_engine.unit();
    offset.turn.roll = between(-9, 9);
    if (rarely())
        must(jibarm_camera_set_offset(m_game, rarely(0.5) ? &offset : nullptr));
    if (rarely(0.05))
        must(jibarm_camera_add_fov_offset(m_game, between(-5, 5)));
    if (rarely())
        must(jibarm_camera_lock_fov(m_game, rarely(0.8) ? 0 : m_engine.fov(between(50, 100), 16.0 / 9)));
    if (rarely(0.03))
        must(jibarm_camera_set_stack_enabled(m_game, rarely(0.9)));
    if (rarely(0.03))
        must(jibarm_camera_set_interface(m_game, rarely(0.9) ? nullptr : "friend"));
    if (rarely())
        must(jibarm_camera_protect(m_game, rarely(0.8) ? nullptr : "friend"));

    jibarm_modifier own = initialized(jibarm_modifier_init);
    own.priority = int(between(0, 255));
    own.enabled = rarely(0.5);
    own.time_in = own.time_out = 0.4;
    if (rarely())
        must(jibarm_camera_add_modifier(m_game, "lean", &own));
    if (rarely(0.005)) {
        must(jibarm_camera_add_modifier(m_game, "lean", nullptr));
        must(jibarm_camera_remove_modifier(m_game, "lean"));
    }

    jibarm_player_options options = initialized(jibarm_player_options_init);
    options.mouse_x = between(0.5, 2);
    options.invert_stick_y = rarely(0.5);
    options.look_dead_zone = rarely(0.5) ? -1 : between(0, 0.5);
    options.fov_scale = between(0.8, 1.2);
    options.shake_scale = between(0, 2);
    if (rarely())
        must(jibarm_camera_set_player_options(m_game, &options));
}

void RandomGame::stage()
{
    if (m_names[JIBARM_NAMES_SEQUENCES].empty())
        return;
    moveActors();
    constexpr std::array actors{"player", "speaker", "extra", "friend"};
    const auto cast = [&](const char *role) {
        must(jibarm_camera_bind_role(m_game, role, actors[m_random() % actors.size()]));
    };
    if (rarely())
        cast(any(JIBARM_NAMES_ROLES));
    if (rarely(0.012)) {
        for (const char *role : m_names[JIBARM_NAMES_ROLES])
            cast(role);
        must(jibarm_camera_play_sequence(m_game, any(JIBARM_NAMES_SEQUENCES)));
    }
    if (rarely(0.02))
        must(jibarm_camera_next_shot(m_game));
    if (rarely())
        must((rarely(0.5) ? jibarm_camera_skip_sequence : jibarm_camera_stop_sequence)(m_game));
}

void RandomGame::moveActors()
{
    if (m_names[JIBARM_NAMES_SEQUENCES].empty())
        return;
    double halfHeight = 60;
    for (const char *name : {"speaker", "extra"}) {
        jibarm_target actor = initialized(jibarm_target_init);
        actor.position =
            m_engine.point(m_position + axesOf({0, 20 * m_time + halfHeight, 0}).forward * (2 * halfHeight));
        actor.rotation = m_engine.subject({0, -40 * m_time, 0});
        actor.radius = 30 / m_engine.unit();
        actor.half_height = halfHeight / m_engine.unit();
        actor.object = 3000 + uint64_t(halfHeight);
        actor.teleported = rarely(0.005);
        must(jibarm_camera_set_target(m_game, name, &actor, nullptr));
        halfHeight *= 2;
    }
}

void RandomGame::rearrange()
{
    jibarm_vec3 direction{};
    must(jibarm_camera_steer(m_game, m_stick.y, m_stick.x, &direction));
    if (rarely())
        must(jibarm_camera_set_aspect(m_game, between(1, 3.6)));
    if (rarely())
        must(jibarm_camera_set_level(m_game, rarely(0.7) ? "" : nullptr));
    if (rarely())
        m_game.subject.has_eye_offset = !m_game.subject.has_eye_offset;
    if (rarely(0.1))
        must(jibarm_camera_set_control(m_game, rarely(0.5) ? "W" : "MouseRight", rarely(0.5)));
    if (const char *context = any(JIBARM_NAMES_CONTEXTS); context && rarely(0.03))
        must(rarely(0.7) ? jibarm_camera_set_context(m_game, context, rarely(0.7))
                         : jibarm_camera_rebind(m_game, context, any(JIBARM_NAMES_ACTIONS), "W"));

    if (!m_names[JIBARM_NAMES_SEQUENCES].empty() && rarely(0.05)) {
        moveActors();
        must(jibarm_camera_remove_target(m_game, "extra"));
    }

    jibarm_focus focus = initialized(jibarm_focus_init);
    focus.object = 2000 + m_random() % 50;
    focus.position = m_engine.point(m_position + Vec3(between(-900, 900), between(-900, 900), 0));
    focus.weight = rarely(0.7) ? 0 : 1;
    must(jibarm_camera_set_focus(m_game, &focus));
    if (rarely(0.2))
        must(jibarm_camera_remove_focus(m_game, focus.object));
}

void RandomGame::aim(double dt)
{
    if (rarely(0.05))
        m_stick = rarely(0.6) ? Vec2() : Vec2(between(-1, 1), between(-0.4, 0.4));
    const Vec2 mouse = rarely(0.2) ? Vec2(between(-60, 60), between(-30, 30)) : Vec2();
    if (!m_aimsItself)
        must(jibarm_camera_look(m_game, mouse.x, mouse.y, m_stick.x, m_stick.y, dt));
    const jibarm_quat forced = m_engine.camera({30 * std::sin(m_time), 100 * m_time, 0});
    if (m_aimsItself || rarely(0.005))
        must(jibarm_camera_set_aim(m_game, &forced));
}

void RandomGame::request()
{
    const char *owner = rarely(0.5) ? "weapon" : "ability";
    const jibarm_vec3 origin = m_engine.point(m_position + Vec3(between(0, 900), 0, 0));
    if (rarely(0.3))
        must(jibarm_camera_set_action(m_game, any(JIBARM_NAMES_ACTIONS), rarely(0.4)));
    if (rarely(0.03))
        must(jibarm_camera_set_parameter(m_game, any(JIBARM_NAMES_PARAMETERS), rarely(0.5) ? 0 : between(0, 200)));
    if (rarely())
        must((rarely(0.5) ? jibarm_camera_add_tag : jibarm_camera_remove_tag)(m_game, "Status.Wet"));
    if (rarely())
        must(jibarm_camera_set_override(m_game, owner, any(JIBARM_NAMES_MODES)));
    if (rarely(0.06))
        must(jibarm_camera_clear_override(m_game, owner));
    if (const char *shake = any(JIBARM_NAMES_SHAKES); shake && rarely(0.04))
        must(rarely(0.5) ? jibarm_camera_play_shake(m_game, shake, between(0, 2), rarely(0.5) ? &origin : nullptr)
                         : jibarm_camera_stop_shake(m_game, shake, rarely(0.5)));
    if (const char *modifier = any(JIBARM_NAMES_MODIFIERS); modifier && rarely())
        must(rarely(0.5) ? jibarm_camera_start_modifier(m_game, modifier)
                         : jibarm_camera_stop_modifier(m_game, modifier, rarely(0.5)));
    if (const char *level = any(JIBARM_NAMES_LEVELS); level && rarely(0.005))
        must(jibarm_camera_set_level(m_game, level));
    if (rarely(0.005))
        must(jibarm_camera_set_reduced_motion(m_game, rarely(0.5)));
}

void RandomGame::moveSubject(double dt)
{
    jibarm_subject &subject = m_game.subject;
    const bool jumps = rarely(0.008);
    m_heading += jumps ? between(-180, 180) : between(-200, 240) * dt;
    const Vec3 velocity = axesOf({0, m_heading, 0}).forward * (std::sin(m_time) > -0.7 ? 450.0 : 0.0);
    m_position = jumps ? Vec3(between(0, 2000), between(-900, 900), 90) : m_position + velocity * dt;
    if (rarely())
        subject.on_ground = !subject.on_ground;
    if (rarely())
        subject.half_height = rarely(0.5) ? 0 : 60 / m_engine.unit();
    if (rarely())
        subject.radius = rarely(0.5) ? 0 : 30 / m_engine.unit();
    if (rarely(0.02))
        subject.platform = m_random() % 3;
    if (rarely(0.005))
        subject.up = m_engine.offset(rarely(0.5) ? Vec3() : Vec3(between(-1, 1), between(-1, 1), between(-1, 1)));
    subject.position = m_engine.point(m_position + worldUp * (subject.on_ground ? 0.0 : 50.0));
    subject.rotation = m_engine.subject({0, m_heading, 0});
    subject.velocity = m_engine.offset(velocity * 0.9);
    subject.platform_position = m_engine.point({100 * m_time, 500.0 * double(subject.platform), 0});
    subject.platform_rotation = m_engine.subject({0, 40 * m_time, 0});

    m_lostFrames = rarely(0.003) ? 10 : std::max(0, m_lostFrames - 1);
    if (m_lostFrames > 0)
        must(jibarm_camera_clear_subject(m_game));
    else
        must(jumps ? jibarm_camera_teleport(m_game, &subject, rarely(0.5))
                   : jibarm_camera_set_subject(m_game, &subject));
}

void RandomGame::moveSockets()
{
    // Each is missing for a while, so that the capsule has its turn.
    double phase = 2 * m_time;
    for (const char *name : m_names[JIBARM_NAMES_SOCKETS]) {
        const jibarm_vec3 position =
            m_engine.point(m_position + Vec3(between(-9, 9), between(-9, 9), 30 + 40 * std::sin(++phase)));
        if (rarely(0.8))
            must(std::sin(phase) < -0.8 ? jibarm_camera_clear_socket(m_game, name)
                                        : jibarm_camera_set_socket(m_game, name, &position));
    }
    if (rarely())
        must(jibarm_camera_set_socket(m_game, "unfollowed", &m_game.subject.position));
}

void RandomGame::moveTargets()
{
    jibarm_target target = initialized(jibarm_target_init);
    target.position = m_engine.point({500, 300 * std::sin(m_time), 200});
    target.rotation = m_engine.camera({-20, 50 * m_time, 5});
    target.fov = m_engine.fov(70 + 10 * std::sin(m_time), 16.0 / 9);
    must(jibarm_camera_set_target(m_game, "crane", &target, nullptr));
    target.rotation = m_engine.subject({0, 30 * m_time, 0});
    target.teleported = rarely();
    must(jibarm_camera_set_target(m_game, "friend", &target, m_names[JIBARM_NAMES_MODES][0]));

    jibarm_blend blend = initialized(jibarm_blend_init);
    blend.time = between(0, 0.5);
    blend.shape = int(m_random() % 6);
    blend.lock = rarely(0.3);
    if (rarely(0.03))
        must(jibarm_camera_look_through(m_game, rarely(0.8) ? "player" : rarely(0.5) ? "crane" : "friend", &blend));
    if (rarely(0.002))
        must(jibarm_camera_remove_target(m_game, "crane"));

    jibarm_focus focus = initialized(jibarm_focus_init);
    for (double &weight : m_weights) {
        if (rarely(0.01))
            weight = rarely(0.7) ? 0 : between(0.5, 2);
        focus.object = 1000 + (&weight - m_weights.data());
        focus.position = m_engine.point({600 + 100 * std::sin(m_time), 400.0 * double(focus.object % 3) - 400, 100});
        focus.radius = 50 / m_engine.unit();
        focus.weight = weight;
        must(jibarm_camera_set_focus(m_game, &focus));
    }
    if (rarely(0.01))
        must(jibarm_camera_set_lock(m_game, rarely(0.5) ? 0 : 1001));
}

} // namespace jibarm::test
