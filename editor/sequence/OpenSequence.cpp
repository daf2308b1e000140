#include "editor/sequence/OpenSequence.h"

#include "project/FieldPath.h"
#include "runtime/fields/Tables.h"

namespace jibarm {

OpenSequence::OpenSequence(Document &document, Preview &preview) : m_document(document), m_preview(preview)
{
    connect(&document, &Document::changed, this, &OpenSequence::refresh);
    connect(&preview, &Preview::setupChanged, this, &OpenSequence::refresh);
    connect(&document, &Document::selectionChanged, this, &OpenSequence::followSelection);
}

void OpenSequence::refresh()
{
    const Rehearsal *rehearsal = m_preview.rehearsal();
    const Asset *asset = rehearsal ? m_document.asset(rehearsal->sequence) : nullptr;
    const bool wasOpen = isOpen();
    m_asset = asset && ShotEdits::suits(*asset->json) ? rehearsal->sequence : AssetId::None;
    m_settings = isOpen() ? readSettings<Sequence>(*asset->json, m_document.compiled().symbols) : Sequence();
    m_times = shotTimes(m_settings);
    if (wasOpen || isOpen())
        emit changed();
}

void OpenSequence::open(AssetId sequence)
{
    if (sequence == m_asset)
        return;
    m_preview.rehearse(sequence);
    if (sequence == m_asset)
        goTo(middleOf(0));
}

void OpenSequence::followSelection()
{
    const AssetId id = m_document.selection().asset;
    const Asset *selected = m_document.asset(id);
    if (!selected || m_preview.isRecording())
        return;
    if (selected->kind == AssetKind::Sequence)
        return open(id);
    if (selected->kind != AssetKind::Mode || !isOpen())
        return;

    // A mode is tuned in its shot, or on its own if the sequence does not show it here.
    const auto shows = [&](size_t shot) {
        const std::string shown = modeShownIn(shot);
        return selected->id == (shown.empty() ? m_settings.shots[shot].mode.name : shown);
    };
    if (shows(shotAt(m_times, time())))
        return;
    for (size_t shot = 0; shot < m_settings.shots.size(); ++shot) {
        if (shows(shot))
            return goTo(middleOf(shot));
    }
    m_preview.playTake({});
}

size_t OpenSequence::currentShot() const
{
    const FieldRef &selection = m_document.selection();
    for (size_t shot = 0; selection.asset == m_asset && shot < m_settings.shots.size(); ++shot) {
        if (isWithinPointer(selection.pointer, shotField(shot).pointer))
            return shot;
    }
    return shotAt(m_times, time());
}

void OpenSequence::goTo(double time)
{
    m_preview.clock().setPaused(true);
    m_preview.seek(time + Rehearsal::lead);
}

double OpenSequence::middleOf(size_t shot) const
{
    const double blend = m_settings.shots[shot].blend.value_or(Blend{.time = 0}).time;
    return std::min((m_times[shot] + blend + m_times[shot + 1]) / 2, std::max(m_times[shot], m_times[shot + 1] - 0.02));
}

std::string OpenSequence::modeShownIn(size_t shot) const
{
    const std::shared_ptr<const TakeReplay> &replay = m_preview.deck().replay();
    if (!replay)
        return {};
    const FrameSample &frame = replay->frames()[replay->frameNearest(middleOf(shot) + Rehearsal::lead)];
    const std::string id = frame.modes.empty() ? "" : replay->cameras().modes[frame.modes[0].index].id;
    // The replay may be from before an edit.
    const SequenceShot &settings = m_settings.shots[shot];
    return id == settings.mode.name || std::ranges::count(settings.alternatives, id, &Ref::name) > 0 ? id : "";
}

std::optional<Playtest> OpenSequence::playtestAt(double time) const
{
    const std::shared_ptr<const TakeReplay> &replay = m_preview.deck().replay();
    return replay ? std::optional(replay->playtestAt(replay->frameNearest(time + Rehearsal::lead))) : std::nullopt;
}

void OpenSequence::cut(const QString &description, const std::function<void(ShotEdits &)> &change,
                       const Asset *original)
{
    m_document.edit(description, [&](Edit &edit) {
        if (original)
            edit.replace(m_asset, *original);
        edit.change(m_asset, [&](Json &json) {
            ShotEdits edits(json);
            change(edits);
        });
    });
}

} // namespace jibarm
