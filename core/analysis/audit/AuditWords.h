#pragma once

#include "analysis/audit/AuditReport.h"

// An audit in words and colors, the same in the terminal, the HTML report and the editor.

namespace jibarm {

/// As 0xRRGGBB. Each reads on dark and light backgrounds.
constexpr std::uint32_t faultColor(FaultKind kind)
{
    return std::array<std::uint32_t, faultKinds.size()>{0xe5333f, 0xe055b0, 0xf08a12, 0xa25ff0, 0x14a3d4}[size_t(kind)];
}

inline constexpr const char *noFloorMessage =
    "the character finds no floor under the spawn; check the level's spawn, scale and up axis";

/// What the kind means, as a sentence.
const char *faultHelp(FaultKind kind, const Sequence *staged = nullptr);

/// Such as "the view jumps 180 cm while running sideways".
std::string describeFinding(const AuditReport &report, const Finding &finding);
/// Such as "shoulder, aim", or "shoulder, aim, death and 3 more".
std::string describeModes(const AuditReport &report, const Finding &finding);
/// Such as "a zone that brings the arm in to 160 cm".
std::string describeCure(const Cure &cure);
/// Such as "from 20 m² to none; nothing is worse in the 90 m² around".
std::string describeEffect(const Finding &finding, const Cure &cure);
/// In whole centimeters, such as "1200, -40, 90".
std::string positionText(const Vec3 &position);
/// Such as "Tried 412,000 views at 1,650 spots, on 1,580 m² and 2 floors." For a sequence, how it fared comes first.
std::string describeCoverage(const AuditReport &report);
/// The shortfalls with their codes, and the modes that were left out. One sentence each.
std::vector<std::string> describeGaps(const AuditReport &report);
/// One of those.
std::string describeShortfall(const Shortfall &shortfall);
/// Such as "Over budget: 3 clip places, with 0 allowed."
std::string describeVerdict(const AuditReport &report);

/// The worst places that count as a table, their cures if those were looked for, and the verdict.
std::string auditText(const AuditReport &report);

} // namespace jibarm
