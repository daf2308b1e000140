#include "editor/theme/Theme.h"

#include <QApplication>
#include <QPalette>
#include <QToolTip>

namespace jibarm {

namespace {

// Names palette roles only, so that another palette needs no other style sheet.
constexpr auto styleSheet = R"(
QMainWindow::separator { background: palette(dark); width: 4px; height: 4px; }
QMainWindow::separator:hover { background: palette(highlight); }
QDockWidget::title { background: palette(alternate-base); padding: 5px 8px; text-align: left; }
QTabWidget::pane { border: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { background: transparent; color: palette(placeholder-text); padding: 5px 12px;
               border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: palette(window-text); }
QTabBar::tab:selected { color: palette(window-text); border-bottom-color: palette(highlight); }
QToolBar { background: palette(window); border: none; border-bottom: 1px solid palette(dark);
           padding: 2px 4px; spacing: 3px; }
QToolBar::separator { background: palette(midlight); width: 1px; height: 1px; margin: 4px; }
QToolButton[popupMode="2"] { padding-right: 14px; }
QToolButton::menu-indicator { subcontrol-position: right center; }
QToolTip { background: palette(base); color: palette(text); border: 1px solid palette(light); padding: 4px; }
)";

QPalette darkPalette()
{
    const QColor text(0xdf, 0xe2, 0xe7);
    const QColor base(0x1e, 0x20, 0x25);
    QPalette palette(QColor(0x39, 0x3d, 0x45), QColor(0x2c, 0x2f, 0x36));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, QColor(0x7a, 0x80, 0x8a));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, QColor(0x25, 0x28, 0x2e));
    palette.setColor(QPalette::PlaceholderText, QColor(0x9a, 0xa1, 0xac));
    palette.setColor(QPalette::Light, QColor(0x55, 0x5b, 0x66));
    palette.setColor(QPalette::Midlight, QColor(0x45, 0x4a, 0x53));
    palette.setColor(QPalette::Mid, QColor(0x23, 0x25, 0x2b));
    palette.setColor(QPalette::Dark, QColor(0x17, 0x18, 0x1c));
    palette.setColor(QPalette::Shadow, QColor(0x0e, 0x0f, 0x11));
    palette.setColor(QPalette::Highlight, colors::accent.darker(118));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::BrightText, Qt::white);
    palette.setColor(QPalette::Link, colors::accent.lighter(125));
    palette.setColor(QPalette::LinkVisited, colors::accent.lighter(125));
    palette.setColor(QPalette::Disabled, QPalette::Base, palette.color(QPalette::AlternateBase));
    palette.setColor(QPalette::Disabled, QPalette::Highlight, palette.color(QPalette::Midlight));
    // Fusion embosses disabled text in this color.
    palette.setColor(QPalette::Disabled, QPalette::Light, Qt::transparent);
    return palette;
}

} // namespace

void applyTheme(QApplication &application)
{
    QApplication::setStyle("Fusion");
    QApplication::setPalette(darkPalette());
    QToolTip::setPalette(QApplication::palette());
    application.setStyleSheet(styleSheet);
}

} // namespace jibarm
