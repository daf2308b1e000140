#include "analysis/audit/Cures.h"

#include "analysis/audit/Trials.h"
#include "runtime/fields/Pruned.h"
#include "runtime/fields/Tables.h"

#include <set>

namespace jibarm {

namespace {

constexpr double surroundings = 300;

AlignedBox widened(const AlignedBox &box, const Vec3 &margin)
{
    return {box.low - margin, box.high + margin};
}

AlignedBox boundsOfObject(const LevelMesh &mesh, ObjectId object)
{
    AlignedBox box{Vec3(HUGE_VAL), Vec3(-HUGE_VAL)};
    for (const Surface &surface : mesh.objects[object].surfaces) {
        for (const Face &face : std::span(mesh.triangles).subspan(surface.firstTriangle, surface.triangleCount))
            box = box.with(mesh.vertices[face[0]]).with(mesh.vertices[face[1]]).with(mesh.vertices[face[2]]);
    }
    return box;
}

/// A post, a trunk or a railing.
bool isThin(const AlignedBox &box)
{
    const Vec3 size = box.high - box.low;
    return std::max(size.x, size.y) <= 70 || (std::min(size.x, size.y) <= 15 && size.z <= 130);
}

Zone zoneOver(const AlignedBox &box)
{
    const Vec3 low = glm::floor(box.low / 10.0) * 10.0;
    const Vec3 high = glm::ceil(box.high / 10.0) * 10.0;
    return {.position = (low + high) / 2.0 + 0.0, .size = high - low};
}

/// A mark goes by name, so all that share the name must be thin.
std::vector<Cure> passingThrough(const AuditReport &report, const Finding &finding)
{
    const Level &level = *report.scene.scenery.level;
    std::vector<std::string> names = report.objectsOf(finding);
    std::erase_if(names, [&](const std::string &name) {
        const std::vector<ObjectId> named = level.objectsMatching(name);
        return name.empty() || !std::ranges::all_of(named, [&](ObjectId object) {
                   return isThin(boundsOfObject(level.mesh(), object));
               });
    });
    return names.empty() ? std::vector<Cure>() : std::vector{Cure{names}};
}

/// From the gentlest on. A shorter arm than the last would fade the subject.
std::vector<Cure> comingCloser(const Finding &finding)
{
    std::vector<Cure> cures;
    for (const double arm : {0, 250, 200, 160, 130, 100, 85}) {
        for (const double height : {0, -30, -60, -85}) {
            cures.push_back({.zone = zoneOver(widened({finding.min, finding.max}, Vec3(100)))});
            cures.back().zone.adjust = {arm, height};
        }
    }
    cures.erase(cures.begin());
    std::ranges::stable_sort(cures, {}, [](const Cure &cure) {
        const Adjustment &adjust = cure.zone.adjust;
        return -adjust.height - (adjust.longestArm > 0 ? adjust.longestArm : 300) / 2;
    });
    return cures;
}

/// One smooth face over the whole row that the place's objects belong to.
std::vector<Cure> blocking(const AuditReport &report, const Finding &finding)
{
    constexpr double longest = 5000;
    const LevelMesh &mesh = report.scene.scenery.level->mesh();
    std::vector<AlignedBox> others;
    for (const Finding &other : report.findings) {
        for (const ObjectId object : other.worst.kind == finding.worst.kind ? other.objects : std::vector<ObjectId>())
            others.push_back(boundsOfObject(mesh, object));
    }
    if (!finding.worst.object || finding.worst.kind == FaultKind::Collapsed)
        return {};
    AlignedBox row = boundsOfObject(mesh, *finding.worst.object);
    const auto joins = [&](const AlignedBox &other) {
        const Vec3 size = row.with(other.low).with(other.high).high - row.with(other.low).with(other.high).low;
        return widened(row, Vec3(surroundings)).meets(other) && std::min(size.x, size.y) < surroundings &&
               std::max(size.x, size.y) < longest;
    };
    for (auto next = others.begin(); (next = std::ranges::find_if(others, joins)) != others.end(); others.erase(next))
        row = row.with(next->low).with(next->high);
    Cure cure{.zone = zoneOver(row)};
    cure.zone.blocks = true;
    return std::min(cure.zone.size.x, cure.zone.size.y) < surroundings + 20 ? std::vector{cure} : std::vector<Cure>();
}

class CureTrial
{
public:
    CureTrial(const AuditReport &report, const Finding &finding, AuditMemory &memory, int threads)
        : m_report(report), m_finding(finding), m_memory{.clips = memory.clips}, m_threads(threads)
    {
        if (!m_memory.clips)
            m_memory.clips = memory.clips = std::make_shared<const ClipCheck>(report.scene.scenery.level);
        for (const Fault &fault : report.faults) {
            if (fault.grade != FaultGrade::Ordinary)
                m_before.emplace(fault.spot, fault.kind);
        }
    }

