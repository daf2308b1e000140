#include "runtime/settings/Symbols.h"

#include "runtime/settings/InputSettings.h"
#include "runtime/settings/ModelSettings.h"

namespace jibarm {

Symbols::Symbols()
{
    for (const Entry<Parameter> &parameter : builtInParameters())
        declareParameter(parameter.key.name, parameter.value);
    for (const char *action : builtInActionNames)
        declare(NameKind::Action, action);
    for (const char *move : moveNames)
        declare(NameKind::Move, move);
}

const Symbols::Table &Symbols::tableOf(NameKind kind) const
{
    static const Table empty;
    return m_tables[size_t(kind)] ? *m_tables[size_t(kind)] : empty;
}

bool Symbols::declare(NameKind kind, const std::string &name)
{
    std::shared_ptr<Table> &own = m_tables[size_t(kind)];
    if (own.use_count() != 1)
        own = std::make_shared<Table>(tableOf(kind));
    Table &table = *own;
    const bool added = table.indices.emplace(name, int(table.names.size())).second;
    if (added)
        table.names.push_back(name);
    return added;
}

bool Symbols::declareParameter(const std::string &name, const Parameter &parameter)
{
    const bool added = declare(NameKind::Parameter, name);
    if (added)
        m_parameters.push_back(parameter);
    return added;
}

int Symbols::find(NameKind kind, std::string_view name) const
{
    const auto &indices = tableOf(kind).indices;
    const auto found = indices.find(name);
    return found == indices.end() ? -1 : found->second;
}

std::string nounFor(NameKind kind)
{
    constexpr std::array<const char *, nameKindCount> nouns{
        "name",          "mode",         "graph",       "shake",         "modifier", "level", "take",
        "parameter",     "graph output", "mode output", "input context", "action",   "zone",  "rail",
        "placed camera", "move",         "sequence",    "role",          "target"};
    return nouns[size_t(kind)];
}

} // namespace jibarm
