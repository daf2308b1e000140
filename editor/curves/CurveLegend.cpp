#include "editor/curves/CurveLegend.h"
#include "editor/widgets/UserText.h"

#include <QCoreApplication>

namespace jibarm {

CurveLegend::CurveLegend(CurveModel &model, QWidget *parent) : QListWidget(parent), m_model(model)
{
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setIconSize({12, 3});
    // The usual highlight would drown a blue swatch.
    setStyleSheet("QListWidget::item:selected { background: palette(midlight); color: palette(text); }");
    // The keyboard stays with the canvas, so that one can pick a curve and paste into it.
    setFocusPolicy(Qt::TabFocus);
    connect(&model, &CurveModel::replaced, this, &CurveLegend::rebuild);
    connect(&model, &CurveModel::changed, this, &CurveLegend::refresh);
    connect(this, &QListWidget::itemChanged, this,
            [this](QListWidgetItem *item) { m_model.setVisible(row(item), item->checkState() == Qt::Checked); });
    connect(this, &QListWidget::currentRowChanged, this, [this](int index) {
        if (index >= 0 && m_model.tracks()[index].visible)
            m_model.setActive(index);
    });
    connect(this, &QListWidget::itemClicked, this, &CurveLegend::refresh);
    rebuild();
}

void CurveLegend::rebuild()
{
    const QSignalBlocker quiet(this);
    clear();
    for (const Track &track : m_model.tracks()) {
        QPixmap swatch(iconSize());
        swatch.fill(track.color);
        QIcon icon(swatch);
        icon.addPixmap(swatch, QIcon::Selected);
        auto *item = new QListWidgetItem(icon, track.name, this);
        item->setCheckState(Qt::Checked);
        item->setSizeHint({0, fontMetrics().height() + 8});
        item->setToolTip(shownAsTyped(
            QCoreApplication::translate(
                "CurveEditor",
                "%1\nClick to add and paste keys here, and to plot the curves in its unit; uncheck to hide.")
                .arg(track.name)));
    }
    int widest = 0;
    for (const Track &track : m_model.tracks())
        widest = std::max(widest, fontMetrics().horizontalAdvance(track.name));
    setFixedWidth(std::clamp(widest + 64, 160, 230));
    setVisible(count() > 0);
}

void CurveLegend::refresh()
{
    const QSignalBlocker quiet(this);
    for (int i = 0; i < count(); ++i) {
        item(i)->setCheckState(m_model.tracks()[i].visible ? Qt::Checked : Qt::Unchecked);
        item(i)->setData(Qt::ForegroundRole, m_model.sharesAxis(i) ? QVariant() : palette().placeholderText());
    }
    setCurrentRow(int(m_model.active()));
}

} // namespace jibarm
