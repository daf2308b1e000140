#include "editor/curves/CurveImportDialog.h"

#include "editor/curves/AssetCurves.h"
#include "editor/widgets/Prompts.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStringListModel>
#include <QTreeWidget>

#include <set>

namespace jibarm {

namespace {

constexpr size_t mostCurves = 500;
constexpr int ownShapeRow = int(Interpolation::Cubic) + 1;

} // namespace

CurveImportDialog::CurveImportDialog(Document &document, AssetId asset, ImportedCurves curves, QStringList notes,
                                     QWidget *parent)
    : QDialog(parent), m_document(document), m_asset(asset), m_curves(std::move(curves)),
      m_fields(slotsWithin(document, {asset})), m_over(new QComboBox), m_interpolation(new QComboBox),
      m_verdict(new QLabel)
{
    const std::string &id = document.asset(asset)->id;
    setWindowTitle(tr("Import curves into %1").arg(id.empty() ? tr("the project") : QString::fromStdString(id)));
    if (m_curves.size() > mostCurves) {
        notes.prepend(tr("Only the first %1 of %2 curves are listed.").arg(mostCurves).arg(m_curves.size()));
        m_curves.resize(mostCurves);
    }

    m_over->setObjectName("curveImport:over");
    m_over->setToolTip(tr("The parameter that the table's times stand for"));
    m_over->addItem(tr("The table's, each field's own, or pitch"));
    for (const std::string &name : document.compiled().symbols.names(NameKind::Parameter))
        m_over->addItem(QString::fromStdString(name), QString::fromStdString(name));
    m_interpolation->setObjectName("curveImport:interpolation");
    m_interpolation->setToolTip(tr("Cubic means auto tangents"));
    m_interpolation->addItems({tr("Constant"), tr("Linear"), tr("Cubic")});
    m_interpolation->setCurrentIndex(int(Interpolation::Linear));
    if (m_curves.front().hasOwnShape) {
        m_interpolation->addItem(tr("As in the file"));
        m_interpolation->setCurrentIndex(ownShapeRow);
    }
    m_verdict->setObjectName("curveImport:verdict");
    m_verdict->setTextFormat(Qt::PlainText);
    m_verdict->setWordWrap(true);
    connect(m_over, &QComboBox::currentIndexChanged, this, &CurveImportDialog::checkRoutes);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_import = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    m_import->setObjectName("curveImport:accept");
    m_import->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *form = new QFormLayout(this);
    form->addRow(makeRoutes());
    if (!notes.isEmpty()) {
        auto *label = new QLabel(bulletList(notes));
        label->setObjectName("curveImport:notes");
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        form->addRow(label);
    }
    form->addRow(tr("Input"), m_over);
    form->addRow(tr("Between keys"), m_interpolation);
    auto *foot = new QHBoxLayout;
    foot->addWidget(m_verdict, 1);
    foot->addWidget(buttons);
    form->addRow(foot);
    checkRoutes();
    resize(560, sizeHint().height());
}

QWidget *CurveImportDialog::makeRoutes()
{
    QStringList labels{tr("Leave out")};
    for (const CurveSlot &slot : m_fields)
        labels << QString::fromStdString(slot.label);
    auto *choices = new QStringListModel(labels, this);

    auto *list = new QTreeWidget;
    list->setHeaderLabels({tr("Curve"), tr("Keys"), tr("Goes to")});
    list->setRootIsDecorated(false);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setFocusPolicy(Qt::NoFocus);
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    for (const Entry<Curve> &curve : m_curves) {
        const std::vector<CurveKey> &keys = curve.value.keys;
        const QString name = QString::fromStdString(curve.key.name);
        const QString span = tr("%1, from %2 to %3").arg(keys.size()).arg(keys.front().t).arg(keys.back().t);
        auto *route = new QComboBox;
        route->setObjectName("curveImport:" + name);
        route->setModel(choices);
        route->setCurrentIndex(suggestedRow(curve.key.name));
        connect(route, &QComboBox::currentIndexChanged, this, &CurveImportDialog::checkRoutes);
        list->setItemWidget(new QTreeWidgetItem(list, {name, span}), 2, route);
        m_routes.push_back(route);
    }
    return list;
}

int CurveImportDialog::suggestedRow(const std::string &curve) const
{
    const std::vector<const CurveSlot *> matches = slotsNamed(curve, m_fields);
    // An offset that does not say whose it is most often shapes the arm.
    // The parts of a vector stay together, whichever fields have curves now.
    const bool isPart = curve.size() == 1;
    const auto likelihood = [&](const CurveSlot *slot) {
        return slot->name.starts_with("arm.") + 2 * (!isPart && slot->hasCurve());
    };
    return matches.empty() ? 0 : 1 + int(std::ranges::max(matches, {}, likelihood) - m_fields.data());
}

const CurveSlot *CurveImportDialog::slotFor(size_t curve) const
{
    const int row = m_routes[curve]->currentIndex();
    return row > 0 ? &m_fields[size_t(row - 1)] : nullptr;
}

CurveFit CurveImportDialog::fitOf(size_t curve) const
{
    const std::string over = m_over->currentData().toString().toStdString();
    return fitCurve(m_curves[curve], *slotFor(curve), over, m_document.compiled().symbols);
}

void CurveImportDialog::checkRoutes()
{
    std::set<const CurveSlot *> taken;
    QString clash;
    for (size_t i = 0; i < m_routes.size(); ++i) {
        if (!slotFor(i))
            continue;
        const CurveFit fit = fitOf(i);
        if (!taken.insert(slotFor(i)).second)
            clash = tr("Two curves go to %1.").arg(m_routes[i]->currentText());
        else if (!fit.inputProblem.empty())
            clash = tr("Choose another input: %1.").arg(QString::fromStdString(fit.inputProblem));
        else if (!fit.valueProblem.empty())
            clash = tr("Choose another field: %1.").arg(QString::fromStdString(fit.valueProblem));
    }
    m_verdict->setText(taken.empty() ? tr("Choose where a curve goes.") : clash);
    m_import->setEnabled(m_verdict->text().isEmpty());
}

void CurveImportDialog::accept()
{
    std::optional<FieldRef> first;
    m_document.edit(tr("Import Curves"), [&](Edit &edit) {
        for (size_t i = 0; i < m_routes.size(); ++i) {
            if (!slotFor(i))
                continue;
            const CurveSlot &slot = *slotFor(i);
            if (m_interpolation->currentIndex() != ownShapeRow)
                m_curves[i].reshape(Interpolation(m_interpolation->currentIndex()));
            edit.set({m_asset, slot.pointer}, curveSlotJson(fitOf(i).over, m_curves[i].value));
            first = first.value_or(FieldRef{m_asset, slot.pointer});
        }
    });
    if (first)
        m_document.reveal(*first);
    QDialog::accept();
}

} // namespace jibarm
