#pragma once

#include "runtime/settings/Symbols.h"

#include <QWidget>

class QCompleter;
class QLabel;
class QStringListModel;

namespace jibarm {

class LineBox;

/// A condition's text. It completes parameters and their values, and says what is wrong as one types.
class ConditionEdit : public QWidget
{
    Q_OBJECT

public:
    explicit ConditionEdit(QWidget *parent = nullptr);

    void setSymbols(const Symbols &symbols);
    /// Waits while the user is typing.
    void setText(const QString &text);

signals:
    /// By Enter or by leaving. The text may be wrong: the document's checks will say so too.
    void entered(const QString &text);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// Where the word at the cursor begins.
    int wordStart() const;
    void offerWords();
    void insertWord(const QString &word);
    void check();

    Symbols m_symbols;
    LineBox *m_line;
    QLabel *m_error;
    QStringListModel *m_words;
    QCompleter *m_completer;
};

} // namespace jibarm
