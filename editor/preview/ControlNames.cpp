#include "editor/preview/ControlNames.h"

#include <QKeyEvent>
#include <private/qkeymapper_p.h>

#include <map>

namespace jibarm {

namespace {

/// By the PC keyboard's scan codes, which Windows gives as they are. A blank is a key that no layout moves.
constexpr QLatin1String usKeys("  1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./");
#ifdef Q_OS_LINUX
constexpr quint32 firstScanCode = 8;
#else
constexpr quint32 firstScanCode = 0;
#endif

} // namespace

int keyByPosition(const QKeyEvent &event)
{
    const quint32 place = event.nativeScanCode() - firstScanCode;
    return place < quint32(usKeys.size()) && usKeys[place] != u' ' ? usKeys[place].unicode() : event.key();
}

QString labelOfControl(const QString &control)
{
    const qsizetype place = control.size() == 1 && control != " " ? usKeys.indexOf(control[0].toUpper()) : -1;
    // The digits are printed on their keys even where they need Shift.
    if (place < 0 || control[0].isDigit())
        return control;
    QKeyEvent press(QEvent::KeyPress, 0, {}, quint32(place) + firstScanCode, 0, 0);
    const auto keys = QKeyMapper::possibleKeys(&press);
    const QString label = keys.isEmpty() ? QString() : QKeySequence(keys.first()).toString();
    return label.size() == 1 ? label : control;
}

std::string controlName(const QKeyEvent &event)
{
    static const std::map<int, std::string> special{{Qt::Key_Shift, "Shift"}, {Qt::Key_Control, "Ctrl"},
                                                    {Qt::Key_Alt, "Alt"},     {Qt::Key_Meta, "Meta"},
                                                    {Qt::Key_Backtab, "Tab"}, {Qt::Key_Return, "Enter"}};
    const auto found = special.find(event.key());
    return found != special.end() ? found->second : QKeySequence(keyByPosition(event)).toString().toStdString();
}

std::string controlName(Qt::MouseButton button)
{
    static const std::map<Qt::MouseButton, std::string> names{{Qt::LeftButton, "MouseLeft"},
                                                              {Qt::RightButton, "MouseRight"},
                                                              {Qt::MiddleButton, "MouseMiddle"},
                                                              {Qt::BackButton, "MouseBack"},
                                                              {Qt::ForwardButton, "MouseForward"}};
    const auto found = names.find(button);
    return found != names.end() ? found->second : "";
}

} // namespace jibarm
