#include "analysis/audit/Trials.h"

#include "analysis/audit/SequenceJudge.h"
#include "analysis/audit/SpotJudge.h"
#include "world/import/Fingerprint.h"

#include <future>
#include <numeric>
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

std::span<const Entry<Zone>> zonesOf(const AuditScene &scene)
{
    const int level = scene.cameras->findLevel(scene.scenery.levelId);
    return level >= 0 && scene.scenery.hasLayout ? scene.cameras->levels[level].zones : std::span<const Entry<Zone>>();
}

/// Decides what is tried at each spot. It never changes, so threads may share it.
class TrialPlan
{
public:
    TrialPlan(const AuditScene &scene, const WalkableArea &area, const ClipCheck &clips)
        : m_scene(scene), m_area(area), m_clips(clips), m_zones(zonesOf(scene)), m_keys(scene, m_zones)
    {
        const CameraSet &cameras = *scene.cameras;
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

    /// `known` comes with the spot's earlier results, and leaves with the present ones.
    void trySpot(std::uint32_t spot, std::vector<Tried> &known, FaultTally &tally, AuditProgress &progress) const
    {
        const Footing &footing = m_area.spot(spot);
        const glm::ivec2 block = m_area.blockOf(footing);
        const std::uint64_t zones = zonesNear(footing);
        // Open ground gives the same views everywhere, so one spot in sixteen is enough there.
        const bool mayPass = spot > 0 && (block.x % 4 != 0 || block.y % 4 != 0) && zones == 0;
        const SpotJudge fresh(m_scene, m_clips, footing, spot);
        std::set<std::uint64_t> used;
        const auto tryMode = [&](int mode, int variant, bool isForced) {
            const std::uint64_t alone = m_keys.alone(mode, variant, isForced, zones);
            const std::uint64_t mixed = m_keys.mixed(mode, variant, isForced, zones);
            auto found = std::ranges::find_if(
                known, [&](const Tried &tried) { return tried.key == alone || tried.key == mixed; });
            if (found == known.end()) {
                SpotJudge judge = fresh;
                judge.tryMode(mode, {variant, isForced ? mode : -1}, (block.x + block.y) % 2 != 0);
                const auto &[faults, views, stagings] = judge.tally();
                progress.played += std::accumulate(views.begin(), views.end(), std::uint64_t(0));
                found = known.insert(known.end(), judge.sawOtherThan(mode) ? Tried{mixed, faults, views}
                                                                           : Tried{alone, faults, {views[mode]}});
            }
            Tried tried = *found;
            used.insert(tried.key);
            if (tried.key == mixed)
                return tally.add({tried.faults, tried.views});
            tally.views[mode] += tried.views.front();
            for (Fault fault : tried.faults) {
                fault.mode = mode;
                fault.trial.forced = isForced ? mode : -1;
                tally.faults.push_back(fault);
            }
            // A mode that stayed on top by itself did what it would have done by force.
            tried.key = m_keys.alone(mode, variant, true, zones);
            if (std::ranges::count(known, tried.key, &Tried::key) == 0)
                known.push_back(std::move(tried));
        };
        for (const Variant &variant : m_variants) {
            const int natural = fresh.naturalMode(variant.index);
            for (int turn = -1; turn < int(variant.reaches.size()); ++turn) {
                const int mode = turn < 0 ? natural : turn;
                if (turn != natural && isTried(mode, natural, variant, footing) &&
                    !(mayPass && isOpen(footing, variant.reaches[mode])))
                    tryMode(mode, variant.index, mode != natural);
            }
        }
        std::erase_if(known, [&](const Tried &tried) { return !used.contains(tried.key); });
    }

private:
    struct Variant
    {
        int index = -1;
        int usualMode = 0;           ///< What is on top outside all zones.
        std::vector<double> reaches; ///< For each mode, how far the level must be for it to make no difference.
    };

    double reachOf(SpotJudge judge, int mode, int variant)
    {
        if (!isChosen(m_scene.settings, mode) || !m_scene.cameras->modes[mode].pivot.followsSubject())
            return HUGE_VAL;
        judge.tryMode(mode, {variant, mode}, false);
        constexpr double widestFeeler = 100;
        m_farthest = std::max(m_farthest, judge.reach() + widestFeeler);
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

    /// A hash of those that a trial here can meet; 0 when there are none.
    std::uint64_t zonesNear(const Footing &footing) const
    {
        const Vec3 center = centerAt(footing);
        const double run = std::max(2 * runLength(m_scene.settings), 1.3 * stepOutOfCorner(m_scene.settings));
        std::string near;
        for (size_t i = 0; i < m_zones.size(); ++i) {
            const Zone &zone = m_zones[i].value;
            if (glm::distance(zone.nearestTo(center), center) < run + (zone.blocks ? m_farthest : 0))
                near += std::to_string(m_keys.ofZone(i)) + ' ';
        }
        return near.empty() ? 0 : Hasher().addText(near).result();
    }

    /// Gameplay may ask for a following mode anywhere, unless it is the usual one or belongs to zones.
    bool isTried(int mode, int natural, const Variant &variant, const Footing &footing) const
    {
        const CameraSet &cameras = *m_scene.cameras;
        const PivotSettings &pivot = cameras.modes[mode].pivot;
        if (!isChosen(m_scene.settings, mode) || pivot.anchor == Anchor::Hold || cameras.modes[mode].isStaged())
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
    const ClipCheck &m_clips;
    std::span<const Entry<Zone>> m_zones;
    TrialKeys m_keys;
    double m_farthest = 0; ///< That any following mode takes the eye.
    std::vector<Variant> m_variants;
};

} // namespace

std::vector<std::uint32_t> spotsOf(const WalkableArea &area, const AuditShard &shard)
{
    std::vector<std::uint32_t> spots;
    for (std::uint32_t spot = 0; spot < area.spots.size(); ++spot) {
        if (shard.holds(spot))
            spots.push_back(spot);
    }
    return spots;
}

FaultTally trySpots(const AuditScene &scene, const WalkableArea &area, AuditProgress &progress, int threads,
                    const AuditShard &shard)
{
    AuditMemory none;
    return trySpots(scene, area, spotsOf(area, shard), none, progress, threads);
}

FaultTally trySpots(const AuditScene &scene, const WalkableArea &area, std::span<const std::uint32_t> spots,
                    AuditMemory &memory, AuditProgress &progress, int threads)
{
    if (!memory.clips)
        memory.clips = std::make_shared<const ClipCheck>(scene.scenery.level);
    memory.spots.resize(area.spots.size());
    std::optional<SequenceJudge> judge;
    std::optional<TrialPlan> plan;
    if (scene.staged())
        judge.emplace(scene, area, *memory.clips);
    else
        plan.emplace(scene, area, *memory.clips);
    progress.spots = spots.size();

    std::atomic<size_t> next = 0;
    const auto work = [&] {
        FaultTally tally{.views = std::vector<std::uint64_t>(scene.cameras->modes.size())};
        for (size_t i = next++; i < spots.size() && !progress.canceled; i = next++) {
            if (judge)
                judge->trySpot(spots[i], tally);
            else if (plan)
                plan->trySpot(spots[i], memory.spots[spots[i]], tally, progress);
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
    if (scene.staged() || !isChosen(scene.settings, mode))
        return {};
    if (scene.cameras->modes[mode].isStaged())
        return scene.settings.modes.empty() ? "" : "it stands by roles; audit a sequence that shows it";
    if (scene.cameras->modes[mode].pivot.anchor == Anchor::Hold)
        return "it only holds the view before it";
    return "no zone picks it where the character can walk";
}

} // namespace jibarm
