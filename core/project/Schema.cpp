#include "project/Schema.h"

#include "project/JsonFormat.h"
#include "project/TextEdits.h"
#include "project/rules/Catalog.h"
#include "project/rules/FieldWalk.h"
#include "runtime/fields/Codec.h"

namespace jibarm {

namespace fs = std::filesystem;

namespace {

constexpr const char *schemaPath = ".jibarm/schema.json";

Json reference(const std::string &name)
{
    return {{"$ref", "#/definitions/" + name}};
}

/// JSON would take a list of two that begins with text for a member.
Json listOf(std::initializer_list<Json> items)
{
    return Json::array_t(items);
}

Json rangeOf(const Field &field)
{
    return {{"minimum", numberJson(field.min)}, {"maximum", numberJson(field.max)}};
}

/// A curve's keys share the range of the field that holds it.
Json keysInRange(const Field &field)
{
    const Json key = {{"properties", {{"v", rangeOf(field)}}}};
    return {{"keys", {{"items", key}}}};
}

void allowNull(Json &schema)
{
    if (schema.contains("enum"))
        schema["enum"].push_back(nullptr);
    else if (schema["type"].is_array())
        schema["type"].push_back("null");
    else
        schema["type"] = listOf({schema["type"], "null"});
}

class SchemaWriter
{
public:
    Json write(std::optional<AssetKind> only)
    {
        Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                       {"title", std::string("Jibarm ") + (only ? infoOf(*only).name : "asset")}};
        schema.update(only ? assetOf(infoOf(*only)) : anyAsset());
        schema["definitions"] = std::move(m_definitions);
        return schema;
    }

private:
    Json anyAsset()
    {
        Json names = Json::array();
        Json cases = Json::array();
        const auto add = [&](const char *name, Json schema) {
            m_definitions[name] = std::move(schema);
            names.push_back(name);
            const Json isKind = {{"properties", {{"kind", {{"const", name}}}}}, {"required", listOf({"kind"})}};
            cases.push_back({{"if", isKind}, {"then", reference(name)}});
        };
        for (const AssetKindInfo &info : assetKinds())
            add(info.name, assetOf(info));
        const Json assets = {{"type", "array"}, {"items", {{"$ref", "#"}}}};
        m_definitions["mode"]["properties"]["assets"].update(assets);
        add("bundle", {{"properties", {{"version", {{"const", formatVersion}}}, {"assets", assets}}},
                       {"required", listOf({"version", "assets"})}});
        return {{"type", "object"},
                {"properties", {{"kind", {{"description", "What the file holds."}, {"enum", names}}}}},
                {"required", listOf({"kind"})},
                {"allOf", cases}};
    }

