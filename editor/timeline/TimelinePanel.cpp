#include "editor/timeline/TimelinePanel.h"

#include "analysis/pictures/CameraGltf.h"
#include "editor/timeline/CompareLayers.h"
#include "editor/timeline/FilmExport.h"
#include "editor/timeline/PinnedSettings.h"
#include "editor/timeline/TakeEvents.h"
#include "editor/timeline/TimelineCanvas.h"
#include "editor/timeline/WhySheet.h"
#include "editor/viewport/Viewport.h"
#include "editor/widgets/Prompts.h"
#include "editor/widgets/UserText.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedLayout>
#include <QToolBar>
#include <QToolButton>

namespace jibarm {

namespace {

QScrollArea *scrolled(QWidget *widget)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(widget);
    return area;
}

QToolButton *buttonOf(QToolBar *bar, QAction *action, Qt::ToolButtonStyle style)
{
    bar->addAction(action);
    auto *button = static_cast<QToolButton *>(bar->widgetForAction(action));
    button->setToolButtonStyle(style);
    return button;
}

QString popSummary(const ReplaySide &side)
{
    const std::vector<Pop> &pops = side.replay->pops();
    double largest = 0;
    for (const Pop &pop : pops)
        largest = std::max(largest, pop.distance);
    QString text = pops.empty()       ? TimelinePanel::tr("no pops")
                   : pops.size() == 1 ? TimelinePanel::tr("1 pop")
                                      : TimelinePanel::tr("%1 pops").arg(pops.size());
    if (largest >= 1)
        text += (pops.size() == 1 ? TimelinePanel::tr(" of %1 cm") : TimelinePanel::tr(", up to %1 cm"))
                    .arg(qRound(largest));
    return side.letter.isEmpty() ? text
                                 : QString("<b style='color: %1'>%2</b> %3").arg(side.color.name(), side.letter, text);
}

} // namespace

TimelinePanel::TimelinePanel(Document &document, Preview &preview, Viewport &viewport)
    : m_document(document), m_preview(preview), m_toolBar(new QToolBar), m_menu(new QMenu(this)),
      m_pages(new QStackedLayout), m_canvas(new TimelineCanvas(document, preview)), m_summary(new QLabel),
      m_emptyText(new QLabel)
{
    auto *split = new QSplitter;
    split->addWidget(scrolled(m_canvas));
    split->addWidget(scrolled(new WhySheet(document, preview)));
    split->setCollapsible(0, false);
    split->setStretchFactor(0, 1);
    split->setSizes({400, 270});
    m_pages->addWidget(makeEmptyPage());
    m_pages->addWidget(split);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_toolBar);
    column->addLayout(m_pages, 1);
    setFocusPolicy(Qt::ClickFocus);

    m_toolBar->setIconSize({16, 16});
    m_menu->setToolTipsVisible(true);
    buttonOf(m_toolBar, viewport.recordAction(), Qt::ToolButtonTextBesideIcon);
    m_toolBar->addSeparator();
    addTransport();
    addLoop();
    addEventCommands();
    m_summary->setObjectName("timeline.summary");
    m_summary->setTextFormat(Qt::RichText);
    // However long it is, it takes only the room that the buttons leave.
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto *middle = new QWidget;
    middle->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto *row = new QHBoxLayout(middle);
    row->setContentsMargins(8, 0, 0, 0);
    row->addWidget(m_summary);
    m_toolBar->addWidget(middle);
    addCompare();
    addMenu();

    viewport.freePane().addLayer(new TakePathLayer(preview, this));
    viewport.gamePane().addLayer(new SideBadge(preview.deck(), false, this));
    viewport.pinnedPane().addLayer(new SideBadge(preview.deck(), true, this));

    connect(m_canvas, &TimelineCanvas::modeOpened, this, [this](const std::string &id) {
        if (const AssetId mode = m_document.find(AssetKind::Mode, id); mode != AssetId::None)
            m_document.select({mode});
    });
    connect(&document, &Document::selectionChanged, this, &TimelinePanel::followSelection);
    connect(&preview, &Preview::setupChanged, this, &TimelinePanel::refresh);
    connect(&preview.deck(), &TakeDeck::changed, this, &TimelinePanel::refresh);
    connect(&document, &Document::changed, this, &TimelinePanel::refresh);
    refresh();
}

