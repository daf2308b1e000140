#include "editor/audit/AuditPanel.h"

#include "analysis/audit/AuditJson.h"
#include "analysis/audit/AuditPage.h"
#include "analysis/audit/AuditWords.h"
#include "editor/audit/FloorPlan.h"
#include "editor/audit/HeatLayer.h"
#include "editor/audit/PlaceSheet.h"
#include "editor/pictures/Film.h"
#include "editor/viewport/FreePane.h"
#include "editor/widgets/PanelAction.h"
#include "editor/widgets/Prompts.h"
#include "editor/widgets/UserText.h"
#include "project/JsonFormat.h"
#include "runtime/fields/Tables.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QSplitter>
#include <QTreeWidget>

#include <nlohmann/json.hpp>

namespace jibarm {

namespace {

QIcon dotIcon(FaultKind kind)
{
    QPixmap pixmap(32, 32);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(kind));
    painter.drawEllipse(6, 6, 20, 20);
    painter.end();
    return pixmap;
}

size_t findingOf(const QTreeWidgetItem &item)
{
    return item.text(0).toULongLong() - 1;
}

} // namespace

AuditPanel::AuditPanel(Document &document, Preview &preview, FreePane &freePane, QWidget *parent)
    : QWidget(parent), m_document(document), m_preview(preview), m_freePane(&freePane), m_subject(new QComboBox),
      m_mode(new QComboBox), m_floor(new QComboBox), m_progress(new QProgressBar), m_status(new QLabel),
      m_list(new QTreeWidget), m_sheet(new PlaceSheet(document)), m_plan(new FloorPlan), m_heat(new HeatLayer(this))
{
    makeList();
    auto *splitter = new QSplitter;
    auto *places = new QSplitter(Qt::Vertical);
    places->addWidget(m_list);
    places->addWidget(m_sheet);
    places->setSizes({1000, 1000});
    splitter->addWidget(places);
    splitter->addWidget(m_plan);
    splitter->setStretchFactor(0, 1);
    m_status->setObjectName("audit.status");
    m_status->setTextFormat(Qt::PlainText);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_status->setIndent(4);
    m_status->setWordWrap(true);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(2, 2, 2, 2);
    column->setSpacing(2);
    column->addLayout(makeBar());
    column->addWidget(splitter, 1);
    column->addWidget(m_status);
    freePane.addLayer(m_heat);

    connect(&m_job, &AuditJob::progressed, this, &AuditPanel::refreshStatus);
    connect(&m_job, &AuditJob::finished, this, &AuditPanel::take);
    connect(&m_job, &AuditJob::failed, this, [this](const QString &reason) {
        m_failure = tr("The audit stopped: %1.").arg(reason);
        refreshStatus();
    });
    connect(m_plan, &FloorPlan::picked, this, &AuditPanel::pick);
    connect(m_heat, &HeatLayer::picked, this, &AuditPanel::pick);
    connect(m_sheet, &PlaceSheet::cured, this, [this] {
        m_cureStep = m_document.undoStack().index();
        m_hasCure = m_auditsAgain = true;
        refreshStatus();
    });
    connect(
        &document.undoStack(), &QUndoStack::indexChanged, this,
        [this](int step) {
            if (const bool hasCure = step >= m_cureStep; std::exchange(m_hasCure, hasCure) != hasCure) {
                m_auditsAgain = true;
                refreshStatus();
            }
        },
        Qt::QueuedConnection);
    connect(&preview.wardrobe(), &Wardrobe::changed, this, &AuditPanel::refreshStatus);
    connect(&document, &Document::changed, this, &AuditPanel::followDocument);
    connect(&preview.levels(), &LevelLoader::stateChanged, this, &AuditPanel::refreshStatus);
    connect(&preview.levels(), &LevelLoader::levelChanged, this, [this](bool samePlace) {
        if (samePlace)
            return refreshStatus();
        m_job.cancel();
        take(nullptr);
    });
    take(nullptr);
}

