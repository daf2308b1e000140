#include "editor/viewport/Viewport.h"

#include "editor/preview/TakeDeck.h"
#include "editor/theme/Theme.h"
#include "editor/widgets/InputBoxes.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QSlider>
#include <QSplitter>
#include <QToolBar>
#include <QToolButton>

namespace jibarm {

namespace {

/// A gamepad has no Esc, so it lets go by lying still.
constexpr int padRestMilliseconds = 3000;

/// A line of text over the picture, with one button.
class Notice : public QFrame
{
public:
    explicit Notice(const QString &name)
    {
        setObjectName("viewport." + name);
        setFrameShape(QFrame::StyledPanel);
        setAutoFillBackground(true);
        label->setTextFormat(Qt::PlainText);
        progress->setTextVisible(false);
        progress->setFixedSize(80, 8);
        scrubber->setRange(0, 1000);
        scrubber->setFixedWidth(120);
        scrubber->setFocusPolicy(Qt::NoFocus);
        scrubber->hide();
        auto *row = new QHBoxLayout(this);
        row->setContentsMargins(8, 2, 2, 2);
        row->addWidget(label, 1);
        row->addWidget(progress);
        row->addWidget(scrubber);
        row->addWidget(button);
    }

    /// With no text it is hidden.
    void tell(const QString &text, const QString &command, bool showsProgress)
    {
        constexpr int longestLine = 70;
        label->setWordWrap(text.size() > longestLine);
        label->setText(text);
        button->setText(command);
        progress->setVisible(showsProgress);
        setVisible(!text.isEmpty());
    }

    QLabel *label = new QLabel;
    QProgressBar *progress = new QProgressBar;
    QSlider *scrubber = new QSlider(Qt::Horizontal);
    QToolButton *button = new QToolButton;
};

} // namespace

Viewport::Viewport(Document &document, Preview &preview, QWidget *parent)
    : QWidget(parent), m_document(document), m_preview(preview), m_gamepads(preview), m_toolBar(new QToolBar),
      m_panes(new QSplitter), m_game(new GamePane(preview, m_scene)), m_pinned(new GamePane(preview, m_scene)),
      m_free(new FreePane(document, preview, m_scene))
{
    m_toolBar->setIconSize({16, 16});
    m_pinned->setObjectName("viewport.pinnedPane");
    m_pinned->watch([&preview] {
        const TakeDeck &deck = preview.deck();
        return deck.pinnedPlaytest() ? deck.pinnedPlaytest() : deck.partsFromGame() ? preview.playtest() : nullptr;
    });
    m_panes->addWidget(m_pinned);
    m_panes->addWidget(m_game);
    m_panes->addWidget(m_free);
    m_panes->setChildrenCollapsible(false);
    m_pinned->hide();
    m_free->hide();
    setFocusProxy(m_game);
    auto *stage = new QWidget;
    auto *inside = new QVBoxLayout(stage);
    inside->setContentsMargins({});
    inside->addWidget(m_panes);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_toolBar);
    column->addWidget(stage, 1);

    addLayouts();
    addTransport();
    addTakes();
    addTools();
    addOptions();
    addNotices(stage);
    m_game->allowDuringPlay(m_allowedDuringPlay);

    connect(&preview, &Preview::setupChanged, this, &Viewport::shapeScreens);
    connect(&preview.deck(), &TakeDeck::changed, this, [this] {
        m_pinned->refresh();
        arrangePanes();
    });
    connect(m_free, &FreePane::wanted, this, [this] {
        if (m_free->isHidden())
            findChild<QAction *>("viewport.both")->trigger();
    });

    m_padRest.setSingleShot(true);
    connect(&m_padRest, &QTimer::timeout, this, [this] { m_preview.setPlaying(m_game->isPlaying()); });
    connect(&m_gamepads, &Gamepads::used, this, [this] {
        m_preview.setPlaying(true);
        m_game->showPadHints();
        m_padRest.start(padRestMilliseconds);
    });
    preview.clock().start();
}

Viewport::~Viewport()
{
    // The panes refer to the scene, so they must go first.
    m_game->setPlaying(false);
    delete m_panes;
}

