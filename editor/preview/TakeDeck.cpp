#include "editor/preview/TakeDeck.h"

namespace jibarm {

TakeDeck::TakeDeck()
{
    connect(&m_present, &Replayer::finished, this, &TakeDeck::replayed);
    connect(&m_pinned, &Replayer::finished, this, [this] {
        seekPinned(m_time);
        emit pinnedChanged();
    });
    connect(&m_present, &Replayer::finished, this, &TakeDeck::changed);
    connect(this, &TakeDeck::pinnedChanged, this, &TakeDeck::changed);
}

void TakeDeck::load(const std::shared_ptr<const CameraSet> &cameras, const OpenTake &open,
                    const ReplayConditions &conditions)
{
    const bool isSamePlay = open.source.json == m_source.json && conditions == m_conditions;
    if (isSamePlay && cameras == m_cameras)
        return;
    m_cameras = cameras;
    m_source = open.source;
    m_conditions = conditions;
    m_present.request(cameras, open.take, conditions);
    if (!isSamePlay && isPinned())
        replayPinned();
    emit changed();
}

void TakeDeck::show(std::shared_ptr<const TakeReplay> live)
{
    m_present.show(std::move(live));
    emit changed();
}

void TakeDeck::eject()
{
    m_present.clear();
    m_cameras.reset();
    m_source = {};
    m_conditions = {};
    m_range.reset();
    m_time = 0;
    replayPinned();
}

void TakeDeck::pin(std::shared_ptr<const CameraSet> cameras, AssetMap assets)
{
    m_pinnedCameras = std::move(cameras);
    m_pinnedAssets = std::move(assets);
    replayPinned();
    emit changed();
}

void TakeDeck::replayPinned()
{
    m_pinnedProblem.clear();
    std::optional<Take> take;
    if (isPinned() && m_source.json) {
        // A is played in B's level, which may be newer than the pin.
        Symbols symbols = m_pinnedCameras->symbols;
        for (const std::string &level : m_cameras->symbols.names(NameKind::Level))
            symbols.declare(NameKind::Level, level);
        take = checkedTake(m_source, symbols, m_pinnedProblem);
    }
    if (take)
        return m_pinned.request(m_pinnedCameras, std::move(*take), m_conditions);
    m_pinned.clear();
    m_pinnedPlaytest.reset();
    emit pinnedChanged();
}

void TakeDeck::seekPinned(double time)
{
    m_time = time;
    if (const std::shared_ptr<const TakeReplay> &replay = pinnedReplay())
        m_pinnedPlaytest = replay->playtestAt(replay->frameNearest(time));
}

void TakeDeck::advancePinned(double time)
{
    m_time = time;
    if (m_pinnedPlaytest && time > m_pinnedPlaytest->time())
        m_pinnedPlaytest->advanceTo(time);
}

void TakeDeck::setLoops(bool loops)
{
    m_loops = loops;
    emit changed();
}

void TakeDeck::setRange(std::optional<Range> range)
{
    m_range = range && range->end > range->start ? range : std::nullopt;
    emit changed();
}

TakeDeck::Range TakeDeck::playedRange(double duration) const
{
    return m_range && m_range->start < duration ? Range{m_range->start, std::min(m_range->end, duration)}
                                                : Range{0, duration};
}

} // namespace jibarm