QBoxLayout *AuditPanel::makeBar()
{
    m_run = addCommand(this,
                       {"audit.run",
                        tr("Audit the level"),
                        "search",
                        {Qt::Key_F8},
                        tr("Try every mode wherever the character can walk, or cancel that")},
                       [this] { runOrCancel(); });
    m_showHeat = addCommand(
        this, {"audit.heat", tr("Heat map"), "eye", {}, tr("Show the audit on the level, in the free view")});
    m_showHeat->setCheckable(true);
    m_showHeat->setChecked(true);
    connect(m_showHeat, &QAction::toggled, this, [this](bool shows) { m_heat->setView(shows ? m_view : AuditView()); });
    QAction *settings = addCommand(
        this, {"audit.settings", tr("Audit settings"), "project", {}, tr("Show the audit's settings in the inspector")},
        [this] {
            m_document.reveal({m_document.find(AssetKind::Project), "/audit/spacing"});
        });
    m_save = addCommand(
        this,
        {"audit.save", tr("Save the audit…"), "export", {}, tr("Save the audit as a page to share, or as a baseline")},
        [this] { chooseReportFile(); });

    m_cureAll = addCommand(this,
                           {"audit.cureAll",
                            tr("Cure all"),
                            "check",
                            {},
                            tr("Apply the best cure at every place that has one, as one step to undo")},
                           [this] { m_sheet->cureAll(); });

    auto *bar = new QHBoxLayout;
    bar->setSpacing(2);
    bar->addWidget(panelButton(m_run, "search", Qt::ToolButtonTextBesideIcon));
    m_subject->setObjectName("audit.subject");
    m_subject->setToolTip(tr("What to audit: every mode, or one sequence staged all over the level"));
    bar->addWidget(m_subject);
    m_progress->setObjectName("audit.progress");
    m_progress->setMaximumWidth(160);
    bar->addWidget(m_progress);
    bar->addSpacing(8);
    for (const FaultKind kind : faultKinds) {
        auto *button = m_kinds[size_t(kind)] = new QToolButton;
        button->setObjectName(QString("audit.") + faultName(kind));
        button->setIcon(dotIcon(kind));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(true);
        button->setCheckable(true);
        button->setChecked(true);
        connect(button, &QToolButton::toggled, this, &AuditPanel::refreshView);
        bar->addWidget(button);
    }
    m_mode->setObjectName("audit.mode");
    m_mode->setToolTip(tr("Show only the places of one mode"));
    m_floor->setObjectName("audit.floor");
    m_floor->setToolTip(tr("The floor that the plan shows"));
    for (QComboBox *box : {m_subject, m_mode, m_floor}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(7);
    }
    connect(m_mode, &QComboBox::activated, this, &AuditPanel::refreshView);
    connect(m_floor, &QComboBox::activated, this, &AuditPanel::refreshPlan);
    bar->addWidget(m_mode);
    bar->addStretch();
    bar->addWidget(m_floor);
    bar->addWidget(panelButton(m_cureAll, "check", Qt::ToolButtonTextBesideIcon));
    bar->addWidget(panelButton(m_showHeat, "eye"));
    bar->addWidget(panelButton(settings, "project"));
    bar->addWidget(panelButton(m_save, "export"));
    return bar;
}

void AuditPanel::makeList()
{
    m_list->setObjectName("audit.places");
    m_list->setHeaderLabels({"#", tr("Kind"), tr("Modes"), tr("Object"), tr("What happens")});
    m_list->setRootIsDecorated(false);
    m_list->header()->setDefaultSectionSize(40);
    m_list->setUniformRowHeights(true);
    m_list->setFrameShape(QFrame::NoFrame);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const QList<QTreeWidgetItem *> selected = m_list->selectedItems(); !selected.isEmpty())
            goTo(findingOf(*selected.first()));
    });
    // After playing on from a place, its row is still selected and must lead back.
    const auto goBack = [this](const QTreeWidgetItem *item) { goTo(findingOf(*item)); };
    connect(m_list, &QTreeWidget::itemPressed, this, goBack);
    connect(m_list, &QTreeWidget::itemActivated, this, goBack);
}

