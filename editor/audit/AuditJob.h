#pragma once

#include "analysis/audit/AuditReport.h"

#include <QTimer>

#include <future>

namespace jibarm {

/// Runs one audit at a time, off the GUI thread.
class AuditJob : public QObject
{
    Q_OBJECT

public:
    AuditJob();
    ~AuditJob() override;

    void start(const AuditScene &scene);
    /// No result follows.
    void cancel();
    bool isRunning() const { return m_result.valid(); }
    const AuditProgress &progress() const { return *m_progress; }

signals:
    void progressed();
    void finished(const std::shared_ptr<const jibarm::AuditReport> &report);
    void failed(const QString &reason);

private:
    void poll();

    std::unique_ptr<AuditProgress> m_progress;
    std::future<AuditReport> m_result;
    QTimer m_poll;
};

} // namespace jibarm
