#include "editor/inspector/ControlCapture.h"

#include "editor/inspector/FormPart.h"
#include "editor/preview/ControlNames.h"
#include "editor/widgets/InputBoxes.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QToolButton>

namespace jibarm {

namespace {

class ControlCapture : public FormPart
{
public:
    ControlCapture(const QString &name, const std::string &control, FormSource::NameChosen chosen)
        : m_control(QString::fromStdString(control)), m_chosen(std::move(chosen))
    {
        m_line->setObjectName(name + ":name");
        m_line->setContextMenuPolicy(Qt::PreventContextMenu);
        m_line->setToolTip(tr("A key, a mouse button or a gamepad's button, such as W, MouseRight, WheelUp or PadA"));
        m_line->installEventFilter(this);
        m_listen->setObjectName(name + ":listen");
        m_listen->setCheckable(true);
        QHBoxLayout *layout = tightRow(this, 0);
        layout->addWidget(m_line, 1);
        layout->addWidget(m_listen);
        setFocusProxy(m_line);
        connect(m_line, &LineBox::entered, this, [this](const QString &text) { m_chosen(text.toStdString()); });
        connect(m_line, &LineBox::abandoned, this, [this] { m_chosen({}); });
        connect(m_listen, &QToolButton::toggled, this, [this](bool listens) {
            if (listens)
                m_line->setFocus();
            refresh();
        });
        m_listen->setChecked(control.empty());
    }

    void refresh() override
    {
        m_line->setPlaceholderText(m_listen->isChecked() ? tr("Press a key, or click here") : tr("Type its name"));
        m_line->showText(m_listen->isChecked() ? QString() : m_control);
    }

protected:
    bool eventFilter(QObject *, QEvent *event) override
    {
        if (!m_listen->isChecked())
            return false;
        switch (event->type()) {
        case QEvent::ShortcutOverride:
            event->accept();
            return true;
        case QEvent::FocusOut:
            if (static_cast<QFocusEvent *>(event)->reason() != Qt::ActiveWindowFocusReason)
                m_listen->setChecked(m_listen->hasFocus());
            return false;
        case QEvent::KeyPress: {
            const auto &key = static_cast<QKeyEvent &>(*event);
            return take(key.key() == Qt::Key_Escape ? std::string() : controlName(key));
        }
        case QEvent::MouseButtonPress:
            return take(controlName(static_cast<QMouseEvent *>(event)->button()));
        case QEvent::Wheel:
            return take(static_cast<QWheelEvent *>(event)->angleDelta().y() > 0 ? "WheelUp" : "WheelDown");
        default:
            return false;
        }
    }

private:
    bool take(const std::string &control)
    {
        m_listen->setChecked(false);
        if (!control.empty())
            m_chosen(control);
        return true;
    }

    QString m_control;
    FormSource::NameChosen m_chosen;
    LineBox *m_line = new LineBox;
    QToolButton *m_listen = formButton("keyboard", tr("Set the control by pressing it. Esc goes back to typing."));
};

} // namespace

FormPart *makeControlCapture(const FormField &bindings, const std::string &control,
                             const FormSource::NameChosen &chosen)
{
    return new ControlCapture(QString::fromStdString(childPointer(bindings.pointer, control)), control, chosen);
}

} // namespace jibarm
