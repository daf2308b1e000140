#include "editor/inspector/AssetSource.h"

#include "editor/document/AssetEdits.h"
#include "editor/document/FieldWords.h"
#include "editor/document/Rename.h"
#include "editor/inspector/Attachments.h"
#include "editor/inspector/IdleFields.h"
#include "editor/preview/Preview.h"
#include "runtime/assets/Inheritance.h"
#include "runtime/fields/Tables.h"

#include <QSettings>

namespace jibarm {

namespace {

QString groupKey(const Asset &asset, const std::string &pointer)
{
    return "groups/" + QString::fromStdString(infoOf(asset.kind).name + pointer).replace('/', '.');
}

bool isGraphState(const FormField &record)
{
    return record.shape == fieldAt(AssetKind::Graph, "/layers/0/states/0").shape;
}

std::vector<std::string> stateIds(const FormField &machine)
{
    std::vector<std::string> ids;
    for (const Json &state : (machine / "states").contents())
        ids.push_back(textMember(state, "id"));
    std::erase(ids, "");
    return ids;
}

} // namespace

AssetSource::AssetSource(Document &document, Preview &preview, AssetId asset, QSettings *memory)
    : m_document(document), m_preview(preview), m_asset(asset), m_memory(memory)
{
    update();
}

void AssetSource::update()
{
    const Asset *own = m_document.asset(m_asset);
    if (!own)
        return;
    m_lineage = lineageOf(m_document.assets(), m_asset);
    if (own->kind == AssetKind::Mode)
        m_resolved = ModeFamilies(m_lineage).resolved(m_lineage.front());
    const Compiled &compiled = m_document.compiled();
    m_symbols = own->kind == AssetKind::Take ? symbolsForTake(*own->json, compiled.symbols) : compiled.symbols;
    m_problems = compiled.diagnostics;
    std::erase_if(m_problems, [own](const Diagnostic &problem) { return problem.file != own->file; });
}

void AssetSource::turnTo(AssetId asset)
{
    m_asset = asset;
    update();
}

std::string AssetSource::ancestorSetting(const std::string &pointer) const
{
    if (m_lineage.size() == 1 || pointer == "/extends")
        return {};
    // A list is inherited whole, so what its items leave out is a default.
    std::string list = pointer;
    const auto isList = [this](const std::string &at) {
        const Shape *shape = fieldAt(root(), at).shape;
        return shape && shape->form == Form::List;
    };

    while (!list.empty() && !isList(list))
        list = parentPointer(list);
    for (size_t i = 0; i < m_lineage.size(); ++i) {
        const Json &json = *m_lineage[i].json;
        if (const Json *given = valueAt(json, pointer); i > 0 && given && !given->is_null())
            return m_lineage[i].id;
        if (!list.empty() && list != pointer && valueAt(json, list))
            break;
    }
    return {};
}

std::filesystem::path AssetSource::folder() const
{
    return std::filesystem::path(m_lineage.front().file).parent_path();
}

QStringList AssetSource::knownTags() const
{
    QStringList tags{QString::fromStdString(StickSettings().aimTag)};
    for (const auto &[id, asset] : m_document.assets())
        tags << QString::fromStdString(textMember(*asset.json, "tag"));
    for (const Parameter &parameter : m_symbols.parameters())
        tags << QString::fromStdString(parameter.tag);
    tags.removeAll(QString());
    tags.removeDuplicates();
    return tags;
}

std::optional<bool> AssetSource::wasOpen(const std::string &pointer) const
{
    const QVariant open = m_memory ? m_memory->value(groupKey(m_lineage.front(), pointer)) : QVariant();
    return open.isValid() ? std::optional(open.toBool()) : std::nullopt;
}

void AssetSource::rememberOpen(const std::string &pointer, bool open)
{
    if (m_memory)
        m_memory->setValue(groupKey(m_lineage.front(), pointer), open);
}

bool AssetSource::hides(const FormField &field) const
{
    // A game's frames give the subject and the steps.
    if (field.pointer == "/keys" || field.pointer == "/start" || field.pointer == "/splitSteps")
        return !field.isOwn() && written().contains("frames");
    // Most modes have no use for these, so they wait for what gives them one.
    if (!filter.isActive() && !field.isOwn() && (field.pointer == "/stage" || field.pointer.starts_with("/lens/"))) {
        const std::string &key = field.field->key;
        const auto isOff = [&](const char *sibling) { return (field.parent() / sibling).value() == 0; };
        if (key == "stage")
            return FormField(field.source, "/pivot/anchor").value() != "roles";
        if (key == "focusOn" || key == "pullTo" || key == "pull")
            return isOff("aperture") || symbols().names(NameKind::Role).empty();
        if (key == "focus" || key == "sensorWidth")
            return isOff("aperture") && (key == "focus" || isOff("focalLength"));
    }
    if (!isGraph())
        return field.pointer == "/extends" && !companions().empty();
    const std::string &key = field.field->key;
    const FormField record = field.parent();
    // The graph's canvas edits these.
    if (key == "layers" || key == "states" || key == "transitions" || (key == "id" && isGraphState(record)))
        return true;
    if (field.isOwn())
        return false;
    if (key == "select" || key == "initial")
        return !(record / "states").isOwn();
    const bool isForSelector = isGraphState(record) && key != "mode" && key != "outputs";
    return isForSelector && !(record.parent().parent() / "select").isOwn();
}

QString AssetSource::whyIdle(const FormField &field) const
{
    const Asset *project = m_document.asset(m_document.find(AssetKind::Project));
    return project ? whyFieldIsIdle(field, *project->json) : QString();
}

QString AssetSource::messageOf(const Diagnostic &problem) const
{
    return plainMessage(&m_lineage.front(), problem);
}

std::vector<AssetId> AssetSource::companions() const
{
    return m_document.selection().asset == m_asset ? m_document.companions() : std::vector<AssetId>();
}

QString AssetSource::differences(const std::string &pointer) const
{
    constexpr int most = 4;
    QStringList others;
    for (const AssetId other : companions()) {
        if (const Json value = m_document.value({other, pointer}); value != m_document.value({m_asset, pointer}))
            others << QString::fromStdString(m_document.asset(other)->id) + ": " + briefText(value);
    }
    return others.isEmpty()
               ? QString()
               : QObject::tr("Differs in %1").arg(others.mid(0, most).join("; ") + (others.size() > most ? "…" : ""));
}

void AssetSource::editAlong(Edit &edit, const std::string &pointer) const
{
    // A list is taken whole, since the others' may be shorter.
    std::string whole = pointer;
    for (std::string at = pointer; !at.empty() && !companions().empty(); at = parentPointer(at)) {
        if (const Shape *shape = fieldAt(root(), at).shape; shape && shape->form == Form::List)
            whole = at;
    }
    for (const AssetId other : companions()) {
        const Json *own = valueAt(*edit.assets().at(m_asset).json, whole);
        own && !own->is_null() ? edit.set({other, whole}, Json(*own)) : edit.reset({other, whole});
    }
}

std::optional<std::vector<std::string>> AssetSource::namesFor(const FormField &text) const
{
    const std::string &key = text.field->key;
    if (isGraph() && key == "initial")
        return stateIds(text.parent());
    if (isGraph() && (key == "from" || key == "to")) {
        std::vector<std::string> ids = stateIds(text.parent().parent().parent());
        if (key == "from")
            ids.insert(ids.begin(), "*");
        return ids;
    }
    if (isGraph() && key == "values") {
        const FormField machine = text.parent().parent().parent().parent();
        const int index = m_symbols.find(NameKind::Parameter, briefText((machine / "select").value()).toStdString());
        return index < 0 ? std::vector<std::string>() : m_symbols.parameters()[index].options();
    }
    std::optional<std::vector<std::string>> names = FormSource::namesFor(text);
    if (names && text.pointer == "/extends")
        std::erase(*names, m_lineage.front().id);
    if (const auto &cameras = m_document.lastGood().cameras; names && cameras && key == "alternatives") {
        const Json own = (text.parent().parent() / "mode").value();
        std::erase_if(*names, [&](const std::string &name) { return own == name; });
        std::ranges::stable_partition(*names, [&](const std::string &name) {
            const auto mode = std::ranges::find(cameras->modes, name, &Mode::id);
            return mode != cameras->modes.end() && mode->isStaged();
        });
    }
    return names;
}

FormAttachment AssetSource::attachmentFor(const FormField &record) const
{
    const AttachmentRule *rule = attachmentRuleFor(record);
    return rule && rule->make ? FormAttachment{rule->make(record, m_preview), rule->isBelow} : FormAttachment();
}

Json AssetSource::readyMadeFor(const FormField &map) const
{
    Json entries = Json::object();
    if (map.field->keyNames != NameKind::Parameter || !map.field->declares)
        return entries;
    for (const SharedParameter &shared : sharedParameters) {
        const bool isFlag = shared.values.front() == "false";
        if (Symbols().find(NameKind::Parameter, shared.name) < 0)
            entries[shared.name] =
                isFlag ? Json{{"type", "flag"}} : Json{{"type", "choice"}, {"values", shared.values}};
    }
    // The first value is the default, and the character should move as it did before.
    entries["gait"]["default"] = "run";
    entries["facing"]["default"] = (FormField(map.source, "/character") / "facing").value();
    return entries;
}

FormPart *AssetSource::keyEditorFor(const FormField &map, const std::string &key, const NameChosen &chosen) const
{
    const AttachmentRule *rule = attachmentRuleFor(map);
    return rule && rule->makeKeyEditor ? rule->makeKeyEditor(map, key, chosen) : nullptr;
}

void AssetSource::set(const std::string &pointer, const Json &value)
{
    const Asset *own = m_document.asset(m_asset);
    if (!own)
        return;
    const FieldRef field{m_asset, pointer};
    const AttachmentRule *rule = attachmentRuleFor(fieldAt(own->kind, pointer));
    m_document.set(field, value, [&](Edit &edit) {
        if (rule && rule->followEdit)
            rule->followEdit(edit, m_document, field, value);
        editAlong(edit, pointer);
    });
}

void AssetSource::paste(const std::string &pointer, const Json &value)
{
    if (!m_document.asset(m_asset))
        return;
    m_document.edit(QObject::tr("Paste %1").arg(fieldTitle(m_lineage.front(), pointer)), [&](Edit &edit) {
        assignField(edit, {m_asset, pointer}, value);
        for (const AssetId other : companions())
            assignField(edit, {other, pointer}, value);
    });
}

void AssetSource::makeOutput(const FormField &value, double number)
{
    if (!m_document.asset(m_asset))
        return;
    // "fov", or for a part of an array "armOffsetX".
    const bool isComponent = value.parent().shape->form == Form::Array;
    const std::string stem =
        isComponent ? value.parent().parent().key() + Field{value.field->key}.label() + value.label().toStdString()
                    : value.field->key;
    std::string name = QString::fromStdString(stem).remove(' ').toStdString();
    for (int count = 2; m_symbols.find(NameKind::Output, name) >= 0; ++count)
        name = QString::fromStdString(stem).remove(' ').toStdString() + std::to_string(count);
    m_document.edit(QObject::tr("New Output %1").arg(QString::fromStdString(name)), [&](Edit &edit) {
        edit.set(FieldRef{ensureRunningGraph(m_document, edit), "/outputs"} / name, numberJson(number));
        edit.set({m_asset, value.pointer}, {{"output", name}});
        editAlong(edit, value.pointer);
    });
}

void AssetSource::reset(const std::string &pointer)
{
    if (companions().empty() || !m_document.asset(m_asset))
        return m_document.reset({m_asset, pointer});
    m_document.edit(QObject::tr("Reset %1").arg(fieldTitle(m_lineage.front(), pointer)), [&](Edit &edit) {
        edit.reset({m_asset, pointer});
        editAlong(edit, pointer);
    });
}

QString AssetSource::renameKey(const FormField &map, const std::string &from, const std::string &to)
{
    const NameKind kind = map.field->keyNames;
    const QString oldName = QString::fromStdString(from);
    const QString newName = QString::fromStdString(to);
    if (!map.field->declares && !ancestorSetting(childPointer(map.pointer, from)).empty())
        return QObject::tr("\"%1\" is inherited.").arg(oldName);
    // A built-in name stays where it is, and so does whatever refers to it.
    const bool isBuiltIn = Symbols().find(kind, from) >= 0;
    if (!map.field->declares || isBuiltIn)
        return FormSource::renameKey(map, from, to);
    const bool adoptsAction = kind == NameKind::Action && !map.contents().contains(to);
    if (m_symbols.find(kind, to) >= 0 && !adoptsAction)
        return QObject::tr("There is already a %1 \"%2\".").arg(QString::fromStdString(nounFor(kind)), newName);
    m_document.edit(QObject::tr("Rename %1 to %2").arg(oldName, newName), [&](Edit &edit) {
        // A default entry must be written down before it can be renamed.
        if (!map.isGiven())
            edit.set({m_asset, map.pointer}, map.contents());
        renameEverywhere(edit, kind, from, to);
    });
    return {};
}

void AssetSource::beginGesture(const QString &description)
{
    m_document.beginGesture(description);
}

void AssetSource::endGesture()
{
    m_document.endGesture();
}

void AssetSource::cancelGesture()
{
    m_document.cancelGesture();
}

std::optional<double> AssetSource::liveValue(const Ref &name, NameKind kind) const
{
    if (kind == NameKind::Parameter || !m_preview.playtest())
        return m_preview.parameter(name.name);
    const Camera &camera = m_preview.playtest()->camera();
    const std::span<const double> outputs = camera.rig().inputs(camera.controlRotation()).outputs;
    const auto index = size_t(camera.assets().symbols.find(kind, name.name));
    return index < outputs.size() ? std::optional(outputs[index]) : std::nullopt;
}

void AssetSource::openCurve(const std::string &pointer)
{
    m_document.reveal({m_asset, pointer});
}

void AssetSource::openAncestor(const std::string &pointer)
{
    if (const AssetId ancestor = m_document.find(AssetKind::Mode, ancestorSetting(pointer)); ancestor != AssetId::None)
        m_document.reveal({ancestor, pointer});
}

} // namespace jibarm
