#pragma once

#include "bindings/c/Errors.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

// Structs that begin with their size. The caller's may be older and shorter than ours, or newer and longer.

namespace jibarm::capi {

/// A struct's size in the first version that had it. Specialize this when one grows.
template <typename T>
inline constexpr size_t firstSize = sizeof(T);
template <>
inline constexpr size_t firstSize<jibarm_camera_options> = offsetof(jibarm_camera_options, role);
template <>
inline constexpr size_t firstSize<jibarm_target> = offsetof(jibarm_target, radius);
template <>
inline constexpr size_t firstSize<jibarm_subject> = offsetof(jibarm_subject, up);
template <>
inline constexpr size_t firstSize<jibarm_view> = offsetof(jibarm_view, aim_origin);

/// A size beyond this was never initialized.
inline constexpr size_t largestStruct = 4096;

template <typename T>
inline constexpr T defaults{};
template <>
inline constexpr jibarm_camera_options defaults<jibarm_camera_options>{
    .max_overrides = 16, .max_shakes = 16, .max_fades = 8, .max_events = 256, .max_focuses = 64};
template <>
inline constexpr jibarm_subject defaults<jibarm_subject>{
    .on_ground = 1, .rotation = {.w = 1}, .platform_rotation = {.w = 1}};
template <>
inline constexpr jibarm_target defaults<jibarm_target>{.rotation = {.w = 1}};
template <>
inline constexpr jibarm_blend defaults<jibarm_blend>{.shape = JIBARM_EASE_SMOOTH, .exponent = 2};
template <>
inline constexpr jibarm_fade defaults<jibarm_fade>{.to = 1, .time = 1};
template <>
inline constexpr jibarm_modifier defaults<jibarm_modifier>{.priority = 100, .enabled = 1};
template <>
inline constexpr jibarm_player_options defaults<jibarm_player_options>{.mouse_x = 1,
                                                                       .mouse_y = 1,
                                                                       .stick_x = 1,
                                                                       .stick_y = 1,
                                                                       .aiming = 1,
                                                                       .look_dead_zone = -1,
                                                                       .move_dead_zone = -1,
                                                                       .fov_scale = 1,
                                                                       .shake_scale = 1};

template <typename T>
jibarm_status checkSize(size_t size, const char *what)
{
    if (size >= firstSize<T> && size <= largestStruct)
        return JIBARM_OK;
    return fail(JIBARM_ERROR_ARGUMENT, {what, " has the wrong size; call its init function with its sizeof"});
}

/// Fills as much of the caller's struct as both sides know.
template <typename T>
jibarm_status writeStruct(T ours, T *theirs, const char *what)
{
    JIBARM_TRY(checkPointer(theirs, what));
    JIBARM_TRY(checkSize<T>(theirs->size, what));
    ours.size = theirs->size;
    std::memcpy(theirs, &ours, std::min<size_t>(ours.size, sizeof(T)));
    return JIBARM_OK;
}

/// What the caller's struct lacks takes its default.
template <typename T>
jibarm_status readStruct(const T *theirs, T &ours, const char *what)
{
    JIBARM_TRY(checkPointer(theirs, what));
    JIBARM_TRY(checkSize<T>(theirs->size, what));
    ours = defaults<T>;
    std::memcpy(&ours, theirs, std::min<size_t>(theirs->size, sizeof(T)));
    return JIBARM_OK;
}

template <typename T>
jibarm_status initStruct(T *theirs, std::uint32_t size, const char *what)
{
    JIBARM_TRY(checkPointer(theirs, what));
    JIBARM_TRY(checkSize<T>(size, what));
    std::memset(theirs, 0, size);
    theirs->size = size;
    return writeStruct(defaults<T>, theirs, what);
}

/// The caller's array, and the count of what went into it.
template <typename T>
class ListWriter
{
public:
    ListWriter(T *items, std::uint32_t capacity, std::uint32_t &count)
        : m_items(items), m_capacity(capacity), m_count(count = 0)
    {}

    void add(const T &item)
    {
        if (!m_items)
            ++m_count;
        else if (m_count < m_capacity)
            m_items[m_count++] = item;
    }

private:
    T *m_items;
    std::uint32_t m_capacity;
    std::uint32_t &m_count;
};

} // namespace jibarm::capi