QWidget *TimelinePanel::makeEmptyPage()
{
    m_emptyText->setObjectName("timeline.empty");
    m_emptyText->setAlignment(Qt::AlignCenter);
    m_emptyText->setWordWrap(true);
    m_emptyText->setMargin(12);
    m_emptyText->setTextFormat(Qt::RichText);
    m_emptyText->setProperty("note", true);
    m_emptyText->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(m_emptyText, &QLabel::linkActivated, this, [this](const QString &id) {
        m_preview.playTake(QByteArray::fromHex(id.toLatin1()).toStdString());
        m_preview.clock().setPaused(false);
    });
    return m_emptyText;
}

QAction *TimelinePanel::addCommand(const QString &name, const QString &text, const QString &help,
                                   const QList<QKeySequence> &keys, const std::function<void()> &run, bool needsTake)
{
    QAction *action = jibarm::addCommand(this, {"timeline." + name, text, {}, keys, help}, run);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    if (needsTake)
        m_needingTake << action;
    return action;
}

void TimelinePanel::addTransport()
{
    PreviewClock *clock = &m_preview.clock();
    const auto popTimes = [this] {
        std::vector<double> times;
        for (const ReplaySide &side : sidesOf(m_preview.deck())) {
            for (const Pop &pop : side.replay->pops())
                times.push_back(pop.t);
            for (const TakeReplay::Parting &parting : side.replay->partings())
                times.push_back(parting.start);
        }
        return times;
    };
    const auto eventTimes = [this] {
        std::vector<double> times;
        for (const TakeEvent &event : m_preview.deck().replay()->events())
            times.push_back(event.t);
        return times;
    };
    const auto show = [this](QAction *action, const char *iconName) {
        action->setIcon(icon(iconName));
        m_toolBar->addAction(action);
        return action;
    };
    show(addCommand("previousPop", tr("Previous Pop"), tr("Go to the pop before this frame"), {Qt::Key_Up},
                    [this, popTimes] { jump(-1, popTimes()); }),
         "popBefore");
    show(addCommand("previousFrame", tr("Previous Frame"), tr("Go back one frame"), {Qt::Key_Left},
                    [this] { stepFrames(-1); }),
         "stepBack");
    QAction *play = show(addCommand("play", tr("Play or Pause"), tr("Play or pause the take"), {Qt::Key_Space},
                                    [clock] { clock->setPaused(!clock->isPaused()); }),
                         "pause");
    connect(clock, &PreviewClock::pausedChanged, play,
            [play](bool paused) { play->setIcon(icon(paused ? "play" : "pause")); });
    show(addCommand("nextFrame", tr("Next Frame"), tr("Go on one frame"), {Qt::Key_Right}, [this] { stepFrames(1); }),
         "step");
    show(addCommand("nextPop", tr("Next Pop"), tr("Go to the pop after this frame"), {Qt::Key_Down},
                    [this, popTimes] { jump(1, popTimes()); }),
         "popAfter");

    QMenu *go = m_menu->addMenu(tr("Go To"));
    go->addActions({
        addCommand("start", tr("Start"), {}, {Qt::Key_Home}, [this] { goTo(0); }),
        addCommand("end", tr("End"), {}, {Qt::Key_End}, [this] { goTo(m_preview.deck().replay()->duration()); }),
        addCommand("back", tr("Ten Frames Back"), {}, {Qt::SHIFT | Qt::Key_Left}, [this] { stepFrames(-10); }),
        addCommand("on", tr("Ten Frames On"), {}, {Qt::SHIFT | Qt::Key_Right}, [this] { stepFrames(10); }),
        addCommand("previousEvent", tr("Previous Event"), {}, {Qt::CTRL | Qt::Key_Left},
                   [this, eventTimes] { jump(-1, eventTimes()); }),
        addCommand("nextEvent", tr("Next Event"), {}, {Qt::CTRL | Qt::Key_Right},
                   [this, eventTimes] { jump(1, eventTimes()); }),
    });
}

