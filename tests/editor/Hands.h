#pragma once

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QMenu>
#include <QScrollArea>
#include <QTest>

namespace jibarm::test {

/// A user's hands on a window's forms.
/// Controls go by their object names: a field's pointer, and perhaps a role such as ":reset".
class Hands
{
public:
    explicit Hands(QWidget *window) : m_window(window) {}

    static void settle()
    {
        for (int pass = 0; pass < 12; ++pass)
            QCoreApplication::sendPostedEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// Null unless it is on show.
    template <typename T = QWidget>
    T *find(const QString &name) const
    {
        settle();
        for (T *widget : m_window->findChildren<T *>(name)) {
            if (widget->isVisible())
                return widget;
        }
        return nullptr;
    }

    /// Opens the groups above a control and scrolls to it.
    template <typename T = QWidget>
    T *reach(const QString &name)
    {
        for (qsizetype end = 1; !find<T>(name) && end <= name.size(); ++end) {
            const QString group = name.left(end);
            const bool isStep = end < name.size() && (name[end] == '/' || name[end] == ':');
            if (isStep && find(group + ":fold") && !isOpen(group))
                click(group + ":fold");
        }
        T *widget = find<T>(name);
        if (!widget)
            qFatal("There is no control %s", qPrintable(name));
        for (QScrollArea *area : m_window->findChildren<QScrollArea *>()) {
            const QPoint middle = area->widget()->mapFromGlobal(widget->mapToGlobal(widget->rect().center()));
            if (area->isAncestorOf(widget))
                area->ensureVisible(0, middle.y());
        }
        return widget;
    }

    void mouse(QTest::MouseAction what, QWidget *widget, QPoint at, Qt::MouseButton button = Qt::LeftButton) const
    {
        QTest::mouseEvent(what, m_window->windowHandle(), what == QTest::MouseMove ? Qt::NoButton : button, {},
                          widget->mapTo(m_window, at));
    }

    void click(const QString &name, Qt::MouseButton button = Qt::LeftButton)
    {
        QWidget *widget = reach(name);
        mouse(QTest::MouseClick, widget, {6, widget->height() / 2}, button);
    }

    /// The button stays down.
    void pull(QWidget *widget, QPoint from, QPoint by) const
    {
        mouse(QTest::MousePress, widget, from);
        mouse(QTest::MouseMove, widget, from + by / 2);
        mouse(QTest::MouseMove, widget, from + by);
    }

    void drag(QWidget *widget, QPoint from, QPoint by) const
    {
        pull(widget, from, by);
        mouse(QTest::MouseRelease, widget, from + by);
    }

    static QWidget *keyboardOwner()
    {
        QWidget *popup = QApplication::activePopupWidget();
        return !popup ? QApplication::focusWidget() : qobject_cast<QDialog *>(popup) ? popup->focusWidget() : popup;
    }
    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(keyboardOwner(), key, modifiers);
    }
    static void type(const QString &text)
    {
        for (const QChar letter : text)
            QTest::keyClicks(keyboardOwner(), letter);
    }

    void enter(const QString &name, const QString &text)
    {
        click(name);
        press(Qt::Key_A, Qt::ControlModifier);
        press(Qt::Key_Delete);
        type(text);
        press(Qt::Key_Return);
    }

    void choose(const QString &name, const QString &title)
    {
        auto *box = reach<QComboBox>(name);
        const int row = box->findText(title);
        if (row < 0)
            qFatal("%s does not offer %s", qPrintable(name), qPrintable(title));
        box->setFocus();
        QTest::keyClick(box, Qt::Key_F4);
        box->view()->setCurrentIndex(box->model()->index(row, 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
    }

    /// Goes down the menu that a button opens.
    void pick(const QString &name, const QStringList &titles)
    {
        click(name);
        pickInMenu(titles);
    }

    static void pickInMenu(const QStringList &titles)
    {
        for (const QString &title : titles) {
            auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
            const QList<QAction *> actions = menu ? menu->actions() : QList<QAction *>();
            const auto found =
                std::find_if(actions.begin(), actions.end(), [&](QAction *action) { return action->text() == title; });
            if (found == actions.end())
                qFatal("The menu has no %s", qPrintable(title));
            menu->setActiveAction(*found);
            if (!(*found)->menu())
                QTest::keyClick(menu, Qt::Key_Return);
        }
    }

private:
    bool isOpen(const QString &group) const
    {
        const QList<QWidget *> inside = m_window->findChildren<QWidget *>();
        return std::any_of(inside.begin(), inside.end(), [&](QWidget *widget) {
            const QString name = widget->objectName();
            return widget->isVisible() && (name.startsWith(group + '/') || name == group + ":add" || name == group);
        });
    }

    QWidget *m_window;
};

} // namespace jibarm::test
