#include "project/rules/Catalog.h"

#include <algorithm>

namespace jibarm {

std::span<const RuleInfo> ruleCatalog()
{
    using enum RuleWeight;
    static const std::vector<RuleInfo> rules{
        {"syntax", Blocker, "The file is not JSON.", "mode", R"({"blend": {"time": 0,5}})"},
        {"merge-conflict", Blocker, "The file holds the markers of an unfinished merge.", "", "<<<<<<< HEAD"},
        {"too-large", Blocker, "The file is beyond a limit.", "mode",
         R"({"collision": {"set": "custom", "feelers": [{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}]}})"},
        {"not-an-asset", Blocker, "A file that was asked for by name is someone else's JSON.", "",
         R"({"name": "game"})"},
        {"unknown-kind", Blocker, "The kind is misspelled.", "", R"({"kind": "mdoe", "version": 1, "id": "aim"})"},
        {"skipped-file", Warning, "A file looks like an asset, but has no kind that Jibarm knows.", "",
         R"({"version": 1, "id": "aim"})"},
        {"bad-version", Blocker, "The format version never existed.", "",
         R"({"kind": "mode", "version": 0, "id": "aim"})"},
        {"newer-version", Blocker, "A later Jibarm wrote the file.", "",
         R"({"kind": "mode", "version": 99, "id": "aim"})"},

        {"missing-field", Blocker, "A field that has no default is left out.", "take", R"({"keys": []})"},
        {"repeated-field", Blocker, "An object has one key twice.", "mode", R"({"lens": {"fov": 70, "FOV": 60}})"},
        {"unknown-field", Warning, "Jibarm does not read this key.", "mode", R"({"lens": {"fvo": 70}})"},
        {"unused-field", Warning, "Another setting leaves the field without effect.", "mode",
         R"({"collision": {"type": "feelers", "radius": 20}})"},
        {"wrong-type", Blocker, "The value is not of the field's type.", "mode", R"({"arm": {"offset": [-300, 0]}})"},
        {"null-number", Error, "A number is null, which is how many tools write NaN.", "mode",
         R"({"lens": {"fov": null}})"},
        {"bad-choice", Blocker, "The word is none of the field's choices.", "mode",
         R"({"pivot": {"anchor": "centre"}})"},
        {"bad-value", Blocker, "A value is neither a number, a curve nor an output; or a path holds an escape.", "mode",
         R"({"lens": {"fov": {"keys": [{"t": 0, "v": 70}]}}})"},
        {"out-of-range", Blocker, "A number or a curve's key is outside the field's range.", "mode",
         R"({"lens": {"fov": 500}})"},
        {"reversed-range", Blocker, "A lower limit is above its upper limit.", "mode",
         R"({"look": {"pitchMin": 20, "pitchMax": 10}})"},

        {"bad-name", Blocker, "A name could not be used in a condition or for a file.", "project",
         R"({"parameters": {"lock on": {"type": "flag"}}})"},
        {"repeated-id", Blocker, "Two things of one kind share a name.", "graph",
         R"({"layers": [{"id": "pace"}, {"id": "pace"}]})"},
        {"unknown-reference", Blocker, "A field names something that does not exist.", "mode",
         R"({"extends": "bsae"})"},
        {"inheritance-cycle", Blocker, "A mode is its own ancestor.", "mode", R"({"extends": "example"})"},
        {"unknown-role", Blocker, "A shot needs a role that its sequence lacks, or one role for both ends of its line.",
         "mode", R"({"pivot": {"anchor": "roles"}, "stage": {"role": "hero", "other": "hero"}})"},
        {"impossible-time", Blocker, "A shot's blend or cue does not lie within its duration.", "sequence",
         R"({"shots": [{"mode": "base", "duration": 1, "blend": {"time": 2}}]})"},
        {"stale-recording", Warning, "A recording names something that has been deleted, and plays without it.", "take",
         R"({"duration": 1, "frames": [{"step": 1, "requests": [{"shake": "gone"}]}]})"},
        {"no-modes", Blocker, "The project has no mode.", "project", "{}"},
        {"no-default-mode", Warning, "Which of several modes comes first is left to their file names.", "project",
         R"({"guard": true})"},
        {"bad-tag", Blocker, "A tag is not names joined by dots, or is bound to a choice.", "mode",
         R"({"tag": "Camera Aim"})"},
        {"unmatched-tag", Warning, "No mode has the aim tag, or no parameter receives a tag that a take counts.",
         "project", R"({"input": {"stick": {"aimTag": "Camera.Scope"}}})"},
        {"unbound-action", Warning, "No context binds a control to one of the project's actions.", "project",
         R"({"input": {"actions": {"zoom": {}}}})"},
        {"priority-taken", Blocker, "An exclusive modifier shares its priority.", "modifier",
         R"({"exclusive": true, "priority": 127})"},
        {"bad-rule", Warning, "The project sets a rule that does not exist, or lowers one that cannot be.", "project",
         R"({"rules": {"dead-edn": "off"}})"},

        {"repeated-key", Blocker, "Two keys of a curve share a time.", "mode",
         R"({"modifiers": {"over": "speed", "keys": [{"t": 0, "v": 1}, {"t": 0, "v": 0}]}})"},
        {"curve-overshoot", Warning, "A curve's keys are in range, but it leaves the range between or beyond them.",
         "mode",
         R"({"modifiers": {"over": "speed", "keys": [{"t": 0, "v": 0}, {"t": 100, "v": 1}, {"t": 600, "v": 1}]}})"},
        {"curve-kink", Warning, "A curve ends on a slope inside the pitch range, so the camera jolts there.", "mode",
         R"({"lens": {"fov": {"over": "pitch", "keys": [{"t": -89, "v": 90, "interp": "linear"}, )"
         R"({"t": 30, "v": 70}]}}})"},
        {"jumping-curve", Warning, "A blend curve does not run from 0 to 1.", "graph",
         R"({"layers": [{"id": "body", "select": "stance", "states": [{"id": "stand", "curve": {"keys": []}}]}]})"},

        {"arm-in-character", Warning, "At some pitch or parameter value, the arm puts the camera in the capsule.",
         "mode", R"({"arm": {"offset": [-120, 0, 0]}})"},
        {"feeler-too-large", Warning, "The main feeler or the sweep is wider than the capsule that it starts in.",
         "mode", R"({"collision": {"set": "custom", "feelers": [{"radius": 60}]}})"},
        {"near-beyond-far", Error, "The near plane reaches the far plane, so nothing is drawn.", "mode",
         R"({"lens": {"near": 500, "far": 100}})"},

        {"bad-condition", Blocker, "A condition does not parse, or compares values of different types.", "project",
         R"({"input": {"actions": {"jump": {"when": "stance > 2"}}}})"},
        {"bad-selector", Blocker, "A selector's states do not fit its parameter.", "graph",
         R"({"layers": [{"id": "body", "select": "stance", "states": [{"id": "prone"}]}]})"},
        {"bad-parameter-value", Blocker, "A parameter is given a value of another type.", "project",
         R"({"parameters": {"armed": {"type": "flag", "default": 3}}})"},
        {"limited-value", Warning, "A parameter is given a value beyond its own limits.", "project",
         R"({"parameters": {"zoom": {"max": 4, "default": 5}}})"},
        {"unreachable-state", Warning, "Nothing leads from the initial state to this one.", "graph",
         R"({"layers": [{"id": "pace", "states": [{"id": "calm"}, {"id": "rush"}]}]})"},
        {"dead-end", Warning, "A machine that enters this state stays there for good.", "graph",
         R"({"layers": [{"id": "pace", "states": [{"id": "calm"}, {"id": "rush"}], )"
         R"("transitions": [{"from": "calm", "to": "rush", "when": "speed > 500"}]}]})"},
        {"transition-never-wins", Warning, "A condition cannot hold, or others win whenever it does.", "graph",
         R"({"layers": [{"id": "pace", "states": [{"id": "calm"}], )"
         R"("transitions": [{"to": "calm", "when": "speed > 100"}, {"to": "calm", "when": "speed > 500"}]}]})"},
        {"unset-output", Warning, "An output is read, but nothing in the running graph changes it.", "graph",
         R"({"outputs": {"fade": 1}, "layers": [{"id": "pace", "weight": {"output": "fade"}}]})"},
        {"unread-output", Warning, "No value reads this output of the graph.", "graph", R"({"outputs": {"fov": 80}})"},
        {"output-out-of-range", Warning, "The graph sets an output beyond the range of a field that reads it.", "graph",
         R"({"outputs": {"fade": 1}, "layers": [{"id": "a", "outputs": {"fade": 3}}, )"
         R"({"id": "b", "weight": {"output": "fade"}}]})"},

        {"missing-file", Warning, "A level's mesh or a model is not there.", "level", R"({"file": "nowhere.obj"})"},
        {"unreadable-mesh", Warning, "A level has marks or movers, but its mesh does not load.", "level",
         R"({"file": "broken.glb", "marks": [{"pattern": "UCX_*", "mark": "collision_only"}]})"},
        {"unmatched-mark", Warning, "A mark or a mover fits no object of the level, or names no clip of it.", "level",
         R"({"file": "floor.obj", "marks": [{"pattern": "UCX_*", "mark": "collision_only"}]})"},
        {"unreachable-zone", Warning, "No floor of the level brings the character's center into a zone.", "level",
         R"({"file": "floor.obj", "zones": {"loft": {"position": [0, 0, 900], "adjust": {"longestArm": 200}}}})"},
    };
    return rules;
}

const RuleInfo *ruleWithCode(std::string_view code)
{
    const std::span<const RuleInfo> rules = ruleCatalog();
    const auto found = std::ranges::find_if(rules, [&](const RuleInfo &rule) { return rule.code == code; });
    return found == rules.end() ? nullptr : &*found;
}

std::vector<std::string> ruleCodes()
{
    std::vector<std::string> codes;
    for (const RuleInfo &rule : ruleCatalog())
        codes.emplace_back(rule.code);
    return codes;
}

} // namespace jibarm
