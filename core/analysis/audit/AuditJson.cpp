#include "analysis/audit/AuditJson.h"

#include "analysis/audit/AuditWords.h"
#include "analysis/audit/Cures.h"
#include "runtime/assets/Asset.h"
#include "runtime/fields/Pruned.h"
#include "runtime/takes/TakeFields.h"

namespace jibarm {

namespace {

Json roundedJson(double number)
{
    return numberJson(std::round(number * 1e4) / 1e4);
}

Json tripleJson(const Vec3 &v)
{
    return {roundedJson(v.x), roundedJson(v.y), roundedJson(v.z)};
}

Json findingJson(const AuditReport &report, size_t index)
{
    const Finding &finding = report.findings[index];
    const Fault &fault = finding.worst;
    Json json{{"kind", faultName(fault.kind)},
              {"position", tripleJson(fault.position)},
              {"rotation", tripleJson({fault.trial.pitch, fault.trial.yaw, 0})},
              {"mode", report.modeOf(finding)},
              {"modes", report.modesOf(finding)},
              {"objects", report.objectsOf(finding)},
              {"object", fault.object ? Json(report.objectOf(finding)) : Json()},
              {"message", describeFinding(report, finding)},
              {"new", !finding.isKnown},
              {"worse", finding.isWorse},
              {"slight", fault.grade != FaultGrade::Firm},
              {"severity", roundedJson(fault.severity)},
              {"score", roundedJson(finding.score)},
              {"area", roundedJson(finding.area)},
              {"floor", report.floorOf(fault.spot) + 1},
              {"min", tripleJson(finding.min)},
              {"max", tripleJson(finding.max)},
              {"time", roundedJson(fault.time)}};
    if (fault.role >= 0)
        json["role"] = report.scene.cameras->symbols.name(NameKind::Role, fault.role);
    if (finding.accepted)
        json["accepted"] = report.scene.settings.accepted[*finding.accepted].note;
    if (finding.cures) {
        json["suggestions"] = Json::array();
        for (const Cure &cure : *finding.cures)
            json["suggestions"].push_back({{"message", describeCure(cure)},
                                           {"area", roundedJson(cure.area)},
                                           {"severity", roundedJson(cure.severity)},
                                           {"checkedArea", roundedJson(cure.checkedArea)},
                                           {"add", cureFields(cure, report.scene.cameras->symbols, index + 1)}});
    }
    json["take"] = findingTake(report, index);
    return json;
}

Json shortfallJson(const Shortfall &shortfall, const std::string &projectFile)
{
    return {{"file", projectFile},         {"line", 1}, {"column", 1}, {"severity", "error"}, {"code", shortfall.code},
            {"message", shortfall.message}};
}

/// The same for two runs only when they would find the same.
std::string fingerprintOf(const AuditScene &scene, const WalkableArea &area)
{
    std::uint64_t hash = 0xcbf29ce484222325;
    const auto mix = [&](const void *data, size_t size) {
        for (const unsigned char byte : std::span(static_cast<const unsigned char *>(data), size))
            hash = (hash ^ byte) * 0x100000001b3;
    };
    const Json options{JIBARM_VERSION, scene.scenery.levelId, scene.aspect, scene.settings.spacing,
                       area.footings.size()};
    const std::string text = options.dump() + auditedSettings(*scene.cameras);
    mix(text.data(), text.size());
    if (scene.scenery.level) {
        const LevelMesh &mesh = scene.scenery.level->mesh();
        mix(mesh.vertices.data(), mesh.vertices.size() * sizeof(Vec3));
        mix(mesh.triangles.data(), mesh.triangles.size() * sizeof(Face));
        for (const LevelObject &object : mesh.objects)
            mix(&object.mark, sizeof object.mark);
    }
    return std::to_string(hash);
}

Json faultJson(const Fault &fault)
{
    const Trial &trial = fault.trial;
    return {fault.spot,    int(fault.kind),  fault.mode,       trial.variant,
            trial.forced,  trial.pitch,      trial.yaw,        trial.heading ? Json(*trial.heading) : Json(),
            fault.time,    fault.position.x, fault.position.y, fault.position.z,
            fault.point.x, fault.point.y,    fault.point.z,    fault.object ? Json(*fault.object) : Json(),
            fault.amount,  fault.severity,   int(fault.grade)};
}

template <typename T>
std::optional<T> optionalOf(const Json &json)
{
    return json.is_null() ? std::nullopt : std::optional(json.get<T>());
}

Fault faultOf(const Json &row)
{
    const auto number = [&](size_t at) { return row.at(at).get<double>(); };
    const auto whole = [&](size_t at) { return int(std::clamp(number(at), -2.0, 2e9)); };
    return {std::uint32_t(whole(0)),
            FaultKind(whole(1)),
            whole(2),
            {whole(3), whole(4), number(5), number(6), optionalOf<double>(row.at(7))},
            number(8),
            {number(9), number(10), number(11)},
            row.at(15).is_null() ? std::nullopt : std::optional(ObjectId(whole(15))),
            {number(12), number(13), number(14)},
            number(16),
            number(17),
            FaultGrade(std::clamp(whole(18), 0, int(FaultGrade::Firm)))};
}

} // namespace

Json findingTakeFields(const AuditReport &report, const Finding &finding)
{
    Json fields = pruned(writeSettings(report.takeOf(finding)), Table<Take>::shape());
    fields.erase("id");
    return fields;
}

Json findingTake(const AuditReport &report, size_t index)
{
    Json take = assetHeader(AssetKind::Take, "audit_" + std::to_string(index + 1));
    take.update(findingTakeFields(report, report.findings[index]));
    return take;
}

Json auditJson(const AuditReport &report, const std::string &projectFile)
{
    const WalkableArea &area = report.area;
    const std::vector<Shortfall> shortfalls = report.shortfalls();
    Json json{{"samples", report.samples()},
              {"spots", area.spots.size()},
              {"spacing", numberJson(report.scene.settings.spacing)},
              {"area", roundedJson(area.squareMeters(area.footings.size()))},
              {"complete", shortfalls.empty()},
              {"passed", report.passes()},
              {"floors", Json::array()},
              {"modes", Json::object()},
              {"findings", Json::array()}};
    if (const Sequence *sequence = report.scene.staged()) {
        const Stagings &stagings = report.stagings;
        const auto [first, alternative, pulledIn] = stagings.shots;
        json["sequence"] = sequence->id;
        json["stagings"] = {{"tried", stagings.tried},
                            {"worked", stagings.worked},
                            {"share", numberJson(stagings.share())},
                            {"shots", {{"first", first}, {"alternative", alternative}, {"pulledIn", pulledIn}}},
                            {"blends", stagings.blends},
                            {"cutBlends", stagings.cutBlends}};
    }
    for (const AuditFloor &floor : report.floors)
        json["floors"].push_back({{"min", roundedJson(floor.lowest)}, {"max", roundedJson(floor.highest)}});
    for (size_t mode = 0; mode < report.views.size(); ++mode)
        json["modes"][report.scene.cameras->modes[mode].id] = report.views[mode];
    for (size_t index = 0; index < report.findings.size(); ++index)
        json["findings"].push_back(findingJson(report, index));
    for (const Shortfall &shortfall : shortfalls)
        json["diagnostics"].push_back(shortfallJson(shortfall, projectFile));
    return json;
}

std::string auditedSettings(const CameraSet &cameras)
{
    AuditSettings audit = cameras.project.audit;
    audit.accepted.clear();
    const Json settings{assetsOf(cameras), writeSettings(audit), writeSettings(cameras.project.budgets)};
    return settings.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json shardReport(const AuditReport &report, const AuditShard &shard, const std::string &projectFile)
{
    // A shard sees only parts of places, so the merge passes judgment.
    Json json = auditJson(report, projectFile);
    json["complete"] = json["passed"] = false;
    json.erase("diagnostics");
    for (const Shortfall &shortfall : shortfallsOfWalk(report.scene, report.area))
        json["diagnostics"].push_back(shortfallJson(shortfall, projectFile));
    json["shard"] = shardJson(report, shard);
    return json;
}

Json shardJson(const AuditReport &report, const AuditShard &shard)
{
    Json faults = Json::array();
    for (const Fault &fault : report.faults)
        faults.push_back(faultJson(fault));
    return {{"number", shard.number},
            {"count", shard.count},
            {"fingerprint", fingerprintOf(report.scene, report.area)},
            {"views", report.views},
            {"faults", std::move(faults)}};
}

ShardMerge::ShardMerge(const AuditScene &scene, const WalkableArea &area)
    : m_scene(scene), m_area(area), m_fingerprint(fingerprintOf(scene, area))
{}

std::string ShardMerge::add(const Json &report)
{
    const Json *json = memberOf(report, "shard");
    if (!json)
        return "this is not a shard's report; make each with --shard I/N";
    if (textMember(*json, "fingerprint") != m_fingerprint)
        return "this shard was made from other assets, another level, other options or another version of jibarm";
    constexpr const char *damaged = "this shard's report is damaged; make it again";
    try {
        const auto count = json->at("count").get<double>();
        const auto number = json->at("number").get<double>();
        if (!(number >= 1 && number <= count && count <= AuditShard::most))
            return damaged;
        const AuditShard shard{int(number), int(count)};
        if (m_added.empty())
            m_added.resize(shard.count);
        if (m_added.size() != size_t(shard.count))
            return "this is one of " + std::to_string(shard.count) + " shards, but the first is one of " +
                   std::to_string(m_added.size());
        if (m_added[shard.number - 1])
            return "shard " + std::to_string(shard.number) + " is given twice";

        FaultTally part;
        for (const Json &views : json->at("views")) {
            if (!views.is_number_unsigned())
                return damaged;
            part.views.push_back(views.get<std::uint64_t>());
        }
        for (const Json &row : json->at("faults"))
            part.faults.push_back(faultOf(row));
        if (part.views.size() != m_scene.cameras->modes.size() ||
            !std::all_of(part.faults.begin(), part.faults.end(),
                         [&](const Fault &fault) { return isPossible(fault, shard); }))
            return damaged;
        m_added[shard.number - 1] = true;
        m_tally.add(part);
    } catch (const Json::exception &) {
        return damaged;
    }
    return {};
}

std::string ShardMerge::missing() const
{
    const auto absent = std::find(m_added.begin(), m_added.end(), false);
    if (absent == m_added.end())
        return {};
    return "shard " + std::to_string(absent - m_added.begin() + 1) + " of " + std::to_string(m_added.size()) +
           " is missing";
}

bool ShardMerge::isPossible(const Fault &fault, const AuditShard &shard) const
{
    const std::shared_ptr<const Level> &level = m_scene.scenery.level;
    const size_t modes = m_scene.cameras->modes.size();
    return fault.spot < m_area.spots.size() && shard.holds(fault.spot) && size_t(fault.kind) < faultKinds.size() &&
           size_t(fault.mode) < modes && size_t(fault.trial.forced) + 1 <= modes &&
           size_t(fault.trial.variant) + 1 <= m_scene.settings.variants.size() &&
           (!fault.object || (level && *fault.object < level->mesh().objects.size())) && isSane(fault.position) &&
           isSane(fault.point) && isSane(fault.trial.heading.value_or(0)) && fault.severity == saturate(fault.severity);
}

} // namespace jibarm
