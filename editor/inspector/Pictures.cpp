#include "editor/inspector/Pictures.h"

#include "editor/inspector/FormPart.h"
#include "editor/theme/Theme.h"
#include "runtime/collision/ArmCollision.h"
#include "runtime/director/Shakes.h"
#include "runtime/fields/Tables.h"
#include "runtime/input/Sticks.h"

#include <QPainter>

namespace jibarm {

namespace {

constexpr int lineHeight = 14;

/// What a drawing is made with.
struct Easel
{
    QPainter &painter;
    QRectF area;
    QColor ink;
    QColor faint;
    QColor grid;

    void text(const QRectF &where, Qt::Alignment alignment, const QString &words, const QColor &color) const
    {
        painter.setPen(color);
        painter.drawText(where, int(alignment) | Qt::TextDontClip, words);
    }

    void line(const QPointF &from, const QPointF &to, const QPen &pen) const
    {
        painter.setPen(pen);
        painter.drawLine(from, to);
    }

    void outline(const QRectF &box, double corner, const QColor &color, int fillAlpha = 0) const
    {
        QColor fill = color;
        fill.setAlpha(fillAlpha);
        painter.setPen(color);
        painter.setBrush(fill);
        painter.drawRoundedRect(box, corner, corner);
    }

    void disc(const QPointF &center, double radius, const QColor &color, int fillAlpha) const
    {
        outline({center - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)}, radius, color, fillAlpha);
    }
};

class Drawing : public FormPart
{
public:
    /// `height` is 0 when there is nothing to draw.
    using Height = std::function<int(const FormField &)>;
    using Draw = void (*)(const Easel &, const FormField &);

    Drawing(FormField field, Height height, Draw draw)
        : m_field(std::move(field)), m_height(std::move(height)), m_draw(draw)
    {
        setObjectName(QString::fromStdString(m_field.pointer) + ":picture");
    }

