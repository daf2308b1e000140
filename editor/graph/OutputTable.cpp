#include "editor/graph/OutputTable.h"

#include "analysis/FrameReport.h"
#include "editor/document/Rename.h"
#include "editor/graph/DiagramPainter.h"
#include "editor/graph/NameBox.h"
#include "editor/graph/PanelAction.h"
#include "editor/preview/Preview.h"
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

namespace {

enum TopRow { LiveRow, BaseRow, TopRowCount };

const Json *outputOf(const Json &record, const std::string &name)
{
    const Json *outputs = memberOf(record, "outputs");
    const Json *value = outputs ? memberOf(*outputs, name) : nullptr;
    return value && !value->is_null() ? value : nullptr;
}

void collectOutputs(const Json &record, bool isDeep, const std::function<void(const std::string &)> &take)
{
    if (const Json *outputs = memberOf(record, "outputs"); outputs && outputs->is_object()) {
        for (const auto &output : outputs->items())
            take(output.key());
    }
    for (size_t i = 0; isDeep && i < listOf(record, "states").size(); ++i)
        collectOutputs(record["states"][i], true, take);
}

QString textOf(const Json &value)
{
    if (value.is_number())
        return QString::fromStdString(numberText(value.get<double>()));
    if (memberOf(value, "over"))
        return QObject::tr("~ %1").arg(QString::fromStdString(textMember(value, "over")));
    return QString::fromStdString(memberOf(value, "output") ? textMember(value, "output") : value.dump());
}

} // namespace

/// Reads its cells from the graph when they are drawn, so that an edit rebuilds nothing.
class OutputTable::Row : public QTreeWidgetItem
{
public:
    Row(OutputTable &table, QTreeWidgetItem *parent, bool isLive = false) : QTreeWidgetItem(parent), m_table(table)
    {
        if (!isLive)
            setFlags(flags() | Qt::ItemIsEditable);
    }

    const Json *json = nullptr; ///< Null in the row of live values.
    std::string pointer;
    std::string path;

    QVariant data(int column, int role) const override
    {
        if (column == 0)
            return nameData(role);
        if (role == Qt::TextAlignmentRole)
            return int(Qt::AlignRight | Qt::AlignVCenter);
        const std::string name = m_table.outputAt(column);
        if (!json) {
            const auto live = m_table.m_liveOutputs.find(name);
            if (role == Qt::DisplayRole && live != m_table.m_liveOutputs.end())
                return QString::number(live->second, 'f', 2);
            return role == Qt::BackgroundRole ? tint(playingColor(), 0.2) : QVariant();
        }
        const Json *own = outputOf(*json, name);
        switch (role) {
        case Qt::EditRole:
            return own && !memberOf(*own, "over") ? textOf(*own) : QString();
        case Qt::DisplayRole:
            return own ? sign() + textOf(*own) : inherited(name).first;
        case Qt::ToolTipRole:
            return !own                     ? inherited(name).second
                   : memberOf(*own, "over") ? tr("A curve. Double-click to edit it.")
                                            : tr("Set here. Delete clears it.");
        case Qt::ForegroundRole:
            if (own && !outputOf(*m_table.m_json, name))
                return colors::error;
            return m_table.palette().color(own ? QPalette::Text : QPalette::PlaceholderText);
        case Qt::BackgroundRole:
            return own ? tint(colors::accent, 0.14) : QVariant();
        case Qt::FontRole: {
            QFont font = m_table.font();
            font.setItalic(!own);
            return font;
        }
        default:
            return {};
        }
    }

private:
    static QColor tint(QColor color, double alpha)
    {
        color.setAlphaF(float(alpha));
        return color;
    }

    const Row *above() const { return static_cast<const Row *>(parent()); }
    const Row &top() const { return above() ? above()->top() : *this; }

    QString sign() const
    {
        const std::string combine = textMember(*top().json, "combine");
        return combine == "add" ? "+ " : combine == "multiply" ? "× " : "";
    }