void AuditPanel::runOrCancel()
{
    m_failure.clear();
    if (m_job.isRunning()) {
        m_job.cancel();
    } else {
        const std::shared_ptr<const CameraSet> &cameras = m_document.lastGood().cameras;
        const LevelLoader &levels = m_preview.levels();
        AuditScene scene{cameras, {.level = levels.level(), .levelId = levels.settings().id}, cameras->project.audit};
        scene.sequence = cameras->symbols.find(NameKind::Sequence, m_subject->currentData().toString().toStdString());
        m_job.start(scene);
        if (QWidget *dock = parentWidget())
            dock->raise();
    }
    refreshStatus();
}

void AuditPanel::take(const std::shared_ptr<const AuditReport> &report)
{
    const QString mode = m_mode->currentText();
    m_view.report = report;
    m_chosen.reset();
    m_mode->clear();
    m_floor->clear();
    if (report) {
        m_auditedSettings = auditedSettings(*report->scene.cameras);
        m_mode->addItem(tr("All modes"));
        for (const Mode &each : report->scene.cameras->modes)
            m_mode->addItem(QString::fromStdString(each.id));
        m_mode->setCurrentText(mode);
        for (size_t floor = 1; floor <= report->floors.size(); ++floor)
            m_floor->addItem(tr("Floor %1").arg(floor));
        m_floor->setCurrentIndex(int(report->floorOf(report->findings.empty() ? 0 : report->findings[0].worst.spot)));
    }
    refreshView();
    followDocument();
}

void AuditPanel::followDocument()
{
    const auto acceptedIn = [](const AuditSettings &settings) { return writeSettings(settings)["accepted"]; };
    const CameraSet *cameras = m_document.lastGood().cameras.get();
    if (report() && cameras && acceptedIn(cameras->project.audit) != acceptedIn(report()->scene.settings)) {
        const auto renewed = std::make_shared<AuditReport>(*report());
        renewed->scene.settings.accepted = cameras->project.audit.accepted;
        applyAccepted(*renewed);
        m_view.report = renewed;
        refreshView();
    }
    refreshSubjects();
    refreshStatus();
}

void AuditPanel::refreshSubjects()
{
    const QVariant chosen = m_subject->currentData();
    m_subject->clear();
    m_subject->addItem(tr("The modes"), QString());
    if (const CameraSet *cameras = m_document.lastGood().cameras.get()) {
        for (const Sequence &sequence : cameras->sequences)
            m_subject->addItem(QString::fromStdString(sequence.id), QString::fromStdString(sequence.id));
    }
    m_subject->setCurrentIndex(std::max(0, m_subject->findData(chosen)));
}

bool AuditPanel::isCurrent() const
{
    return report() && m_preview.levels().level() == report()->scene.scenery.level &&
           auditedSettings(*m_document.lastGood().cameras) == m_auditedSettings;
}

void AuditPanel::refreshView()
{
    m_view.mode = std::max(0, m_mode->currentIndex()) - 1;
    for (const FaultKind kind : faultKinds) {
        QToolButton *button = m_kinds[size_t(kind)];
        m_view.kinds[size_t(kind)] = button->isChecked();
        QFont font = button->font();
        font.setStrikeOut(!button->isChecked());
        button->setFont(font);
        button->setToolTip(tr("%1\nClick to hide or show these.")
                               .arg(tr(faultHelp(kind, report() ? report()->scene.staged() : nullptr))));
        button->setText(QString("%1 %2").arg(report() ? report()->count(kind) : 0).arg(faultName(kind)));
    }
    m_heat->setView(m_showHeat->isChecked() ? m_view : AuditView());
    m_heat->setSelected(m_chosen);
    m_plan->setSelected(m_chosen);
    refreshList();
    refreshPlan();
}

