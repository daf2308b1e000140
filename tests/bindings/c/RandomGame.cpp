#include "RandomGame.h"

// Arguments are evaluated in no set order, but in one order for one program, which is all that a comparison needs.

namespace jibarm::test {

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
    moveSubject(dt);
    must(jibarm_camera_update(m_game, dt));
    return dt;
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
