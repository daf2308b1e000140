#include "editor/pictures/ContactSheet.h"

#include "analysis/metrics/FrameReport.h"

#include <QPainter>

namespace jibarm {

namespace {

constexpr int gap = 12;
constexpr int titleHeight = 44;
constexpr int lineHeight = 18;
constexpr int captionHeight = 2 * lineHeight + 2;
constexpr qint64 mostPixels = 200'000'000;
constexpr QColor paper{0x1e, 0x1f, 0x22};
constexpr QColor ink{0xe6, 0xe7, 0xea};
constexpr QColor faintInk{0x9a, 0x9e, 0xa6};

QFont fontOf(int pixels, bool bold = false)
{
    QFont font;
    font.setPixelSize(pixels);
    font.setBold(bold);
    return font;
}

/// Those that show, with their shares where they do not have it all.
QStringList sharesText(const std::vector<Share> &shares)
{
    QStringList parts;
    for (const Share &each : shares) {
        const int percent = qRound(each.share * 100);
        if (percent > 0)
            parts << QString::fromStdString(each.name) + (percent < 100 ? QString(" %1%").arg(percent) : QString());
    }
    return parts;
}

QString modesText(const Playtest &playtest)
{
    const Director &director = playtest.camera().director();
    QStringList parts;
    for (const int target : {director.blender().current(), director.blender().incoming()}) {
        if (target == playerTarget)
            parts << sharesText(modeShares(playtest.camera())).join(", ");
        else if (target > 0)
            parts << "target " + QString(director.targets().nameOf(target).data());
    }
    return parts.join(" → ");
}

/// Only the innermost states, by their own names.
QString statesText(const Camera &camera)
{
    const std::vector<Share> all = stateShares(camera);
    std::vector<Share> innermost;
    for (size_t i = 0; i < all.size(); ++i) {
        if (i + 1 == all.size() || !all[i + 1].name.starts_with(all[i].name + '/'))
            innermost.push_back({all[i].name.substr(all[i].name.rfind('/') + 1), all[i].share});
    }
    return sharesText(innermost).join(", ");
}

} // namespace

ContactSheet::ContactSheet(const QString &title, int count, int columns, QSize picture)
    : m_columns(std::min(columns, count)), m_picture(picture)
{
    const int rows = (count + m_columns - 1) / m_columns;
    const QSize size(gap + m_columns * (picture.width() + gap), cornerOf(rows * m_columns).y());
    if (qint64(size.width()) * size.height() > mostPixels || std::max(size.width(), size.height()) > 32767)
        return;
    m_image = QImage(size, QImage::Format_RGB32);
    m_image.fill(paper);
    QPainter painter(&m_image);
    painter.setPen(ink);
    painter.setFont(fontOf(17, true));
    const QRect room(gap, 0, size.width() - 2 * gap, titleHeight);
    painter.drawText(room, Qt::AlignVCenter, painter.fontMetrics().elidedText(title, Qt::ElideMiddle, room.width()));
}

QPoint ContactSheet::cornerOf(int cell) const
{
    return {gap + cell % m_columns * (m_picture.width() + gap),
            titleHeight + cell / m_columns * (m_picture.height() + captionHeight + gap / 2)};
}

void ContactSheet::add(const QImage &picture, const Playtest &playtest)
{
    const QRect cell(cornerOf(m_added++), m_picture);
    QPainter painter(&m_image);
    painter.drawImage(cell, picture);
    const auto write = [&](const QRect &room, const QString &text, const QFont &font, const QColor &color) {
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(room, Qt::AlignVCenter, painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
        return painter.fontMetrics().horizontalAdvance(text);
    };
    const QRect line(cell.left(), cell.bottom() + 4, cell.width(), lineHeight);
    const int taken = write(line, QString("%1 s").arg(playtest.time(), 0, 'f', 2), fontOf(13, true), ink);
    write(line.adjusted(taken + gap, 0, 0, 0), modesText(playtest), fontOf(13), ink);
    write(line.translated(0, lineHeight - 1), statesText(playtest.camera()), fontOf(12), faintInk);
}

} // namespace jibarm