    void refresh() override
    {
        setFixedHeight(m_height(m_field));
        update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QRectF card = QRectF(rect()).adjusted(8, 3, -8, -4);
        painter.setPen(Qt::NoPen);
        painter.setBrush(palette().base());
        painter.drawRoundedRect(card, 4, 4);
        painter.setClipRect(card);
        QFont small = font();
        small.setPixelSize(10);
        painter.setFont(small);
        m_draw({painter, card.adjusted(8, 6, -8, -6), palette().text().color(), palette().placeholderText().color(),
                palette().midlight().color()},
               m_field);
    }

private:
    FormField m_field;
    Height m_height;
    Draw m_draw;
};

/// T must be the struct that the record describes.
template <typename T>
T settingsOf(const FormField &record)
{
    T settings;
    readRecord(record.value(), &settings, *record.shape, record.source->symbols());
    return settings;
}

QString secondsText(double seconds)
{
    return QObject::tr("%1 s").arg(seconds, 0, 'g', seconds < 100 ? 3 : 6);
}

FormField timeOf(const FormField &timing)
{
    return timing / (timing.shape->find("time") ? "time" : "duration");
}

void drawEasing(const Easel &easel, const FormField &timing)
{
    const Symbols &symbols = timing.source->symbols();
    const auto blend = readSettings<Blend>({{"time", timeOf(timing).value()},
                                            {"shape", (timing / "shape").value()},
                                            {"exponent", (timing / "exponent").value()}},
                                           symbols);
    Curve curve;
    if (const FormField field = timing / "curve"; field.field)
        readLeaf(field.value(), curve, *field.field, symbols);
    const QRectF plot = easel.area.adjusted(0, 0, -52, 0);
    easel.outline(plot, 0, easel.grid);
    drawGraphOf(easel.painter, plot, colors::accent, [&](double x) {
        if (blend.time <= 0)
            return double(x > 0);
        return curve.keys.empty() ? ease(blend.shape, blend.exponent, x)
                                  : saturate(curve.evaluate(curve.keys.back().t * x));
    });
    const QRectF side(plot.right() + 6, plot.top(), 46, plot.height());
    easel.text(side, Qt::AlignTop, "100%", easel.faint);
    easel.text(side, Qt::AlignBottom, blend.time > 0 ? secondsText(blend.time) : QObject::tr("a cut"), easel.ink);
}

void drawLag(const Easel &easel, const FormField &lag)
{
    const std::array fields{lag / "speed" / 0, lag / "speed" / 1, lag / "speed" / 2, lag / "rotationSpeed"};
    std::array<double, 4> speeds{};
    double span = 0;
    for (size_t i = 0; i < fields.size(); ++i) {
        speeds[i] = presentNumber(fields[i]);
        span = std::max(span, speeds[i] > 0 ? 4 / speeds[i] : 0);
    }
    const QRectF plot = easel.area.adjusted(0, 0, -112, 0);
    easel.outline(plot, 0, easel.grid);
    easel.line({plot.left(), plot.center().y()}, {plot.right(), plot.center().y()}, QPen(easel.grid, 1, Qt::DashLine));
    easel.text(plot.adjusted(0, 0, -4, -2), Qt::AlignRight | Qt::AlignBottom,
               span > 0 ? secondsText(span) : QObject::tr("follows at once"), easel.faint);
    QRectF row(plot.right() + 10, plot.top() - 2, 102, lineHeight);
    easel.text(row, Qt::AlignRight, QObject::tr("half-life"), easel.faint);
    for (size_t i = 0; i < fields.size(); ++i) {
        const double speed = speeds[i];
        const QColor color = i < colors::axes.size() ? colors::axes[i] : colors::warning;
        if (speed > 0)
            drawGraphOf(easel.painter, plot, color, [&](double x) { return -std::expm1(-speed * span * x); });
        const QString now = fields[i].value().is_number() ? "" : "≈ ";
        row.translate(0, lineHeight - 1);
        easel.text(row, Qt::AlignLeft, i < colors::axes.size() ? fields[i].label() : QObject::tr("Turn"), color);
        easel.text(row, Qt::AlignRight, now + (speed > 0 ? secondsText(std::log(2) / speed) : QObject::tr("no lag")),
                   speed > 0 ? easel.ink : easel.faint);
    }
}

void drawFeelers(const Easel &easel, const FormField &collision)
{
    const auto settings = settingsOf<CollisionSettings>(collision);
    const std::span<const Feeler> feelers = settings.feelers();
    constexpr double armLength = 300;
    for (const bool fromAbove : {true, false}) {
        QRectF view = easel.area;
        view.setWidth(view.width() / 2 - 6);
        view.translate(fromAbove ? 0 : view.width() + 12, 0);
        easel.text(view, Qt::AlignTop | Qt::AlignRight, fromAbove ? QObject::tr("top") : QObject::tr("side"),
                   easel.faint);
        // The subject looks to the right, so the arm points left.
        std::vector<QPointF> ends;
        QRectF bounds(-armLength, -1, armLength, 2);
        for (const Feeler &feeler : feelers) {
            const Vec3 ray = feelerRay({-armLength, 0, 0}, feeler.pitch, feeler.yaw);
            ends.emplace_back(ray.x, fromAbove ? ray.y : -ray.z);
            const double reach = std::max(feeler.radius, 12.0);
            bounds |= QRectF(ends.back() - QPointF(reach, reach), QSizeF(2 * reach, 2 * reach));
        }
        const double scale = std::min((view.width() - 8) / bounds.width(), view.height() / bounds.height());
        const QPointF origin = view.center() - bounds.center() * scale;
        for (size_t i = feelers.size(); i-- > 0;) {
            QColor color = i == 0 ? colors::accent : colors::warning;
            color.setAlphaF(i == 0 ? 1 : float(lerp(0.3, 1.0, saturate(feelers[i].worldWeight))));
            const QPointF end = origin + ends[i] * scale;
            easel.line(origin, end, QPen(color, i == 0 ? 2 : 1.2));
            easel.disc(end, std::max(1.5, feelers[i].radius * scale), color, 90);
        }
        easel.disc(origin, 4, easel.ink, 255);
    }
}

struct ShakeLane
{
    QString name;
    ShakeChannel channel;
    size_t index = 0;
};

/// The channels that move, with the shake's multipliers applied.
std::vector<ShakeLane> lanesOf(const FormField &record)
{
    const auto shake = settingsOf<Shake>(record);
    const FormField channels = record / "channels";
    std::vector<ShakeLane> lanes;
    for (size_t i = 0; i < channels.shape->fields.size(); ++i) {
        const FormField field = channels / channels.shape->fields[i].key;
        auto channel = settingsOf<ShakeChannel>(field);
        const ShakeScale scale = std::array{shake.position, shake.rotation, ShakeScale()}[i / 3];
        channel.amplitude *= scale.amplitude;
        channel.frequency *= scale.frequency;
        if (channel.amplitude != 0)
            lanes.push_back({field.label(), channel, i});
    }
    return lanes;
}

void drawShake(const Easel &easel, const FormField &record)
{
    const auto shake = settingsOf<Shake>(record);
    const std::vector<ShakeLane> lanes = lanesOf(record);
    if (lanes.empty())
        return easel.text(easel.area, Qt::AlignCenter, QObject::tr("Give a channel an amplitude."), easel.faint);
    const double span = shake.endless ? shake.timeIn + 2 : shake.duration;
    QRectF row(easel.area.topLeft(),
               QSizeF(easel.area.width(), (easel.area.height() - lineHeight) / double(lanes.size())));
    for (const ShakeLane &lane : lanes) {
        const QColor color = lane.index < 6 ? colors::axes[lane.index % 3] : colors::warning;
        const double size = std::abs(lane.channel.amplitude);
        const QRectF plot = row.adjusted(34, 1, -46, -1);
        easel.line({plot.left(), plot.center().y()}, {plot.right(), plot.center().y()}, easel.grid);
        drawGraphOf(easel.painter, plot, color, [&](double x) {
            const double time = x * span;
            return 0.5 + shakeSignal(lane.channel, lane.index, time) * shakeEnvelope(shake, time) / size / 2;
        });
        easel.text(row, Qt::AlignVCenter, lane.name, color);
        easel.text(row, Qt::AlignVCenter | Qt::AlignRight,
                   QString::number(size, 'g', 3) + (lane.index < 3 ? " cm" : "°"), easel.faint);
        row.translate(0, row.height());
    }
    const QRectF ruler = easel.area.adjusted(34, 0, -46, 0);
    easel.text(ruler, Qt::AlignBottom, "0", easel.faint);
    easel.text(ruler, Qt::AlignBottom | Qt::AlignRight, secondsText(span) + (shake.endless ? " …" : ""), easel.faint);
}

void drawDeadZone(const Easel &easel, const FormField &record)
{
    const auto zone = settingsOf<DeadZone>(record);
    const double reach = easel.area.height() / 2;
    const QPointF center(easel.area.left() + reach, easel.area.center().y());
    const double dead = saturate(zone.lower) * reach;
    const double full = saturate(zone.upper) * reach;
    const QRectF live(center - QPointF(full, full), QSizeF(2 * full, 2 * full));
    easel.disc(center, reach, easel.faint, 0);
    easel.outline(live, zone.shape == DeadZoneShape::Radial ? full : 0, colors::accent, 40);
    if (zone.shape == DeadZoneShape::Radial) {
        easel.disc(center, dead, colors::error, 90);
    } else {
        easel.outline({center - QPointF(dead, reach), QSizeF(2 * dead, 2 * reach)}, 0, colors::error, 60);
        easel.outline({center - QPointF(reach, dead), QSizeF(2 * reach, 2 * dead)}, 0, colors::error, 60);
    }
    const QRectF plot = easel.area.adjusted(2 * reach + 16, 0, 0, 0);
    easel.outline(plot, 0, easel.grid);
    drawGraphOf(easel.painter, plot, colors::accent, [&](double tilt) { return applyDeadZone({tilt, 0}, zone).x; });
    easel.text(plot.adjusted(4, 2, 0, 0), Qt::AlignTop, QObject::tr("result"), easel.faint);
    easel.text(plot.adjusted(0, 0, -4, -2), Qt::AlignBottom | Qt::AlignRight, QObject::tr("tilt"), easel.faint);
}

void drawCharacter(const Easel &easel, const FormField &record)
{
    const auto body = settingsOf<CharacterSettings>(record);
    const double crouched = std::min(std::max(body.crouchedHalfHeight, body.radius), body.halfHeight);
    const std::array<Vec2, 2> stances{
        {{body.halfHeight, body.eyeHeight}, {crouched, std::min(body.crouchedEyeHeight, body.eyeHeight)}}};
    const double floor = easel.area.bottom() - lineHeight;
    const double tallest = std::max({1.0, 2 * body.halfHeight, body.halfHeight + body.eyeHeight});
    const double scale =
        std::min((floor - easel.area.top() - 4) / tallest, easel.area.width() / 8 / std::max(1.0, body.radius));
    easel.line({easel.area.left(), floor}, {easel.area.right(), floor}, easel.faint);
    for (size_t i = 0; i < stances.size(); ++i) {
        const double left = easel.area.left() + easel.area.width() * double(i) / 2;
        const double height = 2 * stances[i].x;
        const double eyes = stances[i].x + stances[i].y;
        const QRectF capsule(left, floor - height * scale, 2 * body.radius * scale, height * scale);
        easel.outline(capsule, body.radius * scale, colors::accent, 50);
        const QPointF eye(capsule.center().x(), floor - eyes * scale);
        easel.line(eye, {capsule.right() + 6, eye.y()}, colors::warning);
        easel.disc(eye, 2, colors::warning, 255);
        easel.text({capsule.right() + 9, eye.y() - 7, 70, lineHeight}, Qt::AlignVCenter,
                   QObject::tr("eyes %1").arg(eyes), colors::warning);
        easel.text({left, floor + 2, 100, lineHeight}, Qt::AlignVCenter,
                   (i == 0 ? QObject::tr("standing, %1 cm") : QObject::tr("crouched, %1 cm")).arg(height), easel.faint);
    }
}

Drawing::Height always(int height)
{
    return [height](const FormField &) { return height; };
}

} // namespace

