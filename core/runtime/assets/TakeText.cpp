#include "runtime/assets/TakeText.h"

#include "runtime/assets/FormCheck.h"
#include "runtime/assets/Respell.h"
#include "runtime/assets/Rules.h"
#include "runtime/fields/Pruned.h"
#include "runtime/takes/TakeFields.h"

namespace jibarm {

namespace {

std::string lineOf(const Json &json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string recordingText(const Take &take, const std::string &id)
{
    Json head = assetHeader(AssetKind::Take, id);
    head.update(pruned(writeSettings(Take{.duration = take.duration, .level = take.level}), Table<Take>::shape()));
    std::string text = "{\n";
    for (auto member = head.begin(); member != head.end(); ++member)
        text.append("  ").append(inQuotes(member.key())).append(": ").append(lineOf(*member)).append(",\n");
    // One frame at a time, since a long take as one JSON value would take many times the memory.
    text += R"(  "frames": [)";
    const char *separator = "\n    ";
    for (const TakeFrame &frame : take.frames)
        text.append(std::exchange(separator, ",\n    "))
            .append(lineOf(withoutDefaults(writeSettings(frame), Table<TakeFrame>::shape())));
    return text + "\n  ]\n}\n";
}

Requests readEvent(std::string_view text, const Symbols &symbols, Diagnostics &diagnostics)
{
    const std::string file = "request";
    const std::shared_ptr<Json> json = parseJson(text, file, diagnostics).json;
    if (!json)
        return {};
    if (memberOf(*json, "t")) {
        diagnostics.push_back(
            {.file = file, .code = "bad-value", .message = R"(a request happens now; leave out "t")"});
        return {};
    }
    respell(*json, requestShape());
    Symbols open = symbols;
    open.open(NameKind::Target);
    open.open(NameKind::Modifier);
    const Asset asset{AssetKind::Take, file, json, file, std::make_shared<const std::string>(text)};
    Reporter reporter(diagnostics);
    const Place place = reporter.at(asset);
    checkForm(place, requestShape(), open);
    Requests requests;
    readRequests(*json, requests);
    checkRequests(requests, place, symbols);

    for (auto member = json->begin(); json->is_object() && member != json->end(); ++member) {
        const Field *field = requestShape().find(member.key());
        const auto hasIt = [&](const Request &request) {
            const std::span<const Field> rows = rowsOf(request);
            return std::any_of(rows.begin(), rows.end(), [&](const Field &row) { return row.key == member.key(); });
        };
        if (field && requestKeyFor(*field) != field->key && std::none_of(requests.begin(), requests.end(), hasIt))
            (place / member.key())
                .key()
                .warning("unused-field", inQuotes(member.key()) + " goes with " + inQuotes(requestKeyFor(*field)) +
                                             ", which is not here");
    }
    for (Diagnostic &diagnostic : diagnostics) {
        if (diagnostic.code == "unknown-field" || diagnostic.code == "unused-field")
            diagnostic.severity = Severity::Error;
        if (const std::string_view whole = "the take"; diagnostic.message.starts_with(whole))
            diagnostic.message.replace(0, whole.size(), "a request");
    }
    return hasErrors(diagnostics) ? Requests() : requests;
}

} // namespace jibarm
