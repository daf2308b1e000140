#include "editor/inspector/IdleFields.h"

#include "editor/document/FieldWords.h"
#include "runtime/fields/Codec.h"

#include <QObject>

namespace jibarm {

namespace {

/// What a rule looks at.
struct Around
{
    Json own(const char *key) const { return (field.parent() / key).value(); }
    Json at(const char *pointer) const { return FormField(field.source, pointer).value(); }
    bool lacks(const char *key) const { return isBlank(own(key)); }
    bool isStaged() const { return at("/pivot/anchor") == "roles"; }
    bool standsApart() const { return at("/pivot/anchor") != "eyes" && at("/pivot/anchor") != "center"; }

    /// Whether the graph's layer that holds the field gives this key to any state.
    bool layerHas(const char *key) const
    {
        const auto holds = [key](const auto &self, const Json &state) -> bool {
            const Json *given = memberOf(state, key);
            const Json *states = memberOf(state, "states");
            return (given && !given->empty()) ||
                   (states &&
                    std::any_of(states->begin(), states->end(), [&](const Json &inner) { return self(self, inner); }));
        };
        const Json *layer =
            valueAt(field.source->written(), field.pointer.substr(0, field.pointer.find('/', strlen("/layers/"))));
        return layer && holds(holds, *layer);
    }

    bool hasRuleFromAnyMode() const
    {
        const Json *rules = memberOf(project, "blends");
        const auto isAny = [](const std::string &mode) { return mode.empty() || mode == "*"; };
        return rules && std::any_of(rules->begin(), rules->end(), [&](const Json &rule) {
                   const std::string to = textMember(rule, "to");
                   return isAny(textMember(rule, "from")) &&
                          (isAny(to) || to == textMember(field.source->written(), "id"));
               });
    }

