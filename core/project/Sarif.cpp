#include "project/Sarif.h"

#include "project/JsonFormat.h"
#include "project/rules/Catalog.h"

#include <QUrl>
#include <nlohmann/json.hpp>

#include <map>

namespace jibarm {

namespace {

/// Code scanning takes a relative path to start at the repository's root, wherever the command was run.
class SourceRoot
{
public:
    using Path = std::filesystem::path;

    /// The repository around the working folder, unless `file` lies outside that and in another.
    explicit SourceRoot(const std::string &file) : m_folder(resolved("."))
    {
        const Path here = repositoryOf(m_folder);
        const Path there = repositoryOf(resolved(file));
        if (!here.empty() && (there.empty() || isInside(resolved(file).lexically_relative(here))))
            m_folder = here;
        else if (!there.empty())
            m_folder = there;
    }

    Json baseIds() const { return {{baseId, {{"uri", fileUri(m_folder / "")}}}}; }

    Json locations(const std::string &file, const Json &region = {})
    {
        const auto [known, isNew] = m_artifacts.try_emplace(file);
        if (isNew)
            known->second = artifactOf(file);
        Json place = {{"artifactLocation", known->second}};
        if (!region.is_null())
            place["region"] = region;
        return Json::array({{{"physicalLocation", place}}});
    }

private:
    static constexpr const char *baseId = "%SRCROOT%";

    static Path fullPath(const Path &path)
    {
        std::error_code ignored;
        return std::filesystem::current_path(ignored) / path;
    }

    static Path resolved(const Path &path)
    {
        std::error_code error;
        const Path real = std::filesystem::weakly_canonical(fullPath(path), error);
        return error ? fullPath(path).lexically_normal() : real;
    }

    /// Empty outside one. In a worktree or a submodule, .git is a file.
    static Path repositoryOf(Path path)
    {
        for (std::error_code ignored; !std::filesystem::exists(path / ".git", ignored); path = path.parent_path()) {
            if (!path.has_relative_path())
                return {};
        }
        return path;
    }

    static bool isInside(const Path &relative) { return !relative.empty() && *relative.begin() != ".."; }

    static std::string fileUri(const Path &path)
    {
        return QUrl::fromLocalFile(QString::fromStdString(path.generic_string())).toEncoded().toStdString();
    }

    Json artifactOf(const std::string &file) const
    {
        // The file that a link leads to is the one that was committed, unless that is outside the repository.
        for (const Path &path : {resolved(file), fullPath(file).lexically_normal()}) {
            if (const Path relative = path.lexically_relative(m_folder); isInside(relative)) {
                const QByteArray bytes = QByteArray::fromStdString(relative.generic_string());
                return {{"uri", bytes.toPercentEncoding("/").toStdString()}, {"uriBaseId", baseId}};
            }
        }
        return {{"uri", fileUri(resolved(file))}};
    }

    Path m_folder;
    std::map<std::string, Json> m_artifacts;
};

/// SARIF keeps single braces for placeholders.
Json sarifMessage(const std::string &message)
{
    return {{"text", QString::fromStdString(message).replace('{', "{{").replace('}', "}}").toStdString()}};
}

Json sarifDriver()
{
    Json rules = Json::array();
    for (const RuleInfo &rule : ruleCatalog())
        rules.push_back({{"id", rule.code},
                         {"shortDescription", sarifMessage(rule.summary)},
                         {"fullDescription", sarifMessage(rule.summary)},
                         {"help", sarifMessage(std::string(rule.summary) + " For example: " + rule.example)},
                         {"defaultConfiguration", {{"level", severityName(rule.severity())}}}});
    return {{"name", "jibarm"}, {"version", JIBARM_VERSION}, {"rules", rules}};
}

/// If there are too many, errors come first, and a notification tells what was cut.
Diagnostics withinSarifLimit(Diagnostics diagnostics, Json &notifications)
{
    if (diagnostics.size() <= maxSarifResults)
        return diagnostics;
    const auto isError = [](const Diagnostic &d) { return d.severity == Severity::Error; };
    std::ranges::stable_partition(diagnostics, isError);
    const auto errors = size_t(std::count_if(diagnostics.begin() + maxSarifResults, diagnostics.end(), isError));
    const std::string text = "This report is cut to the " + std::to_string(maxSarifResults) +
                             " results that GitHub accepts. Errors left out: " + std::to_string(errors) +
                             ". Warnings left out: " + std::to_string(diagnostics.size() - maxSarifResults - errors) +
                             ". The other formats list them all.";
    notifications.push_back({{"level", "warning"}, {"message", sarifMessage(text)}});
    diagnostics.resize(maxSarifResults);
    return diagnostics;
}

} // namespace

std::string sarifReport(const Validation &validation)
{
    SourceRoot root(!validation.files.empty()         ? *validation.files.begin()
                    : !validation.diagnostics.empty() ? validation.diagnostics.front().file
                                                      : ".");
    Json notifications = Json::array();
    for (const FileError &error : validation.unopened)
        notifications.push_back(
            {{"level", "error"}, {"message", sarifMessage(error.text())}, {"locations", root.locations(error.file)}});
    Json results = Json::array();
    for (const Diagnostic &d : withinSarifLimit(validation.diagnostics, notifications)) {
        Json result = {{"ruleId", d.code}};
        if (const RuleInfo *rule = ruleWithCode(d.code))
            result["ruleIndex"] = rule - ruleCatalog().data();
        result["level"] = severityName(d.severity);
        result["message"] = sarifMessage(d.message);
        result["locations"] = root.locations(d.file, {{"startLine", d.line}, {"startColumn", d.column}});
        results.push_back(std::move(result));
    }
    const Json invocation = {{"executionSuccessful", validation.unopened.empty()},
                             {"toolExecutionNotifications", notifications}};
    const Json run = {{"tool", {{"driver", sarifDriver()}}},
                      {"invocations", Json::array({invocation})},
                      {"originalUriBaseIds", root.baseIds()},
                      {"columnKind", "unicodeCodePoints"},
                      {"newlineSequences", Json::array({"\r\n", "\n", "\r"})},
                      {"results", std::move(results)}};
    return formatJson({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                       {"version", "2.1.0"},
                       {"runs", Json::array({run})}});
}

} // namespace jibarm
