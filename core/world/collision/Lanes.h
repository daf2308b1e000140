#pragma once

#include <array>

#if defined(__SSE2__) || defined(_M_X64)
#define JIBARM_HAS_SSE2
#include <emmintrin.h>
#endif

namespace jibarm {

/// Four floats that are worked on at once.
struct alignas(16) Lanes
{
    std::array<float, 4> values;

    static Lanes all(float value) { return {{value, value, value, value}}; }
    float &operator[](std::size_t lane) { return values[lane]; }
    float operator[](std::size_t lane) const { return values[lane]; }
};

#ifdef JIBARM_HAS_SSE2

inline __m128 packed(const Lanes &lanes)
{
    return _mm_load_ps(lanes.values.data());
}

inline Lanes unpacked(__m128 values)
{
    Lanes lanes;
    _mm_store_ps(lanes.values.data(), values);
    return lanes;
}

inline Lanes operator+(const Lanes &a, const Lanes &b)
{
    return unpacked(_mm_add_ps(packed(a), packed(b)));
}
inline Lanes operator-(const Lanes &a, const Lanes &b)
{
    return unpacked(_mm_sub_ps(packed(a), packed(b)));
}
inline Lanes operator*(const Lanes &a, const Lanes &b)
{
    return unpacked(_mm_mul_ps(packed(a), packed(b)));
}
inline Lanes lesser(const Lanes &a, const Lanes &b)
{
    return unpacked(_mm_min_ps(packed(a), packed(b)));
}
inline Lanes greater(const Lanes &a, const Lanes &b)
{
    return unpacked(_mm_max_ps(packed(a), packed(b)));
}
/// A bit for each lane in which `a` is at most `b`.
inline unsigned atMost(const Lanes &a, const Lanes &b)
{
    return unsigned(_mm_movemask_ps(_mm_cmple_ps(packed(a), packed(b))));
}

#else

template <typename Combine>
Lanes combined(const Lanes &a, const Lanes &b, const Combine &combine)
{
    return {{combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])}};
}

inline Lanes operator+(const Lanes &a, const Lanes &b)
{
    return combined(a, b, [](float x, float y) { return x + y; });
}
inline Lanes operator-(const Lanes &a, const Lanes &b)
{
    return combined(a, b, [](float x, float y) { return x - y; });
}
inline Lanes operator*(const Lanes &a, const Lanes &b)
{
    return combined(a, b, [](float x, float y) { return x * y; });
}
inline Lanes lesser(const Lanes &a, const Lanes &b)
{
    return combined(a, b, [](float x, float y) { return x < y ? x : y; });
}
inline Lanes greater(const Lanes &a, const Lanes &b)
{
    return combined(a, b, [](float x, float y) { return x > y ? x : y; });
}
inline unsigned atMost(const Lanes &a, const Lanes &b)
{
    return unsigned(a[0] <= b[0]) | unsigned(a[1] <= b[1]) << 1 | unsigned(a[2] <= b[2]) << 2 |
           unsigned(a[3] <= b[3]) << 3;
}

#endif

} // namespace jibarm
