#include "editor/audit/PlaceSheet.h"

#include "analysis/audit/AuditWords.h"
#include "analysis/audit/Cures.h"
#include "analysis/audit/KnownPlaces.h"
#include "editor/document/AssetEdits.h"
#include "editor/preview/BackgroundJob.h"
#include "runtime/fields/Pruned.h"
#include "runtime/fields/Tables.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace jibarm {

namespace {

QLabel *wrappingLabel(const QString &text = {})
{
    auto *label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

} // namespace

PlaceSheet::PlaceSheet(Document &document)
    : m_document(document), m_heading(wrappingLabel()), m_text(wrappingLabel()), m_cures(new QVBoxLayout),
      m_acceptance(new QWidget), m_note(new QLineEdit), m_accept(new QPushButton)
{
    m_text->setObjectName("audit:placeText");
    m_text->setForegroundRole(QPalette::PlaceholderText);
    m_note->setObjectName("audit:note");
    m_note->setPlaceholderText(tr("Why it may stay"));
    m_accept->setObjectName("audit:accept");
    m_accept->setToolTip(
        tr("An accepted place is saved in the project, and counts against no budget until it gets clearly worse"));
    auto *row = new QHBoxLayout(m_acceptance);
    row->setContentsMargins({});
    row->addWidget(m_note, 1);
    row->addWidget(m_accept);
    auto *page = new QWidget;
    auto *column = new QVBoxLayout(page);
    column->setContentsMargins(6, 4, 6, 2);
    column->setSpacing(2);
    column->addWidget(m_heading);
    column->addWidget(m_text);
    column->addLayout(m_cures);
    column->addStretch();
    column->addWidget(m_acceptance);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_accept, &QPushButton::clicked, this, &PlaceSheet::acceptOrReopen);
    connect(m_note, &QLineEdit::returnPressed, this, &PlaceSheet::acceptOrReopen);
}

void PlaceSheet::showPlace(const std::shared_ptr<const AuditReport> &report, std::optional<size_t> finding,
                           bool isCurrent)
{
    if (report == m_report && finding == m_finding && isCurrent == m_isCurrent)
        return;
    std::tie(m_report, m_finding, m_isCurrent) = std::tie(report, finding, isCurrent);
    m_job.reset();
    showCures({});
    const bool isStaged = report && report->scene.staged();
    m_acceptance->setVisible(report && finding && !isStaged);
    m_heading->setVisible(report && finding);
    if (isStaged && !finding)
        return m_text->setText(report->findings.empty() ? QString() : tr("Choose a place to see the sequence there."));
    if (!report || !finding)
        return m_text->setText(report && !report->findings.empty() ? tr("Choose a place to see it, and its cures.")
                                                                   : tr("There is nothing to cure."));
    const Finding &place = report->findings[*finding];
    const std::string object = report->objectOf(place);
    m_heading->setText(
        QString::fromStdString((object.empty() ? "Here" : object) + ": " + describeFinding(*report, place)));
    if (isStaged)
        return m_text->setText(tr("Change this mode, or give its shot an alternative that needs less room. Selecting "
                                  "%1 in Assets stages it here.")
                                   .arg(report->scene.staged()->id.c_str()));
    const std::optional<size_t> accepted = place.accepted;
    m_note->setText(accepted ? QString::fromStdString(report->scene.settings.accepted[*accepted].note) : QString());
    m_note->setEnabled(!accepted);
    m_accept->setText(accepted ? tr("Reopen") : tr("Accept"));
    m_text->setText(isCurrent ? tr("Replaying the likely cures…")
                              : tr("Audit again to try cures with the new settings."));
    if (!isCurrent)
        return;
    search({*finding}, [this](const std::vector<std::vector<Cure>> &found) {
        m_text->setText(found.front().empty()
                            ? tr("No cure that was tried helps here. Change the mode or the level, or accept it.")
                            : tr("Replayed here, these help:"));
        showCures(found.front());
    });
}

void PlaceSheet::search(const std::vector<size_t> &findings,
                        const std::function<void(const std::vector<std::vector<Cure>> &)> &finish)
{
    startInBackground(
        m_job,
        [report = m_report, findings](const std::function<bool()> &isCanceled) {
            AuditMemory memory;
            std::vector<std::vector<Cure>> found;
            found.reserve(findings.size());
            for (const size_t finding : findings)
                found.push_back(findCures(*report, report->findings[finding], memory, isCanceled));
            return found;
        },
        finish);
}

void PlaceSheet::showCures(const std::vector<Cure> &cures)
{
    while (const std::unique_ptr<QLayoutItem> old{m_cures->takeAt(0)}) {
        old->widget()->hide();
        old->widget()->deleteLater();
    }
    for (const Cure &cure : cures) {
        QString text = QString::fromStdString(describeCure(cure) + ": " +
                                              describeEffect(m_report->findings[m_finding.value_or(0)], cure) + '.');
        auto *button = new QPushButton(tr("Apply"));
        button->setObjectName("audit:apply");
        connect(button, &QPushButton::clicked, this, [this, cure] { apply({cure}); });
        auto *line = new QWidget;
        auto *row = new QHBoxLayout(line);
        row->setContentsMargins({});
        row->addWidget(wrappingLabel(text.replace(0, 1, text.left(1).toUpper())), 1);
        row->addWidget(button, 0, Qt::AlignTop);
        m_cures->addWidget(line);
    }
}

void PlaceSheet::cureAll()
{
    std::vector<size_t> findings;
    for (size_t i = 0; m_report && m_isCurrent && i < m_report->findings.size(); ++i) {
        if (m_report->findings[i].counts())
            findings.push_back(i);
    }
    showCures({});
    m_text->setText(tr("Replaying the likely cures at every place…"));
    search(findings, [this](const std::vector<std::vector<Cure>> &found) {
        std::vector<Cure> best;
        for (const std::vector<Cure> &cures : found)
            best.insert(best.end(), cures.begin(), cures.begin() + int(!cures.empty()));
        m_text->setText(tr("No cure that was tried helps anywhere."));
        if (!best.empty())
            apply(best);
    });
}

void PlaceSheet::apply(const std::vector<Cure> &cures)
{
    const FieldRef level = levelField(m_document, m_report->scene.scenery.levelId);
    if (level.asset == AssetId::None)
        return;
    Symbols symbols = m_document.compiled().symbols;
    m_document.edit(cures.size() == 1 ? tr("Apply a Cure") : tr("Apply %1 Cures").arg(cures.size()), [&](Edit &edit) {
        for (const Cure &cure : cures) {
            const Json fields = cureFields(cure, symbols);
            for (const Json &mark : fields.value("marks", Json()))
                appendTo(edit, level / "marks", mark);
            if (const Json *zones = memberOf(fields, "zones")) {
                symbols.declare(NameKind::Zone, zones->begin().key());
                edit.set(level / "zones" / zones->begin().key(), zones->front());
            }
        }
    });
    emit cured();
}

void PlaceSheet::acceptOrReopen()
{
    if (!m_report || !m_finding)
        return;
    const Finding &finding = m_report->findings[*m_finding];
    const FieldRef list{m_document.find(AssetKind::Project), "/audit/accepted"};
    m_document.edit(finding.accepted ? tr("Reopen a Place") : tr("Accept a Place"), [&](Edit &edit) {
        if (finding.accepted)
            return edit.reset(list / *finding.accepted);
        appendTo(edit, list,
                 pruned(writeSettings(acceptanceOf(*m_report, finding, m_note->text().trimmed().toStdString())),
                        Table<AcceptedPlace>::shape()));
    });
}

} // namespace jibarm
