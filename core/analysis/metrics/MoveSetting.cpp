#include "analysis/metrics/MoveSetting.h"

#include "runtime/collision/Blockers.h"

namespace jibarm {

namespace {

bool varies(const Value &value)
{
    return value.over.isSet() || value.output.isSet();
}

bool isUsed(const Value &value)
{
    return varies(value) || value.constant != 0;
}

bool isStage(const MovePart &part, Stage stage)
{
    return part.source == MoveSource::Stage && part.name == stageNames[size_t(stage)];
}

/// Null when the mode has nothing that could do this.
const char *stageField(const Mode &mode, const MovePart &part)
{
    if (isStage(part, Stage::Pivot))
        return mode.isStaged()                                       ? "/stage"
               : !mode.pivot.followsSubject()                        ? "/pivot/anchor"
               : !mode.pivot.sockets.empty()                         ? "/pivot/sockets"
               : std::ranges::any_of(mode.pivot.worldOffset, varies) ? "/pivot/worldOffset"
               : std::ranges::any_of(mode.pivot.offset, isUsed)      ? "/pivot/offset"
                                                                     : "/pivot/anchor";
    if (isStage(part, Stage::Arm))
        return varies(mode.arm.side) && !std::ranges::any_of(mode.arm.offset, varies) ? "/arm/side" : "/arm/offset";
    if (isStage(part, Stage::Framing))
        return mode.aim.framing == FramingMethod::Move   ? "/aim/framing"
               : mode.aim.framing == FramingMethod::Turn ? "/aim/fit/by"
                                                         : nullptr;
    return isStage(part, Stage::FirstPerson) && isUsed(mode.arm.firstPerson) ? "/arm/firstPerson" : nullptr;
}

const char *modeField(const Mode &mode, const MovePart &part)
{
    const auto when = [](bool holds, const char *pointer) { return holds ? pointer : nullptr; };
    switch (part.source) {
    case MoveSource::Lag:
        return std::ranges::any_of(mode.lag.speed, isUsed) ? "/lag/speed"
                                                           : when(mode.lag.waitForLanding, "/lag/waitForLanding");
    case MoveSource::TurnLag:
        return when(isUsed(mode.lag.rotationSpeed), "/lag/rotationSpeed");
    case MoveSource::LockOn:
        return when(mode.look.lockOn.enabled, "/look/lockOn");
    case MoveSource::Recenter:
        return when(mode.look.recenter.enabled, "/look/recenter");
    case MoveSource::Framing:
        return when(mode.aim.framing != FramingMethod::None, "/aim/framing");
    case MoveSource::Aim:
        return std::ranges::any_of(mode.look.offset, varies)  ? "/look/offset"
               : std::ranges::any_of(mode.aim.offset, varies) ? "/aim/offset"
               : mode.isStaged()                              ? "/stage"
               : mode.look.source != LookSource::Control      ? "/look/source"
               : isUsed(mode.look.keepAim)                    ? "/look/keepAim"
                                                              : "/look";
    case MoveSource::Lens:
        return mode.aim.framing != FramingMethod::None && mode.aim.fit.by == FitMethod::Fov ? "/aim/fit/by"
               : varies(mode.lens.focalLength)                                              ? "/lens/focalLength"
               : varies(mode.lens.fov)                                                      ? "/lens/fov"
                                       : when(mode.isStaged(), "/stage");
    case MoveSource::Collision:
        return when(mode.collision.type != CollisionType::None, "/collision/type");
    default:
        return stageField(mode, part);
    }
}

/// The duration of the transition, or of the selector's state, that is fading in.
std::string fadingIn(const Machine &machine, const std::string &pointer)
{
    if (machine.current() < 0)
        return {};
    const std::string state = childPointer(pointer + "/states", size_t(machine.current()));
    if (const Transition *transition = machine.fadingTransition())
        return childPointer(pointer + "/transitions", size_t(transition->written)) + "/duration";
    return machine.fadeProgress() < 1 ? state + "/duration" : fadingIn(machine.children()[machine.current()], state);
}

/// The sequence whose exit is the blend on top. The rig forgets a sequence when it ends, so this goes by its looks.
const Sequence *sequenceLeft(const CameraSet &cameras, const std::vector<IndexedShare> &stack, const Rig &rig)
{
    if (stack.size() < 2 || rig.stack().layers().empty())
        return nullptr;
    const auto isLeft = [&](const Ref &mode) { return mode.index == stack[1].index; };
    const auto found = std::ranges::find_if(cameras.sequences, [&](const Sequence &sequence) {
        return sequence.exit && sequence.exit->time == rig.stack().layers()[0].blend.time &&
               std::ranges::any_of(sequence.shots, [&](const SequenceShot &shot) {
                   return isLeft(shot.mode) || std::ranges::any_of(shot.alternatives, isLeft);
               });
    });
    return found == cameras.sequences.end() ? nullptr : &*found;
}

std::optional<SettingPlace> blendSetting(const Playtest &playtest, const FrameSample &before, const FrameSample &after)
{
    const CameraSet &cameras = playtest.camera().assets();
    if (!after.workings.incomingTarget.empty() || after.modes.empty() || before.modes.empty())
        return std::nullopt;
    const int to = after.modes.front().index;
    const std::vector<IndexedShare> &stack = after.modes.size() > 1 ? after.modes : before.modes;
    const Blend &usual = cameras.blendBetween(stack[stack.front().index == to && stack.size() > 1].index, to);
    const Rig &rig = playtest.camera().rig();
    if (const Sequence *playing = rig.sequencer().sequence())
        return SettingPlace{AssetKind::Sequence, playing->id,
                            childPointer("/shots", rig.sequencer().shot()) + "/blend/time"};
    if (const Sequence *ended = sequenceLeft(cameras, stack, rig))
        return SettingPlace{AssetKind::Sequence, ended->id, "/exit/time"};
    const bool isUsual = before.modes != after.modes &&
                         (rig.stack().layers().empty() || rig.stack().layers()[0].blend.time == usual.time);
    for (size_t layer = rig.graph().layers().size(); !isUsual && layer-- > 0;) {
        if (const std::string pointer = fadingIn(rig.graph().layers()[layer], childPointer("/layers", layer));
            !pointer.empty())
            return SettingPlace{AssetKind::Graph, cameras.graph.id, pointer};
    }
    for (size_t rule = 0; isUsual && rule < cameras.project.blends.size(); ++rule) {
        if (&usual == &cameras.project.blends[rule])
            return SettingPlace{.pointer = childPointer("/blends", rule) + "/time"};
    }
    return isUsual ? std::optional(SettingPlace{AssetKind::Mode, cameras.modes[to].id, "/blend/time"}) : std::nullopt;
}

} // namespace

int modeBehind(const CameraSet &cameras, const FrameSample &frame, const MovePart &part)
{
    const auto rank = [&](const IndexedShare &mode) {
        return std::pair(modeField(cameras.modes[mode.index], part) != nullptr, mode.share);
    };
    return frame.modes.empty() ? -1 : std::ranges::max(frame.modes, {}, rank).index;
}

const Entry<Zone> *zoneBehind(const Playtest &playtest, const FrameSample &before, const FrameSample &after,
                              const MovePart &part)
{
    const Map<Zone> &zones = playtest.camera().rig().zones().layout().zones;
    const auto index =
        part.source == MoveSource::Zone ? size_t(std::max(before.workings.easingZone, after.workings.easingZone))
        : isStage(part, Stage::Confine) ? size_t(std::max(before.workings.confiningZone, after.workings.confiningZone))
        : isBlockerId(part.object.value_or(0)) ? size_t(part.object.value_or(0) - firstBlockerId)
                                               : SIZE_MAX;
    return index < zones.size() ? &zones[index] : nullptr;
}

std::optional<SettingPlace> settingBehind(const Playtest &playtest, const FrameSample &before, const FrameSample &after,
                                          const MovePart &part)
{
    const CameraSet &cameras = playtest.camera().assets();
    if (const Entry<Zone> *zone = zoneBehind(playtest, before, after, part)) {
        const std::string &level = cameras.levels[playtest.camera().rig().zones().level()].id;
        const char *field = part.source == MoveSource::Zone ? "/adjust" : part.object ? "/blocks" : "/confine";
        return SettingPlace{level.empty() ? AssetKind::Project : AssetKind::Level, level,
                            childPointer(level.empty() ? "/level/zones" : "/zones", zone->key.name) + field};
    }
    if (part.source == MoveSource::Blend)
        return blendSetting(playtest, before, after);
    if (part.source == MoveSource::Guard)
        return SettingPlace{.pointer = "/guard"};
    if (part.source == MoveSource::Shake)
        return SettingPlace{AssetKind::Shake,
                            cameras.shakes[after.workings.shake >= 0 ? after.workings.shake : before.workings.shake].id,
                            "/channels"};
    const int mode = modeBehind(cameras, after, part);
    const char *field = mode < 0 ? nullptr : modeField(cameras.modes[mode], part);
    return field ? std::optional(SettingPlace{AssetKind::Mode, cameras.modes[mode].id, field}) : std::nullopt;
}

} // namespace jibarm
