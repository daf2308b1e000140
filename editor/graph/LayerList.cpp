#include "editor/graph/LayerList.h"

#include "editor/graph/NameBox.h"
#include "editor/widgets/PanelAction.h"
#include "editor/widgets/UserText.h"
#include "project/FieldPath.h"
#include "runtime/fields/Codec.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QMouseEvent>

namespace jibarm {

namespace {

const Field &combineField()
{
    return *fieldAt(AssetKind::Graph, "/layers/0/combine").field;
}

} // namespace

LayerList::LayerList(GraphModel &model) : m_model(model), m_combine(new QComboBox(this))
{
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setAllColumnsShowFocus(true);
    setFrameShape(NoFrame);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(1);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    m_add = addPanelAction(this, "graph.addLayer", tr("Add Layer"), tr("Add a layer, which applies after the others."),
                           {Qt::Key_Insert}, [this] {
                               m_model.editLayers(tr("Add Layer"), graphs::addLayer);
                               rename();
                           });
    m_rename = addPanelAction(this, "graph.renameLayer", tr("Rename Layer"), tr("Rename the layer."), {Qt::Key_F2},
                              [this] { rename(); });
    m_up = addPanelAction(this, "graph.layerUp", tr("Move Layer Up"), tr("Apply the layer earlier."),
                          {Qt::CTRL | Qt::Key_Up}, [this] { moveTo(m_model.layer() - 1); });
    m_down = addPanelAction(this, "graph.layerDown", tr("Move Layer Down"), tr("Apply the layer later."),
                            {Qt::CTRL | Qt::Key_Down}, [this] { moveTo(m_model.layer() + 1); });
    m_remove = addPanelAction(this, "graph.deleteLayer", tr("Delete Layer"), tr("Delete the layer and its states."),
                              {Qt::Key_Delete}, [this] {
                                  m_model.editLayers(tr("Delete Layer"), [row = m_model.layer()](Json &graph) {
                                      graph["layers"].erase(size_t(row));
                                      return std::min(row, int(graph["layers"].size()) - 1);
                                  });
                              });

    m_combine->setObjectName("graph.combine");
    m_combine->setToolTip(QString::fromStdString(combineField().help));
    for (const std::string &choice : combineField().choices)
        m_combine->addItem(QString::fromStdString(choice));
    connect(m_combine, &QComboBox::activated, this, [this](int choice) {
        const FieldRef combine{m_model.graph(), m_model.path().front().pointer + "/combine"};
        if (choice == 0)
            m_model.document().reset(combine);
        else
            m_model.document().set(combine, combineField().choices[choice]);
    });
    connect(this, &QTreeWidget::itemDoubleClicked, this, &LayerList::rename);
    connect(&model, &GraphModel::changed, this, &LayerList::refresh);
    refresh();
}

QWidget *LayerList::withControls()
{
    auto *buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    buttons->addSpacing(4);
    buttons->addWidget(new QLabel(tr("Layers")), 1);
    buttons->addWidget(panelButton(m_add, "add"));
    buttons->addWidget(panelButton(m_up, "up"));
    buttons->addWidget(panelButton(m_down, "down"));
    buttons->addWidget(panelButton(m_remove, "delete"));
    auto *box = new QWidget;
    auto *column = new QVBoxLayout(box);
    column->setContentsMargins(0, 2, 0, 2);
    column->setSpacing(2);
    column->addLayout(buttons);
    column->addWidget(this);
    column->addWidget(m_combine);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return box;
}

void LayerList::refresh()
{
    if (m_nameBox)
        m_nameBox->cancel();
    const Json &layers = m_model.layers();
    const int count = int(layers.size());
    const int current = m_model.layer();
    while (topLevelItemCount() > count)
        delete topLevelItem(count);
    for (int row = 0; row < count; ++row) {
        QTreeWidgetItem *item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        const Json *combine = memberOf(layers[row], "combine");
        const int choice = combine ? choiceIndex(*combine, combineField()) : 0;
        DiagramProblems problems;
        for (const Diagnostic &problem : m_model.problemsWithin(childPointer("/layers", size_t(row))))
            problems.add(problem);
        item->setText(0, QString::fromStdString(textMember(layers[row], "id")));
        item->setText(1, choice > 0 ? m_combine->itemText(choice) : "");
        item->setSizeHint(0, {0, fontMetrics().height() + 7});
        item->setToolTip(0, shownAsTyped(problems.text));
        item->setIcon(0, problems.text.isEmpty() ? QIcon()
                         : problems.hasError     ? icon("error", colors::error)
                                                 : icon("warning", colors::warning));
        if (row == current) {
            setCurrentItem(item);
            m_combine->setCurrentIndex(choice);
        }
    }
    m_combine->setEnabled(current >= 0);
    m_rename->setEnabled(current >= 0);
    m_remove->setEnabled(current >= 0);
    m_up->setEnabled(current > 0);
    m_down->setEnabled(current + 1 < count);
}

void LayerList::rename()
{
    const int row = m_model.layer();
    if (row < 0)
        return;
    scrollToItem(topLevelItem(row));
    m_nameBox = new NameBox(
        viewport(), visualItemRect(topLevelItem(row)).adjusted(0, -1, 0, 2), m_model.path().front().id,
        [this, row](const std::string &id) { return graphs::nameProblem(m_model.layers(), row, id); },
        [this](const std::string &id) {
            m_model.document().set({m_model.graph(), m_model.path().front().pointer + "/id"}, id);
        });
}

void LayerList::moveTo(int row)
{
    m_model.editLayers(tr("Move Layer"), [&](Json &graph) {
        graphs::moveLayer(graph, m_model.layer(), row);
        return row;
    });
}

void LayerList::mousePressEvent(QMouseEvent *event)
{
    const int row = indexAt(event->position().toPoint()).row();
    if (row < 0)
        return;
    QTreeWidget::mousePressEvent(event);
    m_model.open(childPointer("/layers", size_t(row)));
    if (event->button() == Qt::LeftButton)
        m_drag = Drag::Held;
}

void LayerList::mouseMoveEvent(QMouseEvent *event)
{
    const int row = indexAt(event->position().toPoint()).row();
    if (m_drag == Drag::None || row < 0 || row == m_model.layer())
        return;
    if (std::exchange(m_drag, Drag::Moving) == Drag::Held)
        m_model.document().beginGesture(tr("Move Layer"));
    moveTo(row);
}

void LayerList::mouseReleaseEvent(QMouseEvent *)
{
    if (std::exchange(m_drag, Drag::None) == Drag::Moving)
        m_model.document().endGesture();
}

void LayerList::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape && std::exchange(m_drag, Drag::None) == Drag::Moving)
        return m_model.document().cancelGesture();
    QTreeWidget::keyPressEvent(event);
    if (const int row = currentIndex().row(); row >= 0 && row != m_model.layer())
        m_model.open(childPointer("/layers", size_t(row)));
}

} // namespace jibarm