QAction *Viewport::addCommand(const QString &name, const QString &text, const QString &tip,
                              const QKeySequence &shortcut)
{
    auto *action = new QAction(text, this);
    action->setObjectName("viewport." + name);
    action->setToolTip(tip);
    action->setShortcut(shortcut);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(action);
    return action;
}

void Viewport::addChoice(const QString &name, const QString &tip, const QList<std::pair<QString, double>> &choices,
                         const std::function<void(double)> &choose)
{
    auto *box = new QComboBox;
    box->setObjectName("viewport." + name);
    box->setToolTip(tip);
    box->setFocusPolicy(Qt::TabFocus);
    for (const auto &[text, value] : choices)
        box->addItem(text, value);
    connect(box, &QComboBox::currentIndexChanged, this, [box, choose] { choose(box->currentData().toDouble()); });
    m_toolBar->addWidget(box);
}

void Viewport::addLayouts()
{
    auto *group = new QActionGroup(this);
    const auto add = [&](QAction *action, const QString &word, bool game, bool free) {
        action->setIconText(word);
        action->setCheckable(true);
        action->setChecked(!free);
        m_toolBar->addAction(group->addAction(action));
        connect(action, &QAction::triggered, this, [this, game, free] {
            m_game->setVisible(game);
            m_free->setVisible(free);
            arrangePanes();
            m_panes->setSizes({width(), width(), width()});
            setFocusProxy(free ? static_cast<QWidget *>(m_free) : m_game);
            setFocus();
        });
    };
    add(addCommand("game", tr("Game View"), tr("What the player sees"), Qt::Key_1), tr("Game"), true, false);
    add(addCommand("free", tr("Free View"), tr("The camera from outside, with its feelers and its arc"), Qt::Key_2),
        tr("Free"), false, true);
    add(addCommand("both", tr("Both Views"), tr("Both views, side by side"), Qt::Key_3), tr("Both"), true, true);
    m_toolBar->addSeparator();
}

void Viewport::arrangePanes()
{
    const bool compares = !m_game->isHidden() && m_pinned->playtest();
    if (compares == m_pinned->isHidden()) {
        m_pinned->setVisible(compares);
        m_panes->setSizes({width(), width(), width()});
    }
}

void Viewport::shapeScreens()
{
    // A take does not follow the pane's shape, so that it is recorded, shown and tested on one screen.
    for (GamePane *pane : {m_game, m_pinned})
        pane->setScreenShape(m_screenShape <= 0 && m_preview.isRecording() ? referenceAspect : m_screenShape);
}

void Viewport::addTransport()
{
    PreviewClock *clock = &m_preview.clock();
    QAction *restart = addCommand("restart", tr("Restart"), tr("Start again, from the spawn"), Qt::Key_Backspace);
    QAction *pause = addCommand("pause", tr("Pause"), tr("Stop time. Edits still show."), Qt::Key_P);
    QAction *step = addCommand("step", tr("Step"), tr("Play one frame"), Qt::Key_Period);
    restart->setIcon(icon("reset"));
    pause->setIcon(icon("pause"));
    step->setIcon(icon("step"));
    pause->setCheckable(true);
    connect(restart, &QAction::triggered, &m_preview, &Preview::restart);
    connect(pause, &QAction::toggled, clock, &PreviewClock::setPaused);
    connect(clock, &PreviewClock::pausedChanged, pause, &QAction::setChecked);
    connect(step, &QAction::triggered, clock, &PreviewClock::step);
    m_toolBar->addActions({restart, pause, step});
    m_allowedDuringPlay << restart << pause << step;

    addChoice("speed", tr("Slow motion"), {{"1×", 1}, {"0.5×", 0.5}, {"0.25×", 0.25}, {"0.1×", 0.1}},
              [clock](double speed) { clock->setSpeed(speed); });
    QList<std::pair<QString, double>> rates{{tr("Any fps"), 0}};
    for (const int rate : {10, 20, 30, 60, 120, 144, 240})
        rates.emplaceBack(tr("%1 fps").arg(rate), rate);
    addChoice("frameRate", tr("Simulate a game that runs at this frame rate"), rates,
              [clock](double rate) { clock->setFrameRate(rate); });

    // A linked game keeps its own time.
    const auto follow = [this, restart] {
        if (m_preview.watched())
            m_game->setPlaying(false);
        restart->setDisabled(m_preview.isRecording() || m_preview.watched());
        for (const char *name : {"viewport.speed", "viewport.frameRate"})
            findChild<QWidget *>(name)->setDisabled(m_preview.watched() != nullptr);
    };
    connect(&m_preview, &Preview::recordingChanged, this, follow);
    connect(&m_preview, &Preview::setupChanged, this, follow);
}

