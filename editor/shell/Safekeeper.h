#pragma once

#include "editor/shell/Autosave.h"

#include <QFileSystemWatcher>

namespace jibarm {

/// Sees that no work is lost: it saves, follows outside changes and offers recovery, and asks when it must.
class Safekeeper : public QObject
{
    Q_OBJECT

public:
    Safekeeper(Document &document, const Preview &preview, const Preferences &preferences, QWidget *window);

    /// False when it failed or the user called it off.
    bool save();
    bool mayClose();
    void offerRecovery();
    /// Makes the field that is being typed in take its value.
    void finishTyping();

signals:
    void reported(const QString &message);
    /// Comes after the report, whose text it repeats.
    void saved(const QString &summary);

private:
    void watchFiles();
    void onDiskChanged();
    /// False when a conflict is left open.
    bool followDisk();
    bool mayOverwrite();
    QStringList namesOf(const std::vector<std::string> &files) const;

    Document &m_document;
    QWidget *m_window;
    Autosave m_autosave;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
    std::vector<std::string> m_postponed; ///< Conflicts that are not raised again until saving.
};

} // namespace jibarm
