#include "editor/document/AssetEdits.h"

#include "editor/document/Rename.h"
#include "editor/document/ShotPresets.h"
#include "project/FieldPath.h"
#include "runtime/fields/Codec.h"
#include "runtime/fields/Pruned.h"

namespace jibarm {

namespace fs = std::filesystem;

namespace {

/// Ids name files, so they must differ in more than letter case.
bool isTaken(const Document &document, AssetKind kind, const std::string &id, AssetId except = AssetId::None)
{
    return std::any_of(document.assets().begin(), document.assets().end(), [&](const AssetMap::value_type &each) {
        return each.first != except && each.second.kind == kind && equalIgnoringCase(each.second.id, id);
    });
}

/// Paths are relative to the file that holds them, so they change when the fields move to another.
void movePaths(Json &json, AssetKind kind, const fs::path &fromFile, const fs::path &toFile)
{
    forEachPath(json, kind, [&](Json &path, const std::string &) {
        if (const fs::path stated = path.get<std::string>(); !stated.empty() && stated.is_relative())
            path = (fromFile.parent_path() / stated)
                       .lexically_normal()
                       .lexically_relative(toFile.parent_path())
                       .generic_string();
    });
}

AssetId add(Document &document, const QString &description, AssetKind kind, const std::string &stem, const Json &fields,
            const std::string &sourceFile = {})
{
    AssetId added = AssetId::None;
    document.edit(description, [&](Edit &edit) {
        pinImplicitChoice(document, edit, kind);
        added = edit.add(kind, freeAssetId(document, kind, stem), fields);
        if (!sourceFile.empty())
            edit.change(added, [&](Json &json) { movePaths(json, kind, sourceFile, edit.assets().at(added).file); });
    });
    return added;
}

/// Something that shows at once in the preview.
const char *starterFields(AssetKind kind)
{
    switch (kind) {
    case AssetKind::Mode:
        return R"({"arm": {"offset": [-300, 0, 20]}})";
    case AssetKind::Graph:
        return R"({"layers": [{"id": "base", "states": [{"id": "default"}]}]})";
    case AssetKind::Shake:
        return R"({"duration": 0.5, "timeIn": 0.05, "timeOut": 0.3, "channels": {
            "pitch": {"type": "noise", "amplitude": 1.5, "frequency": 12},
            "yaw": {"type": "noise", "amplitude": 1, "frequency": 10}}})";
    case AssetKind::Modifier:
        return R"({"timeIn": 0.2, "timeOut": 0.2, "fov": -15})";
    case AssetKind::Sequence:
        return R"({"roles": {"listener": {"player": true}, "speaker": {}}, "matchAim": true,
            "exit": {"time": 1, "shape": "smooth"},
            "shots": [{"mode": "", "duration": 3, "blend": {"time": 1, "shape": "smooth", "path": "around"}}]})";
    case AssetKind::Level:
        return R"({"file": "level.obj"})";
    case AssetKind::Take:
        return R"({"duration": 5, "keys": [{"t": 0, "move": [1, 0]}]})";
    default:
        return "{}";
    }
}

} // namespace

std::string freeAssetId(const Document &document, AssetKind kind, const std::string &stem)
{
    std::string id = stem;
    for (int number = 2; isTaken(document, kind, id); ++number)
        id = stem + "_" + std::to_string(number);
    return id;
}

void pinImplicitChoice(const Document &document, Edit &edit, AssetKind kind)
{
    const std::vector<std::string> &ids = document.compiled().symbols.names(infoOf(kind).ids);
    if ((kind != AssetKind::Graph && kind != AssetKind::Mode) || ids.empty())
        return;
    const FieldRef choice{document.find(AssetKind::Project), kind == AssetKind::Graph ? "/graph" : "/defaultMode"};
    if (!document.isOwn(choice))
        edit.set(choice, ids.front());
}

AssetId ensureRunningGraph(const Document &document, Edit &edit)
{
    const std::string named = textMember(*edit.assets().at(document.find(AssetKind::Project)).json, "graph");
    for (const auto &[id, asset] : edit.assets()) {
        if (asset.kind == AssetKind::Graph && (named.empty() || asset.id == named))
            return id;
    }
    const std::string id = idProblem(named).empty() ? named : "main";
    edit.set({document.find(AssetKind::Project), "/graph"}, id);
    return edit.add(AssetKind::Graph, id);
}

