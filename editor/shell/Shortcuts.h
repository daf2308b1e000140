#pragma once

#include <QDialog>
#include <QKeySequence>
#include <QMap>

class QKeySequenceEdit;
class QLabel;
class QSettings;
class QTreeWidget;

namespace jibarm {

/// The window's commands, which are its actions named PANEL.COMMAND, and the keys that the user has given them.
class ShortcutTable
{
public:
    /// Takes the actions' present keys as the defaults, and then applies the remembered ones.
    ShortcutTable(QWidget &window, QSettings &settings);

    QStringList names() const { return m_defaults.keys(); }
    QString label(const QString &name) const { return m_labels[name]; }
    QList<QKeySequence> keys(const QString &name) const;
    bool isChanged(const QString &name) const { return keys(name) != m_defaults[name]; }
    /// The other commands that one of its keys would also reach from the same widget.
    QStringList conflicts(const QString &name) const;

    void set(const QString &name, const QList<QKeySequence> &keys);
    void reset(const QString &name) { set(name, m_defaults[name]); }

private:
    void apply(const QString &name);

    QWidget &m_window;
    QSettings &m_settings;
    QMap<QString, QList<QKeySequence>> m_defaults;
    QMap<QString, QString> m_labels;
};

class ShortcutDialog : public QDialog
{
    Q_OBJECT

public:
    ShortcutDialog(ShortcutTable &table, QWidget *parent);

private:
    QString currentName() const;
    void filter(const QString &text);
    void refresh();

    ShortcutTable &m_table;
    QTreeWidget *m_tree;
    QKeySequenceEdit *m_keys;
    QWidget *m_editor;
};

} // namespace jibarm
