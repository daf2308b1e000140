#pragma once

#include "editor/audit/AuditJob.h"
#include "editor/audit/AuditView.h"
#include "project/TextFile.h"

#include <QPointer>
#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;
class QProgressBar;
class QToolButton;
class QTreeWidget;

namespace jibarm {

class Document;
class FloorPlan;
class FreePane;
class HeatLayer;
class PlaceSheet;
class Preview;

/// Audits the level that is being previewed, and lists its bad places. Choosing one plays it.
class AuditPanel : public QWidget
{
    Q_OBJECT

public:
    AuditPanel(Document &document, Preview &preview, FreePane &freePane, QWidget *parent = nullptr);

    /// Null before the first audit of this level.
    const AuditReport *report() const { return m_view.report.get(); }
    /// As JSON, which can be a baseline, when the name ends in .json; otherwise as HTML. There must be a report.
    std::optional<FileError> saveReport(const std::filesystem::path &file) const;

private:
    QBoxLayout *makeBar();
    void makeList();
    void runOrCancel();
    void take(const std::shared_ptr<const AuditReport> &report);
    void chooseReportFile();
    void followDocument();
    void refreshSubjects();
    bool isCurrent() const;
    void refreshView();
    void refreshList();
    void refreshPlan();
    void refreshStatus();
    QString status() const;
    void pick(size_t finding);
    void goTo(size_t finding);

    Document &m_document;
    Preview &m_preview;
    QPointer<FreePane> m_freePane;
    AuditJob m_job;
    AuditView m_view;
    std::string m_auditedSettings;
    QString m_failure;
    std::optional<size_t> m_chosen;
    bool m_auditsAgain = false; ///< As soon as the level has loaded with a cure.
    int m_cureStep = 0;         ///< In the undo stack. Undoing or redoing it audits again too.
    bool m_hasCure = true;

    QAction *m_run = nullptr;
    QAction *m_showHeat = nullptr;
    QAction *m_save = nullptr;
    QAction *m_cureAll = nullptr;
    std::array<QToolButton *, faultKinds.size()> m_kinds{};
    QComboBox *m_subject; ///< The modes, and then each sequence.
    QComboBox *m_mode;
    QComboBox *m_floor;
    QProgressBar *m_progress;
    QLabel *m_status;
    QTreeWidget *m_list;
    PlaceSheet *m_sheet;
    FloorPlan *m_plan;
    HeatLayer *m_heat;
};

} // namespace jibarm