    const FormField &field;
    const Json &project;
};

struct IdleRule
{
    AssetKind kind;
    std::vector<const char *> records;
    std::vector<const char *> keys;
    bool (*holds)(const Around &);
    const char *reason;
};

std::vector<IdleRule> idleRules()
{
    using enum AssetKind;
    const std::vector fades{"/layers/0/transitions/0", "/layers/0/states/0"};
    const auto isCut = [](const Around &a) { return a.own("time") == 0; };
    const auto isFirstPerson = [](const Around &a) { return a.at("/arm/firstPerson") == 1; };
    const auto standsApart = [](const Around &a) { return a.standsApart(); };
    const auto isStaged = [](const Around &a) { return a.isStaged(); };
    const auto isPlaced = [](const Around &a) { return a.standsApart() && !a.isStaged(); };
    constexpr const char *staged = "No effect on a camera that stands by roles.";
    constexpr const char *cut = "No effect in a cut; give it a time.";
    constexpr const char *firstPerson = "No effect in first person.";
    constexpr const char *apart = "No effect on a camera that does not follow the subject.";
    return {
        {Mode,
         {""},
         {"stage"},
         [](const Around &a) { return !a.isStaged(); },
         "No effect until the pivot's anchor is roles."},
        {Mode, {""}, {"collision"}, isPlaced, apart},
        {Mode,
         {"/collision"},
         {"set", "feelers", "predictive", "pushOut", "timeIn", "timeOut", "radius", "origin", "maxHidden",
          "reportBelow"},
         isStaged,
         staged},
        {Mode, {"/aim"}, {"framing"}, isStaged, staged},
        {Mode, {"/look"}, {"source"}, isStaged, staged},
        {Mode, {"/lag"}, {"frame", "waitForLanding"}, standsApart, apart},
        {Mode, {"/lag"}, {"maxDistance"}, isPlaced, apart},
        {Mode,
         {"/lag"},
         {"speed"},
         [](const Around &a) { return a.standsApart() && !a.isStaged() && a.at("/pivot/anchor") != "rail"; },
         apart},
        {Mode,
         {"/lens"},
         {"fov", "focalLength"},
         [](const Around &a) { return a.isStaged() && a.at("/stage/type") == "shoulder"; },
         "A shoulder shot works this out. Raise Behind for a longer lens."},
        {Mode,
         {"/lens"},
         {"fov"},
         [](const Around &a) { return a.own("focalLength") != 0; },
         "The focal length replaces this."},
        {Mode,
         {"/lens"},
         {"focus"},
         [](const Around &a) { return !a.lacks("focusOn") || !a.lacks("pullTo"); },
         "A role replaces this."},
        {Mode,
         {"/lens"},
         {"pull"},
         [](const Around &a) { return a.lacks("focusOn") && a.lacks("pullTo"); },
         "No effect until a role is named."},
        {Mode,
         {"/lens"},
         {"pullTo"},
         [](const Around &a) { return !a.lacks("pullTo") && a.own("pull") == 0; },
         "No effect while Pull is 0. Make that a curve over modeTime."},
        {Sequence,
         {"/shots/0"},
         {"once"},
         [](const Around &a) { return a.at("/loop") != true; },
         "No effect while Loop is off."},
        {Sequence,
         {"/shots/0/cues/0"},
         {"scale"},
         [](const Around &a) { return a.lacks("shake"); },
         "No effect without a shake."},
        {Sequence, {"/shots/0/blend", "/exit"}, {"shape", "exponent", "path"}, isCut, cut},
        {Mode, {"/arm"}, {"offset", "side"}, isFirstPerson, firstPerson},
        {Mode, {"/lag"}, {"speed", "maxDistance", "waitForLanding"}, isFirstPerson, firstPerson},
        {Mode, {"/pivot"}, {"sockets", "offset", "worldOffset"}, isFirstPerson, firstPerson},
        {Mode,
         {"/arm"},
         {"side"},
         [](const Around &a) { return a.at("/arm/offset/1") == 0; },
         "No effect while the offset's Y is 0."},
        {Mode,
         {"/arm"},
         {"eyeSocket"},
         [](const Around &a) { return a.own("firstPerson") == 0; },
         "No effect while First person is 0."},
        {Mode,
         {"/lag"},
         {"maxDistance"},
         [](const Around &a) {
             return a.own("speed") == Json{0, 0, 0};
         },
         "No effect while every speed is 0."},
        {Mode,
         {"/lens"},
         {"fov",    "near",        "far",         "projection",  "orthoWidth", "keep",      "lockAspect",
          "aspect", "postProcess", "focalLength", "sensorWidth", "aperture",   "focus",     "focusOn",
          "pullTo", "pull",        "shiftX",      "shiftY",      "roll",       "orthoNear", "orthoFar"},
         [](const Around &a) { return a.own("hold") == true; },
         "No effect while Hold is on."},
        {Mode,
         {"/look"},
         {"yawFrame"},
         [](const Around &a) { return a.own("yawMin") == -180 && a.own("yawMax") == 180; },
         "No effect without yaw limits."},
        {Mode,
         {"/aim"},
         {"softZone"},
         [](const Around &a) { return a.own("speed") == 0; },
         "No effect while Speed is 0."},
        {Mode,
         {"/aim"},
         {"lookAheadSpeed"},
         [](const Around &a) { return a.own("lookAhead") == 0; },
         "No effect while Look ahead is 0."},
        {Mode,
         {"/collision"},
         {"timeIn"},
         [](const Around &a) { return a.own("predictive") == false; },
         "No effect while Predictive is off."},
        {Mode,
         {"/collision"},
         {"maxHidden"},
         [](const Around &a) { return a.project.value("guard", Json()) == false; },
         "No effect while the project's Guard is off."},
        {Mode,
         {""},
         {"blend"},
         [](const Around &a) { return a.hasRuleFromAnyMode(); },
         "A rule from any mode replaces this; see Blends."},
        {Mode, {"/blend"}, {"shape", "exponent", "path"}, isCut, cut},
        {Project, {"/blends/0"}, {"shape", "exponent", "path"}, isCut, cut},
        {Take, {"/events/0/blend"}, {"shape", "exponent"}, isCut, cut},
        {Graph,
         fades,
         {"duration", "shape", "exponent", "curve"},
         [](const Around &a) { return !a.layerHas("mode") && !a.layerHas("outputs"); },
         "No effect until a state of this layer picks a mode or sets an output."},
        {Graph,
         fades,
         {"shape", "exponent", "curve"},
         [](const Around &a) { return a.own("duration") == 0; },
         "No effect without a duration. Modes then blend as Blends says."},
        {Graph,
         fades,
         {"curve"},
         [](const Around &a) { return !a.layerHas("outputs"); },
         "A curve shapes only outputs; modes blend by the shape."},
        {Graph,
         fades,
         {"shape", "exponent"},
         [](const Around &a) { return !a.lacks("curve") && !a.layerHas("mode"); },
         "The curve replaces this."},
        {Graph,
         {"/layers/0"},
         {"combine"},
         [](const Around &a) { return !a.layerHas("outputs"); },
         "No effect until this layer sets an output."},
        {Level,
         {"/zones/any"},
         {"yields"},
         [](const Around &a) { return a.lacks("mode"); },
         "No effect until the zone picks a mode."},
        {Level,
         {"/zones/any"},
         {"confines", "confineTime", "confineSoftness"},
         [](const Around &a) { return a.lacks("confine"); },
         "No effect until Confine names a zone."},
        {Level,
         {"/zones/any/adjust"},
         {"time"},
         [](const Around &a) { return a.own("longestArm") == 0 && a.own("height") == 0 && a.own("fov") == 0; },
         "No effect until something is adjusted."},
        {Project,
         {"/input/actions/any"},
         {"toggle"},
         [](const Around &a) { return a.lacks("override") && a.lacks("modifier"); },
         "No effect without an override or a modifier."},
        {Project,
         {"/network"},
         {"interval", "distance", "keepAlive"},
         [](const Around &a) { return a.own("enabled") == false; },
         "No effect while Enabled is off."},
    };
}

} // namespace

QString whyFieldIsIdle(const FormField &field, const Json &project)
{
    static const std::multimap<const Field *, IdleRule> rules = [] {
        std::multimap<const Field *, IdleRule> byField;
        for (const IdleRule &rule : idleRules()) {
            for (const char *record : rule.records) {
                for (const char *key : rule.keys)
                    byField.emplace(fieldAt(rule.kind, childPointer(record, key)).field, rule);
            }
        }
        return byField;
    }();
    for (auto [at, end] = rules.equal_range(field.field); at != end; ++at) {
        if (at->second.holds({field, project}))
            return QObject::tr(at->second.reason);
    }
    return {};
}

} // namespace jibarm
