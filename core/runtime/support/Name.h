#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

namespace jibarm {

/// Text that never changes, and whose copies allocate nothing. Making one allocates only beyond 63 bytes.
class Name
{
public:
    Name() = default;
    Name(std::string_view text)
    {
        if (text.size() < m_short.size())
            text.copy(m_short.data(), text.size());
        else
            m_long = std::make_shared<const std::string>(text);
    }
    Name(const char *text) : Name(std::string_view(text)) {}
    Name(const std::string &text) : Name(std::string_view(text)) {}
    /// Shares a long text with its owner.
    template <typename Owner>
    Name(const std::shared_ptr<Owner> &owner, const std::string &text)
    {
        if (text.size() < m_short.size())
            text.copy(m_short.data(), text.size());
        else
            m_long = {owner, &text};
    }

    const char *data() const { return m_long ? m_long->c_str() : m_short.data(); }
    std::string text() const { return data(); }
    bool empty() const { return *data() == 0; }
    operator std::string_view() const { return data(); }
    friend bool operator==(const Name &a, const Name &b) { return std::string_view(a) == std::string_view(b); }
    bool is(std::string_view text) const { return text == data(); }

private:
    std::array<char, 64> m_short{};
    std::shared_ptr<const std::string> m_long;
};

} // namespace jibarm
