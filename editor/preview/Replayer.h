#pragma once

#include "editor/preview/TakeReplay.h"

#include <QObject>
#include <QThreadPool>

namespace jibarm {

/// Keeps one replay up to date, off the GUI thread. A new request cancels the one before it.
class Replayer : public QObject
{
    Q_OBJECT

public:
    Replayer();
    ~Replayer() override;

    /// The last result stays until this one is ready.
    void request(std::shared_ptr<const CameraSet> cameras, Take take, ReplayConditions conditions);
    void clear();
    /// One that was not made here.
    void show(std::shared_ptr<const TakeReplay> replay);

    bool isBusy() const { return m_canceled != nullptr; }
    /// Null until the first one is ready.
    const std::shared_ptr<const TakeReplay> &replay() const { return m_replay; }

signals:
    void finished();

private:
    void cancel();

    QThreadPool m_pool;
    std::shared_ptr<std::atomic<bool>> m_canceled; ///< The running request's.
    std::shared_ptr<const TakeReplay> m_replay;
};

} // namespace jibarm
