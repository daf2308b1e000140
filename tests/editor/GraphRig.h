#pragma once

#include "NewDocument.h"
#include "editor/graph/GraphCanvas.h"
#include "editor/graph/GraphPanel.h"
#include "editor/graph/LayerList.h"
#include "editor/graph/OutputTable.h"
#include "editor/preview/Preview.h"
#include "editor/stack/StackPanel.h"
#include "support/Files.h"

#include <QAbstractButton>
#include <QApplication>
#include <QBoxLayout>
#include <QMenu>
#include <QTest>

namespace jibarm::test {

/// The graph's panels in one window, on a new project from a template.
class GraphRig
{
public:
    explicit GraphRig(const std::string &templateName)
        : document(newDocument(scratch.path(), templateName)), preview(*document),
          panel(new GraphPanel(*document, preview)), table(new OutputTable(*document, preview)),
          stack(new StackPanel(preview)), canvas(panel->findChild<GraphCanvas *>()),
          layers(panel->findChild<LayerList *>()), cells(table->findChild<QTreeWidget *>())
    {
        auto *below = new QHBoxLayout;
        below->addWidget(table, 2);
        below->addWidget(stack, 1);
        auto *column = new QVBoxLayout(&window);
        column->addWidget(panel, 2);
        column->addLayout(below, 1);
        window.resize(1200, 740);
        window.show();
        window.activateWindow();
    }

    const GraphModel &model() const { return panel->model(); }
    const MachineDiagram &diagram() const { return model().diagram(); }
    const Json &machine() const { return model().machine(); }
    const Json &graph() const { return graphJson(*document, model().graph()); }
    int state(const std::string &id) const { return graphs::indexOfId(graphs::listOf(machine(), "states"), id); }
    void setLayer(const Json &layer) const { document->set({model().graph(), "/layers"}, Json::array({layer})); }

    /// Places are in the window, and events go through it, as a user's do.
    QPoint on(const QWidget *widget, QPoint point) const { return widget->mapTo(&window, point); }
    QPoint at(const QPointF &point) const { return on(canvas, canvas->toPixel(point).toPoint()); }
    QPoint at(const std::string &id) const { return at(diagram().nodes.at(state(id)).box.center()); }
    QPoint border(int node) const
    {
        const QRectF &box = diagram().nodes.at(node).box;
        return at(QPointF(box.center().x(), box.top())) + QPoint(0, 2);
    }
    QPoint label(int edge) const { return at(diagram().edges.at(edge).labelBox.center()); }
    QPoint corner() const { return on(canvas, {3, 3}); }
    QPoint layer(int row) const
    {
        return on(layers->viewport(), layers->visualItemRect(layers->topLevelItem(row)).center());
    }
    QPoint cell(QTreeWidgetItem *row, int column) const
    {
        cells->scrollToItem(row);
        return on(cells->viewport(), cells->visualRect(cells->indexFromItem(row, column)).center());
    }

    void mouse(QTest::MouseAction what, QPoint point, Qt::MouseButton button = Qt::LeftButton,
               Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mouseEvent(what, window.windowHandle(), what == QTest::MouseMove ? Qt::NoButton : button, modifiers,
                          point);
    }
    void click(QPoint point, Qt::KeyboardModifiers modifiers = {}) const
    {
        mouse(QTest::MouseClick, point, Qt::LeftButton, modifiers);
    }
    void doubleClick(QPoint point) const { mouse(QTest::MouseDClick, point); }
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton) const
    {
        mouse(QTest::MousePress, from, button);
        mouse(QTest::MouseMove, (from + to) / 2);
        mouse(QTest::MouseMove, to);
        mouse(QTest::MouseRelease, to, button);
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }
    void enter(const std::string &text) const
    {
        for (const char letter : text)
            QTest::keyClick(window.windowHandle(), letter);
        press(Qt::Key_Return);
        QCoreApplication::processEvents();
    }

    void clickButton(const QString &actionName) const
    {
        for (const QObject *user : window.findChild<QAction *>(actionName)->associatedObjects()) {
            if (const auto *button = qobject_cast<const QAbstractButton *>(user))
                click(on(button, button->rect().center()));
        }
    }

    /// Clicks these items of the canvas's menu in turn.
    bool choose(QPoint point, const QStringList &items) const
    {
        mouse(QTest::MouseClick, point, Qt::RightButton);
        for (const QString &text : items) {
            auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
            const QList<QAction *> actions = menu ? menu->actions() : QList<QAction *>();
            const auto found = std::ranges::find(actions, text, &QAction::text);
            if (found == actions.end())
                return false;
            menu->setActiveAction(*found);
            if (!(*found)->menu())
                QTest::keyClick(menu, Qt::Key_Return);
        }
        return QTest::qWaitFor([this] { return canvas->hasFocus(); });
    }

    Scratch scratch;
    std::unique_ptr<Document> document;
    Preview preview;
    QWidget window;
    GraphPanel *panel;
    OutputTable *table;
    StackPanel *stack;
    GraphCanvas *canvas;
    LayerList *layers;
    QTreeWidget *cells;
};

} // namespace jibarm::test
