#include "editor/timeline/TimelineLanes.h"

#include "analysis/metrics/MoveWords.h"
#include "runtime/requests/RequestFields.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

using Kind = TimelineLane::Kind;

constexpr double markReach = 5;
/// A narrower timeline has no room for the plots' ranges at its right.
constexpr int widthForRanges = 560;

QString tr(const char *text)
{
    return QObject::tr(text);
}

/// With `isNames` an object's keys are the project's own names, and stay as they are.
QString wordsOf(const Json &value, bool isNames = false)
{
    if (value.is_string())
        return QString::fromStdString(value.get<std::string>());
    if (value.is_number())
        return QString::number(value.get<double>());
    if (!value.is_structured())
        return QString::fromStdString(value.dump());
    QStringList parts;
    for (auto item = value.begin(); item != value.end(); ++item)
        parts << (value.is_object()
                      ? QString::fromStdString(isNames ? item.key() : lowered(Field{item.key()}.label())) + ' '
                      : QString()) +
                     wordsOf(*item, value.is_object() && (item.key() == "set" || item.key() == "force"));
    return parts.join(value.is_object() ? ", " : " ");
}

/// A short spike, as at a pop, would flatten all the rest, so it is left to run off the top.
void fitRange(TimelineLane &lane, const std::vector<ReplaySide> &sides)
{
    const PlottedMeasure &measure = plottedMeasures()[lane.item];
    std::vector<double> values;
    for (const ReplaySide &side : sides) {
        for (const FrameSample &frame : side.replay->frames())
            values.push_back(measure.of(frame));
    }
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    lane.low = measure.startsAtZero ? 0 : *least;
    lane.high = *most;
    const auto usual = values.begin() + std::ptrdiff_t(values.size() * 96 / 100);
    std::nth_element(values.begin(), usual, values.end());
    if (measure.startsAtZero && *usual > 0)
        lane.high = std::min(lane.high, *usual * 2);
    const double missing = std::max(0.0, measure.leastSpan - (lane.high - lane.low));
    lane.low -= measure.startsAtZero ? 0 : missing / 2;
    lane.high += measure.startsAtZero ? missing : missing / 2;
}

/// The pops or the events under a point of their lane: each one's time and words.
std::vector<std::pair<double, QString>> marksAt(const TimelineLanes &timeline, const QPointF &point)
{
    constexpr size_t most = 12;
    const TimelineLane *lane = timeline.laneAt(point.y());
    std::vector<std::pair<double, QString>> marks;
    const auto isUnder = [&](double t) {
        return marks.size() < most && std::abs(timeline.xOf(t) - point.x()) <= markReach;
    };
    if (lane && lane->kind == Kind::Pops) {
        for (const ReplaySide &side : timeline.sides) {
            for (const Pop &pop : side.replay->pops()) {
                if (isUnder(pop.t))
                    marks.emplace_back(pop.t, (side.letter.isEmpty() ? "" : side.letter + ": ") + side.describe(pop));
            }
        }
    } else if (lane && lane->kind == Kind::Partings) {
        for (const TakeReplay::Parting &parting : timeline.replay().partings()) {
            if (isUnder(parting.start))
                marks.emplace_back(
                    parting.start,
                    tr("The replay parts from what the player saw, by up to %1 cm").arg(qRound(parting.distance)));
        }
    } else if (lane && lane->kind == Kind::Events) {
        for (const TakeEvent &event : timeline.replay().events()) {
            if (isUnder(event.t))
                marks.emplace_back(event.t, describeTakeEvent(event));
        }
    }
    return marks;
}

} // namespace

const std::vector<PlottedMeasure> &plottedMeasures()
{
    static const std::vector<PlottedMeasure> measures{
        {"arm", tr("Arm"), "cm", [](const FrameSample &frame) { return frame.armLength; }, true, 100},
        {"speed", tr("Speed"), "cm/s", [](const FrameSample &frame) { return frame.speed; }, true, 100},
        {"turn", tr("Turn"), "°/s", [](const FrameSample &frame) { return frame.turnRate; }, true, 30},
        {"fov", tr("FOV"), "°", [](const FrameSample &frame) { return frame.view.fov; }, false, 10},
    };
    return measures;
}

QString describeTakeEvent(const TakeEvent &event)
{
    Json json = Json::object();
    for (const Request &request : event.requests) {
        if (std::holds_alternative<requests::Restore>(request))
            return tr("start");
        json.update(requestJson(request), true);
    }
    if (json.size() == 1 && json.contains("keyUp"))
        return tr("%1 up").arg(wordsOf(json["keyUp"]));
    // A label is often cut short, so it begins with what tells it from the others.
    const bool isTap = json.size() == 2 && json.contains("press") && json["press"] == json.value("release", Json());
    return wordsOf(isTap || (json.size() == 1 && (json.contains("set") || json.contains("keyDown"))) ? json.front()
                                                                                                     : json,
                   json.size() == 1 && json.contains("set"));
}

