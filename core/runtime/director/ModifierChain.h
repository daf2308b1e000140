#pragma once

#include "runtime/director/Shakes.h"

#include <variant>

namespace jibarm {

/// A game's own change to the view. The camera borrows it, and a copy of the camera shares it.
class Modifier
{
public:
    virtual ~Modifier() = default;

    /// Called once an update, after the blend, while its strength is above 0. True ends the chain.
    virtual bool modifyView(View &view, double strength, double dt) = 0;
    /// May alter the turn that the player's input makes.
    virtual Rotation modifyLook(const Rotation &turn, double /*strength*/) { return turn; }
};

/// The shakes, the project's modifiers and the game's, in the order that they run.
class ModifierChain
{
public:
    struct AllShakes
    {
        bool operator==(const AllShakes &) const = default;
    };
    /// An int is the index of one of the project's modifiers.
    using Handle = std::variant<AllShakes, int, Modifier *>;

    struct Link
    {
        Handle handle;
        ModifierOptions options;
        double strength = 0;
    };

    /// `set` must outlive this and its copies. The capacities are for the game's own modifiers, and for shakes.
    ModifierChain(const CameraSet &set, size_t capacity, size_t shakeCapacity);

    Shakes &shakes() { return m_shakes; }
    const Shakes &shakes() const { return m_shakes; }
    std::span<const Link> links() const { return {m_links.begin(), m_links.size()}; }

    /// It runs ahead of those with the same priority.
    Status add(Modifier &modifier, const ModifierOptions &options);
    void remove(Modifier &modifier);
    /// Its strength then rises or falls over its own times, unless `atOnce`.
    Status setEnabled(const Handle &handle, bool enabled, bool atOnce = false);
    bool isEnabled(const Handle &handle) const;

    Rotation modifyLook(Rotation turn, const ValueInputs &inputs) const;
    /// `weight` scales everything, and `shakeWeight` the shakes as well.
    void update(View &view, const ValueInputs &inputs, double weight, double shakeWeight, double dt);
    void adopt(const ModifierChain &older);

private:
    Status insert(const Link &link);
    Link *find(const Handle &handle);

    const CameraSet *m_set;
    BoundedList<Link> m_links;
    Shakes m_shakes;
};

} // namespace jibarm
