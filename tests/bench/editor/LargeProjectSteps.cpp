#include "bench/editor/LargeProject.h"
#include "bench/editor/OpenEditor.h"
#include "bench/editor/Shared.h"
#include "bench/editor/Subjects.h"
#include "bench/harness/Figures.h"
#include "editor/assets/AssetList.h"
#include "editor/assets/AssetTree.h"
#include "editor/blends/BlendPanel.h"
#include "editor/curves/CurveEditor.h"
#include "editor/curves/CurvePanel.h"
#include "editor/graph/GraphCanvas.h"
#include "editor/graph/GraphPanel.h"
#include "editor/graph/OutputTable.h"
#include "editor/problems/ProblemsPanel.h"
#include "editor/stack/StackPanel.h"

#include <QLineEdit>
#include <QTableView>

// What a designer does in a large project, each from the input until the window is painted, without the 3D frame.

namespace jibarm::bench {

namespace {

using test::Hands;

struct LargeEditor : OpenEditor
{
    LargeEditor() : OpenEditor(makeLargeProject) { gamePane().hide(); }
};

/// One benchmark's use of the large project, which it leaves as it found it.
class Steps
{
public:
    explicit Steps(benchmark::State &state) : m_state(state) { show<CurvePanel>(AssetKind::Mode, "shoulder"); }
    ~Steps() { document.undoStack().setIndex(0); }

    template <typename Panel>
    void show(AssetKind kind, const std::string &id)
    {
        document.select({document.find(kind, id)});
        finishPainting();
        editor.dockOf<Panel>().raise();
        finishPainting();
    }

    /// Both are given the step's number. Only `step` is timed, and it must change the window's look.
    void time(const std::function<void(int)> &step, const std::function<void(int)> &prepare = {})
    {
        int number = 0;
        for ([[maybe_unused]] const auto each : m_state) {
            if (prepare)
                prepare(number);
            finishPainting();
            const QImage before = number == 0 ? editor.window().grab().toImage() : QImage();
            m_state.SetIterationTime(secondsOf([&] {
                step(number);
                finishPainting();
            }));
            if (number++ == 0 && editor.window().grab().toImage() == before)
                m_state.SkipWithError("the step changed nothing");
        }
    }

    void timeDrag(QWidget *widget, QPoint from, QPoint stride, Qt::MouseButton button = Qt::LeftButton)
    {
        hands.mouse(QTest::MousePress, widget, from, button);
        time([&](int) { hands.mouse(QTest::MouseMove, widget, from += stride); });
        hands.mouse(QTest::MouseRelease, widget, from, button);
    }

    void timeWheel(QWidget &widget, int notches)
    {
        time([&](int number) { editor.turnWheel(widget, number % 2 == 0 ? notches : -notches); });
    }

    /// Each step clicks the row of the asset with this name, coming from the template's mode.
    void timeSelecting(const std::function<QString(int)> &nameOf)
    {
        auto &tree = editor.find<AssetTree>();
        QPoint row;
        time([&](int) { hands.mouse(QTest::MouseClick, tree.viewport(), row); },
             [&](int number) {
                 show<CurvePanel>(AssetKind::Mode, "shoulder");
                 const QTreeWidgetItem *item = tree.findItems(nameOf(number), Qt::MatchRecursive).first();
                 tree.scrollToItem(item);
                 row = tree.visualItemRect(item).center();
             });
    }

    void timeNudging(const QString &field)
    {
        hands.reach(field)->setFocus();
        time([](int) { Hands::press(Qt::Key_Up); });
    }

    /// Shows the whole graph, and says where a state is.
    QPoint showState(int state)
    {
        show<GraphPanel>(AssetKind::Graph, "scenes");
        graph.frame({});
        return placeOf(state);
    }
    QPoint placeOf(int state) const
    {
        return graph.toPixel(editor.find<GraphPanel>().model().diagram().nodes[state].box.center()).toPoint();
    }