    QVariant nameData(int role) const
    {
        const auto share = m_table.m_liveShares.find(path);
        const bool isPlaying = share != m_table.m_liveShares.end();
        if (role == Qt::DisplayRole && pointer.empty())
            return json ? tr("Base") : tr("Live");
        if (role == Qt::DisplayRole)
            return QString::fromStdString(textMember(*json, "id")) +
                   (isPlaying && share->second < 0.995 ? QString("  %1%").arg(qRound(share->second * 100)) : "");
        if (role == Qt::BackgroundRole && (isPlaying || !json))
            return tint(playingColor(), json ? 0.05 + 0.15 * share->second : 0.2);
        if (role != Qt::FontRole || above())
            return {};
        QFont font = m_table.font();
        font.setBold(true);
        return font;
    }

    /// What the output comes to in a state that does not set it, and why.
    std::pair<QString, QString> inherited(const std::string &name) const
    {
        for (const Row *row = above(); row; row = row->above()) {
            if (const Json *value = outputOf(*row->json, name))
                return {sign() + textOf(*value), tr("Inherited from %1.").arg(QString::fromStdString(row->path))};
        }
        const Json *base = outputOf(*m_table.m_json, name);
        if (!base)
            return {"", tr("The graph has no such output. A base value declares it.")};
        const auto setter = m_table.m_firstLayerToSet.find(name);
        const size_t layer = treeWidget()->indexOfTopLevelItem(const_cast<Row *>(&top())) - TopRowCount;
        if (sign().isEmpty() && (setter == m_table.m_firstLayerToSet.end() || setter->second >= layer))
            return {textOf(*base), tr("Inherited from the base value.")};
        return {"·", tr("Left as the layers above made it.")};
    }

