#include "editor/preview/OpenTake.h"

namespace jibarm {

bool OpenTake::follow(const Document &document)
{
    const Compiled &project = document.lastGood();
    const Asset *saved = document.asset(asset);
    if (asset != AssetId::None && !saved)
        return false;
    if (rehearsal) {
        const Asset *sequence = document.asset(rehearsal->sequence);
        const int index = sequence ? project.symbols.find(NameKind::Sequence, sequence->id) : -1;
        if (!sequence || (index < 0 && !source.json))
            return false;
        if (index >= 0) {
            // The same JSON tells the deck that a pinned replay still holds.
            const Asset made = looseTake(sequence->id, rehearsal->takeFields(project.cameras->sequences[index]));
            source = source.json && *source.json == *made.json ? source : made;
        }
    }

    // While there are errors, in the take or elsewhere, it stays as it last played.
    const auto compiled = [&](const Asset &each) { return std::ranges::find(project.takes, each.id, &Take::id); };
    if (saved && document.exportable() && compiled(*saved) != project.takes.end())
        source = *saved;
    QString problem;
    std::optional<Take> fitting = saved && compiled(source) != project.takes.end()
                                      ? *compiled(source)
                                      : checkedTake(source, project.symbols, problem);
    if (fitting)
        take = std::move(*fitting);
    return fitting.has_value();
}

Asset looseTake(const std::string &id, const Json &fields)
{
    Json json = assetHeader(AssetKind::Take, id);
    for (const auto &field : fields.items()) {
        if (!json.contains(field.key()))
            json[field.key()] = field.value();
    }
    return {.kind = AssetKind::Take,
            .id = id,
            .json = std::make_shared<const Json>(json),
            .text = std::make_shared<const std::string>(json.dump())};
}

std::optional<Take> checkedTake(const Asset &asset, const Symbols &symbols, QString &problem)
{
    Diagnostics diagnostics;
    Take take = compileTake(asset, symbols, diagnostics);
    for (const Diagnostic &diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::Error) {
            problem = QString::fromStdString(diagnostic.message);
            return std::nullopt;
        }
    }
    return take;
}

} // namespace jibarm
