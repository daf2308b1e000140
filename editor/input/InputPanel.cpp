#include "editor/input/InputPanel.h"

#include "editor/document/FieldWords.h"
#include "editor/input/Bindings.h"
#include "editor/inspector/FormSource.h"
#include "editor/preview/ControlNames.h"
#include "editor/theme/Theme.h"
#include "editor/widgets/InputBoxes.h"
#include "editor/widgets/PanelAction.h"
#include "runtime/fields/Codec.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QMouseEvent>
#include <QTableWidget>

namespace jibarm {

namespace {

enum InputColumn { ActionColumn, KeysColumn, PadColumn, EffectColumn };

FieldRef actionsField(const Document &document)
{
    return {document.find(AssetKind::Project), "/input/actions"};
}

QString controlsText(const Json &bindings, const std::string &action, bool onPad)
{
    QStringList labels;
    for (const std::string &control : controlsOf(bindings, action)) {
        if (isPadControl(control) == onPad)
            labels << labelOfControl(QString::fromStdString(control));
    }
    return labels.join(", ");
}

QString effectText(const Json &effect, bool isBuiltIn)
{
    const auto named = [&](const char *key) { return QString::fromStdString(textMember(effect, key)); };
    const QString lasting = effect.is_object() && effect.value("toggle", Json()) == true ? InputPanel::tr("toggles")
                                                                                         : InputPanel::tr("holds");
    QStringList parts;
    const auto add = [&](const char *key, const QString &text) {
        if (const Json *given = memberOf(effect, key); given && !given->empty() && !isBlank(*given) && *given != "none")
            parts << text.arg(given->is_string() ? named(key) : briefText(*given));
    };
    add("override", lasting + InputPanel::tr(" the mode %1"));
    add("modifier", lasting + InputPanel::tr(" the modifier %1"));
    add("set", InputPanel::tr("sets %1"));
    add("add", InputPanel::tr("adds to %1"));
    add("cycle", InputPanel::tr("cycles %1"));
    add("sequence", InputPanel::tr("plays the sequence %1"));
    add("shake", InputPanel::tr("plays the shake %1"));
    add("lock", named("lock") == "toggle" ? InputPanel::tr("%1s the lock") : InputPanel::tr("moves the lock %1"));
    add("when", InputPanel::tr("while %1"));
    if (isBuiltIn)
        parts.prepend(InputPanel::tr("for the character"));
    return parts.isEmpty() ? InputPanel::tr("nothing yet; double-click to give it an effect") : parts.join(", ");
}

} // namespace

InputPanel::InputPanel(Document &document)
    : m_document(document), m_contexts(new ChoiceBox), m_newAction(new LineBox),
      m_table(new QTableWidget(0, EffectColumn + 1))
{
    m_contexts->setObjectName("input:context");
    m_contexts->setToolTip(tr("The context whose bindings the table shows"));
    m_newAction->setObjectName("input:newAction");
    m_newAction->setPlaceholderText(tr("Name a new action"));
    m_newAction->setMaximumWidth(170);
    m_table->setObjectName("input:table");
    m_table->setHorizontalHeaderLabels({tr("Action"), tr("Keyboard and mouse"), tr("Gamepad"), tr("Effect")});
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->horizontalHeader()->setMinimumSectionSize(110);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(formRowHeight);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->installEventFilter(this);
    m_table->viewport()->installEventFilter(this);
    auto *help = new QLabel(tr("Double-click a cell to bind or edit it. Delete clears it."));
    help->setForegroundRole(QPalette::PlaceholderText);
    auto *bar = new QHBoxLayout;
    bar->setContentsMargins(4, 3, 6, 3);
    bar->addWidget(m_contexts);
    bar->addWidget(m_newAction, 1);
    bar->addWidget(help, 1);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(m_table);

    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    addPanelAction(m_table, "input.edit", tr("Bind or Edit"), tr("Bind a key or a button, or edit the effect"),
                   {Qt::Key_Return, Qt::Key_Enter}, [this] { editCell(); });
    addPanelAction(m_table, "input.clear", tr("Clear"), tr("Unbind the cell's controls, or remove the action"),
                   {Qt::Key_Delete}, [this] { clearCell(); });
    connect(m_table, &QTableWidget::cellDoubleClicked, this, &InputPanel::editCell);
    connect(m_newAction, &LineBox::entered, this,
            [this](const QString &name) { addNewAction(name.trimmed().toStdString()); });
    connect(m_contexts, &ChoiceBox::chosen, this, [this](const std::string &context) {
        m_context = context;
        refresh();
    });
    connect(&document, &Document::changed, this, &InputPanel::refresh);
}

FieldRef InputPanel::bindings() const
{
    return bindingsField(m_document,
                         m_document.compiled().symbols.find(NameKind::Context, m_context) < 0 ? "" : m_context);
}

std::string InputPanel::currentAction() const
{
    const QTableWidgetItem *item = m_table->item(m_table->currentRow(), ActionColumn);
    return item ? item->text().toStdString() : "";
}

void InputPanel::showEvent(QShowEvent *)
{
    refresh();
}

void InputPanel::refresh()
{
    if (!isVisible())
        return;
    const Symbols &symbols = m_document.compiled().symbols;
    m_contexts->showChoice(symbols.names(NameKind::Context),
                           Json::json_pointer(bindings().pointer).parent_pointer().back());
    m_contexts->setVisible(m_contexts->count() > 1);
    const Json bound = m_document.value(bindings());
    const Json effects = m_document.value(actionsField(m_document));
    // Those with an effect on the camera come first.
    std::vector<std::string> actions = symbols.names(NameKind::Action);
    std::ranges::stable_partition(actions,
                                  [&](const std::string &action) { return memberOf(effects, action) != nullptr; });
    const std::string current = currentAction();
    m_table->setRowCount(int(actions.size()));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const std::string &action = actions[row];
        const Json *effect = memberOf(effects, action);
        const bool isUnbound = effect && controlsOf(bound, action).empty();
        const QString keys = m_listens && action == current ? tr("Press a key or a mouse button…")
                             : isUnbound                    ? tr("not bound")
                                                            : controlsText(bound, action, false);
        const QStringList cells{QString::fromStdString(action), keys, controlsText(bound, action, true),
                                effectText(effect ? *effect : Json(), Symbols().find(NameKind::Action, action) >= 0)};
        for (int column = 0; column < cells.size(); ++column) {
            if (!m_table->item(row, column))
                m_table->setItem(row, column, new QTableWidgetItem);
            m_table->item(row, column)->setText(cells[column]);
        }
        m_table->item(row, KeysColumn)->setData(Qt::ForegroundRole, isUnbound ? QVariant(colors::warning) : QVariant());
        if (action == current)
            m_table->setCurrentCell(row, m_table->currentColumn());
    }
}

