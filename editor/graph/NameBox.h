#pragma once

#include <QLineEdit>

namespace jibarm {

/// Renames something where it stands. Enter or a click elsewhere accepts, Esc cancels, and it then deletes itself.
class NameBox : public QLineEdit
{
public:
    /// What is wrong with the name; empty when nothing is.
    using Check = std::function<std::string(const std::string &)>;
    using Accept = std::function<void(const std::string &)>;

    NameBox(QWidget *parent, const QRect &place, const std::string &name, Check check, Accept accept);

    void cancel() { finish(false); }

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    std::string name() const { return text().trimmed().toStdString(); }
    void finish(bool accepts);

    std::string m_original;
    Check m_check;
    Accept m_accept;
};

} // namespace jibarm
