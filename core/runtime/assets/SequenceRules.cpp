#include "runtime/assets/SequenceRules.h"

#include "runtime/math/Time.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

bool isNamedByAMode(const Ref &role, const CameraSet &set)
{
    return std::any_of(set.modes.begin(), set.modes.end(), [&](const Mode &mode) {
        const auto roles = mode.roles();
        return std::any_of(roles.begin(), roles.end(),
                           [&](const Ref *used) { return used && used->name == role.name; });
    });
}

void checkCast(const Ref &choice, const Sequence &sequence, const CameraSet &set, const Place &place)
{
    // Modes that repeat an id have moved the others from their places.
    if (!choice.isSet() || size_t(choice.index) >= set.modes.size() || set.modes[choice.index].id != choice.name)
        return;
    for (const Ref *role : set.modes[choice.index].roles()) {
        // No sequence has it, which the mode is told. The slip may as well be here, in a role that no mode names.
        for (const Entry<RoleSettings> &own : sequence.roles) {
            if (role && !role->isSet() && !role->name.empty() && !isNamedByAMode(own.key, set) &&
                !suggestion(role->name, {own.key.name}).empty())
                return place.error("unknown-role", "the mode " + inQuotes(choice.name) + " needs the role " +
                                                       inQuotes(role->name) + ", and this sequence has " +
                                                       inQuotes(own.key.name));
        }
        if (role && role->isSet() && !valueNamed(sequence.roles, *role))
            return place.error("unknown-role", "the mode " + inQuotes(choice.name) + " needs the role " +
                                                   inQuotes(role->name) + R"(; add it to this sequence's "roles")");
    }
}

void checkTimes(const SequenceShot &shot, const Place &place)
{
    if (shot.duration < shortestShot)
        return;
    const std::string duration = "the shot, which lasts " + numberText(shot.duration) + " s";
    if (const Place at = place / "blend" / "time"; shot.blend && !hasElapsed(shot.duration, shot.blend->time))
        at.error("impossible-time", "a blend of " + numberText(shot.blend->time) + " s is longer than " + duration,
                 at.setTo(shot.duration));
    for (size_t i = 0; i < shot.cues.size(); ++i) {
        // An event's name is copied on the frame, where nothing may allocate.
        constexpr size_t longestName = 63;
        const SequenceCue &cue = shot.cues[i];
        const Place at = place / "cues" / i;
        if (!hasElapsed(shot.duration, cue.t))
            (at / "t").error("impossible-time", "a cue at " + numberText(cue.t) + " s comes after " + duration,
                             (at / "t").setTo(shot.duration));
        if (cue.name.size() > longestName)
            (at / "name")
                .error("too-large", "a cue's name may be " + std::to_string(longestName) + " bytes long at most");
        if (cue.name.empty() && cue.shake.name.empty() && !cue.fade)
            at.warning("unused-field", "the cue does nothing; give it a name, a shake or a fade");
    }
}

} // namespace

void checkSequence(const Sequence &sequence, const CameraSet &set, const Place &place)
{
    const auto given = place.asset->json->find("shots");
    if (given != place.asset->json->end() && given->is_array() && given->empty())
        (place / "shots").error("missing-field", "a sequence needs at least one shot");
    for (const Entry<RoleSettings> &role : sequence.roles) {
        if (role.key.name.empty())
            (place / "roles" / role.key.name).key().error("bad-name", "a role needs a name");
    }
    for (size_t i = 0; i < sequence.shots.size(); ++i) {
        const SequenceShot &shot = sequence.shots[i];
        const Place at = place / "shots" / i;
        checkTimes(shot, at);
        for (size_t rank = 0; rank < shot.choiceCount(); ++rank) {
            const Place choice = rank == 0 ? at / "mode" : at / "alternatives" / (rank - 1);
            checkCast(shot.choice(rank), sequence, set, choice);
            if (shot.choice(rank).name.empty() && rank > 0)
                choice.error("missing-field", "an alternative needs the id of a mode");
        }
        if (shot.once && !sequence.loop)
            (at / "once").key().warning("unused-field", R"("once" has no effect while the sequence does not loop)");
    }
}

} // namespace jibarm
