#include "editor/preview/ControlNames.h"

#include <QKeyEvent>

#include <map>

namespace jibarm {

std::string controlName(const QKeyEvent &event)
{
    static const std::map<int, std::string> special{{Qt::Key_Shift, "Shift"}, {Qt::Key_Control, "Ctrl"},
                                                    {Qt::Key_Alt, "Alt"},     {Qt::Key_Meta, "Meta"},
                                                    {Qt::Key_Backtab, "Tab"}, {Qt::Key_Return, "Enter"}};
    const auto found = special.find(event.key());
    return found != special.end() ? found->second : QKeySequence(event.key()).toString().toStdString();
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
