#include "editor/preview/LiveGame.h"

namespace jibarm {

namespace {

/// Whether what a frame has by number means the same in both.
bool numberAlike(const CameraSet &a, const CameraSet &b)
{
    const auto isSame = [&](NameKind kind) { return a.symbols.names(kind) == b.symbols.names(kind); };
    const auto haveSameZones = [](const LevelSettings &x, const LevelSettings &y) {
        return x.zones.size() == y.zones.size();
    };
    return &a == &b || (isSame(NameKind::Mode) && isSame(NameKind::Shake) && isSame(NameKind::Zone) &&
                        a.statePaths == b.statePaths && std::ranges::equal(a.levels, b.levels, haveSameZones));
}

} // namespace

void LiveGame::disconnectGame()
{
    m_ask = nullptr;
    emit left();
}

bool LiveGame::ask(const Request &request) const
{
    if (m_ask)
        m_ask(request);
    return isConnected();
}

void LiveGame::add(const Playtest &mirror, std::shared_ptr<const LiveFrame> frame)
{
    const auto levelOf = [](const Playtest &playtest) { return playtest.camera().rig().zones().level(); };
    if (!m_present || !frame || !numberAlike(m_present->camera().assets(), mirror.camera().assets()) ||
        levelOf(*m_present) != levelOf(mirror)) {
        m_history = {};
        frame.reset();
    }
    m_present = mirror;
    m_history.addLive(mirror, std::move(frame), keptSeconds);
    emit played();
}

} // namespace jibarm
