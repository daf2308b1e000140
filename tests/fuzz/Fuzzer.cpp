#include "fuzz/Targets.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

using namespace jibarm::fuzz;

namespace {

const FuzzTarget &chosenTarget()
{
    static const FuzzTarget *target = [] {
        const char *name = std::getenv("JIBARM_FUZZ_TARGET");
        return std::ranges::find(fuzzTargets, name ? name : "", &FuzzTarget::name);
    }();
    if (target == fuzzTargets.end()) {
        std::fputs("Set JIBARM_FUZZ_TARGET to a folder's name in tests/fuzz/inputs, or use ./dev fuzz.\n", stderr);
        std::_Exit(2);
    }
    return *target;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" {

size_t LLVMFuzzerMutate(std::uint8_t *data, size_t size, size_t maxSize);

int LLVMFuzzerTestOneInput(const std::uint8_t *data, size_t size)
{
    chosenTarget().run({reinterpret_cast<const char *>(data), size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(std::uint8_t *data, size_t size, size_t maxSize, unsigned seed)
{
    if (chosenTarget().run == fuzzAssets && seed % 3 != 0) {
        const std::string mutated = mutatedAssets({reinterpret_cast<const char *>(data), size}, seed);
        if (mutated.size() <= maxSize) {
            std::ranges::copy(mutated, data);
            return mutated.size();
        }
    }
    return LLVMFuzzerMutate(data, size, maxSize);
}
}
// NOLINTEND(readability-identifier-naming)