void Viewport::addTakes()
{
    auto *box = new ChoiceBox;
    box->setObjectName("viewport.take");
    box->setToolTip(tr("Play by hand, or watch one of the project's takes over and over"));
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    box->setMinimumContentsLength(7);
    m_toolBar->addWidget(box);
    addRecording();
    m_toolBar->addSeparator();
    const auto refill = [this, box] {
        box->showChoice(m_document.lastGood().symbols.names(NameKind::Take),
                        m_preview.watched() ? tr("Live link").toStdString() : m_preview.takeId(), tr("Free play"));
    };
    connect(&m_preview, &Preview::setupChanged, box, refill);
    connect(box, &ChoiceBox::chosen, this, [this](const std::string &id) {
        m_preview.playTake(id);
        m_preview.clock().setPaused(false);
    });
    refill();
}

void Viewport::addRecording()
{
    m_record = addCommand("record", tr("Record"), tr("Record your play as a take, from where the character stands"),
                          Qt::Key_F9);
    m_record->setShortcutContext(Qt::WindowShortcut);
    m_toolBar->addAction(m_record);
    m_allowedDuringPlay << m_record;
    connect(m_record, &QAction::triggered, this,
            [this] { m_preview.isRecording() ? m_preview.stopRecording() : m_preview.startRecording(); });
    const auto follow = [this] {
        const bool isRecording = m_preview.isRecording();
        m_record->setIcon(icon(isRecording ? "stop" : "record", colors::error));
        m_record->setIconText(isRecording ? tr("Stop") : tr("Record"));
        m_record->setEnabled(isRecording ||
                             (m_preview.playtest() && m_preview.isLevelSettled() && !m_preview.watched()));
    };
    connect(&m_preview, &Preview::setupChanged, this, follow);
    connect(&m_preview.levels(), &LevelLoader::stateChanged, this, follow);
    connect(&m_preview.wardrobe(), &Wardrobe::changed, this, follow);
    connect(&m_preview, &Preview::recordingChanged, this, [this](bool isRecording) {
        if (isRecording && m_game->isHidden())
            findChild<QAction *>("viewport.both")->trigger();
        m_game->setPlaying(isRecording && isVisible());
    });
    follow();
}

void Viewport::addShowOption(QAction *action)
{
    addAction(action);
    m_showMenu->addAction(action);
}

void Viewport::addTools()
{
    addChoice("aspect", tr("The shape of the game's view. Game is 16:9, or a take's own"),
              {{tr("Game"), 0},
               {tr("Fill"), GamePane::fillsPane},
               {"9:16", 9.0 / 16},
               {"4:3", 4.0 / 3},
               {"16:10", 1.6},
               {"16:9", referenceAspect},
               {"21:9", 21.0 / 9},
               {"32:9", 32.0 / 9}},
              [this](double aspect) {
                  m_screenShape = aspect;
                  shapeScreens();
              });

    QAction *place =
        addCommand("place", tr("Place the Character"), tr("Click in a view to put the character there"), Qt::Key_L);
    place->setIcon(icon("place"));
    place->setCheckable(true);
    for (ScenePane *pane : std::initializer_list<ScenePane *>{m_game, m_free}) {
        connect(place, &QAction::toggled, pane, &ScenePane::setPlacing);
        connect(pane, &ScenePane::placingEnded, place, [place] { place->setChecked(false); });
    }
    connect(place, &QAction::triggered, this, qOverload<>(&QWidget::setFocus));

    QAction *frame =
        addCommand("frame", tr("Frame the Character"), tr("Bring the free view back to the character"), Qt::Key_F);
    frame->setIcon(icon("frame"));
    connect(frame, &QAction::triggered, this, [this] {
        if (m_free->isHidden())
            findChild<QAction *>("viewport.both")->trigger();
        m_free->frameCharacter();
    });
    m_toolBar->addActions({place, frame});
}

