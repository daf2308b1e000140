#include "analysis/audit/AuditReport.h"

#include "analysis/audit/TrialTake.h"
#include "analysis/audit/Trials.h"
#include "runtime/support/Text.h"

#include <map>
#include <numeric>

namespace jibarm {

namespace {

/// The walls and the roof of one passage collapse the arm together, so they make one place.
auto familyOf(const Fault &fault)
{
    return std::tuple(fault.kind, fault.mode, fault.kind == FaultKind::Collapsed ? std::nullopt : fault.object);
}

/// Each fault, from the worst down, joins the first place that is near or else founds one.
class PlaceFinder
{
public:
    PlaceFinder(double radius, double story) : m_radius(radius), m_story(story) {}

    void add(const Fault &fault)
    {
        if (!places.empty() && familyOf(places.back().worst) != familyOf(fault))
            m_placesByBlock.clear();
        const Vec2 block = glm::floor(Vec2(fault.point) / m_radius);
        size_t first = places.size();
        for (const double x : {block.x - 1, block.x, block.x + 1}) {
            for (const double y : {block.y - 1, block.y, block.y + 1}) {
                for (auto [at, end] = m_placesByBlock.equal_range({x, y}); at != end; ++at)
                    first = isNear(places[at->second].worst, fault) ? std::min(first, at->second) : first;
            }
        }
        if (first == places.size()) {
            places.push_back({.worst = fault, .min = fault.position, .max = fault.position});
            m_placesByBlock.emplace(std::pair(block.x, block.y), first);
        }
        Finding &place = places[first];
        place.spots.push_back(fault.spot);
        place.min = glm::min(place.min, fault.position);
        place.max = glm::max(place.max, fault.position);
    }

    std::vector<Finding> places;

private:
    bool isNear(const Fault &a, const Fault &b) const
    {
        return glm::distance(a.point, b.point) <= m_radius && std::abs(a.position.z - b.position.z) < m_story;
    }

