#include "editor/document/AssetEdits.h"
#include "editor/preview/Preview.h"
#include "runtime/fields/Pruned.h"
#include "runtime/takes/TakeFields.h"

// The preview's side of recording, playing and scrubbing takes.

namespace jibarm {

namespace {

AssetId addTake(Document &document, const QString &description, const std::string &stem, const Json &fields)
{
    AssetId added = AssetId::None;
    const std::string id = freeAssetId(document, AssetKind::Take, stem);
    document.endGesture();
    document.edit(description, [&](Edit &edit) { added = edit.add(AssetKind::Take, id, fields); });
    return added;
}

Requests releases(const Camera &camera)
{
    Requests all;
    Json state = camera.state();
    for (const Json &down : state["input"]["down"])
        all.emplace_back(requests::KeyUp{textMember(down, "control")});
    for (const Json &held : state["input"]["held"])
        all.emplace_back(requests::Release{textMember(held, "action")});
    return all;
}

Requests parameterSettings(const Camera &camera)
{
    const Symbols &symbols = camera.assets().symbols;
    Requests settings;
    for (int i = StanceParameter; i < int(symbols.parameters().size()); ++i) {
        const Parameter &parameter = symbols.parameters()[i];
        const double goal = camera.rig().parameters().goal(i);
        if (!parameter.isMeasured && parameter.tag.empty() && goal != parameter.initialNumber())
            settings.emplace_back(requests::setting(symbols.name(NameKind::Parameter, i), parameter.scalarOf(goal)));
    }
    return settings;
}

} // namespace

void Preview::playTake(const std::string &id)
{
    stopRecording();
    const AssetId asset = m_document.find(AssetKind::Take, id);
    if (m_playtest && asset != AssetId::None) {
        open({asset, *m_document.asset(asset)});
    } else if (isTakeOpen() || watched()) {
        leaveTake();
        followDocument();
    }
}

QString Preview::showUnsavedTake(const std::string &title, const Json &fields, double time)
{
    stopRecording();
    if (!m_playtest)
        return tr("The project has errors, so nothing is playing.");
    const Asset source = looseTake(title, fields);
    if (QString problem; !checkedTake(source, m_document.lastGood().symbols, problem))
        return problem;
    m_clock.setPaused(true);
    open({.source = source});
    seek(time);
    return {};
}

void Preview::rehearse(AssetId sequence)
{
    stopRecording();
    if (!m_playtest)
        return;
    Take start = takeStartingAt(*m_playtest, parameterSettings(m_playtest->camera()));
    start.level.name = take().level.name;
    std::erase_if(start.events, [](const TakeEvent &event) { return event.requests.empty(); });
    open({.rehearsal = Rehearsal{sequence, rehearsal() ? rehearsal()->start : start}});
}

const Rehearsal *Preview::rehearsal() const
{
    const auto *open = std::get_if<OpenTake>(&m_state);
    return open && open->rehearsal ? &*open->rehearsal : nullptr;
}

void Preview::setRehearsal(const Rehearsal &rehearsal)
{
    if (!this->rehearsal())
        return;
    openTake()->rehearsal = rehearsal;
    followDocument();
}

void Preview::open(OpenTake take)
{
    leaveGame();
    m_deck.eject();
    std::erase_if(m_conditions.forced, [](const auto &lock) { return !lock.second; });
    if (!m_state.emplace<OpenTake>(std::move(take)).follow(m_document)) {
        leaveTake();
        return followDocument();
    }
    requestLevel();
    restart();
    emit takeOpened();
}

void Preview::leaveTake()
{
    leaveGame();
    m_state = FreePlay();
    m_deck.eject();
    // The take's overrides and fades end with it, since nobody is left to withdraw them.
    m_playtest = conditions().start(m_document.lastGood().cameras,
                                    takeStartingAt(*m_playtest, parameterSettings(m_playtest->camera())));
    m_overridingMode.clear();
}

void Preview::replayTake()
{
    if (isTakeOpen() && isLevelSettled())
        m_deck.load(m_document.lastGood().cameras, *openTake(), conditions());
}

void Preview::seek(double time)
{
    if (const std::shared_ptr<const TakeReplay> replay = m_deck.replay(); watched() && replay && std::isfinite(time)) {
        m_playtest = replay->playtestAt(replay->frameNearest(time));
        return emit advanced();
    }
    if (!isTakeOpen() || !std::isfinite(time))
        return;
    const std::shared_ptr<const TakeReplay> replay = m_deck.replay();
    openTake()->soughtTime = time;
    if (!replay || !isLevelSettled())
        return;
    // The replay that is on its way may be longer than this one.
    if (!m_deck.isBusy() || !m_clock.isPaused())
        openTake()->soughtTime.reset();
    openTake()->owed = 0;
    m_playtest = replay->playtestAt(replay->frameNearest(time));
    // Until the replay catches up with an edit, the new settings take over from the old ones' state.
    if (&replay->cameras() != m_document.lastGood().cameras.get())
        useLatestCameras();
    m_deck.seekPinned(time);
    m_clock.wake();
    emit advanced();
}

void Preview::advanceTake(OpenTake &open, double dt)
{
    // A game's recording shows only the frames that the game drew.
    const std::shared_ptr<const TakeReplay> replay = open.take.frames.empty() ? nullptr : m_deck.replay();
    const auto shown = [&](double time) { return replay ? replay->timeOf(replay->frameNearest(time)) : time; };
    const TakeDeck::Range range = m_deck.playedRange(open.take.duration);
    const double now = m_playtest->time();
    const double end = shown(range.end);
    open.soughtTime.reset();
    if (hasElapsed(now, end))
        return m_deck.replay() ? seek(range.start) : restart();
    const bool steps = replay && m_clock.isPaused();
    const double goal = std::min(steps ? replay->timeOf(replay->frameNearest(now) + 1) : now + open.owed + dt, end);
    open.owed = goal - shown(goal);
    if (shown(goal) > now)
        play(shown(goal));
    m_clock.wake();
    if (!m_deck.loops() && hasElapsed(m_playtest->time(), end))
        m_clock.setPaused(true);
}

void Preview::startRecording()
{
    if (watched())
        playTake({});
    if (!m_playtest || isRecording() || !isLevelSettled())
        return;
    // Nobody would let go of what an open take holds down.
    if (isTakeOpen())
        m_playtest->fire(releases(m_playtest->camera()));
    const Camera &camera = m_playtest->camera();
    Take start = takeStartingAt(*m_playtest, {savedState(camera)});
    start.level.name = take().level.name.empty() ? m_document.lastGood().projectLevel : take().level.name;
    if (!camera.hasSubject())
        start.events.push_back({0, {requests::LoseTarget{playerTargetName}}});
    Map<TakeTarget> targets = *m_conditions.droppedTargets;
    std::erase_if(targets, [&](const auto &target) { return !camera.director().targets().named(target.key.name); });
    m_conditions.droppedTargets = std::make_shared<const Map<TakeTarget>>(std::move(targets));
    m_conditions.forced.clear(); // The state has them.
    m_deck.eject();
    m_state.emplace<TakeRecorder>(std::move(start));
    redoFirstFrame();
    showSelectedMode();
    m_clock.setPaused(false);
    emit advanced();
    emit setupChanged();
    emit recordingChanged(true);
}

Json Preview::recordingSoFar() const
{
    const auto *recorder = std::get_if<TakeRecorder>(&m_state);
    if (!recorder || recorder->time() == 0)
        return {};
    return pruned(writeSettings(m_conditions.withTargets(recorder->recorded())), Table<Take>::shape());
}

void Preview::stopRecording()
{
    if (!isRecording())
        return;
    const Json fields = recordingSoFar();
    m_state = FreePlay();
    emit recordingChanged(false);
    std::string id;
    for (int number = 1; id.empty() || freeAssetId(m_document, AssetKind::Take, id) != id; ++number)
        id = std::string("take_").append(std::to_string(number));
    const AssetId added = fields.is_null() ? AssetId::None : addTake(m_document, tr("Record a take"), id, fields);
    if (added != AssetId::None)
        return open({added, *m_document.asset(added)});
    followDocument();
}

QString Preview::keepWatched()
{
    const std::shared_ptr<LiveGame> game = watched();
    if (game && !m_clock.isPaused())
        followGame(true);
    if (!game || !m_deck.replay() || m_deck.replay()->lastFrame() == 0)
        return tr("The game has not played yet.");
    const double time = m_clock.isPaused() ? m_playtest->time() : 0;
    const Json fields = pruned(writeSettings(m_deck.replay()->liveTake()), Table<Take>::shape());
    if (QString problem; !checkedTake(looseTake("game", fields), m_document.lastGood().symbols, problem))
        return tr("The game's play cannot be kept: %1").arg(problem);
    // The game's name is not used, since an id names a file.
    const AssetId added = addTake(m_document, tr("Keep the game's play"), "game", fields);
    open({added, *m_document.asset(added)});
    seek(time);
    return tr("The game's play is now the take \"%1\", in Assets.").arg(takeId().c_str());
}

void Preview::keepTake()
{
    if (!isTakeUnsaved())
        return;
    const std::string stem = idProblem(takeId()).empty() ? takeId() : "take";
    const AssetId added = addTake(m_document, tr("Keep the take"), stem, *openTake()->source.json);
    if (isTakeOpen()) {
        openTake()->asset = added;
        openTake()->rehearsal.reset();
    }
    followDocument();
}

} // namespace jibarm
