#pragma once

#include "runtime/link/Protocol.h"
#include "runtime/math/Rotation.h"
#include "runtime/support/Name.h"

#include <bit>
#include <cstring>

namespace jibarm::link {

static_assert(std::endian::native == std::endian::little, "The link's numbers are little-endian.");

/// The largest number that a take can state.
inline constexpr double largest = 1e9;

// A writer and a reader have the same calls, so that one function says how a thing is both written and read.

class Writer
{
public:
    explicit Writer(std::string &bytes) : m_bytes(bytes) {}

    template <typename T>
    void plain(const T &value)
    {
        m_bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
    }

    void flag(bool value) { m_bytes.push_back(char(value)); }
    void number(double value, double /*low*/ = 0, double /*high*/ = 0) { plain(value); }

    void text(std::string_view value)
    {
        plain(std::uint32_t(value.size()));
        m_bytes.append(value);
    }

    /// Whether the value follows.
    template <typename T>
    bool has(const std::optional<T> &value)
    {
        flag(value.has_value());
        return value.has_value();
    }

private:
    std::string &m_bytes;
};

/// After anything that is missing or out of range it has failed, and gives zeros.
class Reader
{
public:
    explicit Reader(std::string_view bytes) : m_bytes(bytes) {}

    bool hasFailed() const { return m_hasFailed; }
    bool isAtEnd() const { return m_bytes.empty(); }
    std::string_view rest() const { return m_bytes; }

    void require(bool holds)
    {
        m_hasFailed = m_hasFailed || !holds;
        m_bytes = m_hasFailed ? std::string_view() : m_bytes;
    }

    template <typename T>
    void plain(T &value)
    {
        value = read<T>();
    }

    template <typename T>
    T read()
    {
        T value;
        std::memset(&value, 0, sizeof value);
        take(sizeof value).copy(reinterpret_cast<char *>(&value), sizeof value);
        return value;
    }

    void flag(bool &value) { value = read<char>() != 0; }

    void number(double &value, double low = -largest, double high = largest)
    {
        plain(value);
        require(value >= low && value <= high);
        value = m_hasFailed ? 0 : value;
    }

    std::string_view longText() { return take(read<std::uint32_t>()); }
    void text(Name &value);

    template <typename T>
    bool has(std::optional<T> &value)
    {
        value = read<char>() != 0 ? std::optional<T>(T{}) : std::nullopt;
        return value.has_value();
    }

private:
    std::string_view take(size_t size)
    {
        require(size <= m_bytes.size());
        const std::string_view taken = m_bytes.substr(0, size);
        m_bytes.remove_prefix(taken.size());
        return taken;
    }

    std::string_view m_bytes;
    bool m_hasFailed = false;
};

/// At most this many bytes of it, as valid UTF-8 on one line.
std::string plainText(std::string_view bytes, size_t longest = longestName);

inline std::string messageOf(Message type, std::string_view contents = {})
{
    return std::string(1, char(type)).append(contents);
}

} // namespace jibarm::link
