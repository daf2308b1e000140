#include "analysis/audit/AuditWords.h"

#include "analysis/audit/Cures.h"
#include "analysis/audit/Trials.h"
#include "analysis/metrics/MoveWords.h"
#include "runtime/fields/Codec.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

std::string amountOf(std::uint64_t count, const std::string &noun)
{
    std::string digits = std::to_string(count);
    for (size_t end = digits.size(); end > 3; end -= 3)
        digits.insert(end - 3, 1, ',');
    return digits + " " + noun + (count == 1 || noun == "m²" ? "" : "s");
}

std::string wholeText(double number)
{
    return numberText(std::round(number) + 0.0);
}

std::string describeFault(const Fault &fault)
{
    switch (fault.kind) {
    case FaultKind::Clip:
        return fault.amount > 0 ? "the eye is behind it" : "the near plane cuts it";
    case FaultKind::Offscreen:
        return "it faces away from the subject";
    case FaultKind::Collapsed:
        return "too close in " + wholeText(100 * fault.severity) + "% of views";
    case FaultKind::Occluded:
        return fault.trial.heading ? "it hides the subject for " + roundedText(fault.amount) + " s"
                                   : "it hides the subject";
    case FaultKind::Pop:
        break;
    }
    return "the view jumps " + wholeText(fault.amount) + " cm";
}

std::string describeStagedFault(const Fault &fault, const Symbols &symbols)
{
    const std::string head = fault.role < 0 ? "" : "the head of " + inQuotes(symbols.name(NameKind::Role, fault.role));
    const std::string what = fault.kind == FaultKind::Clip        ? describeFault(fault)
                             : fault.kind == FaultKind::Offscreen ? head + " is out of the picture"
                             : fault.kind == FaultKind::Collapsed
                                 ? "the eye is pushed up to " + head
                                 : (fault.object ? "it" : "an actor") + (" hides " + head);
    return what + " at " + wholeText(100 * fault.severity) + "% of headings";
}

std::string describeStagings(const Sequence &sequence, const Stagings &stagings)
{
    if (stagings.tried == 0)
        return {};
    // Rounded down, so that 100% means all.
    const auto percent = [](size_t part, size_t whole) {
        return numberText(std::floor(1000.0 * double(part) / double(std::max<size_t>(whole, 1))) / 10) + "%";
    };
    const auto [first, alternative, pulledIn] = stagings.shots;
    const size_t shots = first + alternative + pulledIn;
    return "The sequence " + inQuotes(sequence.id) + " works in " + percent(stagings.worked, stagings.tried) + " of " +
           amountOf(stagings.tried, "staging") + ". Of its shots, " + percent(first, shots) +
           " are the first choice, " + percent(alternative, shots) + " an alternative and " + percent(pulledIn, shots) +
           " pulled in" +
           (stagings.blends > 0 ? "; " + percent(stagings.cutBlends, stagings.blends) + " of its blends become cuts. "
                                : ". ");
}

