#include "bindings/godot/engine/Variant.h"

namespace jibarm::godot {

namespace {

GDExtensionInterfaceGetProcAddress addressOf = nullptr;
std::array<GDExtensionVariantFromTypeConstructorFunc, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> loaders{};
std::array<GDExtensionTypeFromVariantConstructorFunc, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> storers{};

std::string placed(const Variant &node, const std::string &message)
{
    const bool isInTree = bool(node.call("is_inside_tree"_n));
    return node.call(isInTree ? "get_path"_n : "get_class"_n).to<std::string>() + ": " + message;
}

} // namespace

void loadInterface(GDExtensionInterfaceGetProcAddress getAddress)
{
    addressOf = getAddress;
    for (size_t i = 1; i < loaders.size(); ++i) {
        const auto type = GDExtensionVariantType(i);
        loaders[i] = JIBARM_GODOT_CALL(GetVariantFromTypeConstructor, "get_variant_from_type_constructor")(type);
        storers[i] = JIBARM_GODOT_CALL(GetVariantToTypeConstructor, "get_variant_to_type_constructor")(type);
    }
}

GDExtensionInterfaceFunctionPtr interfaceFunction(const char *name)
{
    return addressOf(name);
}

template <GDExtensionVariantType Type>
Text<Type>::Text(std::string_view text)
{
    const auto size = GDExtensionInt(text.size());
    if (text.empty())
        return;
    if constexpr (Type == GDEXTENSION_VARIANT_TYPE_STRING)
        JIBARM_GODOT_CALL(StringNewWithUtf8CharsAndLen2, "string_new_with_utf8_chars_and_len2")
    (get(), text.data(), size);
    else JIBARM_GODOT_CALL(StringNameNewWithUtf8CharsAndLen,
                           "string_name_new_with_utf8_chars_and_len")(get(), text.data(), size);
}

template <GDExtensionVariantType Type>
Text<Type>::~Text()
{
    static const GDExtensionPtrDestructor destroy =
        JIBARM_GODOT_CALL(VariantGetPtrDestructor, "variant_get_ptr_destructor")(Type);
    destroy(get());
}

template class Text<GDEXTENSION_VARIANT_TYPE_STRING>;
template class Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

Variant::Variant(Handle handle)
{
    GDExtensionObjectPtr object = JIBARM_GODOT_CALL(ObjectGetInstanceFromId, "object_get_instance_from_id")(handle.id);
    load(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void *>(&object));
}

Variant::Variant(const Variant &other)
{
    JIBARM_GODOT_CALL(VariantNewCopy, "variant_new_copy")(this, &other);
}

Variant::~Variant()
{
    JIBARM_GODOT_CALL(VariantDestroy, "variant_destroy")(this);
}

Variant Variant::make(GDExtensionVariantType type, const Variant *from)
{
    Variant made;
    GDExtensionCallError error{};
    const GDExtensionConstVariantPtr argument = from;
    JIBARM_GODOT_CALL(VariantConstruct, "variant_construct")(type, &made, &argument, from ? 1 : 0, &error);
    return made;
}

Variant Variant::singleton(const Name &name)
{
    GDExtensionObjectPtr object = JIBARM_GODOT_CALL(GlobalGetSingleton, "global_get_singleton")(name.get());
    return {GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void *>(&object)};
}

Variant Variant::create(const Name &className)
{
    return singleton("ClassDB"_n).call("instantiate"_n, className);
}

Variant Variant::fromBytes(std::span<const uint8_t> bytes)
{
    Variant array = make(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    array.call("resize"_n, int64_t(bytes.size()));
    const auto at = JIBARM_GODOT_CALL(PackedByteArrayOperatorIndex, "packed_byte_array_operator_index");
    if (!bytes.empty())
        std::copy(bytes.begin(), bytes.end(), at(array.byteArray(), 0));
    return array;
}

std::span<const uint8_t> Variant::bytes() const
{
    if (type() != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY || size() == 0)
        return {};
    const auto at = JIBARM_GODOT_CALL(PackedByteArrayOperatorIndexConst, "packed_byte_array_operator_index_const");
    return {at(byteArray(), 0), size_t(size())};
}

void *Variant::byteArray() const
{
    const auto getterOf = JIBARM_GODOT_CALL(GetVariantGetInternalPtrFunc, "variant_get_ptr_internal_getter");
    return getterOf(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)(m_data.data());
}

GDExtensionVariantType Variant::type() const
{
    return JIBARM_GODOT_CALL(VariantGetType, "variant_get_type")(this);
}

Variant::operator bool() const
{
    return JIBARM_GODOT_CALL(VariantBooleanize, "variant_booleanize")(this) != 0;
}

bool Variant::is(const char *className) const
{
    return type() == GDEXTENSION_VARIANT_TYPE_OBJECT && *this && call("is_class"_n, className);
}

void Variant::load(GDExtensionVariantType type, const void *value)
{
    loaders[type](this, const_cast<void *>(value));
}

void Variant::store(GDExtensionVariantType type, void *value) const
{
    storers[type](value, m_data.data());
}

Variant Variant::callWith(const Name &method, std::initializer_list<const void *> arguments) const
{
    Variant result;
    GDExtensionCallError error{};
    JIBARM_GODOT_CALL(VariantCall, "variant_call")
    (m_data.data(), method.get(), arguments.begin(), GDExtensionInt(arguments.size()), &result, &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        const std::string message = "Jibarm could not call " + Variant(method).text() + " on " + text();
        JIBARM_GODOT_CALL(PrintError, "print_error")(message.c_str(), "", "Jibarm", 0, 0);
    }
    return result;
}

Variant Variant::get(const Name &property) const
{
    Variant result;
    GDExtensionBool isValid = 0;
    JIBARM_GODOT_CALL(VariantGetNamed, "variant_get_named")(this, property.get(), &result, &isValid);
    return result;
}

void Variant::set(const Name &property, const Variant &value) const
{
    GDExtensionBool isValid = 0;
    JIBARM_GODOT_CALL(VariantSetNamed, "variant_set_named")(m_data.data(), property.get(), &value, &isValid);
}

Variant Variant::operator[](int64_t index) const
{
    Variant result;
    GDExtensionBool isValid = 0;
    GDExtensionBool isOutside = 0;
    JIBARM_GODOT_CALL(VariantGetIndexed, "variant_get_indexed")(this, index, &result, &isValid, &isOutside);
    return result;
}

Variant Variant::at(const Variant &key) const
{
    Variant result;
    GDExtensionBool isValid = 0;
    JIBARM_GODOT_CALL(VariantGetKeyed, "variant_get_keyed")(this, &key, &result, &isValid);
    return result;
}

std::string Variant::text() const
{
    const String string;
    JIBARM_GODOT_CALL(VariantStringify, "variant_stringify")(this, string.get());
    const auto toUtf8 = JIBARM_GODOT_CALL(StringToUtf8Chars, "string_to_utf8_chars");
    std::string bytes(size_t(toUtf8(string.get(), nullptr, 0)), '\0');
    toUtf8(string.get(), bytes.data(), GDExtensionInt(bytes.size()));
    return bytes;
}

Handle Variant::handle() const
{
    return {JIBARM_GODOT_CALL(VariantGetObjectInstanceId, "variant_get_object_instance_id")(this)};
}

void reportError(const Variant &node, const std::string &message)
{
    JIBARM_GODOT_CALL(PrintError, "print_error")(placed(node, message).c_str(), "", "Jibarm", 0, 1);
}

void reportWarning(const Variant &node, const std::string &message)
{
    JIBARM_GODOT_CALL(PrintWarning, "print_warning")(placed(node, message).c_str(), "", "Jibarm", 0, 1);
}

} // namespace jibarm::godot
