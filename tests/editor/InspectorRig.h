#pragma once

#include "editor/blends/BlendPanel.h"
#include "editor/curves/CurveEditor.h"
#include "editor/curves/CurvePanel.h"
#include "editor/inspector/InspectorPanel.h"
#include "editor/preview/Preview.h"
#include "project/templates/Templates.h"
#include "support/Files.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QGridLayout>
#include <QMenu>
#include <QScrollArea>
#include <QSettings>
#include <QTest>

namespace jibarm::test {

/// A new project with the inspector, the curve panel and the blend matrix on screen, and a user's hands.
/// Controls go by their object names: a field's pointer, and perhaps a role such as ":reset".
class InspectorRig
{
public:
    explicit InspectorRig(const std::string &templateName)
        : document(openNew(scratch.path("project"), templateName)), preview(*document),
          memory(QString::fromStdString(scratch.path("memory.ini").string()), QSettings::IniFormat)
    {
        auto *layout = new QGridLayout(&window);
        layout->addWidget(curves = new CurvePanel(*document, preview), 0, 0);
        layout->addWidget(blends = new BlendPanel(*document, preview), 1, 0);
        layout->addWidget(inspector = new InspectorPanel(*document, preview, &memory), 0, 1, 2, 1);
        inspector->setFixedWidth(330);
        window.resize(1200, 700);
        window.show();
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window))
            qFatal("The window did not become active");
    }

    void select(AssetKind kind, const std::string &id = {}, const std::string &pointer = {}) const
    {
        document->select({document->find(kind, id), pointer});
    }
    FieldRef field(const std::string &pointer) const { return {document->selection().asset, pointer}; }
    /// What the selected asset's own file would say there.
    QString own(const std::string &pointer) const
    {
        const Json *json = valueAt(*document->asset(document->selection().asset)->json, pointer);
        return json ? QString::fromStdString(json->dump()) : "nothing";
    }
    int steps() const { return document->undoStack().index(); }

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
        for (T *widget : window.findChildren<T *>(name)) {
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
        for (QScrollArea *area : window.findChildren<QScrollArea *>()) {
            const QPoint middle = area->widget()->mapFromGlobal(widget->mapToGlobal(widget->rect().center()));
            if (area->isAncestorOf(widget))
                area->ensureVisible(0, middle.y());
        }
        return widget;
    }

    void mouse(QTest::MouseAction what, QWidget *widget, QPoint at, Qt::MouseButton button = Qt::LeftButton) const
    {
        QTest::mouseEvent(what, window.windowHandle(), what == QTest::MouseMove ? Qt::NoButton : button, {},
                          widget->mapTo(&window, at));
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
        return QApplication::activePopupWidget() ? QApplication::activePopupWidget() : QApplication::focusWidget();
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

    Scratch scratch;
    std::unique_ptr<Document> document;
    Preview preview;
    QSettings memory;
    QWidget window;
    InspectorPanel *inspector;
    CurvePanel *curves;
    BlendPanel *blends;

private:
    static std::unique_ptr<Document> openNew(const std::filesystem::path &folder, const std::string &templateName)
    {
        FileError error = createProject(folder, templateName).value_or(FileError());
        std::unique_ptr<Document> opened = Document::open(folder, error);
        if (!opened)
            qFatal("%s", error.text().c_str());
        return opened;
    }

    bool isOpen(const QString &group) const
    {
        const QList<QWidget *> inside = window.findChildren<QWidget *>();
        return std::any_of(inside.begin(), inside.end(), [&](QWidget *widget) {
            const QString name = widget->objectName();
            return widget->isVisible() && (name.startsWith(group + '/') || name == group + ":add" || name == group);
        });
    }
};

} // namespace jibarm::test
