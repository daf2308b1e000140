#include "editor/timeline/WhySheet.h"

#include "analysis/metrics/MoveSetting.h"
#include "analysis/metrics/MoveWords.h"
#include "editor/document/FieldWords.h"
#include "editor/theme/Faded.h"
#include "editor/timeline/ReplaySide.h"

#include <QMouseEvent>
#include <QPainter>

namespace jibarm {

namespace {

using Line = WhySheet::Line;

constexpr int margin = 6;
/// A degree moves what is three meters away by about this much.
constexpr double centimetersPerDegree = 5;
constexpr double leastWeight = 0.005;
constexpr double leastShare = 0.002;

double weightOf(const ViewChange &change)
{
    return change.size(ViewChannel::Move) +
           (change.size(ViewChannel::Turn) + change.size(ViewChannel::Zoom)) * centimetersPerDegree;
}

QString amountOf(const ViewChange &change)
{
    constexpr std::array units{" cm", "°", "° FOV"};
    QStringList parts;
    for (const ViewChannel channel : viewChannels) {
        if (const double size = change.size(channel); size >= leastWeight)
            parts << QString::fromStdString(roundedText(size)) + units[size_t(channel)];
    }
    return parts.join("  ");
}

/// Only the settings being edited, which `present` plays, have fields to link to.
void explainSide(const ReplaySide &side, const Playtest &present, const Document *document, std::vector<Line> &lines)
{
    const TakeReplay &replay = *side.replay;
    const int frame = replay.frameNearest(present.time());
    const FrameSample &before = replay.frames()[std::max(frame - 1, 0)];
    const FrameSample &after = replay.frames()[frame];
    lines.push_back(
        {Line::Kind::Heading,
         side.letter.isEmpty() ? WhySheet::tr("Why it moved") : WhySheet::tr("Why %1 moved").arg(side.letter),
         amountOf(ViewChange::between(before.view, after.view)), 0, side.letter.isEmpty() ? QColor() : side.color});
    if (frame == 0)
        return lines.push_back({.text = WhySheet::tr("The take starts here.")});
    for (const Pop &pop : replay.pops()) {
        if (int(pop.frame) == frame)
            lines.push_back({.text = side.describe(pop), .color = side.colorOf(pop)});
    }

    constexpr PopThresholds least;
    if (const SeenView *seen = replay.seenAt(frame); seen && seen->differsFrom(after.view, least.distance, least.angle))
        lines.push_back({.text = WhySheet::tr("In the game the eye was %1 cm from here. The game's level differs from "
                                              "this one here, or the settings have changed since.")
                                     .arg(qRound(glm::distance(seen->position, after.view.position))),
                         .color = colors::seen});
    std::vector<MovePart> parts = explainMove(before, after);
    double largest = 0;
    for (const MovePart &part : parts)
        largest = std::max(largest, weightOf(part.change));
    std::erase_if(parts, [&](const MovePart &part) {
        return amountOf(part.change).isEmpty() || weightOf(part.change) < largest * leastShare;
    });
    for (const MovePart &part : parts) {
        QString text = QString::fromStdString(describePart(replay.start(), before, after, part));
        if (text.startsWith("the "))
            text.remove(0, 4);
        text.replace(0, 1, text.left(1).toUpper());
        lines.push_back({Line::Kind::Part, text, amountOf(part.change), weightOf(part.change) / largest, side.color});
        const std::optional<SettingPlace> setting =
            document ? settingBehind(present, before, after, part) : std::nullopt;
        if (const AssetId asset = setting ? document->find(setting->kind, setting->id) : AssetId::None;
            setting && asset != AssetId::None) {
            lines.back().setting = {asset, setting->pointer};
            lines.back().settingTitle = fieldTitle(*document->asset(asset), setting->pointer);
        }
    }
    if (parts.empty())
        lines.push_back({.text = WhySheet::tr("It stood still.")});
}

} // namespace

WhySheet::WhySheet(Document &document, Preview &preview) : m_document(document), m_preview(preview)
{
    setObjectName("timeline.why");
    setMouseTracking(true);
    connect(&preview, &Preview::advanced, this, qOverload<>(&QWidget::update));
    connect(&preview.deck(), &TakeDeck::changed, this, qOverload<>(&QWidget::update));
}

std::vector<Line> WhySheet::lines() const
{
    std::vector<Line> lines;
    const std::vector<ReplaySide> sides = sidesOf(m_preview.deck());
    // B first, as it is the one being worked on.
    for (auto side = sides.rbegin(); side != sides.rend(); ++side) {
        // A replay from before the last edit numbers its modes and zones in its own way.
        const bool isCurrent =
            side == sides.rbegin() && !m_preview.deck().isBusy() &&
            (m_preview.watched() || &side->replay->cameras() == &m_preview.playtest()->camera().assets());
        explainSide(*side, *m_preview.playtest(), isCurrent ? &m_document : nullptr, lines);
    }
    return lines;
}

const FieldRef *WhySheet::linkAt(const QPoint &point) const
{
    const auto found = std::ranges::find_if(m_links, [&](const auto &link) { return link.first.contains(point); });
    return found == m_links.end() ? nullptr : &found->second;
}

void WhySheet::mouseMoveEvent(QMouseEvent *event)
{
    setCursor(linkAt(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void WhySheet::mouseReleaseEvent(QMouseEvent *event)
{
    if (const FieldRef *link = linkAt(event->pos()); link && event->button() == Qt::LeftButton)
        m_document.reveal(FieldRef(*link));
}

void WhySheet::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    int top = 0;
    m_links.clear();
    for (const Line &line : lines()) {
        const bool isHeading = line.kind == Line::Kind::Heading;
        QFont lettering = font();
        lettering.setBold(isHeading);
        painter.setFont(lettering);
        top += isHeading ? (top > 0 ? margin : 0) : 1;
        const int amountWidth = line.amount.isEmpty() ? 0 : fontMetrics().horizontalAdvance(line.amount) + margin;
        QRect room(margin + 3, top + 2, width() - 2 * margin - 6 - amountWidth, 0);
        room.setHeight(painter.fontMetrics().boundingRect(room, Qt::TextWordWrap, line.text).height());
        QRect link(room.left(), room.bottom() + 1, width() - 2 * margin - 6, 0);
        if (!line.settingTitle.isEmpty())
            link.setHeight(fontMetrics().boundingRect(link, Qt::TextWordWrap, line.settingTitle).height());
        const QRect row(margin, top, width() - 2 * margin, room.height() + link.height() + 4);
        if (line.kind == Line::Kind::Part) {
            painter.fillRect(row, palette().base());
            painter.fillRect(QRectF(row.topLeft(), QSizeF(row.width() * line.weight, row.height())),
                             faded(line.color, 0.3));
        }
        const QColor plain =
            palette().color(line.kind == Line::Kind::Note ? QPalette::PlaceholderText : QPalette::Text);
        painter.setPen(line.kind != Line::Kind::Part && line.color.isValid() ? line.color : plain);
        painter.drawText(room, Qt::TextWordWrap, line.text);
        painter.setFont(font());
        painter.setPen(plain);
        painter.drawText(row.adjusted(0, 2, -3, 0), Qt::AlignRight, line.amount);
        if (!line.settingTitle.isEmpty()) {
            lettering.setUnderline(true);
            painter.setFont(lettering);
            painter.setPen(palette().link().color());
            painter.drawText(link, Qt::TextWordWrap, line.settingTitle);
            m_links.emplace_back(row, line.setting);
        }
        top = row.bottom() + 1;
    }
    // A scroll bar that came and went with every frame of playback would shake the text.
    if (const int needed = m_preview.clock().isPaused() ? top + 2 : 0; needed != minimumHeight())
        QMetaObject::invokeMethod(
            this, [this, needed] { setMinimumHeight(needed); }, Qt::QueuedConnection);
}

} // namespace jibarm
