#include "editor/preview/Replayer.h"

namespace jibarm {

Replayer::Replayer()
{
    m_pool.setMaxThreadCount(1);
}

Replayer::~Replayer()
{
    cancel();
    m_pool.waitForDone();
}

void Replayer::cancel()
{
    if (const auto canceled = std::exchange(m_canceled, nullptr))
        *canceled = true;
    m_pool.clear();
}

void Replayer::clear()
{
    cancel();
    m_replay.reset();
}

void Replayer::show(std::shared_ptr<const TakeReplay> replay)
{
    cancel();
    m_replay = std::move(replay);
}

void Replayer::request(std::shared_ptr<const CameraSet> cameras, Take take, ReplayConditions conditions)
{
    cancel();
    m_canceled = std::make_shared<std::atomic<bool>>(false);
    m_pool.start([this, canceled = m_canceled, cameras = std::move(cameras), take = std::move(take),
                  conditions = std::move(conditions)]() mutable {
        const auto replay = TakeReplay::play(conditions.start(cameras, std::move(take)), conditions.step, *canceled);
        const auto deliver = [this, canceled, replay] {
            if (*canceled)
                return;
            m_canceled.reset();
            m_replay = replay;
            emit finished();
        };
        QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
    });
}

} // namespace jibarm