void drawGraphOf(QPainter &painter, const QRectF &area, const QColor &color, const std::function<double(double)> &graph)
{
    const int steps = std::max(2, int(area.width() * 2));
    QPolygonF line;
    for (int i = 0; i <= steps; ++i) {
        const double x = double(i) / steps;
        if (const double y = graph(x); std::isfinite(y))
            line << QPointF(area.left() + x * area.width(), area.bottom() - std::clamp(y, -1.0, 2.0) * area.height());
    }
    painter.setPen(QPen(color, 1.4));
    painter.drawPolyline(line);
}

FormPart *makeEasingPicture(const FormField &blendOrFade)
{
    const auto height = [](const FormField &timing) { return timing.source->hides(timeOf(timing)) ? 0 : 66; };
    return new Drawing(blendOrFade, height, drawEasing);
}

FormPart *makeLagPicture(const FormField &lag)
{
    return new Drawing(lag, always(82), drawLag);
}

FormPart *makeFeelerPicture(const FormField &collision)
{
    const auto height = [](const FormField &record) {
        return settingsOf<CollisionSettings>(record).type == CollisionType::Feelers ? 112 : 0;
    };
    return new Drawing(collision, height, drawFeelers);
}

FormPart *makeShakePicture(const FormField &shake)
{
    const auto height = [](const FormField &record) { return 36 + 28 * std::max(1, int(lanesOf(record).size())); };
    return new Drawing(shake, height, drawShake);
}

FormPart *makeDeadZonePicture(const FormField &deadZone)
{
    return new Drawing(deadZone, always(92), drawDeadZone);
}

FormPart *makeCharacterPicture(const FormField &character)
{
    return new Drawing(character, always(136), drawCharacter);
}

} // namespace jibarm