size_t widthOf(const std::string &utf8)
{
    return std::count_if(utf8.begin(), utf8.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string tabulated(const std::vector<std::vector<std::string>> &rows)
{
    constexpr size_t widest = 32;
    std::vector<size_t> widths(rows.front().size());
    for (const std::vector<std::string> &row : rows) {
        for (size_t i = 0; i + 1 < row.size(); ++i)
            widths[i] = std::max(widths[i], std::min(widthOf(row[i]), widest));
    }
    std::string text;
    for (const std::vector<std::string> &row : rows) {
        for (size_t i = 0; i + 1 < row.size(); ++i)
            text.append(row[i]).append(widths[i] - std::min(widths[i], widthOf(row[i])) + 2, ' ');
        text.append(row.back()).append("\n");
    }
    return text;
}

} // namespace

const char *faultHelp(FaultKind kind, const Sequence *staged)
{
    if (staged)
        return std::array{"The view cuts the level, or a blend goes through it.",
                          "The head of a role that is framed is out of the picture.",
                          "The level pushes the eye up to the head of a role.",
                          "The head of a role that is framed is hidden.",
                          "Jumps are not looked for in a sequence."}[size_t(kind)];
    return std::array{
        "The view cuts the level, or is behind it.", "The camera faces away from the subject that it follows.",
        "The arm is too short to play in most directions.", "The subject's head, knees and both sides are hidden.",
        "The view jumps while the character runs."}[size_t(kind)];
}

std::string describeFinding(const AuditReport &report, const Finding &finding)
{
    const Fault &fault = finding.worst;
    std::string text =
        report.scene.staged() ? describeStagedFault(fault, report.scene.cameras->symbols) : describeFault(fault);
    if (fault.trial.heading)
        text += *fault.trial.heading == fault.trial.yaw ? " while running" : " while running sideways";
    for (const TakeEvent &event : report.takeOf(finding).events) {
        for (const Request &request : event.requests) {
            const auto *set = std::get_if<requests::Set>(&request);
            if (!set)
                continue;
            const Json value = writeLeaf(requests::scalarOf(set->parameter.value));
            text.append(", ").append(set->parameter.name).append(" = ");
            text.append(value.is_string() ? value.get<std::string>() : value.dump());
        }
    }
    return text + (finding.isWorse ? "; worse than it was" : fault.grade == FaultGrade::Firm ? "" : "; slight");
}

std::string describeModes(const AuditReport &report, const Finding &finding)
{
    constexpr size_t most = 3;
    const std::vector<std::string> modes = report.modesOf(finding);
    std::string text;
    for (size_t i = 0; i < std::min(modes.size(), most); ++i)
        text += (i > 0 ? ", " : "") + modes[i];
    return modes.size() > most ? text + " and " + std::to_string(modes.size() - most) + " more" : text;
}

std::string describeCure(const Cure &cure)
{
    if (!cure.ignored.empty())
        return "let the camera through " + inQuotes(cure.ignored.front()) +
               (cure.ignored.size() > 1 ? " and " + std::to_string(cure.ignored.size() - 1) + " more" : "");
    if (cure.zone.blocks)
        return "add a camera-only blocker of " + wholeText(cure.zone.size.x) + " × " + wholeText(cure.zone.size.y) +
               " cm";
    const Adjustment &adjust = cure.zone.adjust;
    const std::string closer = adjust.longestArm > 0 ? " in to " + wholeText(adjust.longestArm) + " cm" : "";
    const std::string lower = adjust.height < 0 ? " down by " + wholeText(-adjust.height) + " cm" : "";
    return "add a zone that brings the arm" + closer + (closer.empty() || lower.empty() ? "" : " and") + lower;
}

std::string describeEffect(const Finding &finding, const Cure &cure)
{
    return "from " + roundedText(finding.area) + " m² to " + (cure.area > 0 ? roundedText(cure.area) + " m²" : "none") +
           ", and nothing is worse in the " + wholeText(cure.checkedArea) + " m² around";
}

std::string positionText(const Vec3 &position)
{
    return wholeText(position.x) + ", " + wholeText(position.y) + ", " + wholeText(position.z);
}

std::string describeCoverage(const AuditReport &report)
{
    const WalkableArea &area = report.area;
    const Sequence *sequence = report.scene.staged();
    return (sequence ? describeStagings(*sequence, report.stagings) : "") + "Tried " +
           amountOf(report.samples(), "view") + " over " + amountOf(area.spots.size(), "spot") + ", on " +
           amountOf(std::uint64_t(std::ceil(area.squareMeters(area.footings.size()))), "m²") + " and " +
           amountOf(report.floors.size(), "floor") + ".";
}

std::vector<std::string> describeGaps(const AuditReport &report)
{
    std::vector<std::string> gaps;
    for (const Shortfall &shortfall : report.shortfalls())
        gaps.push_back(describeShortfall(shortfall));
    for (size_t mode = 0; mode < report.views.size(); ++mode) {
        const std::string reason = report.views[mode] == 0 ? whyNotTried(report.scene, int(mode)) : "";
        if (!reason.empty())
            gaps.push_back("Mode " + inQuotes(report.scene.cameras->modes[mode].id) + " was not tried: " + reason +
                           ".");
    }
    return gaps;
}

std::string describeShortfall(const Shortfall &shortfall)
{
    return "Error: " + shortfall.message + " [" + shortfall.code + "].";
}

std::string describeVerdict(const AuditReport &report)
{
    const std::string fresh = report.mended ? "new " : "";
    std::string text;
    size_t places = 0;
    for (const FaultKind kind : faultKinds) {
        places += report.countNew(kind);
        if (report.isOverBudget(kind))
            text += (text.empty() ? "Over budget: " : "; ") +
                    amountOf(report.countNew(kind), fresh + faultName(kind) + " place") + ", with " +
                    std::to_string(report.budget(kind).value_or(0)) + " allowed";
    }
    if (!report.shortfalls().empty())
        return "Failed, as the audit is incomplete." + (text.empty() ? "" : " " + text + ".");
    if (text.empty())
        text =
            places == 0 ? "Found no " + fresh + "places" : "Within budget, with " + amountOf(places, fresh + "place");
    text += '.';
    if (const auto accepted =
            std::ranges::count_if(report.findings, [](const Finding &place) { return place.accepted.has_value(); }))
        text += " The project accepts " + amountOf(accepted, places > 0 ? "other" : "place") + ".";
    if (report.mended)
        text += " Of the baseline's places, " + std::to_string(report.remaining) + " remain and " +
                std::to_string(*report.mended) + " are gone.";
    return text;
}

std::string auditText(const AuditReport &report)
{
    constexpr size_t mostOfAKind = 10;
    std::vector<std::vector<std::string>> rows{{"#", "kind", "modes", "object", "position", "m²", "what happens"}};
    std::array<size_t, faultKinds.size()> seen{};
    for (size_t i = 0; i < report.findings.size(); ++i) {
        const Finding &finding = report.findings[i];
        const FaultKind kind = finding.worst.kind;
        if (!finding.counts() || ++seen[size_t(kind)] > mostOfAKind)
            continue;
        rows.push_back({std::to_string(i + 1), faultName(kind), describeModes(report, finding),
                        finding.worst.object ? inQuotes(report.objectOf(finding)) : "-",
                        positionText(finding.worst.position), roundedText(finding.area),
                        describeFinding(report, finding)});
    }
    std::string text = rows.size() > 1 ? tabulated(rows) + "\n" : "";
    for (const FaultKind kind : faultKinds) {
        if (seen[size_t(kind)] > mostOfAKind)
            text += "And " +
                    amountOf(seen[size_t(kind)] - mostOfAKind, std::string("more ") + faultName(kind) + " place") +
                    "; the JSON and HTML reports list all.\n";
    }
    for (size_t i = 0; i < report.findings.size(); ++i) {
        const Finding &finding = report.findings[i];
        const std::string place = "Place " + std::to_string(i + 1) + ": ";
        if (finding.cures && finding.cures->empty())
            text += place + "no cure that was tried helps.\n";
        for (const Cure &cure : finding.cures.value_or(std::vector<Cure>())) {
            const std::string fields = cureFields(cure, report.scene.cameras->symbols, i + 1)
                                           .dump(-1, ' ', false, Json::error_handler_t::replace);
            text.append(place)
                .append(describeCure(cure))
                .append(": ")
                .append(describeEffect(finding, cure))
                .append(".\n    Add to the level: ")
                .append(fields.substr(1, fields.size() - 2))
                .append("\n");
        }
    }
    if (!report.findings.empty() && report.findings.front().cures)
        text += "\n";
    text += describeCoverage(report) + "\n";
    for (const std::string &gap : describeGaps(report))
        text += gap + "\n";
    return text + describeVerdict(report) + "\n";
}

} // namespace jibarm
