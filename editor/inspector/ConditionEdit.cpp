#include "editor/inspector/ConditionEdit.h"

#include "editor/theme/Theme.h"
#include "editor/widgets/InputBoxes.h"
#include "runtime/settings/Condition.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCompleter>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QRegularExpression>
#include <QStringListModel>

namespace jibarm {

namespace {

/// What can follow `before`: a compared parameter's values, a joining word, or a parameter.
QStringList wordsAfter(const QString &before, const Symbols &symbols)
{
    static const QRegularExpression comparison(R"(([^\s()=!<>&|]+)\s*(?:[=!<>]=|[<>])\s*$)");
    Condition condition{before.toStdString()};
    if (!before.trimmed().isEmpty() && !compileCondition(condition, symbols))
        return {"and", "or"};
    const int compared = symbols.find(NameKind::Parameter, comparison.match(before).captured(1).toStdString());
    QStringList words;
    for (const std::string &name :
         compared >= 0 ? symbols.parameters()[compared].options() : symbols.names(NameKind::Parameter))
        words << QString::fromStdString(name);
    if (compared < 0)
        words << "not";
    return words;
}

} // namespace

ConditionEdit::ConditionEdit(QWidget *parent)
    : QWidget(parent), m_line(new LineBox), m_error(new QLabel), m_words(new QStringListModel(this)),
      m_completer(new QCompleter(m_words, this))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_line);
    layout->addWidget(m_error);
    setFocusProxy(m_line);
    m_line->setPlaceholderText(tr("always (Down lists the parameters)"));
    m_line->installEventFilter(this);
    m_error->setObjectName("conditionError");
    m_error->setWordWrap(true);
    m_error->setTextFormat(Qt::RichText);
    m_error->hide();
    m_completer->setWidget(m_line);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->popup()->installEventFilter(this);

    connect(m_line, &LineBox::entered, this, &ConditionEdit::entered);
    connect(m_line, &QLineEdit::textChanged, this, &ConditionEdit::check);
    connect(m_line, &QLineEdit::textEdited, this, &ConditionEdit::offerWords);
    connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this, &ConditionEdit::insertWord);
}

void ConditionEdit::setSymbols(const Symbols &symbols)
{
    m_symbols = symbols;
    check();
}

void ConditionEdit::setText(const QString &text)
{
    m_line->showText(text);
}

bool ConditionEdit::eventFilter(QObject *watched, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (watched == m_line) {
        if (key == Qt::Key_Down)
            offerWords();
        return key == Qt::Key_Down;
    }
    // Left to itself, the list would hand these keys on to the line, and so end the typing.
    if (key != Qt::Key_Tab && key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Escape)
        return false;
    const QModelIndex picked = m_completer->popup()->currentIndex();
    m_completer->popup()->hide();
    if (key == Qt::Key_Escape)
        return true;
    if (picked.isValid() || key == Qt::Key_Tab)
        insertWord(picked.isValid() ? picked.data().toString() : m_completer->currentCompletion());
    else
        QCoreApplication::sendEvent(m_line, event);
    return true;
}

int ConditionEdit::wordStart() const
{
    static const QRegularExpression wordBreak(R"([\s()=!<>&|])");
    return int(m_line->text().left(m_line->cursorPosition()).lastIndexOf(wordBreak)) + 1;
}

void ConditionEdit::offerWords()
{
    const int start = wordStart();
    const QString typed = m_line->text().mid(start, m_line->cursorPosition() - start);
    m_words->setStringList(wordsAfter(m_line->text().left(start), m_symbols));
    m_completer->setCompletionPrefix(typed);
    if (m_completer->completionCount() > int(m_completer->currentCompletion() == typed))
        m_completer->complete();
    else
        m_completer->popup()->hide();
}

void ConditionEdit::insertWord(const QString &word)
{
    const int start = wordStart();
    m_line->setSelection(start, m_line->cursorPosition() - start);
    m_line->insert(word);
}

void ConditionEdit::check()
{
    Condition condition{m_line->text().toStdString()};
    const std::optional<ConditionError> error = compileCondition(condition, m_symbols);
    m_error->setVisible(error.has_value());
    if (error) {
        const qsizetype column = QString::fromStdString(condition.text.substr(0, error->offset)).size() + 1;
        const QString message = tr("At character %1, %2").arg(column).arg(QString::fromStdString(error->message));
        m_error->setText(QString("<font color='%1'>%2</font>").arg(colors::error.name(), message.toHtmlEscaped()));
    }
}

} // namespace jibarm
