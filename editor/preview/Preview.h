#pragma once

#include "analysis/Playtest.h"
#include "editor/document/Document.h"
#include "editor/preview/LevelLoader.h"
#include "editor/preview/PreviewClock.h"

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
    /// The level has loaded, failed or been canceled.
    bool isLevelSettled() const { return m_levels.state() != LevelLoader::State::Loading; }

    /// Plays one event of a take, such as {"shake": "hit"}, now. Returns what is wrong with it, if anything.
    QString fire(const Json &event);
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
    void setScreenAspect(double aspect);

    void setShowSelected(ShowSelected when);
    /// The selected mode, while only the editor's override makes it show; otherwise empty.
    const std::string &overridingMode() const { return m_overridingMode; }

    /// Plays a take over and over, in its own level. An empty id returns to free play.
    void playTake(const std::string &id);
    const std::string &takeId() const { return m_takeId; }
    /// Starts the take or the free play again. Only forced parameters stay.
    void restart();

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

private:
    void followDocument();
    void followLevel(bool samePlace);
    void followSelection();
    void showSelectedMode();
    std::string modeToShow() const;
    /// Shows a change at once, even one that a paused camera would take time to reach.
    void refresh();
    void play(double time);
    const Take *chosenTake() const;
    Take takeWithTargets() const;
    int parameterIndex(const std::string &name) const;

    Document &m_document;
    PreviewClock m_clock;
    LevelLoader m_levels;
    std::optional<Playtest> m_playtest;
    std::string m_takeId;
    Map<TakeTarget> m_droppedTargets;
    double m_screenAspect = referenceAspect;
    ShowSelected m_showSelected = ShowSelected::UntilPlayed;
    std::string m_overridingMode;
    bool m_playing = false;
};

} // namespace jibarm
