#include "editor/preview/Preview.h"

#include "runtime/fields/Codec.h"

namespace jibarm {

namespace {

constexpr const char *editorOwner = "editor";

} // namespace

Preview::Preview(Document &document, QObject *parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::changed, this, &Preview::followDocument);
    connect(&document, &Document::selectionChanged, this, &Preview::followSelection);
    connect(&m_levels, &LevelLoader::levelChanged, this, &Preview::followLevel);
    connect(&m_clock, &PreviewClock::frameDue, this, [this](double dt) {
        if (isLevelSettled() || m_takeId.empty())
            advance(dt);
    });
    followDocument();
}

const Take *Preview::chosenTake() const
{
    const std::vector<Take> &takes = m_document.lastGood().takes;
    const auto found = std::find_if(takes.begin(), takes.end(), [&](const Take &take) { return take.id == m_takeId; });
    return found == takes.end() ? nullptr : &*found;
}

Take Preview::takeWithTargets() const
{
    Take take = chosenTake() ? *chosenTake() : Take();
    for (Entry<TakeTarget> target : m_droppedTargets) {
        target.key.index = int(take.targets.size()) + 1;
        target.value.mode.index = m_document.lastGood().symbols.find(NameKind::Mode, target.value.mode.name);
        if (take.targets.size() < maxTargets)
            take.targets.push_back(target);
    }
    return take;
}

void Preview::followDocument()
{
    const Compiled &project = m_document.lastGood();
    if (!project.cameras)
        return;
    const Take *take = chosenTake();
    if (!take && !m_takeId.empty())
        return playTake({});
    if (m_playtest) {
        m_playtest->setCameras(project.cameras, takeWithTargets());
        emit advanced();
    } else {
        restart();
    }
    m_levels.request(project.level(take ? take->level.name : ""), project.cameras->project.character);
    showSelectedMode();
    refresh();
    emit setupChanged();
}

void Preview::followLevel(bool samePlace)
{
    if (!m_takeId.empty())
        return restart();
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
    const std::shared_ptr<const CameraSet> &cameras = m_document.lastGood().cameras;
    if (!cameras)
        return;
    m_droppedTargets.clear();
    m_overridingMode.clear();
    Playtest fresh(cameras, {m_levels.level(), m_levels.settings().colorScale}, takeWithTargets(), m_screenAspect);
    if (m_playtest) {
        const Camera &old = m_playtest->camera();
        const Symbols &names = old.assets().symbols;
        for (int i = 0; i < int(names.parameters().size()); ++i) {
            fresh.camera().rig().parameters().force(cameras->symbols.translate(NameKind::Parameter, i, names),
                                                    old.rig().parameters().forced(i));
        }
    }
    m_playtest = std::move(fresh);
    emit advanced();
    showSelectedMode();
    refresh();
    emit setupChanged();
}

void Preview::playTake(const std::string &id)
{
    m_takeId = id;
    if (!chosenTake())
        m_takeId.clear();
    restart();
    followDocument();
}

void Preview::play(double time)
{
    const View before = m_playtest->camera().view();
    m_playtest->advanceTo(time);
    const View &after = m_playtest->camera().view();
    const Rotation turn = wrapped(after.rotation - before.rotation);
    const double change = glm::distance(after.position, before.position) + std::abs(after.fov - before.fov) +
                          glm::length(Vec3(turn.pitch, turn.yaw, turn.roll));
    if (change > 1e-3 || m_playing || !m_takeId.empty())
        m_clock.wake();
    emit advanced();
}

void Preview::advance(double dt)
{
    if (!m_playtest)
        return;
    const double end = m_takeId.empty() ? HUGE_VAL : m_playtest->take().duration;
    if (dt > 0 && m_playtest->time() >= end)
        restart();
    else
        play(std::min(m_playtest->time() + dt, end));
}

void Preview::refresh()
{
    if (!m_playtest)
        return;
    if (m_clock.isPaused())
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
    const bool shows =
        m_showSelected == ShowSelected::Always || (m_showSelected == ShowSelected::UntilPlayed && !m_playing);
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
    m_playtest->fire({.mode = {mode, camera.assets().symbols.find(NameKind::Mode, mode)},
                      .owner = editorOwner,
                      .clear = editorOwner});
    m_clock.wake();
    advance(0);
    // While paused, the blend to it would never end.
    if (const int after = camera.rig().stack().top(); m_clock.isPaused() && after != before)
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

void Preview::setControl(const std::string &control, bool down)
{
    TakeEvent event;
    (down ? event.keyDown : event.keyUp) = control;
    if (m_playtest)
        m_playtest->fire(event);
    m_clock.wake();
}

void Preview::addMouse(const Vec2 &counts)
{
    if (m_playtest && !m_clock.isPaused())
        m_playtest->addMouse(counts);
}

void Preview::holdSticks(const Vec2 &move, const Vec2 &look)
{
    if (m_playtest)
        m_playtest->holdSticks(move, look);
}

void Preview::setScreenAspect(double aspect)
{
    if (std::exchange(m_screenAspect, aspect) != aspect && m_playtest) {
        m_playtest->camera().setScreenAspect(aspect);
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
    m_droppedTargets.push_back({{name}, target});
    m_playtest->setCameras(m_document.lastGood().cameras, takeWithTargets());
    emit advanced();
    emit setupChanged();
    return name;
}

QString Preview::fire(const Json &event)
{
    if (!m_playtest)
        return tr("The project has errors, so nothing is playing.");
    // As the only event of a take, it gets the checks that a file's events get.
    Json json = assetHeader(AssetKind::Take, editorOwner);
    json["duration"] = 1;
    json["events"] = Json::array({event});
    if (event.is_object())
        json["events"][0]["t"] = 0;
    const Asset asset{.kind = AssetKind::Take,
                      .id = editorOwner,
                      .json = std::make_shared<const Json>(json),
                      .text = std::make_shared<const std::string>(json.dump())};
    Diagnostics problems;
    const Take take = compileTake(asset, symbols(), problems);
    for (const Diagnostic &problem : problems) {
        if (problem.severity == Severity::Error)
            return QString::fromStdString(problem.message).remove("events[0].");
    }
    for (const TakeEvent &checked : take.events)
        m_playtest->fire(checked);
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
    Parameters &parameters = camera.rig().parameters();
    if (parameters.forced(index) || index == SpeedParameter || index == ModeTimeParameter)
        parameters.force(index, value);
    else if (index == PitchParameter)
        camera.setControlRotation({value, camera.controlRotation().yaw, 0});
    else
        parameters.set(index, value);
    refresh();
}

void Preview::force(const std::string &name, std::optional<double> value)
{
    if (m_playtest)
        m_playtest->camera().rig().parameters().force(parameterIndex(name), value);
    refresh();
}

} // namespace jibarm
