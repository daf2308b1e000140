#pragma once

#include "project/Project.h"
#include "project/rules/FieldWalk.h"
#include "runtime/assets/Inheritance.h"

#include <limits>

namespace jibarm {

/// Empty until it includes a number.
struct NumberSpan
{
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    bool operator==(const NumberSpan &) const = default;
    bool isEmpty() const { return low > high; }
    void include(const NumberSpan &other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
};

/// What every rule may look at. A LintCache must notice a change in any of it.
struct LintScope
{
    const Symbols &symbols;
    const ModeFamilies &families;
    CharacterSettings character;
    std::unordered_multimap<const Asset *, const Asset *> childModes;
    /// How far the player can look: in the mode at hand, or else in any.
    NumberSpan pitch;
};

// FieldRules.cpp
void checkNullNumber(const FieldVisit &visit);
/// True when the field has an effect only in modes that extend this one.
bool checkFieldHasEffect(const FieldVisit &visit, const LintScope &scope);

void checkActionsAreBound(const InputSettings &input, const Place &place);

// CurveRules.cpp
/// What the parameter can be in play, as far as that is known; an open end is infinite.
NumberSpan domainOf(int parameter, const LintScope &scope);
/// What a constant or a curve comes to in play; empty for an output.
NumberSpan reachOf(const Value &value, const LintScope &scope);
void checkOvershoot(const Value &value, const FieldVisit &visit, const LintScope &scope);
void checkKinks(const Value &value, const FieldVisit &visit, const LintScope &scope);

// ModeRules.cpp
void checkArmClearsCharacter(const Mode &mode, const Place &place, const LintScope &scope);
void checkFeelerFits(const Mode &mode, const Place &place, const LintScope &scope);
void checkClipPlanes(const Mode &mode, const Place &place, const LintScope &scope);
void checkOverruledFields(const Mode &mode, const Place &place, const LintScope &scope);

// GraphRules.cpp
/// `errors` holds the pointers of the graph's errors. A machine whose structure has one is passed over.
void checkMachines(const Graph &linked, const Place &place, const Symbols &symbols,
                   const std::vector<std::string> &errors);

// LevelRules.cpp
/// For a whole project or level.
void checkModels(const Place &place);
void checkMeshes(const LevelEntry &level, const Place &place, const MeshOpener &openMesh, const LintScope &scope);

} // namespace jibarm
