#include "runtime/takes/Recorder.h"

#include "runtime/takes/TakeFields.h"

namespace jibarm {

namespace {

/// These keep the file within what the tools open.
constexpr size_t mostRecordedValues = 4'900'000;
constexpr size_t mostRecordedBytes = 98'000'000;

/// What is kept is longer than what was asked for by up to one of these.
constexpr size_t stretchCount = 8;

size_t valuesIn(const Json &json)
{
    size_t values = 1;
    for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item)
        values += valuesIn(*item);
    return values;
}

} // namespace

Recorder::Recorder(const Camera &start)
{
    if (const int level = start.rig().zones().level(); level >= 0)
        m_take.level.name = start.assets().levels[level].id;
    note(restoring(start.state()));
}

void Recorder::grow(size_t values, size_t bytes)
{
    m_values += values;
    m_bytes += bytes;
    m_isFull = m_isFull || m_values > mostRecordedValues || m_bytes > mostRecordedBytes;
}

void Recorder::note(const Request &request)
{
    if (m_isFull)
        return;
    const Json json = requestJson(request);
    grow(valuesIn(json), json.dump(-1, ' ', false, Json::error_handler_t::replace).size() + 1);
    m_isFull = m_isFull || ++m_requestCount > mostTakeItems;
    m_requests.push_back(request);
}

void Recorder::endFrame(double step, const Camera &camera)
{
    tellOwnEffects(camera, [this](const Request &request) { note(request); });
    endFrame(step);
}

void Recorder::endFrame(double step)
{
    constexpr size_t valuesOfFrame = 3;
    constexpr size_t bytesOfFrame = 56;
    grow(valuesOfFrame, bytesOfFrame);
    m_isFull = m_isFull || m_take.frames.size() == mostTakeItems || m_take.duration + step > rows::longestTime;
    if (!m_isFull) {
        m_take.duration += step;
        m_take.frames.push_back({step, m_requests});
    }
    m_requests.clear();
}

RecentPlay::RecentPlay(const Camera &start, double seconds, size_t callsPerSecond)
    : m_stretchTime(seconds / stretchCount)
{
    constexpr size_t fewestCalls = 64;
    const size_t calls =
        std::max(fewestCalls, size_t(m_stretchTime * double(callsPerSecond))) + start.options().modifiers;
    m_stretches.reserve(stretchCount + 1);
    for (size_t i = 0; i <= stretchCount; ++i)
        m_stretches.push_back({start, BoundedList<Call>(calls)});
}

void RecentPlay::note(const Request &request, const Camera &camera)
{
    latest().calls.append(request);
    beginStretchIfDue(camera);
}

void RecentPlay::endFrame(double step, const Camera &camera)
{
    tellOwnEffects(camera, [this](const Request &request) { latest().calls.append(request); });
    latest().calls.append(step);
    latest().time += step;
    beginStretchIfDue(camera);
}

void RecentPlay::beginStretchIfDue(const Camera &camera)
{
    if (latest().calls.room() > camera.options().modifiers && latest().time < m_stretchTime)
        return;
    Stretch &next = m_stretches[m_begun++ % m_stretches.size()];
    next.start = camera;
    next.calls.clear();
    next.time = 0;
}

bool RecentPlay::isShortOfRoom() const
{
    double time = 0;
    for (const Stretch &stretch : m_stretches)
        time += stretch.time;
    return m_begun > m_stretches.size() && time < 0.9 * m_stretchTime * stretchCount;
}

Recorder RecentPlay::recording() const
{
    const size_t first = m_begun - std::min(m_begun, m_stretches.size());
    Recorder recorder(m_stretches[first % m_stretches.size()].start);
    for (size_t i = first; i < m_begun; ++i) {
        for (const Call &call : m_stretches[i % m_stretches.size()].calls) {
            if (const double *step = std::get_if<double>(&call))
                recorder.endFrame(*step);
            else
                recorder.note(*std::get_if<Request>(&call));
        }
    }
    return recorder;
}

} // namespace jibarm
