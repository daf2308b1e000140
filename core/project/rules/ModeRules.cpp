#include "project/rules/LintRules.h"

namespace jibarm {

namespace {

/// The first of these fields that the mode sets itself. With none, an ancestor has the same fault and gets the report.
std::optional<Place> ownPlace(const Place &mode, std::initializer_list<const char *> pointers)
{
    for (const char *pointer : pointers) {
        if (valueAt(*mode.asset->json, pointer))
            return mode.reporter->at(*mode.asset, pointer);
    }
    return std::nullopt;
}

/// Where a mode puts the camera, from the center of a standing subject that faces the way of the view.
class RestingCamera
{
public:
    RestingCamera(const Mode &mode, const LintScope &scope) : m_mode(mode), m_scope(scope)
    {
        for (const Value3 *values :
             {&mode.arm.offset, &mode.pivot.offset, &mode.pivot.worldOffset, &mode.look.offset}) {
            for (const Value &value : *values)
                note(value);
        }
        note(mode.arm.firstPerson);
    }

    /// Describes the first case found in which it is inside the capsule.
    std::optional<std::string> caseInside()
    {
        if (m_readsGraph || isAlwaysFar() || isAtTheEyes())
            return std::nullopt;
        for (const Parameter &parameter : m_scope.symbols.parameters())
            m_parameters.push_back(parameter.initialNumber());
        if (std::optional<std::string> found = pitchInside())
            return found;
        for (const auto &[parameter, keyed] : m_keyed) {
            const NumberSpan domain = domainOf(parameter, m_scope);
            const Parameter &settings = m_scope.symbols.parameters()[parameter];
            constexpr int steps = 24;
            for (int step = 0; step <= steps; ++step) {
                const double input =
                    lerp(std::max(keyed.low, domain.low), std::min(keyed.high, domain.high), double(step) / steps);
                m_parameters[parameter] = settings.confine(input);
                if (const std::optional<std::string> found = pitchInside())
                    return *found + " and " + m_scope.symbols.name(NameKind::Parameter, parameter) + " " +
                           numberText(std::round(m_parameters[parameter] * 100) / 100);
            }
            m_parameters[parameter] = settings.initialNumber();
        }
        return std::nullopt;
    }

private:
    void note(const Value &value)
    {
        m_readsGraph = m_readsGraph || reachOf(value, m_scope).isEmpty();
        if (value.over.index > PitchParameter && !value.curve.keys.empty())
            m_keyed[value.over.index].include({value.curve.keys.front().t, value.curve.keys.back().t});
    }

    double eyeHeight() const { return m_mode.pivot.anchor == Anchor::Eyes ? m_scope.character.eyeHeight : 0; }

    /// The shortest and the longest that the vector can be.
    NumberSpan lengthOf(const Value3 &values) const
    {
        Vec3 least{};
        Vec3 most{};
        for (int axis = 0; axis < 3; ++axis) {
            const NumberSpan reach = reachOf(values[axis], m_scope);
            least[axis] = std::max({0.0, reach.low, -reach.high});
            most[axis] = std::max(-reach.low, reach.high);
        }
        return {glm::length(least), glm::length(most)};
    }

    bool isAlwaysFar() const
    {
        return lengthOf(m_mode.arm.offset).low > std::abs(eyeHeight()) + lengthOf(m_mode.pivot.offset).high +
                                                     lengthOf(m_mode.pivot.worldOffset).high +
                                                     m_scope.character.halfHeight;
    }

    /// A short arm that never points back is a first-person view.
    bool isAtTheEyes() const
    {
        return reachOf(m_mode.arm.offset[0], m_scope).low >= 0 &&
               lengthOf(m_mode.arm.offset).high <= m_scope.character.radius;
    }

    std::optional<std::string> pitchInside() const
    {
        const CharacterSettings &body = m_scope.character;
        const double spine = std::max(0.0, body.halfHeight - body.radius);
        std::optional<double> gentlest;
        constexpr int steps = 60;
        for (int step = 0; step <= steps; ++step) {
            const double pitch = lerp(m_scope.pitch.low, m_scope.pitch.high, double(step) / steps);
            const ValueInputs inputs{m_parameters, {}, pitch, m_parameters[ModeTimeParameter]};
            const Rotation aim{m_mode.look.source == LookSource::Control ? pitch : 0};
            const Axes view = axesOf(aim + toRotation(evaluate(m_mode.look.offset, inputs)));
            const Vec3 camera = worldUp * eyeHeight() + evaluate(m_mode.pivot.offset, inputs) +
                                evaluate(m_mode.pivot.worldOffset, inputs) +
                                view.toWorld(evaluate(m_mode.arm.offset, inputs));
            if (glm::distance(camera, worldUp * std::clamp(camera.z, -spine, spine)) < body.radius &&
                m_mode.arm.firstPerson.evaluate(inputs) <= 0 && (!gentlest || std::abs(pitch) < std::abs(*gentlest)))
                gentlest = pitch;
        }
        return gentlest ? std::optional(std::string("pitch ") + numberText(std::round(*gentlest))) : std::nullopt;
    }

