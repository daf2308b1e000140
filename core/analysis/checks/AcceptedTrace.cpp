#include "analysis/checks/AcceptedTrace.h"

#include "playtest/Simulation.h"
#include "project/Csv.h"
#include "project/Project.h"

namespace jibarm {

namespace {

constexpr const char *traceExtension = ".trace.csv";

enum Column { Time, X, Y, Z, Pitch, Yaw, Roll, Fov, SubjectX, SubjectY, SubjectZ, ModeName, ColumnCount };
constexpr std::array<const char *, ColumnCount> columnNames{"t",    "x",   "y",        "z",        "pitch",    "yaw",
                                                            "roll", "fov", "subjectX", "subjectY", "subjectZ", "mode"};
using Columns = std::array<std::optional<size_t>, ColumnCount>;

Columns columnsOf(const CsvRow &header)
{
    Columns columns;
    for (size_t i = 0; i < header.size(); ++i) {
        for (size_t column = 0; column < columns.size(); ++column) {
            if (equalIgnoringCase(header[i].text, columnNames[column]))
                columns[column] = i;
        }
    }
    return columns;
}

bool isHeader(const CsvRow &row)
{
    const Columns columns = columnsOf(row);
    return std::find(columns.begin(), columns.begin() + SubjectX, std::nullopt) == columns.begin() + SubjectX;
}

} // namespace

std::filesystem::path acceptedTraceFile(const std::filesystem::path &takeFile)
{
    return std::filesystem::path(takeFile).replace_extension(traceExtension);
}

std::vector<std::filesystem::path> orphanedTraces(const std::filesystem::path &root,
                                                  const std::vector<std::filesystem::path> &takeFiles)
{
    namespace fs = std::filesystem;
    std::error_code problem;
    const auto resolved = [&](const fs::path &file) {
        return fs::weakly_canonical(fs::absolute(file, problem).parent_path(), problem) / file.filename();
    };
    std::set<fs::path> known;
    for (const fs::path &take : takeFiles)
        known.insert(resolved(acceptedTraceFile(take)));

    std::vector<fs::path> orphans;
    for (const fs::path &folder : scanFolder(root.empty() ? "." : root).folders) {
        for (fs::directory_iterator at(folder, problem); at != fs::directory_iterator(); at.increment(problem)) {
            const std::string name = at->path().filename().string();
            if (!name.starts_with('.') && name.ends_with(traceExtension) && !known.contains(resolved(at->path())))
                orphans.push_back(at->path().lexically_normal());
        }
    }
    std::ranges::sort(orphans);
    return orphans;
}

std::string traceText(Playtest playtest)
{
    std::string text = std::string(traceHeader) + '\n';
    simulate(playtest, {1 / checkedFps}, [&] { text += traceRow(playtest) + '\n'; });
    return text;
}

std::optional<AcceptedTrace> readAcceptedTrace(std::string_view text, const std::string &file, Diagnostics &diagnostics)
{
    const auto fail = [&](TextPlace place, const std::string &problem) {
        diagnostics.push_back({file, place.line, place.column, Severity::Error, "bad-trace",
                               problem + "; restore the file, or renew it with --accept"});
        return std::nullopt;
    };
    const CsvTable table = readCsv(text);
    const auto header = std::find_if(table.rows.begin(), table.rows.end(), isHeader);
    if (header == table.rows.end() || header + 1 == table.rows.end())
        return fail({}, "this is not a trace: it needs rows under the columns t, x, y, z, pitch, yaw, roll and fov");

    const Columns columns = columnsOf(*header);
    AcceptedTrace trace;
    for (auto row = header + 1; row != table.rows.end(); ++row) {
        const auto cellOf = [&](size_t column) {
            return columns[column] && *columns[column] < row->size() ? (*row)[*columns[column]]
                                                                     : CsvCell{.place = row->front().place};
        };
        std::array<double, ModeName> numbers{};
        for (size_t column = 0; column < numbers.size(); ++column) {
            const CsvCell cell = cellOf(column);
            std::string digits = cell.text;
            if (table.separator != ',')
                std::replace(digits.begin(), digits.end(), ',', '.');
            const std::optional<double> number = parseNumber(digits);
            if (columns[column] && !(number && isSane(*number)))
                return fail(cell.place, std::string(columnNames[column]) + " is " + inQuotes(cell.text.substr(0, 60)) +
                                            ", which is not a number");
            numbers[column] = number.value_or(0);
        }
        // The last step is shortened to end with the take.
        const double early = (double(trace.size()) / checkedFps - numbers[Time]) * checkedFps;
        if (early < -0.4 || early > (row + 1 == table.rows.end() ? 1.4 : 0.4))
            return fail(cellOf(Time).place, "the rows must start at 0 and be 1/60 s apart");
        const bool hasSubject = columns[SubjectX] && columns[SubjectY] && columns[SubjectZ];
        trace.push_back(
            {numbers[Time],
             {{numbers[X], numbers[Y], numbers[Z]}, {numbers[Pitch], numbers[Yaw], numbers[Roll]}, numbers[Fov]},
             hasSubject ? std::optional(Vec3(numbers[SubjectX], numbers[SubjectY], numbers[SubjectZ])) : std::nullopt,
             cellOf(ModeName).text});
    }
    return trace;
}

} // namespace jibarm
