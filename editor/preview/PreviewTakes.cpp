#include "editor/document/AssetEdits.h"
#include "editor/preview/Preview.h"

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

} // namespace

void Preview::playTake(const std::string &id)
{
    stopRecording();
    const AssetId asset = m_document.find(AssetKind::Take, id);
    if (m_playtest && asset != AssetId::None) {
        open(*m_document.asset(asset), asset);
    } else if (isTakeOpen()) {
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
    open(source, AssetId::None);
    seek(time);
    return {};
}

void Preview::open(const Asset &source, AssetId asset)
{
    m_deck.eject();
    if (!m_state.emplace<OpenTake>(OpenTake{asset, source}).follow(m_document)) {
        leaveTake();
        return followDocument();
    }
    requestLevel();
    restart();
    emit takeOpened();
}

void Preview::leaveTake()
{
    m_state = FreePlay();
    m_deck.eject();
    begin(takeStartingAt(*m_playtest));
    m_overridingMode.clear();
}

void Preview::begin(const Json &fields)
{
    const Compiled &project = m_document.lastGood();
    QString problem;
    Take take = checkedTake(looseTake("live", fields), project.symbols, problem).value_or(Take());
    take.targets.clear();
    m_playtest = conditions().start(project.cameras, std::move(take));
}

void Preview::replayTake()
{
    if (isTakeOpen() && isLevelSettled())
        m_deck.load(m_document.lastGood().cameras, *openTake(), conditions());
}

void Preview::seek(double time)
{
    if (!isTakeOpen() || !std::isfinite(time))
        return;
    const std::shared_ptr<const TakeReplay> replay = m_deck.replay();
    openTake()->soughtTime = time;
    if (!replay || !isLevelSettled())
        return;
    openTake()->soughtTime.reset();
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
    const TakeDeck::Range range = m_deck.playedRange(open.take.duration);
    open.soughtTime.reset();
    if (hasElapsed(m_playtest->time(), range.end))
        return m_deck.replay() ? seek(range.start) : restart();
    play(std::min(m_playtest->time() + dt, range.end));
    if (!m_deck.loops() && hasElapsed(m_playtest->time(), range.end))
        m_clock.setPaused(true);
}

void Preview::startRecording()
{
    if (!m_playtest || isRecording() || !isLevelSettled())
        return;
    const std::string level = take().level.name.empty() ? m_document.lastGood().projectLevel : take().level.name;
    Json start = level.empty() ? Json::object() : Json{{"level", level}};
    start.update(takeStartingAt(*m_playtest));
    m_deck.eject();
    m_conditions.forced.clear();
    m_overridingMode.clear();
    begin(m_state.emplace<TakeRecorder>(start).fields(*m_conditions.droppedTargets));
    for (const Json &request : std::exchange(m_standingRequests, {}))
        fire(request);
    for (const std::string &control : m_heldControls)
        apply({.keyDown = control});
    showSelectedMode();
    m_clock.setPaused(false);
    emit advanced();
    emit setupChanged();
    emit recordingChanged(true);
}

Json Preview::recordingSoFar() const
{
    const auto *recorder = std::get_if<TakeRecorder>(&m_state);
    return recorder && recorder->time() > 0 ? recorder->fields(*m_conditions.droppedTargets) : Json();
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
        return open(*m_document.asset(added), added);
    followDocument();
}

void Preview::keepTake()
{
    if (!isTakeUnsaved())
        return;
    const std::string stem = idProblem(takeId()).empty() ? takeId() : "take";
    const AssetId added = addTake(m_document, tr("Keep the take"), stem, *openTake()->source.json);
    if (isTakeOpen())
        openTake()->asset = added;
    followDocument();
}

} // namespace jibarm