    LargeEditor &editor = shared<LargeEditor>();
    OpenEditor::Turn turn{editor};
    Document &document = editor.document();
    Hands hands = editor.hands();
    GraphCanvas &graph = editor.find<GraphCanvas>();
    CurveEditor &curves = editor.find<CurveEditor>();

private:
    benchmark::State &m_state;
};

void addStep(const std::string &name, const std::string &words, const std::function<void(Steps &)> &run)
{
    const auto timed = [run](benchmark::State &state) {
        Steps steps(state);
        run(steps);
    };
    addBenchmark("large/" + name, timed)->UseManualTime()->Iterations(4)->Repetitions(3);
    addFigure({"Large project: " + words, "large/" + name, {}, 0.033});
}

void addAssetSteps()
{
    addStep("selectMode", "select a mode",
            [](Steps &steps) { steps.timeSelecting([](int number) { return QString("mode_%1").arg(100 + number); }); });
    addStep("selectDense", "select the mode with 2,000 keys",
            [](Steps &steps) { steps.timeSelecting([](int) { return "dense"; }); });
    addStep("selectGraph", "select the graph", [](Steps &steps) { steps.timeSelecting([](int) { return "scenes"; }); });
    addStep("selectProject", "select the project, with its 200 blend rules",
            [](Steps &steps) { steps.timeSelecting([](int) { return "Project"; }); });
    addStep("scrollAssets", "scroll the assets", [](Steps &steps) {
        steps.editor.find<AssetTree>().scrollToTop();
        steps.timeWheel(*steps.editor.find<AssetTree>().viewport(), -5);
    });
    addStep("filterAssets", "type in the assets' filter", [](Steps &steps) {
        steps.editor.find<AssetList>().findChild<QLineEdit *>()->setFocus();
        steps.time([](int number) { Hands::press(number % 2 == 0 ? Qt::Key_7 : Qt::Key_Backspace); });
    });
    addStep("editField", "edit a field of a mode that others extend", [](Steps &steps) {
        steps.show<CurvePanel>(AssetKind::Mode, "mode_100");
        steps.timeNudging("/lens/fov");
    });
    addStep("editAmongProblems", "the same while 100 modes have warnings", [](Steps &steps) {
        steps.document.edit("Misspell", [&](Edit &edit) {
            for (int i = 0; i < 100; ++i)
                edit.set({steps.document.find(AssetKind::Mode, QString("mode_%1").arg(i).toStdString()), "/lens/fovv"},
                         70);
        });
        steps.show<ProblemsPanel>(AssetKind::Mode, "mode_100");
        steps.timeNudging("/lens/fov");
    });
    addStep("undo", "undo an edit", [](Steps &steps) {
        steps.show<CurvePanel>(AssetKind::Mode, "mode_100");
        steps.hands.reach("/lens/fov")->setFocus();
        steps.time([](int) { Hands::press(Qt::Key_Z, Qt::ControlModifier); }, [](int) { Hands::press(Qt::Key_Up); });
    });
    addStep("playFrame", "a frame of play, with the stack in view", [](Steps &steps) {
        steps.show<StackPanel>(AssetKind::Project, "");
        steps.editor.preview().restart();
        steps.editor.preview().drive("scene", 1);
        steps.time([&](int) { steps.editor.preview().advance(1.0 / 60); });
    });
}

void addCurveSteps()
{
    addStep("dragKey", "drag one of 2,000 keys", [](Steps &steps) {
        steps.show<CurvePanel>(AssetKind::Mode, "dense");
        const CurveKey key = steps.curves.curves().front().curve.keys[700];
        steps.timeDrag(steps.curves.canvas(), steps.curves.positionOf(key.t, key.v).toPoint(), {0, -4});
        if (!steps.document.isModified())
            qFatal("The drag missed the key");
    });
    addStep("panCurve", "pan that curve", [](Steps &steps) {
        steps.show<CurvePanel>(AssetKind::Mode, "dense");
        steps.timeDrag(steps.curves.canvas(), steps.curves.canvas()->rect().center(), {6, 0}, Qt::MiddleButton);
    });
    addStep("zoomCurve", "zoom that curve", [](Steps &steps) {
        steps.show<CurvePanel>(AssetKind::Mode, "dense");
        steps.timeWheel(*steps.curves.canvas(), 1);
    });
}

void addGraphSteps()
{
    addStep("selectState", "select a state", [](Steps &steps) {
        steps.showState(0);
        steps.time(
            [&](int number) { steps.hands.mouse(QTest::MouseClick, &steps.graph, steps.placeOf(150 + number)); });
    });
    addStep("selectTransition", "select a transition", [](Steps &steps) {
        steps.showState(0);
        const GraphModel &model = steps.editor.find<GraphPanel>().model();
        steps.time([&](int number) {
            const QPointF label = model.diagram().edges[300 + 2 * number].labelBox.center();
            steps.hands.mouse(QTest::MouseClick, &steps.graph, steps.graph.toPixel(label).toPoint());
        });
        if (model.selectedTransition() < 0)
            qFatal("The click missed the transition");
    });
    addStep("dragState", "drag a state", [](Steps &steps) {
        steps.timeDrag(&steps.graph, steps.showState(150), {6, 2});
    });
    addStep("dropState", "drop it", [](Steps &steps) {
        const QPoint by(8, 3);
        QPoint from = steps.showState(150);
        steps.time([&](int) { steps.hands.mouse(QTest::MouseRelease, &steps.graph, from + by); },
                   [&](int) { steps.hands.pull(&steps.graph, from = steps.placeOf(150), by); });
    });
    addStep("panGraph", "pan the whole graph", [](Steps &steps) {
        steps.timeDrag(&steps.graph, steps.showState(150), {6, 0}, Qt::MiddleButton);
    });
    addStep("zoomGraph", "zoom the graph, where its labels begin to show", [](Steps &steps) {
        steps.showState(0);
        while ((steps.graph.toPixel({1, 0}) - steps.graph.toPixel({})).x() < 0.5)
            steps.editor.turnWheel(steps.graph, 1);
        steps.timeWheel(steps.graph, 1);
    });
    addStep("editState", "edit a state's output", [](Steps &steps) {
        steps.hands.mouse(QTest::MouseClick, &steps.graph, steps.showState(150));
        steps.timeNudging("/layers/0/states/150/outputs/side");
    });
    addStep("scrollOutputs", "scroll the table of outputs", [](Steps &steps) {
        steps.show<OutputTable>(AssetKind::Graph, "scenes");
        auto *table = steps.editor.find<OutputTable>().findChild<QTreeWidget *>();
        table->scrollToTop();
        steps.timeWheel(*table->viewport(), -5);
    });
}

void addBlendSteps()
{
    addStep("scrollBlends", "scroll the blend matrix", [](Steps &steps) {
        steps.show<BlendPanel>(AssetKind::Mode, "shoulder");
        auto *table = steps.editor.find<BlendPanel>().findChild<QTableView *>();
        table->scrollToTop();
        steps.timeWheel(*table->viewport(), -5);
    });
    addStep("addBlend", "give a pair its own blend", [](Steps &steps) {
        steps.show<BlendPanel>(AssetKind::Mode, "shoulder");
        auto *table = steps.editor.find<BlendPanel>().findChild<QTableView *>();
        QWidget *button = steps.hands.find("ruleButton");
        steps.time([&](int) { steps.hands.mouse(QTest::MouseClick, button, button->rect().center()); },
                   [&](int number) { table->setCurrentIndex(table->model()->index(300, 100 + number)); });
    });
}

/// These are done once, not over and over under the hand, so they have no target.
void addOneOffSteps()
{
    const auto rename = [](benchmark::State &state) {
        Steps steps(state);
        steps.show<CurvePanel>(AssetKind::Mode, "mode_100");
        const AssetId mode = steps.document.selection().asset;
        steps.time([](int) { Hands::press(Qt::Key_Return); },
                   [&](int number) {
                       steps.editor.find<AssetTree>().startRenaming(mode);
                       Hands::type(QString("renamed_%1").arg(number));
                   });
    };
    const auto open = [](benchmark::State &state) {
        const std::filesystem::path &folder = shared<LargeEditor>().folder();
        for ([[maybe_unused]] const auto once : state) {
            std::unique_ptr<MainWindow> window;
            state.SetIterationTime(secondsOf([&] {
                window = openWindow(folder);
                window->findChild<Viewport *>()->gamePane().hide();
                if (!QTest::qWaitForWindowExposed(window.get()))
                    state.SkipWithError("the window did not open");
                finishPainting();
            }));
        }
    };
    addBenchmark("large/rename", rename)->UseManualTime()->Iterations(2)->Repetitions(3);
    addBenchmark("large/open", open)->UseManualTime()->Iterations(1)->Repetitions(3);
    addFigure({"Large project: rename a mode and its references", "large/rename"});
    addFigure({"Large project: open it, until the window is painted", "large/open"});
}

} // namespace

void addLargeProjectBenchmarks()
{
    addAssetSteps();
    addCurveSteps();
    addGraphSteps();
    addBlendSteps();
    addOneOffSteps();
}

} // namespace jibarm::bench
