#include "analysis/audit/AuditPage.h"

#include "analysis/audit/AuditJson.h"
#include "analysis/audit/AuditWords.h"
#include "analysis/audit/FloorMap.h"
#include "analysis/metrics/MoveWords.h"
#include "project/JsonFormat.h"

#include <nlohmann/json.hpp>

#include <sstream>

// The page has no script, so it also works where a CI server forbids those. Links and check boxes steer it.

namespace jibarm {

namespace {

constexpr const char *styles = R"(
:root { color-scheme: light dark; --page: #fff; --panel: #f2f4f7; --ink: #1c2128; --dim: #5b6573; --line: #d5dae1;
  --low: #cdd3dc; --high: #8e99a8; --good: #1a7f37; --bad: #cf222e }
@media (prefers-color-scheme: dark) { :root { --page: #1b1e23; --panel: #131519; --ink: #e3e6ea; --dim: #9aa3af;
  --line: #353b44; --low: #3a414b; --high: #7b8593; --good: #56d364; --bad: #ff7b72 } }
* { box-sizing: border-box }
body { margin: 0; height: 100vh; display: flex; flex-direction: column; background: var(--page); color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif }
header { padding: 14px 20px; border-bottom: 1px solid var(--line) }
h1 { margin: 0; font-size: 20px; overflow-wrap: anywhere }
header p { margin: 2px 0; color: var(--dim) }
.passed { color: var(--good) } .failed { color: var(--bad) }
.filters, nav { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 8px }
label { padding: 3px 10px; border: 1px solid var(--line); border-radius: 6px; cursor: pointer; background: var(--page) }
label input { margin: 0 6px 0 0; vertical-align: -2px; accent-color: var(--kind) }
main { flex: 1; min-height: 0; display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) }
.maps { display: flex; flex-direction: column; min-height: 0; padding: 4px 12px 8px; background: var(--panel) }
nav a { padding: 3px 10px; border: 1px solid var(--line); border-radius: 6px; color: inherit; text-decoration: none }
nav small, figcaption, .none { color: var(--dim) }
figure { display: none; flex: 1; min-height: 0; flex-direction: column; margin: 6px 0 0 }
svg { flex: 1; min-height: 0; width: 100% }
path { shape-rendering: crispEdges }
.ground { fill: color-mix(in srgb, var(--high) var(--rise), var(--low)) }
.g0 { --rise: 0% } .g1 { --rise: 20% } .g2 { --rise: 40% } .g3 { --rise: 60% } .g4 { --rise: 80% } .g5 { --rise: 100% }
.heat { fill: var(--kind) } .h1 { opacity: .35 } .h2 { opacity: .6 } .h3 { opacity: .85 }
circle, line { vector-effect: non-scaling-stroke; stroke-width: 1.5 }
text { dominant-baseline: central }
.spawn circle { fill: var(--good); stroke: var(--page) }
.scale line { stroke: var(--dim); stroke-width: 3 } .scale text { fill: var(--dim) }
.pin circle { fill: color-mix(in srgb, var(--kind) 80%, #000); stroke: var(--ring, #fff); scale: var(--size, 1) }
.pin text { fill: #fff; font-weight: 600; text-anchor: middle; opacity: var(--label, 1) }
.minor { --size: .3; --label: 0 } .minor text { pointer-events: none } .pin:hover { --size: 1.2; --label: 1 }
.places { overflow: auto }
table { width: 100%; border-collapse: collapse }
th { position: sticky; top: 0; background: var(--page); color: var(--dim); font-weight: 500; text-align: left }
th, td { padding: 5px 8px; border-bottom: 1px solid var(--line); vertical-align: top }
td:not(.wraps) { white-space: nowrap; font-variant-numeric: tabular-nums }
.name { max-width: 16em; overflow-wrap: break-word; unicode-bidi: isolate }
td a { display: block; min-width: 2.4em; border-radius: 10px; color: #fff; font-weight: 600; text-align: center;
  background: color-mix(in srgb, var(--kind) 80%, #000); text-decoration: none }
tr { scroll-margin-top: 30vh } tr:target { background: color-mix(in srgb, var(--kind) 20%, transparent) }
td img { display: block; width: 240px; max-width: 100%; margin-bottom: 4px; border-radius: 4px } td p { margin: 4px 0 0 }
.known { opacity: .6 } summary { cursor: pointer } .none { padding: 20px }
pre { margin: 6px 0; padding: 8px; background: var(--panel); font-size: 12px; white-space: pre-wrap; user-select: all }
body:not(:has(:target)) .first, figure:target { display: flex }
@media (max-width: 900px) { main { grid-template: 45vh minmax(0, 1fr) / 100% } }
)";

/// Text that cannot become markup. Bytes that are not UTF-8 are replaced.
std::string asText(const std::string &text)
{
    std::string escaped;
    for (const char c : Json::parse(inQuotes(text)).get<std::string>()) {
        if (std::string_view("&<>\"'").find(c) != std::string_view::npos)
            escaped.append("&#").append(std::to_string(int(c))).append(";");
        else
            escaped += (unsigned char)c < ' ' && c != '\n' ? ' ' : c;
    }
    return escaped;
}

constexpr const char *doctype = "<!DOCTYPE html>\n";
constexpr const char *titleStart = "<title>Camera audit: ";

/// Up to the end of the styles that every page has.
std::string pageHead(const std::string &title)
{
    return std::string(doctype) + "<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" +
           R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">)" +
           "\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" + titleStart + asText(title) +
           "</title>\n<style>" + styles;
}

class PageWriter
{
public:
    explicit PageWriter(const AuditReport &report) : m_report(report) { m_out.imbue(std::locale::classic()); }

    std::string write(const std::string &title)
    {
        m_out << pageHead(title);
        writeSteering();
        m_out << "</style>\n</head>\n<body>\n";
        writeHeader(title);
        m_out << "<main>\n";
        writeMaps();
        writePlaces();
        m_out << "</main>\n</body>\n</html>\n";
        return m_out.str();
    }

private:
    size_t firstFloor() const
    {
        return m_report.floorOf(m_report.findings.empty() ? 0 : m_report.findings.front().worst.spot);
    }

    void writeSteering()
    {
        for (const FaultKind kind : faultKinds) {
            const char *name = faultName(kind);
            m_out << "." << name << ", .for-" << name << " { --kind: #" << std::hex << faultColor(kind) << std::dec
                  << " }\nbody:has(.for-" << name << " input:not(:checked)) ." << name << " { display: none }\n";
        }
        m_out << "body:has(.for-known input:not(:checked)) .known { display: none }\n";
        for (size_t floor = 1; floor <= m_report.floors.size(); ++floor)
            m_out << "body:has(.on-" << floor << ":target) #floor-" << floor << " { display: flex }\n";
        for (size_t floor = 1; floor <= m_report.floors.size(); ++floor)
            m_out << "body:has(.on-" << floor << ":target) [href='#floor-" << floor << "'],\n";
        m_out << "body:not(:has(:target)) [href='#floor-" << firstFloor() + 1
              << "'] { background: var(--page); border-color: var(--ink) }\n";
        // Each rule costs the browser time on every click, so far down a long list a row only shows its floor.
        constexpr size_t mostLinked = 2000;
        for (size_t rank = 1; rank <= std::min(m_report.findings.size(), mostLinked); ++rank)
            m_out << "main:has(#place-" << rank << ":target) #pin-" << rank << " { --size: 1.7; --label: 1; "
                  << "--ring: var(--ink) }\n";
    }

    void writeHeader(const std::string &title)
    {
        m_out << "<header>\n<h1>Camera audit: " << asText(title) << "</h1>\n<p><b class=\""
              << (m_report.passes() ? "passed" : "failed") << "\">" << asText(describeVerdict(m_report)) << "</b> "
              << asText(describeCoverage(m_report)) << "</p>\n";
        for (const std::string &gap : describeGaps(m_report))
            m_out << "<p>" << asText(gap) << "</p>\n";
        m_out << "<div class=\"filters\">\n";
        for (const FaultKind kind : faultKinds)
            m_out << "<label class=\"for-" << faultName(kind) << "\" title=\""
                  << faultHelp(kind, m_report.scene.staged()) << R"("><input type="checkbox" checked>)"
                  << faultName(kind) << " <b>" << m_report.count(kind) << "</b></label>\n";
        if (m_report.mended || !std::ranges::all_of(m_report.findings, &Finding::counts))
            m_out << "<label class=\"for-known\"><input type=\"checkbox\" checked>known or accepted</label>\n";
        m_out << "</div>\n</header>\n";
    }

    void writeMaps()
    {
        const std::vector<std::string> maps = floorMaps(m_report);
        m_out << "<div class=\"maps\">\n";
        if (maps.size() > 1) {
            std::vector<size_t> counts(maps.size());
            for (const Finding &finding : m_report.findings)
                ++counts[m_report.floorOf(finding.worst.spot)];
            m_out << "<nav>\n";
            for (size_t floor = 1; floor <= maps.size(); ++floor)
                m_out << "<a href=\"#floor-" << floor << "\">Floor " << floor << " <small>(" << counts[floor - 1]
                      << ")</small></a>\n";
            m_out << "</nav>\n";
        }
        for (size_t floor = 0; floor < maps.size(); ++floor) {
            const auto meters = [](double z) { return numberText(std::round(z / 10) / 10 + 0.0); };
            const std::string lowest = meters(m_report.floors[floor].lowest);
            const std::string highest = meters(m_report.floors[floor].highest);
            m_out << "<figure id=\"floor-" << floor + 1 << "\" class=\"on-" << floor + 1
                  << (floor == firstFloor() ? " first" : "") << "\">\n"
                  << maps[floor] << "<figcaption>Where the character can walk, at a height of " << lowest
                  << (lowest == highest ? "" : " to " + highest)
                  << (floor == m_report.floorOf(0) ? " m. The green dot is the spawn." : " m.")
                  << "</figcaption>\n</figure>\n";
        }
        m_out << "</div>\n";
    }

    static std::string pictureOf(const Finding &finding)
    {
        return finding.picture.empty()
                   ? ""
                   : R"(<img alt="The view there" src="data:image/jpeg;base64,)" + asText(finding.picture) + "\">";
    }

    std::string notesOn(const Finding &finding) const
    {
        std::string notes =
            finding.accepted
                ? "<p><b>Accepted.</b> " + asText(m_report.scene.settings.accepted[*finding.accepted].note) + "</p>"
                : "";
        for (const Cure &cure : finding.cures.value_or(std::vector<Cure>()))
            notes += "<p><b>Cure:</b> " + asText(describeCure(cure) + ": " + describeEffect(finding, cure)) + ".</p>";
        return notes;
    }

    void writePlaces()
    {
        m_out << "<div class=\"places\">\n";
        if (m_report.findings.empty()) {
            m_out << (m_report.passes() ? "<p class=\"none\">The cameras work everywhere that was tried.</p>\n" : "")
                  << "</div>\n";
            return;
        }
        m_out << "<table>\n<tr><th>#</th><th>Kind</th><th>Modes</th><th>Object</th><th>What happens (open for its take)"
                 "</th><th>Position</th><th>m²</th></tr>\n";
        for (size_t i = 0; i < m_report.findings.size(); ++i) {
            const Finding &finding = m_report.findings[i];
            const char *kind = faultName(finding.worst.kind);
            m_out << "<tr id=\"place-" << i + 1 << "\" class=\"" << kind << " on-"
                  << m_report.floorOf(finding.worst.spot) + 1 << (finding.counts() ? "" : " known")
                  << "\"><td><a title=\"Show on the map\" href=\"#place-" << i + 1 << "\">" << i + 1 << "</a></td><td>"
                  << kind << (m_report.mended && finding.counts() ? " <b class=\"failed\">new</b>" : "")
                  << "</td><td class=\"wraps name\">" << asText(describeModes(m_report, finding))
                  << "</td><td class=\"wraps name\">" << asText(m_report.objectOf(finding))
                  << "</td><td class=\"wraps\">" << pictureOf(finding) << "<details><summary>"
                  << asText(describeFinding(m_report, finding)) << "</summary>This take shows it at "
                  << roundedText(finding.worst.time) << " s:<pre>" << asText(formatJson(findingTake(m_report, i)))
                  << "</pre></details>" << notesOn(finding) << "</td><td>" << positionText(finding.worst.position)
                  << "</td><td>" << roundedText(finding.area) << "</td></tr>\n";
        }
        m_out << "</table>\n</div>\n";
    }

    const AuditReport &m_report;
    std::ostringstream m_out;
};

} // namespace

std::string auditPage(const AuditReport &report, const std::string &title)
{
    return PageWriter(report).write(title);
}

std::string failedAuditPage(const Diagnostics &diagnostics, const std::string &title)
{
    std::string page = pageHead(title) + "</style>\n</head>\n<body>\n<header>\n<h1>Camera audit: " + asText(title) +
                       "</h1>\n<p><b class=\"failed\">Failed, as nothing was audited.</b></p>\n";
    for (const Diagnostic &diagnostic : diagnostics)
        page += "<p>" + asText(toText(diagnostic)) + "</p>\n";
    return page + "</header>\n</body>\n</html>\n";
}

bool isAuditPage(std::string_view start)
{
    return start.starts_with(trimmed(doctype)) && start.find(titleStart) != std::string_view::npos;
}

} // namespace jibarm
