#include "runtime/assets/Reporter.h"

namespace jibarm {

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

void Place::error(const char *code, const std::string &message) const
{
    reporter->report(*this, Severity::Error, code, message);
}

void Place::warning(const char *code, const std::string &message) const
{
    reporter->report(*this, Severity::Warning, code, message);
}

void Reporter::report(const Place &place, Severity severity, const char *code, const std::string &message)
{
    const Asset &asset = *place.asset;
    TextPlace inText;
    if (asset.text) {
        const SourceMap &map = m_maps.try_emplace(asset.text, *asset.text).first->second;
        inText = map.placeOf(asset.pointer + place.pointer, place.part);
    }
    m_diagnostics.push_back({asset.file, inText.line, inText.column, severity, code, message, place.pointer});
}

} // namespace jibarm
