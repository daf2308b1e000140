#include "runtime/link/Wire.h"

#include "runtime/fields/Shape.h"

namespace jibarm::link {

void Reader::text(Name &value)
{
    constexpr size_t longest = 4096;
    value = plainText(longText(), longest);
}

std::string plainText(std::string_view bytes, size_t longest)
{
    std::string text(bytes.substr(0, longest));
    std::replace_if(
        text.begin(), text.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; }))
        return text;
    return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
}

} // namespace jibarm::link
