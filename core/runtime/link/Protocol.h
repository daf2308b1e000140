#pragma once

#include <cstddef>
#include <cstdint>

// The live link between the editor and a game. docs/reference/link.md describes it for other engines.

namespace jibarm::link {

inline constexpr std::uint32_t protocol = 1;
inline constexpr std::uint16_t defaultPort = 47474;
inline constexpr size_t longestMessage = 8 << 20;
inline constexpr size_t longestName = 200;

/// The first byte of a message.
enum class Message : char {
    // From the game.
    Hello = 'H',
    Play = 'P',
    Taken = 'T',
    Problem = 'E',
    // From the editor.
    Refusal = 'X',
    Bundle = 'B',
    Request = 'R',
    Restart = 'S',
    Correct = 'C',
    Alive = 'A',
};

/// The first byte of a record in a Play message. Those of packed requests are in Packing.cpp.
enum class Record : char {
    Start = 'S',
    Correction = 'C',
    Bundle = 'B',
    Event = 'J',
    Miss = '0',
    Hit = '1',
    Contact = '2',
    ObjectName = 'N',
    Update = 'U',
};

/// How long the view takes to get over an edit.
inline constexpr double easeTime = 0.1;

} // namespace jibarm::link
