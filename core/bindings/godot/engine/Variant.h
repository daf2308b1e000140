#pragma once

#include <gdextension_interface.h>

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// Just enough of Godot's C interface to call any of its methods by name, so that no version's hashes are built in.

namespace jibarm::godot {

/// Call this first.
void loadInterface(GDExtensionInterfaceGetProcAddress getAddress);
GDExtensionInterfaceFunctionPtr interfaceFunction(const char *name);

#define JIBARM_GODOT_CALL(Type, name) \
    [] { \
        static const auto function = reinterpret_cast<GDExtensionInterface##Type>(interfaceFunction(name)); \
        return function; \
    }()

using Vector2 = glm::vec2;
using Vector3 = glm::vec3;
using Color = glm::vec4;

struct Transform3D
{
    glm::mat3 rows{1}; ///< So this is the transpose of the basis.
    Vector3 origin{};
};

struct Rect2
{
    Vector2 position{};
    Vector2 size{};
};

/// Godot's StringName or String. Each is one pointer.
template <GDExtensionVariantType Type>
class Text
{
public:
    explicit Text(std::string_view text = {});
    Text(const Text &) = delete;
    Text &operator=(const Text &) = delete;
    ~Text();

    void *get() const { return static_cast<void *>(&m_data); }

private:
    mutable void *m_data = nullptr;
};

using Name = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;
using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;

template <size_t Size>
struct Literal
{
    constexpr Literal(const char (&letters)[Size]) { std::copy_n(letters, Size, text.begin()); }

    std::array<char, Size> text{};
};

/// Looked up once. It is never freed, since Godot is gone before a library's statics are.
template <Literal Letters>
const Name &operator""_n()
{
    static const Name *const name = new Name(std::string_view(Letters.text.data()));
    return *name;
}

/// An object that may have been freed.
struct Handle
{
    GDObjectInstanceID id = 0;

    bool operator==(const Handle &) const = default;
};

template <typename T>
inline constexpr GDExtensionVariantType typeOf = std::is_same_v<T, bool>          ? GDEXTENSION_VARIANT_TYPE_BOOL
                                                 : std::is_integral_v<T>          ? GDEXTENSION_VARIANT_TYPE_INT
                                                 : std::is_floating_point_v<T>    ? GDEXTENSION_VARIANT_TYPE_FLOAT
                                                 : std::is_same_v<T, std::string> ? GDEXTENSION_VARIANT_TYPE_STRING
                                                 : std::is_same_v<T, Vector2>     ? GDEXTENSION_VARIANT_TYPE_VECTOR2
                                                 : std::is_same_v<T, Vector3>     ? GDEXTENSION_VARIANT_TYPE_VECTOR3
                                                 : std::is_same_v<T, Color>       ? GDEXTENSION_VARIANT_TYPE_COLOR
                                                 : std::is_same_v<T, Rect2>       ? GDEXTENSION_VARIANT_TYPE_RECT2
                                                 : std::is_same_v<T, Transform3D> ? GDEXTENSION_VARIANT_TYPE_TRANSFORM3D
                                                 : std::is_same_v<T, Handle>      ? GDEXTENSION_VARIANT_TYPE_OBJECT
                                                                                  : GDEXTENSION_VARIANT_TYPE_NIL;

template <typename T>
concept PlainValue = typeOf<T>
!= GDEXTENSION_VARIANT_TYPE_NIL && !std::is_same_v<T, std::string> && !std::is_same_v<T, Handle>;

class Variant
{
public:
    Variant() = default;
    template <PlainValue T>
    Variant(const T &value)
    {
        Stored<T> stored = value;
        load(typeOf<T>, &stored);
    }
    Variant(const std::string &text) { load(GDEXTENSION_VARIANT_TYPE_STRING, String(text).get()); }
    Variant(const char *text) : Variant(std::string(text)) {}
    Variant(const Name &name) { load(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name.get()); }
    Variant(Handle handle);
    /// From the engine's own layout of a value.
    Variant(GDExtensionVariantType type, const void *value) { load(type, value); }
    Variant(const Variant &other);
    Variant(Variant &&other) noexcept { m_data.swap(other.m_data); }
    Variant &operator=(Variant other) noexcept
    {
        m_data.swap(other.m_data);
        return *this;
    }
    ~Variant();

    static Variant make(GDExtensionVariantType type, const Variant *from = nullptr);
    static Variant singleton(const Name &name);
    static Variant create(const Name &className);
    /// A PackedByteArray.
    static Variant fromBytes(std::span<const uint8_t> bytes);

    GDExtensionVariantType type() const;
    /// False for zero, for anything empty, and for an object that is null or freed.
    explicit operator bool() const;
    bool is(const char *className) const;

    /// Another type gives a default value, apart from a number or text of another kind.
    template <typename T>
    T to() const
    {
        if constexpr (std::is_same_v<T, bool>) {
            return bool(*this);
        } else if constexpr (std::is_same_v<T, std::string>) {
            return text();
        } else if constexpr (std::is_same_v<T, Handle>) {
            return handle();
        } else {
            Stored<T> value{};
            if (type() == typeOf<T>)
                store(typeOf<T>, &value);
            else if constexpr (std::is_floating_point_v<T>)
                return T(to<int64_t>());
            return T(value);
        }
    }
    void store(GDExtensionVariantType type, void *value) const;
    /// Those of a PackedByteArray, for as long as it is unchanged.
    std::span<const uint8_t> bytes() const;

    template <typename... Arguments>
    Variant call(const Name &method, const Arguments &...arguments) const
    {
        return callWith(method, {&static_cast<const Variant &>(arguments)...});
    }
    Variant get(const Name &property) const;
    void set(const Name &property, const Variant &value) const;
    Variant operator[](int64_t index) const;
    Variant at(const Variant &key) const;
    int64_t size() const { return call("size"_n).to<int64_t>(); }

private:
    template <typename T>
    using Stored = std::conditional_t<typeOf<T> == GDEXTENSION_VARIANT_TYPE_INT, int64_t,
                                      std::conditional_t<std::is_floating_point_v<T>, double, T>>;

    void load(GDExtensionVariantType type, const void *value);
    Variant callWith(const Name &method, std::initializer_list<const void *> arguments) const;
    std::string text() const;
    Handle handle() const;
    void *byteArray() const;

    mutable std::array<uint64_t, 3> m_data{};
};

/// These go to the debugger, under a node's path.
void reportError(const Variant &node, const std::string &message);
void reportWarning(const Variant &node, const std::string &message);

} // namespace jibarm::godot
