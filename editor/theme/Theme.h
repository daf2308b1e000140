#pragma once

#include <QColor>
#include <QIcon>

#include <array>

class QApplication;

namespace jibarm {

/// Colors with a meaning, which read on dark and light backgrounds alike. Take all others from the palette.
namespace colors {
inline constexpr QColor accent{0x3d, 0x8b, 0xe8};
inline constexpr QColor warning{0xe5, 0xa5, 0x32};
inline constexpr QColor error{0xf0, 0x5a, 0x5a};
/// X, Y and Z.
inline constexpr std::array<QColor, 3> axes{{{0xec, 0x64, 0x62}, {0x74, 0xc2, 0x55}, {0x58, 0xa4, 0xf6}}};
} // namespace colors

/// Starts with the dark theme.
void applyTheme(QApplication &application);
void setLightTheme(bool light);

/// resources/icons/NAME.svg in the color of text, whichever the theme, or else in `color`.
QIcon icon(const QString &name, const QColor &color = {});
QIcon applicationIcon();

} // namespace jibarm
