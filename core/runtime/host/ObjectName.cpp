#include "runtime/host/ObjectName.h"

#include <charconv>

namespace jibarm {

ObjectId objectNamed(std::string_view name)
{
    ObjectId id = 0;
    if (name.starts_with('#')) {
        const char *end = &name.back() + 1;
        if (const auto read = std::from_chars(&name.front() + 1, end, id); read.ec == std::errc() && read.ptr == end)
            return id;
    }
    id = 0xCBF29CE484222325; // FNV-1a
    for (const unsigned char byte : name)
        id = (id ^ byte) * 0x100000001B3;
    return id >> 3 | ObjectId(2) << 61;
}

Name nameOfObject(ObjectId object)
{
    std::array<char, 24> text{'#'};
    std::to_chars(text.data() + 1, text.data() + text.size(), object);
    return text.data();
}

} // namespace jibarm
