#include "project/Reports.h"

#include "project/JsonFormat.h"

#include <QUrl>
#include <QXmlStreamWriter>
#include <nlohmann/json.hpp>

namespace jibarm {

namespace {

std::string jsonReport(const Diagnostics &diagnostics)
{
    Json list = Json::array();
    for (const Diagnostic &d : diagnostics)
        list.push_back({{"file", d.file},
                        {"line", d.line},
                        {"column", d.column},
                        {"severity", severityName(d.severity)},
                        {"code", d.code},
                        {"message", d.message}});
    return formatJson({{"diagnostics", list}});
}

std::string uriOf(const std::filesystem::path &file)
{
    const QString path = QString::fromStdString(file.generic_string());
    return (file.is_absolute() ? QUrl::fromLocalFile(path).toEncoded() : QUrl::toPercentEncoding(path, "/"))
        .toStdString();
}

std::string sarifReport(const Diagnostics &diagnostics)
{
    std::set<std::string> codes;
    Json results = Json::array();
    for (const Diagnostic &d : diagnostics) {
        codes.insert(d.code);
        const Json place = {{"artifactLocation", {{"uri", uriOf(d.file)}}},
                            {"region", {{"startLine", d.line}, {"startColumn", d.column}}}};
        results.push_back({{"ruleId", d.code},
                           {"level", severityName(d.severity)},
                           {"message", {{"text", d.message}}},
                           {"locations", Json::array({{{"physicalLocation", place}}})}});
    }
    Json rules = Json::array();
    for (const std::string &code : codes)
        rules.push_back({{"id", code}});
    const Json run = {{"tool", {{"driver", {{"name", "jibarm"}, {"version", JIBARM_VERSION}, {"rules", rules}}}}},
                      {"columnKind", "unicodeCodePoints"},
                      {"results", results}};
    return formatJson({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                       {"version", "2.1.0"},
                       {"runs", Json::array({run})}});
}

/// XML cannot hold control characters, even escaped.
QString xmlText(std::string text)
{
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' ' && c != '\n'; }, '?');
    return QString::fromStdString(text);
}

std::string junitReport(const Validation &validation, bool strict)
{
    struct Case
    {
        const Diagnostic *firstFailure = nullptr;
        std::string text;
    };
    std::map<std::string, Case> cases;
    for (const std::string &file : validation.files)
        cases[file];
    int failures = 0;
    for (const Diagnostic &diagnostic : validation.diagnostics) {
        Case &found = cases[diagnostic.file];
        found.text += toText(diagnostic) + "\n";
        if (!found.firstFailure && (strict || diagnostic.severity == Severity::Error)) {
            found.firstFailure = &diagnostic;
            ++failures;
        }
    }

    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    for (const char *element : {"testsuites", "testsuite"}) {
        xml.writeStartElement(element);
        xml.writeAttribute("name", "jibarm validate");
        xml.writeAttribute("tests", QString::number(cases.size()));
        xml.writeAttribute("failures", QString::number(failures));
        xml.writeAttribute("errors", "0");
    }
    for (const auto &[file, result] : cases) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "jibarm.validate");
        xml.writeAttribute("name", xmlText(file));
        if (!result.text.empty()) {
            xml.writeStartElement(result.firstFailure ? "failure" : "system-out");
            if (result.firstFailure) {
                xml.writeAttribute("type", xmlText(result.firstFailure->code));
                xml.writeAttribute("message", xmlText(result.firstFailure->message));
            }
            xml.writeCharacters(xmlText(result.text));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace

std::string formatReport(const Validation &validation, ReportFormat format, bool strict)
{
    switch (format) {
    case ReportFormat::Json:
        return jsonReport(validation.diagnostics);
    case ReportFormat::Sarif:
        return sarifReport(validation.diagnostics);
    case ReportFormat::JUnit:
        return junitReport(validation, strict);
    case ReportFormat::Text:
        break;
    }
    std::string text;
    for (const Diagnostic &diagnostic : validation.diagnostics)
        text += toText(diagnostic) + "\n";
    return text;
}

} // namespace jibarm
