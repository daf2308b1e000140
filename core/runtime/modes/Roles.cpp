#include "runtime/modes/Roles.h"

#include "runtime/settings/Effects.h"
#include "runtime/state/Archive.h"

namespace jibarm {

Roles::Roles(const Symbols &symbols)
    : m_symbols(&symbols), m_bindings(symbols.names(NameKind::Role).size()),
      m_actors(m_bindings.empty() ? 0 : maxTargets + 1)
{}

bool Roles::bind(int role, const Name &target)
{
    const Binding before = std::exchange(m_bindings[role], {target});
    return before.isSpent || before.target != target;
}

void Roles::spend()
{
    for (Binding &binding : m_bindings)
        binding.isSpent = true;
}

std::string_view Roles::targetOf(int role) const
{
    const Name &bound = m_bindings[role].target;
    return bound.empty() ? std::string_view(m_symbols->name(NameKind::Role, role)) : std::string_view(bound);
}

const SubjectBody *Roles::bodyNamed(std::string_view target) const
{
    const Actor *found =
        std::find_if(m_actors.begin(), m_actors.end(), [&](const Actor &actor) { return actor.name.is(target); });
    return found == m_actors.end() ? nullptr : &found->body;
}

void Roles::keep(Archive &archive)
{
    std::vector<int> bound;
    for (size_t i = 0; i < m_bindings.size(); ++i) {
        if (!m_bindings[i].target.empty())
            bound.push_back(int(i));
    }
    archive.keepEach("roles", bound, [&](Archive &item, int &role) {
        item.keepName("role", NameKind::Role, role);
        if (role >= 0) {
            item.keep("name", m_bindings[role].target);
            item.keep("isSpent", m_bindings[role].isSpent);
        }
        return false;
    });
    if (!isEmpty())
        archive.keep("side", m_side);
}

} // namespace jibarm