    double m_radius;
    double m_story;
    std::multimap<std::pair<double, double>, size_t> m_placesByBlock;
};

/// Makes as few cuts as part every spot from the one above it.
std::vector<AuditFloor> floorsOf(const WalkableArea &area)
{
    std::vector<std::tuple<int, int, double>> stacked;
    stacked.reserve(area.footings.size());
    for (const Footing &footing : area.footings)
        stacked.emplace_back(footing.x, footing.y, footing.feet.z);
    std::sort(stacked.begin(), stacked.end());

    // The top of a ledge and its foot may share a square, but only a story has room between them.
    constexpr double leastStory = 200;
    constexpr double unevenness = 30;
    std::vector<std::pair<double, double>> gaps;
    for (size_t i = 1; i < stacked.size(); ++i) {
        const auto [x, y, upper] = stacked[i];
        const auto [lastX, lastY, lower] = stacked[i - 1];
        if (x == lastX && y == lastY && upper - lower >= leastStory)
            gaps.emplace_back(upper - unevenness, lower);
    }
    std::sort(gaps.begin(), gaps.end());
    std::vector<double> cuts;
    for (const auto &[top, bottom] : gaps) {
        if (cuts.empty() || cuts.back() <= bottom)
            cuts.push_back(top);
    }

    std::vector<AuditFloor> floors(cuts.size() + 1, {HUGE_VAL, -HUGE_VAL});
    for (const Footing &footing : area.footings) {
        AuditFloor &floor = floors[std::upper_bound(cuts.begin(), cuts.end(), footing.feet.z) - cuts.begin()];
        floor = {std::min(floor.lowest, footing.feet.z), std::max(floor.highest, footing.feet.z)};
    }
    std::erase_if(floors, [](const AuditFloor &floor) { return floor.lowest > floor.highest; });
    return floors;
}

} // namespace

std::vector<Shortfall> shortfallsOfWalk(const AuditScene &scene, const WalkableArea &area)
{
    std::vector<Shortfall> found;
    if (const std::optional<Shortfall> empty = shortfallOf(scene.scenery); empty && scene.scenery.level)
        found.push_back({empty->code, "the project " + empty->message});
    if (!area.complete)
        found.push_back({"stopped-early", "the search stopped at " + numberText(scene.settings.maxArea) +
                                              " m², so the floor beyond was not tried; raise audit.maxArea, or check "
                                              "the level's scale"});

    // About as far as a trial's run or its arm reaches.
    constexpr double reach = 300;
    size_t near = 0;
    double farthest = 0;
    for (const Footing &footing : area.footings) {
        near += levelLength(footing.feet - area.spot(footing.spot).feet) <= reach;
        farthest = std::max(farthest, levelLength(footing.feet - area.footings.front().feet));
    }
    if (2 * near < area.footings.size())
        found.push_back({"too-sparse", "at a spacing of " + numberText(scene.settings.spacing) + " cm, only " +
                                           std::to_string(100 * near / area.footings.size()) +
                                           "% of the floor is within 3 m of a spot; use 500 or less"});
    constexpr double leastWalk = 100;
    if (scene.scenery.level && area.complete && farthest < leastWalk)
        found.push_back({"no-floor", "the character cannot walk 1 m from the spawn; check the level's spawn, scale "
                                     "and up axis"});
    return found;
}

AuditReport makeAuditReport(AuditScene scene, WalkableArea area, FaultTally tally)
{
    std::sort(tally.faults.begin(), tally.faults.end(), [](const Fault &a, const Fault &b) {
        return std::tuple(familyOf(a), -a.severity, a.spot) < std::tuple(familyOf(b), -b.severity, b.spot);
    });
    PlaceFinder finder(scene.settings.placeRadius, 2 * scene.cameras->project.character.halfHeight);
    for (const Fault &fault : tally.faults)
        finder.add(fault);

    std::vector<size_t> squares(area.spots.size());
    for (const Footing &footing : area.footings)
        ++squares[footing.spot];
    for (Finding &place : finder.places) {
        size_t count = 0;
        for (const std::uint32_t spot : place.spots)
            count += squares[spot];
        place.area = area.squareMeters(count);
        place.score = place.worst.severity * std::sqrt(place.area);
    }
    std::sort(finder.places.begin(), finder.places.end(), [](const Finding &a, const Finding &b) {
        return std::tuple(a.worst.kind, -a.score, a.worst.spot, a.worst.mode) <
               std::tuple(b.worst.kind, -b.score, b.worst.spot, b.worst.mode);
    });
    std::vector<AuditFloor> floors = floorsOf(area);
    return {std::move(scene),       std::move(area),         std::move(floors),
            std::move(tally.views), std::move(tally.faults), std::move(finder.places)};
}

std::uint64_t AuditReport::samples() const
{
    return std::accumulate(views.begin(), views.end(), std::uint64_t(0));
}

size_t AuditReport::floorOf(std::uint32_t spot) const
{
    const double z = area.spot(spot).feet.z;
    return std::partition_point(floors.begin(), floors.end(),
                                [&](const AuditFloor &each) { return each.highest < z; }) -
           floors.begin();
}

size_t AuditReport::count(FaultKind kind) const
{
    return std::count_if(findings.begin(), findings.end(),
                         [&](const Finding &each) { return each.worst.kind == kind; });
}

size_t AuditReport::countNew(FaultKind kind) const
{
    return std::count_if(findings.begin(), findings.end(),
                         [&](const Finding &each) { return each.worst.kind == kind && !each.isKnown; });
}

std::optional<size_t> AuditReport::budget(FaultKind kind) const
{
    const AuditBudget &set = scene.settings.budget;
    const std::optional<int> allowed = std::array<std::optional<int>, faultKinds.size()>{
        set.clip, set.offscreen, set.collapsed, set.occluded, set.pop}[size_t(kind)];
    return allowed || mended ? std::optional<size_t>(allowed.value_or(0)) : std::nullopt;
}

std::vector<Shortfall> AuditReport::shortfalls() const
{
    std::vector<Shortfall> found = shortfallsOfWalk(scene, area);
    if (const double walked = area.squareMeters(area.footings.size()); 2 * walked < baselineArea)
        found.push_back({"less-floor", "the walk reached " + numberText(std::round(walked)) +
                                           " m², and the baseline's " + numberText(std::round(baselineArea)) +
                                           " m²; look for what shuts the character in, or make a new baseline"});
    if (samples() == 0) {
        found.push_back({"nothing-tried", "no mode was tried anywhere; check audit.modes, the default mode and the "
                                          "level's zones"});
        return found;
    }
    for (const Ref &mode : scene.settings.modes) {
        if (views[mode.index] == 0)
            found.push_back({"nothing-tried", "audit.modes asks for " + inQuotes(mode.name) + ", but " +
                                                  whyNotTried(scene, mode.index)});
    }
    return found;
}

bool AuditReport::passes() const
{
    return shortfalls().empty() &&
           std::none_of(faultKinds.begin(), faultKinds.end(), [&](FaultKind kind) { return isOverBudget(kind); });
}

std::string AuditReport::objectOf(const Finding &finding) const
{
    return finding.worst.object ? scene.scenery.level->mesh().objects[*finding.worst.object].name : "";
}

Take AuditReport::takeOf(const Finding &finding) const
{
    const Trial &trial = finding.worst.trial;
    const Footing &footing = area.spot(finding.worst.spot);
    Take take = trialTake(scene, footing, trial, trialPath(scene, footing, trial.heading));
    if (!trial.heading)
        take.duration = 1;
    return take;
}

} // namespace jibarm
