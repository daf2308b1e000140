#include "runtime/assets/Migration.h"

#include "runtime/assets/Asset.h"

namespace jibarm {

std::span<const MigrationStep> migrationSteps()
{
    // A change that would misread older files raises formatVersion and appends its step here.
    static constexpr std::array<MigrationStep, 0> steps{};
    static_assert(steps.size() + 1 == formatVersion);
    return steps;
}

} // namespace jibarm
