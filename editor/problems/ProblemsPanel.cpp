#include "editor/problems/ProblemsPanel.h"

#include "editor/shell/Prompts.h"
#include "editor/theme/Theme.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QPainter>

namespace jibarm {

QIcon severityIcon(Severity severity)
{
    return severity == Severity::Error ? icon("error", colors::error) : icon("warning", colors::warning);
}

ProblemsPanel::ProblemsPanel(Document &document) : m_document(document)
{
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setFrameShape(NoFrame);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    addCommand(this,
               {"problems.copy", tr("Copy all"), "duplicate", {QKeySequence::Copy}, tr("Copy the problems as text")},
               [this] {
                   std::string text;
                   for (const Diagnostic &problem : m_shown)
                       text += toText(problem) + '\n';
                   QApplication::clipboard()->setText(QString::fromStdString(text));
               })
        ->setShortcutContext(Qt::WidgetShortcut);
    connect(this, &QTreeWidget::itemClicked, this, &ProblemsPanel::reveal);
    connect(this, &QTreeWidget::itemActivated, this, &ProblemsPanel::reveal);
    connect(&document, &Document::changed, this, &ProblemsPanel::refresh);
    refresh();
}

void ProblemsPanel::refresh()
{
    Diagnostics problems = m_document.compiled().diagnostics;
    std::stable_partition(problems.begin(), problems.end(),
                          [](const Diagnostic &problem) { return problem.severity == Severity::Error; });
    if (problems == m_shown)
        return;
    m_shown = std::move(problems);
    const int count = int(m_shown.size());
    while (topLevelItemCount() > count)
        delete topLevelItem(topLevelItemCount() - 1);
    for (int row = 0; row < count; ++row) {
        const Diagnostic &problem = m_shown[row];
        QTreeWidgetItem *item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        const QString file = pathText(std::filesystem::path(problem.file).lexically_relative(m_document.root()));
        item->setIcon(0, severityIcon(problem.severity));
        item->setText(0, QString::fromStdString(problem.message));
        item->setText(1, file + ':' + QString::number(problem.line));
        item->setToolTip(0, "<p>" + QString::fromStdString(toText(problem)).toHtmlEscaped());
    }
}

void ProblemsPanel::reveal(const QTreeWidgetItem *item)
{
    const Diagnostic &problem = m_shown[indexFromItem(item).row()];
    if (const AssetId asset = m_document.findFile(problem.file); asset != AssetId::None)
        m_document.reveal({asset, problem.pointer});
}

void ProblemsPanel::paintEvent(QPaintEvent *event)
{
    QTreeWidget::paintEvent(event);
    if (!m_shown.empty())
        return;
    QPainter painter(viewport());
    painter.setPen(QApplication::palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No problems. The project is ready to export."));
}

ProblemCount::ProblemCount(const Document &document)
{
    setAutoRaise(true);
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setToolTip(tr("Show the problems"));
    connect(&document, &Document::changed, this, [this, &document] { refresh(document); });
    refresh(document);
}

void ProblemCount::refresh(const Document &document)
{
    const Diagnostics &problems = document.compiled().diagnostics;
    const qsizetype errors = std::count_if(problems.begin(), problems.end(),
                                           [](const Diagnostic &each) { return each.severity == Severity::Error; });
    const qsizetype warnings = qsizetype(problems.size()) - errors;
    QStringList counts;
    if (errors > 0)
        counts << (errors == 1 ? tr("1 error") : tr("%1 errors").arg(errors));
    if (warnings > 0)
        counts << (warnings == 1 ? tr("1 warning") : tr("%1 warnings").arg(warnings));
    QString summary = counts.isEmpty() ? tr("No problems") : counts.join(", ");
    if (errors > 0)
        summary += document.lastGood().cameras ? tr(" – the preview is playing the last valid state")
                                               : tr(" – the preview starts once there are no errors");
    setText(summary);
    setIcon(problems.empty() ? jibarm::icon("check") : severityIcon(errors > 0 ? Severity::Error : Severity::Warning));
}

} // namespace jibarm
