#include "runtime/assets/LayoutRules.h"

#include "runtime/support/Text.h"

namespace jibarm {

namespace {

template <typename T>
void checkInLevel(const Map<T> &map, const Ref &name, const std::string &need, const Place &place)
{
    if (name.isSet() && !valueNamed(map, name))
        place.error("unknown-reference", need + " " + inQuotes(name.name) + ", which only another level has");
}

void checkZone(const Zone &zone, const LevelLayout &level, const CameraSet &set, const Place &place)
{
    checkAssignments(zone.set, place / "set", set.symbols);
    checkInLevel(level.zones, zone.confine, "the camera is confined to the zone", place / "confine");
    if (!zone.mode.isSet() || size_t(zone.mode.index) >= set.modes.size())
        return;
    const PivotSettings &pivot = set.modes[zone.mode.index].pivot;
    const std::string mode = "the mode " + inQuotes(zone.mode.name);
    if (pivot.anchor == Anchor::Rail)
        checkInLevel(level.rails, pivot.rail, mode + " rides the rail", place / "mode");
    if (pivot.anchor == Anchor::Placed)
        checkInLevel(level.cameras, pivot.camera, mode + " stands at the camera", place / "mode");
}

} // namespace

void checkShot(const Mode &mode, const Place &place, const ModeFamilies &families)
{
    const PivotSettings &pivot = mode.pivot;
    const auto need = [&](const char *message) {
        whereSet(place, families, {"/pivot/anchor"}).error("missing-field", message);
    };
    if (pivot.anchor == Anchor::Rail && pivot.rail.name.empty())
        need(R"(a pivot on a rail needs "rail", the name of one in a level)");
    if (pivot.anchor == Anchor::Placed && pivot.camera.name.empty())
        need(R"(a placed pivot needs "camera", the name of one in a level)");
    const StageSettings &stage = mode.stage;
    if (mode.isStaged() && !stage.other.name.empty() && stage.other.name == stage.role.name)
        whereSet(place, families, {"/stage/other", "/stage/role"})
            .error("unknown-role", "the line needs two roles, but both its ends are " + inQuotes(stage.role.name));
    if (mode.isStaged() && stage.type != StageType::Single && stage.other.name.empty())
        whereSet(place, families, {"/stage/type"}).error("missing-field", R"(this type of shot needs an "other" role)");
    if (mode.look.source == LookSource::Anchor && !mode.isStaged() && pivot.anchor != Anchor::Rail &&
        pivot.anchor != Anchor::Placed)
        whereSet(place, families, {"/look/source"})
            .warning("unused-field", "this pivot has no direction to look along until its anchor is placed or rail");
    const FitSettings &fit = mode.aim.fit;
    if (fit.narrowest > fit.widest)
        checkOrder(fit.narrowest, fit.widest, "aim.fit.minFov", "aim.fit.maxFov",
                   whereSet(place, families, {"/aim/fit/minFov", "/aim/fit/maxFov"}));
}

void checkTargeting(const CameraSet &set, const Place &project)
{
    isSettable(set.project.targeting.parameter, project / "targeting" / "parameter", set.symbols);
}

void checkLayout(const LevelLayout &level, const CameraSet &set, const Place &place)
{
    for (const Entry<Zone> &zone : level.zones)
        checkZone(zone.value, level, set, place / "zones" / zone.key.name);
    for (const Entry<Rail> &rail : level.rails) {
        if (rail.value.path.length() <= 0)
            (place / "rails" / rail.key.name)
                .error("missing-field",
                       "the rail " + inQuotes(rail.key.name) + " needs two points in different places");
    }
}

} // namespace jibarm
