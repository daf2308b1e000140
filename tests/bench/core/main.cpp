#include "bench/core/Areas.h"
#include "bench/harness/Figures.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    using namespace jibarm::bench;
    if (argc == 3 && argv[1] == std::string_view(bareReadFlag))
        return readBare(argv[2]);
    const QCoreApplication application(argc, argv);
    addQueryBenchmarks();
    addUpdateBenchmarks();
    addGraphBenchmarks();
    addImportBenchmarks();
    addValidateBenchmarks();
    addAuditBenchmarks();
    addEnduranceBenchmarks();
    return runBenchmarks(argc, argv);
}
