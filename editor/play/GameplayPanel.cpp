#include "editor/play/GameplayPanel.h"

#include "analysis/metrics/FrameReport.h"
#include "editor/inspector/RecordForm.h"
#include "editor/theme/Theme.h"
#include "runtime/assets/TakeText.h"
#include "runtime/requests/Offers.h"
#include "runtime/requests/RequestFields.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QTreeWidget>

namespace jibarm {

namespace {

constexpr int refreshMilliseconds = 80;
constexpr int longestLog = 500;
constexpr double platformDegreesPerSecond = 20;

const Field &mainField(const Offer &offer)
{
    return rowsOf(offer.example).front();
}

/// The request's rows, and those that qualify its undoing. The two buttons stand in for a flag.
std::vector<std::string> formKeys(const Offer &offer)
{
    std::vector<std::string> keys;
    for (const Field &row : rowsOf(offer.example).subspan(mainField(offer).shape().form == Form::Flag ? 1 : 0))
        keys.push_back(row.key);
    const auto undoRows = offer.undo ? rowsOf(offer.undo(offer.example)).subspan(1) : std::span<const Field>();
    for (const Field &row : undoRows) {
        if (std::ranges::count(keys, row.key) == 0)
            keys.push_back(row.key);
    }
    return keys;
}

/// A name that an example leaves open is not filled in.
Json withoutBlanks(const Json &json)
{
    Json kept = Json::object();
    for (const auto &field : json.items()) {
        if (!field.value().is_string() || !field.value().get_ref<const std::string &>().empty())
            kept[field.key()] = field.value().is_object() ? withoutBlanks(field.value()) : field.value();
    }
    return kept;
}

Json withRows(Json event, std::span<const Field> rows, const Json &form)
{
    for (const Field &row : rows) {
        if (const Json *value = memberOf(form, row.key))
            event[row.key] = *value;
    }
    return event;
}

PoseKey keyAt(double t, const Vec3 &position, const Rotation &rotation)
{
    return {t, position, Vec3(rotation.pitch, rotation.yaw, rotation.roll)};
}

} // namespace

GameplayPanel::GameplayPanel(Preview &preview, QWidget *parent)
    : QWidget(parent), m_preview(preview), m_requests(new QListWidget), m_formArea(new QScrollArea), m_note(new QLabel),
      m_start(new QPushButton), m_end(new QPushButton), m_drop(new QPushButton(tr("Drop"))), m_log(new QPlainTextEdit),
      m_stages(new QTreeWidget)
{
    for (const Offer &each : offers()) {
        m_requests->addItem(tr(each.title));
        m_values.push_back(withoutBlanks(requestJson(each.example)));
    }
    m_requests->addItem(tr("Any event"));
    m_values.push_back(Json::object());
    m_requests->setCurrentRow(0);
    m_requests->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_formArea->setWidgetResizable(true);
    m_formArea->setFrameShape(QFrame::NoFrame);
    m_note->setObjectName("gameplay.note");
    m_note->setWordWrap(true);
    m_note->setTextFormat(Qt::PlainText);
    m_start->setObjectName("gameplay.start");
    m_end->setObjectName("gameplay.end");
    m_drop->setToolTip(tr("Add a target, which lasts until the preview restarts"));
    m_drop->setMenu(makeDropMenu());
    m_log->setReadOnly(true);
    m_log->setMaximumBlockCount(longestLog);
    m_log->setPlaceholderText(tr("The camera's events"));
    m_stages->setHeaderLabels({tr("Stage"), tr("cm")});
    m_stages->setToolTip(tr("How far each stage moved the view in this frame"));
    m_stages->setRootIsDecorated(false);
    m_stages->setSelectionMode(QAbstractItemView::NoSelection);
    m_stages->header()->setStretchLastSection(false);
    m_stages->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_stages->header()->resizeSection(1, fontMetrics().horizontalAdvance("8888.88"));
    for (const char *stage : stageNames)
        (new QTreeWidgetItem(m_stages, {QString::fromStdString(Field{stage}.label())}))
            ->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);

