#include "editor/render/Coverage.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace jibarm {

namespace {

constexpr int wordBits = 64;
/// A triangle that is cut by the near plane.
constexpr size_t mostCorners = 4;

/// The pixels of a row or a column whose centers lie from `low` to `high`.
struct PixelRun
{
    PixelRun(double low, double high, int count)
        : first(count - int(std::clamp(count + 0.5 - low, 0.0, double(count)))),
          end(int(std::clamp(high + 0.5, 0.0, double(count))))
    {}

    bool isEmpty() const { return first >= end; }
    int firstWord() const { return first / wordBits; }
    int lastWord() const { return (end - 1) / wordBits; }
    uint64_t bitsIn(int word) const
    {
        constexpr uint64_t all = ~uint64_t(0);
        return (word == firstWord() ? all << (first % wordBits) : all) &
               (word == lastWord() ? all >> (wordBits - 1 - (end - 1) % wordBits) : all);
    }

    int first;
    int end;
};

} // namespace

Coverage::Coverage(QSize size)
    : m_size(size), m_wordsPerRow((size.width() + wordBits - 1) / wordBits), m_words(m_wordsPerRow * size.height())
{}

void Coverage::cover(std::span<const Vec2> corners, double margin)
{
    const Vec2 across = corners[2] - corners[0];
    const Vec2 along = corners.back() - corners[1];
    const double twiceArea = across.x * along.y - across.y * along.x;
    if (!(std::abs(twiceArea) > 1) || corners.size() > mostCorners)
        return;

    // Each edge bounds x from one side, along a line x = start + slope * y.
    struct Bound
    {
        double start = 0;
        double slope = 0;
    };
    std::array<Bound, mostCorners> lefts;
    std::array<Bound, mostCorners> rights;
    lefts.fill({-HUGE_VAL, 0});
    rights.fill({HUGE_VAL, 0});
    double top = HUGE_VAL;
    double bottom = -HUGE_VAL;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Vec2 &from = corners[i];
        const Vec2 edge = corners[(i + 1) % corners.size()] - from;
        top = std::min(top, from.y);
        bottom = std::max(bottom, from.y);
        // A level edge is the top or the bottom.
        if (std::abs(edge.y) < 1e-6)
            continue;
        const double slope = edge.x / edge.y;
        const double inset = margin * (1 + std::abs(slope));
        const bool isRight = (edge.y > 0) == (twiceArea > 0);
        (isRight ? rights : lefts)[i] = {from.x - slope * from.y + (isRight ? -inset : inset), slope};
    }

    const PixelRun rows(top + margin, bottom - margin, m_size.height());
    for (int row = rows.first; row < rows.end; ++row) {
        double left = -HUGE_VAL;
        double right = HUGE_VAL;
        for (size_t i = 0; i < mostCorners; ++i) {
            left = std::max(left, lefts[i].start + lefts[i].slope * (row + 0.5));
            right = std::min(right, rights[i].start + rights[i].slope * (row + 0.5));
        }
        const PixelRun run(left, right, m_size.width());
        for (int word = run.firstWord(); !run.isEmpty() && word <= run.lastWord(); ++word)
            m_words[row * m_wordsPerRow + word] |= run.bitsIn(word);
    }
}

bool Coverage::covers(const Vec2 &low, const Vec2 &high) const
{
    const PixelRun rows(low.y, high.y, m_size.height());
    const PixelRun run(low.x, high.x, m_size.width());
    for (int word = run.firstWord(); !run.isEmpty() && word <= run.lastWord(); ++word) {
        const uint64_t bits = run.bitsIn(word);
        for (int row = rows.first; row < rows.end; ++row) {
            if ((m_words[row * m_wordsPerRow + word] & bits) != bits)
                return false;
        }
    }
    return true;
}

} // namespace jibarm