    const Mode &m_mode;
    const LintScope &m_scope;
    bool m_readsGraph = false;
    std::map<int, NumberSpan> m_keyed; ///< For each parameter but pitch, where its curves have keys.
    std::vector<double> m_parameters;
};

} // namespace

void checkArmClearsCharacter(const Mode &mode, const Place &place, const LintScope &scope)
{
    if (mode.pivot.anchor != Anchor::Eyes && mode.pivot.anchor != Anchor::Center)
        return;
    const std::optional<std::string> inside = RestingCamera(mode, scope).caseInside();
    if (const std::optional<Place> own = inside ? ownPlace(place, {"/arm", "/pivot", "/look"}) : std::nullopt)
        own->warning("arm-in-character", "the arm puts the camera inside the character at " + *inside +
                                             "; lengthen it, move it aside or narrow the pitch limits");
}

void checkFeelerFits(const Mode &mode, const Place &place, const LintScope &scope)
{
    const CollisionSettings &collision = mode.collision;
    const bool sweeps = collision.type == CollisionType::Sweep;
    const bool feels = collision.type == CollisionType::Feelers && !collision.feelers().empty();
    const double radius = sweeps ? reachOf(collision.radius, scope).high : feels ? collision.feelers()[0].radius : 0;
    const double capsule = scope.character.radius;
    if (radius <= capsule)
        return;
    const std::optional<Place> own = ownPlace(
        place, {sweeps ? "/collision/radius" : "/collision/feelers/0/radius", "/collision/set", "/collision/type"});
    if (!own && scope.families.parentOf(*place.asset))
        return;
    own.value_or(place).warning("feeler-too-large",
                                std::string(sweeps ? "the sweep" : "the main feeler") + " has a radius of " +
                                    numberText(radius) + " and the capsule of " + numberText(capsule) +
                                    ", so it starts inside any wall that the character touches; make it smaller");
}

void checkClipPlanes(const Mode &mode, const Place &place, const LintScope &scope)
{
    const LensSettings &lens = mode.lens;
    const bool isFlat = lens.projection == Projection::Orthographic;
    const double nearest = isFlat && lens.orthoNear ? *lens.orthoNear : reachOf(lens.nearDistance, scope).high;
    const double farthest = isFlat && lens.orthoFar ? *lens.orthoFar : lens.farDistance;
    if (nearest < farthest)
        return;
    if (const std::optional<Place> own =
            ownPlace(place, {"/lens/orthoNear", "/lens/orthoFar", "/lens/near", "/lens/far"}))
        own->error("near-beyond-far", std::string(isFlat && lens.orthoNear ? "lens.orthoNear (" : "lens.near (") +
                                          numberText(nearest) + ") must be below " +
                                          (isFlat && lens.orthoFar ? "lens.orthoFar (" : "lens.far (") +
                                          numberText(farthest) + "), or nothing is drawn");
}

void checkOverruledFields(const Mode &mode, const Place &place, const LintScope &scope)
{
    const auto warn = [&](bool isIdle, const char *pointer, const char *message) {
        if (const std::optional<Place> own = isIdle ? ownPlace(place, {pointer}) : std::nullopt)
            own->key().warning("unused-field", message);
    };
    warn(!mode.isStaged(), "/stage", R"(the stage has no effect until pivot.anchor is "roles")");
    warn(reachOf(mode.lens.focalLength, scope).low > 0 && !reachOf(mode.lens.focalLength, scope).isEmpty(), "/lens/fov",
         "lens.focalLength gives the field of view; set that to 0 to use this");
    for (const char *pointer : {"/lens/fov", "/lens/focalLength"})
        warn(mode.isStaged() && mode.stage.type == StageType::Shoulder && mode.stage.other.isSet(), pointer,
             "a shoulder shot works out its own lens; raise stage.behind for a longer one");
}

} // namespace jibarm