FieldRef levelField(const Document &document, const std::string &id)
{
    const FieldRef own{document.find(AssetKind::Project), "/level"};
    const std::string named = id.empty() ? textMember(*document.asset(own.asset)->json, "level") : id;
    return !named.empty() ? FieldRef{document.find(AssetKind::Level, named)} : document.isOwn(own) ? own : FieldRef();
}

void appendTo(Edit &edit, const FieldRef &list, const Json &item)
{
    const Json *items = valueAt(*edit.assets().at(list.asset).json, list.pointer);
    edit.set(list / (items && items->is_array() ? items->size() : 0), item);
}

void assignField(Edit &edit, const FieldRef &field, const Json &value)
{
    const AssetKind kind = edit.assets().at(field.asset).kind;
    const auto differs = [&] {
        return effectiveValue(resolvedJson(edit.assets(), field.asset), kind, field.pointer) != value;
    };
    const Shape &shape = *fieldAt(kind, field.pointer).shape;
    if (!differs())
        return;
    if (shape.form == Form::Record && value.is_object()) {
        for (const Field &member : shape.fields)
            assignField(edit, field / member.key, value.value(member.key, Json()));
        return;
    }
    edit.reset(field);
    if (differs() && !value.is_null())
        edit.set(field, shape.form == Form::List || shape.form == Form::Map ? pruned(value, shape) : value);
}

AssetId addStarterAsset(Document &document, AssetKind kind)
{
    const char *noun = infoOf(kind).name;
    Json fields = Json::parse(starterFields(kind));
    if (kind == AssetKind::Sequence) {
        AssetId added = AssetId::None;
        document.edit(Document::tr("New %1").arg(noun), [&](Edit &edit) {
            fields["shots"][0]["mode"] = addPresetMode(document, edit, shotPresets().front(), {"listener", "speaker"});
            added = edit.add(kind, freeAssetId(document, kind, noun), fields);
        });
        return added;
    }
    std::string sourceFile;
    if (const LevelEntry *level = kind == AssetKind::Level ? document.compiled().level() : nullptr) {
        sourceFile = level->declaredIn;
        fields = document.value({document.findFile(sourceFile), level->settings.id.empty() ? "/level" : ""});
        fields = withoutDefaults(fields, infoOf(kind).shape());
    }
    return add(document, Document::tr("New %1").arg(noun), kind, noun, fields, sourceFile);
}

AssetId addChildMode(Document &document, AssetId parent)
{
    const std::string id = document.asset(parent)->id;
    return add(document, Document::tr("New child of %1").arg(id.c_str()), AssetKind::Mode, id + "_child",
               {{"extends", id}});
}

AssetId duplicateAsset(Document &document, AssetId original)
{
    const Asset asset = *document.asset(original);
    AssetId copy = AssetId::None;
    document.edit(Document::tr("Duplicate %1").arg(asset.id.c_str()), [&](Edit &edit) {
        pinImplicitChoice(document, edit, asset.kind);
        copy = edit.addCopy(original, freeAssetId(document, asset.kind, asset.id + "_copy"));
        edit.change(copy, [&](Json &json) { movePaths(json, asset.kind, asset.file, edit.assets().at(copy).file); });
    });
    return copy;
}

QString renameAsset(Document &document, AssetId asset, const std::string &id)
{
    const Asset old = *document.asset(asset);
    if (id == old.id)
        return {};
    if (id.empty())
        return Document::tr("A name cannot be empty.");
    if (const std::string problem = idProblem(id); !problem.empty())
        return QString::fromStdString(problem);
    if (isTaken(document, old.kind, id, asset))
        return Document::tr("There is already a %1 named \"%2\".").arg(infoOf(old.kind).name, id.c_str());
    document.edit(Document::tr("Rename %1 to %2").arg(old.id.c_str(), id.c_str()), [&](Edit &edit) {
        if (old.kind == AssetKind::Mode)
            pinImplicitChoice(document, edit, old.kind);
        // Where two assets share an id by mistake, the references stay with the other.
        if (isTaken(document, old.kind, old.id, asset))
            edit.setId(asset, id);
        else
            renameEverywhere(edit, infoOf(old.kind).ids, old.id, id);
    });
    return {};
}

} // namespace jibarm
