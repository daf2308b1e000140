#pragma once

#include <QString>

#include <algorithm>

// Qt takes what looks like markup in a tooltip or a label for markup, and an ampersand in a menu for a shortcut.
// Whatever holds a name, a path or a message goes through one of these.

namespace jibarm {

/// For a tooltip or a message box. Only long lines wrap.
inline QString shownAsTyped(const QString &text)
{
    constexpr int longestLine = 100;
    const bool wraps =
        std::ranges::any_of(text.split('\n'), [](const QString &line) { return line.size() > longestLine; });
    return text.isEmpty()
               ? text
               : QString("<p style='white-space: %1'>%2</p>").arg(wraps ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

/// For an action, a button or a label with a buddy.
inline QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

} // namespace jibarm
