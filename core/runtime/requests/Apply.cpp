#include "runtime/requests/Apply.h"

#include "runtime/state/Archive.h"
#include "runtime/support/Text.h"

namespace jibarm {

using namespace requests;

namespace {

Outcome done(bool matters = true)
{
    return {.matters = matters};
}

Outcome failed(Status status, std::string problem)
{
    return {status, std::move(problem), false};
}

Outcome resultOf(Status status)
{
    return status == Status::Ok ? done() : failed(status, "a number is not finite, or is far too large");
}

template <typename T>
Outcome assign(T &member, const T &value)
{
    return done(std::exchange(member, value) != value);
}

} // namespace

/// One call for each type of request.
struct Applier
{
    Camera &camera;
    const Symbols &symbols = camera.assets().symbols;
    Rig &rig = camera.m_rig;
    Director &director = camera.m_director;
    Events &events = camera.m_pending;

    /// Calls `act` with the index of something in the assets.
    template <typename Act>
    Outcome with(NameKind kind, const Name &name, Act act) const
    {
        const int index = symbols.find(kind, name);
        return index >= 0 ? act(index)
                          : failed(Status::Unknown, "the bundle has no " + nounFor(kind) + " " + inQuotes(name) +
                                                        suggestion(name, symbols.names(kind)));
    }

    template <typename Act>
    Outcome withValue(const Named<Setting> &given, Act act) const
    {
        return with(NameKind::Parameter, given.name, [&](int index) {
            const Parameter &parameter = symbols.parameters()[index];
            const Name *word = std::get_if<Name>(&given.value);
            const auto number = word ? parameter.numberOfWord(*word) : parameter.numberOf(scalarOf(given.value));
            return number ? act(index, *number)
                          : failed(Status::Unknown, inQuotes(given.name) + " takes " + parameter.expectation() +
                                                        (word ? ", not " + inQuotes(*word) : ""));
        });
    }

    template <typename Act>
    Outcome withTarget(const Name &name, Act act) const
    {
        const int target = director.targets().find(name);
        if (target >= 0)
            return act(target);
        std::vector<std::string> names{playerTargetName};
        for (const Targets::Slot &slot : director.targets().all()) {
            if (slot.target)
                names.push_back(slot.name.text());
        }
        return failed(Status::Unknown, "the camera has no target " + inQuotes(name) + suggestion(name, names));
    }

    template <typename Act>
    Outcome withFocus(const Name &name, Act act) const
    {
        Group::Target *focus = rig.group().find(objectNamed(name));
        if (focus)
            return act(*focus);
        const std::string numbered = "#" + name.text();
        return failed(Status::Unknown,
                      "the camera has no focus " + inQuotes(name) +
                          (rig.group().find(objectNamed(numbered)) ? suggestion(name, {numbered}) : ""));
    }

    template <typename Act>
    Outcome withOwn(const Name &name, Act act) const
    {
        ModifierChain::Link *link = director.modifiers().find(name);
        return link ? act(*link) : failed(Status::Unknown, "the game has added no modifier " + inQuotes(name));
    }

    /// For the requests that name a target, and that the player's name ends.
    Outcome attach(Name &member, const Name &name) const
    {
        return withTarget(name, [&](int target) { return assign(member, target == playerTarget ? Name() : name); });
    }

    Outcome countTag(const Name &tag, int change) const
    {
        if (!isValidTag(tag))
            return failed(Status::BadValue, inQuotes(tag) + " is no tag; write names joined by dots");
        const std::vector<Parameter> &parameters = symbols.parameters();
        const auto isBound = [&](const Parameter &parameter) { return isWithinTag(tag, parameter.tag); };
        if (std::none_of(parameters.begin(), parameters.end(), isBound) && camera.isNews("tag", tag)) {
            std::vector<std::string> bound;
            for (const Parameter &parameter : parameters) {
                if (!parameter.tag.empty())
                    bound.push_back(parameter.tag);
            }
            camera.warn("no parameter is bound to the tag " + inQuotes(tag) + suggestion(tag, bound));
        }
        return done(rig.parameters().countTag(tag, change));
    }