void InputPanel::editCell()
{
    const std::string action = currentAction();
    if (action.empty())
        return;
    if (m_table->currentColumn() == KeysColumn)
        return setListening(true);
    if (m_table->currentColumn() == PadColumn) {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const char *button : padControls)
            menu->addAction(button, this, [this, button] { bind(button); });
        return menu->popup(
            m_table->viewport()->mapToGlobal(m_table->visualItemRect(m_table->currentItem()).bottomLeft()));
    }
    const FieldRef effect = actionsField(m_document) / action;
    if (!m_document.isOwn(effect))
        m_document.set(effect, Json::object());
    m_document.select(effect);
}

void InputPanel::setListening(bool listens)
{
    m_listens = listens;
    if (listens)
        m_table->setFocus();
    refresh();
}

bool InputPanel::eventFilter(QObject *, QEvent *event)
{
    if (!m_listens)
        return false;
    std::string control;
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        event->accept();
        return true;
    case QEvent::FocusOut:
        setListening(false);
        return false;
    case QEvent::KeyPress:
        control = static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape
                      ? ""
                      : controlName(*static_cast<QKeyEvent *>(event));
        break;
    case QEvent::MouseButtonPress:
        control = controlName(static_cast<QMouseEvent *>(event)->button());
        // The right button's menu would follow its press.
        m_table->setContextMenuPolicy(Qt::PreventContextMenu);
        QMetaObject::invokeMethod(
            m_table, [this] { m_table->setContextMenuPolicy(Qt::ActionsContextMenu); }, Qt::QueuedConnection);
        break;
    case QEvent::Wheel:
        control = static_cast<QWheelEvent *>(event)->angleDelta().y() > 0 ? "WheelUp" : "WheelDown";
        break;
    default:
        return false;
    }
    setListening(false);
    if (!control.empty())
        bind(control);
    return true;
}

void InputPanel::bind(const std::string &control)
{
    const std::string action = currentAction();
    const std::string before = actionOf(m_document.value(bindings()), control);
    const QString label = labelOfControl(QString::fromStdString(control));
    m_document.edit(tr("Bind %1").arg(label), [&](Edit &edit) {
        for (const std::string &old : controlsOf(m_document.value(bindings()), action)) {
            if (isPadControl(old) == isPadControl(control))
                bindControl(edit, bindings(), old, {});
        }
        bindControl(edit, bindings(), control, action);
    });
    if (!before.empty() && before != action)
        emit reported(tr("%1 now presses %2, and no longer %3.")
                          .arg(label, QString::fromStdString(action), QString::fromStdString(before)));
}

void InputPanel::clearCell()
{
    const std::string action = currentAction();
    const int column = m_table->currentColumn();
    const bool removes = column == ActionColumn && Symbols().find(NameKind::Action, action) < 0;
    m_document.edit((removes ? tr("Remove %1") : tr("Clear %1")).arg(QString::fromStdString(action)), [&](Edit &edit) {
        for (const std::string &context : m_document.compiled().symbols.names(NameKind::Context)) {
            const FieldRef field = bindingsField(m_document, context);
            for (const std::string &control : controlsOf(m_document.value(field), action)) {
                if (removes || (field == bindings() && column == (isPadControl(control) ? PadColumn : KeysColumn)))
                    bindControl(edit, field, control, {});
            }
        }
        const FieldRef effect = actionsField(m_document) / action;
        if (column == EffectColumn && Symbols().find(NameKind::Action, action) < 0)
            edit.set(effect, Json::object());
        else if (column == ActionColumn || column == EffectColumn)
            edit.reset(effect);
    });
}

void InputPanel::addNewAction(const std::string &name)
{
    m_newAction->showText({});
    if (name.empty())
        return;
    if (m_document.compiled().symbols.find(NameKind::Action, name) < 0)
        m_document.edit(tr("Add the Action %1").arg(QString::fromStdString(name)),
                        [&](Edit &edit) { edit.set(actionsField(m_document) / name, Json::object()); });
    for (const QTableWidgetItem *item :
         m_table->findItems(QString::fromStdString(name), Qt::MatchExactly | Qt::MatchCaseSensitive)) {
        if (item->column() == ActionColumn) {
            m_table->setCurrentCell(item->row(), KeysColumn);
            setListening(true);
        }
    }
}

} // namespace jibarm
