#include "runtime/assets/Asset.h"

#include "runtime/assets/Reporter.h"
#include "runtime/assets/Respell.h"
#include "runtime/assets/SizeCheck.h"
#include "runtime/fields/Tables.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

struct Header
{
    std::string kind;
    int version = 0;
    std::string id;
    bool exported = false;
};

void describe(Table<Header> &table)
{
    table.row<&Header::kind>("kind", "What the file holds.");
    table.row<&Header::version>("version", "The format's version.");
    table.row<&Header::id>("id", "The name by which other assets refer to it.");
    table.row<&Header::exported>("exported", "Marks a file made by an export.");
}

const AssetKindInfo *kindNamed(std::string_view name)
{
    for (const AssetKindInfo &info : assetKinds()) {
        if (equalIgnoringCase(trimmed(name), info.name))
            return &info;
    }
    return nullptr;
}

UnreadAsset unreadAsset(Json json)
{
    respell(json, Table<Header>::shape());
    const AssetKindInfo *info = kindNamed(textMember(json, "kind"));
    return {info ? std::optional(info->kind) : std::nullopt, textMember(json, "id")};
}

bool hasOurSchema(const Json &json)
{
    return textMember(json, "$schema").ends_with(".jibarm/schema.json");
}

/// Other tools have a "kind" too. Most of their fields are then nothing like those of our kind.
bool hasStrangeFields(const Json &json, const AssetKindInfo &info)
{
    const std::vector<std::string> keys = info.shape().keys();
    int balance = 0;
    for (const auto &[key, member] : json.get_ref<const Json::object_t &>()) {
        if (!Table<Header>::shape().find(key) && !isOwnKey(key))
            balance += info.shape().find(trimmed(key)) ? -1 : closestWord(trimmed(key), keys) ? 0 : 1;
    }
    return balance > 0 && !hasOurSchema(json);
}

class FileReader
{
public:
    FileReader(Diagnostics &diagnostics, std::span<const MigrationStep> steps)
        : m_reporter(diagnostics), m_steps(steps), m_version(int(steps.size()) + 1)
    {}

    /// `asset` comes with its place filled in.
    void read(Asset asset, Json json)
    {
        respell(json, Table<Header>::shape());
        const std::string kind = lowered(trimmed(textMember(json, "kind")));
        const AssetKindInfo *info = kindNamed(kind);
        const bool isTop = asset.pointer.empty();
        const bool isBundle = isTop && kind == "bundle" && memberOf(json, "assets");
        if (!info && !isBundle)
            return reportIfOurs(asset, json, kind);
        if (isTop && info && !isKnownVersion(memberOf(json, "version")) && hasStrangeFields(json, *info))
            return m_reporter.at(asset, "/kind")
                .warning("skipped-file", "this file is skipped, because it has neither our \"version\" nor the "
                                         "fields of a " +
                                             kind);
        if (!migrate(asset, json, kind)) {
            m_file.unread = unreadAsset(std::move(json));
            return;
        }

        Json held;
        if (isTop && (isBundle || json.value("exported", Json()) == true)) {
            m_file.exported = true;
            held = std::move(json["assets"]);
            json.erase("assets");
            json.erase("exported");
            if (!held.is_array())
                m_reporter.at(asset, "/assets")
                    .error("wrong-type", R"(an exported file needs a list of "assets"; export it again)");
        }
        if (!isBundle) {
            json["kind"] = kind;
            respell(json, info->shape());
            asset.kind = info->kind;
            asset.id = info->ids == NameKind::None ? "" : textMember(json, "id");
            if (!isWithinLimits(json, info->shape(), m_reporter.at(asset))) {
                m_file.unread = UnreadAsset{asset.kind, asset.id};
                return;
            }
            asset.json = std::make_shared<const Json>(std::move(json));
            m_file.assets.push_back(asset);
        }
        for (size_t i = 0; held.is_array() && i < held.size(); ++i)
            read({.file = asset.file, .text = asset.text, .pointer = childPointer("/assets", i)}, std::move(held[i]));
    }

