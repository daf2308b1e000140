#pragma once

#include <QAction>

#include <filesystem>
#include <functional>

class QMimeData;

// What the window, its panels and the welcome page have in common when they talk to the user.

namespace jibarm {

/// What Enter gives. It must be the last where the first would lose something.
enum class DefaultAnswer { First, Last };

/// Waits for one of the answers and returns its index. Esc gives the last.
int askUser(QWidget *parent, const QString &question, const QString &explanation, const QStringList &answers,
            DefaultAnswer usual = DefaultAnswer::First);
void tellFailure(QWidget *parent, const QString &failure, const QString &explanation);
/// One a line, and a count in place of those that would not fit a dialog.
QString bulletList(const QStringList &items);

struct CommandSpec
{
    QString name; ///< PANEL.COMMAND, by which its shortcut is remembered.
    QString text;
    QString iconName;
    QList<QKeySequence> shortcuts;
    QString help;
};

/// Adds an action to the widget, which owns it.
QAction *addCommand(QWidget *owner, const CommandSpec &spec, const std::function<void()> &run = {});

QString pathText(const std::filesystem::path &path);
/// The local files in a drag.
QStringList draggedFiles(const QMimeData &data);
/// The project's folder or jibarm.json in a drag; empty when there is none.
QString draggedProject(const QMimeData &data);

} // namespace jibarm
