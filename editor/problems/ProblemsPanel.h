#pragma once

#include "editor/document/Document.h"

#include <QToolButton>
#include <QTreeWidget>

namespace jibarm {

/// What the command line's checks say of the project as it stands. A click goes to the field, and a button mends it.
class ProblemsPanel : public QTreeWidget
{
    Q_OBJECT

public:
    explicit ProblemsPanel(Document &document);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();
    void showMends();
    void reveal(const QTreeWidgetItem *item);
    const Diagnostic *currentProblem() const;

    Document &m_document;
    Diagnostics m_shown;
    QAction *m_fix;
    QAction *m_fixAll;
    QToolButton *m_fixAllButton;
};

/// For the status bar: how many problems there are, and what they mean for the preview.
class ProblemCount : public QToolButton
{
    Q_OBJECT

public:
    explicit ProblemCount(const Document &document);

private:
    void refresh(const Document &document);
};

QIcon severityIcon(Severity severity);

} // namespace jibarm
