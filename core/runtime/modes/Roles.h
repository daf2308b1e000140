#pragma once

#include "runtime/host/Subject.h"
#include "runtime/settings/Symbols.h"
#include "runtime/support/BoundedList.h"
#include "runtime/support/Name.h"

namespace jibarm {

class Archive;

/// Who plays each role, where they are, and which side of the line between them the camera keeps to.
class Roles
{
public:
    struct Actor
    {
        Name name;
        SubjectBody body;
    };

    /// `symbols` must outlive this and its copies.
    explicit Roles(const Symbols &symbols);

    bool isEmpty() const { return m_bindings.empty(); }

    /// False when nothing changes.
    bool bind(int role, const Name &target);
    /// Empty when the game has named nobody since a sequence last played, so that no sequence inherits another's cast.
    Name unspent(int role) const { return m_bindings[role].isSpent ? Name() : m_bindings[role].target; }
    void spend();
    /// With nobody bound, it is the target that has the role's own name.
    std::string_view targetOf(int role) const;

    /// The player and the view targets, as of this update.
    BoundedList<Actor> &actors() { return m_actors; }
    const BoundedList<Actor> &actors() const { return m_actors; }
    /// These two are null when there is no such target.
    const SubjectBody *bodyNamed(std::string_view target) const;
    const SubjectBody *bodyOf(const Ref &role) const
    {
        return role.isSet() ? bodyNamed(targetOf(role.index)) : nullptr;
    }

    /// The way from the line to the camera's side, in the world, so that it holds when the roles are swapped.
    /// Zero while no side has been taken.
    const Vec3 &side() const { return m_side; }
    void setSide(const Vec3 &side) { m_side = side; }

    void keep(Archive &archive);

private:
    struct Binding
    {
        Name target;
        bool isSpent = false;
    };

    const Symbols *m_symbols;
    std::vector<Binding> m_bindings;
    BoundedList<Actor> m_actors;
    Vec3 m_side{};
};

} // namespace jibarm
