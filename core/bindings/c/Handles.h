#pragma once

#include "bindings/c/Errors.h"

#include <cstdint>
#include <memory>
#include <utility>

#if !defined(__wasm__) || defined(__wasm_atomics__)
#include <atomic>
#endif

namespace jibarm::capi {

#if !defined(__wasm__) || defined(__wasm_atomics__)
using SharedWord = std::atomic<std::uintptr_t>;

inline bool replaceIf(SharedWord &word, std::uintptr_t &expected, std::uintptr_t desired)
{
    return word.compare_exchange_strong(expected, desired);
}
#else
// WebAssembly without threads may lack <atomic>, and needs none.
using SharedWord = std::uintptr_t;

inline bool replaceIf(SharedWord &word, std::uintptr_t &expected, std::uintptr_t desired)
{
    const bool matches = word == expected;
    (matches ? word : expected) = matches ? desired : word;
    return matches;
}
#endif

/// Hands out numbers for objects, so that a stale one is recognized rather than followed.
/// From the lowest bit, a handle is: 0 (a slot's word has 1 there during a call), the kind, the slot, and a serial.
/// Every kind of object has one table, which needs no construction and so is ready before any other static.
template <typename Object, typename Handle, unsigned kind>
class HandleTable
{
public:
    static constexpr size_t capacity = 1 << 14;

    jibarm_status add(std::unique_ptr<Object> object, Handle **handle)
    {
        for (size_t tries = 0; tries < capacity; ++tries) {
            // Going round the slots keeps a number from coming back soon, also where pointers have 32 bits.
            const std::uintptr_t word = std::uintptr_t(++m_serial) << 2 | kind << 1;
            Slot &slot = slotOf(word);
            if (std::uintptr_t vacant = 0; word != 0 && replaceIf(slot.word, vacant, word | busy)) {
                slot.object = object.release();
                slot.word = word;
                *handle = reinterpret_cast<Handle *>(word); // NOLINT(performance-no-int-to-ptr): never followed
                return JIBARM_OK;
            }
        }
        return fail(JIBARM_ERROR_FULL, {"there are too many ", Object::noun, "s; destroy those that are not in use"});
    }

    /// Runs `call` with the object to itself.
    template <typename Call>
    jibarm_status use(Handle *handle, Call call)
    {
        const auto word = reinterpret_cast<std::uintptr_t>(handle);
        JIBARM_TRY(claim(word));
        Slot &slot = slotOf(word);
        const jibarm_status status = call(*slot.object);
        slot.word = word;
        return status;
    }

    jibarm_status destroy(Handle *handle)
    {
        const auto word = reinterpret_cast<std::uintptr_t>(handle);
        JIBARM_TRY(claim(word));
        Slot &slot = slotOf(word);
        const std::unique_ptr<Object> object(std::exchange(slot.object, nullptr));
        slot.word = 0;
        return JIBARM_OK;
    }

private:
    static constexpr std::uintptr_t busy = 1;

    struct Slot
    {
        SharedWord word{};
        Object *object = nullptr;
    };

    Slot &slotOf(std::uintptr_t word) { return m_slots[(word >> 2) % capacity]; }

    jibarm_status claim(std::uintptr_t word)
    {
        if (word == 0)
            return fail(JIBARM_ERROR_HANDLE, {"the ", Object::noun, " is null"});
        while (!(word & busy)) {
            std::uintptr_t found = word;
            if (replaceIf(slotOf(word).word, found, word | busy))
                return JIBARM_OK;
            if (found != (word | busy))
                break;
            // Calls on a shared object are brief and never call back, so they are waited for.
            if (!Object::isShared)
                return fail(JIBARM_ERROR_BUSY,
                            {"the ", Object::noun, " is in another call; its callbacks and other threads must wait"});
        }
        return fail(JIBARM_ERROR_HANDLE, {"the handle is no ", Object::noun, ", or one that has been destroyed"});
    }

    std::array<Slot, capacity> m_slots{};
    SharedWord m_serial{};
};

} // namespace jibarm::capi
