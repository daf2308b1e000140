#include "editor/curves/KeyFields.h"

#include "editor/curves/CurvePainter.h"
#include "editor/widgets/UserText.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLocale>
#include <QToolTip>

namespace jibarm {

namespace {

constexpr double largestEntry = 1e9;

QString textOf(double number)
{
    return QString::number(number, 'g', 8);
}

} // namespace

KeyFields::KeyFields(CurveModel &model, QWidget *parent) : QWidget(parent), m_model(model)
{
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(4, 0, 0, 0);
    m_time = addField("keyTime", &KeyFields::applyTime);
    row->addSpacing(8);
    m_value = addField("keyValue", &KeyFields::applyValue);
    row->addStretch();
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    connect(&model, &CurveModel::changed, this, &KeyFields::refresh);
    // What was being typed was meant for keys that are gone.
    connect(&model, &CurveModel::interrupted, this, [this] {
        m_time.edit->setModified(false);
        m_value.edit->setModified(false);
    });
    refresh();
}

KeyFields::Field KeyFields::addField(const QString &name, QString (KeyFields::*apply)(double))
{
    const Field field{new QLabel, new QLineEdit};
    QLineEdit *edit = field.edit;
    field.label->setTextFormat(Qt::PlainText);
    field.label->setBuddy(edit);
    edit->setObjectName(name);
    edit->setAlignment(Qt::AlignRight);
    edit->setFixedWidth(fontMetrics().horizontalAdvance("-0000.0000") + 10);
    edit->installEventFilter(this);
    layout()->addWidget(field.label);
    layout()->addWidget(edit);

    connect(edit, &QLineEdit::editingFinished, this, [this, edit, apply] {
        if (!edit->isModified())
            return;
        edit->setModified(false);
        bool parsed = false;
        const double number = edit->text().replace(locale().decimalPoint(), ".").toDouble(&parsed);
        const QString problem = parsed && std::abs(number) <= largestEntry
                                    ? (this->*apply)(number)
                                    : tr("Type a number between -%1 and %1.").arg(largestEntry);
        refresh();
        if (!problem.isEmpty())
            QToolTip::showText(edit->mapToGlobal(edit->rect().bottomLeft()), shownAsTyped(problem), edit);
    });
    connect(edit, &QLineEdit::returnPressed, this, &KeyFields::done);
    return field;
}

void KeyFields::focusValue()
{
    m_value.edit->setFocus();
    m_value.edit->selectAll();
}

bool KeyFields::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent *>(event)->key() != Qt::Key_Escape)
        return false;
    static_cast<QLineEdit *>(watched)->setModified(false);
    refresh();
    emit done();
    return true;
}

QString KeyFields::applyTime(double t)
{
    const double shift = t - m_model.selectedExtent().low.x;
    for (const Track &track : m_model.tracks()) {
        for (const CurveKey &key : keysAt(track.curve, track.selected)) {
            const std::optional<size_t> taken = keyAtTime(track.curve, key.t + shift);
            if (taken && !track.selected.contains(*taken))
                return tr("%1 already has a key at %2.").arg(track.name, textOf(key.t + shift));
        }
    }
    m_model.edit(tr("Move Keys"), [shift](Track &track, size_t) {
        track.selected = transformKeys(track.curve, track.selected, {{shift, 0}});
    });
    return {};
}

QString KeyFields::applyValue(double v)
{
    QString problem;
    m_model.edit(tr("Set Key Value"), [&](Track &track, size_t) {
        for (const size_t index : track.selected)
            track.curve.keys[index].v = v;
        if (!track.selected.empty() && track.value.confine(v) != v)
            problem = tr("%1 goes no further than %2.").arg(track.name, textOf(track.value.confine(v)));
    });
    return problem;
}

void KeyFields::refresh()
{
    const Extent extent = m_model.selectedExtent();
    const auto show = [&](const Field &field, const QString &title, const QString &text) {
        field.label->setText(withoutMnemonic(title));
        field.edit->setEnabled(!extent.isEmpty());
        field.edit->setPlaceholderText(extent.isEmpty() ? QString() : tr("mixed"));
        // Setting the same text would drop the selection that Tab has just made.
        if (!field.edit->isModified() && field.edit->text() != text)
            field.edit->setText(text);
    };
    const Track *active = m_model.tracks().empty() ? nullptr : &m_model.tracks()[m_model.active()];
    show(m_time, active ? titleOf(active->input) : tr("Input"), extent.isEmpty() ? QString() : textOf(extent.low.x));
    show(m_value, titleOf({tr("Value"), active ? active->value.unit : QString()}),
         extent.size().y == 0 ? textOf(extent.low.y) : QString());
}

} // namespace jibarm
