#include "analysis/audit/AuditReport.h"

#include "analysis/audit/KnownPlaces.h"
#include "analysis/audit/SequenceTake.h"
#include "analysis/audit/SpotJudge.h"
#include "analysis/audit/Trials.h"
#include "runtime/support/Text.h"

#include <map>
#include <numeric>

namespace jibarm {

namespace {

template <typename T>
void addOnce(std::vector<T> &list, const T &item)
{
    if (std::ranges::find(list, item) == list.end())
        list.push_back(item);
}

/// Each fault, from the worst down, joins the first place of its kind that is near or else founds one.
class PlaceFinder
{
public:
    explicit PlaceFinder(const AuditScene &scene)
        : m_radius(scene.settings.placeRadius), m_rim(stepOutOfCorner(scene.settings) + scene.settings.spacing / 2),
          m_story(2 * scene.cameras->project.character.halfHeight)
    {}

    void add(Fault &fault)
    {
        if (!places.empty() && places.back().worst.kind != fault.kind)
            m_placesByBlock.clear();
        const Vec2 block = glm::floor(Vec2(fault.point) / (m_radius + m_rim));
        size_t first = places.size();
        for (const double x : {block.x - 1, block.x, block.x + 1}) {
            for (const double y : {block.y - 1, block.y, block.y + 1}) {
                for (auto [at, end] = m_placesByBlock.equal_range({x, y}); at != end; ++at)
                    first = isNear(at->second, fault) ? std::min(first, at->second) : first;
            }
        }
        const bool isRim = fault.grade == FaultGrade::Ordinary;
        fault.place = isRim && first == places.size() ? -1 : int(first);
        if (fault.place < 0)
            return;
        if (first == places.size()) {
            places.push_back({.worst = fault, .min = fault.position, .max = fault.position});
            m_cores.emplace_back();
            m_placesByBlock.emplace(std::pair(block.x, block.y), first);
        }
        Finding &place = places[first];
        addOnce(place.spots, fault.spot);
        place.min = glm::min(place.min, fault.position);
        place.max = glm::max(place.max, fault.position);
        if (isRim)
            return;
        m_cores[first] = {place.min, place.max};
        addOnce(place.modes, fault.mode);
        if (fault.object)
            addOnce(place.objects, *fault.object);
    }

    std::vector<Finding> places;

private:
    bool isNear(size_t place, const Fault &fault) const
    {
        const Fault &worst = places[place].worst;
        const Vec3 nearest = glm::clamp(fault.position, m_cores[place].low, m_cores[place].high);
        const bool isClose = fault.grade == FaultGrade::Ordinary ? glm::distance(nearest, fault.position) <= m_rim
                                                                 : glm::distance(worst.point, fault.point) <= m_radius;
        return isClose && std::abs(worst.position.z - fault.position.z) < m_story;
    }

    double m_radius;
    double m_rim;
    double m_story;
    std::vector<AlignedBox> m_cores; ///< Each place without its rim.
    std::multimap<std::pair<double, double>, size_t> m_placesByBlock;
};

/// What a player would notice: losing sight or a jump more than a close view, and the usual camera more than one
/// that gameplay asks for now and then.
double scoreOf(const Finding &place, bool isInUsualMode)
{
    const Fault &worst = place.worst;
    return worst.severity * std::sqrt(place.area) * (worst.kind == FaultKind::Collapsed ? 1 : 2) *
           (worst.grade == FaultGrade::Firm ? 1 : 0.3) * (isInUsualMode ? 1 : 0.5);
}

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
    std::ranges::sort(tally.faults, {}, [](const Fault &fault) {
        return std::tuple(fault.kind, -int(fault.grade), -fault.severity, fault.trial.forced, fault.spot, fault.mode,
                          fault.trial.variant, fault.time);
    });
    PlaceFinder finder(scene);
    std::set<int> inUsualMode;
    for (Fault &fault : tally.faults) {
        finder.add(fault);
        if (fault.trial.forced < 0 && fault.grade != FaultGrade::Ordinary)
            inUsualMode.insert(fault.place);
    }
    std::vector<AuditFloor> floors = floorsOf(area);
    AuditReport report{std::move(scene), std::move(area), std::move(floors), std::move(tally.views),
                       std::move(tally.faults)};
    report.stagings = tally.stagings;
    report.squares.resize(report.area.spots.size());
    for (const Footing &footing : report.area.footings)
        ++report.squares[footing.spot];
    report.findings = std::move(finder.places);
    for (Finding &place : report.findings) {
        place.area = report.areaOf(place.spots);
        place.score = scoreOf(place, inUsualMode.contains(place.worst.place));
    }
    std::ranges::sort(report.findings, {}, [](const Finding &place) {
        return std::tuple(std::min(place.worst.kind, FaultKind::Collapsed), -place.score, place.worst.place);
    });
    std::vector<int> ranks(report.findings.size());
    for (size_t rank = 0; rank < ranks.size(); ++rank)
        ranks[std::exchange(report.findings[rank].worst.place, int(rank))] = int(rank);
    for (Fault &fault : report.faults)
        fault.place = fault.place < 0 ? -1 : ranks[fault.place];
    applyAccepted(report);
    return report;
}

double AuditReport::areaOf(std::span<const std::uint32_t> spots) const
{
    size_t count = 0;
    for (const std::uint32_t spot : spots)
        count += squares[spot];
    return area.squareMeters(count);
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
                         [&](const Finding &each) { return each.worst.kind == kind && each.counts(); });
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
    if (const Sequence *sequence = scene.staged()) {
        if (stagings.tried == 0)
            found.push_back({"nothing-tried", "the stand-ins of " + inQuotes(sequence->id) +
                                                  " have room nowhere; check its roles' positions and heights"});
        return found;
    }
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

std::vector<std::string> AuditReport::modesOf(const Finding &finding) const
{
    std::vector<std::string> names;
    names.reserve(finding.modes.size());
    for (const int mode : finding.modes)
        names.push_back(scene.cameras->modes[mode].id);
    return names;
}

std::vector<std::string> AuditReport::objectsOf(const Finding &finding) const
{
    std::vector<std::string> names;
    for (const ObjectId object : finding.objects)
        addOnce(names, scene.scenery.level->mesh().objects[object].name);
    return names;
}

std::string AuditReport::objectOf(const Finding &finding) const
{
    return finding.worst.object ? scene.scenery.level->mesh().objects[*finding.worst.object].name : "";
}

Take AuditReport::takeOf(const Finding &finding) const
{
    const Trial &trial = finding.worst.trial;
    const Footing &footing = area.spot(finding.worst.spot);
    if (scene.staged())
        return sequenceTake(scene, footing, trial.yaw);
    Take take = trialTake(scene, footing, trial, trialPath(scene, footing, trial.heading));
    if (!trial.heading)
        take.duration = 1;
    return take;
}

} // namespace jibarm
