#include "editor/shell/Shortcuts.h"

#include "editor/theme/Theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QTreeWidget>

namespace jibarm {

namespace {

enum Column { CommandColumn, KeysColumn, ConflictColumn };

QString settingFor(const QString &name)
{
    return "shortcuts/" + name;
}

QString panelOf(const QString &name)
{
    const QString panel = name.section('.', 0, 0);
    return panel.left(1).toUpper() + panel.mid(1);
}

/// The outer action's keys work somewhere that the inner one's do.
bool reaches(const QAction &outer, const QAction &inner)
{
    const Qt::ShortcutContext context = outer.shortcutContext();
    if (context == Qt::WindowShortcut || context == Qt::ApplicationShortcut)
        return true;
    for (const QObject *home : outer.associatedObjects()) {
        for (const QObject *place : inner.associatedObjects()) {
            while (context == Qt::WidgetWithChildrenShortcut && place && place != home)
                place = place->parent();
            if (place == home && !home->inherits("QMenu"))
                return true;
        }
    }
    return false;
}

} // namespace

ShortcutTable::ShortcutTable(QWidget &window, QSettings &settings) : m_window(window), m_settings(settings)
{
    for (const QAction *action : window.findChildren<QAction *>()) {
        const QString name = action->objectName();
        if (!name.contains('.'))
            continue;
        m_defaults[name] = action->shortcuts();
        // Commands such as curves.before.cycle stand in a submenu, and their text says little alone.
        m_labels[name] =
            action->iconText().remove(u'…') + (name.count('.') > 1 ? " (" + name.section('.', 1, -2) + ')' : QString());
    }
    for (const QString &name : names()) {
        if (isChanged(name))
            apply(name);
    }
}

QList<QKeySequence> ShortcutTable::keys(const QString &name) const
{
    if (!m_settings.contains(settingFor(name)))
        return m_defaults[name];
    QList<QKeySequence> keys = QKeySequence::listFromString(m_settings.value(settingFor(name)).toString());
    keys.removeAll(QKeySequence());
    return keys;
}

QStringList ShortcutTable::conflicts(const QString &name) const
{
    const QList<QKeySequence> own = keys(name);
    QStringList others;
    for (const QString &other : own.isEmpty() ? QStringList() : names()) {
        const QList<QKeySequence> theirs = keys(other);
        if (other == name || std::find_first_of(own.begin(), own.end(), theirs.begin(), theirs.end()) == own.end())
            continue;
        const auto *first = m_window.findChild<QAction *>(name);
        const auto *second = m_window.findChild<QAction *>(other);
        if (first && second && (reaches(*first, *second) || reaches(*second, *first)))
            others << other;
    }
    return others;
}

void ShortcutTable::set(const QString &name, const QList<QKeySequence> &keys)
{
    if (keys == m_defaults[name])
        m_settings.remove(settingFor(name));
    else
        m_settings.setValue(settingFor(name), QKeySequence::listToString(keys));
    apply(name);
}

void ShortcutTable::apply(const QString &name)
{
    for (QAction *action : m_window.findChildren<QAction *>(name))
        action->setShortcuts(keys(name));
}

ShortcutDialog::ShortcutDialog(ShortcutTable &table, QWidget *parent)
    : QDialog(parent), m_table(table), m_tree(new QTreeWidget), m_keys(new QKeySequenceEdit), m_editor(new QWidget)
{
    setWindowTitle(tr("Shortcuts"));
    resize(680, 540);
    auto *search = new QLineEdit;
    search->setPlaceholderText(tr("Find a command or a key"));
    search->setClearButtonEnabled(true);
    m_tree->setHeaderLabels({tr("Command"), tr("Shortcut"), tr("Conflicts with")});
    m_tree->setColumnWidth(CommandColumn, 270);
    m_tree->setColumnWidth(KeysColumn, 160);
    QTreeWidgetItem *group = nullptr;
    for (const QString &name : table.names()) {
        if (!group || group->text(CommandColumn) != panelOf(name))
            group = new QTreeWidgetItem(m_tree, {panelOf(name)});
        (new QTreeWidgetItem(group, {table.label(name)}))->setData(CommandColumn, Qt::UserRole, name);
    }
    m_tree->expandAll();

    auto *clear = new QPushButton(tr("No shortcut"));
    auto *reset = new QPushButton(tr("Default"));
    auto *row = new QHBoxLayout(m_editor);
    row->setContentsMargins({});
    row->addWidget(new QLabel(tr("Shortcut")));
    row->addWidget(m_keys, 1);
    row->addWidget(clear);
    row->addWidget(reset);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close | QDialogButtonBox::RestoreDefaults);
    auto *layout = new QVBoxLayout(this);
    for (QWidget *widget : std::initializer_list<QWidget *>{search, m_tree, m_editor, buttons})
        layout->addWidget(widget);
    for (QPushButton *button : findChildren<QPushButton *>())
        button->setAutoDefault(false);

    connect(search, &QLineEdit::textChanged, this, &ShortcutDialog::filter);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, &ShortcutDialog::refresh);
    connect(m_tree, &QTreeWidget::itemActivated, m_keys, qOverload<>(&QWidget::setFocus));
    connect(m_keys, &QKeySequenceEdit::keySequenceChanged, this, [this](const QKeySequence &keys) {
        if (keys.isEmpty())
            return;
        m_table.set(currentName(), {QKeySequence(keys[0])});
        m_tree->setFocus();
        refresh();
    });
    connect(clear, &QPushButton::clicked, this, [this] { m_table.set(currentName(), {}); });
    connect(reset, &QPushButton::clicked, this, [this] { m_table.reset(currentName()); });
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
        for (const QString &name : m_table.names())
            m_table.reset(name);
    });
    for (QPushButton *button : findChildren<QPushButton *>())
        connect(button, &QPushButton::clicked, this, &ShortcutDialog::refresh);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
}

QString ShortcutDialog::currentName() const
{
    return m_tree->currentItem() ? m_tree->currentItem()->data(CommandColumn, Qt::UserRole).toString() : QString();
}

void ShortcutDialog::filter(const QString &text)
{
    for (QTreeWidgetItemIterator each(m_tree); *each; ++each) {
        QTreeWidgetItem *item = *each;
        QTreeWidgetItem *group = item->parent();
        const bool matches =
            group && (group->text(CommandColumn) + ' ' + item->text(CommandColumn) + ' ' + item->text(KeysColumn))
                         .contains(text, Qt::CaseInsensitive);
        item->setHidden(!matches);
        if (matches)
            group->setHidden(false);
    }
}

void ShortcutDialog::refresh()
{
    for (QTreeWidgetItemIterator each(m_tree, QTreeWidgetItemIterator::NoChildren); *each; ++each) {
        QTreeWidgetItem *item = *each;
        const QString name = item->data(CommandColumn, Qt::UserRole).toString();
        QStringList rivals;
        for (const QString &other : m_table.conflicts(name))
            rivals << panelOf(other) + ": " + m_table.label(other);
        QFont keysFont = font();
        keysFont.setBold(m_table.isChanged(name));
        item->setFont(KeysColumn, keysFont);
        item->setText(KeysColumn, QKeySequence::listToString(m_table.keys(name), QKeySequence::NativeText));
        item->setText(ConflictColumn, rivals.join(", "));
        item->setIcon(ConflictColumn, rivals.isEmpty() ? QIcon() : icon("warning", colors::warning));
    }
    const QSignalBlocker quiet(m_keys);
    m_keys->setKeySequence(m_table.keys(currentName()).value(0));
    m_editor->setEnabled(!currentName().isEmpty());
}

} // namespace jibarm
