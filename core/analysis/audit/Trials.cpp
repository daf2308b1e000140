#include "analysis/audit/Trials.h"

#include "analysis/audit/SpotJudge.h"

#include <future>
#include <thread>

namespace jibarm {

namespace {

bool isChosen(const AuditSettings &settings, int mode)
{
    return settings.modes.empty() ||
           std::any_of(settings.modes.begin(), settings.modes.end(), [&](const Ref &ref) { return ref.index == mode; });
}

bool picks(const GraphState &state, int mode)
{
    return state.mode.index == mode || std::any_of(state.states.begin(), state.states.end(),
                                                   [&](const GraphState &child) { return picks(child, mode); });
}

bool picks(const LevelSettings &level, int mode)
{
    return std::any_of(level.zones.begin(), level.zones.end(),
                       [&](const Entry<Zone> &zone) { return zone.value.mode.index == mode; });
}

template <typename List>
bool anyPicks(const List &list, int mode)
{
    return std::any_of(list.begin(), list.end(), [&](const auto &item) { return picks(item, mode); });
}

/// Decides what is tried at each spot. It never changes, so threads may share it.
class TrialPlan
{
public:
    TrialPlan(const AuditScene &scene, const WalkableArea &area)
        : m_scene(scene), m_area(area), m_clips(scene.scenery.level)
    {
        const CameraSet &cameras = *scene.cameras;
        if (const int level = cameras.findLevel(scene.scenery.levelId); level >= 0 && scene.scenery.hasLayout)
            m_zones = cameras.levels[level].zones;

        AuditScene plain = scene;
        LevelMesh ground = flatGround(0)->mesh();
        ground.objects[0].mark = ObjectMark::Solid;
        plain.scenery = {.level = std::make_shared<const Level>(std::move(ground), LevelSettings{.spawn = Vec3(0)}),
                         .hasLayout = false,
                         .hasProps = false};
        const ClipCheck plainClips(plain.scenery.level);
        for (int variant = -1; variant < int(scene.settings.variants.size()); ++variant) {
            const SpotJudge fresh(plain, plainClips, {.feet = {0, 0, capsuleSkin}}, 0);
            Variant &known = m_variants.emplace_back(Variant{variant, fresh.naturalMode(variant)});
            for (int mode = 0; mode < int(cameras.modes.size()); ++mode)
                known.reaches.push_back(reachOf(fresh, mode, variant));
        }
    }

    FaultTally trySpot(std::uint32_t spot) const
    {
        const Footing &footing = m_area.spot(spot);
        const glm::ivec2 block = m_area.blockOf(footing);
        // Open ground gives the same views everywhere, so one spot in sixteen is enough there.
        const bool mayPass = spot > 0 && (block.x % 4 != 0 || block.y % 4 != 0) && !isNearZone(footing);
        SpotJudge judge(m_scene, m_clips, footing, spot);
        for (const Variant &variant : m_variants) {
            const int natural = judge.naturalMode(variant.index);
            for (int mode = 0; mode < int(variant.reaches.size()); ++mode) {
                if (!isTried(mode, natural, variant, footing) || (mayPass && isOpen(footing, variant.reaches[mode])))
                    continue;
                judge.tryMode(mode, {variant.index, mode == natural ? -1 : mode}, (block.x + block.y) % 2 != 0);
            }
        }
        return judge.tally();
    }

private:
    struct Variant
    {
        int index = -1;
        int usualMode = 0;           ///< What is on top outside all zones.
        std::vector<double> reaches; ///< For each mode, how far the level must be for it to make no difference.
    };

    double reachOf(SpotJudge judge, int mode, int variant) const
    {
        if (!isChosen(m_scene.settings, mode) || !m_scene.cameras->modes[mode].pivot.followsSubject())
            return HUGE_VAL;
        judge.tryMode(mode, {variant, mode}, false);
        constexpr double widestFeeler = 100;
        return judge.tally().faults.empty() ? judge.reach() + widestFeeler : HUGE_VAL;
    }

    bool isOpen(const Footing &footing, double reach) const
    {
        const Vec3 &feet = footing.feet;
        return std::isfinite(reach) && !footing.crouched &&
               m_clips.isEmpty({feet + Vec3(-reach, -reach, 1), feet + Vec3(reach)});
    }

    Vec3 centerAt(const Footing &footing) const
    {
        return footing.feet + worldUp * halfHeightAt(footing, m_scene.cameras->project.character);
    }

    bool isNearZone(const Footing &footing) const
    {
        const Vec3 center = centerAt(footing);
        return std::any_of(m_zones.begin(), m_zones.end(), [&](const Entry<Zone> &zone) {
            return glm::distance(zone.value.nearestTo(center), center) < 2 * runLength(m_scene.settings);
        });
    }

    /// Gameplay may ask for a following mode anywhere, unless it is the usual one or belongs to zones.
    bool isTried(int mode, int natural, const Variant &variant, const Footing &footing) const
    {
        const CameraSet &cameras = *m_scene.cameras;
        const PivotSettings &pivot = cameras.modes[mode].pivot;
        if (!isChosen(m_scene.settings, mode) || pivot.anchor == Anchor::Hold)
            return false;
        if (mode == natural)
            return true;
        const Vec3 center = centerAt(footing);
        bool zoneDecides = false;
        for (const Entry<Zone> &entry : m_zones) {
            const Zone &zone = entry.value;
            if (!zone.mode.isSet() || glm::distance(zone.nearestTo(center), center) > 1e-6)
                continue;
            if (zone.mode.index == mode && !zone.when.text.empty())
                return true;
            zoneDecides = zoneDecides || zone.mode.index == natural;
        }
        if (anyPicks(cameras.graph.layers, mode) && mode != variant.usualMode)
            return pivot.followsSubject() && !zoneDecides;
        return pivot.followsSubject() && mode != variant.usualMode && !anyPicks(cameras.levels, mode);
    }

    const AuditScene &m_scene;
    const WalkableArea &m_area;
    ClipCheck m_clips;
    std::span<const Entry<Zone>> m_zones;
    std::vector<Variant> m_variants;
};

} // namespace

FaultTally trySpots(const AuditScene &scene, const WalkableArea &area, AuditProgress &progress, int threads,
                    const AuditShard &shard)
{
    const TrialPlan plan(scene, area);
    std::vector<std::uint32_t> spots;
    for (std::uint32_t spot = 0; spot < area.spots.size(); ++spot) {
        if (shard.holds(spot))
            spots.push_back(spot);
    }
    progress.spots = spots.size();

    std::atomic<size_t> next = 0;
    const auto work = [&] {
        FaultTally tally{.views = std::vector<std::uint64_t>(scene.cameras->modes.size())};
        for (size_t i = next++; i < spots.size() && !progress.canceled; i = next++) {
            tally.add(plan.trySpot(spots[i]));
            ++progress.tried;
        }
        return tally;
    };
    std::vector<std::future<FaultTally>> others;
    const size_t wanted = threads > 0 ? size_t(threads) : std::thread::hardware_concurrency();
    for (size_t i = 1; i < std::min(wanted, spots.size()); ++i)
        others.push_back(std::async(std::launch::async, work));
    FaultTally tally = work();
    for (std::future<FaultTally> &other : others)
        tally.add(other.get());
    return tally;
}

std::string whyNotTried(const AuditScene &scene, int mode)
{
    if (!isChosen(scene.settings, mode))
        return {};
    if (scene.cameras->modes[mode].pivot.anchor == Anchor::Hold)
        return "it only holds the view before it";
    return "no zone picks it where the character can walk";
}

} // namespace jibarm