void TimelinePanel::addLoop()
{
    TakeDeck *deck = &m_preview.deck();
    QAction *loop = addCommand("loop", tr("Loop"), tr("Play over and over. Shift+drag chooses a part."), {Qt::Key_L},
                               [deck] { deck->setLoops(!deck->loops()); });
    loop->setIcon(icon("loop"));
    loop->setCheckable(true);
    loop->setChecked(deck->loops());
    m_toolBar->addAction(loop);

    const auto setEdge = [this, deck](bool isStart) {
        const double now = m_preview.playtest()->time();
        const double duration = m_preview.deck().replay()->duration();
        const TakeDeck::Range range = deck->playedRange(duration);
        deck->setRange(isStart ? TakeDeck::Range{now, range.end > now ? range.end : duration}
                               : TakeDeck::Range{range.start < now ? range.start : 0, now});
    };
    m_clearLoop = addCommand("loopAll", tr("Loop the Whole Take"), {}, {Qt::Key_X}, [deck] { deck->setRange({}); });
    m_menu->addSeparator();
    m_menu->addActions({
        addCommand("loopStart", tr("Start the Loop Here"), {}, {Qt::Key_I}, [setEdge] { setEdge(true); }),
        addCommand("loopEnd", tr("End the Loop Here"), {}, {Qt::Key_O}, [setEdge] { setEdge(false); }),
        m_clearLoop,
    });
}

void TimelinePanel::addCompare()
{
    m_compare = addCommand(
        "compare", tr("Compare"), tr("Pin the present settings as A, and go on editing B beside them"), {Qt::Key_C},
        [this] { m_preview.deck().isPinned() ? m_preview.deck().unpin() : pin(); }, false);
    m_compare->setIcon(icon("compare"));
    m_compare->setCheckable(true);
    auto *menu = new QMenu(this);
    menu->setObjectName("timeline.compareMenu");
    menu->setToolTipsVisible(true);
    addCommand(
        "pinAgain", tr("Pin B as the New A"), tr("Keep these changes, and compare the next ones with them"), {},
        [this] { pin(); }, false);
    addCommand(
        "revert", tr("Go Back to A"), tr("Give B the pinned settings again. It can be undone."), {},
        [this] {
            if (m_preview.deck().isPinned())
                revertTo(m_preview.deck().pinnedAssets(), m_document);
        },
        false);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillCompareMenu(menu); });
    QToolButton *button = buttonOf(m_toolBar, m_compare, Qt::ToolButtonTextBesideIcon);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::MenuButtonPopup);
}

void TimelinePanel::fillCompareMenu(QMenu *menu)
{
    constexpr size_t mostListed = 16;
    const TakeDeck &deck = m_preview.deck();
    const std::vector<SettingDifference> differences =
        deck.isPinned() ? differencesFrom(deck.pinnedAssets(), m_document) : std::vector<SettingDifference>();
    menu->clear();
    for (const char *name : {"timeline.pinAgain", "timeline.revert"}) {
        auto *action = findChild<QAction *>(name);
        action->setEnabled(!differences.empty());
        menu->addAction(action);
    }
    connect(menu, &QMenu::aboutToHide, this, &TimelinePanel::refresh, Qt::UniqueConnection);
    menu->addSeparator();
    if (differences.empty())
        menu->addAction(deck.isPinned() ? tr("B is the same as A") : tr("Nothing is pinned"))->setEnabled(false);
    for (size_t i = 0; i < std::min(differences.size(), mostListed); ++i) {
        const FieldRef &field = differences[i].field;
        menu->addAction(withoutMnemonic(differences[i].text), this, [this, field] { m_document.reveal(field); })
            ->setEnabled(m_document.asset(field.asset));
    }
    if (differences.size() > mostListed)
        menu->addAction(tr("and %1 more").arg(differences.size() - mostListed))->setEnabled(false);
}

