#include "editor/graph/OutputTable.h"

#include "analysis/metrics/FrameReport.h"
#include "editor/document/Rename.h"
#include "editor/graph/GraphModel.h"
#include "editor/graph/NameBox.h"
#include "editor/preview/Preview.h"
#include "editor/widgets/PanelAction.h"
#include "editor/widgets/UserText.h"
#include "runtime/assets/Reporter.h"
#include "runtime/fields/Codec.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QStyledItemDelegate>
#include <QToolTip>
#include <QTreeWidget>

namespace jibarm {

using namespace graphs;

class OutputTable::CellEditor : public QStyledItemDelegate
{
public:
    explicit CellEditor(OutputTable &table) : QStyledItemDelegate(&table), m_table(table) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(8, 4);
    }

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        if (index.column() == 0)
            return nullptr;
        auto *line = new QLineEdit(parent);
        line->setAlignment(Qt::AlignRight);
        line->setFrame(false);
        return line;
    }

    void setModelData(QWidget *editor, QAbstractItemModel *, const QModelIndex &index) const override
    {
        if (const auto *line = static_cast<QLineEdit *>(editor); line->isModified())
            m_table.enter(*static_cast<OutputRow *>(m_table.m_tree->itemFromIndex(index)), index.column(),
                          line->text());
    }

private:
    OutputTable &m_table;
};

OutputTable::OutputTable(Document &document, Preview &preview)
    : m_document(document), m_preview(preview), m_tree(new QTreeWidget), m_hint(new QLabel)
{
    m_tree->setItemDelegate(new CellEditor(*this));
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::AnyKeyPressed);
    m_tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    QHeaderView *header = m_tree->header();
    header->setSectionsMovable(false);
    header->setSectionsClickable(true);
    header->setStretchLastSection(false);
    new OutputRow(m_sheet, m_tree->invisibleRootItem(), true);
    new OutputRow(m_sheet, m_tree->invisibleRootItem());

    addPanelAction(m_tree, "outputs.edit", tr("Edit Value"), tr("Type a number, or the name of another output."),
                   {Qt::Key_Return, Qt::Key_Enter},
                   [this] { m_tree->editItem(m_tree->currentItem(), m_tree->currentColumn()); });
    m_clear = addPanelAction(m_tree, "outputs.clear", tr("Clear Value"), tr("Let the selected cells inherit again."),
                             {Qt::Key_Delete, Qt::Key_Backspace}, [this] { clearCells(); });
    QAction *add = addPanelAction(m_tree, "outputs.add", tr("Add Output"),
                                  tr("Add a number that states set and that any value of a mode can read."),
                                  {Qt::Key_Insert}, [this] { addOutput(); });
    m_rename = addPanelAction(m_tree, "outputs.rename", tr("Rename Output"),
                              tr("Rename this column's output wherever it is used."), {Qt::Key_F2},
                              [this] { renameOutput(m_tree->currentColumn()); });
    m_remove = addPanelAction(m_tree, "outputs.remove", tr("Remove Output"),
                              tr("Remove this column's output from the graph and its states."),
                              {Qt::SHIFT | Qt::Key_Delete}, [this] { removeOutput(); });

    m_hint->setEnabled(false);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto *bar = new QHBoxLayout;
    bar->setSpacing(0);
    bar->addWidget(panelButton(add, "add", Qt::ToolButtonTextBesideIcon));
    bar->addWidget(panelButton(m_rename, "rename"));
    bar->addWidget(panelButton(m_remove, "delete"));
    bar->addWidget(panelButton(m_clear, "reset"));
    bar->addSpacing(8);
    bar->addWidget(m_hint, 1);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(0, 2, 0, 0);
    column->setSpacing(2);
    column->addLayout(bar);
    column->addWidget(m_tree);

    connect(header, &QHeaderView::sectionDoubleClicked, this, &OutputTable::renameOutput);
    connect(header, &QHeaderView::sectionPressed, this,
            [this](int section) { m_tree->setCurrentItem(m_tree->topLevelItem(OutputSheet::BaseRow), section); });
    const auto inspect = [this] {
        refreshActions();
        if (const auto *row = static_cast<OutputRow *>(m_tree->currentItem());
            row && m_tree->hasFocus() && m_graph != AssetId::None)
            m_document.select({m_graph, row->pointer});
    };
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, inspect);
    connect(m_tree, &QTreeWidget::itemPressed, this, inspect);
    connect(m_tree, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem *item, int column) {
        const auto *row = static_cast<OutputRow *>(item);
        if (const Json *own = row && row->json ? ownOutput(*row->json, m_sheet.outputAt(column)) : nullptr;
            own && memberOf(*own, "over"))
            m_document.reveal(FieldRef{m_graph, row->pointer} / "outputs" / m_sheet.outputAt(column));
    });
    connect(&document, &Document::changed, this, &OutputTable::refresh);
    connect(&document, &Document::selectionChanged, this, &OutputTable::followSelection);
    connect(&preview, &Preview::advanced, this, &OutputTable::showLive);
}

