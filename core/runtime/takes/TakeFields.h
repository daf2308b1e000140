#pragma once

#include "runtime/requests/RequestFields.h"
#include "runtime/takes/Take.h"

namespace jibarm {

inline constexpr size_t mostTakeItems = 1'000'000;

void describe(Table<SeenView> &table);
void describe(Table<TakeFrame> &table);
void describe(Table<Take> &table);

/// Its fields are `t` and those of every request.
template <>
struct Codec<TakeEvent>
{
    static const Shape &shape();
    static void read(const Json &json, TakeEvent &event, const Field &field, const Symbols &symbols);
    static Json write(const TakeEvent &event, const Field &field);
};

} // namespace jibarm
