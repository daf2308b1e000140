#pragma once

#include "runtime/settings/Symbols.h"

#include <nlohmann/json_fwd.hpp>

namespace jibarm {

/// Keeps keys in the order that the author wrote them.
using Json = nlohmann::ordered_json;

/// What JSON a setting takes.
enum class Form {
    Number,
    Integer,
    Flag,
    Text,      ///< A name, when the field has `names`.
    Choice,    ///< One of the field's `choices`.
    Scalar,    ///< A parameter's value.
    Condition, ///< Text that tests parameters.
    Value,     ///< A number, `{"output": name}` or a curve with `over`; the record is the shape's `fields`.
    Curve,     ///< A record of keys and extrapolation.
    Array,     ///< Exactly `count` items.
    List,
    Map,
    Record,
    RecordOrId, ///< The `item` record, or the id of an asset.
    State,      ///< An object that only the camera writes and reads.
};

struct Shape;

/// One row of the field table. Unit, range and names apply to every number or text in an array, list or map.
struct Field
{
    std::string key;
    std::string help;
    const Shape &(*shape)() = nullptr;
    std::string unit;
    double min = -1e9;
    double max = 1e9;
    std::vector<std::string> choices;
    std::vector<std::string> components; ///< What an array's items are called.
    size_t maxItems = 100'000;
    bool required = false;

    NameKind names = NameKind::None;    ///< What its text names.
    NameKind keyNames = NameKind::None; ///< What a map's keys name.
    bool declares = false;              ///< The names are made here, rather than looked up.
    bool allowsAny = false;             ///< "*" stands for any name.
    bool isTag = false;
    bool isPath = false;
    bool isTrigger = false;    ///< A flag that asks for something when it is true, and for nothing when it is false.
    bool isEditorOnly = false; ///< Notes of the editor's own: the inspector hides it, and exports leave it out.

    /// The field has an effect only while this sibling has one of these values; empty means always.
    std::string relevantKey;
    std::vector<std::string> relevantValues;

    void (*read)(const Json &json, void *record, const Field &field, const Symbols &symbols) = nullptr;
    Json (*write)(const void *record, const Field &field) = nullptr;

    Field &in(const char *unitName);
    Field &range(double low, double high = 1e9);
    Field &oneOf(std::vector<std::string> words);
    Field &labeled(std::vector<std::string> itemNames);
    Field &atMost(size_t items);
    Field &mandatory();
    Field &naming(NameKind kind);
    Field &keyedBy(NameKind kind);
    Field &declaring();
    Field &orAny();
    Field &asTag();
    Field &asPath();
    Field &asTrigger();
    Field &editorOnly();
    Field &onlyWhen(const char *sibling, std::vector<std::string> values);

    /// The key in words: "pitchMin" is "Pitch min".
    std::string label() const;
};

struct Shape
{
    Form form = Form::Number;
    const Shape &(*item)() = nullptr;
    size_t count = 0;
    std::vector<Field> fields;
    /// A record with every field at its default. Fields that default to nothing are absent.
    const Json &(*defaults)() = nullptr;

    /// In any letter case; null when there is none.
    const Field *find(std::string_view key) const;
    std::vector<std::string> keys() const;
};

} // namespace jibarm