    Outcome switchModifier(const Name &name, bool enabled, bool atOnce) const
    {
        ModifierChain &chain = director.modifiers();
        const auto act = [&](const ModifierChain::Handle &handle) {
            const bool matters = chain.isEnabled(handle) != enabled || atOnce;
            chain.setEnabled(handle, enabled, atOnce);
            return done(matters);
        };
        if (chain.find(name))
            return act(name);
        Outcome outcome = with(NameKind::Modifier, name, act);
        for (const ModifierChain::Link &link : chain.links()) {
            if (const Name *own = std::get_if<Name>(&link.handle);
                own && outcome.status != Status::Ok && looksMisspelled(name, *own))
                outcome.problem = "the camera has no modifier " + inQuotes(name) + suggestion(name, {own->text()});
        }
        return outcome;
    }

    Outcome switchContext(const Name &name, bool active) const
    {
        return with(NameKind::Context, name, [&](int context) {
            const bool matters = camera.m_input.isActive(context) != active;
            camera.m_input.setActive(context, active);
            return done(matters);
        });
    }

    Outcome switchControl(const Name &control, bool down) const
    {
        InputMap &input = camera.m_input;
        const size_t before = input.controlsDown();
        camera.setAction(down ? input.controlDown(control) : input.controlUp(control), down);
        return done(input.controlsDown() != before);
    }

    Outcome useLevel(int level) const
    {
        const bool matters = level != rig.zones().level();
        camera.setLevel(level);
        return done(matters);
    }

    Outcome operator()(const Restore &request) const
    {
        if (!request.state || !isSaneState(*request.state))
            return resultOf(Status::BadValue);
        camera.nameEvents();
        camera.load(*request.state);
        return done();
    }

    Outcome operator()(const Supply &request) const
    {
        const bool matters = !camera.m_startup.has(request.fact);
        camera.m_startup.supply(request.fact, events);
        return done(matters);
    }

    Outcome operator()(const Aspect &request) const { return assign(camera.m_screenAspect, request.aspect); }
    Outcome operator()(const Options &request) const { return assign(camera.m_playerOptions, request.options); }

    Outcome operator()(const Set &request) const
    {
        return withValue(request.parameter, [&](int parameter, double value) {
            if (symbols.parameters()[parameter].isMeasured)
                return failed(Status::BadValue, "the camera works out " + inQuotes(request.parameter.name) + " itself");
            const double before = rig.parameters().goal(parameter);
            const Status status = rig.parameters().set(parameter, value);
            return status == Status::Ok ? done(rig.parameters().goal(parameter) != before) : resultOf(status);
        });
    }

    Outcome operator()(const Unforce &request) const
    {
        return with(NameKind::Parameter, request.parameter, [&](int parameter) {
            return rig.parameters().forced(parameter) ? resultOf(rig.parameters().force(parameter, {})) : done(false);
        });
    }

    Outcome operator()(const Force &request) const
    {
        return withValue(request.parameter, [&](int parameter, double value) {
            return resultOf(rig.parameters().force(parameter, value));
        });
    }

    Outcome operator()(const AddTag &request) const { return countTag(request.tag, 1); }
    Outcome operator()(const RemoveTag &request) const { return countTag(request.tag, -1); }

    Outcome operator()(const Clear &request) const
    {
        if (rig.overrides().clear({request.owner}))
            return done();
        for (const Overrides::Claim &claim : rig.overrides().claims()) {
            const Name &meant = claim.owner.name;
            const bool namesMode = request.owner.is(symbols.name(NameKind::Mode, claim.mode));
            if (!claim.owner.isAction && (namesMode || looksMisspelled(request.owner, meant)) &&
                camera.isNews("owner", request.owner))
                camera.warn(inQuotes(request.owner) + " has no override to clear" +
                            (namesMode ? "; that is a mode, and its owner is " + inQuotes(meant)
                                       : suggestion(request.owner, {meant.text()})));
        }
        return done(false);
    }

