#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace jibarm {

/// A list whose capacity is fixed when it is made, and survives copying, so that changing it never allocates.
template <typename T>
class BoundedList
{
public:
    explicit BoundedList(size_t capacity = 0) : m_capacity(capacity) { m_items.reserve(capacity); }
    BoundedList(const BoundedList &other) { *this = other; }
    BoundedList(BoundedList &&) noexcept = default;
    ~BoundedList() = default;
    BoundedList &operator=(BoundedList &&) noexcept = default;
    BoundedList &operator=(const BoundedList &other) // NOLINT(bugprone-unhandled-self-assignment): the vector does
    {
        m_capacity = other.m_capacity;
        m_items.reserve(m_capacity);
        m_items = other.m_items;
        return *this;
    }

    size_t size() const { return m_items.size(); }
    bool empty() const { return m_items.empty(); }
    size_t room() const { return m_capacity - size(); }
    bool full() const { return room() == 0; }

    T *begin() { return m_items.data(); }
    T *end() { return begin() + size(); }
    const T *begin() const { return m_items.data(); }
    const T *end() const { return begin() + size(); }
    T &operator[](size_t index) { return m_items[index]; }
    const T &operator[](size_t index) const { return m_items[index]; }
    T &back() { return m_items.back(); }
    const T &back() const { return m_items.back(); }

    /// False when the list is full.
    bool append(const T &item)
    {
        if (full())
            return false;
        m_items.push_back(item);
        return true;
    }
    bool insert(T *position, const T &item)
    {
        if (!append(item))
            return false;
        std::move_backward(position, end() - 1, end());
        *position = item;
        return true;
    }

    void erase(T *first, T *last)
    {
        m_items.erase(m_items.begin() + (first - begin()), m_items.begin() + (last - begin()));
    }
    void erase(T *position) { erase(position, position + 1); }
    void clear() { m_items.clear(); }

    /// True when anything was removed.
    template <typename Predicate>
    bool removeIf(Predicate predicate)
    {
        return std::erase_if(m_items, predicate) > 0;
    }

    /// Null when nothing matches.
    template <typename Predicate>
    T *find(Predicate predicate)
    {
        T *found = std::find_if(begin(), end(), predicate);
        return found == end() ? nullptr : found;
    }

private:
    std::vector<T> m_items;
    size_t m_capacity = 0;
};

} // namespace jibarm
