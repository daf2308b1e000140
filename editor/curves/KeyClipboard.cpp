#include "editor/curves/KeyClipboard.h"

#include <QClipboard>
#include <QDataStream>
#include <QGuiApplication>
#include <QIODevice>
#include <QMimeData>

namespace jibarm {

namespace {

constexpr auto mimeType = "application/x-jibarm-keys";
/// Stands for a side with no weight.
constexpr double noWeight = -1;

struct Clip
{
    QString name;
    std::vector<CurveKey> keys;
};

void writeKey(QDataStream &stream, const CurveKey &key)
{
    stream << key.t << key.v << key.interpolation << key.tangent << key.arrive << key.leave
           << key.arriveWeight.value_or(noWeight) << key.leaveWeight.value_or(noWeight);
}

std::optional<CurveKey> readKey(QDataStream &stream)
{
    CurveKey key;
    Vec2 weights{};
    stream >> key.t >> key.v >> key.interpolation >> key.tangent >> key.arrive >> key.leave >> weights.x >> weights.y;
    if (weights.x >= 0)
        key.arriveWeight = weights.x;
    if (weights.y >= 0)
        key.leaveWeight = weights.y;
    const bool valid = stream.status() == QDataStream::Ok &&
                       std::isfinite(key.t + key.v + key.arrive + key.leave + weights.x + weights.y) &&
                       unsigned(key.interpolation) <= unsigned(Interpolation::Cubic) &&
                       unsigned(key.tangent) <= unsigned(TangentMode::Break);
    return valid ? std::optional(key) : std::nullopt;
}

/// Empty unless the clipboard holds sound keys.
std::vector<Clip> readClips()
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    QDataStream stream(data ? data->data(mimeType) : QByteArray());
    std::vector<Clip> clips;
    while (!stream.atEnd()) {
        Clip clip;
        quint32 count = 0;
        stream >> clip.name >> count;
        for (quint32 i = 0; i < count; ++i) {
            const std::optional<CurveKey> key = readKey(stream);
            if (!key)
                return {};
            clip.keys.push_back(*key);
        }
        if (clip.keys.empty())
            return {};
        clips.push_back(std::move(clip));
    }
    return clips;
}

std::vector<CurveKey> shifted(std::vector<CurveKey> keys, double shift)
{
    for (CurveKey &key : keys)
        key.t = shift == 0 ? key.t : tidy(key.t + shift);
    return keys;
}

} // namespace

void copySelectedKeys(const CurveModel &model)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    for (const Track &track : model.tracks()) {
        if (track.selected.empty())
            continue;
        stream << track.name << quint32(track.selected.size());
        for (const CurveKey &key : keysAt(track.curve, track.selected))
            writeKey(stream, key);
    }
    auto *data = new QMimeData;
    data->setData(mimeType, bytes);
    QGuiApplication::clipboard()->setMimeData(data);
}

void pasteKeys(CurveModel &model, std::optional<double> time)
{
    const std::vector<Clip> clips = readClips();
    if (clips.empty())
        return;
    double earliest = HUGE_VAL;
    bool byName = true;
    for (const Clip &clip : clips) {
        earliest = std::min(earliest, clip.keys.front().t);
        byName = byName && std::ranges::count(model.tracks(), clip.name, &Track::name) == 1;
    }
    const auto clipFor = [&](const Track &track, size_t index) -> size_t {
        if (clips.size() == 1)
            return index == model.active() ? 0 : 1;
        return byName ? std::ranges::find(clips, track.name, &Clip::name) - clips.begin() : index;
    };
    const double shift = time.value_or(earliest) - earliest;
    model.edit(QCoreApplication::translate("CurveEditor", "Paste Keys"), [&](Track &track, size_t index) {
        const size_t clip = clipFor(track, index);
        track.selected = clip < clips.size() ? insertKeys(track.curve, shifted(clips[clip].keys, shift)) : KeyIndices();
    });
}

void duplicateSelectedKeys(CurveModel &model, double step)
{
    double shift = (std::floor(tidy(model.selectedExtent().size().x / step)) + 1) * step;
    const auto collides = [&](const Track &track) {
        return std::ranges::any_of(track.selected, [&](size_t key) {
            return keyAtTime(track.curve, track.curve.keys[key].t + shift).has_value();
        });
    };
    while (std::ranges::any_of(model.tracks(), collides))
        shift += step;
    model.edit(QCoreApplication::translate("CurveEditor", "Duplicate Keys"), [&](Track &track, size_t) {
        track.selected = insertKeys(track.curve, shifted(keysAt(track.curve, track.selected), shift));
    });
}

} // namespace jibarm
