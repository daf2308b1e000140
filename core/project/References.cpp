#include "project/References.h"

#include "runtime/fields/Codec.h"
#include "runtime/settings/ConditionTokens.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

struct Use
{
    enum class As { Text, Key, Declaration, Condition, Saved };

    As as = As::Text;
    std::string pointer;
    std::vector<size_t> offsets; ///< Into a condition.
};

bool isComparator(std::string_view token)
{
    return token == "<" || token == ">" || token.ends_with('=');
}

std::vector<size_t> parameterOffsets(std::string_view condition, const std::string &name, const Symbols &symbols)
{
    const std::vector<ConditionToken> tokens = tokenizeCondition(condition);
    std::vector<size_t> offsets;
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].text != name)
            continue;
        const int left =
            i >= 2 && isComparator(tokens[i - 1].text) ? symbols.find(NameKind::Parameter, tokens[i - 2].text) : -1;
        if (left < 0 || !symbols.parameters()[left].numberOf(name))
            offsets.push_back(tokens[i].offset);
    }
    return offsets;
}

/// Lists what is inside a map's entry before the entry's key, so that the uses can be changed in order.
struct Search
{
    void inRecord(const Json &json, const Shape &shape, const std::string &pointer)
    {
        for (const Field &field : shape.fields) {
            if (const Json *member = memberOf(json, field.key))
                inField(*member, field.shape(), field, childPointer(pointer, field.key));
        }
    }

    void inField(const Json &json, const Shape &shape, const Field &field, const std::string &pointer)
    {
        if (shape.form == Form::State) {
            inState(json, pointer);
        } else if (json.is_string()) {
            inText(json.get_ref<const std::string &>(), shape, field, pointer);
        } else if (json.is_array() && (shape.form == Form::Array || shape.form == Form::List)) {
            for (size_t i = 0; i < json.size(); ++i)
                inField(json[i], shape.item(), field, childPointer(pointer, i));
        } else if (json.is_object() && shape.form == Form::Map) {
            for (const auto &[key, member] : json.get_ref<const Json::object_t &>())
                inField(member, shape.item(), field, childPointer(pointer, key));
            if (field.keyNames == kind && json.contains(name))
                uses.push_back({field.declares ? Use::As::Declaration : Use::As::Key, childPointer(pointer, name)});
        } else if (json.is_object()) {
            inRecord(json, shape.form == Form::RecordOrId ? shape.item() : shape, pointer);
        }
    }

    void inState(const Json &json, const std::string &pointer)
    {
        for (const auto &member : json.items()) {
            if (member.value().is_structured())
                inState(member.value(), childPointer(pointer, member.key()));
            else if (kindSavedAs(member.key()) == kind && member.value() == name)
                uses.push_back({Use::As::Saved, childPointer(pointer, member.key())});
        }
    }

    void inText(const std::string &text, const Shape &shape, const Field &field, const std::string &pointer)
    {
        if (shape.form == Form::Condition && kind == NameKind::Parameter) {
            if (std::vector<size_t> offsets = parameterOffsets(text, name, symbols); !offsets.empty())
                uses.push_back({Use::As::Condition, pointer, std::move(offsets)});
        } else if (field.names == kind && text == name) {
            uses.push_back({Use::As::Text, pointer});
        } else if (field.key == "clear" && text == name) {
            isCleared = true;
        }
    }

    NameKind kind;
    const std::string &name;
    const Symbols &symbols;
    std::vector<Use> uses;
    bool isCleared = false; ///< A take withdraws the override of an owner with this name.
};

Search searchFor(const Asset &asset, NameKind kind, const std::string &name, const Symbols &symbols)
{
    Search search{kind, name, symbols};
    if (kind != NameKind::None && !name.empty())
        search.inRecord(*asset.json, infoOf(asset.kind).shape(), {});
    return search;
}

void renameKey(Json &map, const std::string &from, const std::string &to)
{
    if (map.contains(to))
        return;
    Json renamed = Json::object();
    for (auto &[key, member] : map.get_ref<Json::object_t &>())
        renamed[key == from ? to : key] = std::move(member);
    map = std::move(renamed);
}

/// A take's target had the role by having its name, and must now be given it.
void keepTargetInRole(Json &take, const std::string &target, const std::string &role)
{
    const Json *targets = memberOf(take, "targets");
    const Json *events = memberOf(take, "events");
    if (!targets || !targets->contains(target) || !events || !events->is_array())
        return;
    for (Json &event : take["events"]) {
        if (event.contains("sequence") && (!event.contains("roles") || event["roles"].is_object()))
            event["roles"].emplace(role, target);
    }
}

