// The preview's side of watching a linked game.

#include "editor/preview/Preview.h"

namespace jibarm {

void Preview::watch(const std::shared_ptr<LiveGame> &game)
{
    stopRecording();
    if (!m_playtest || !game || game == watched())
        return;
    leaveTake();
    Watching &watching = m_state.emplace<Watching>(Watching{game});
    connect(game.get(), &LiveGame::played, watching.connections.get(), [this] {
        std::get<Watching>(m_state).hasNews = true;
        m_clock.wake();
    });
    connect(game.get(), &LiveGame::left, watching.connections.get(), [this] {
        if (!m_clock.isPaused())
            followGame(true);
        emit setupChanged();
    });
    m_clock.setPaused(false);
    followGame(true);
    showSelectedMode();
    emit setupChanged();
    emit takeOpened();
}

std::shared_ptr<LiveGame> Preview::watched() const
{
    const auto *watching = std::get_if<Watching>(&m_state);
    return watching ? watching->game : nullptr;
}

void Preview::followGame(bool isThorough)
{
    auto &watching = std::get<Watching>(m_state);
    const Playtest *present = watching.game->present();
    if (!present)
        return;

    const Camera &camera = present->camera();
    const int level = camera.rig().zones().level();
    if (const std::string id = level < 0 ? "" : camera.assets().levels[level].id;
        std::exchange(watching.take.level.name, id) != id || isThorough)
        requestLevel();

    // The timeline follows in steps, and takes no more than a tenth of the editor's time for it.
    constexpr qint64 shortestWait = 250;
    if (isThorough || !m_deck.replay() || (watching.isBehind && watching.nextReplay.hasExpired())) {
        QElapsedTimer cost;
        cost.start();
        m_deck.show(watching.game->history().liveSoFar(conditions().scenery));
        watching.nextReplay.setRemainingTime(std::max(shortestWait, 10 * cost.elapsed()));
        watching.isBehind = false;
    } else {
        watching.isBehind = watching.isBehind || watching.hasNews;
    }
    if (!std::exchange(watching.hasNews, false) && !isThorough)
        return;
    m_playtest = *present;
    m_playtest->showMirror(conditions().scenery, m_deck.replay()->origin());
    emit advanced();
}

void Preview::leaveGame()
{
    if (const std::shared_ptr<LiveGame> game = watched()) {
        if (!m_overridingMode.empty())
            game->ask(requests::Clear{"editor"});
    }
}

} // namespace jibarm
