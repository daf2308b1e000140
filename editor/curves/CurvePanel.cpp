#include "editor/curves/CurvePanel.h"

#include "editor/curves/CurveEditor.h"
#include "editor/curves/CurveTransfers.h"
#include "editor/preview/Preview.h"
#include "editor/widgets/InputBoxes.h"
#include "project/CurveSlots.h"
#include "project/FieldPath.h"
#include "runtime/fields/Codec.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QMenu>

namespace jibarm {

CurvePanel::CurvePanel(Document &document, Preview &preview, QWidget *parent)
    : QWidget(parent), m_document(document), m_preview(preview), m_editor(new CurveEditor), m_inputs(new ChoiceBox),
      m_transfers(new CurveTransfers(document, this))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_editor);
    setFocusProxy(m_editor);
    m_inputs->setObjectName("curveInput");
    m_inputs->setToolTip(tr("Curves are shown together when they read the same input"));
    m_inputs->setMinimumWidth(130);
    m_editor->setLegendHeading(m_inputs);
    auto *tables = new QMenu(tr("Table"), this);
    tables->addActions(m_transfers->actions());
    m_editor->addToolMenu(tables);
    m_editor->setEmptyText(
        tr("The selection has no curves.\nIn the inspector, the arrow beside a value turns it into one."));

    connect(&document, &Document::changed, this, &CurvePanel::refresh);
    connect(&document, &Document::selectionChanged, this, [this] {
        releaseInput();
        m_over = builtInParameters()[PitchParameter].key.name;
        refresh();
    });
    connect(&document, &Document::revealRequested, this, &CurvePanel::reveal);
    connect(&preview, &Preview::advanced, this, [this] {
        if (isVisible())
            showLiveInput();
    });
    connect(m_inputs, &QComboBox::activated, this, [this] {
        m_over = m_inputs->currentData().toString().toStdString();
        refresh();
    });
    connect(m_editor, &CurveEditor::editStarted, this, &CurvePanel::beginEdit);
    connect(m_editor, &CurveEditor::curvesEdited, this, &CurvePanel::writeCurves);
    connect(m_editor, &CurveEditor::editFinished, &document, &Document::endGesture);
    connect(m_editor, &CurveEditor::editCanceled, &document, &Document::cancelGesture);
    connect(m_editor, &CurveEditor::liveInputDragged, this, &CurvePanel::driveInput);
    connect(m_editor, &CurveEditor::liveInputReleased, this, &CurvePanel::releaseInput);
    refresh();
}

void CurvePanel::refresh()
{
    // A shot's curves are its mode's.
    FieldRef record = m_document.selection();
    if (const Asset *asset = m_document.asset(record.asset); asset && asset->kind == AssetKind::Sequence)
        record = {m_document.find(AssetKind::Mode, textMember(m_document.value(record), "mode"))};
    m_shown = curvesWithin(m_document, record);
    QStringList inputs;
    for (const AssetCurve &curve : m_shown)
        inputs << QString::fromStdString(curve.over);
    if (!inputs.isEmpty() && !inputs.contains(QString::fromStdString(m_over)))
        m_over = m_shown.front().over;
    QStringList distinct = inputs;
    distinct.removeDuplicates();
    m_inputs->clear();
    for (const QString &input : distinct) {
        const QString title = input.isEmpty() ? tr("Blends") : tr("Over %1").arg(input);
        m_inputs->addItem(QString("%1 (%2)").arg(title).arg(inputs.count(input)), input);
    }
    m_inputs->setCurrentIndex(int(distinct.indexOf(QString::fromStdString(m_over))));
    m_inputs->setVisible(!distinct.isEmpty());

    std::erase_if(m_shown, [this](const AssetCurve &curve) { return curve.over != m_over; });
    std::vector<NamedCurve> named(m_shown.size());
    std::ranges::transform(m_shown, named.begin(), &AssetCurve::named);
    m_editor->setCurves(named);
    m_transfers->setShown(m_shown);
    showLiveInput();
}

void CurvePanel::reveal(const FieldRef &field)
{
    for (const AssetCurve &curve : curvesWithin(m_document, {field.asset})) {
        if (!isWithinPointer(field.pointer, curve.field.pointer) || !m_document.value(curve.field).is_object())
            continue;
        m_over = curve.over;
        refresh();
        m_editor->activateCurve(curve.named.id);
        if (auto *dock = qobject_cast<QDockWidget *>(parentWidget())) {
            dock->show();
            dock->raise();
        }
    }
}

void CurvePanel::beginEdit(const QString &description)
{
    m_curvesBefore = m_shown;
    m_assetBefore = *m_document.asset(m_shown.front().field.asset);
    m_document.beginGesture(description);
}

void CurvePanel::writeCurves()
{
    const std::vector<NamedCurve> edited = m_editor->curves();
    // Starting over each time leaves a curve that is back where it was inherited, or constant, as before.
    m_document.edit({}, [&](Edit &edit) {
        edit.replace(m_curvesBefore.front().field.asset, m_assetBefore);
        for (size_t i = 0; i < edited.size(); ++i) {
            const AssetCurve &before = m_curvesBefore[i];
            if (edited[i].curve != before.named.curve)
                edit.set(before.field, curveSlotJson(before.over, edited[i].curve));
        }
    });
}

void CurvePanel::showLiveInput()
{
    // While it is dragged the cursor stays under the pointer, even if the parameter eases or steps.
    if (!m_wasForced)
        m_editor->setLiveInput(m_preview.parameter(m_over));
}

void CurvePanel::driveInput(double input)
{
    if (!m_wasForced) {
        const Camera *camera = m_preview.playtest() ? &m_preview.playtest()->camera() : nullptr;
        const int index = camera ? camera->assets().symbols.find(NameKind::Parameter, m_over) : -1;
        m_wasForced = camera && index >= 0 && camera->rig().parameters().forced(index);
    }
    if (*m_wasForced)
        m_preview.force(m_over, input);
    else
        m_preview.drive(m_over, input);
}

void CurvePanel::releaseInput()
{
    if (!std::exchange(m_wasForced, std::nullopt).value_or(true) && m_preview.parameter(m_over))
        m_preview.force(m_over, std::nullopt);
    showLiveInput();
}

} // namespace jibarm