    Outcome operator()(const Override &request) const
    {
        return with(NameKind::Mode, request.mode, [&](int mode) {
            const Overrides::Claim claim{{request.owner.empty() ? request.mode : request.owner}, mode};
            if (!rig.overrides().claims().empty() && rig.overrides().claims().back() == claim)
                return done(false);
            return rig.overrides().set(claim.owner, mode) == Status::Ok
                       ? done()
                       : failed(Status::Full, "there is no room for the override of " + inQuotes(claim.owner.name) +
                                                  "; clear another, or raise max_overrides");
        });
    }

    Outcome operator()(const Stack &request) const
    {
        const bool matters = rig.isEnabled() != request.enabled;
        rig.setEnabled(request.enabled, events);
        return done(matters);
    }

    Outcome operator()(const StopShake &request) const
    {
        return with(NameKind::Shake, request.shake,
                    [&](int shake) { return done(director.modifiers().shakes().stop(shake, request.atOnce)); });
    }

    Outcome operator()(const PlayShake &request) const
    {
        return with(NameKind::Shake, request.shake, [&](int shake) {
            return resultOf(director.modifiers().shakes().play(shake, request.scale, request.at));
        });
    }

    Outcome operator()(const RemoveModifier &request) const
    {
        return withOwn(request.name,
                       [&](ModifierChain::Link &) { return done(director.modifiers().remove(request.name)); });
    }

    Outcome operator()(const AddModifier &request) const
    {
        const OwnModifier &modifier = request.modifier;
        if (symbols.find(NameKind::Modifier, modifier.name) >= 0)
            return failed(Status::BadValue, "the bundle has a modifier " + inQuotes(modifier.name) + " already");
        const Status status = director.modifiers().add(modifier.name, modifier);
        if (status == Status::Ok)
            return done();
        return failed(status, status == Status::Full
                                  ? "there is no room for the modifier " + inQuotes(modifier.name) + "; remove another"
                                  : inQuotes(modifier.name) + " is exclusive, but its priority is taken");
    }

    Outcome operator()(const Modify &request) const
    {
        return withOwn(request.effect.name,
                       [&](ModifierChain::Link &link) { return assign<OwnEffect>(link.given, request.effect); });
    }

    Outcome operator()(const Disable &request) const { return switchModifier(request.modifier, false, request.atOnce); }
    Outcome operator()(const Enable &request) const { return switchModifier(request.modifier, true, false); }
    Outcome operator()(const StopFade &) const { return done(director.screen().stopFade()); }
    Outcome operator()(const Fade &request) const { return resultOf(director.screen().startFade(request.fade)); }

    Outcome operator()(const ColorScale &request) const
    {
        return resultOf(director.screen().changeColorScale(request.change));
    }

    Outcome operator()(const Offset &request) const { return assign(director.overlay().offset, request.offset); }
    Outcome operator()(const LockFov &request) const { return assign(director.overlay().lockedFov, request.fov); }

    Outcome operator()(const ReducedMotion &request) const
    {
        return assign(director.overlay().reducedMotion, std::optional(request.reduced));
    }

    Outcome operator()(const FovOffset &request) const
    {
        return assign(director.overlay().fovOffset, director.overlay().fovOffset + request.fov);
    }

    Outcome operator()(const PlaceTarget &request) const
    {
        const Placement &given = request.target;
        const auto place = [&](int mode) {
            const ViewTarget target{{given}, mode, {.fov = given.fov}};
            if (given.name.is(playerTargetName))
                return failed(Status::BadValue, R"(the target "player" is built in; choose another name)");
            if (!isSane(target.subject))
                return resultOf(Status::BadValue);
            const ViewTarget *before = director.targets().named(given.name);
            if (before && *before == target && !given.teleport)
                return done(false);
            camera.nameEvents(); // It may take the place of one that an event tells of.
            return director.targets().place(given.name, target, given.teleport) == Status::Ok
                       ? done()
                       : failed(Status::Full,
                                "there is no room for the target " + inQuotes(given.name) + "; remove another");
        };
        return given.mode.empty() ? place(-1) : with(NameKind::Mode, given.mode, place);
    }

