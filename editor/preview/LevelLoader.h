#pragma once

#include "runtime/assets/Compile.h"
#include "world/Level.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace jibarm {

/// Keeps one level loaded: it reads it off the GUI thread, and again whenever its settings or files change.
class LevelLoader : public QObject
{
    Q_OBJECT

public:
    enum class State { Ready, Loading, Failed, Canceled };

    LevelLoader();

    /// Null asks for no level. Asking for the same again does nothing.
    void request(const LevelEntry *entry, const CharacterSettings &character);
    void reload();
    /// Ends the import program. The level that was there before stays.
    void cancel();

    State state() const { return m_state; }
    /// For the user; empty when the level is ready and there is no doubt about it.
    QString message() const;
    /// What the user can do about the message: cancel, try again or dismiss it.
    QString answerText() const;
    void answer();
    /// The last one to load, and what it was loaded from. Null when there is none.
    const std::shared_ptr<const Level> &level() const { return m_level; }
    const LevelSettings &settings() const { return m_loaded; }

signals:
    /// With `samePlace`, the new level is a revision of the last one, so positions in it still mean the same.
    void levelChanged(bool samePlace);
    void stateChanged();

private:
    void finish(const LevelResult &result);
    void setState(State state);
    /// Watches the wanted level's files, and says what they are like now.
    QStringList watchFiles();

    std::optional<LevelSettings> m_wanted; ///< With absolute paths.
    CharacterSettings m_character;
    LevelSettings m_loaded;
    std::shared_ptr<const Level> m_level;
    State m_state = State::Ready;
    LevelError m_error;
    QString m_doubts;
    QString m_dismissedDoubts;
    std::unique_ptr<QObject> m_job;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
    QStringList m_stamps;
};

} // namespace jibarm
