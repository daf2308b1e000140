#include "editor/preview/Preview.h"

#include "editor/preview/Stillness.h"
#include "editor/preview/TakeDeck.h"
#include "editor/preview/TakeRecorder.h"
#include "runtime/fields/Codec.h"
#include "runtime/input/Sticks.h"

namespace jibarm {

namespace {

constexpr const char *editorOwner = "editor";

/// The part of an event that a recording must begin with, when it was fired before.
Json lastingPart(Json event)
{
    for (const char *passing : {"set", "shake", "scale", "at", "stopShake", "blend", "fade", "fovOffset", "press",
                                "release", "keyDown", "keyUp", "teleport"})
        event.erase(passing);
    return event;
}

} // namespace

Preview::Preview(Document &document, QObject *parent)
    : QObject(parent), m_document(document), m_deck(std::make_unique<TakeDeck>()),
      m_droppedTargets(std::make_shared<const Map<TakeTarget>>())
{
    connect(&document, &Document::changed, this, &Preview::followDocument);
    connect(&document, &Document::selectionChanged, this, &Preview::followSelection);
    connect(&m_levels, &LevelLoader::levelChanged, this, &Preview::followLevel);
    connect(&m_levels, &LevelLoader::stateChanged, this, &Preview::replayTake);
    connect(&m_clock, &PreviewClock::frameRateChanged, this, &Preview::replayTake);
    connect(&m_clock, &PreviewClock::frameDue, this, [this](double dt) {
        if (isLevelSettled() || m_takeId.empty())
            advance(dt);
    });
    connect(&m_clock, &PreviewClock::aboutToRest, this, [this] {
        if (m_playtest && (isInUse() || !wouldStayStill(*m_playtest)))
            m_clock.wake();
    });
    const auto snapToFrame = [this] { seek(m_soughtTime.value_or(m_playtest->time())); };
    connect(m_deck.get(), &TakeDeck::replayed, this, snapToFrame);
    connect(&m_clock, &PreviewClock::pausedChanged, this, [this, snapToFrame](bool paused) {
        if (paused && m_deck->replay())
            snapToFrame();
    });
    followDocument();
}

Preview::~Preview() = default;

void Preview::followDocument()
{
    const Compiled &project = m_document.lastGood();
    if (!project.cameras)
        return;
    // An open take would stay in its own level, and hide the one that was just chosen.
    const bool hasOtherLevel = std::exchange(m_projectLevel, project.projectLevel) != project.projectLevel;
    if (!m_takeId.empty() && (hasOtherLevel || !followTake()))
        leaveTake();
    if (isRecording())
        recordMovedDummies();
    if (m_playtest) {
        m_playtest->setCameras(project.cameras, takeWithTargets());
        emit advanced();
    } else {
        restart();
    }
    requestLevel();
    replayTake();
    showSelectedMode();
    refresh();
    emit setupChanged();
}

void Preview::followLevel(bool samePlace)
{
    // A take cannot change its level halfway. The loader is still at work, so the recording ends a moment later.
    if (isRecording())
        return QTimer::singleShot(0, this, &Preview::stopRecording);
    if (!m_takeId.empty()) {
        m_soughtTime = m_soughtTime.value_or(samePlace ? m_playtest->time() : 0);
        m_playtest = conditions().start(m_document.lastGood().cameras, m_take);
        emit advanced();
        return;
    }
    const std::shared_ptr<const Level> &level = m_levels.level();
    const Scenery scenery{level, m_levels.settings().colorScale};
    if (samePlace) {
        const CharacterState state = m_playtest->characterState();
        m_playtest->setScenery(scenery, state.feet, state.yaw);
    } else {
        const double yaw = level ? level->spawnYaw() : 0;
        m_playtest->setScenery(scenery, level ? level->spawn() : Vec3(), yaw);
        m_playtest->camera().setControlRotation({m_playtest->camera().controlRotation().pitch, yaw, 0});
    }
    refresh();
}

void Preview::restart()
{
    stopRecording();
    const std::shared_ptr<const CameraSet> &cameras = m_document.lastGood().cameras;
    if (!cameras)
        return;
    if (!m_droppedTargets->empty())
        m_droppedTargets = std::make_shared<const Map<TakeTarget>>();
    m_overridingMode.clear();
    m_standingRequests.clear();
    m_playtest = conditions().start(cameras, m_take);
    emit advanced();
    replayTake();
    seek(m_deck->playedRange(m_take.duration).start);
    showSelectedMode();
    refresh();
    emit setupChanged();
}

void Preview::play(double time)
{
    const View before = m_playtest->camera().view();
    m_playtest->advanceTo(time);
    m_deck->advancePinned(m_takeId.empty() ? 0 : time);
    noteFrame(before);
}

void Preview::noteFrame(const View &before)
{
    const View &after = m_playtest->camera().view();
    const Rotation turn = wrapped(after.rotation - before.rotation);
    const double change = glm::distance(after.position, before.position) + std::abs(after.fov - before.fov) +
                          glm::length(Vec3(turn.pitch, turn.yaw, turn.roll));
    if (change > 1e-3 || isInUse())
        m_clock.wake();
    emit advanced();
}

void Preview::advance(double dt)
{
    if (!m_playtest)
        return;
    if (dt > 0 && isRecording()) {
        m_recorder->play(*m_playtest, dt, [this] { noteFrame({}); });
        if (m_recorder->time() >= TakeRecorder::longestRecording)
            stopRecording();
    } else if (isRecording()) {
        // A replay updates the camera once for all of a frame's events, so they wait for the next frame here too.
        emit advanced();
    } else if (dt > 0 && !m_takeId.empty()) {
        advanceTake(dt);
    } else {
        play(m_playtest->time() + dt);
    }
}

void Preview::refresh()
{
    if (!m_playtest)
        return;
    if (m_clock.isPaused() && m_takeId.empty() && !isRecording())
        m_playtest->camera().rig().settle();
    m_clock.wake();
    advance(0);
}

void Preview::followSelection()
{
    showSelectedMode();
    advance(0);
}

std::string Preview::modeToShow() const
{
    const Asset *selected = m_document.asset(m_document.selection().asset);
    const bool shows = m_showSelected == ShowSelected::Always ||
                       (m_showSelected == ShowSelected::UntilPlayed && !m_playing && !isRecording());
    if (!shows || !m_takeId.empty() || !selected || selected->kind != AssetKind::Mode)
        return {};
    // A mode that shows anyway needs no override, which would only keep the parameters from changing it.
    Playtest unforced = *m_playtest;
    unforced.fire({.clear = editorOwner});
    unforced.advanceTo(unforced.time());
    const int mode = unforced.camera().assets().symbols.find(NameKind::Mode, selected->id);
    const bool showsAnyway = mode == unforced.camera().rig().stack().top() && m_showSelected != ShowSelected::Always;
    return mode < 0 || showsAnyway ? "" : selected->id;
}

void Preview::showSelectedMode()
{
    if (!m_playtest)
        return;
    const std::string mode = modeToShow();
    if (std::exchange(m_overridingMode, mode) == mode)
        return;
    Camera &camera = m_playtest->camera();
    const int before = camera.rig().stack().top();
    apply({.mode = {mode, camera.assets().symbols.find(NameKind::Mode, mode)},
           .owner = editorOwner,
           .clear = editorOwner});
    m_clock.wake();
    advance(0);
    // While paused, the blend to it would never end.
    if (const int after = camera.rig().stack().top(); m_clock.isPaused() && after != before && !isRecording())
        camera.update(camera.assets().blendBetween(before, after).time);
    emit setupChanged();
}

void Preview::setShowSelected(ShowSelected when)
{
    m_showSelected = when;
    followSelection();
}

void Preview::setPlaying(bool playing)
{
    if (std::exchange(m_playing, playing) == playing)
        return;
    if (playing && !m_takeId.empty())
        playTake({});
    if (playing)
        m_clock.setPaused(false);
    followSelection();
}

void Preview::apply(const TakeEvent &event)
{
    if (isRecording())
        m_recorder->addEvent(event);
    // A take's first frame is settled with its first events applied, so the recording's must be too.
    if (isRecording() && m_recorder->time() == 0)
        begin(m_recorder->fields(*m_droppedTargets));
    else
        m_playtest->fire(event);
}

void Preview::setControl(const std::string &control, bool down)
{
    if (down)
        m_heldControls.insert(control);
    else
        m_heldControls.erase(control);
    TakeEvent event;
    (down ? event.keyDown : event.keyUp) = control;
    if (m_playtest && m_takeId.empty() && !control.empty())
        apply(event);
    m_clock.wake();
}

void Preview::addMouse(const Vec2 &counts)
{
    if (!m_playtest || m_clock.isPaused() || !m_takeId.empty())
        return;
    if (isRecording())
        m_recorder->addMouse(counts);
    else
        m_playtest->addMouse(counts);
    m_clock.wake();
}

void Preview::holdSticks(const Vec2 &move, const Vec2 &look)
{
    if (isRecording())
        m_recorder->holdSticks(move, look);
    else if (m_playtest && m_takeId.empty())
        m_playtest->holdSticks(move, look);
}

void Preview::setScreenAspect(double aspect)
{
    if (std::exchange(m_screenAspect, aspect) != aspect && m_playtest) {
        m_playtest->camera().setScreenAspect(aspect);
        replayTake();
        m_clock.wake();
        advance(0);
    }
}

Symbols Preview::symbols() const
{
    Symbols symbols = symbolsForTake({}, m_document.lastGood().symbols);
    if (m_playtest) {
        for (const Entry<TakeTarget> &target : m_playtest->take().targets)
            symbols.declare(NameKind::Target, target.key.name);
    }
    return symbols;
}

std::string Preview::dropTarget(const std::string &stem, const TakeTarget &target)
{
    if (!m_playtest || m_playtest->take().targets.size() >= maxTargets)
        return {};
    const Symbols taken = symbols();
    std::string name;
    for (int number = 1; name.empty() || taken.find(NameKind::Target, name) >= 0; ++number)
        name = stem + std::to_string(number);
    Map<TakeTarget> targets = *m_droppedTargets;
    targets.push_back({{name}, target});
    if (isRecording())
        targets.back().value.appears = m_recorder->keyTime();
    m_droppedTargets = std::make_shared<const Map<TakeTarget>>(std::move(targets));
    m_playtest->setCameras(m_document.lastGood().cameras, takeWithTargets());
    replayTake();
    m_clock.wake();
    emit advanced();
    emit setupChanged();
    return name;
}

QString Preview::fire(const Json &event)
{
    if (!m_playtest)
        return tr("The project has errors, so nothing is playing.");
    // As the only event of a take, it gets the checks that a file's events get.
    Json timed = event;
    if (event.is_object())
        timed["t"] = 0;
    QString problem;
    const std::optional<Take> take =
        checkedTake(looseTake(editorOwner, {{"duration", 1}, {"events", Json::array({timed})}}), symbols(), problem);
    if (!take)
        return problem.remove("events[0].");
    for (const TakeEvent &checked : take->events)
        apply(checked);
    if (Json lasting = lastingPart(event); !lasting.empty() && m_takeId.empty())
        m_standingRequests.push_back(std::move(lasting));
    m_clock.wake();
    advance(0);
    return {};
}

int Preview::parameterIndex(const std::string &name) const
{
    return m_playtest ? m_playtest->camera().assets().symbols.find(NameKind::Parameter, name) : -1;
}

std::optional<double> Preview::parameter(const std::string &name) const
{
    const int index = parameterIndex(name);
    if (!m_playtest || index < 0)
        return std::nullopt;
    const Camera &camera = m_playtest->camera();
    return camera.rig().inputs(camera.controlRotation()).parameter(index);
}

void Preview::drive(const std::string &name, double value)
{
    const int index = parameterIndex(name);
    if (!m_playtest || index < 0)
        return;
    Camera &camera = m_playtest->camera();
    const bool isWorkedOut = index == SpeedParameter || index == ModeTimeParameter;
    if (!isRecording() && (isWorkedOut || m_forced.contains(name)))
        return force(name, value);
    if (isRecording() && index == PitchParameter) {
        // A recorded take aims only through input.
        const double perCount = mouseTurn({0, 1}, camera.assets().project.input.mouse).pitch;
        if (perCount != 0)
            m_recorder->setMouse({0, (value - camera.controlRotation().pitch) / perCount});
    } else if (index == PitchParameter) {
        camera.setControlRotation({value, camera.controlRotation().yaw, 0});
    } else if (!isWorkedOut && isSane(value)) {
        const Parameter &parameter = camera.assets().symbols.parameters()[index];
        apply({.set = {{{name, index}, parameter.scalarOf(parameter.confine(value))}}});
    }
    refresh();
}

void Preview::force(const std::string &name, std::optional<double> value)
{
    // A take cannot hold a lock, so a recording gets the value alone.
    if (isRecording())
        return value ? drive(name, *value) : void();
    if (!m_playtest || m_playtest->camera().rig().parameters().force(parameterIndex(name), value) != Status::Ok)
        return;
    if (value)
        m_forced[name] = *value;
    else
        m_forced.erase(name);
    replayTake();
    refresh();
}

} // namespace jibarm
