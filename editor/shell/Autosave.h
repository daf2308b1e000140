#pragma once

#include "editor/document/Document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace jibarm {

class Preferences;
class Preview;

/// Unsaved work that an editor left behind when it died.
struct LostWork
{
    QString file;
    QDateTime time;
    QStringList names;    ///< The files that it changes, within the project.
    QStringList outdated; ///< Those of them that have changed on disk since.
    Json changes;
};

/// Keeps a copy of the unsaved work, a recording in progress included, outside the project. A lock beside it tells
/// other editors that this one lives.
class Autosave : public QObject
{
    Q_OBJECT

public:
    Autosave(Document &document, const Preview &preview, const Preferences &preferences);

    /// The latest copy for this project whose editor is gone.
    std::optional<LostWork> findLostWork() const;
    /// One step to undo.
    void recover(const LostWork &work);
    /// The user has given up the unsaved work.
    void discard();

signals:
    void failed(const QString &reason);

private:
    bool write();

    Document &m_document;
    const Preview &m_preview;
    QString m_folder;
    QString m_file;
    QLockFile m_lock;
    QTimer m_timer;
};

} // namespace jibarm
