#pragma once

#include "runtime/settings/Symbols.h"

#include <jibarm/jibarm.h>

#include <initializer_list>

/// Returns from the calling function unless `call` gives JIBARM_OK.
#define JIBARM_TRY(call) \
    do { \
        if (const jibarm_status failure = (call)) \
            return failure; \
    } while (false)

namespace jibarm::capi {

/// Leaves the joined parts for jibarm_last_error(), and returns the status.
jibarm_status fail(jibarm_status status, std::initializer_list<std::string_view> parts);
const char *lastError();

template <typename T>
jibarm_status checkPointer(const T *pointer, const char *what)
{
    return pointer ? JIBARM_OK : fail(JIBARM_ERROR_ARGUMENT, {what, " is null"});
}

/// Neither null nor empty.
jibarm_status checkName(const char *name, const char *what);
jibarm_status checkRange(double number, double low, double high, const char *what);
/// These keep to what a take can state, so that whatever a game asks for can be recorded.
jibarm_status checkNumber(double number, const char *what);
jibarm_status checkTime(double time, const char *what);
jibarm_status findName(const Symbols &symbols, NameKind kind, const char *name, int &index);

} // namespace jibarm::capi