OutputTable::~OutputTable()
{
    // Its rows read this table's members.
    m_tree->disconnect(this);
    m_tree->selectionModel()->disconnect(this);
    m_document.disconnect(this);
    delete m_tree;
}

void OutputTable::showEvent(QShowEvent *)
{
    followSelection();
    showLive();
}

void OutputTable::refresh()
{
    const AssetId shown = shownGraph(m_document);
    const Asset *asset = m_document.asset(shown);
    if (!isVisible() || (asset && asset->json == m_sheet.graph))
        return;
    if (m_nameBox)
        m_nameBox->cancel();
    // Rows that are about to go may still be asked for their cells.
    const std::shared_ptr<const Json> older = m_sheet.graph;
    m_graph = shown;
    const std::vector<std::string> before = m_sheet.outputs;
    m_sheet.read(asset ? asset->json : std::make_shared<Json>());
    static_cast<OutputRow *>(m_tree->topLevelItem(OutputSheet::BaseRow))->json = m_sheet.graph.get();
    {
        const QSignalBlocker quiet(m_tree->selectionModel());
        addRows(m_tree->invisibleRootItem(), listOf(*m_sheet.graph, "layers"), "/layers");
    }

    if (m_sheet.outputs != before || !older) {
        QStringList titles{tr("State")};
        for (const std::string &name : m_sheet.outputs)
            titles << QString::fromStdString(name);
        m_tree->setColumnCount(int(titles.size()));
        m_tree->setHeaderLabels(titles);
        for (int column = 1; column < titles.size(); ++column) {
            m_tree->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
            m_tree->setColumnWidth(column, std::max(62, fontMetrics().horizontalAdvance(titles[column]) + 18));
        }
        if (!older)
            m_tree->setColumnWidth(0, 160);
    }
    m_hint->setText(m_sheet.outputs.empty() ? tr("An output is a number that states set and modes read.")
                                            : tr("Type in a cell to set it. Italics are inherited."));
    refreshActions();
    m_tree->viewport()->update();
}

void OutputTable::addRows(QTreeWidgetItem *parent, const Json &list, const std::string &pointer)
{
    const bool isTop = parent == m_tree->invisibleRootItem();
    const int first = isTop ? int(OutputSheet::TopRowCount) : 0;
    while (parent->childCount() > first + int(list.size()))
        delete parent->child(parent->childCount() - 1);
    for (int i = 0; i < int(list.size()); ++i) {
        const bool isNew = first + i == parent->childCount();
        OutputRow *row = isNew ? new OutputRow(m_sheet, parent) : static_cast<OutputRow *>(parent->child(first + i));
        row->json = &list[i];
        row->pointer = childPointer(pointer, size_t(i));
        row->path = (isTop ? "" : static_cast<OutputRow *>(parent)->path + "/") + textMember(list[i], "id");
        if (isNew)
            row->setExpanded(true);
        addRows(row, listOf(list[i], "states"), row->pointer + "/states");
    }
}

void OutputTable::followSelection()
{
    refresh();
    if (!isVisible() || m_tree->hasFocus() || m_document.selection().asset != m_graph)
        return;
    for (QTreeWidgetItemIterator item(m_tree); *item; ++item) {
        if (const auto *row = static_cast<OutputRow *>(*item);
            row->json && row->pointer == m_document.selection().pointer)
            return m_tree->setCurrentItem(*item, std::max(0, m_tree->currentColumn()));
    }
}

void OutputTable::refreshActions()
{
    for (QAction *action : {m_clear, m_rename, m_remove})
        action->setEnabled(m_tree->currentColumn() > 0);
}

void OutputTable::showLive()
{
    if (!isVisible())
        return;
    std::map<std::string, double> outputs;
    std::map<std::string, double> shares;
    const Asset *asset = m_document.asset(m_graph);
    if (const Playtest *game = m_preview.playtest(); game && asset && game->camera().assets().graph.id == asset->id) {
        const Camera &camera = game->camera();
        for (const Entry<Value> &output : camera.assets().graph.outputs)
            outputs[output.key.name] = camera.rig().graph().outputs()[output.key.index];
        for (const Share &state : stateShares(camera))
            shares[state.name] = state.share;
    }
    if (outputs == m_sheet.liveOutputs && shares == m_sheet.liveShares)
        return;
    m_sheet.liveOutputs = std::move(outputs);
    m_sheet.liveShares = std::move(shares);
    m_tree->viewport()->update(m_tree->visualItemRect(m_tree->topLevelItem(OutputSheet::LiveRow)));
    m_tree->viewport()->update(0, 0, m_tree->columnWidth(0), m_tree->height());
}

