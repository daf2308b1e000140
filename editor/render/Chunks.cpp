#include "editor/render/Chunks.h"

#include <glm/vec4.hpp>

#include <algorithm>
#include <span>

namespace jibarm {

namespace {

/// In small triangles.
constexpr double usualChunkCost = 256;
/// In a huge batch the chunks grow instead, since each is tested in every frame.
constexpr double usualChunksPerBatch = 192;
constexpr float smallestOccluderArea = 2500;

struct Scrap
{
    /// Its center and its size. One large triangle among small ones would make their box as large as itself.
    glm::vec4 place;
    float area;
    uint32_t triangle;
};

std::array<glm::vec3, 3> cornersOf(const Batch &batch, size_t triangle)
{
    const auto corner = [&](size_t i) { return batch.vertices[batch.indices[3 * triangle + i]].position; };
    return {corner(0), corner(1), corner(2)};
}

/// A large triangle costs more to draw than a small one, for the pixels that it fills.
double costOf(std::span<const Scrap> scraps)
{
    constexpr float dearest = 32;
    double cost = 0;
    for (const Scrap &scrap : scraps)
        cost += std::min(dearest, 1 + scrap.area / smallestOccluderArea);
    return cost;
}

/// Cuts through the middle of the space rather than of the count, which tends to fall between objects.
size_t cutInTwo(std::span<Scrap> scraps)
{
    glm::vec4 low = scraps.front().place;
    glm::vec4 high = low;
    for (const Scrap &scrap : scraps) {
        low = glm::min(low, scrap.place);
        high = glm::max(high, scrap.place);
    }
    int axis = 0;
    for (int other = 1; other < 4; ++other)
        axis = high[other] - low[other] > high[axis] - low[axis] ? other : axis;
    const float middle = (low[axis] + high[axis]) / 2;
    const auto isBelow = [&](const Scrap &scrap) { return scrap.place[axis] < middle; };
    const size_t below = std::partition(scraps.begin(), scraps.end(), isBelow) - scraps.begin();
    return below == 0 || below == scraps.size() ? scraps.size() / 2 : below;
}

Chunk chunkOf(const Batch &batch, std::span<const Scrap> scraps)
{
    Chunk chunk{.low = Vec3(HUGE_VAL), .high = Vec3(-HUGE_VAL), .triangleCount = scraps.size()};
    for (const Scrap &scrap : scraps) {
        const std::array<glm::vec3, 3> corners = cornersOf(batch, scrap.triangle);
        for (const glm::vec3 &corner : corners) {
            chunk.low = glm::min(chunk.low, Vec3(corner));
            chunk.high = glm::max(chunk.high, Vec3(corner));
        }
        if (scrap.area >= smallestOccluderArea)
            chunk.occluders.push_back({corners, scrap.area});
    }
    std::ranges::sort(chunk.occluders, std::greater(), &Occluder::area);
    return chunk;
}

} // namespace

ChunkedBatch::ChunkedBatch(const Batch &batch) : m_indices(batch.indices), m_chunkOfTriangle(m_indices.size() / 3)
{
    std::vector<Scrap> scraps(triangleCount());
    for (uint32_t i = 0; i < scraps.size(); ++i) {
        const auto [a, b, c] = cornersOf(batch, i);
        const glm::vec3 low = glm::min(a, glm::min(b, c));
        const glm::vec3 high = glm::max(a, glm::max(b, c));
        scraps[i] = {{(low + high) / 2.0F, 2 * glm::distance(low, high)}, glm::length(glm::cross(b - a, c - a)) / 2, i};
    }
    const double limit = std::max(usualChunkCost, costOf(scraps) / usualChunksPerBatch);
    for (std::vector<std::span<Scrap>> pending{scraps}; !pending.empty();) {
        const std::span<Scrap> group = pending.back();
        pending.pop_back();
        if (costOf(group) > limit) {
            const size_t cut = cutInTwo(group);
            pending.push_back(group.first(cut));
            pending.push_back(group.subspan(cut));
            continue;
        }
        for (const Scrap &scrap : group)
            m_chunkOfTriangle[scrap.triangle] = m_chunks.size();
        m_chunks.push_back(chunkOf(batch, group));
    }
}

std::vector<uint32_t> ChunkedBatch::indicesOf(const std::vector<bool> &marked) const
{
    std::vector<uint32_t> indices(m_indices.size());
    auto end = indices.begin();
    for (size_t triangle = 0; triangle < triangleCount(); ++triangle) {
        if (marked[m_chunkOfTriangle[triangle]])
            end = std::copy_n(&m_indices[3 * triangle], 3, end);
    }
    indices.erase(end, indices.end());
    return indices;
}

} // namespace jibarm