/// Under the picture, where they cover nothing. The strip keeps its height, so that the picture does.
void Viewport::addHints(const QAction *option)
{
    auto *strip = new QLabel;
    strip->setObjectName("viewport:hints");
    strip->setTextFormat(Qt::PlainText);
    strip->setAlignment(Qt::AlignCenter);
    strip->setWordWrap(true);
    strip->setForegroundRole(QPalette::PlaceholderText);
    strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    strip->setFixedHeight(2 * fontMetrics().height() + 2);
    layout()->addWidget(strip);
    const auto tell = [this, strip] { strip->setText(m_game->hints()); };
    connect(m_game, &GamePane::hintsChanged, strip, tell);
    connect(&m_preview, &Preview::setupChanged, strip, tell);
    connect(&m_preview, &Preview::advanced, strip, tell);
    connect(option, &QAction::toggled, strip, &QWidget::setVisible);
    tell();
}

void Viewport::addOptions()
{
    QMenu *menu = m_showMenu = new QMenu(this);
    menu->setToolTipsVisible(true);
    const auto option = [&](const QString &name, const QString &text, const QString &tip, Qt::Key key, bool checked) {
        QAction *action = addCommand(name, text, tip, key);
        action->setCheckable(true);
        action->setChecked(checked);
        menu->addAction(action);
        return action;
    };
    const QList<QAction *> guides{
        option("thirds", tr("Thirds"), tr("Lines at the thirds of the picture"), Qt::Key_4, false),
        option("safeFrames", tr("Safe Frames"), tr("The action-safe 93% and the title-safe 90%"), Qt::Key_5, false),
        option("crosshair", tr("Crosshair"), tr("Marks the middle of the picture"), Qt::Key_6, false)};
    for (const QAction *guide : guides) {
        connect(guide, &QAction::toggled, this, [this, guides] {
            m_game->setGuides({guides[0]->isChecked(), guides[1]->isChecked(), guides[2]->isChecked()});
        });
    }
    addHints(option("hints", tr("Key Hints"), tr("The project's bindings"), Qt::Key_7, true));
    menu->addSeparator();
    connect(option("follow", tr("Free View Follows the Character"), tr("The free view moves along"), Qt::Key_8, true),
            &QAction::toggled, m_free, &FreePane::setFollowing);
    connect(option("cutaway", tr("Free View Sees Through Walls"), tr("Cuts away what hides the character"), Qt::Key_9,
                   true),
            &QAction::toggled, m_free, &FreePane::setCutaway);

    menu->addSeparator();
    auto *looks = new QActionGroup(this);
    const auto look = [&](Shading which, const QString &name, const QString &text, const QString &tip, Qt::Key key) {
        connect(looks->addAction(option(name, text, tip, key, which == Shading::Art)), &QAction::triggered, this,
                [this, which] { m_preview.levels().setLook(which); });
    };
    look(Shading::Art, "art", tr("The Level's Art"), tr("Its own textures and colors, in the sun"), Qt::Key_F5);
    look(Shading::Gray, "gray", tr("Gray Level"), tr("Plain colors, with a grid of meters"), Qt::Key_F6);
    look(Shading::Collision, "collision", tr("What the Camera Collides With"),
         tr("Orange stops only the camera, and blue is collision that is not drawn"), Qt::Key_F7);

    menu->addSeparator();
    m_showSelected =
        option("showSelected", tr("Show the Selected Mode"),
               tr("Override the camera with the mode that is being edited, until you play"), Qt::Key_M, true);
    QAction *keep = option("keepSelected", tr("Keep It While Playing"),
                           tr("Walk around with the selected mode, whatever the graph asks for"), Qt::Key_N, false);
    for (const QAction *action : {m_showSelected, keep}) {
        connect(action, &QAction::toggled, this, [this, keep] {
            using When = Preview::ShowSelected;
            keep->setEnabled(m_showSelected->isChecked());
            m_preview.setShowSelected(!m_showSelected->isChecked() ? When::Never
                                      : keep->isChecked()          ? When::Always
                                                                   : When::UntilPlayed);
        });
    }

    auto *button = new QToolButton;
    button->setText(tr("Show"));
    button->setToolTip(tr("Guides, and what the views show"));
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    m_toolBar->addWidget(button);
}

