#include "analysis/audit/KnownPlaces.h"

#include "analysis/audit/BoxTree.h"
#include "runtime/fields/Codec.h"
#include "runtime/support/Text.h"

#include <set>

namespace jibarm {

namespace {

struct Comparison
{
    std::vector<size_t> met; ///< The known places of its kind that the finding touches.
    bool isWorse = false;
};

/// Only a firm fault can make a place worse: a slight one comes and goes with any edit.
class PlaceComparer
{
public:
    PlaceComparer(const AuditReport &report, std::span<const AcceptedPlace> known, double spacing)
        : m_report(report), m_known(known),
          m_margin(Vec2(1.5 * spacing), report.scene.cameras->project.character.halfHeight),
          m_firm(report.findings.size())
    {
        for (const Fault &fault : report.faults) {
            if (fault.grade == FaultGrade::Firm)
                m_firm[fault.place].push_back(&fault);
        }
    }

    Comparison compare(const Finding &finding) const
    {
        constexpr double clearlyMore = 0.3;
        Comparison result;
        double severity = 0;
        for (size_t i = 0; i < m_known.size(); ++i) {
            if (m_known[i].kind == finding.worst.kind && boundsOf(i).meets({finding.min, finding.max})) {
                result.met.push_back(i);
                severity = std::max(severity, m_known[i].severity.value_or(1));
            }
        }
        std::set<std::uint32_t> beyond;
        for (const Fault *fault : m_firm[finding.worst.place]) {
            if (std::ranges::none_of(result.met, [&](size_t i) {
                    return boundsOf(i).meets({fault->position, fault->position});
                }))
                beyond.insert(fault->spot);
            result.isWorse =
                result.isWorse || fault->severity > severity + clearlyMore ||
                std::ranges::none_of(result.met, [&](size_t i) { return allowsObject(m_known[i], *fault); });
        }
        const size_t allowed =
            finding.worst.kind < FaultKind::Collapsed ? 0 : std::max<size_t>(2, finding.spots.size() / 4);
        result.isWorse = result.isWorse || beyond.size() > allowed;
        return result;
    }

private:
    AlignedBox boundsOf(size_t i) const
    {
        const AcceptedPlace &place = m_known[i];
        return {glm::min(place.min, place.max) - m_margin, glm::max(place.min, place.max) + m_margin};
    }

    /// The walls and the roof of a passage collapse the arm together, so there any of them may get the blame.
    bool allowsObject(const AcceptedPlace &place, const Fault &fault) const
    {
        // Quoting mends a name that is not UTF-8, as writing it down did.
        const auto isBlamed = [&](const std::string &name) {
            return inQuotes(name) == inQuotes(m_report.scene.scenery.level->mesh().objects[*fault.object].name);
        };
        return fault.kind == FaultKind::Collapsed || !fault.object || place.objects.empty() ||
               std::ranges::any_of(place.objects, isBlamed);
    }

