#include "runtime/assets/Reporter.h"

#include "runtime/assets/Slip.h"

#include <nlohmann/json.hpp>

namespace jibarm {

namespace {

constexpr size_t mostProblems = 50'000;

} // namespace

std::string Place::path() const
{
    std::string text;
    for (size_t start = 1; start <= pointer.size();) {
        const size_t end = std::min(pointer.find('/', start), pointer.size());
        const std::string step = pointer.substr(start, end - start);
        if (!step.empty() && step.find_first_not_of("0123456789") == std::string::npos)
            text += "[" + step + "]";
        else
            text += (text.empty() ? "" : ".") + step;
        start = end + 1;
    }
    return text.empty() ? std::string("the ") + infoOf(asset->kind).name : text;
}

void Place::error(const char *code, const std::string &message, const Advice &advice) const
{
    reporter->report(*this, Severity::Error, code, message, advice);
}

void Place::warning(const char *code, const std::string &message, const Advice &advice) const
{
    reporter->report(*this, Severity::Warning, code, message, advice);
}

Advice Place::didYouMean(std::string_view word, const std::vector<std::string> &candidates, Vocabulary vocabulary) const
{
    const std::string *meant = reporter->closest(word, candidates);
    if (!meant)
        return {};
    Advice advice = setTo(*meant, isPlainSlip(word, *meant, candidates, vocabulary == Vocabulary::ChosenNames));
    advice.hint = suggestion(*meant, {*meant});
    if (part == SourceMap::Part::Key) {
        advice.mend->kind = Mend::Kind::RenameKey;
        advice.mend->text = *meant;
        if (valueAt(*asset->json, childPointer(pointer.substr(0, pointer.rfind('/')), *meant)))
            advice.mend.reset();
    }
    return advice;
}

Advice Place::setTo(const Json &value, bool isSafe) const
{
    const std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
    return {.mend = Mend{Mend::Kind::Set, pointer, text, std::string("Use ") + text, isSafe}};
}

Advice Place::removal(bool isSafe) const
{
    return {.mend = Mend{Mend::Kind::Remove, pointer, {}, "Remove", isSafe}};
}

const std::string *Reporter::closest(std::string_view word, const std::vector<std::string> &candidates)
{
    constexpr size_t mostComparisons = 1'000'000;
    m_comparisons += candidates.size();
    return m_comparisons > mostComparisons ? nullptr : closestWord(word, candidates);
}

bool Reporter::isQuietSince(size_t count) const
{
    return m_diagnostics.size() == count && count < mostProblems;
}

void Reporter::report(const Place &place, Severity severity, const char *code, const std::string &message,
                      const Advice &advice)
{
    const Asset &asset = *place.asset;
    if (m_diagnostics.size() >= mostProblems) {
        // It is an error, because one may be among those that go untold.
        if (m_diagnostics.back().code != "too-large")
            m_diagnostics.push_back({.file = asset.file,
                                     .code = "too-large",
                                     .message = "checking stops after " + std::to_string(mostProblems) + " problems"});
        return;
    }
    TextPlace inText;
    if (asset.text) {
        const SourceMap &map = m_maps.try_emplace(asset.text, *asset.text).first->second;
        inText = map.placeOf(asset.pointer + place.pointer, place.part);
    }
    m_diagnostics.push_back({asset.file, inText.line, inText.column, severity, code, message + advice.hint,
                             place.pointer, advice.mend, advice.missing});
}

} // namespace jibarm