    Json assetOf(const AssetKindInfo &info)
    {
        Json schema = {{"type", "object"}, {"properties", Json::object()}};
        Json record = recordOf(info.shape(), info.shape().defaults(), info.name);
        Json properties = {{"kind", {{"const", info.name}}},
                           {"version", {{"description", "The format's version."}, {"const", formatVersion}}}};
        Json required = listOf({"kind", "version"});
        if (info.ids != NameKind::None) {
            properties["id"] = {{"description", "The name by which other assets refer to it."},
                                {"type", "string"},
                                {"maxLength", 120},
                                {"pattern", R"(^[^. ])"},
                                {"not", {{"type", "string"}, {"pattern", R"([\x00-\x1f/\\:*?"<>|]| $)"}}}};
            required.push_back("id");
        }
        properties.update(record["properties"]);
        if (info.kind == AssetKind::Mode) {
            properties["exported"] = {{"description", "Marks a file made by an export."}, {"const", true}};
            properties["assets"] = {{"description", "In an export, what the mode needs to play alone."}};
            record["dependencies"] = {{"assets", listOf({"exported"})}, {"exported", listOf({"assets"})}};
        }
        if (info.kind == AssetKind::Project)
            describeRules(properties["rules"]);
        for (const Json &key : record.value("required", Json::array()))
            required.push_back(key);
        schema.update(record);
        schema.update({{"properties", properties}, {"required", required}});
        return schema;
    }

    static void describeRules(Json &rules)
    {
        for (const RuleInfo &rule : ruleCatalog()) {
            if (rule.weight != RuleWeight::Blocker)
                rules["properties"][rule.code] = {{"description", rule.summary},
                                                  {"enum", rules["additionalProperties"]["enum"]}};
        }
    }

    /// It leaves `type` to its users, some of which allow null or a number too.
    Json recordOf(const Shape &shape, const Json &defaults, const std::string &name)
    {
        Json properties = Json::object();
        Json required = Json::array();
        for (const Field &field : shape.fields) {
            Json &schema = properties[field.key];
            schema["description"] = field.help + (field.unit.empty() ? "" : " (" + field.unit + ")");
            const Json *standard = memberOf(defaults, field.key);
            schema.update(valueOf(field.shape(), field, standard, name + "." + field.key));
            if (field.required) {
                required.push_back(field.key);
                if (field.shape().form == Form::Text)
                    schema["minLength"] = 1;
                continue;
            }
            if (!nullHidesNumber(field, shape))
                allowNull(schema);
            if (standard && !standard->is_object())
                schema["default"] = *standard;
        }
        properties["comment"] = {{"description", "A note of your own."}};
        Json record = {
            {"properties", properties}, {"patternProperties", {{"^[$_]", true}}}, {"additionalProperties", false}};
        if (!required.empty())
            record["required"] = required;
        return record;
    }

    /// Records that have the same shape and defaults share one definition, which is also how a state holds states.
    Json definitionOf(const Shape &shape, const Json *standard, const std::string &name)
    {
        const Json &defaults = standard && standard->is_object() ? *standard : shape.defaults();
        const auto [known, isNew] = m_names.try_emplace({&shape, defaults.dump()}, name);
        if (isNew) {
            Json record = recordOf(shape, defaults, name);
            if (shape.form == Form::Value)
                record.update(curveOrOutput());
            m_definitions[name] = std::move(record);
        }
        return listOf({reference(known->second)});
    }

    static Json curveOrOutput()
    {
        const Json given = {{"type", "string"}, {"minLength", 1}};
        const Json absent = {{"enum", listOf({nullptr, ""})}};
        const Json curve = {{"required", listOf({"over", "keys"})},
                            {"properties", {{"over", given}, {"output", absent}}}};
        const Json output = {{"required", listOf({"output"})},
                             {"properties", {{"output", given}, {"over", absent}, {"keys", false}}}};
        return {{"if", {{"type", "object"}}}, {"then", {{"anyOf", listOf({curve, output})}}}};
    }

    static Json textOf(const Field &field)
    {
        Json schema = {{"type", "string"}};
        if (field.isTag)
            schema["pattern"] = R"(^([^. \t\r\n,]+(\.[^. \t\r\n,]+)*)?$)";
        if (field.isPath)
            schema["pattern"] = R"(^[^\x08\f\n\r\t]*$)";
        return schema;
    }

    Json itemsOf(const Shape &shape, const Field &field, const std::string &name)
    {
        Json item = valueOf(shape.item(), field, nullptr, name);
        if (shape.form == Form::Map) {
            if (!isNumeric(shape.item()))
                allowNull(item);
            return {{"type", "object"},
                    {"maxProperties", field.maxItems},
                    {"propertyNames", {{"pattern", R"([^ \t\r\n])"}}},
                    {"additionalProperties", item}};
        }
        if (shape.form == Form::List)
            return {{"type", "array"}, {"maxItems", field.maxItems}, {"items", item}};
        if (shape.item().form == Form::Value)
            allowNull(item);
        return {{"type", "array"}, {"minItems", shape.count}, {"maxItems", shape.count}, {"items", item}};
    }

    Json valueOf(const Shape &shape, const Field &field, const Json *standard, const std::string &name)
    {
        Json schema;
        switch (shape.form) {
        case Form::Number:
        case Form::Integer:
            schema = {{"type", shape.form == Form::Number ? "number" : "integer"}};
            schema.update(rangeOf(field));
            break;
        case Form::Flag:
            return {{"type", "boolean"}};
        case Form::Text:
        case Form::Condition:
            return textOf(field);
        case Form::Choice:
            return {{"enum", field.choices}};
        case Form::Scalar:
            return {{"type", listOf({"number", "string", "boolean"})}};
        case Form::Value:
            schema = {{"type", listOf({"number", "object"})}, {"allOf", definitionOf(shape, nullptr, "value")}};
            schema.update(rangeOf(field));
            if (field.min > Field().min || field.max < Field().max)
                schema["properties"] = keysInRange(field);
            break;
        case Form::Curve:
        case Form::Record:
            return {{"type", "object"}, {"allOf", definitionOf(shape, standard, name)}};
        case Form::State:
            return {{"type", "object"}};
        case Form::RecordOrId:
            return {{"type", listOf({"object", "string"})}, {"allOf", definitionOf(shape.item(), nullptr, name)}};
        case Form::Array:
        case Form::List:
        case Form::Map:
            return itemsOf(shape, field, name);
        }
        return schema;
    }

    Json m_definitions = Json::object();
    std::map<std::pair<const Shape *, std::string>, std::string> m_names;
};

std::string wayToSchema(const fs::path &file, const fs::path &root)
{
    std::string way;
    for (const fs::path &step : file.lexically_normal().lexically_relative(root.lexically_normal()).parent_path())
        way += step == "." ? "" : "../";
    return (way.empty() ? "./" : way) + schemaPath;
}

} // namespace

Json assetSchema(std::optional<AssetKind> kind)
{
    return SchemaWriter().write(kind);
}

FileContents schemaFile(const fs::path &root)
{
    static const std::string text = formatJson(assetSchema());
    return {root / schemaPath, text};
}

bool mayHoldSchema(const fs::path &file)
{
    FileError missing;
    const std::string text = readBytes(file, 1000, missing).value_or("");
    return text.empty() || text.find(R"("title": "Jibarm)") != std::string::npos;
}

void pointToSchema(Json &asset, const fs::path &file, const fs::path &root)
{
    if (asset.contains("$schema") && !textMember(asset, "$schema").ends_with(schemaPath))
        return;
    Json pointed = {{"$schema", wayToSchema(file, root)}};
    for (auto &[key, member] : asset.get_ref<Json::object_t &>()) {
        if (key != "$schema")
            pointed[key] = std::move(member);
    }
    asset = std::move(pointed);
}

void pointToSchema(std::vector<FileContents> &files, const fs::path &root)
{
    for (FileContents &file : files) {
        const Mend pointer{Mend::Kind::Set, "/$schema", inQuotes(wayToSchema(file.path, root))};
        if (file.path.extension() == ".json")
            file.text = withMends(file.text, {&pointer, 1}).text;
    }
    files.push_back(schemaFile(root));
}

} // namespace jibarm