    const AuditReport &m_report;
    std::span<const AcceptedPlace> m_known;
    Vec3 m_margin;
    std::vector<std::vector<const Fault *>> m_firm; ///< By place.
};

std::optional<Vec3> tripleOf(const Json *json)
{
    const bool isTriple = json && json->is_array() && json->size() == 3 &&
                          std::all_of(json->begin(), json->end(), [](const Json &item) { return item.is_number(); });
    return isTriple ? std::optional(Vec3((*json)[0].get<double>(), (*json)[1].get<double>(), (*json)[2].get<double>()))
                    : std::nullopt;
}

std::optional<double> numberAt(const Json &json, const char *key)
{
    const Json *member = memberOf(json, key);
    return member && member->is_number() ? std::optional(member->get<double>()) : std::nullopt;
}

/// The project's own level has no name, or that of its asset.
std::string levelNamed(const AuditScene &scene, const std::string &id)
{
    return id.empty() ? scene.cameras->project.level.id.name : id;
}

} // namespace

std::string applyBaseline(AuditReport &report, const Json &baseline)
{
    const Json *list = memberOf(baseline, "findings");
    if (!list || !list->is_array())
        return R"(this is not an audit's report: it needs a list of "findings", as --format json gives)";
    const Sequence *sequence = report.scene.staged();
    if (const std::string audited(textMember(baseline, "sequence")); audited != (sequence ? sequence->id : ""))
        return "this is an audit of " + (audited.empty() ? "the modes" : "the sequence " + inQuotes(audited)) +
               ", so it is no baseline for this one";
    const AuditSettings &settings = report.scene.settings;
    std::vector<AcceptedPlace> known;
    std::vector<Json> knownModes;
    for (const Json &old : *list) {
        const auto kind = std::ranges::find(faultNames, lowered(textMember(old, "kind")));
        const std::optional<Vec3> position = tripleOf(memberOf(old, "position"));
        if (!position || kind == faultNames.end())
            return "findings[" + std::to_string(known.size()) +
                   R"(] needs a "kind" that an audit finds, and a "position" of three numbers)";
        const Vec3 around(Vec2(settings.placeRadius - 1.5 * settings.spacing), 0);
        AcceptedPlace &place = known.emplace_back(
            AcceptedPlace{.kind = FaultKind(kind - faultNames.begin()),
                          .min = tripleOf(memberOf(old, "min")).value_or(*position - glm::max(around, 0.0)),
                          .max = tripleOf(memberOf(old, "max")).value_or(*position + glm::max(around, 0.0)),
                          .severity = numberAt(old, "severity")});
        for (const Json &name : old.contains("objects") ? old["objects"] : old.value("object", Json())) {
            if (name.is_string())
                place.objects.push_back(name);
        }
        knownModes.push_back(old.contains("modes") ? old["modes"] : old.value("mode", Json()));
    }

    const PlaceComparer comparer(report, known, std::max(settings.spacing, numberAt(baseline, "spacing").value_or(0)));
    std::set<size_t> remaining;
    for (Finding &finding : report.findings) {
        Comparison found = comparer.compare(finding);
        // A clip or a lost subject is a fault of the mode, wherever it shows.
        for (const std::string &mode :
             finding.worst.kind < FaultKind::Collapsed ? report.modesOf(finding) : std::vector<std::string>()) {
            const auto lists = [&](size_t i) {
                return std::find(knownModes[i].begin(), knownModes[i].end(), mode) != knownModes[i].end();
            };
            found.isWorse = found.isWorse || std::ranges::none_of(found.met, lists);
        }
        remaining.insert(found.met.begin(), found.met.end());
        finding.isKnown = !found.isWorse;
        finding.isWorse = found.isWorse && (finding.isWorse || !found.met.empty());
    }
    report.baselineArea = numberAt(baseline, "area").value_or(0);
    report.remaining = remaining.size();
    report.mended = known.size() - remaining.size();
    return {};
}

void applyAccepted(AuditReport &report)
{
    const AuditScene &scene = report.scene;
    // A tight corner that the player's camera may have says nothing of a sequence there.
    if (scene.staged())
        return;
    std::vector<AcceptedPlace> here;
    std::vector<size_t> indices;
    for (size_t i = 0; i < scene.settings.accepted.size(); ++i) {
        if (levelNamed(scene, scene.settings.accepted[i].level.name) == levelNamed(scene, scene.scenery.levelId)) {
            here.push_back(scene.settings.accepted[i]);
            indices.push_back(i);
        }
    }
    const PlaceComparer comparer(report, here, scene.settings.spacing);
    for (Finding &finding : report.findings) {
        const Comparison found = comparer.compare(finding);
        const auto distanceOf = [&](size_t i) {
            return glm::distance(here[i].min + here[i].max, finding.min + finding.max);
        };
        finding.isWorse = found.isWorse && !found.met.empty();
        finding.accepted = found.met.empty() || found.isWorse
                               ? std::nullopt
                               : std::optional(indices[std::ranges::min(found.met, {}, distanceOf)]);
    }
}

AcceptedPlace acceptanceOf(const AuditReport &report, const Finding &finding, const std::string &note)
{
    return {note,
            {levelNamed(report.scene, report.scene.scenery.levelId)},
            finding.worst.kind,
            glm::round(finding.min) + 0.0,
            glm::round(finding.max) + 0.0,
            finding.worst.kind == FaultKind::Collapsed ? std::vector<std::string>() : report.objectsOf(finding),
            std::round(finding.worst.severity * 100) / 100};
}

} // namespace jibarm
