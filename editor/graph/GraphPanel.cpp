#include "editor/graph/GraphPanel.h"

#include "editor/graph/GraphCanvas.h"
#include "editor/graph/LayerList.h"
#include "editor/preview/Preview.h"
#include "editor/widgets/PanelAction.h"
#include "editor/widgets/UserText.h"
#include "runtime/fields/Codec.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QLabel>
#include <QMenu>
#include <QSplitter>

namespace jibarm {

using namespace graphs;

namespace {

bool always()
{
    return true;
}

/// States travel as the text that a graph's file would hold.
Json statesOnClipboard()
{
    Diagnostics ignored;
    const ParsedJson parsed = parseJson(QApplication::clipboard()->text().toStdString(), {}, ignored);
    return parsed.json ? *parsed.json : Json();
}

} // namespace

GraphPanel::GraphPanel(Document &document, Preview &preview)
    : m_model(document), m_preview(preview), m_canvas(new GraphCanvas(m_model)), m_breadcrumb(new QLabel),
      m_kind(new QToolButton), m_kindMenu(new QMenu(tr("Pick the State By"), this))
{
    addStateCommands();
    addClipboardCommands();
    addViewCommands();

    m_breadcrumb->setObjectName("graph.breadcrumb");
    m_breadcrumb->setTextFormat(Qt::RichText);
    m_breadcrumb->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_breadcrumb->setContextMenuPolicy(Qt::NoContextMenu);
    connect(m_breadcrumb, &QLabel::linkActivated, this, [this](const QString &link) {
        if (link == "graph")
            m_model.document().select({m_model.graph()});
        else
            m_model.open(link.toStdString());
        m_canvas->setFocus();
    });
    m_kind->setObjectName("graph.kind");
    m_kind->setToolTip(tr("Whether transitions lead between these states, or a parameter's value selects one."));
    m_kind->setMenu(m_kindMenu);
    m_kind->setPopupMode(QToolButton::InstantPopup);
    m_kind->setAutoRaise(true);
    m_kind->setFocusPolicy(Qt::NoFocus);
    m_kindMenu->setToolTipsVisible(true);
    connect(m_kindMenu, &QMenu::aboutToShow, this, &GraphPanel::fillKindMenu);

    const auto button = [this](const char *name, const char *iconName) {
        return panelButton(m_canvas->findChild<QAction *>(name), iconName);
    };
    auto *bar = new QHBoxLayout;
    bar->setSpacing(0);
    bar->addWidget(button("graph.back", "left"));
    bar->addSpacing(2);
    bar->addWidget(m_breadcrumb, 1);
    bar->addWidget(m_kind);
    bar->addWidget(button("graph.addState", "add"));
    bar->addWidget(button("graph.layOut", "graph"));
    bar->addWidget(button("graph.frame", "frame"));
    auto *machine = new QWidget;
    auto *column = new QVBoxLayout(machine);
    column->setContentsMargins(0, 2, 0, 0);
    column->setSpacing(2);
    column->addLayout(bar);
    column->addWidget(m_canvas, 1);

    auto *splitter = new QSplitter;
    splitter->addWidget((new LayerList(m_model))->withControls());
    splitter->addWidget(machine);
    splitter->setStretchFactor(1, 1);
    splitter->setCollapsible(1, false);
    auto *whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(splitter);
    setFocusProxy(m_canvas);

    connect(m_canvas, &GraphCanvas::menuRequested, this, &GraphPanel::showMenu);
    connect(&m_model, &GraphModel::changed, this, &GraphPanel::refresh);
    connect(&preview, &Preview::advanced, this, &GraphPanel::showActivity);
    refresh();
}

GraphPanel::~GraphPanel()
{
    // They refer to the model, so they must go first.
    delete findChild<QSplitter *>();
}

QAction *GraphPanel::command(const char *name, const QString &text, const QString &help,
                             const QList<QKeySequence> &keys, const std::function<bool()> &applies,
                             const std::function<void()> &run)
{
    return m_commands.emplace_back(addPanelAction(m_canvas, name, text, help, keys, run), applies).first;
}

void GraphPanel::addStateCommands()
{
    const auto isOneState = [this] { return m_model.selectedState() >= 0; };
    command("graph.addState", tr("Add State"), tr("Add a state. A double click on the canvas does too."),
            {Qt::Key_N, Qt::Key_Insert}, always, [this] { m_canvas->addState(m_canvas->insertionPoint()); });
    command(
        "graph.connect", tr("Make Transition"), tr("Click the state to lead to. Dragging from a border does too."),
        {Qt::Key_T},
        [this] {
            const std::set<int> &nodes = m_model.selection().nodes;
            return !m_model.diagram().isSelector && nodes.size() == 1 && !nodes.contains(m_model.diagram().entry());
        },
        [this] { m_canvas->startConnecting(); });
    command("graph.open", tr("Open State"), tr("Show the states within this one."), {Qt::Key_Return, Qt::Key_Enter},
            isOneState,
            [this] { m_model.open((m_model.field() / "states" / size_t(m_model.selectedState())).pointer); });
    command("graph.rename", tr("Rename State"), tr("Rename the state; its transitions follow."), {Qt::Key_F2},
            isOneState, [this] { m_canvas->renameSelected(); });
    command("graph.setInitial", tr("Set as Initial"), tr("Start in this state; a selector falls back on it."),
            {Qt::Key_I}, isOneState, [this] {
                m_model.edit(
                    tr("Set as Initial"),
                    [this](Json &machine) {
                        machine["initial"] = m_model.diagram().nodes[m_model.selectedState()].id;
                        return m_model.selection();
                    },
                    GraphModel::Positions::Leave);
            });
    for (const int direction : {-1, 1}) {
        const bool up = direction < 0;
        const QString text = up ? tr("Raise Priority") : tr("Lower Priority");
        command(
            up ? "graph.raise" : "graph.lower", text, tr("Pass the next transition that can leave the same state."),
            {up ? Qt::Key_PageUp : Qt::Key_PageDown},
            [this, direction] {
                const int transition = m_model.selectedTransition();
                return transition >= 0 && rivalOf(m_model.machine(), transition, direction) >= 0;
            },
            [this, direction, text] {
                m_model.edit(
                    text,
                    [&](Json &machine) {
                        return DiagramSelection{{},
                                                {rerankTransition(machine, m_model.selectedTransition(), direction)}};
                    },
                    GraphModel::Positions::Leave);
            });
    }
    m_commands.emplace_back(nullptr, always);
}

void GraphPanel::addClipboardCommands()
{
    const auto hasStates = [this] { return !m_model.selectedStates().empty(); };
    const auto copy = [this] { QApplication::clipboard()->setText(QString::fromStdString(copied().dump(2))); };
    command("graph.cut", tr("Cut States"), tr("Copy the states, then delete them."), {QKeySequence::Cut}, hasStates,
            [this, copy] {
                copy();
                removeSelected();
            });
    command("graph.copy", tr("Copy States"), tr("Copy the states and the transitions between them."),
            {QKeySequence::Copy}, hasStates, copy);
    command("graph.paste", tr("Paste States"), tr("Paste states at the pointer."), {QKeySequence::Paste}, always,
            [this] { paste(tr("Paste States"), statesOnClipboard(), m_canvas->insertionPoint()); });
    command("graph.duplicate", tr("Duplicate States"), tr("Add copies of the states and their transitions."),
            {Qt::CTRL | Qt::Key_D}, hasStates, [this] {
                const std::set<int> states = m_model.selectedStates();
                const double height = m_model.diagram().boundsOf({states, {}}).height();
                paste(tr("Duplicate States"), copied(),
                      m_model.diagram().nodes[*states.begin()].box.center() + QPointF(20, height + 16));
            });
    command(
        "graph.delete", tr("Delete"), tr("Delete the selected states and transitions."), {Qt::Key_Delete},
        [this, hasStates] { return hasStates() || !m_model.selection().edges.empty(); }, [this] { removeSelected(); });
    m_commands.emplace_back(nullptr, always);
}

void GraphPanel::addViewCommands()
{
    const auto hasStates = [this] { return m_model.diagram().stateCount > 0; };
    command("graph.selectAll", tr("Select All"), tr("Select every state."), {QKeySequence::SelectAll}, hasStates,
            [this] {
                DiagramSelection all;
                for (int node = 0; node < int(m_model.diagram().nodes.size()); ++node) {
                    if (m_model.diagram().nodes[node].isShown)
                        all.nodes.insert(node);
                }
                m_model.select(all);
            });
    command("graph.layOut", tr("Lay Out"), tr("Arrange the states automatically."), {Qt::Key_L}, hasStates, [this] {
        m_model.edit(tr("Lay Out States"), [this](Json &machine) {
            MachineDiagram arranged = m_model.diagram();
            arranged.layOut();
            arranged.savePositions(machine);
            return m_model.selection();
        });
        m_canvas->frame({});
    });
    command("graph.frame", tr("Frame Selection"),
            tr("Frame the selection, or everything.\nDrag with the middle or right button to pan, and turn the wheel "
               "to zoom."),
            {Qt::Key_F}, hasStates, [this] { m_canvas->frame(m_model.selection()); });
    command("graph.frameAll", tr("Frame All"), tr("Frame every state."), {Qt::Key_A, Qt::Key_Home}, hasStates,
            [this] { m_canvas->frame({}); });
    command(
        "graph.back", tr("Back to Parent"), tr("Show the machine that holds this one."), {Qt::Key_Backspace},
        [this] { return m_model.path().size() > 1; },
        [this] {
            const GraphModel::Step left = m_model.path().back();
            m_model.open(m_model.path().rbegin()[1].pointer);
            m_model.select({{std::stoi(left.pointer.substr(left.pointer.rfind('/') + 1))}, {}});
        });
}

Json GraphPanel::copied() const
{
    Json machine = m_model.machine();
    m_model.diagram().savePositions(machine);
    return copyStates(machine, m_model.selectedStates());
}

void GraphPanel::paste(const QString &description, const Json &states, const QPointF &point)
{
    if (listOf(states, "states").empty())
        return;
    const QPointF place = m_model.diagram().freePlace(point);
    const Vec2 offset = Vec2(place.x(), place.y()) - pointOf(listOf(states, "states")[0], "position").value_or(Vec2(0));
    m_model.edit(description, [&](Json &machine) {
        return DiagramSelection{pasteStates(machine, states, offset, m_model.diagram().options), {}};
    });
}

void GraphPanel::removeSelected()
{
    m_model.edit(tr("Delete from Graph"), [this](Json &machine) {
        removeItems(machine, m_model.selectedStates(), m_model.selection().edges);
        return DiagramSelection();
    });
}

void GraphPanel::fillKindMenu()
{
    m_kindMenu->clear();
    const std::string present = textMember(m_model.machine(), "select");
    const auto offer = [&](const QString &text, const QString &help, const std::string &parameter,
                           const Options &options) {
        QAction *action = m_kindMenu->addAction(withoutMnemonic(text));
        action->setToolTip(shownAsTyped(help));
        action->setCheckable(true);
        action->setChecked(parameter == present);
        connect(action, &QAction::triggered, this, [this, parameter, present, options, text] {
            if (parameter.empty() && present.empty())
                return;
            const auto change = [&](Json &machine) {
                if (parameter.empty())
                    makeTransitions(machine, m_model.diagram().options);
                else
                    makeSelector(machine, parameter, options);
                return DiagramSelection();
            };
            m_model.edit(text, change, GraphModel::Positions::Leave);
            m_canvas->frame({});
            m_canvas->setFocus();
        });
    };
    offer(tr("Transitions"), tr("Arrows with conditions lead between the states."), {}, {});
    m_kindMenu->addSeparator();
    const Symbols &symbols = m_model.document().compiled().symbols;
    for (int index = 0; index < int(symbols.parameters().size()); ++index) {
        const std::string &name = symbols.name(NameKind::Parameter, index);
        if (const Options options = symbols.parameters()[index].options(); !options.empty())
            offer(tr("Select by %1").arg(QString::fromStdString(name)),
                  tr("One state for each value (%1), in place of transitions.")
                      .arg(QString::fromStdString(listed(options))),
                  name, options);
    }
}

void GraphPanel::showMenu(const QPoint &position)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto &[action, applies] : m_commands) {
        if (!action)
            menu->addSeparator();
        else if (applies())
            menu->addAction(action);
    }
    if (m_model.selection() == DiagramSelection())
        menu->insertMenu(menu->actions().at(1), m_kindMenu);
    menu->popup(position);
}

