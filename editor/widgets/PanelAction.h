#pragma once

#include "editor/theme/Theme.h"

#include <QAction>
#include <QToolButton>

namespace jibarm {

/// A command whose keys work while `owner` has the focus.
inline QAction *addPanelAction(QWidget *owner, const char *name, const QString &text, const QString &help,
                               const QList<QKeySequence> &keys, const std::function<void()> &run)
{
    auto *action = new QAction(text, owner);
    action->setObjectName(name);
    action->setToolTip(help);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(action, &QAction::triggered, owner, run);
    owner->addAction(action);
    return action;
}

inline QToolButton *panelButton(QAction *action, const char *iconName,
                                Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly)
{
    auto *button = new QToolButton;
    action->setIcon(icon(iconName));
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

} // namespace jibarm
