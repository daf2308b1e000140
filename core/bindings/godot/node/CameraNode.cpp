#include "bindings/godot/node/CameraNode.h"

namespace jibarm::godot {

namespace {

constexpr std::chrono::duration<double> refreshInterval(0.5);
constexpr double reloadEaseTime = 0.3;
/// After whatever moves the subject.
constexpr int latePriority = 1000;
constexpr const char *modeOwner = "node";

std::vector<const CameraNode *> camerasInTree;

} // namespace

CameraNode::CameraNode(Variant self) : Node(std::move(self))
{
    this->self().call("set_process_priority"_n, latePriority);
    this->self().call("set_physics_process_priority"_n, latePriority);
}

void CameraNode::changed()
{
    m_hasChanged = true;
    if (self().call("is_inside_tree"_n) && isInEditor()) {
        refreshBundle();
        self().call("update_configuration_warnings"_n);
    } else if (m_isPlaying && m_runtime && settings.mode != m_acceptedMode) {
        refreshBundle();
        refuseUnknownMode();
    }
}

void CameraNode::notify(Notice notice)
{
    switch (notice) {
    case Notice::EnterTree:
        m_isPlaying = !isInEditor();
        m_tree = self().call("get_tree"_n);
        m_viewport = self().call("get_viewport"_n);
        m_window = self().call("get_window"_n);
        if (m_isPlaying)
            m_window.call("connect"_n, "window_input"_n, self().get("_take_input"_n));
        m_lastStep = Clock::now();
        camerasInTree.push_back(this);
        break;
    case Notice::Ready:
        self().call("set_process"_n, true);
        self().call("set_physics_process"_n, m_isPlaying);
        // As the subject's child it would be dragged along between updates.
        if (m_isPlaying)
            self().call("set_as_top_level"_n, true);
        break;
    case Notice::ExitTree:
        if (m_isPlaying)
            m_window.call("disconnect"_n, "window_input"_n, self().get("_take_input"_n));
        listenForIdleFrames(false);
        if (m_link) {
            // Ending the editor's requests may ask the physics, which need not answer now.
            jibarm_camera_set_collision(m_runtime.get(), nullptr, nullptr, nullptr);
            m_link.reset();
            m_physics->lendTo(m_runtime.get());
            m_bundle.setHeld(false);
        }
        m_input.release();
        m_fade.restore(self());
        std::erase(camerasInTree, this);
        break;
    case Notice::Process:
    case Notice::PhysicsProcess:
        if (m_hasChanged || m_sinceRefresh > refreshInterval.count() || Clock::now() - m_lastRefresh > refreshInterval)
            applySettings();
        if (m_isPlaying && m_runtime && m_stepsWithPhysics == (notice == Notice::PhysicsProcess)) {
            const Name &getStep =
                notice == Notice::Process ? "get_process_delta_time"_n : "get_physics_process_delta_time"_n;
            step(self().call(getStep).to<double>());
            if (m_link)
                m_link->send();
        }
        break;
    }
}

jibarm_camera *CameraNode::runtime()
{
    if (m_hasChanged)
        applySettings();
    return m_runtime.get();
}

void CameraNode::refreshBundle()
{
    m_lastRefresh = Clock::now();
    const bool isNew = m_bundle.refresh(settings.bundle);
    const bool hasNews = std::exchange(m_toldProblem, m_bundle.problem()) != m_bundle.problem();
    if (isInEditor()) {
        if (isNew) {
            m_runtime.reset();
            createRuntime();
            self().call("notify_property_list_changed"_n);
        }
        // Godot does not ask again when a node of the subject is added or renamed.
        const std::vector<std::string> missing = missingSockets();
        if (std::exchange(m_toldMissing, missing) != missing || isNew || hasNews)
            self().call("update_configuration_warnings"_n);
        return;
    }
    if (hasNews && !m_bundle.problem().empty())
        reportError(self(), m_bundle.problem());
    if (const char *warnings = "";
        isNew && jibarm_bundle_get_warnings(m_bundle.get(), &warnings) == JIBARM_OK && *warnings)
        reportWarning(self(), warnings);
    if (isNew && !m_runtime)
        createRuntime();
    else
        m_hasNewBundle = m_hasNewBundle || isNew;
}

void CameraNode::createRuntime()
{
    jibarm_camera_options options = initialized(jibarm_camera_options_init);
    options.space = JIBARM_SPACE_GODOT;
    options.max_focuses = 256;
    if (const Variant root = settings.levelRoot; root && root.call("is_inside_tree"_n)) {
        const auto placement = root.call("get_global_transform"_n).to<Transform3D>();
        const jibarm_quat rotation = rotationOf(placement);
        jibarm_angles angles{};
        jibarm_rotation_to_angles(JIBARM_SPACE_GODOT, 0, &rotation, &angles);
        options.level_origin = toJibarm(placement.origin);
        options.level_yaw = angles.yaw;
    }
    jibarm_camera *camera = nullptr;
    if (jibarm_camera_create(m_bundle.get(), &options, &camera) != JIBARM_OK)
        return reportError(self(), jibarm_last_error());
    m_runtime.reset(camera);
    if (isInEditor())
        return;
    m_physics.emplace([this](const std::string &name) {
        jibarm_mark mark = JIBARM_MARK_NONE;
        jibarm_bundle_get_mark(m_bundle.get(), settings.level.c_str(), name.c_str(), &mark);
        return mark;
    });
    m_physics->lendTo(camera);
    m_sockets.bind(camera, m_bundle.names(JIBARM_NAMES_SOCKETS));
    jibarm_camera_set_modifier_callbacks(camera, modifyView, nullptr, this);
    for (const auto &[name, value] : m_parameters)
        applyParameter(name, value);
}

void CameraNode::applySettings()
{
    m_hasChanged = false;
    m_sinceRefresh = 0;
    refreshBundle();
    if (!m_runtime || isInEditor())
        return;
    refuseUnknownMode();
    // A bundle that the next step takes may be the first to have them.
    if (!m_hasNewBundle)
        applyNames();
    ask(jibarm_camera_set_debug, settings.debug);
    m_input.bind(m_bundle.names(JIBARM_NAMES_ACTIONS), settings.actionPrefix);
    m_physics->forgetObjects();
    m_fade.rescan();
    m_sockets.rescan();
    m_hasChanged = !self().call("is_inside_tree"_n);
    if (m_hasChanged)
        return;
    chooseUpdate();
    applyLink();
}

void CameraNode::applyNames()
{
    if (std::exchange(m_appliedLevel, settings.level) != settings.level)
        ask(jibarm_camera_set_level, settings.level.c_str());
    if (std::exchange(m_appliedMode, settings.mode) == settings.mode)
        return;
    if (settings.mode.empty())
        ask(jibarm_camera_clear_override, modeOwner);
    else
        ask(jibarm_camera_set_override, modeOwner, settings.mode.c_str());
}

void CameraNode::takeUpBundle()
{
    applyNames();
    m_sockets.bind(m_runtime.get(), m_bundle.names(JIBARM_NAMES_SOCKETS));
    self().call("call_deferred"_n, "emit_signal"_n, "reloaded"_n);
}

bool CameraNode::accepts(jibarm_name_kind kind, const std::string &noun, const std::string &name) const
{
    const std::vector<const char *> names = m_bundle.names(kind);
    const bool isKnown = std::find(names.begin(), names.end(), name) != names.end();
    if (!isKnown)
        reportError(self(), "the export has no " + noun + " \"" + name + "\"");
    return isKnown;
}

bool CameraNode::acceptsMode(const std::string &mode) const
{
    return mode.empty() || accepts(JIBARM_NAMES_MODES, "mode", mode);
}

void CameraNode::refuseUnknownMode()
{
    if (settings.mode == m_acceptedMode || acceptsMode(settings.mode))
        m_acceptedMode = settings.mode;
    else
        settings.mode = m_acceptedMode;
}

std::vector<std::string> CameraNode::missingSockets() const
{
    const std::vector<const char *> names = m_bundle.names(JIBARM_NAMES_SOCKETS);
    if (names.empty() || !Variant(subjectNode()))
        return {};
    return SubjectSockets::missing(names, self(), SubjectReader(subjectNode()));
}

Handle CameraNode::subjectNode() const
{
    const Variant parent = self().call("get_parent"_n);
    const bool takesParent = settings.subject == Handle() && (parent.is("CharacterBody3D") || parent.is("RigidBody3D"));
    return takesParent ? parent.to<Handle>() : settings.subject;
}

void CameraNode::chooseUpdate()
{
    if (const Handle node = subjectNode(); node != m_subject.node() || !m_subject.hasShape()) {
        if (node != m_subject.node() && m_subject.node() != Handle())
            m_hasNewSubject = true;
        // Its body may have been added since.
        if (const SubjectReader found(node); node != m_subject.node() || found.body() != m_subject.body())
            m_subject = found;
    }
    const bool isThreaded = bool(Variant::singleton("ProjectSettings"_n)
                                     .call("get_setting_with_override"_n, "physics/3d/run_on_separate_thread"_n));
    const bool isInterpolated = bool(m_tree.call("is_physics_interpolation_enabled"_n));
    // Threaded physics answers only within its step. A body that is drawn in steps would judder in a smooth view.
    const bool withPhysics = isThreaded || settings.update == EachPhysicsStep ||
                             (settings.update == Automatic && m_subject.isPhysical() && !isInterpolated);
    m_interpolates = isInterpolated && !withPhysics;
    constexpr int on = 1;
    constexpr int off = 2;
    if (std::exchange(m_stepsWithPhysics, withPhysics) != withPhysics)
        self().call("set_physics_interpolation_mode"_n, withPhysics ? on : off);
    const auto renderer =
        Variant::singleton("RenderingServer"_n).call("get_current_rendering_method"_n).to<std::string>();
    m_hasTransparency = renderer == "forward_plus";
    m_canBlur = renderer != "gl_compatibility";
}

void CameraNode::lendPhysics()
{
    m_physics->beginFrame(self().call("get_world_3d"_n).call("get_direct_space_state"_n),
                          uint32_t(settings.collisionMask), m_subject.body());
}

void CameraNode::step(double dt)
{
    const Clock::time_point now = Clock::now();
    const double passed = std::chrono::duration<double>(now - std::exchange(m_lastStep, now)).count();
    const auto timeScale = m_engine.call("get_time_scale"_n).to<double>();
    const double realTime = timeScale > 0 ? dt / timeScale : std::min(passed, 0.1);
    if (m_tree.call("is_paused"_n))
        dt = 0;

    m_sinceRefresh += realTime;

    const Vector2 size = m_viewport.call("get_visible_rect"_n).to<Rect2>().size;
    if (const double aspect = std::clamp(double(size.x) / std::max(size.y, 1.0F), 0.01, 100.0); aspect != m_aspect)
        ask(jibarm_camera_set_aspect, m_aspect = aspect);
    lendPhysics();
    if (std::exchange(m_hasNewBundle, false) && ask(jibarm_camera_set_bundle, m_bundle.get(), reloadEaseTime))
        takeUpBundle();
    if (pollLink())
        receiveLink();
    if (!follow(dt) && m_deferred.empty())
        return;
    m_targets.feed(m_runtime.get(), self(), m_subject.body() != Handle() ? m_subject.body() : m_subject.node(), dt,
                   m_interpolates);
    m_cast.feed(m_runtime.get(), self(), m_roles, dt, m_interpolates);
    if (m_hasView && !m_hasShown && !settings.autoplay.empty())
        ask(jibarm_camera_play_sequence, settings.autoplay.c_str());
    for (const std::function<void()> &call : std::exchange(m_deferred, {}))
        call();
    m_input.feed(m_runtime.get(), settings, realTime);
    ask(jibarm_camera_update, dt);
    // Not sooner, or the take would begin with no view.
    if (m_hasView && std::exchange(m_keptSeconds, settings.keptSeconds) != settings.keptSeconds)
        ask(jibarm_camera_keep_recent, settings.keptSeconds, m_sockets.callsPerSecond(settings.keptSeconds));
    if (m_hasView)
        show();
    tellEvents();
}

bool CameraNode::follow(double dt)
{
    const std::optional<jibarm_subject> subject = m_subject.read(dt, m_interpolates);
    if (!subject) {
        ask(jibarm_camera_clear_subject);
        return m_hasShown;
    }
    if (const std::optional<bool> carries = std::exchange(m_teleportCarries, {}); carries || m_subject.hasJumped())
        ask(jibarm_camera_teleport, &*subject, carries.value_or(false));
    else
        ask(jibarm_camera_set_subject, &*subject);
    m_hasView = true;
    m_sockets.feed(m_runtime.get(), self(), m_subject, m_interpolates);
    if (std::exchange(m_hasNewSubject, false)) {
        ask(jibarm_camera_set_aim, &subject->rotation);
        ask(jibarm_camera_request, R"({"settle": true})");
    }
    if (std::exchange(m_wasCrouched, m_subject.isCrouched()) != m_subject.isCrouched())
        ask(jibarm_camera_set_choice, "stance", m_wasCrouched ? "crouch" : "stand");
    return true;
}

void CameraNode::lookThrough(Handle target, double time, const std::string &mode)
{
    if (!acceptsMode(mode))
        return;
    if (mode.empty() && target == m_subject.node())
        target = {};
    m_hasView = m_hasView || target != Handle();
    // A blend that opens a level needs a view to start from.
    if (time > 0 && !m_hasShown && ask(jibarm_camera_update, 0.0))
        tellEvents();
    jibarm_blend blend = initialized(jibarm_blend_init);
    blend.time = time;
    ask(jibarm_camera_look_through, m_targets.track(m_runtime.get(), Targets::Use::View, target, mode).c_str(), &blend);
}

void CameraNode::show()
{
    m_hasShown = true;
    const jibarm_view before = m_view;
    jibarm_camera_get_view(m_runtime.get(), &m_view);
    const jibarm_view &view = m_view;
    m_lens.show(self(), view, m_aspect);
    if (view.cut && m_stepsWithPhysics == true)
        self().call("reset_physics_interpolation"_n);
    const auto screenHeight = m_viewport.get("size"_n).get("y"_n).to<double>();
    m_lens.blur(self(), m_canBlur && settings.hasDepthOfField ? &view : nullptr,
                screenHeight * std::min(m_aspect / view.aspect, 1.0));

    const bool isCurrent = bool(self().call("is_current"_n));
    m_overlay.drawEffects(self(), isCurrent && settings.drawsEffects ? &view : nullptr, m_aspect);
    m_overlay.drawDebug(self(), settings.debug ? m_runtime.get() : nullptr, m_status);

    const auto isShowing = [](const CameraNode *camera) { return bool(camera->self().call("is_current"_n)); };
    const bool isShared =
        camerasInTree.size() > 1 && std::count_if(camerasInTree.begin(), camerasInTree.end(), isShowing) > 1;
    constexpr int lastLayer = 20;
    const auto index = int(std::find(camerasInTree.begin(), camerasInTree.end(), this) - camerasInTree.begin());
    m_fade.update(self(), m_subject.body() != Handle() ? m_subject.body() : m_subject.node(),
                  isCurrent && settings.fadesSubject ? view.subject_opacity : 1,
                  m_hasTransparency && !isShared ? 0 : lastLayer - index % lastLayer);
    if (view.underwater != before.underwater)
        self().call("emit_signal"_n, "underwater_changed"_n, view.underwater != 0);
}

void CameraNode::tellEvents()
{
    // A handler may call the camera, which could end the life of these names.
    std::vector<std::pair<jibarm_event_type, std::string>> events;
    for (const jibarm_event &event : readList(m_events, jibarm_camera_get_events, m_runtime.get()))
        events.emplace_back(event.type, event.name);
    m_occluders.swap(m_lastOccluders);
    readList(m_occluders, jibarm_camera_get_occluders, m_runtime.get());

    for (const auto &[type, name] : events) {
        static const std::map<jibarm_event_type, const char *> named{
            {JIBARM_EVENT_MODE_ACTIVATED, "mode_activated"},
            {JIBARM_EVENT_MODE_DEACTIVATED, "mode_deactivated"},
            {JIBARM_EVENT_STATE_ENTERED, "state_entered"},
            {JIBARM_EVENT_ACTION_PRESSED, "action_pressed"},
            {JIBARM_EVENT_ACTION_RELEASED, "action_released"},
            {JIBARM_EVENT_ZONE_ENTERED, "zone_entered"},
            {JIBARM_EVENT_ZONE_LEFT, "zone_left"},
            {JIBARM_EVENT_SHOT_STARTED, "shot_started"},
            {JIBARM_EVENT_SHOT_HELD, "shot_held"},
            {JIBARM_EVENT_CUE, "cue_reached"},
            {JIBARM_EVENT_SEQUENCE_ENDED, "sequence_ended"}};
        jibarm_network_report report = initialized(jibarm_network_report_init);
        if (const auto signal = named.find(type); signal != named.end())
            self().call("emit_signal"_n, signal->second, name);
        else if (type == JIBARM_EVENT_TARGET_REACHED)
            self().call("emit_signal"_n, "target_reached"_n, m_targets.reach(m_runtime.get(), name));
        else if (type == JIBARM_EVENT_NETWORK_REPORT && ask(jibarm_camera_get_network_report, &report))
            self().call("emit_signal"_n, "network_report"_n, toGodot(report.position), report.rotation);
        else if (type == JIBARM_EVENT_WARNING)
            reportWarning(self(), name);
    }

    const auto opacityIn = [](const std::vector<jibarm_occluder> &list, uint64_t object) {
        const auto found = std::find_if(list.begin(), list.end(), [&](const auto &o) { return o.object == object; });
        return found == list.end() ? 1 : found->opacity;
    };
    const auto tell = [&](uint64_t object, double opacity) {
        if (const Variant node = Handle{object}; node.is("Node3D"))
            self().call("emit_signal"_n, "occluder_faded"_n, node, opacity);
    };
    for (const jibarm_occluder &occluder : m_occluders) {
        if (occluder.opacity != opacityIn(m_lastOccluders, occluder.object))
            tell(occluder.object, occluder.opacity);
    }
    for (const jibarm_occluder &occluder : m_lastOccluders) {
        if (occluder.opacity < 1 && opacityIn(m_occluders, occluder.object) == 1)
            tell(occluder.object, 1);
    }
}

} // namespace jibarm::godot
