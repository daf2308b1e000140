#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

// Each target feeds any bytes to one of our parsers, uses the result, and throws if a promise about it is broken.

namespace jibarm::fuzz {

/// Divides the input of the assets' target into the files of a project.
inline constexpr char fileBreak = '\f';

void fuzzAssets(std::string_view input);
void fuzzConditions(std::string_view input);
void fuzzCurveTables(std::string_view input);
/// These two take messages, with an empty line between them.
void fuzzLinkedGame(std::string_view input);
void fuzzLinkedEditor(std::string_view input);

/// Changes a project's files along the field table, which reaches far more code than changing bytes does.
std::string mutatedAssets(std::string_view input, unsigned seed);

struct FuzzTarget
{
    std::string_view name; ///< Also that of its folder of inputs.
    void (*run)(std::string_view input);
};

inline constexpr std::array<FuzzTarget, 5> fuzzTargets{{{"assets", fuzzAssets},
                                                        {"conditions", fuzzConditions},
                                                        {"curve_tables", fuzzCurveTables},
                                                        {"link_game", fuzzLinkedGame},
                                                        {"link_editor", fuzzLinkedEditor}}};

inline void promise(bool holds, std::string_view what)
{
    if (!holds)
        throw std::logic_error(std::string("broken promise: ").append(what));
}

} // namespace jibarm::fuzz