void AuditPanel::refreshList()
{
    const QSignalBlocker blocker(m_list);
    m_list->clear();
    for (const size_t index : m_view.findings()) {
        const Finding &finding = report()->findings[index];
        const QString what = (finding.accepted ? tr("accepted: ") : QString()) +
                             QString::fromStdString(describeFinding(*report(), finding));
        auto *item = new QTreeWidgetItem(m_list, {QString::number(index + 1), faultName(finding.worst.kind),
                                                  QString::fromStdString(describeModes(*report(), finding)),
                                                  QString::fromStdString(report()->objectOf(finding)), what});
        item->setIcon(1, m_kinds[size_t(finding.worst.kind)]->icon());
        const QString tip = tr("<p>%1: %2<br>At %3, over %4 m²")
                                .arg(item->text(3).toHtmlEscaped(), what.toHtmlEscaped(),
                                     QString::fromStdString(positionText(finding.worst.position)),
                                     QString::number(finding.area, 'f', 1));
        for (int column = 0; column < m_list->columnCount(); ++column) {
            item->setToolTip(column, tip);
            if (finding.accepted)
                item->setForeground(column, palette().placeholderText());
        }
        if (index == m_chosen)
            m_list->setCurrentItem(item);
    }
    constexpr int widest = 150;
    for (int column = 0; column + 1 < m_list->columnCount(); ++column) {
        m_list->resizeColumnToContents(column);
        m_list->setColumnWidth(column, std::min(m_list->columnWidth(column) + 6, widest));
    }
}

void AuditPanel::refreshPlan()
{
    m_plan->setView(m_view, std::max(0, m_floor->currentIndex()));
}

void AuditPanel::refreshStatus()
{
    if (m_auditsAgain && m_preview.isLevelSettled()) {
        m_auditsAgain = false;
        m_job.cancel();
        return runOrCancel();
    }
    const bool runs = m_job.isRunning();
    const bool isUpToDate = !runs && isCurrent();
    m_sheet->setVisible(report() != nullptr);
    m_sheet->showPlace(m_view.report, m_chosen, isUpToDate);
    m_cureAll->setEnabled(isUpToDate && !report()->scene.staged() &&
                          std::ranges::any_of(report()->findings, &Finding::counts));
    m_run->setIconText(runs ? tr("Cancel") : tr("Audit"));
    m_run->setIcon(icon(runs ? "stop" : "search"));
    m_run->setEnabled(runs ||
                      (m_document.lastGood().cameras && m_preview.isLevelSettled() && m_preview.levels().level()));
    m_subject->setVisible(m_subject->count() > 1);
    m_subject->setEnabled(!runs);
    m_progress->setVisible(runs);
    m_progress->setRange(0, int(m_job.progress().spots));
    m_progress->setValue(int(m_job.progress().tried));
    for (const FaultKind kind : faultKinds)
        m_kinds[size_t(kind)]->setVisible(report() && !runs && report()->count(kind) > 0);
    m_mode->setVisible(m_mode->count() > 2 && !runs);
    m_floor->setVisible(m_floor->count() > 1);
    m_plan->setVisible(report() != nullptr);
    m_showHeat->setEnabled(report() != nullptr);
    m_save->setEnabled(report() != nullptr);
    m_status->setText(status());
    m_status->setToolTip(shownAsTyped(m_status->text()));
}

QString AuditPanel::status() const
{
    const AuditProgress &progress = m_job.progress();
    if (m_job.isRunning())
        return progress.spots == 0
                   ? tr("Walking from the spawn: %L1 m² so far…").arg(qint64(progress.area))
                   : tr("Trying the cameras: %L1 of %L2 spots…").arg(progress.tried.load()).arg(progress.spots.load());
    if (!m_failure.isEmpty())
        return m_failure;
    if (!report())
        return m_preview.levels().level() ? tr("The audit walks the whole level, and finds where a camera clips, "
                                               "faces away, collapses, is blocked or pops.")
                                          : tr("There is no level to audit yet.");
    if (!isCurrent())
        return tr("Edited since this audit. Its places play with the new settings; audit again to renew the list.");
    std::string text = describeVerdict(*report());
    for (const std::string &gap : describeGaps(*report()))
        text.append(" ").append(gap);
    return QString::fromStdString(text + " " + describeCoverage(*report()));
}

