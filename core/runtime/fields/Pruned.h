#pragma once

#include "runtime/fields/Codec.h"

namespace jibarm {

/// Leaves out what stands at its default, at every depth.
inline Json pruned(Json json, const Shape &shape)
{
    if (shape.form == Form::List || shape.form == Form::Map) {
        for (Json &item : json)
            item = pruned(std::move(item), shape.item());
    } else if (shape.form == Form::Record) {
        json = withoutDefaults(std::move(json), shape);
        for (auto member = json.begin(); member != json.end(); ++member)
            *member = pruned(std::move(*member), shape.find(member.key())->shape());
    }
    return json;
}

} // namespace jibarm