void TimelinePanel::addEventCommands()
{
    auto *menu = new QMenu(this);
    menu->setObjectName("timeline:events");
    m_addEvent =
        addCommand("addEvent", tr("Add an Event"), tr("Add an event at the playhead, or double-click the Events lane"),
                   {Qt::Key_E}, [this, menu] {
                       qDeleteAll(menu->findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
                       offerEvents(*menu, m_document, m_preview, m_preview.playtest()->time());
                       menu->popup(m_toolBar->widgetForAction(m_addEvent)->mapToGlobal(QPoint(0, m_toolBar->height())));
                   });
    m_addEvent->setIcon(icon("add"));
    m_addEvent->setIconText(tr("Event"));
    buttonOf(m_toolBar, m_addEvent, Qt::ToolButtonTextBesideIcon);
    m_menu->addAction(addCommand("deleteEvent", tr("Delete the Selected Event"), {}, {Qt::Key_Delete}, [this] {
        const FieldRef selected = m_document.selection();
        if (selected.asset != openTakesEvents(m_document, m_preview).asset || !selected.pointer.starts_with("/events/"))
            return emit reported(tr("Click an event in the Events lane first."));
        m_document.select({selected.asset});
        m_document.edit(tr("Delete an Event"), [&](Edit &edit) { edit.reset(selected); });
    }));
}

void TimelinePanel::addMenu()
{
    m_menu->addSeparator();
    m_menu->addActions({
        addCommand("frameLoop", tr("Frame the Loop"), {}, {Qt::Key_F}, [this] { m_canvas->frame(true); }),
        addCommand("frameAll", tr("Frame the Whole Take"), {}, {Qt::Key_A}, [this] { m_canvas->frame(false); }),
    });
    QMenu *plots = m_menu->addMenu(tr("Plots"));
    for (size_t i = 0; i < plottedMeasures().size(); ++i) {
        const PlottedMeasure &measure = plottedMeasures()[i];
        QAction *action = addCommand(QString("plot.") + measure.name, measure.title, {}, {}, {});
        action->setCheckable(true);
        action->setChecked(true);
        connect(action, &QAction::toggled, this, [this, i](bool shown) { m_canvas->setMeasureShown(i, shown); });
        plots->addAction(action);
    }
    m_menu->addSeparator();
    m_keep = addCommand("keep", tr("Keep as an Asset"), tr("Add this take to the project, where it is also a test"), {},
                        [this] { m_preview.keepTake(); });
    m_menu->addActions({m_keep,
                        addCommand("exportPath", tr("Export the Camera's Path as glTF…"),
                                   tr("An animated camera, for Blender and others"), {}, [this] { exportPath(); }),
                        addCommand("exportFilm", tr("Export a Film…"), tr("The loop as an MP4 or a GIF"), {}, [this] {
                            if (const QString file = exportFilm(this, m_document, m_preview); !file.isEmpty())
                                emit reported(tr("Exported the film to %1").arg(file));
                        })});
    auto *button = new QToolButton;
    button->setText(tr("More"));
    button->setMenu(m_menu);
    button->setPopupMode(QToolButton::InstantPopup);
    m_toolBar->addWidget(button);
}

void TimelinePanel::goTo(double time)
{
    m_preview.clock().setPaused(true);
    m_preview.seek(time);
}

void TimelinePanel::stepFrames(int frames)
{
    const TakeReplay &replay = *m_preview.deck().replay();
    goTo(replay.timeOf(std::max(0, replay.frameNearest(m_preview.playtest()->time()) + frames)));
}

void TimelinePanel::jump(int direction, const std::vector<double> &times)
{
    const TakeReplay &replay = *m_preview.deck().replay();
    const int now = replay.frameNearest(m_preview.playtest()->time());
    int nearest = 0;
    for (const double time : times) {
        if (const int away = (replay.frameNearest(time) - now) * direction;
            away > 0 && (nearest == 0 || away < nearest))
            nearest = away;
    }
    stepFrames(nearest * direction);
}

void TimelinePanel::pin()
{
    if (!m_document.compiled().cameras) {
        emit reported(tr("Nothing was pinned, because the project has errors."));
        return refresh();
    }
    m_preview.deck().pin(m_document.compiled().cameras, m_document.assets());
    if (const std::vector<Take> &takes = m_document.compiled().takes;
        m_preview.takeId().empty() && !m_preview.isRecording() && !takes.empty())
        m_preview.playTake(std::string(takes.front().id));
}

void TimelinePanel::exportPath()
{
    const QString name = QString::fromStdString(m_preview.takeId());
    const QString file = QFileDialog::getSaveFileName(this, tr("Export the camera's path"),
                                                      pathText(m_document.root().parent_path()) + '/' + name + ".gltf",
                                                      tr("glTF (*.gltf)"));
    const std::shared_ptr<const TakeReplay> replay = m_preview.deck().replay();
    if (file.isEmpty() || !replay)
        return;
    if (const std::optional<FileError> error =
            writeFiles({{file.toStdString(), cameraGltf(replay->frames(), replay->start(), name.toStdString())}}))
        return tellFailure(this, tr("The path was not exported."), QString::fromStdString(error->text()));
    emit reported(tr("Exported the camera's path to %1").arg(file));
}

void TimelinePanel::followSelection()
{
    const Asset *selected = m_document.asset(m_document.selection().asset);
    if (selected && selected->kind == AssetKind::Take && selected->id != m_preview.takeId() && !m_preview.isRecording())
        m_preview.playTake(std::string(selected->id));
}

void TimelinePanel::refresh()
{
    const TakeDeck &deck = m_preview.deck();
    const std::vector<ReplaySide> sides = sidesOf(deck);
    for (QAction *action : m_needingTake)
        action->setEnabled(!sides.empty());
    m_addEvent->setEnabled(!sides.empty() && openTakesEvents(m_document, m_preview).asset != AssetId::None);
    m_clearLoop->setEnabled(deck.range().has_value());
    // These replay a take, which a game's play is not until it is kept.
    for (const char *name : {"timeline.exportFilm", "timeline.compare", "timeline.loop"})
        findChild<QAction *>(name)->setEnabled(!m_preview.watched() &&
                                               (!sides.empty() || name == std::string_view("timeline.compare")));
    m_keep->setVisible(m_preview.isTakeUnsaved());
    m_compare->setChecked(deck.isPinned());
    for (const char *name : {"timeline.pinAgain", "timeline.revert"})
        findChild<QAction *>(name)->setEnabled(deck.isPinned());
    m_pages->setCurrentIndex(sides.empty() ? 0 : 1);

    QStringList parts;
    for (const ReplaySide &side : sides)
        parts << popSummary(side);
    if (!deck.pinnedProblem().isEmpty())
        parts << tr("<span style='color: %1'>A cannot play this take: %2</span>")
                     .arg(colors::error.name(), deck.pinnedProblem().toHtmlEscaped());
    if (!sides.empty() && sides.back().replay->seenAt(1)) {
        const std::vector<TakeReplay::Parting> &partings = sides.back().replay->partings();
        parts << (partings.empty() ? tr("· as in the game")
                                   : tr("<span style='color: %1'>· differs at %2 s</span>")
                                         .arg(colors::seen.name(), QString::number(partings.front().start, 'f', 1)));
    }
    m_summary->setText(parts.join(" &nbsp; "));
    m_summary->setToolTip(shownAsTyped(deck.pinnedProblem()));
    // Dim while what it says is about the settings before the last edit.
    m_summary->setEnabled(!deck.isBusy());
    if (sides.empty())
        tellWhyEmpty();
}

void TimelinePanel::tellWhyEmpty()
{
    constexpr size_t mostListed = 12;
    if (m_preview.isRecording())
        return m_emptyText->setText(tr("Recording. Esc frees the mouse, so that you can also set parameters and fire "
                                       "events. The take opens here when you stop."));
    if (m_preview.watched())
        return m_emptyText->setText(tr("Waiting for the game's camera to update…"));
    if (!m_preview.takeId().empty())
        return m_emptyText->setText(m_preview.isLevelSettled() ? tr("Replaying…") : tr("Loading the take's level…"));
    QStringList links;
    for (const Take &take : m_document.lastGood().takes) {
        if (size_t(links.size()) < mostListed)
            links << QString("<a href='%1'>%2</a>")
                         .arg(QByteArray::fromStdString(take.id).toHex(),
                              QString::fromStdString(take.id).toHtmlEscaped());
    }
    QString text = tr("<p>Record yourself playing. The take then replays with every edit,<br>and you can scrub it, see "
                      "why the camera moved, and compare settings.</p>");
    if (!links.isEmpty())
        text += tr("<p>Or open %1</p>").arg(links.join(", "));
    m_emptyText->setText(text);
}

} // namespace jibarm