QString stateTitle(const CameraSet &cameras, int state)
{
    return state < 0 ? QString() : QString::fromStdString(cameras.statePaths[state]).section('/', 1);
}

int TimelineLanes::arrange(const QSize &size, const QFontMetrics &metrics, const std::vector<bool> &shownMeasures)
{
    lanes.clear();
    const int row = metrics.height() + 2;
    const int ruler = row + 4;
    const int gutter =
        metrics.horizontalAdvance(tr("Speed") + " cm/s") + int(sides.size()) * metrics.horizontalAdvance(" 8888 ") + 14;
    const int rightMargin = size.width() < widthForRanges ? 8 : metrics.horizontalAdvance(" 8888 ");
    axis.setArea(QRectF(gutter, ruler, std::max(1, size.width() - gutter - rightMargin), size.height() - ruler));
    if (sides.empty())
        return 0;

    const int plots = int(std::count(shownMeasures.begin(), shownMeasures.end(), true));
    int top = ruler;
    const auto add = [&](TimelineLane lane, int height) {
        lane.top = std::exchange(top, top + height);
        lane.height = height;
        lanes.push_back(std::move(lane));
    };
    add({Kind::Pops, tr("Pops")}, row);
    if (!replay().partings().empty())
        add({Kind::Partings, tr("Not as in game")}, row);
    add({Kind::Events, tr("Events")}, row);
    for (size_t side = 0; side < sides.size(); ++side)
        add({Kind::Modes, sides[side].titled(tr("Modes")), side}, row);

    // A layer that never changes state gets a lane only when the plots can spare the room.
    const std::vector<std::vector<TakeReplay::StateSpan>> &states = replay().states();
    const bool hasRoom = size.height() - top - int(states.size()) * row >= plots * row * 5 / 2;
    int idleLayers = 0;
    for (size_t layer = 0; layer < states.size(); ++layer) {
        const bool isIdle = states[layer].size() < 2;
        if (isIdle && !hasRoom)
            continue;
        idleLayers += isIdle;
        add({Kind::States, QString::fromStdString(replay().cameras().graph.layers[layer].id), sides.size() - 1, layer},
            row);
    }

    const int needed = top - idleLayers * row + plots * row;
    const int plotHeight = std::max(row, (size.height() - top) / std::max(plots, 1));
    for (size_t measure = 0; measure < shownMeasures.size(); ++measure) {
        if (shownMeasures[measure]) {
            add({Kind::Measure, plottedMeasures()[measure].title, 0, measure}, plotHeight);
            fitRange(lanes.back(), sides);
        }
    }
    return needed;
}

QRectF TimelineLanes::rectOf(const TimelineLane &lane) const
{
    return {axis.area().left(), double(lane.top), axis.area().width(), double(lane.height)};
}

const TimelineLane *TimelineLanes::laneAt(double y) const
{
    const auto found = std::find_if(lanes.begin(), lanes.end(), [&](const TimelineLane &lane) {
        return y >= lane.top && y < lane.top + lane.height;
    });
    return found == lanes.end() ? nullptr : &*found;
}

std::optional<double> TimelineLanes::markAt(const QPointF &point) const
{
    std::optional<double> nearest;
    for (const auto &[t, words] : marksAt(*this, point)) {
        if (!nearest || std::abs(xOf(t) - point.x()) < std::abs(xOf(*nearest) - point.x()))
            nearest = t;
    }
    return nearest;
}

QString TimelineLanes::explain(const QPointF &point) const
{
    const TimelineLane *lane = laneAt(point.y());
    if (!lane || point.x() < axis.area().left() - markReach)
        return {};
    QStringList lines;
    for (const auto &[t, words] : marksAt(*this, point))
        lines << tr("%1 s  %2").arg(t, 0, 'f', 2).arg(words);

    const double time = timeAt(point.x());
    const ReplaySide &own = sides[lane->side];
    const auto addShare = [&](const std::string &name, double share) {
        lines << QString("%1  %2%").arg(QString::fromStdString(name), QString::number(qRound(share * 100)));
    };
    if (lane->kind == Kind::Modes) {
        for (const IndexedShare &mode : own.frameAt(time).modes)
            addShare(own.replay->cameras().modes[mode.index].id, mode.share);
    } else if (lane->kind == Kind::States) {
        for (const IndexedShare &state : own.frameAt(time).states) {
            if (const std::string &path = own.replay->cameras().statePaths[state.index];
                path.starts_with(lane->title.toStdString() + '/'))
                addShare(path, state.share);
        }
    } else if (lane->kind == Kind::Measure) {
        const PlottedMeasure &measure = plottedMeasures()[lane->item];
        for (const ReplaySide &side : sides)
            lines << QString("%1  %2 %3")
                         .arg(side.titled(measure.title), roundedText(measure.of(side.frameAt(time))).c_str(),
                              measure.unit);
    }
    return lines.join('\n');
}

} // namespace jibarm