void renameWord(Json &json, const std::string &from, const std::string &to)
{
    if (json.is_string() && equalIgnoringCase(json.get_ref<const std::string &>(), from))
        json = to;
}

void renameInSelector(Json &machine, const std::string &from, const std::string &to)
{
    if (!machine.contains("states") || !machine["states"].is_array())
        return;
    Json &states = machine["states"];
    const bool isTaken =
        std::any_of(states.begin(), states.end(), [&](const Json &state) { return textMember(state, "id") == to; });
    for (Json &state : states) {
        const Json *values = memberOf(state, "values");
        if (values && !values->empty()) {
            for (Json &value : state["values"])
                renameWord(value, from, to);
        } else if (equalIgnoringCase(textMember(state, "id"), from)) {
            if (!isTaken && textMember(machine, "initial") == textMember(state, "id"))
                machine["initial"] = to;
            state[isTaken ? "values" : "id"] = isTaken ? Json::array({to}) : Json(to);
        }
    }
}

void renameInComparisons(std::string &condition, const std::string &parameter, const std::string &from,
                         const std::string &to)
{
    const std::string original = condition;
    const std::vector<ConditionToken> tokens = tokenizeCondition(original);
    for (size_t i = tokens.size(); i-- > 2;) {
        std::string word(tokens[i].text);
        std::erase_if(word, [](char c) { return c == '"' || c == '\''; });
        if (tokens[i - 2].text == parameter && isComparator(tokens[i - 1].text) && equalIgnoringCase(word, from))
            condition.replace(tokens[i].offset, tokens[i].text.size(), to);
    }
}

} // namespace

Json withChoiceChanged(const Asset &asset, const std::string &parameter, const std::string &from, const std::string &to,
                       const Symbols &symbols)
{
    Json json = *asset.json;
    for (const Use &use : searchFor(asset, NameKind::Parameter, parameter, symbols).uses) {
        const Json::json_pointer pointer(use.pointer);
        if (use.as == Use::As::Condition)
            renameInComparisons(json[pointer].get_ref<std::string &>(), parameter, from, to);
        else if (use.as == Use::As::Key)
            renameWord(json[pointer], from, to);
        else if (use.as == Use::As::Saved && json[pointer.parent_pointer()].contains("goal"))
            renameWord(json[pointer.parent_pointer()]["goal"], from, to);
        else if (use.as == Use::As::Declaration && json[pointer].contains("default"))
            renameWord(json[pointer]["default"], from, to);
        else if (use.as == Use::As::Text && pointer.back() == "select")
            renameInSelector(json[pointer.parent_pointer()], from, to);
    }
    return json;
}

std::vector<std::string> referencesTo(const Asset &asset, NameKind kind, const std::string &name,
                                      const Symbols &symbols)
{
    std::vector<std::string> pointers;
    for (const Use &use : searchFor(asset, kind, name, symbols).uses) {
        // A saved state drops a name that is gone, so it needs none.
        if (use.as != Use::As::Declaration && use.as != Use::As::Saved)
            pointers.push_back(use.pointer);
    }
    return pointers;
}

Json withNameChanged(const Asset &asset, NameKind kind, const std::string &from, const std::string &to,
                     const Symbols &symbols)
{
    const bool isBuiltIn = Symbols().find(kind, from) >= 0;
    Json json = *asset.json;
    const Search search = searchFor(asset, kind, from, symbols);
    if (kind == NameKind::Role && asset.kind == AssetKind::Take && search.uses.empty())
        keepTargetInRole(json, from, to);
    for (const Use &use : search.uses) {
        const Json::json_pointer pointer(use.pointer);
        if (isBuiltIn && use.as != Use::As::Declaration)
            continue;
        if (use.as == Use::As::Text || use.as == Use::As::Saved) {
            json[pointer] = to;
            // With no owner the mode's id was the owner, and it must stay the one that is withdrawn.
            if (search.isCleared && pointer.back() == "override")
                json[pointer.parent_pointer()].emplace("owner", from);
        } else if (use.as == Use::As::Condition) {
            for (auto offset = use.offsets.rbegin(); offset != use.offsets.rend(); ++offset)
                json[pointer].get_ref<std::string &>().replace(*offset, from.size(), to);
        } else {
            renameKey(json[pointer.parent_pointer()], from, to);
        }
    }
    return json;
}

} // namespace jibarm
