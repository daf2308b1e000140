#pragma once

#include "editor/render/Batches.h"

namespace jibarm {

/// A triangle that is large enough to be worth testing other things against.
struct Occluder
{
    std::array<glm::vec3, 3> corners;
    float area = 0;
};

/// Some triangles of a batch that are near each other and alike in size.
struct Chunk
{
    Vec3 low{}; ///< The corners of the bounding box.
    Vec3 high{};
    size_t triangleCount = 0;
    std::vector<Occluder> occluders; ///< The largest first.
};

/// A batch, cut finer so that only the parts of it that can be seen need be drawn.
class ChunkedBatch
{
public:
    explicit ChunkedBatch(const Batch &batch);

    const std::vector<Chunk> &chunks() const { return m_chunks; }
    size_t triangleCount() const { return m_chunkOfTriangle.size(); }
    /// The batch's indices for the chunks that are marked, in the batch's own order.
    std::vector<uint32_t> indicesOf(const std::vector<bool> &marked) const;

private:
    std::vector<uint32_t> m_indices;
    std::vector<uint32_t> m_chunkOfTriangle;
    std::vector<Chunk> m_chunks;
};

} // namespace jibarm
