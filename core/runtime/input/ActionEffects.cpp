#include "runtime/input/ActionEffects.h"

namespace jibarm {

namespace {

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

void applyActionEffect(const Name &name, const ActionEffect &effect, bool pressed, Rig &rig, ModifierChain &modifiers,
                       const Symbols &symbols)
{
    if (pressed)
        applyOnce(effect, rig.parameters(), modifiers.shakes(), symbols);
    else if (effect.toggle)
        return;

    const Owner owner{name, true};
    const bool wasOverriding = rig.overrides().clear(owner);
    if (pressed && !(effect.toggle && wasOverriding) && effect.mode.isSet())
        rig.overrides().set(owner, effect.mode.index);
    if (const int modifier = effect.modifier.index; modifier >= 0)
        modifiers.setEnabled(modifier, pressed && !(effect.toggle && modifiers.isEnabled(modifier)));
}

} // namespace jibarm
