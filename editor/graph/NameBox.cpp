#include "editor/graph/NameBox.h"

#include "editor/theme/Theme.h"
#include "editor/widgets/UserText.h"

#include <QKeyEvent>
#include <QToolTip>

namespace jibarm {

NameBox::NameBox(QWidget *parent, const QRect &place, const std::string &name, Check check, Accept accept)
    : QLineEdit(QString::fromStdString(name), parent), m_original(name), m_check(std::move(check)),
      m_accept(std::move(accept))
{
    connect(this, &QLineEdit::textChanged, this, [this] {
        QPalette marked;
        if (!m_check(this->name()).empty())
            marked.setColor(QPalette::Text, colors::error);
        setPalette(marked);
    });
    setAttribute(Qt::WA_NoMousePropagation);
    setGeometry(place);
    selectAll();
    show();
    setFocus();
}

void NameBox::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape) {
        cancel();
    } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QLineEdit::keyPressEvent(event);
    } else if (const std::string problem = m_check(name()); problem.empty() || name() == m_original) {
        finish(true);
    } else {
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), shownAsTyped(QString::fromStdString(problem)), this);
    }
    event->accept();
}

void NameBox::focusOutEvent(QFocusEvent *event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason)
        finish(true);
}

void NameBox::finish(bool accepts)
{
    const Accept accept = std::exchange(m_accept, nullptr);
    if (!accept)
        return;
    if (hasFocus())
        parentWidget()->setFocus();
    hide();
    deleteLater();
    if (accepts && name() != m_original && m_check(name()).empty())
        accept(name());
}

} // namespace jibarm