void OutputTable::enter(const OutputRow &row, int column, const QString &text)
{
    const FieldRef cell = FieldRef{m_graph, row.pointer} / "outputs" / m_sheet.outputAt(column);
    std::string typed = text.trimmed().toStdString();
    if (typed.empty())
        return row.pointer.empty() ? m_document.set(cell, 0) : m_document.reset(cell);
    if (const std::optional<double> number = parseNumber(typed))
        return m_document.set(cell, numberJson(*number));
    if (ownOutput(*m_sheet.graph, typed))
        return m_document.set(cell, {{"output", typed}});
    const QPoint below = m_tree->visualRect(m_tree->indexFromItem(&row, column)).bottomLeft();
    QToolTip::showText(m_tree->viewport()->mapToGlobal(below),
                       shownAsTyped(tr("%1 is neither a number nor an output%2")
                                        .arg(QString::fromStdString(inQuotes(typed)),
                                             QString::fromStdString(suggestion(typed, m_sheet.outputs)))));
}

void OutputTable::clearCells()
{
    m_document.edit(tr("Clear Outputs"), [this](Edit &edit) {
        for (const QModelIndex &index : m_tree->selectionModel()->selectedIndexes()) {
            const auto *row = static_cast<OutputRow *>(m_tree->itemFromIndex(index));
            if (!row->json || index.column() == 0)
                continue;
            // The base value declares the output, so it cannot go.
            if (const FieldRef cell = FieldRef{m_graph, row->pointer} / "outputs" / m_sheet.outputAt(index.column());
                row->pointer.empty())
                edit.set(cell, 0);
            else
                edit.reset(cell);
        }
    });
}

std::set<std::string> OutputTable::takenNames() const
{
    const std::vector<std::string> &declared = m_document.compiled().symbols.names(NameKind::Output);
    std::set<std::string> names(m_sheet.outputs.begin(), m_sheet.outputs.end());
    names.insert(declared.begin(), declared.end());
    return names;
}

void OutputTable::addOutput()
{
    const std::string name = freeName("output", takenNames());
    m_document.edit(tr("Add Output"), [&](Edit &edit) {
        edit.set(FieldRef{ensureGraph(m_document, edit), "/outputs"} / name, 0);
    });
    renameOutput(int(std::ranges::find(m_sheet.outputs, name) - m_sheet.outputs.begin()) + 1);
}

void OutputTable::renameOutput(int column)
{
    const std::string name = m_sheet.outputAt(column);
    if (name.empty())
        return;
    m_tree->setFocus();
    m_tree->setCurrentItem(m_tree->topLevelItem(OutputSheet::BaseRow), column);
    const QHeaderView *header = m_tree->header();
    QRect place(header->sectionViewportPosition(column), 0, std::max(100, header->sectionSize(column)),
                header->height());
    place.moveRight(std::min(place.right(), header->width()));
    m_nameBox = new NameBox(
        m_tree, place, name,
        [this, name](const std::string &to) -> std::string {
            if (to.empty() || parseNumber(to))
                return "A name cannot be empty or a number.";
            return to != name && takenNames().contains(to) ? inQuotes(to) + " is taken." : "";
        },
        [this, name](const std::string &to) {
            m_document.edit(tr("Rename Output"),
                            [&](Edit &edit) { renameEverywhere(edit, NameKind::Output, name, to); });
        });
}

void OutputTable::removeOutput()
{
    const std::string name = m_sheet.outputAt(m_tree->currentColumn());
    const AssetId graph = m_graph;
    QStringList readers;
    for (const FieldRef &field : fieldsReferringTo(m_document.assets(), NameKind::Output, name)) {
        const Asset *asset = m_document.asset(field.asset);
        if (field.asset != graph || field.pointer.ends_with("/output"))
            readers << QString::fromStdString(asset->id + ": " +
                                              Place{.asset = asset, .pointer = field.pointer}.path());
    }
    const QString question = tr("These read %1, and will be listed as problems until they are changed:\n\n%2")
                                 .arg(QString::fromStdString(name), readers.mid(0, 12).join('\n'));
    if (!readers.isEmpty() && QMessageBox::question(this, tr("Remove Output"), shownAsTyped(question),
                                                    QMessageBox::Ok | QMessageBox::Cancel) != QMessageBox::Ok)
        return;
    m_document.edit(tr("Remove Output"),
                    [&](Edit &edit) { edit.change(graph, [&](Json &json) { graphs::removeOutput(json, name); }); });
}

} // namespace jibarm
