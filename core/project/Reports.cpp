#include "project/Reports.h"

#include "project/JsonFormat.h"
#include "project/Sarif.h"

#include <QXmlStreamWriter>
#include <nlohmann/json.hpp>

#include <map>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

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

/// XML cannot hold control characters or the two last codes of the first plane, even escaped.
QString xmlText(const std::string &text)
{
    QString clean = QString::fromStdString(text);
    std::replace_if(
        clean.begin(), clean.end(),
        [](QChar c) { return (c.unicode() < ' ' && c != '\n' && c != '\t') || c.unicode() >= 0xFFFE; }, QChar('?'));
    return clean;
}

void writeCase(QXmlStreamWriter &xml, const JUnitCase &test, const QString &className)
{
    constexpr std::array<const char *, 4> elements{"system-out", "failure", "error", "skipped"};
    const bool passed = test.result == JUnitCase::Result::Passed;
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", className);
    xml.writeAttribute("name", xmlText(test.name));
    if (!passed || !test.text.empty()) {
        xml.writeStartElement(elements[size_t(test.result)]);
        if (!passed && !test.type.empty())
            xml.writeAttribute("type", xmlText(test.type));
        if (!passed)
            xml.writeAttribute("message", xmlText(test.message));
        xml.writeCharacters(xmlText(test.text));
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

/// One for each file.
std::vector<JUnitCase> casesOf(const Validation &validation, bool strict)
{
    std::map<std::string, JUnitCase> byFile;
    for (const std::string &file : validation.files)
        byFile[file];
    for (const Diagnostic &problem : validation.diagnostics) {
        JUnitCase &test = byFile[problem.file];
        test.text += toText(problem) + "\n";
        if (test.result == JUnitCase::Result::Passed && (strict || problem.severity == Severity::Error))
            test = {{}, JUnitCase::Result::Failed, problem.code, problem.message, test.text};
    }
    for (const FileError &error : validation.unopened)
        byFile[error.file] = {.result = JUnitCase::Result::Error, .message = error.message};
    std::vector<JUnitCase> cases;
    cases.reserve(byFile.size());
    for (auto &[file, test] : byFile)
        cases.emplace_back(std::move(test)).name = file;
    return cases;
}

std::string painted(const std::string &text, const char *style)
{
    return std::string("\x1B[") + style + "m" + withoutControls(text) + "\x1B[0m";
}

} // namespace

std::string junitReport(const std::string &suite, const std::vector<JUnitCase> &cases)
{
    const auto count = [&](JUnitCase::Result result) {
        return QString::number(std::ranges::count(cases, result, &JUnitCase::result));
    };
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    for (const char *element : {"testsuites", "testsuite"}) {
        xml.writeStartElement(element);
        xml.writeAttribute("name", xmlText(suite));
        xml.writeAttribute("tests", QString::number(cases.size()));
        xml.writeAttribute("failures", count(JUnitCase::Result::Failed));
        xml.writeAttribute("errors", count(JUnitCase::Result::Error));
    }
    xml.writeAttribute("skipped", count(JUnitCase::Result::Skipped));
    for (const JUnitCase &test : cases)
        writeCase(xml, test, xmlText(suite).replace(' ', '.'));
    xml.writeEndDocument();
    return bytes.toStdString();
}

std::string textReport(const Diagnostics &diagnostics, bool colored)
{
    std::string text;
    for (const Diagnostic &d : diagnostics) {
        if (colored)
            text +=
                painted(d.file + ":" + std::to_string(d.line) + ":" + std::to_string(d.column) + ":", "1") + " " +
                painted(std::string(severityName(d.severity)) + ":", d.severity == Severity::Error ? "1;31" : "1;33") +
                " " + withoutControls(d.message) + " " + painted(std::string("[") + d.code + "]", "2");
        else
            text += toText(d);
        text += '\n';
    }
    return text;
}

bool isTerminal(std::FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

bool showsColor(std::FILE *stream)
{
    if (!qEnvironmentVariableIsEmpty("NO_COLOR"))
        return false;
    const bool isForced = !qEnvironmentVariableIsEmpty("FORCE_COLOR") && qgetenv("FORCE_COLOR") != "0";
    return isForced || (isTerminal(stream) && qgetenv("TERM") != "dumb");
}

std::string formatReport(const Validation &validation, ReportFormat format, bool strict)
{
    switch (format) {
    case ReportFormat::Json:
        return jsonReport(validation.diagnostics);
    case ReportFormat::Sarif:
        return sarifReport(validation);
    case ReportFormat::JUnit:
        return junitReport("jibarm validate", casesOf(validation, strict));
    case ReportFormat::Text:
        break;
    }
    return textReport(validation.diagnostics, false);
}

} // namespace jibarm
