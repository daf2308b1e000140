#include "editor/document/AssetEdits.h"
#include "editor/preview/Preview.h"
#include "editor/preview/TakeDeck.h"
#include "editor/preview/TakeRecorder.h"

// The preview's side of recording, playing and scrubbing takes.

namespace jibarm {

ReplayConditions Preview::conditions() const
{
    return {{m_levels.level(), m_levels.settings().colorScale},
            m_screenAspect,
            m_clock.stepTime(),
            m_forced,
            m_droppedTargets};
}

Take Preview::takeWithTargets() const
{
    return conditions().withTargets(m_take, m_document.lastGood().symbols);
}

void Preview::requestLevel()
{
    const Compiled &project = m_document.lastGood();
    m_levels.request(project.level(m_take.level.name), project.cameras->project.character);
}

bool Preview::followTake()
{
    const Compiled &project = m_document.lastGood();
    const Asset *asset = m_document.asset(m_takeAsset);
    if (m_takeAsset != AssetId::None && !asset)
        return false;
    // While there are errors, in the take or elsewhere, it stays as it last played.
    const auto compiled = [&](const Asset &source) { return std::ranges::find(project.takes, source.id, &Take::id); };
    if (asset && m_document.exportable() && compiled(*asset) != project.takes.end())
        m_takeSource = *asset;
    QString problem;
    std::optional<Take> take = asset && compiled(m_takeSource) != project.takes.end()
                                   ? *compiled(m_takeSource)
                                   : checkedTake(m_takeSource, project.symbols, problem);
    if (!take)
        return false;
    m_takeId = m_takeSource.id;
    m_take = std::move(*take);
    return true;
}

void Preview::playTake(const std::string &id)
{
    stopRecording();
    const AssetId asset = m_document.find(AssetKind::Take, id);
    if (!m_playtest || (asset == AssetId::None && m_takeId.empty()))
        return;
    if (asset != AssetId::None)
        return openTake(*m_document.asset(asset), asset);
    leaveTake();
    followDocument();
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
    openTake(source, AssetId::None);
    seek(time);
    return {};
}

void Preview::openTake(const Asset &source, AssetId asset)
{
    m_deck->eject();
    m_takeId = source.id;
    m_takeSource = source;
    m_takeAsset = asset;
    if (!followTake()) {
        leaveTake();
        return followDocument();
    }
    requestLevel();
    restart();
    emit takeOpened();
}

void Preview::leaveTake()
{
    const Json here = takeStartingAt(*m_playtest);
    m_takeId.clear();
    m_takeSource = {};
    m_takeAsset = AssetId::None;
    m_take = {};
    m_soughtTime.reset();
    m_deck->eject();
    begin(here);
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

bool Preview::isTakeSettled() const
{
    return isLevelSettled() && m_deck->replay() && !m_deck->isBusy();
}

void Preview::replayTake()
{
    if (!m_takeId.empty() && isLevelSettled())
        m_deck->load(m_document.lastGood().cameras, m_takeSource, m_take, conditions());
}

void Preview::seek(double time)
{
    if (m_takeId.empty() || !std::isfinite(time))
        return;
    const std::shared_ptr<const TakeReplay> replay = m_deck->replay();
    m_soughtTime = time;
    if (!replay || !isLevelSettled())
        return;
    m_soughtTime.reset();
    m_playtest = replay->playtestAt(replay->frameNearest(time));
    // Until the replay catches up with an edit, the new settings take over from the old ones' state.
    if (const std::shared_ptr<const CameraSet> &cameras = m_document.lastGood().cameras;
        &replay->cameras() != cameras.get())
        m_playtest->setCameras(cameras, takeWithTargets());
    m_deck->seekPinned(time);
    m_clock.wake();
    emit advanced();
}

void Preview::advanceTake(double dt)
{
    const TakeDeck::Range range = m_deck->playedRange(m_take.duration);
    m_soughtTime.reset();
    if (hasElapsed(m_playtest->time(), range.end))
        return m_deck->replay() ? seek(range.start) : restart();
    play(std::min(m_playtest->time() + dt, range.end));
    if (!m_deck->loops() && hasElapsed(m_playtest->time(), range.end))
        m_clock.setPaused(true);
}

void Preview::startRecording()
{
    if (!m_playtest || isRecording() || !isLevelSettled())
        return;
    const std::string level = m_take.level.name.empty() ? m_document.lastGood().projectLevel : m_take.level.name;
    Json start = level.empty() ? Json::object() : Json{{"level", level}};
    start.update(takeStartingAt(*m_playtest));
    if (!m_takeId.empty())
        leaveTake();
    m_take.level.name = level;
    m_forced.clear();
    m_overridingMode.clear();
    m_recorder = std::make_unique<TakeRecorder>(start);
    begin(m_recorder->fields(*m_droppedTargets));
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

void Preview::recordMovedDummies()
{
    const auto dummiesOf = [this](const CameraSet &cameras) {
        const int level = cameras.findLevel(m_take.level.name);
        return level < 0 ? Map<Dummy>() : cameras.levels[level].dummies;
    };
    const Map<Dummy> before = dummiesOf(m_playtest->camera().assets());
    Map<TakeTarget> targets = *m_droppedTargets;
    for (const Entry<Dummy> &dummy : dummiesOf(*m_document.lastGood().cameras)) {
        const auto isIt = [&](const auto &entry) { return entry.key.name == dummy.key.name; };
        const auto old = std::find_if(before.begin(), before.end(), isIt);
        const bool patrols = dummy.value.travel != Vec3(0) || dummy.value.turn != 0;
        if (old == before.end() || patrols || old->value.position == dummy.value.position)
            continue;
        // A take's target with a dummy's name stands in for that dummy.
        auto target = std::find_if(targets.begin(), targets.end(), isIt);
        if (target == targets.end() && targets.size() < maxTargets)
            target = targets.insert(targets.end(), Entry<TakeTarget>{.key = {dummy.key.name}});
        if (target != targets.end())
            m_recorder->addMove(target->value, patrolPose(old->value, 0), patrolPose(dummy.value, 0));
    }
    m_droppedTargets = std::make_shared<const Map<TakeTarget>>(std::move(targets));
}

Json Preview::recordingSoFar() const
{
    return m_recorder && m_recorder->time() > 0 ? m_recorder->fields(*m_droppedTargets) : Json();
}

void Preview::stopRecording()
{
    const std::unique_ptr<TakeRecorder> recorder = std::move(m_recorder);
    if (!recorder)
        return;
    const Json fields = recorder->fields(*m_droppedTargets);
    emit recordingChanged(false);
    std::string id;
    for (int number = 1; id.empty() || freeAssetId(m_document, AssetKind::Take, id) != id; ++number)
        id = std::string("take_").append(std::to_string(number));
    const AssetId added = recorder->time() > 0 ? addTake(tr("Record a take"), id, fields) : AssetId::None;
    if (added != AssetId::None)
        return openTake(*m_document.asset(added), added);
    m_take = {};
    followDocument();
}

void Preview::keepTake()
{
    if (!isTakeUnsaved())
        return;
    const std::string stem = idProblem(m_takeId).empty() ? m_takeId : "take";
    m_takeAsset = addTake(tr("Keep the take"), stem, *m_takeSource.json);
    followDocument();
}

AssetId Preview::addTake(const QString &description, const std::string &stem, const Json &fields)
{
    AssetId added = AssetId::None;
    const std::string id = freeAssetId(m_document, AssetKind::Take, stem);
    m_document.endGesture();
    m_document.edit(description, [&](Edit &edit) { added = edit.add(AssetKind::Take, id, fields); });
    return added;
}

} // namespace jibarm
