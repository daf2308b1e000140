#include "editor/preview/Preview.h"
#include "runtime/input/Sticks.h"

// What the user and the panels ask of the preview's game.

namespace jibarm {

namespace {

constexpr const char *editorOwner = "editor";

} // namespace

std::string Preview::modeToShow() const
{
    const Asset *selected = m_document.asset(m_document.selection().asset);
    const bool shows = m_showSelected == ShowSelected::Always ||
                       (m_showSelected == ShowSelected::UntilPlayed && !m_hasPlayer && !isRecording());
    if (!shows || isTakeOpen() || !selected || selected->kind != AssetKind::Mode)
        return {};
    // A game is always being played.
    if (watched())
        return m_showSelected == ShowSelected::Always ? selected->id : "";
    // A mode that shows anyway needs no override, which would only keep the parameters from changing it.
    Playtest unforced = *m_playtest;
    unforced.fire({requests::Clear{editorOwner}});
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
        return advance(0);
    if (watched()) {
        apply({mode.empty() ? Request(requests::Clear{editorOwner}) : requests::Override{mode, editorOwner}});
        return emit setupChanged();
    }
    Camera &camera = m_playtest->camera();
    const int before = camera.rig().stack().top();
    // Beginning a sequence is what brings on the stand-ins for its roles.
    const int shown = camera.assets().symbols.find(NameKind::Mode, mode);
    if (const Sequence *sequence = shown < 0 || isRecording() ? nullptr : sequenceForShowing(camera.assets(), shown))
        apply({requests::PlaySequence{sequence->id}, requests::StopSequence()});
    apply({mode.empty() ? Request(requests::Clear{editorOwner}) : requests::Override{mode, editorOwner}});
    m_clock.wake();
    advance(0);
    // While paused, the blend to it would never end.
    if (const int after = camera.rig().stack().top(); m_clock.isPaused() && after != before && !isRecording())
        camera.update(camera.rig().stack().layers()[0].blend.time);
    emit setupChanged();
}

void Preview::setShowSelected(ShowSelected when)
{
    m_showSelected = when;
    showSelectedMode();
}

void Preview::setPlaying(bool playing)
{
    // The gamepad that plays a linked game must not take the preview from it.
    if ((playing && watched()) || std::exchange(m_hasPlayer, playing) == playing)
        return;
    if (playing && isTakeOpen())
        playTake({});
    if (playing)
        m_clock.setPaused(false);
    showSelectedMode();
}

std::string Preview::apply(const Requests &requests)
{
    if (const std::shared_ptr<LiveGame> game = watched()) {
        const bool isSent = std::ranges::all_of(requests, [&](const Request &request) { return game->ask(request); });
        return isSent ? "" : tr("%1 is no longer linked.").arg(game->name()).toStdString();
    }
    std::string problem = m_playtest->fire(requests);
    if (isRecording())
        recorder()->addEvent(requests);
    redoFirstFrame();
    return problem;
}

void Preview::redoFirstFrame()
{
    if (isRecording() && recorder()->time() == 0)
        m_playtest = conditions().start(m_document.lastGood().cameras, recorder()->recorded());
}

void Preview::setControl(const std::string &control, bool down)
{
    if (m_playtest && !isTakeOpen() && !watched() && !control.empty())
        apply({down ? Request(requests::KeyDown{control}) : requests::KeyUp{control}});
    m_clock.wake();
}

void Preview::addMouse(const Vec2 &counts)
{
    if (!m_playtest || m_clock.isPaused())
        return;
    if (isRecording())
        recorder()->addMouse(counts);
    else if (isFree())
        m_playtest->addMouse(counts);
    m_clock.wake();
}

void Preview::holdSticks(const Vec2 &move, const Vec2 &look)
{
    if (isRecording())
        recorder()->holdSticks(move, look);
    else if (m_playtest && isFree())
        m_playtest->holdSticks(move, look);
}

void Preview::setScreenAspect(std::optional<double> aspect)
{
    if (std::exchange(m_conditions.screenAspect, aspect) != aspect && m_playtest && !watched()) {
        // The take's own comes with its replay.
        if (aspect)
            m_playtest->insist(requests::Aspect{*aspect});
        redoFirstFrame();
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
        for (const Targets::Slot &slot : m_playtest->camera().director().targets().all()) {
            if (slot.target)
                symbols.declare(NameKind::Target, slot.name.text());
        }
    }
    return symbols;
}

std::string Preview::dropTarget(const std::string &stem, const TakeTarget &target)
{
    if (!m_playtest || watched() || m_playtest->take().targets.size() >= maxTargets)
        return {};
    const Symbols taken = symbols();
    std::string name;
    for (int number = 1; name.empty() || taken.find(NameKind::Target, name) >= 0; ++number)
        name = stem + std::to_string(number);
    Map<TakeTarget> targets = *m_conditions.droppedTargets;
    targets.push_back({{name}, target});
    if (isRecording())
        targets.back().value.appears = recorder()->time();
    m_conditions.droppedTargets = std::make_shared<const Map<TakeTarget>>(std::move(targets));
    useLatestCameras();
    replayTake();
    m_clock.wake();
    emit advanced();
    emit setupChanged();
    return name;
}

QString Preview::fire(const Requests &requests)
{
    if (!m_playtest)
        return tr("The project has errors, so nothing is playing.");
    const std::string problem = requests.empty() ? "" : apply(requests);
    m_clock.wake();
    advance(0);
    return QString::fromStdString(problem);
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
    if ((index != PitchParameter && camera.assets().symbols.parameters()[index].isMeasured) ||
        camera.rig().parameters().forced(index) || watched())
        return force(name, value);
    if (isRecording() && index == PitchParameter) {
        // A recorded take aims only through input.
        const double perCount = mouseTurn({0, 1}, camera.assets().project.input.mouse).pitch;
        if (perCount != 0)
            recorder()->setMouse({0, (value - camera.controlRotation().pitch) / perCount});
    } else if (index == PitchParameter) {
        camera.setControlRotation({value, camera.controlRotation().yaw, 0});
    } else if (isSane(value)) {
        const Parameter &parameter = camera.assets().symbols.parameters()[index];
        apply({requests::setting(name, parameter.scalarOf(parameter.confine(value)))});
    }
    refresh();
}

void Preview::force(const std::string &name, std::optional<double> value)
{
    const int index = parameterIndex(name);
    if (!m_playtest || index < 0 || !isSane(value.value_or(0)))
        return;
    const Request request = forcing(m_playtest->camera().assets().symbols, index, value);
    if (isRecording() || watched()) {
        apply({request});
    } else {
        m_playtest->insist(request);
        if (value || isTakeOpen())
            m_conditions.forced[name] = value;
        else
            m_conditions.forced.erase(name);
    }
    replayTake();
    refresh();
}

} // namespace jibarm
