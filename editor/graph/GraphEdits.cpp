#include "editor/graph/GraphEdits.h"

#include "runtime/fields/Codec.h"
#include "runtime/support/Text.h"

#include <numeric>

namespace jibarm::graphs {

namespace {

constexpr double newFadeSeconds = 0.5;
constexpr double farthest = 1e6;

Json &asRecord(Json &json)
{
    if (!json.is_object())
        json = Json::object();
    return json;
}

Json &editList(Json &record, const char *key)
{
    Json &list = asRecord(record)[key];
    if (!list.is_array())
        list = Json::array();
    return list;
}

int append(Json &record, const char *key, Json item)
{
    Json &list = editList(record, key);
    list.push_back(std::move(item));
    return int(list.size()) - 1;
}

void removeWhere(Json &record, const char *key, const std::function<bool(int, const Json &)> &isDoomed)
{
    const Json &list = listOf(record, key);
    Json kept = Json::array();
    for (size_t i = 0; i < list.size(); ++i) {
        if (!isDoomed(int(i), list[i]))
            kept.push_back(list[i]);
    }
    if (kept.empty())
        asRecord(record).erase(key);
    else
        record[key] = std::move(kept);
}

void moveItem(Json &list, int from, int to)
{
    Json item = std::move(list[from]);
    list.erase(size_t(from));
    list.insert(list.begin() + to, std::move(item));
}

std::string freeId(const Json &list, const std::string &wanted)
{
    std::set<std::string> taken;
    for (const Json &item : list)
        taken.insert(textMember(item, "id"));
    return freeName(wanted, taken);
}

bool has(const Options &options, const std::string &value)
{
    return std::ranges::find(options, value) != options.end();
}

void setValues(Json &state, const Options &values)
{
    if (values.empty() || values == Options{textMember(state, "id")})
        asRecord(state).erase("values");
    else
        asRecord(state)["values"] = values;
}

bool isBlank(const Json &state)
{
    const auto items = state.items();
    return std::all_of(items.begin(), items.end(), [](const auto &item) {
        return has({"id", "values", "position"}, item.key()) ||
               (item.key() == "duration" && item.value() == newFadeSeconds);
    });
}

int priorityOf(const Json &transition)
{
    const Json *priority = memberOf(transition, "priority");
    return priority && priority->is_number() ? int(std::clamp(priority->get<double>(), -farthest, farthest)) : 0;
}

bool leavesAnyState(const Json &transition)
{
    return !memberOf(transition, "from") || textMember(transition, "from") == "*";
}

/// Gives the state a free id, and in a selector a free value, which is its id if that can be.
int adopt(Json &machine, Json state, const Options &options)
{
    const std::string wanted = textMember(state, "id");
    Options unclaimed = options;
    std::erase_if(unclaimed, [&](const std::string &value) { return claimantOf(machine, value) >= 0; });
    Options values = valuesOf(state);
    std::erase_if(values, [&](const std::string &value) { return !has(unclaimed, value); });
    if (values.empty() && !unclaimed.empty())
        values = {unclaimed.front()};
    state["id"] = freeId(listOf(machine, "states"), !wanted.empty() ? wanted : values.empty() ? "state" : values[0]);
    setValues(state, values);
    return append(machine, "states", std::move(state));
}

} // namespace

const Json &listOf(const Json &record, const char *key)
{
    static const Json none = Json::array();
    const Json *list = memberOf(record, key);
    return list && list->is_array() ? *list : none;
}

int indexOfId(const Json &list, const std::string &id)
{
    for (size_t i = 0; i < list.size(); ++i) {
        if (textMember(list[i], "id") == id)
            return int(i);
    }
    return -1;
}

std::string freeName(const std::string &wanted, const std::set<std::string> &taken)
{
    const std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
    std::string name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = stem + std::to_string(number);
    return name;
}

std::string nameProblem(const Json &list, int index, const std::string &id)
{
    if (id.empty() || id == "*" || id.find('/') != std::string::npos)
        return "A name cannot be empty, be * or hold a slash.";
    const int owner = indexOfId(list, id);
    return owner >= 0 && owner != index ? inQuotes(id) + " is taken." : "";
}

Options optionsOf(const Json &machine, const Symbols &symbols)
{
    const int parameter = symbols.find(NameKind::Parameter, textMember(machine, "select"));
    return parameter < 0 ? Options() : symbols.parameters()[parameter].options();
}

Options valuesOf(const Json &state)
{
    Options values;
    for (const Json &value : listOf(state, "values"))
        values.push_back(value.is_string() ? value.get<std::string>() : value.dump());
    return values.empty() ? Options{textMember(state, "id")} : values;
}

int claimantOf(const Json &machine, const std::string &value)
{
    const Json &states = listOf(machine, "states");
    for (size_t i = 0; i < states.size(); ++i) {
        if (has(valuesOf(states[i]), value))
            return int(i);
    }
    return -1;
}

int initialOf(const Json &machine)
{
    const Json &states = listOf(machine, "states");
    const std::string id = textMember(machine, "initial");
    return id.empty() && !states.empty() ? 0 : indexOfId(states, id);
}

std::optional<Vec2> pointOf(const Json &record, const char *key)
{
    const Json &pair = listOf(record, key);
    if (pair.size() != 2 || !pair[0].is_number() || !pair[1].is_number())
        return std::nullopt;
    return glm::clamp(Vec2(pair[0].get<double>(), pair[1].get<double>()), -farthest, farthest);
}

std::vector<int> rankedTransitions(const Json &machine)
{
    const Json &transitions = listOf(machine, "transitions");
    std::vector<int> ranked(transitions.size());
    std::iota(ranked.begin(), ranked.end(), 0);
    std::stable_sort(ranked.begin(), ranked.end(),
                     [&](int a, int b) { return priorityOf(transitions[a]) > priorityOf(transitions[b]); });
    return ranked;
}

int rivalOf(const Json &machine, int transition, int direction)
{
    const Json &transitions = listOf(machine, "transitions");
    const Json &own = transitions[transition];
    const std::vector<int> ranked = rankedTransitions(machine);
    const int start = int(std::ranges::find(ranked, transition) - ranked.begin());
    for (int rank = start + direction; rank >= 0 && rank < int(ranked.size()); rank += direction) {
        const Json &other = transitions[ranked[rank]];
        if (leavesAnyState(own) || leavesAnyState(other) || textMember(own, "from") == textMember(other, "from"))
            return ranked[rank];
    }
    return -1;
}

int addLayer(Json &graph)
{
    return append(graph, "layers", {{"id", freeId(listOf(graph, "layers"), "layer")}});
}

void moveLayer(Json &graph, int from, int to)
{
    moveItem(editList(graph, "layers"), from, to);
}

void removeOutput(Json &graph, const std::string &name)
{
    if (const Json *outputs = memberOf(graph, "outputs"); outputs && outputs->contains(name)) {
        graph["outputs"].erase(name);
        if (outputs->empty())
            graph.erase("outputs");
    }
    for (const char *key : {"layers", "states"}) {
        for (size_t i = 0; i < listOf(graph, key).size(); ++i)
            removeOutput(graph[key][i], name);
    }
}

void setPoint(Json &record, const char *key, const Vec2 &point)
{
    const Vec2 whole = glm::clamp(glm::round(point), -farthest, farthest);
    if (record.is_object())
        record[key] = {int(whole.x), int(whole.y)};
}

int addState(Json &machine, const std::string &id, const Vec2 &position, const Options &options)
{
    Json state = {{"id", id}};
    if (!options.empty())
        state["duration"] = newFadeSeconds;
    setPoint(state, "position", position);
    return adopt(machine, std::move(state), options);
}

void renameState(Json &machine, int state, const std::string &id, const Options &options)
{
    Json &renamed = asRecord(editList(machine, "states")[state]);
    const std::string old = textMember(renamed, "id");
    const Options values = valuesOf(renamed);
    renamed["id"] = id;
    if (has(options, values.front()))
        setValues(renamed, values);
    // With repeated ids, the references stay with the state that keeps the id.
    if (old.empty() || old == "*" || indexOfId(listOf(machine, "states"), old) >= 0)
        return;
    if (textMember(machine, "initial") == old)
        machine["initial"] = id;
    for (size_t i = 0; i < listOf(machine, "transitions").size(); ++i) {
        for (const char *end : {"from", "to"}) {
            if (Json &transition = machine["transitions"][i]; textMember(transition, end) == old)
                transition[end] = id;
        }
    }
}

int addTransition(Json &machine, const std::string &from, const std::string &to)
{
    return append(machine, "transitions", {{"from", from}, {"to", to}, {"duration", newFadeSeconds}});
}

int rerankTransition(Json &machine, int transition, int direction)
{
    const int rival = rivalOf(machine, transition, direction);
    if (rival < 0)
        return transition;
    // Among equal priorities the order in the list decides, so it takes its rival's priority and stands beside it.
    Json &list = machine["transitions"];
    if (const int priority = priorityOf(list[rival]); priority != 0)
        asRecord(list[transition])["priority"] = priority;
    else
        asRecord(list[transition]).erase("priority");
    const int place = rival - (transition < rival) + (direction > 0);
    moveItem(list, transition, place);
    return place;
}

void removeItems(Json &machine, const std::set<int> &states, const std::set<int> &transitions)
{
    std::set<std::string> gone;
    for (const int state : states)
        gone.insert(textMember(listOf(machine, "states")[state], "id"));
    removeWhere(machine, "states", [&](int i, const Json &) { return states.contains(i); });
    for (const Json &state : listOf(machine, "states"))
        gone.erase(textMember(state, "id"));
    gone.erase("");
    removeWhere(machine, "transitions", [&](int i, const Json &transition) {
        return transitions.contains(i) || gone.contains(textMember(transition, "from")) ||
               gone.contains(textMember(transition, "to"));
    });
    if (gone.contains(textMember(machine, "initial")))
        machine.erase("initial");
    if (!memberOf(machine, "states")) {
        for (const char *key : {"select", "entryPosition", "anyPosition"})
            machine.erase(key);
    }
}

Json copyStates(const Json &machine, const std::set<int> &states)
{
    Json copied = Json::object();
    std::set<std::string> ids;
    for (const int state : states) {
        append(copied, "states", listOf(machine, "states")[state]);
        ids.insert(textMember(copied["states"].back(), "id"));
    }
    for (const Json &transition : listOf(machine, "transitions")) {
        if (ids.contains(textMember(transition, "to")) &&
            (leavesAnyState(transition) || ids.contains(textMember(transition, "from"))))
            append(copied, "transitions", transition);
    }
    return copied;
}

std::set<int> pasteStates(Json &machine, const Json &copied, const Vec2 &offset, const Options &options)
{
    std::set<int> pasted;
    std::map<std::string, std::string> ids{{"*", "*"}};
    for (Json state : listOf(copied, "states")) {
        const std::string old = textMember(asRecord(state), "id");
        setPoint(state, "position", pointOf(state, "position").value_or(Vec2(0)) + offset);
        const int index = adopt(machine, std::move(state), options);
        ids[old] = textMember(machine["states"][index], "id");
        pasted.insert(index);
    }
    for (Json transition : listOf(copied, "transitions")) {
        const auto from = ids.find(leavesAnyState(transition) ? "*" : textMember(transition, "from"));
        const auto to = ids.find(textMember(transition, "to"));
        if (!options.empty() || from == ids.end() || to == ids.end())
            continue;
        asRecord(transition)["from"] = from->second;
        transition["to"] = to->second;
        append(machine, "transitions", std::move(transition));
    }
    return pasted;
}

void makeSelector(Json &machine, const std::string &parameter, const Options &options)
{
    std::set<int> unused;
    for (size_t i = 0; i < listOf(machine, "states").size(); ++i) {
        Json &state = asRecord(machine["states"][i]);
        Options values = valuesOf(state);
        std::erase_if(values, [&](const std::string &value) { return !has(options, value); });
        setValues(state, values);
        state.erase("position");
        if (!has(options, valuesOf(state).front()) && isBlank(state))
            unused.insert(int(i));
    }
    removeItems(machine, unused, {});
    for (const char *key : {"transitions", "entryPosition", "anyPosition"})
        machine.erase(key);
    machine["select"] = parameter;
    for (const std::string &value : options) {
        if (claimantOf(machine, value) < 0)
            adopt(machine, {{"id", value}, {"duration", newFadeSeconds}}, options);
    }
}

void makeTransitions(Json &machine, const Options &options)
{
    const std::string parameter = textMember(machine, "select");
    std::map<int, std::string> conditions;
    for (const std::string &value : options) {
        const int claimant = claimantOf(machine, value);
        std::string &condition = conditions[claimant < 0 ? initialOf(machine) : claimant];
        condition.append(condition.empty() ? "" : " or ").append(parameter).append(" == ").append(value);
    }
    for (size_t i = 0; i < listOf(machine, "states").size(); ++i) {
        Json &state = asRecord(machine["states"][i]);
        Json transition = {{"from", "*"}, {"to", textMember(state, "id")}, {"when", conditions[int(i)]}};
        for (const char *key : {"duration", "shape", "exponent", "curve"}) {
            if (const Json *timing = memberOf(state, key))
                transition[key] = *timing;
            state.erase(key);
        }
        state.erase("values");
        state.erase("position");
        if (!conditions[int(i)].empty())
            append(machine, "transitions", std::move(transition));
    }
    asRecord(machine).erase("select");
    machine.erase("entryPosition");
}

int assignValue(Json &machine, const std::string &value, int state, const Options &options)
{
    const int loser = claimantOf(machine, value);
    if (loser == state)
        return state;
    Json &states = machine["states"];
    const Options held = valuesOf(states[state]);
    Options values = options;
    std::erase_if(values, [&](const std::string &each) { return each != value && !has(held, each); });
    setValues(states[state], values);
    if (loser < 0)
        return state;
    Options left = valuesOf(states[loser]);
    std::erase(left, value);
    setValues(states[loser], left);
    if (!left.empty() || !isBlank(states[loser]))
        return state;
    removeItems(machine, {loser}, {});
    return state - (loser < state);
}

} // namespace jibarm::graphs