    auto *buttons = new QHBoxLayout;
    buttons->addWidget(m_start);
    buttons->addWidget(m_end);
    buttons->addStretch();
    buttons->addWidget(m_drop);
    auto *middle = new QWidget;
    auto *column = new QVBoxLayout(middle);
    column->setContentsMargins(6, 4, 6, 4);
    column->setSpacing(3);
    column->addWidget(m_note);
    column->addWidget(m_formArea, 1);
    column->addLayout(buttons);
    auto *splitter = new QSplitter;
    for (QWidget *part : std::initializer_list<QWidget *>{m_requests, middle, m_log, m_stages})
        splitter->addWidget(part);
    splitter->setSizes({125, 335, 170, 150});
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);

    m_due.setSingleShot(true);
    connect(&m_due, &QTimer::timeout, this, &GameplayPanel::refresh);
    connect(&preview, &Preview::advanced, this, &GameplayPanel::noteEvents);
    connect(&preview, &Preview::setupChanged, this, &GameplayPanel::offerNames);
    connect(m_requests, &QListWidget::currentRowChanged, this, &GameplayPanel::showRequest);
    connect(m_start, &QPushButton::clicked, this, &GameplayPanel::start);
    connect(m_end, &QPushButton::clicked, this, &GameplayPanel::undo);
}

void GameplayPanel::showEvent(QShowEvent *)
{
    if (m_start->text().isEmpty())
        showRequest();
    offerNames();
    refresh();
}

const Offer *GameplayPanel::offer() const
{
    const size_t row = std::max(0, m_requests->currentRow());
    return row < offers().size() ? &offers()[row] : nullptr;
}

Json &GameplayPanel::filledIn()
{
    return m_values[std::max(0, m_requests->currentRow())];
}

void GameplayPanel::showRequest()
{
    const Offer *shown = offer();
    const std::vector<std::string> keys = shown ? formKeys(*shown) : requestShape().keys();
    m_form = keys.empty() ? nullptr : new RecordForm(requestShape(), keys);
    m_formArea->setWidget(m_form ? m_form : new QWidget);
    if (m_form) {
        m_form->setValue(filledIn());
        connect(m_form, &RecordForm::changed, this, [this] { filledIn() = m_form->value(); });
    }
    offerNames();
    m_start->setText(shown ? tr(shown->verb) : tr("Send"));
    m_end->setText(shown ? tr(shown->undoVerb) : QString());
    m_end->setVisible(shown && shown->undo);
    m_drop->setVisible(!shown || mainField(*shown).names == NameKind::Target);
    tell({}, false);
}

void GameplayPanel::offerNames()
{
    if (!m_form || !isVisible())
        return;
    const Symbols symbols = m_preview.symbols();
    m_form->setSymbols(symbols);
    if (!offer())
        return;
    // The newest name is the likeliest to be wanted. For targets, the first is the player.
    const Field &field = mainField(*offer());
    const std::vector<std::string> &names = symbols.names(field.names);
    const bool hasChoice = names.size() > (field.names == NameKind::Target ? 1 : 0);
    if (hasChoice && symbols.find(field.names, textMember(filledIn(), field.key)) < 0) {
        filledIn()[field.key] = names.back();
        m_form->setValue(filledIn());
    }
}

void GameplayPanel::tell(const QString &text, bool isProblem)
{
    const QString help =
        offer() ? QString::fromStdString(mainField(*offer()).help) : tr("Any fields of a take's event, together.");
    QPalette tinted;
    if (isProblem && !text.isEmpty())
        tinted.setColor(QPalette::WindowText, colors::error);
    m_note->setPalette(tinted);
    m_note->setText(text.isEmpty() ? help : text);
}

Requests GameplayPanel::checked(const Json &event)
{
    Diagnostics problems;
    Requests requests = readEvent(event.dump(), m_preview.symbols(), problems);
    const auto error = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
    tell(error == problems.end() ? QString() : QString::fromStdString(error->message), true);
    return requests;
}

Requests GameplayPanel::filledRequest()
{
    if (!offer())
        return checked(filledIn());
    const Field &field = mainField(*offer());
    Json event = withRows(Json::object(), rowsOf(offer()->example), filledIn());
    // A record whose fields have all been reset still asks.
    if (field.shape().form == Form::Record)
        event.emplace(field.key, Json::object());
    if (event.contains(field.key))
        return checked(event);
    tell(tr("Fill in \"%1\" first.").arg(QString::fromStdString(field.label())), true);
    return {};
}

