#pragma once

#include "editor/document/Document.h"
#include "editor/preview/LevelLoader.h"
#include "editor/preview/LiveGame.h"
#include "editor/preview/PreviewClock.h"
#include "editor/preview/TakeDeck.h"
#include "editor/preview/TakeRecorder.h"
#include "editor/preview/Wardrobe.h"

#include <QDeadlineTimer>

#include <variant>

namespace jibarm {

/// Plays the document's cameras in its level, and follows every edit. Panels watch and steer the game through this.
class Preview : public QObject
{
    Q_OBJECT

public:
    /// When the preview overrides the camera with the mode that is selected in the document.
    enum class ShowSelected { Never, UntilPlayed, Always };

    explicit Preview(Document &document, QObject *parent = nullptr);

    /// Null until the project has compiled once. Until its level has loaded, the character stands on a plane.
    const Playtest *playtest() const { return m_playtest ? &*m_playtest : nullptr; }
    /// Time passes by itself once the viewport has started this.
    PreviewClock &clock() { return m_clock; }
    LevelLoader &levels() { return m_levels; }
    Wardrobe &wardrobe() { return m_wardrobe; }
    /// Those of the files, and the sockets that the subject's model lacks.
    std::vector<LevelError> modelProblems() const;
    SceneArt art() const { return {m_levels.look(), m_wardrobe.costumes()}; }
    /// The level has loaded, failed or been canceled, and so have the models.
    bool isLevelSettled() const { return m_levels.state() != LevelLoader::State::Loading && !m_wardrobe.isLoading(); }

    /// Asks now for what one event of a take could hold. Returns why that failed, if it did.
    QString fire(const Requests &requests);
    /// The parameter's value as the camera reads it; none when there is no such parameter.
    std::optional<double> parameter(const std::string &name) const;
    /// Drives a parameter from a gesture: pitch turns the aim, and those that the camera works out are forced.
    void drive(const std::string &name, double value);
    /// Pins a parameter until it is given no value.
    void force(const std::string &name, std::optional<double> value);

    /// Someone has taken the controls, or has let go.
    void setPlaying(bool playing);
    void setControl(const std::string &control, bool down);
    void addMouse(const Vec2 &counts);
    void holdSticks(const Vec2 &move, const Vec2 &look);
    /// None is the open take's own.
    void setScreenAspect(std::optional<double> aspect);

    void setShowSelected(ShowSelected when);
    /// The selected mode, while only the editor's override makes it show; otherwise empty.
    const std::string &overridingMode() const { return m_overridingMode; }

    /// Plays a take in its own level. An empty id returns to free play, from where the take had got to.
    void playTake(const std::string &id);
    /// Opens a take that is no asset, paused at `time`. Returns what is wrong with it, if anything.
    QString showUnsavedTake(const std::string &title, const Json &fields, double time);
    bool isTakeUnsaved() const { return isTakeOpen() && std::get<OpenTake>(m_state).asset == AssetId::None; }
    /// Plays a sequence where the character stands, as an unsaved take that follows its edits.
    void rehearse(AssetId sequence);
    /// Null unless that is what is open.
    const Rehearsal *rehearsal() const;
    void setRehearsal(const Rehearsal &rehearsal);
    /// Makes the unsaved take an asset.
    void keepTake();
    std::string takeId() const { return isTakeOpen() ? std::get<OpenTake>(m_state).source.id : ""; }
    /// The take's replays, its loop, and the pinned settings.
    TakeDeck &deck() { return m_deck; }
    /// The take's level has loaded, and the playtest and the replays have caught up with the last edit.
    bool isTakeSettled() const { return isLevelSettled() && m_deck.replay() && !m_deck.isBusy(); }
    /// Goes to the take's frame that is nearest this time.
    void seek(double time);
    /// Starts the take or the free play again. Only forced parameters stay.
    void restart();

    /// Shows a linked game's camera, and sends it what the panels ask. Pausing stops on its last minute, to scrub.
    void watch(const std::shared_ptr<LiveGame> &game);
    std::shared_ptr<LiveGame> watched() const;
    /// Adds what the timeline holds of it to the document as a take, and opens that. Returns what to tell the user.
    QString keepWatched();

    /// Begins a take where the character stands, from the camera's present state. Stopping adds it to the document
    /// and plays it.
    void startRecording();
    void stopRecording();
    bool isRecording() const { return std::holds_alternative<TakeRecorder>(m_state); }
    /// The fields of the take that stopping would give; null when there is none.
    Json recordingSoFar() const;

    /// Adds a view target until the next restart, and returns its name; empty when there is no room for one more.
    std::string dropTarget(const std::string &stem, const TakeTarget &target);
    /// The names that an event may use: the project's, and those of the targets.
    Symbols symbols() const;

    void advance(double dt);

signals:
    /// A frame has been played, or an edit has changed the present one.
    void advanced();
    /// The assets, the take, the targets or the overriding mode are different.
    void setupChanged();
    void recordingChanged(bool recording);
    /// A take has been chosen, recorded or shown.
    void takeOpened();

private:
    struct FreePlay
    {
        static inline const Take take;
    };

    struct Watching
    {
        std::shared_ptr<LiveGame> game;
        Take take; ///< It has only the level.
        std::unique_ptr<QObject> connections = std::make_unique<QObject>();
        bool hasNews = true;
        bool isBehind = false; ///< The timeline is.
        QDeadlineTimer nextReplay;
    };

    OpenTake *openTake() { return std::get_if<OpenTake>(&m_state); }
    TakeRecorder *recorder() { return std::get_if<TakeRecorder>(&m_state); }
    bool isFree() const { return std::holds_alternative<FreePlay>(m_state); }
    bool isTakeOpen() const { return std::holds_alternative<OpenTake>(m_state); }

    // Preview.cpp: following the document, and time.
    void followDocument();
    void followLevel(bool samePlace);
    void followWardrobe();
    ReplayConditions conditions() const;
    /// The open take, or else one with at most a level.
    const Take &take() const;
    void useLatestCameras();
    void requestLevel();
    /// Shows a change at once, even one that a paused camera would take time to reach.
    void refresh();
    void play(double time);
    void noteFrame(const View &before);

    // PreviewControls.cpp: input and requests.
    /// The one way in for an event, so that a recording misses none.
    std::string apply(const Requests &requests);
    /// A take's first frame comes after all that happens at 0, so a recording's must too.
    void redoFirstFrame();
    void showSelectedMode();
    std::string modeToShow() const;
    int parameterIndex(const std::string &name) const;

    // PreviewTakes.cpp: going from one state to another.
    void open(OpenTake take);
    void leaveTake();
    void replayTake();
    void advanceTake(OpenTake &open, double dt);

    // PreviewWatching.cpp
    /// `isThorough` does not wait for news, nor for the timeline's turn.
    void followGame(bool isThorough);
    /// The rest of what the editor has asked of it lasts until the link ends.
    void leaveGame();

    Document &m_document;
    PreviewClock m_clock;
    LevelLoader m_levels;
    Wardrobe m_wardrobe;
    TakeDeck m_deck;
    std::optional<Playtest> m_playtest;
    std::variant<FreePlay, OpenTake, TakeRecorder, Watching> m_state;
    ReplayConditions m_conditions; ///< Those that the level and the clock do not give.
    std::string m_projectLevel;

    bool m_hasPlayer = false;
    ShowSelected m_showSelected = ShowSelected::UntilPlayed;
    std::string m_overridingMode;
};

} // namespace jibarm