void AuditPanel::pick(size_t finding)
{
    const QSignalBlocker blocker(m_list);
    for (QTreeWidgetItem *item : m_list->findItems(QString::number(finding + 1), Qt::MatchExactly))
        m_list->setCurrentItem(item);
    goTo(finding);
}

void AuditPanel::goTo(size_t index)
{
    constexpr double surroundings = 400;
    const bool listHasFocus = m_list->hasFocus();
    const Finding &finding = report()->findings[index];
    // The inspector must show the mode that is to be mended.
    if (const AssetId mode = m_document.find(AssetKind::Mode, report()->modeOf(finding)); mode != AssetId::None)
        m_document.select({mode});
    const QString problem = m_preview.showUnsavedTake("audit_" + std::to_string(index + 1),
                                                      findingTakeFields(*report(), finding), finding.worst.time);
    m_failure = problem.isEmpty() ? QString() : tr("This place no longer plays: %1").arg(problem);
    m_chosen = index;
    m_heat->setSelected(index);
    m_plan->setSelected(index);
    if (const auto floor = int(report()->floorOf(finding.worst.spot)); floor != m_floor->currentIndex()) {
        m_floor->setCurrentIndex(floor);
        refreshPlan();
    }
    if (m_freePane)
        m_freePane->frame(finding.worst.position, surroundings);
    // Showing the free view takes the keyboard, but the arrow keys should lead on to the next place.
    if (listHasFocus)
        m_list->setFocus();
    refreshStatus();
}

void AuditPanel::chooseReportFile()
{
    const QString baselines = tr("A baseline for jibarm audit (*.json)");
    QFileDialog dialog(this, tr("Save the audit"), pathText(m_document.root() / "audit"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters({tr("A page with a map (*.html)"), baselines});
    dialog.setDefaultSuffix("html");
    connect(&dialog, &QFileDialog::filterSelected, this,
            [&](const QString &filter) { dialog.setDefaultSuffix(filter == baselines ? "json" : "html"); });
    if (dialog.exec() != QDialog::Accepted || !report())
        return;
    if (const std::optional<FileError> error = saveReport(dialog.selectedFiles().first().toStdString()))
        tellFailure(this, tr("The audit was not saved."), QString::fromStdString(error->text()));
}

std::optional<FileError> AuditPanel::saveReport(const std::filesystem::path &file) const
{
    if (m_document.findFile(file.generic_string()) != AssetId::None)
        return FileError{file.generic_string(), "this is one of the project's assets; choose another name"};
    if (equalIgnoringCase(file.extension().string(), ".json"))
        return writeFiles({{file, formatJson(auditJson(*report()))}});
    AuditReport pictured = *report();
    const auto startOf = [&](const Finding &finding) {
        return Playtest(pictured.scene.cameras, pictured.scene.scenery, pictured.takeOf(finding));
    };
    if (!pictured.findings.empty() && m_preview.levels().level() == pictured.scene.scenery.level) {
        const Playtest first = startOf(pictured.findings.front());
        Film film({first}, m_preview.art(), thumbnailSize(first));
        for (Finding &finding :
             std::span(pictured.findings)
                 .first(film.failure().isEmpty() ? std::min(pictured.findings.size(), mostPicturedPlaces) : 0))
            finding.picture = thumbnailOf(film, startOf(finding), finding.worst.time);
    }
    return writeFiles({{file, auditPage(pictured, m_document.root().filename().string())}});
}

} // namespace jibarm
