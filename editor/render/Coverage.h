#pragma once

#include "runtime/math/Vector.h"

#include <QSize>

#include <cstdint>
#include <span>
#include <vector>

namespace jibarm {

/// Which pixels of a picture are sure to have been drawn on, at a bit each. A pixel counts by its center, as in OpenGL.
class Coverage
{
public:
    explicit Coverage(QSize size);

    /// Covers the pixels that are inside a convex polygon by more than `margin`.
    void cover(std::span<const Vec2> corners, double margin);
    /// True also for a rectangle that holds none of the picture's pixels.
    bool covers(const Vec2 &low, const Vec2 &high) const;

private:
    QSize m_size;
    size_t m_wordsPerRow;
    std::vector<uint64_t> m_words;
};

} // namespace jibarm
