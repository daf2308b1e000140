#include "editor/preview/Preview.h"

#include "editor/preview/Stillness.h"
#include "runtime/support/Text.h"

namespace jibarm {

Preview::Preview(Document &document, QObject *parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::changed, this, &Preview::followDocument);
    connect(&document, &Document::selectionChanged, this, &Preview::showSelectedMode);
    connect(&m_levels, &LevelLoader::levelChanged, this, &Preview::followLevel);
    connect(
        &m_levels, &LevelLoader::levelChanged, this, [this] { m_document.checkMeshesWith(m_levels.opener()); },
        Qt::QueuedConnection);
    connect(&m_levels, &LevelLoader::stateChanged, this, &Preview::replayTake);
    connect(&m_wardrobe, &Wardrobe::changed, this, &Preview::followWardrobe, Qt::QueuedConnection);
    connect(&m_clock, &PreviewClock::frameRateChanged, this, &Preview::replayTake);
    connect(&m_clock, &PreviewClock::frameDue, this, [this](double dt) {
        if (isLevelSettled() || !isTakeOpen())
            advance(dt);
    });
    connect(&m_clock, &PreviewClock::aboutToRest, this, [this] {
        if (m_playtest && !watched() && (m_hasPlayer || !isFree() || !wouldStayStill(*m_playtest)))
            m_clock.wake();
    });
    const auto snapToFrame = [this] {
        if (const OpenTake *open = openTake(); open && m_deck.replay())
            seek(open->soughtTime.value_or(m_playtest->time()));
    };
    connect(&m_deck, &TakeDeck::replayed, this, snapToFrame);
    connect(&m_clock, &PreviewClock::pausedChanged, this, [this, snapToFrame](bool paused) {
        if (watched())
            followGame(true);
        else if (paused)
            snapToFrame();
    });
    followDocument();
}

ReplayConditions Preview::conditions() const
{
    ReplayConditions conditions = m_conditions;
    conditions.scenery = {m_levels.level()};
    const auto worn = m_wardrobe.costumes().find({});
    if (worn != m_wardrobe.costumes().end() && !m_document.lastGood().cameras->sockets.empty())
        conditions.scenery.models.fill(worn->second->model);
    conditions.step = m_clock.frameTime();
    return conditions;
}

const Take &Preview::take() const
{
    return std::visit([](const auto &state) -> const Take & { return state.take; }, m_state);
}

void Preview::useLatestCameras()
{
    m_playtest->setCameras(m_document.lastGood().cameras, m_conditions.withTargets(take()));
    if (const Scenery scenery = conditions().scenery; scenery.models != m_playtest->scenery().models)
        m_playtest->setModels(scenery.models);
}

void Preview::requestLevel()
{
    const Compiled &project = m_document.lastGood();
    m_levels.request(project.level(take().level.name), project.cameras->project.character);
    m_wardrobe.request(costumesFor(project, take()));
}

std::vector<LevelError> Preview::modelProblems() const
{
    std::vector<LevelError> problems = m_wardrobe.problems();
    const SceneArt now = art();
    const Costume *worn = now.costumeOf({});
    for (const std::string &socket :
         worn && worn->model ? m_document.lastGood().cameras->sockets : std::vector<std::string>()) {
        if (!worn->model->hasSocket(socket))
            problems.push_back(
                {.message = "the model has no socket or bone " + inQuotes(socket) + ", so the capsule serves"});
    }
    return problems;
}

void Preview::followWardrobe()
{
    if (watched())
        return;
    m_playtest->setModels(conditions().scenery.models);
    replayTake();
    refresh();
}

void Preview::followDocument()
{
    const Compiled &project = m_document.lastGood();
    if (!project.cameras)
        return;
    // An open take would stay in its own level, and hide the one that was just chosen.
    const bool hasOtherLevel = std::exchange(m_projectLevel, project.projectLevel) != project.projectLevel;
    if (watched()) {
        requestLevel();
        showSelectedMode();
        return emit setupChanged();
    }
    if (isTakeOpen() && (hasOtherLevel || !openTake()->follow(m_document)))
        leaveTake();
    if (isRecording())
        m_conditions.droppedTargets = std::make_shared<const Map<TakeTarget>>(recorder()->withMovedDummies(
            *m_conditions.droppedTargets, m_playtest->camera().assets(), *project.cameras));
    if (m_playtest) {
        useLatestCameras();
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
    if (watched()) {
        const auto redraw = [this] {
            if (watched())
                followGame(true);
        };
        return QTimer::singleShot(0, this, redraw);
    }
    if (OpenTake *open = openTake()) {
        open->soughtTime = open->soughtTime.value_or(samePlace ? m_playtest->time() : 0);
        m_playtest = conditions().start(m_document.lastGood().cameras, open->take);
        emit advanced();
        return;
    }
    const std::shared_ptr<const Level> &level = m_levels.level();
    if (samePlace) {
        const CharacterState state = m_playtest->characterState();
        m_playtest->setScenery(conditions().scenery, state.feet, state.yaw);
    } else {
        const double yaw = level ? level->spawnYaw() : 0;
        m_playtest->setScenery(conditions().scenery, level ? level->spawn() : Vec3(), yaw);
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
    if (watched())
        return seek(0);
    if (!m_conditions.droppedTargets->empty())
        m_conditions.droppedTargets = std::make_shared<const Map<TakeTarget>>();
    m_overridingMode.clear();
    m_playtest = conditions().start(cameras, take());
    emit advanced();
    replayTake();
    seek(m_deck.playedRange(m_playtest->take().duration).start);
    showSelectedMode();
    refresh();
    emit setupChanged();
}

void Preview::play(double time)
{
    const View before = m_playtest->camera().view();
    m_playtest->advanceTo(time);
    m_deck.advancePinned(isTakeOpen() ? time : 0);
    noteFrame(before);
}

void Preview::noteFrame(const View &before)
{
    const View &after = m_playtest->camera().view();
    const Rotation turn = wrapped(after.rotation - before.rotation);
    const double change = glm::distance(after.position, before.position) + std::abs(after.fov - before.fov) +
                          glm::length(Vec3(turn.pitch, turn.yaw, turn.roll));
    if (change > 1e-3 || m_hasPlayer || !isFree())
        m_clock.wake();
    emit advanced();
}

void Preview::advance(double dt)
{
    if (!m_playtest)
        return;
    if (watched()) {
        if (!m_clock.isPaused())
            followGame(false);
        else if (dt > 0)
            seek(m_playtest->time() + dt);
    } else if (dt > 0 && isRecording()) {
        recorder()->play(*m_playtest, dt, [this] { noteFrame({}); });
        if (recorder()->time() >= TakeRecorder::longestRecording)
            stopRecording();
    } else if (isRecording()) {
        // A replay updates the camera once for all of a frame's events, so they wait for the next frame here too.
        emit advanced();
    } else if (dt > 0 && isTakeOpen()) {
        advanceTake(*openTake(), dt);
    } else {
        play(m_playtest->time() + dt);
    }
}

void Preview::refresh()
{
    if (!m_playtest)
        return;
    if (m_clock.isPaused() && isFree())
        m_playtest->fire({requests::Settle()});
    m_clock.wake();
    advance(0);
}

} // namespace jibarm
