#include "analysis/audit/AuditMemory.h"

#include "runtime/fields/Tables.h"
#include "world/import/Fingerprint.h"

namespace jibarm {

namespace {

std::string plainDump(const Json &json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::uint64_t hashOf(const Json &json)
{
    return Hasher().addText(plainDump(json)).result();
}

std::uint64_t hashOfAll(const std::array<std::uint64_t, 5> &parts)
{
    return Hasher().addText({reinterpret_cast<const char *>(parts.data()), sizeof parts}).result();
}

/// A trial forces the aim, plays no shake of its own accord, and reads nothing that is only for the game.
Mode asTried(Mode mode, bool hasEffects)
{
    const Mode usual;
    std::tie(mode.id, mode.extends, mode.tag, mode.blend, mode.outputs) =
        std::tie(usual.id, usual.extends, usual.tag, usual.blend, usual.outputs);
    std::tie(mode.look.recenter, mode.look.lockOn, mode.look.keepAim, mode.look.move) =
        std::tie(usual.look.recenter, usual.look.lockOn, usual.look.keepAim, usual.look.move);
    std::tie(mode.lens.farDistance, mode.lens.postProcess) = std::tie(usual.lens.farDistance, usual.lens.postProcess);
    std::tie(mode.lens.aperture, mode.lens.focus, mode.lens.focusOn, mode.lens.pullTo, mode.lens.pull) =
        std::tie(usual.lens.aperture, usual.lens.focus, usual.lens.focusOn, usual.lens.pullTo, usual.lens.pull);
    mode.modifiers = hasEffects ? mode.modifiers : usual.modifiers;
    return mode;
}

} // namespace

TrialKeys::TrialKeys(const AuditScene &scene, std::span<const Entry<Zone>> zones)
{
    const CameraSet &cameras = *scene.cameras;
    ProjectSettings project = cameras.project;
    Json all{writeSettings(project)["blends"]};
    project.blends.clear();
    project.input = {};
    project.level = {};
    project.budgets = {};
    project.rules.clear();
    project.audit = scene.settings;
    project.audit.budget = {};
    project.audit.accepted.clear();
    Json common{writeSettings(project), writeSettings(cameras.graph), scene.aspect, scene.scenery.hasProps,
                scene.ignored ? Json(*scene.ignored) : Json()};
    const size_t withoutEffects = common.size();
    for (const ModifierSettings &modifier : cameras.modifiers) {
        if (modifier.enabled)
            common.push_back(writeSettings(modifier));
    }
    for (const Shake &shake : cameras.shakes) {
        if (writeLeaf(shake.ambient) != 0)
            common.push_back({shake.id, writeSettings(shake)});
    }
    for (const Mode &mode : cameras.modes) {
        m_modes.push_back(hashOf(writeSettings(asTried(mode, common.size() > withoutEffects))));
        m_modeNames.push_back(hashOf(mode.id));
        all.push_back({mode.id, m_modes.back(), writeSettings(mode.blend)});
    }
    if (const int index = cameras.findLevel(scene.scenery.levelId); index >= 0) {
        LevelSettings level = cameras.levels[index];
        // Water acts on the eye, wherever the subject is.
        std::erase_if(level.zones, [](const Entry<Zone> &zone) { return !zone.value.water; });
        common.push_back(writeSettings(level));
    }
    for (const Entry<Zone> &zone : zones) {
        const auto isBounds = [&](const Entry<Zone> &other) { return other.key.name == zone.value.confine.name; };
        const auto bounds = zone.value.confine.isSet() ? std::ranges::find_if(zones, isBounds) : zones.end();
        m_zones.push_back(
            hashOf({writeSettings(zone.value), bounds == zones.end() ? Json() : writeSettings(bounds->value)}));
    }
    m_common = hashOf(common);
    m_allModes = hashOf(all);
}

std::uint64_t TrialKeys::alone(int mode, int variant, bool isForced, std::uint64_t zones) const
{
    return hashOfAll({m_common, m_modes[mode], std::uint64_t(variant), isForced ? 0 : m_modeNames[mode], zones});
}

std::uint64_t TrialKeys::mixed(int mode, int variant, bool isForced, std::uint64_t zones) const
{
    return hashOfAll({alone(mode, variant, isForced, zones), m_allModes, m_modeNames[mode]});
}

const WalkableArea &AuditMemory::walk(const AuditScene &scene, AuditProgress &progress)
{
    const AuditSettings &settings = scene.settings;
    const std::string wanted = plainDump(
        {writeSettings(scene.cameras->project)["character"], settings.spacing, settings.jumps, settings.maxArea});
    if (level != scene.scenery.level || walkedWith != wanted) {
        *this = {.level = scene.scenery.level};
        area = findWalkableArea(level, scene.cameras->project.character, settings, progress);
        walkedWith = progress.canceled ? "" : wanted;
    }
    return area;
}

} // namespace jibarm
