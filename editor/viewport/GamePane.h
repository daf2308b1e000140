#pragma once

#include "editor/viewport/PointerLock.h"
#include "editor/viewport/ScenePane.h"

class QKeyEvent;

namespace jibarm {

struct GameGuides
{
    bool thirds = false;
    bool safeFrames = false;
    bool crosshair = false;
};

/// What the player sees. A click takes the keyboard and the mouse for the game, until Esc or a loss of focus.
class GamePane : public ScenePane
{
    Q_OBJECT

public:
    GamePane(Preview &preview, PreviewScene &scene);

    View view() const override;
    bool isPlaying() const { return m_playing; }
    void setPlaying(bool playing);
    void setGuides(const GameGuides &guides);
    static constexpr double fillsPane = -1;
    /// Masks the pane to this aspect ratio. 0 is the game's: 16:9, or the open take's own, which also replaces filling.
    void setScreenShape(double aspect);
    /// These keep their shortcuts during play, unless the project binds the key.
    void allowDuringPlay(const QList<QAction *> &actions) { m_allowed = actions; }
    /// The hints name the gamepad's controls, until the keyboard is used again.
    void showPadHints();
    /// The project's bindings, in one line.
    QString hints() const;

signals:
    /// Not for an edit of the bindings.
    void hintsChanged();

protected:
    QRect screenRect() const override;
    PictureEffects effects() const override;
    void paintOverlay(QPainter &painter) override;
    void grabWasClick(const QMouseEvent &release) override { playFrom(release); }
    bool event(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    bool hasTakesShape() const;
    struct KeyStroke
    {
        qint64 source = 0;
        quint64 time = 0; ///< The window system's, in milliseconds.
    };

    void playFrom(const QMouseEvent &click);
    bool playEvent(QEvent *event);
    void pressKey(const QKeyEvent &event);
    void releaseKey(const QKeyEvent &event);
    void finishRelease();
    void hold(qint64 source, const std::string &control);
    void release(qint64 source);
    void look(const QPointF &pointer);
    void turnWheel(int angle);

    bool m_playing = false;
    bool m_padHints = false;
    GameGuides m_guides;
    double m_screenShape = 0;
    QList<QAction *> m_allowed;
    std::map<qint64, std::string> m_held; ///< By the key or button that holds each control.
    KeyStroke m_lastPress;
    std::optional<KeyStroke> m_doubtfulRelease;
    QTimer m_releaseDue{this};
    PointerLock m_lock;
    QPointF m_pointer;
    bool m_recentering = false;
    int m_wheel = 0;
};

} // namespace jibarm
