#include "runtime/input/ActionEffects.h"

namespace jibarm {

namespace {

/// By name, so that a held action can still let go after the assets have been replaced.
OwnerId ownerFor(const std::string &action)
{
    return OwnerId(std::hash<std::string>()(action)) | OwnerId(1) << 63;
}

void applyOnce(const ActionEffect &effect, Parameters &parameters, Shakes &shakes, const Symbols &symbols)
{
    parameters.set(effect.set);
    for (const Entry<double> &step : effect.add)
        parameters.set(step.key.index, parameters.goal(step.key.index) + step.value);
    if (const int cycled = effect.cycle.index; cycled >= 0) {
        const double next = parameters.goal(cycled) + 1;
        const bool isPastTheLast = symbols.parameters()[cycled].confine(next) != next;
        parameters.set(cycled, isPastTheLast ? 0 : next);
    }
    if (effect.shake.isSet())
        shakes.play(effect.shake.index);
}

} // namespace

void applyActionEffect(const Entry<ActionEffect> &action, bool pressed, Rig &rig, ModifierChain &modifiers,
                       const Symbols &symbols)
{
    const ActionEffect &effect = action.value;
    if (pressed)
        applyOnce(effect, rig.parameters(), modifiers.shakes(), symbols);
    else if (effect.toggle)
        return;

    const OwnerId owner = ownerFor(action.key.name);
    const auto requests = rig.overrides().requests();
    const bool overriding = std::any_of(requests.begin(), requests.end(),
                                        [&](const Overrides::Request &request) { return request.owner == owner; });
    if (pressed && !(effect.toggle && overriding))
        rig.setOverride(owner, effect.mode.index);
    else
        rig.clearOverride(owner);
    if (const int modifier = effect.modifier.index; modifier >= 0)
        modifiers.setEnabled(modifier, pressed && !(effect.toggle && modifiers.isEnabled(modifier)));
}

} // namespace jibarm