    OutputTable &m_table;
};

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
            m_table.enter(*static_cast<Row *>(m_table.m_tree->itemFromIndex(index)), index.column(), line->text());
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
    new Row(*this, m_tree->invisibleRootItem(), true);
    new Row(*this, m_tree->invisibleRootItem());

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
            [this](int section) { m_tree->setCurrentItem(m_tree->topLevelItem(BaseRow), section); });
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
        refreshActions();
        if (const auto *row = static_cast<Row *>(m_tree->currentItem());
            row && m_tree->hasFocus() && m_graph != AssetId::None)
            m_document.select({m_graph, row->pointer});
    });
    connect(m_tree, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem *item, int column) {
        const auto *row = static_cast<Row *>(item);
        if (const Json *own = row->json ? outputOf(*row->json, outputAt(column)) : nullptr;
            own && memberOf(*own, "over"))
            m_document.reveal(FieldRef{m_graph, row->pointer} / "outputs" / outputAt(column));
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

std::string OutputTable::outputAt(int column) const
{
    return column > 0 && column <= int(m_outputs.size()) ? m_outputs[column - 1] : "";
}

void OutputTable::refresh()
{
    const AssetId shown = shownGraph(m_document);
    const Asset *asset = m_document.asset(shown);
    if (!isVisible() || (asset && asset->json == m_json))
        return;
    if (m_nameBox)
        m_nameBox->cancel();
    // Rows that are about to go may still be asked for their cells.
    const std::shared_ptr<const Json> older = std::exchange(m_json, asset ? asset->json : std::make_shared<Json>());
    m_graph = shown;
    const std::vector<std::string> before = std::exchange(m_outputs, {});
    const auto addColumn = [this](const std::string &name) {
        if (std::ranges::find(m_outputs, name) == m_outputs.end())
            m_outputs.push_back(name);
    };
    collectOutputs(*m_json, false, addColumn);
    m_firstLayerToSet.clear();
    const Json &layers = listOf(*m_json, "layers");
    for (size_t layer = 0; layer < layers.size(); ++layer) {
        collectOutputs(layers[layer], true, [&](const std::string &name) {
            if (m_firstLayerToSet.emplace(name, layer).second)
                addColumn(name);
        });
    }
    static_cast<Row *>(m_tree->topLevelItem(BaseRow))->json = m_json.get();
    {
        const QSignalBlocker quiet(m_tree->selectionModel());
        addRows(m_tree->invisibleRootItem(), layers, "/layers");
    }

    if (m_outputs != before || !older) {
        QStringList titles{tr("State")};
        for (const std::string &name : m_outputs)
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
    m_hint->setText(m_outputs.empty() ? tr("An output is a number that states set and modes read.")
                                      : tr("Type in a cell to set it. Italics are inherited."));
    refreshActions();
    m_tree->viewport()->update();
}

void OutputTable::addRows(QTreeWidgetItem *parent, const Json &list, const std::string &pointer)
{
    const bool isTop = parent == m_tree->invisibleRootItem();
    const int first = isTop ? int(TopRowCount) : 0;
    while (parent->childCount() > first + int(list.size()))
        delete parent->child(parent->childCount() - 1);
    for (int i = 0; i < int(list.size()); ++i) {
        const bool isNew = first + i == parent->childCount();
        Row *row = isNew ? new Row(*this, parent) : static_cast<Row *>(parent->child(first + i));
        row->json = &list[i];
        row->pointer = childPointer(pointer, size_t(i));
        row->path = (isTop ? "" : static_cast<Row *>(parent)->path + "/") + textMember(list[i], "id");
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
        if (const auto *row = static_cast<Row *>(*item); row->json && row->pointer == m_document.selection().pointer)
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
    if (outputs == m_liveOutputs && shares == m_liveShares)
        return;
    m_liveOutputs = std::move(outputs);
    m_liveShares = std::move(shares);
    m_tree->viewport()->update(m_tree->visualItemRect(m_tree->topLevelItem(LiveRow)));
    m_tree->viewport()->update(0, 0, m_tree->columnWidth(0), m_tree->height());
}

void OutputTable::enter(const Row &row, int column, const QString &text)
{
    const FieldRef cell = FieldRef{m_graph, row.pointer} / "outputs" / outputAt(column);
    std::string typed = text.trimmed().toStdString();
    if (typed.empty())
        return row.pointer.empty() ? m_document.set(cell, 0) : m_document.reset(cell);
    if (const std::optional<double> number = parseNumber(typed))
        return m_document.set(cell, numberJson(*number));
    if (outputOf(*m_json, typed))
        return m_document.set(cell, {{"output", typed}});
    const QPoint below = m_tree->visualRect(m_tree->indexFromItem(&row, column)).bottomLeft();
    QToolTip::showText(
        m_tree->viewport()->mapToGlobal(below),
        tr("%1 is neither a number nor an output%2")
            .arg(QString::fromStdString(inQuotes(typed)), QString::fromStdString(suggestion(typed, m_outputs))));
}

void OutputTable::clearCells()
{
    m_document.edit(tr("Clear Outputs"), [this](Edit &edit) {
        for (const QModelIndex &index : m_tree->selectionModel()->selectedIndexes()) {
            const auto *row = static_cast<Row *>(m_tree->itemFromIndex(index));
            if (!row->json || index.column() == 0)
                continue;
            // The base value declares the output, so it cannot go.
            if (const FieldRef cell = FieldRef{m_graph, row->pointer} / "outputs" / outputAt(index.column());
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
    std::set<std::string> names(m_outputs.begin(), m_outputs.end());
    names.insert(declared.begin(), declared.end());
    return names;
}

void OutputTable::addOutput()
{
    const std::string name = freeName("output", takenNames());
    m_document.edit(tr("Add Output"), [&](Edit &edit) {
        edit.set(FieldRef{ensureGraph(m_document, edit), "/outputs"} / name, 0);
    });
    renameOutput(int(std::ranges::find(m_outputs, name) - m_outputs.begin()) + 1);
}

void OutputTable::renameOutput(int column)
{
    const std::string name = outputAt(column);
    if (name.empty())
        return;
    m_tree->setFocus();
    m_tree->setCurrentItem(m_tree->topLevelItem(BaseRow), column);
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
    const std::string name = outputAt(m_tree->currentColumn());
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
    if (!readers.isEmpty() && QMessageBox::question(this, tr("Remove Output"), question,
                                                    QMessageBox::Ok | QMessageBox::Cancel) != QMessageBox::Ok)
        return;
    m_document.edit(tr("Remove Output"),
                    [&](Edit &edit) { edit.change(graph, [&](Json &json) { graphs::removeOutput(json, name); }); });
}

} // namespace jibarm
