#pragma once

#include "runtime/director/Shakes.h"

#include <variant>

namespace jibarm {

/// Runs a game's own modifiers, which it knows by name. The camera borrows it.
class OwnModifiers
{
public:
    virtual ~OwnModifiers() = default;

    /// Called once an update, after the blend, while its strength is above 0. True ends the chain.
    virtual bool modifyView(const Name &modifier, View &view, double strength, double dt) = 0;
    /// May alter the turn that the player's input makes.
    virtual Rotation modifyLook(const Name &modifier, const Rotation &turn, double strength) = 0;
};

/// The shakes, the project's modifiers and the game's, in the order that they run.
class ModifierChain
{
public:
    struct AllShakes
    {
        bool operator==(const AllShakes &) const = default;
    };
    /// An int is the index of one of the project's modifiers, and a name is one of the game's.
    using Handle = std::variant<AllShakes, int, Name>;

    struct Link
    {
        Handle handle;
        ModifierOptions options;
        double strength = 0;
        OwnEffect given; ///< For the game's own: what it does apart from the game's code.
        OwnEffect done;  ///< And all that it did when it last ran.
    };

    /// `set` must outlive this and its copies. The capacities are for the game's own modifiers, and for shakes.
    ModifierChain(const CameraSet &set, size_t capacity, size_t shakeCapacity);

    Shakes &shakes() { return m_shakes; }
    const Shakes &shakes() const { return m_shakes; }
    std::span<const Link> links() const { return {m_links.begin(), m_links.size()}; }

    /// It runs ahead of those with the same priority.
    Status add(const Name &name, const ModifierOptions &options);
    /// False when there is none.
    bool remove(const Name &name);
    /// Null when there is none.
    Link *find(const Handle &handle);
    /// Its strength then rises or falls over its own times, unless `atOnce`.
    Status setEnabled(const Handle &handle, bool enabled, bool atOnce = false);
    bool isEnabled(const Handle &handle) const;
    bool hasOwn() const { return m_links.size() > 1 + m_set->modifiers.size(); }

    struct Frame
    {
        OwnModifiers *own = nullptr;
        ValueInputs inputs;
        double weight = 1;      ///< Scales everything.
        double shakeWeight = 1; ///< Scales the shakes as well.
        double dt = 0;
    };

    Rotation modifyLook(Rotation turn, const ValueInputs &inputs, OwnModifiers *own) const;
    /// Returns what the view would have been with no shakes, if they moved it.
    std::optional<View> update(View &view, Frame frame);
    /// For a state that will play without the game's code: its modifiers go on doing what they last did.
    void holdOwnEffects();
    void keep(Archive &archive);

private:
    Status insert(const Link &link);

    const CameraSet *m_set;
    BoundedList<Link> m_links;
    Shakes m_shakes;
};

} // namespace jibarm
