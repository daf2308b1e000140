#include "../ViewportBench.h"
#include "editor/levels/ImportLevel.h"
#include "support/Main.h"

#include <QTreeWidget>

using namespace jibarm;
using namespace jibarm::test;

class LevelPanelTest : public QObject
{
    Q_OBJECT

private slots:
    void marksFromNamesAreShownAndCanBeReplaced()
    {
        ViewportBench bench;
        QVERIFY(bench.isReady);
        std::string yard;
        for (const std::string name : {"Floor-col", "UCX_Gate", "Sketch-noimp", "Gate_LOD0", "Gate_LOD1"})
            yard += "o " + name + "\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf -3 -2 -1\n";
        importLevel(*bench.document, bench.scratch.write("yard.obj", yard));
        auto *objects = bench.find<LevelPanel>()->findChild<QTreeWidget *>();
        const auto shown = [&] {
            QStringList marks;
            for (int i = 0; i < objects->topLevelItemCount(); ++i) {
                const QTreeWidgetItem *item = objects->topLevelItem(i);
                marks.append(item->font(1).italic() ? "/" + item->text(1) + "/" : item->text(1));
            }
            return marks.join(',');
        };
        QTRY_COMPARE_WITH_TIMEOUT(shown(), ",/collision_only/,/left out/,,/coarser LOD/", patience);

        objects->selectAll();
        bench.choose("level:mark", "solid");
        QTRY_COMPARE_WITH_TIMEOUT(shown(), ",solid,solid,,/coarser LOD/", patience);
        const std::vector<MarkRule> needed{{"Sketch-noimp"}, {"UCX_Gate"}};
        QVERIFY(bench.preview.levels().settings().marks == needed);
    }
};

JIBARM_TEST(level_panel, LevelPanelTest)
#include "LevelPanelTest.moc"
