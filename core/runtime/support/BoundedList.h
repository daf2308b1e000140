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
    explicit BoundedList(size_t capacity = 0) : m_items(capacity) {}

    size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    bool full() const { return m_size == m_items.size(); }

    T *begin() { return m_items.data(); }
    T *end() { return begin() + m_size; }
    const T *begin() const { return m_items.data(); }
    const T *end() const { return begin() + m_size; }
    T &operator[](size_t index) { return m_items[index]; }
    const T &operator[](size_t index) const { return m_items[index]; }
    T &back() { return m_items[m_size - 1]; }
    const T &back() const { return m_items[m_size - 1]; }

    /// False when the list is full.
    bool append(const T &item) { return insert(end(), item); }
    bool insert(T *position, const T &item)
    {
        if (full())
            return false;
        std::move_backward(position, end(), end() + 1);
        *position = item;
        ++m_size;
        return true;
    }

    void erase(T *first, T *last) { m_size = std::move(last, end(), first) - begin(); }
    void erase(T *position) { erase(position, position + 1); }
    void clear() { m_size = 0; }

    template <typename Predicate>
    void removeIf(Predicate predicate)
    {
        m_size = std::remove_if(begin(), end(), predicate) - begin();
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
    size_t m_size = 0;
};

} // namespace jibarm
