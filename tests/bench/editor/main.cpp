#include "bench/editor/Subjects.h"
#include "bench/harness/Figures.h"
#include "editor/theme/Theme.h"

#include <QApplication>

int main(int argc, char **argv)
{
    using namespace jibarm::bench;
    QApplication application(argc, argv);
    jibarm::applyTheme(application);
    addFrameBenchmarks();
    addIdleBenchmarks();
    addTakeEditBenchmarks();
    addLinkBenchmarks();
    addLargeProjectBenchmarks();
    addMemoryBenchmarks();
    return runBenchmarks(argc, argv);
}
