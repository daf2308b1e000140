#pragma once

#include "editor/preview/OpenTake.h"
#include "editor/preview/Replayer.h"

namespace jibarm {

/// The take that the preview plays: its replay with the present settings (B) and with the pinned ones (A), and how it
/// loops. The preview loads it; panels read it, pin and set the loop.
class TakeDeck : public QObject
{
    Q_OBJECT

public:
    struct Range
    {
        double start = 0;
        double end = 0;
    };

    TakeDeck();

    /// Replays whatever this changes. The take has been compiled with `cameras`.
    void load(const std::shared_ptr<const CameraSet> &cameras, const OpenTake &open,
              const ReplayConditions &conditions);
    /// A linked game's play, in place of a take.
    void show(std::shared_ptr<const TakeReplay> live);
    void eject();
    /// Null until the take has been replayed once. While isBusy(), these are the replays from before the change.
    const std::shared_ptr<const TakeReplay> &replay() const { return m_present.replay(); }
    const std::shared_ptr<const TakeReplay> &pinnedReplay() const { return m_pinned.replay(); }
    bool partsFromGame() const { return replay() && !replay()->partings().empty(); }
    bool isBusy() const { return m_present.isBusy() || m_pinned.isBusy(); }

    /// `cameras` are `assets`, compiled.
    void pin(std::shared_ptr<const CameraSet> cameras, AssetMap assets);
    void unpin() { pin(nullptr, {}); }
    bool isPinned() const { return m_pinnedCameras != nullptr; }
    const AssetMap &pinnedAssets() const { return m_pinnedAssets; }
    /// Why A cannot play this take, as when it names a mode that was added since.
    const QString &pinnedProblem() const { return m_pinnedProblem; }
    /// A at the preview's time; null when there is nothing to compare.
    const Playtest *pinnedPlaytest() const { return m_pinnedPlaytest ? &*m_pinnedPlaytest : nullptr; }
    void seekPinned(double time);
    void advancePinned(double time);

    bool loops() const { return m_loops; }
    void setLoops(bool loops);
    /// The part that plays; none is the whole take.
    const std::optional<Range> &range() const { return m_range; }
    void setRange(std::optional<Range> range);
    Range playedRange(double duration) const;

signals:
    /// B's replay is new.
    void replayed();
    /// A's replay is new, or has gone.
    void pinnedChanged();
    /// Either of those, the loop, or whether it is busy.
    void changed();

private:
    void replayPinned();

    Replayer m_present;
    Replayer m_pinned;
    std::shared_ptr<const CameraSet> m_cameras;
    Asset m_source;
    ReplayConditions m_conditions;

    std::shared_ptr<const CameraSet> m_pinnedCameras;
    AssetMap m_pinnedAssets;
    QString m_pinnedProblem;
    std::optional<Playtest> m_pinnedPlaytest;
    double m_time = 0;

    bool m_loops = true;
    std::optional<Range> m_range;
};

} // namespace jibarm
