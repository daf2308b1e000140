#pragma once

#include "runtime/fields/Shape.h"

#include <QString>

#include <nlohmann/json.hpp>

namespace jibarm {

/// One thing that a game can ask of its camera, as some fields of a take's event, and the way to end it.
struct GameRequest
{
    QString title;
    std::vector<std::string> keys; ///< The fields to fill in.
    Json preset;
    QString startLabel;
    QString endLabel; ///< Empty when nothing ends it.
    /// The event that ends it. A text that begins with $ stands for the value of that field.
    Json ending;

    Json endingFor(const Json &filledIn) const;
};

/// The last has every field, for any combination.
const std::vector<GameRequest> &gameRequests();

} // namespace jibarm
