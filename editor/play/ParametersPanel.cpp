#include "editor/play/ParametersPanel.h"

#include "editor/widgets/InputBoxes.h"
#include "editor/widgets/UserText.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace jibarm {

namespace {

/// Numbers that change faster cannot be read.
constexpr int sliderRefreshMilliseconds = 80;

} // namespace

ParametersPanel::ParametersPanel(Preview &preview, QWidget *parent) : QScrollArea(parent), m_preview(preview)
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    m_due.setSingleShot(true);
    connect(&m_due, &QTimer::timeout, this, &ParametersPanel::refresh);
    connect(&preview, &Preview::advanced, this, [this] {
        if (isVisible() && !m_due.isActive())
            m_due.start(sliderRefreshMilliseconds);
    });
}

void ParametersPanel::showEvent(QShowEvent *event)
{
    refresh();
    QScrollArea::showEvent(event);
}

void ParametersPanel::refresh()
{
    if (!m_preview.playtest())
        return;
    const Symbols &symbols = m_preview.playtest()->camera().assets().symbols;
    std::string key;
    for (int i = 0; i < int(symbols.parameters().size()); ++i) {
        const Parameter &parameter = symbols.parameters()[i];
        key += symbols.name(NameKind::Parameter, i) + '\n' + parameter.expectation() + '\n' +
               std::to_string(parameter.confine(-1e9)) + ' ' + std::to_string(parameter.confine(1e9)) + '\n';
    }
    if (std::exchange(m_layoutKey, key) != key)
        rebuild(symbols);
    for (const std::function<void()> &refreshRow : m_rowRefreshers)
        refreshRow();
}

void ParametersPanel::rebuild(const Symbols &symbols)
{
    m_rowRefreshers.clear();
    auto *rows = new QWidget;
    auto *grid = new QGridLayout(rows);
    grid->setContentsMargins(8, 6, 4, 6);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    const auto count = int(symbols.parameters().size());
    for (int i = 0; i < count; ++i)
        addRow(grid, i, symbols.name(NameKind::Parameter, i), symbols.parameters()[i]);
    grid->setRowStretch(count, 1);
    setWidget(rows);
}

void ParametersPanel::addRow(QGridLayout *grid, int index, const std::string &name, const Parameter &parameter)
{
    const QString title = QString::fromStdString(name);
    QWidget *editor = nullptr;
    std::function<void(double)> showValue;
    if (const std::vector<std::string> options = parameter.options(); !options.empty()) {
        auto *box = new ChoiceBox;
        connect(box, &ChoiceBox::chosen, this, [this, name, options](const std::string &option) {
            m_preview.drive(name, double(std::find(options.begin(), options.end(), option) - options.begin()));
        });
        showValue = [box, options](double value) { box->showChoice(options, options.at(size_t(value))); };
        editor = box;
    } else {
        auto *box =
            new NumberBox({parameter.confine(-1e9), parameter.confine(1e9), parameter.type == ParameterType::Integer});
        connect(box, &NumberBox::numberEdited, this, [this, name](double value) { m_preview.drive(name, value); });
        showValue = [box](double value) { box->showNumber(std::round(value * 100) / 100, {}); };
        editor = box;
    }
    editor->setObjectName("parameter:" + title);
    editor->setToolTip(
        shownAsTyped(tr("Set it as the game would: %1").arg(QString::fromStdString(parameter.expectation()))));

    QToolButton *lock = formButton("lock", tr("Force it: keep this value, whatever the game sets"));
    lock->setObjectName("force:" + title);
    lock->setCheckable(true);
    connect(lock, &QToolButton::clicked, this,
            [this, name](bool forced) { m_preview.force(name, forced ? m_preview.parameter(name) : std::nullopt); });

    auto *label = new QLabel(title);
    label->setTextFormat(Qt::PlainText);
    grid->addWidget(label, index, 0);
    grid->addWidget(editor, index, 1);
    grid->addWidget(lock, index, 2);
    m_rowRefreshers.emplace_back([this, index, name, showValue, lock] {
        showValue(m_preview.parameter(name).value_or(0));
        lock->setChecked(m_preview.playtest()->camera().rig().parameters().forced(index).has_value());
    });
}

} // namespace jibarm
