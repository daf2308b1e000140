#include "editor/viewport/GamePane.h"

#include "editor/preview/ControlNames.h"

#include <QAction>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>

namespace jibarm {

namespace {

constexpr double actionSafe = 0.93;
constexpr double titleSafe = 0.9;
/// How far the pointer strays from the middle before it is put back.
constexpr double leash = 80;
/// No keyboard repeats a key sooner after its press, and no finger comes back as fast as a repeat does.
constexpr quint64 shortestRepeatDelay = 150;
constexpr quint64 longestRepeatGap = 10;
constexpr int releaseWaitMilliseconds = 30;

/// Shift can change a key's name between its press and its release, but not its scan code.
qint64 sourceOf(const QKeyEvent &event)
{
    return event.nativeScanCode() != 0 ? qint64(event.nativeScanCode()) << 32 : event.key();
}

qint64 sourceOf(const QMouseEvent &event)
{
    return -qint64(event.button());
}

/// The first control of one kind of device that presses the action now.
QString controlFor(const InputMap &input, int action, bool onPad)
{
    for (const Entry<InputContext> &context : input.contexts()) {
        for (const Entry<Ref> &binding : context.value.bindings) {
            if (binding.value.index != action || input.actionFor(binding.key.name) != action)
                continue;
            if (QString control = QString::fromStdString(binding.key.name);
                control.startsWith("Pad", Qt::CaseInsensitive) == onPad)
                return labelOfControl(control);
        }
    }
    return {};
}

void paintGuides(QPainter &painter, const QRectF &picture, const GameGuides &guides)
{
    const QPointF center = picture.center();
    QList<QLineF> lines;
    for (const double part : {1.0 / 3, 2.0 / 3}) {
        const QPointF at = picture.topLeft() + QPointF(picture.width(), picture.height()) * part;
        if (guides.thirds)
            lines << QLineF(at.x(), picture.top(), at.x(), picture.bottom())
                  << QLineF(picture.left(), at.y(), picture.right(), at.y());
    }
    for (const QPointF &way : {QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)}) {
        if (guides.crosshair)
            lines << QLineF(center + way * 4, center + way * 12);
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setBrush(Qt::NoBrush);
    // A dark copy beside the light one reads on any picture.
    painter.translate(1, 1);
    for (const QColor &color : {QColor(0, 0, 0, 110), QColor(255, 255, 255, 210)}) {
        painter.setPen(color);
        painter.drawLines(lines);
        for (const double share : {actionSafe, titleSafe}) {
            QRectF frame(QPointF(), picture.size() * share);
            frame.moveCenter(center);
            if (guides.safeFrames)
                painter.drawRect(frame);
        }
        painter.translate(-1, -1);
    }
    painter.restore();
}

} // namespace

GamePane::GamePane(Preview &preview, PreviewScene &scene)
    : ScenePane(preview, scene), m_lock([&preview](const QPointF &moved) {
          preview.addMouse({moved.x(), -moved.y()});
      })
{
    setObjectName("viewport.gamePane");
    m_releaseDue.setSingleShot(true);
    connect(&m_releaseDue, &QTimer::timeout, this, &GamePane::finishRelease);
}

void GamePane::setGuides(const GameGuides &guides)
{
    m_guides = guides;
    update();
}

void GamePane::setScreenShape(double aspect)
{
    m_screenShape = aspect;
    const double own = aspect == fillsPane && isVisible() ? double(width()) / height() : referenceAspect;
    if (!isWatching())
        preview().setScreenAspect(hasTakesShape() ? std::nullopt : std::optional(aspect > 0 ? aspect : own));
    update();
}

void GamePane::showPadHints()
{
    if (!std::exchange(m_padHints, true))
        emit hintsChanged();
}

View GamePane::view() const
{
    // With no settings to compare, the second pane shows what the game's player saw.
    const TakeDeck &deck = preview().deck();
    const View &own = playtest()->camera().view();
    const SeenView *seen = isWatching() && !deck.pinnedPlaytest() && deck.replay()
                               ? deck.replay()->seenAt(deck.replay()->frameNearest(playtest()->time()))
                               : nullptr;
    return seen ? seen->in(own) : own;
}

bool GamePane::hasTakesShape() const
{
    return m_screenShape <= 0 && playtest() && (!preview().takeId().empty() || preview().watched());
}

QRect GamePane::screenRect() const
{
    return pictureRect({.aspect = hasTakesShape()      ? playtest()->camera().screenAspect()
                                  : m_screenShape == 0 ? referenceAspect
                                                       : std::max(m_screenShape, 0.0),
                        .lockAspect = true},
                       size());
}

PictureEffects GamePane::effects() const
{
    return gameEffects(*playtest());
}

QString GamePane::hints() const
{
    if (isWatching() || !playtest() || !preview().takeId().empty() || preview().watched())
        return {};
    const Camera &camera = playtest()->camera();
    const std::vector<std::string> &actions = camera.assets().symbols.names(NameKind::Action);
    QString moves;
    for (const BuiltInAction way :
         {BuiltInAction::Forward, BuiltInAction::Left, BuiltInAction::Back, BuiltInAction::Right})
        moves += controlFor(camera.input(), int(way), m_padHints) + ' ';
    QStringList parts{m_playing ? tr("Esc lets go") : tr("Click to play")};
    if (!moves.trimmed().isEmpty())
        parts << tr("%1: move").arg(moves.simplified());
    for (int action = int(BuiltInAction::AutoRun); action < int(actions.size()); ++action) {
        const bool isHandbrake = playtest()->body() == BodyKind::Car && action == int(BuiltInAction::Jump);
        const bool isThrottle = playtest()->body() == BodyKind::Flier &&
                                (action == int(BuiltInAction::Sprint) || action == int(BuiltInAction::Walk));
        const QString name = isHandbrake   ? tr("handbrake")
                             : !isThrottle ? QString::fromStdString(actions[action]).replace('_', ' ')
                             : action == int(BuiltInAction::Sprint) ? tr("faster")
                                                                    : tr("slower");
        if (const QString control = controlFor(camera.input(), action, m_padHints); !control.isEmpty())
            parts << control + ": " + name;
    }
    return parts.replaceInStrings(" ", QString(QChar(QChar::Nbsp))).join("    ");
}

void GamePane::paintOverlay(QPainter &painter)
{
    paintGuides(painter, shownRect(), m_guides);
    paintCaption(painter, {});
}

void GamePane::setPlaying(bool playing)
{
    if ((playing && preview().watched()) || std::exchange(m_playing, playing) == playing)
        return;
    if (playing) {
        m_padHints = m_recentering = false;
        m_pointer = QCursor::pos();
        setFocus();
        m_lock.lock(*this);
        m_lock.isLocked() ? QGuiApplication::setOverrideCursor(Qt::BlankCursor) : grabMouse(Qt::BlankCursor);
    } else {
        m_lock.isLocked() ? QGuiApplication::restoreOverrideCursor() : releaseMouse();
        m_lock.unlock();
        finishRelease();
        while (!m_held.empty())
            release(m_held.begin()->first);
    }
    preview().setPlaying(playing);
    emit hintsChanged();
}

void GamePane::hold(qint64 source, const std::string &control)
{
    if (m_held.emplace(source, control).second)
        preview().setControl(control, true);
}

void GamePane::release(qint64 source)
{
    if (const auto held = m_held.extract(source))
        preview().setControl(held.mapped(), false);
}

void GamePane::pressKey(const QKeyEvent &event)
{
    if (event.key() == Qt::Key_Escape)
        return setPlaying(false);
    const KeyStroke press{sourceOf(event), event.timestamp()};
    if (m_doubtfulRelease && m_doubtfulRelease->source == press.source &&
        press.time - m_doubtfulRelease->time <= longestRepeatGap)
        return m_doubtfulRelease.reset();
    finishRelease();
    const std::string control = controlName(event);
    for (QAction *action : m_allowed) {
        if (action->shortcut() == QKeySequence(event.keyCombination()) &&
            playtest()->camera().input().actionFor(control) < 0)
            return action->trigger();
    }
    if (event.isAutoRepeat())
        return;
    m_lastPress = press;
    hold(press.source, control);
}

// X repeats a held key as a release and a press. Qt marks the pair only if the press has arrived by the time it reads
// the release, which a busy machine does not promise. So a release that may be half of one waits for the other half.
void GamePane::releaseKey(const QKeyEvent &event)
{
    if (event.isAutoRepeat())
        return;
    finishRelease();
    const KeyStroke stroke{sourceOf(event), event.timestamp()};
    const bool mayRepeat = event.nativeScanCode() != 0 && stroke.source == m_lastPress.source &&
                           stroke.time - m_lastPress.time >= shortestRepeatDelay;
    if (!mayRepeat)
        return release(stroke.source);
    m_doubtfulRelease = stroke;
    m_releaseDue.start(releaseWaitMilliseconds);
}

void GamePane::finishRelease()
{
    if (const std::optional<KeyStroke> stroke = std::exchange(m_doubtfulRelease, std::nullopt))
        release(stroke->source);
}

void GamePane::look(const QPointF &pointer)
{
    const QPoint middle = mapToGlobal(rect().center());
    const double strayed = QLineF(middle, pointer).length();
    // Moves from before the pointer was put back may still be queued, so the jump is known by where it lands.
    if (m_recentering && strayed < QLineF(m_pointer, pointer).length()) {
        m_pointer = middle;
        m_recentering = false;
    }
    const QPointF moved = (pointer - std::exchange(m_pointer, pointer)) * devicePixelRatio();
    preview().addMouse({moved.x(), -moved.y()});
    m_recentering = strayed > leash;
    if (m_recentering)
        QCursor::setPos(screen(), middle);
}

void GamePane::turnWheel(int angle)
{
    constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
    for (m_wheel += angle; std::abs(m_wheel) >= notch; m_wheel -= m_wheel > 0 ? notch : -notch) {
        for (const bool down : {true, false})
            preview().setControl(m_wheel > 0 ? "WheelUp" : "WheelDown", down);
    }
}

bool GamePane::playEvent(QEvent *event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        event->accept();
        return true;
    case QEvent::KeyPress:
        pressKey(*static_cast<QKeyEvent *>(event));
        return true;
    case QEvent::KeyRelease:
        releaseKey(*static_cast<QKeyEvent *>(event));
        return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: {
        const auto &press = *static_cast<QMouseEvent *>(event);
        hold(sourceOf(press), controlName(press.button()));
        return true;
    }
    case QEvent::MouseButtonRelease:
        release(sourceOf(*static_cast<QMouseEvent *>(event)));
        return true;
    case QEvent::MouseMove:
        if (!m_lock.isLocked())
            look(static_cast<QMouseEvent *>(event)->globalPosition());
        return true;
    case QEvent::Wheel:
        turnWheel(static_cast<QWheelEvent *>(event)->angleDelta().y());
        return true;
    case QEvent::FocusOut:
    case QEvent::WindowDeactivate:
    case QEvent::Hide:
        setPlaying(false);
        return false;
    default:
        return false;
    }
}

bool GamePane::event(QEvent *event)
{
    if (m_playing && playEvent(event))
        return true;
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show || event->type() == QEvent::HideToParent)
        setScreenShape(m_screenShape);
    return ScenePane::event(event);
}

void GamePane::playFrom(const QMouseEvent &click)
{
    setPlaying(click.button() == Qt::LeftButton && playtest() && !isWatching());
    m_pointer = click.globalPosition();
}

void GamePane::mousePressEvent(QMouseEvent *event)
{
    playFrom(*event);
}

} // namespace jibarm