    /// Fills in the cure's figures. The cheapest question comes first, as most cures fail it.
    bool helps(Cure &cure)
    {
        const AuditScene scene = withCure(m_report.scene, cure);
        const auto remains = [&](const Fault &fault) {
            return fault.kind == m_finding.worst.kind && fault.grade != FaultGrade::Ordinary;
        };
        if (std::ranges::any_of(faultsAt(scene, {m_finding.worst.spot}), remains))
            return false;
        const std::vector<Fault> faults = faultsAt(scene, m_finding.spots);
        std::set<std::uint32_t> left;
        for (const Fault &fault : std::ranges::any_of(faults, remains) ? faults : std::vector<Fault>()) {
            if (fault.kind == m_finding.worst.kind) {
                left.insert(fault.spot);
                cure.severity = std::max(cure.severity, fault.severity);
            }
        }
        cure.area = m_report.areaOf(std::vector(left.begin(), left.end()));
        if (2 * cure.area > m_finding.area)
            return false;
        const std::vector<std::uint32_t> around = spotsAround(cure);
        cure.checkedArea = m_report.areaOf(around);
        return std::ranges::none_of(faultsAt(scene, around), [&](const Fault &fault) {
            return fault.grade != FaultGrade::Ordinary && !m_before.contains({fault.spot, fault.kind});
        });
    }

private:
    std::vector<Fault> faultsAt(const AuditScene &scene, const std::vector<std::uint32_t> &spots)
    {
        AuditProgress unwatched;
        return trySpots(scene, m_report.area, spots, m_memory, unwatched, m_threads).faults;
    }

    std::vector<std::uint32_t> spotsAround(const Cure &cure) const
    {
        AlignedBox box{m_finding.min, m_finding.max};
        if (cure.ignored.empty())
            box = box.with(cure.zone.position - cure.zone.size / 2.0).with(cure.zone.position + cure.zone.size / 2.0);
        box = widened(box, {surroundings, surroundings, 2 * m_report.scene.cameras->project.character.halfHeight});
        std::vector<std::uint32_t> spots = spotsOf(m_report.area);
        std::erase_if(spots, [&](std::uint32_t spot) {
            return !box.meets({m_report.area.spot(spot).feet, m_report.area.spot(spot).feet});
        });
        return spots;
    }

    const AuditReport &m_report;
    const Finding &m_finding;
    AuditMemory m_memory;
    int m_threads;
    std::set<std::pair<std::uint32_t, FaultKind>> m_before;
};

} // namespace

std::vector<Cure> findCures(const AuditReport &report, const Finding &finding, AuditMemory &memory,
                            const std::function<bool()> &isCanceled, int threads)
{
    std::vector<Cure> found;
    // Without the guard a view clips, and a mode faces away, wherever it is. Those are for the settings to mend.
    if (!report.scene.scenery.level || report.scene.staged() || finding.worst.kind < FaultKind::Collapsed)
        return found;
    CureTrial trial(report, finding, memory, threads);
    for (std::vector<Cure> ofOneKind :
         {passingThrough(report, finding), comingCloser(finding), blocking(report, finding)}) {
        std::optional<Cure> best;
        for (Cure &cure : ofOneKind) {
            if (!(isCanceled && isCanceled()) && !(best && best->area == 0) && trial.helps(cure) &&
                (!best || cure.area < best->area))
                best = cure;
        }
        if (best)
            found.push_back(*best);
    }
    std::ranges::stable_sort(found, {}, &Cure::area);
    return found;
}

AuditScene withCure(AuditScene scene, const Cure &cure)
{
    if (!cure.ignored.empty()) {
        std::vector<std::string> all = scene.ignored ? *scene.ignored : std::vector<std::string>();
        all.insert(all.end(), cure.ignored.begin(), cure.ignored.end());
        scene.ignored = std::make_shared<const std::vector<std::string>>(std::move(all));
        return scene;
    }
    const auto cameras = std::make_shared<CameraSet>(*scene.cameras);
    if (cameras->findLevel(scene.scenery.levelId) < 0)
        cameras->levels.push_back({.id = cameras->project.level.id.name});
    LevelLayout &level = cameras->levels[cameras->findLevel(scene.scenery.levelId)];
    const std::string name = cureFields(cure, cameras->symbols)["zones"].begin().key();
    cameras->symbols.declare(NameKind::Zone, name);
    level.zones.push_back({{name, cameras->symbols.find(NameKind::Zone, name)}, cure.zone});
    level.hasBlockers = level.hasBlockers || cure.zone.blocks;
    scene.cameras = cameras;
    return scene;
}

Json cureFields(const Cure &cure, const Symbols &symbols, size_t firstNumber)
{
    Json fields;
    for (const std::string &name : cure.ignored)
        fields["marks"].push_back({{"pattern", name}, {"mark", "ignored"}});
    for (size_t number = firstNumber; fields.is_null(); ++number) {
        if (const std::string name = (cure.zone.blocks ? "blocker_" : "tight_") + std::to_string(number);
            symbols.find(NameKind::Zone, name) < 0)
            fields["zones"][name] = pruned(writeSettings(cure.zone), Table<Zone>::shape());
    }
    return fields;
}

} // namespace jibarm
