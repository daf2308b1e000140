#pragma once

#include "runtime/link/Packing.h"
#include "runtime/settings/CameraSet.h"

#include <unordered_map>

namespace jibarm {

/// One update of a linked game's camera, with all that it takes to repeat it.
struct LiveFrame
{
    /// The game's own state, for a mirror that has strayed from it.
    struct Correction
    {
        Request restore;
    };
    struct Edit
    {
        std::shared_ptr<const CameraSet> cameras;
        double easeTime = 0;
    };
    using Call = std::variant<Request, Correction, Edit>;

    std::vector<Call> calls;
    std::vector<std::optional<Hit>> answers; ///< To its collision queries, in order.
    link::Update update;
    size_t bytes = 0; ///< Roughly what it takes in memory.
};

/// Gives a camera the answers that a game's collision gave, in their order, and at other times none.
class Echo final : public Collision
{
public:
    using Names = std::unordered_map<ObjectId, std::string>;

    explicit Echo(std::shared_ptr<const Names> names) : m_names(std::move(names)) {}

    /// The frame must last until end().
    void begin(const LiveFrame &frame);
    /// False when the camera asked more or less than the game's did.
    bool end();
    bool hasWorld() const { return m_hasWorld; }

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override;
    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override;
    std::string_view objectName(ObjectId object) const override;

private:
    std::optional<Hit> next() const;

    std::shared_ptr<const Names> m_names;
    const LiveFrame *m_frame = nullptr;
    mutable size_t m_asked = 0;
    bool m_hasWorld = false;
};

} // namespace jibarm