void Viewport::addNotices(QWidget *stage)
{
    auto *level = new Notice("levelNotice");
    auto *model = new Notice("modelNotice");
    auto *steering = new Notice("steeringNotice");
    auto *notices = new QWidget(stage);
    auto *column = new QVBoxLayout(notices);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->setContentsMargins({});
    column->addWidget(level, 0, Qt::AlignLeft);
    column->addWidget(model, 0, Qt::AlignLeft);
    column->addWidget(steering, 0, Qt::AlignLeft);
    notices->move(6, 6);

    level->progress->setRange(0, 0);
    const auto tellLevel = [this, level] {
        const bool isLoading = m_preview.levels().state() == LevelLoader::State::Loading;
        level->tell(m_preview.levels().message(), m_preview.levels().answerText(), isLoading);
    };
    connect(&m_preview.levels(), &LevelLoader::stateChanged, level, tellLevel);
    connect(level->button, &QToolButton::clicked, &m_preview.levels(), &LevelLoader::answer);
    tellLevel();

    model->progress->setRange(0, 0);
    const auto tellModel = [this, model] {
        const Wardrobe &wardrobe = m_preview.wardrobe();
        model->tell(wardrobe.isLoading() ? tr("Loading the model…") : problemLines(m_preview.modelProblems()),
                    tr("Dismiss"), wardrobe.isLoading());
    };
    connect(&m_preview.wardrobe(), &Wardrobe::changed, model, tellModel);
    connect(&m_document, &Document::changed, model, [this, tellModel, sockets = std::vector<std::string>()]() mutable {
        const auto &cameras = m_document.lastGood().cameras;
        if (cameras && std::exchange(sockets, cameras->sockets) != cameras->sockets)
            tellModel();
    });
    connect(model->button, &QToolButton::clicked, model, &QWidget::hide);
    tellModel();

    const auto tellSteering = [this, steering] {
        const QString take = QString::fromStdString(m_preview.takeId());
        const QString mode = QString::fromStdString(m_preview.overridingMode());
        steering->scrubber->setVisible(!take.isEmpty() || m_preview.watched());
        if (m_preview.isRecording())
            steering->tell(tr("Recording %1 s").arg(m_preview.playtest()->time(), 0, 'f', 1),
                           tr("Stop (%1)").arg(m_record->shortcut().toString(QKeySequence::NativeText)), false);
        else if (const std::shared_ptr<LiveGame> game = m_preview.watched())
            steering->tell((game->isConnected() ? tr("Watching %1, in the project's level") : tr("%1 has gone"))
                                   .arg(game->name()) +
                               (mode.isEmpty() ? "" : tr(". It is held in the mode %1").arg(mode)),
                           tr("Free Play"), false);
        else if (take.isEmpty())
            steering->tell(mode.isEmpty() ? "" : tr("Showing the selected mode, %1").arg(mode), tr("Switch Off"),
                           false);
        else
            steering->tell(take, tr("Free Play"), false);
    };
    const auto duration = [this] {
        const std::shared_ptr<const TakeReplay> live = m_preview.watched() ? m_preview.deck().replay() : nullptr;
        return live ? live->duration() : m_preview.playtest()->take().duration;
    };
    connect(&m_preview, &Preview::setupChanged, steering, tellSteering);
    connect(&m_preview, &Preview::advanced, steering, [this, steering, tellSteering, duration] {
        const Playtest &playtest = *m_preview.playtest();
        QSlider *scrubber = steering->scrubber;
        if (m_preview.isRecording())
            tellSteering();
        else if (const double length = duration(); length > 0 && !scrubber->isSliderDown())
            scrubber->setValue(int(scrubber->maximum() * std::min(1.0, playtest.time() / length)));
    });
    // It scrubs while another tab, such as Curves, covers the timeline.
    connect(steering->scrubber, &QSlider::actionTriggered, this, [this, duration, scrubber = steering->scrubber] {
        const double share = double(scrubber->sliderPosition()) / scrubber->maximum();
        m_preview.clock().setPaused(true);
        m_preview.seek(duration() * share);
    });
    connect(steering->button, &QToolButton::clicked, this, [this] {
        if (m_preview.isRecording())
            m_preview.stopRecording();
        else if (m_preview.takeId().empty() && !m_preview.watched())
            m_showSelected->setChecked(false);
        else
            m_preview.playTake({});
    });
    tellSteering();
}

} // namespace jibarm