    Outcome operator()(const Focus &request) const
    {
        const FocusPoint &given = request.focus;
        const ObjectId id = objectNamed(given.name);
        if (const Group::Target *before = rig.group().find(id); before && before->position == given.position &&
                                                                before->radius == given.radius &&
                                                                before->weight == given.weight.value_or(before->weight))
            return done(false);
        const Status status = rig.group().place(id, given.position, given.radius);
        if (status == Status::Full)
            return failed(status, "there is no room for another focus; remove one, or raise max_focuses");
        return resultOf(status == Status::Ok && given.weight ? rig.group().setWeight(id, *given.weight) : status);
    }

    Outcome operator()(const LoseTarget &request) const
    {
        if (request.target.is(playerTargetName))
            return done(std::exchange(camera.m_subject, std::nullopt).has_value());
        const bool wasFocus = rig.group().remove(objectNamed(request.target)) == Status::Ok;
        const int target = director.targets().find(request.target);
        if (target < 0)
            return wasFocus ? done()
                            : failed(Status::Unknown, "the camera has no target or focus " + inQuotes(request.target));
        director.loseTarget(target, events);
        for (Name *attached : {&camera.m_ridden, &camera.m_protected, &director.overlay().interfaceTarget}) {
            if (*attached == request.target)
                *attached = {};
        }
        return done();
    }

    Outcome operator()(const LookThrough &request) const
    {
        return withTarget(request.target, [&](int target) {
            const TargetBlender &blender = director.blender();
            const bool matters = target != (blender.incoming() < 0 ? blender.current() : blender.incoming());
            director.lookThrough(target, request.blend, events);
            return done(matters);
        });
    }

    Outcome operator()(const Interface &request) const
    {
        return attach(director.overlay().interfaceTarget, request.target);
    }

    Outcome operator()(const Weigh &request) const
    {
        return withFocus(request.focus.name,
                         [&](Group::Target &focus) { return assign(focus.weight, request.focus.value); });
    }

    Outcome operator()(const Lock &request) const
    {
        if (request.focus.is(playerTargetName))
            return resultOf(rig.group().lock({}));
        return withFocus(request.focus, [&](Group::Target &focus) { return resultOf(rig.group().lock(focus.id)); });
    }

    Outcome operator()(const StopSequence &) const { return done(rig.sequencer().stop()); }
    Outcome operator()(const SkipSequence &) const { return done(rig.sequencer().skip()); }
    Outcome operator()(const NextShot &) const { return done(rig.sequencer().next()); }

    Outcome operator()(const BindRole &request) const
    {
        const Name &target = request.role.value;
        return with(NameKind::Role, request.role.name, [&](int role) {
            return withTarget(target, [&](int) { return done(rig.roles().bind(role, target)); });
        });
    }

    Outcome operator()(const PlaySequence &request) const
    {
        return with(NameKind::Sequence, request.sequence, [&](int sequence) {
            std::string problem = camera.playSequence(sequence, request.side);
            return problem.empty() ? done() : failed(Status::Unknown, std::move(problem));
        });
    }

    Outcome operator()(const LeaveLevel &) const { return useLevel(-1); }

    Outcome operator()(const EnterLevel &request) const
    {
        if (request.level.is(ownLevel))
            return useLevel(camera.assets().findLevel({}));
        return with(NameKind::Level, request.level,
                    [&](int) { return useLevel(camera.assets().findLevel(request.level)); });
    }

    Outcome operator()(const RemoveContext &request) const { return switchContext(request.context, false); }
    Outcome operator()(const AddContext &request) const { return switchContext(request.context, true); }