    AssetFile take() { return std::move(m_file); }

private:
    /// A slip in `kind` must not make an asset vanish as if it were someone else's file.
    void reportIfOurs(const Asset &asset, const Json &json, const std::string &kind)
    {
        std::vector<std::string> names;
        names.reserve(assetKinds().size());
        for (const AssetKindInfo &info : assetKinds())
            names.emplace_back(info.name);
        const bool hasOurHeader = memberOf(json, "id") && isKnownVersion(memberOf(json, "version"));
        const Place place = m_reporter.at(asset, "/kind");
        const std::string *meant = closestWord(kind, names);
        if (!asset.pointer.empty() || hasOurSchema(json) ||
            (hasOurHeader && meant && !hasStrangeFields(json, *kindNamed(*meant)))) {
            // No fix is offered, since this may be another tool's file after all.
            place.error("unknown-kind", kind.empty() ? R"(this asset needs a "kind": )" + listed(names)
                                                     : "unknown kind " + inQuotes(kind) + suggestion(kind, names));
            m_file.unread = unreadAsset(json);
        } else if (hasOurHeader && kind.empty()) {
            place.warning("skipped-file", R"(this file is skipped, because it has no "kind")");
        } else if (hasOurHeader) {
            place.warning("skipped-file",
                          "this file is skipped, because " + inQuotes(kind) + " is not " + listed(names));
        }
    }

    bool isKnownVersion(const Json *version) const
    {
        return version && version->is_number_integer() && *version >= 1 && *version <= m_version;
    }

    /// False when the asset is newer than this reader.
    bool migrate(const Asset &asset, Json &json, const std::string &kind)
    {
        const Json *version = memberOf(json, "version");
        const Place place = m_reporter.at(asset, "/version");
        const std::string newest = std::to_string(m_version);
        if (version && version->is_number() && *version > m_version) {
            place.error("newer-version", "this file has format version " + version->dump() +
                                             ", and this Jibarm reads up to " + newest + "; update Jibarm");
            return false;
        }
        if (!version) {
            // With one version there is no doubt about which was meant, if the rest of the header is ours.
            const bool isOurs =
                kind == "project" ? asset.file.ends_with("jibarm.json") : memberOf(json, "id") != nullptr;
            place.error("missing-field", R"(the file needs "version": )" + newest,
                        place.setTo(m_version, m_steps.empty() && isOurs));
        } else if (!isKnownVersion(version)) {
            place.error("bad-version", "the format version must be " + newest, place.setTo(m_version));
        } else {
            for (const MigrationStep step : m_steps.subspan(version->get<size_t>() - 1))
                step(json, kind);
            json["version"] = m_version;
        }
        return true;
    }

    Reporter m_reporter;
    std::span<const MigrationStep> m_steps;
    int m_version;
    AssetFile m_file;
};

} // namespace

bool isOwnKey(std::string_view key)
{
    return key.starts_with('$') || key.starts_with('_') || equalIgnoringCase(key, "comment");
}

Json assetHeader(AssetKind kind, const std::string &id)
{
    return withoutDefaults(writeSettings(Header{infoOf(kind).name, formatVersion, id}), Table<Header>::shape());
}

AssetFile readAssets(std::string text, const std::string &file, Diagnostics &diagnostics,
                     std::span<const MigrationStep> steps)
{
    Diagnostics syntax;
    const ParsedJson parsed = parseJson(text, file, syntax);
    FileReader reader(diagnostics, steps);
    if (parsed.json)
        reader.read({.file = file,
                     .text = std::make_shared<const std::string>(std::move(text)),
                     .textFaults = int(syntax.size())},
                    std::move(*parsed.json));
    AssetFile result = reader.take();
    if (!parsed.json)
        result.unread = unreadAsset(std::move(*parsed.partial));
    // Repeated keys in other people's JSON are their business.
    if (!parsed.json || !result.assets.empty())
        diagnostics.insert(diagnostics.end(), syntax.begin(), syntax.end());
    return result;
}

} // namespace jibarm