void GameplayPanel::start()
{
    const Requests requests = filledRequest();
    // It lasts for one frame, which would go by unseen.
    if (std::ranges::count(requests, Request(requests::FovOffset()).index(), &Request::index) > 0)
        m_preview.clock().setPaused(true);
    if (!requests.empty())
        tell(m_preview.fire(requests), true);
}

void GameplayPanel::undo()
{
    for (const Request &request : filledRequest()) {
        const Request ending = offer()->undo(request);
        if (const Requests qualified = checked(withRows(requestJson(ending), rowsOf(ending).subspan(1), filledIn()));
            !qualified.empty())
            tell(m_preview.fire(qualified), true);
    }
}

QMenu *GameplayPanel::makeDropMenu()
{
    auto *menu = new QMenu(this);
    const auto add = [&](const QString &name, const QString &text,
                         const std::function<TakeTarget(const Playtest &)> &make) {
        QAction *action = menu->addAction(text, this, [this, name, make] {
            if (m_preview.playtest())
                drop(name.toLower().toStdString(), make(*m_preview.playtest()));
        });
        action->setObjectName("gameplay.drop" + name);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        addAction(action);
    };
    add("Camera", tr("A Camera at the Present View"), [](const Playtest &playtest) {
        const View &view = playtest.camera().view();
        return TakeTarget{.fov = view.fov, .keys = {keyAt(0, view.position, view.rotation)}};
    });
    add("Subject", tr("A Subject Here, Filmed by the Present Mode"), [](const Playtest &playtest) {
        const Subject subject = playtest.subject();
        const int mode = playtest.camera().rig().stack().top();
        return TakeTarget{.mode = {mode < 0 ? "" : playtest.camera().assets().modes[mode].id},
                          .keys = {keyAt(0, subject.position, subject.rotation)}};
    });
    add("Platform", tr("A Turning Platform Here"), [](const Playtest &playtest) {
        const Vec3 feet = playtest.characterState().feet;
        return TakeTarget{.keys = {keyAt(0, feet, {}), keyAt(rows::longestTime, feet,
                                                             {0, rows::longestTime * platformDegreesPerSecond, 0})}};
    });
    return menu;
}

void GameplayPanel::drop(const std::string &stem, const TakeTarget &target)
{
    const std::string name = m_preview.dropTarget(stem, target);
    if (name.empty())
        return tell(tr("There can be %1 targets at most. Restart the preview to remove them.").arg(maxTargets), true);
    if (offer() && mainField(*offer()).names == NameKind::Target) {
        filledIn()[mainField(*offer()).key] = name;
        m_form->setValue(filledIn());
    }
    tell(tr("Dropped %1.").arg(QString::fromStdString(name)), false);
}

void GameplayPanel::noteEvents()
{
    const Playtest &playtest = *m_preview.playtest();
    for (const Event &event : playtest.events()) {
        const QString text = QString::fromStdString(describeEvent(event));
        // Reports come ten times a second, and would bury all else.
        const bool repeats = event.type == EventType::NetworkReport && m_lastLogged == text;
        if (!repeats)
            m_unlogged << QString("%1  %2").arg(playtest.time(), 0, 'f', 2).arg(text);
        m_lastLogged = text;
    }
    if (m_unlogged.size() > longestLog)
        m_unlogged.remove(0, m_unlogged.size() - longestLog);
    if (isVisible() && !m_due.isActive())
        m_due.start(refreshMilliseconds);
}

void GameplayPanel::refresh()
{
    if (!m_unlogged.isEmpty()) {
        m_log->appendPlainText(std::exchange(m_unlogged, {}).join('\n'));
        m_log->moveCursor(QTextCursor::End);
        m_log->moveCursor(QTextCursor::StartOfBlock);
    }
    for (int i = 0; m_preview.playtest() && i < m_stages->topLevelItemCount(); ++i) {
        const double moved = glm::length(m_preview.playtest()->camera().explanation().moved[i]);
        m_stages->topLevelItem(i)->setText(1, moved < 0.05 ? QString("–") : QString::number(moved, 'f', 1));
    }
}

} // namespace jibarm