void GraphPanel::refresh()
{
    for (const auto &[action, applies] : m_commands) {
        if (action)
            action->setEnabled(applies());
    }
    QStringList crumbs;
    const auto addCrumb = [&](const std::string &link, const std::string &name, bool isLast) {
        const QString text = QString::fromStdString(name).toHtmlEscaped();
        crumbs << (isLast ? "<b>" + text + "</b>"
                          : QString(R"(<a href="%1" style="text-decoration: none; color: %3">%2</a>)")
                                .arg(QString::fromStdString(link), text, palette().color(QPalette::Link).name()));
    };
    if (const Asset *graph = m_model.document().asset(m_model.graph()))
        addCrumb("graph", graph->id, m_model.path().empty());
    for (const GraphModel::Step &step : m_model.path())
        addCrumb(step.pointer, step.id, &step == &m_model.path().back());
    m_breadcrumb->setText(crumbs.join(" › "));
    const MachineDiagram &diagram = m_model.diagram();
    m_kind->setText(diagram.isSelector ? tr("Select by %1").arg(withoutMnemonic(diagram.nodes[diagram.entry()].title))
                                       : tr("Transitions"));
    showActivity();
}

void GraphPanel::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        refresh();
}

void GraphPanel::showEvent(QShowEvent *)
{
    showActivity();
}

void GraphPanel::showActivity()
{
    if (!isVisible())
        return;
    const Playtest *playtest = m_preview.playtest();
    m_canvas->setActivity(playtest ? activityOf(m_model, playtest->camera()) : DiagramActivity());
}

} // namespace jibarm