    Outcome operator()(const Rebind &request) const
    {
        const Rebinding &given = request.binding;
        return with(NameKind::Context, given.context, [&](int context) {
            return with(NameKind::Action, given.action,
                        [&](int action) { return done(camera.m_input.rebind(context, action, given.control.text())); });
        });
    }

    Outcome operator()(const Press &request) const
    {
        return with(NameKind::Action, request.action, [&](int action) { return done(camera.setAction(action, true)); });
    }

    Outcome operator()(const Release &request) const
    {
        return with(NameKind::Action, request.action,
                    [&](int action) { return done(camera.setAction(action, false)); });
    }

    Outcome operator()(const KeyDown &request) const { return switchControl(request.control, true); }
    Outcome operator()(const KeyUp &request) const { return switchControl(request.control, false); }

    Outcome operator()(const FindSubject &) const
    {
        if (!camera.m_startup.has(Fact::Subject))
            return failed(Status::Refused, "the camera has never had a subject");
        return camera.m_subject ? done(false) : resultOf(camera.setSubject(camera.subject()));
    }

    Outcome operator()(const Grounded &request) const
    {
        return assign(camera.m_nextSubject.grounded, request.grounded);
    }
    Outcome operator()(const Ride &request) const { return attach(camera.m_ridden, request.target); }
    Outcome operator()(const Protect &request) const { return attach(camera.m_protected, request.target); }
    Outcome operator()(const Ignore &request) const { return assign(camera.m_surroundings.ignored, request.patterns); }

    Outcome operator()(const Follow &request) const
    {
        const SubjectMove &given = request.subject;
        if (given.teleport)
            return resultOf(camera.teleport(given, given.carry ? TeleportKind::Carry : TeleportKind::Reset));
        return camera.m_subject && camera.subject() == given ? done(false) : resultOf(camera.setSubject(given));
    }

    Outcome operator()(const Teleport &request) const
    {
        const Destination &given = request.destination;
        SubjectMove moved{camera.subject(), true, given.carry};
        moved.position = given.to + camera.m_upright.goal().up() * camera.inFull(moved).halfHeight;
        const Horizon &horizon = camera.m_upright.goal();
        Rotation facing = horizon.toLocal(moved.rotation);
        facing.yaw = given.yaw.value_or(facing.yaw);
        moved.rotation = horizon.toWorld(facing);
        return (*this)(Follow{moved});
    }

    Outcome operator()(const LoseSocket &request) const { return done(rig.sockets().lose(request.socket)); }

    Outcome operator()(const Socket &request) const
    {
        const auto &[name, position] = request.socket;
        return isSane(position) ? done(rig.sockets().place(name, position)) : resultOf(Status::BadValue);
    }

    Outcome operator()(const Look &request) const
    {
        const LookInput &input = request.input;
        // The game's own modifiers may turn the aim with no input, as recoil does.
        if (input.mouse == Vec2(0) && input.stick == Vec2(0) && input.extra == Rotation() &&
            !director.modifiers().hasOwn())
            return done(false);
        return resultOf(camera.look(input.mouse, input.stick, input.time, input.extra));
    }

    Outcome operator()(const Steer &request) const
    {
        const Vec2 move = camera.move(request.stick);
        camera.m_steering =
            camera.m_upright.goal().axesOf({0, camera.moveYaw(move != Vec2(0)), 0}).toWorld(Vec3(move, 0));
        return done(false);
    }

    Outcome operator()(const Control &request) const { return resultOf(camera.setControlRotation(request.aim)); }
    Outcome operator()(const WorldAim &request) const { return resultOf(camera.setWorldAim(request.aim)); }

    Outcome operator()(const Settle &) const
    {
        rig.settle();
        return done();
    }
};

Outcome apply(Camera &camera, const Request &request)
{
    return std::visit(Applier{camera}, request);
}

} // namespace jibarm
