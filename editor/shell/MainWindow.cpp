#include "editor/shell/MainWindow.h"

#include "editor/assets/AssetList.h"
#include "editor/audit/AuditPanel.h"
#include "editor/blends/BlendPanel.h"
#include "editor/character/CharacterPanel.h"
#include "editor/curves/CurvePanel.h"
#include "editor/graph/GraphPanel.h"
#include "editor/graph/OutputTable.h"
#include "editor/input/InputPanel.h"
#include "editor/inspector/InspectorPanel.h"
#include "editor/levels/LevelPanel.h"
#include "editor/link/LinkBar.h"
#include "editor/play/GameplayPanel.h"
#include "editor/play/ParametersPanel.h"
#include "editor/problems/ProblemsPanel.h"
#include "editor/sequence/SequencePanel.h"
#include "editor/shell/Preferences.h"
#include "editor/shell/Safekeeper.h"
#include "editor/shell/Shortcuts.h"
#include "editor/shell/Transfers.h"
#include "editor/shots/ShotsPanel.h"
#include "editor/stack/StackPanel.h"
#include "editor/timeline/TimelinePanel.h"
#include "editor/viewport/Viewport.h"
#include "editor/widgets/Prompts.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QStatusBar>
#include <QToolBar>

namespace jibarm {

void MainWindow::addPanels()
{
    auto *viewport = new Viewport(*m_document, m_preview);
    setCentralWidget(viewport);
    addPanel(new AssetList(*m_document), tr("Assets"), Qt::LeftDockWidgetArea);
    m_layout.assign(addPanel(new CurvePanel(*m_document, m_preview), tr("Curves"), Qt::BottomDockWidgetArea),
                    WorkKind::Tune);
    addTimeline(*viewport);
    auto *sequence = new SequencePanel(*m_document, m_preview, *viewport);
    connect(sequence, &SequencePanel::reported, this, &MainWindow::report);
    QDockWidget *sequenceDock = addPanel(sequence, tr("Sequence"), Qt::BottomDockWidgetArea);
    m_layout.assign(sequenceDock, WorkKind::Review);
    connect(&m_preview, &Preview::takeOpened, sequenceDock, [this, sequenceDock] {
        if (m_preview.rehearsal())
            m_layout.setInFront(sequenceDock, true);
    });
    m_layout.assign(
        addPanel(new AuditPanel(*m_document, m_preview, viewport->freePane()), tr("Audit"), Qt::BottomDockWidgetArea),
        WorkKind::Review);
    m_layout.assign(addPanel(new GraphPanel(*m_document, m_preview), tr("Graph"), Qt::BottomDockWidgetArea),
                    WorkKind::Graph);
    m_layout.assign(addPanel(new OutputTable(*m_document, m_preview), tr("Outputs"), Qt::BottomDockWidgetArea),
                    WorkKind::Graph);
    addPanel(new StackPanel(m_preview), tr("Stack"), Qt::BottomDockWidgetArea);
    addPanel(new BlendPanel(*m_document, m_preview), tr("Blends"), Qt::BottomDockWidgetArea);
    auto *input = new InputPanel(*m_document);
    connect(input, &InputPanel::reported, this, &MainWindow::report);
    addPanel(input, tr("Input"), Qt::BottomDockWidgetArea);
    addPanel(new LevelPanel(*m_document, m_preview), tr("Level"), Qt::LeftDockWidgetArea);
    addPanel(new CharacterPanel(*m_document, m_preview), tr("Character"), Qt::LeftDockWidgetArea);
    addPanel(new ShotsPanel(*m_document, m_preview, *viewport), tr("Shots"), Qt::LeftDockWidgetArea);
    addPanel(new ParametersPanel(m_preview), tr("Parameters"), Qt::LeftDockWidgetArea);
    addPanel(new GameplayPanel(m_preview), tr("Gameplay"), Qt::BottomDockWidgetArea);
    addPanel(new InspectorPanel(*m_document, m_preview, &m_preferences->settings()), tr("Inspector"),
             Qt::RightDockWidgetArea);
    m_problems = addPanel(new ProblemsPanel(*m_document), tr("Problems"), Qt::BottomDockWidgetArea);
}

void MainWindow::addTimeline(Viewport &viewport)
{
    auto *timeline = new TimelinePanel(*m_document, m_preview, viewport);
    QDockWidget *dock = addPanel(timeline, tr("Timeline"), Qt::BottomDockWidgetArea);
    m_layout.assign(dock, WorkKind::Review);
    connect(timeline, &TimelinePanel::reported, this, &MainWindow::report);
    // An unsaved take comes from another panel, which must stay in front.
    connect(&m_preview, &Preview::takeOpened, dock, [this, dock] {
        // A game that connects must not take the panel from under the hand that tunes it.
        if (m_preview.isTakeUnsaved() || m_preview.watched())
            return;
        dock->show();
        dock->raise();
        if (!QApplication::focusWidget() || centralWidget()->isAncestorOf(QApplication::focusWidget()))
            dock->widget()->setFocus();
    });
}

MainWindow::MainWindow(std::unique_ptr<Document> document, std::shared_ptr<Preferences> preferences)
    : m_document(std::move(document)), m_preview(*m_document),
      m_preferences(preferences ? std::move(preferences) : std::make_shared<Preferences>()),
      m_safekeeper(std::make_unique<Safekeeper>(*m_document, m_preview, *m_preferences, this)),
      m_transfers(std::make_unique<Transfers>(*m_document, *m_preferences, this)), m_layout(*this)
{
    setWindowTitle(pathText(m_document->root().filename()) + "[*] – Jibarm");
    setAcceptDrops(true);
    m_preferences->noteProject(m_document->root());
    addPanels();
    frontGraphWhenSelected();

    QToolBar *toolBar = addToolBar(tr("Toolbar"));
    toolBar->setObjectName("toolbar");
    toolBar->setMovable(false);
    toolBar->setIconSize({16, 16});
    toolBar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addFileMenu(toolBar);
    addEditMenu(toolBar);
    addRecipeMenu(toolBar);
    m_link = new LinkBar(*m_document, m_preview, m_preferences->settings());
    connect(m_link, &LinkBar::reported, this, &MainWindow::report);
    toolBar->addSeparator();
    toolBar->addWidget(m_link);
    addWindowMenu(toolBar);
    addHelpMenu();
    m_shortcuts = std::make_unique<ShortcutTable>(*this, m_preferences->settings());

    auto *problemCount = new ProblemCount(*m_document);
    statusBar()->addPermanentWidget(problemCount);
    statusBar()->setSizeGripEnabled(false);
    const auto markModified = [this] { setWindowModified(m_document->isModified()); };
    connect(problemCount, &QToolButton::clicked, this, &MainWindow::showProblems);
    connect(m_transfers.get(), &Transfers::refused, this, &MainWindow::showProblems);
    connect(m_transfers.get(), &Transfers::reported, this, &MainWindow::report);
    connect(m_transfers.get(), &Transfers::levelImported, this, &MainWindow::fitImportedLevel);
    connect(m_safekeeper.get(), &Safekeeper::reported, this, &MainWindow::report);
    connect(m_document.get(), &Document::changed, this, markModified);
    connect(m_document.get(), &Document::saved, this, markModified);

    m_layout.restore(m_preferences->settings());
    QTimer::singleShot(0, m_safekeeper.get(), &Safekeeper::offerRecovery);
}

MainWindow::~MainWindow()
{
    // The panels refer to the document and the preview, so they must go first.
    m_document->disconnect(this);
    delete m_link;
    qDeleteAll(findChildren<QDockWidget *>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

QDockWidget *MainWindow::addPanel(QWidget *panel, const QString &title, Qt::DockWidgetArea area)
{
    return m_layout.add(panel, title, area);
}

void MainWindow::frontGraphWhenSelected()
{
    auto *graph = qobject_cast<QDockWidget *>(findChild<GraphPanel *>()->parentWidget());
    connect(m_document.get(), &Document::selectionChanged, graph, [this, graph, last = AssetId::None]() mutable {
        const AssetId selected = m_document->selection().asset;
        const Asset *asset = m_document->asset(selected);
        // The table of outputs edits the graph too, and must not vanish under the hand that uses it.
        const bool isInTable = !findChild<OutputTable *>()->visibleRegion().isEmpty();
        if (std::exchange(last, selected) != selected && !isInTable)
            m_layout.setInFront(graph, asset && asset->kind == AssetKind::Graph);
    });
}

void MainWindow::report(const QString &message)
{
    statusBar()->showMessage(message, 15'000);
}

void MainWindow::showProblems()
{
    m_problems->show();
    m_problems->raise();
}

bool MainWindow::prepareToClose()
{
    m_preview.stopRecording();
    if (!m_safekeeper->mayClose())
        return false;
    m_layout.save(m_preferences->settings());
    return true;
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(prepareToClose());
}

} // namespace jibarm
