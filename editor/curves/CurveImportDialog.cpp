#include "editor/curves/CurveImportDialog.h"

#include "editor/curves/AssetCurves.h"
#include "editor/shell/Prompts.h"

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

} // namespace

CurveImportDialog::CurveImportDialog(Document &document, AssetId asset, Map<Curve> curves, QStringList notes,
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
    m_over->addItem(tr("Each field's own, or pitch"));
    for (const std::string &name : document.compiled().symbols.names(NameKind::Parameter))
        m_over->addItem(QString::fromStdString(name), QString::fromStdString(name));
    m_interpolation->setObjectName("curveImport:interpolation");
    m_interpolation->setToolTip(tr("A table holds no tangents, so cubic means auto tangents"));
    m_interpolation->addItems({tr("Constant"), tr("Linear"), tr("Cubic")});
    m_interpolation->setCurrentIndex(int(Interpolation::Linear));
    m_verdict->setTextFormat(Qt::PlainText);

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
    const auto likelihood = [](const CurveSlot *slot) { return slot->name.starts_with("arm.") + 2 * slot->hasCurve(); };
    return matches.empty() ? 0 : 1 + int(std::ranges::max(matches, {}, likelihood) - m_fields.data());
}

void CurveImportDialog::checkRoutes()
{
    std::set<int> taken;
    QString clash;
    for (const QComboBox *route : m_routes) {
        if (route->currentIndex() > 0 && !taken.insert(route->currentIndex()).second)
            clash = tr("Two curves go to %1.").arg(route->currentText());
    }
    m_verdict->setText(taken.empty() ? tr("Choose where a curve goes.") : clash);
    m_import->setEnabled(m_verdict->text().isEmpty());
}

void CurveImportDialog::accept()
{
    const std::string over = m_over->currentData().toString().toStdString();
    std::optional<FieldRef> first;
    m_document.edit(tr("Import Curves"), [&](Edit &edit) {
        for (size_t i = 0; i < m_routes.size(); ++i) {
            if (m_routes[i]->currentIndex() == 0)
                continue;
            const CurveSlot &slot = m_fields[size_t(m_routes[i]->currentIndex() - 1)];
            Curve curve = m_curves[i].value;
            for (CurveKey &key : curve.keys)
                key.interpolation = Interpolation(m_interpolation->currentIndex());
            const Json *before = valueAt(*edit.assets().at(m_asset).json, slot.pointer);
            edit.set({m_asset, slot.pointer}, curveSlotJson(slot.inputFor(over), curve, before ? *before : Json()));
            first = first.value_or(FieldRef{m_asset, slot.pointer});
        }
    });
    if (first)
        m_document.reveal(*first);
    QDialog::accept();
}

} // namespace jibarm
