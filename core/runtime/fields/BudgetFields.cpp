#include "runtime/fields/Tables.h"

namespace jibarm {

using namespace rows;

namespace {

template <typename T>
void describeBudgets(Table<T> &table)
{
    seconds<&T::occlusion>(table, "occlusion", "The longest that the subject may be hidden.");
}

} // namespace

void describe(Table<Budgets> &table)
{
    describeBudgets(table);
}

void describe(Table<TakeBudgets> &table)
{
    describeBudgets(table);
}

} // namespace jibarm
