#include "editor/curves/CurveEditor.h"

#include "editor/curves/CurveActions.h"
#include "editor/curves/CurveLegend.h"
#include "editor/curves/KeyFields.h"

#include <QGridLayout>
#include <QToolBar>
#include <QToolButton>

namespace jibarm {

namespace {

void addMenu(QToolBar *bar, QMenu *menu)
{
    bar->addAction(menu->menuAction());
    static_cast<QToolButton *>(bar->widgetForAction(menu->menuAction()))->setPopupMode(QToolButton::InstantPopup);
}

QToolBar *toolBarFor(KeyFields *fields, const CurveActions &actions)
{
    auto *bar = new QToolBar;
    bar->setToolButtonStyle(Qt::ToolButtonTextOnly);
    bar->addWidget(fields);
    addMenu(bar, actions.tangentMenu());
    addMenu(bar, actions.extrapolationMenu());
    bar->addAction(actions.frameAction());
    return bar;
}

} // namespace

CurveEditor::CurveEditor(QWidget *parent)
    : QWidget(parent), m_model(std::make_unique<CurveModel>()), m_canvas(new CurveCanvas(*m_model))
{
    auto *actions = new CurveActions(*m_model, *m_canvas);
    auto *fields = new KeyFields(*m_model);
    auto *legend = new CurveLegend(*m_model, this);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(toolBarFor(fields, *actions), 0, 0, 1, 2);
    layout->addWidget(legend, 2, 0);
    layout->addWidget(m_canvas, 1, 1, 2, 1);
    layout->setRowStretch(2, 1);
    layout->setColumnStretch(1, 1);
    setFocusProxy(m_canvas);
    setEmptyText(tr("No curve is open.\nChoose a value that follows a curve to shape it here."));

    CurveModel *model = m_model.get();
    connect(model, &CurveModel::editStarted, this, &CurveEditor::editStarted);
    connect(model, &CurveModel::curvesEdited, this, &CurveEditor::curvesEdited);
    connect(model, &CurveModel::editFinished, this, &CurveEditor::editFinished);
    connect(model, &CurveModel::editCanceled, this, &CurveEditor::editCanceled);
    connect(m_canvas, &CurveCanvas::liveInputDragged, this, &CurveEditor::liveInputDragged);
    connect(m_canvas, &CurveCanvas::liveInputReleased, this, &CurveEditor::liveInputReleased);
    connect(actions, &CurveActions::valueEntryRequested, fields, &KeyFields::focusValue);
    connect(fields, &KeyFields::done, m_canvas, qOverload<>(&QWidget::setFocus));
    connect(legend, &QListWidget::itemClicked, m_canvas, qOverload<>(&QWidget::setFocus));
}

CurveEditor::~CurveEditor()
{
    // The children use the model as they lose focus, so they must go first, and the owner may be half gone.
    m_model->blockSignals(true);
    qDeleteAll(findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
}

void CurveEditor::setCurves(const std::vector<NamedCurve> &curves)
{
    m_model->setCurves(curves);
}

std::vector<NamedCurve> CurveEditor::curves() const
{
    return {m_model->tracks().begin(), m_model->tracks().end()};
}

void CurveEditor::activateCurve(const QString &id)
{
    for (size_t i = 0; i < m_model->tracks().size(); ++i) {
        if (m_model->tracks()[i].id == id) {
            m_model->setVisible(i, true);
            m_model->setActive(i);
        }
    }
}

void CurveEditor::setLegendHeading(QWidget *heading)
{
    static_cast<QGridLayout *>(layout())->addWidget(heading, 1, 0);
}

void CurveEditor::addToolMenu(QMenu *menu)
{
    addMenu(findChild<QToolBar *>(), menu);
}

void CurveEditor::setEmptyText(const QString &text)
{
    m_canvas->setEmptyText(text);
}

void CurveEditor::setLiveInput(std::optional<double> input)
{
    m_model->setLiveInput(input);
}

QWidget *CurveEditor::canvas() const
{
    return m_canvas;
}

QPointF CurveEditor::positionOf(double t, double v) const
{
    return m_canvas->plot().toPixel({t, v});
}

} // namespace jibarm
