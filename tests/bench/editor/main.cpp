#include "bench/harness/Figures.h"

int main(int argc, char **argv)
{
    return jibarm::bench::runBenchmarks(argc, argv);
}
