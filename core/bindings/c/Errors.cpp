#include "bindings/c/Errors.h"

#include "runtime/support/Text.h"

#include <cmath>

namespace jibarm::capi {

namespace {

/// It has no destructor, so an engine may unload the library while its threads live on.
thread_local std::array<char, 2048> errorText{};

} // namespace

jibarm_status fail(jibarm_status status, std::initializer_list<std::string_view> parts)
{
    constexpr std::string_view ellipsis = "...";
    // A part may be the previous error itself.
    decltype(errorText) text{};
    size_t length = 0;
    for (const std::string_view part : parts)
        length += part.copy(text.data() + length, text.size() - 1 - length);
    if (length == text.size() - 1) {
        length -= ellipsis.size();
        while (length > 0 && (text[length] & 0xC0) == 0x80) // Never cut a character in two.
            --length;
        length += ellipsis.copy(text.data() + length, ellipsis.size());
        text[length] = 0;
    }
    errorText = text;
    return status;
}

const char *lastError()
{
    return errorText.data();
}

jibarm_status checkName(const char *name, const char *what)
{
    return name && *name ? JIBARM_OK : fail(JIBARM_ERROR_ARGUMENT, {what, name ? " is empty" : " is null"});
}

jibarm_status checkRange(double number, double low, double high, const char *what)
{
    if (number >= low && number <= high)
        return JIBARM_OK;
    if (!std::isfinite(number))
        return fail(JIBARM_ERROR_ARGUMENT, {what, " is not a finite number"});
    return fail(JIBARM_ERROR_ARGUMENT,
                {what, " is ", numberText(number), ", but must be from ", numberText(low), " to ", numberText(high)});
}

jibarm_status checkNumber(double number, const char *what)
{
    return checkRange(number, -1e9, 1e9, what);
}

jibarm_status checkTime(double time, const char *what)
{
    return checkRange(time, 0, 86'400, what);
}

jibarm_status findName(const Symbols &symbols, NameKind kind, const char *name, int &index)
{
    if (!name)
        return fail(JIBARM_ERROR_ARGUMENT, {"the name of the ", nounFor(kind), " is null"});
    index = symbols.find(kind, name);
    if (index >= 0)
        return JIBARM_OK;
    return fail(JIBARM_ERROR_NAME,
                {"the bundle has no ", nounFor(kind), " ", inQuotes(name), suggestion(name, symbols.names(kind))});
}

} // namespace jibarm::capi
