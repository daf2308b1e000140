#include "bindings/godot/engine/ClassTable.h"

#include "bindings/godot/engine/NodeCallbacks.h"

namespace jibarm::godot {

namespace {

using Method = ClassTable::Method;

void callByVariants(void *data, GDExtensionClassInstancePtr node, const GDExtensionConstVariantPtr *given,
                    GDExtensionInt givenCount, GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    const Method &method = *static_cast<const Method *>(data);
    const auto count = int32_t(method.arguments.size());
    const int32_t needed = count - int32_t(method.fallbacks.size());
    *error = {};
    if (givenCount < needed || givenCount > count) {
        *error = givenCount < needed ? GDExtensionCallError{GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, needed}
                                     : GDExtensionCallError{GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, count};
        return;
    }
    std::vector<Variant> values;
    for (int32_t i = 0; i < count; ++i) {
        values.push_back(i < givenCount ? *static_cast<const Variant *>(given[i]) : method.fallbacks[i - needed]);
        const GDExtensionVariantType type = method.arguments[i].type;
        if (values.back().type() == type || (type == GDEXTENSION_VARIANT_TYPE_OBJECT && !values.back()))
            continue;
        if (!JIBARM_GODOT_CALL(VariantCanConvertStrict, "variant_can_convert_strict")(values.back().type(), type)) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, type};
            return;
        }
        values.back() = Variant::make(type, &values.back());
    }
    *static_cast<Variant *>(result) = method.run(*static_cast<Node *>(node), values);
}

/// Typed scripts come this way.
void callByPointers(void *data, GDExtensionClassInstancePtr node, const GDExtensionConstTypePtr *given,
                    GDExtensionTypePtr result)
{
    const Method &method = *static_cast<const Method *>(data);
    std::vector<Variant> values(method.arguments.size());
    for (size_t i = 0; i < values.size(); ++i) {
        if (given[i])
            values[i] = Variant(method.arguments[i].type, given[i]);
    }
    const Variant value = method.run(*static_cast<Node *>(node), values);
    if (method.result.type != GDEXTENSION_VARIANT_TYPE_NIL)
        value.store(method.result.type, result);
}

std::string escaped(const std::string &text)
{
    return Variant(text).call("xml_escape"_n, true).to<std::string>();
}

std::string typeName(GDExtensionVariantType type)
{
    if (type == GDEXTENSION_VARIANT_TYPE_NIL || type == GDEXTENSION_VARIANT_TYPE_OBJECT)
        return type == GDEXTENSION_VARIANT_TYPE_NIL ? "void" : objectClass;
    const String name;
    JIBARM_GODOT_CALL(VariantGetTypeName, "variant_get_type_name")(type, name.get());
    return Variant(GDEXTENSION_VARIANT_TYPE_STRING, name.get()).to<std::string>();
}

std::string defaultAttribute(const Variant &value)
{
    const std::string text = value.to<std::string>();
    const GDExtensionVariantType type = value.type();
    return R"( default=")" +
           escaped(type == GDEXTENSION_VARIANT_TYPE_STRING   ? '"' + text + '"'
                   : type == GDEXTENSION_VARIANT_TYPE_OBJECT ? "null"
                   : text.starts_with('(')                   ? typeName(type) + text
                                                             : text) +
           '"';
}

std::string helpFor(const std::vector<Slot> &arguments, const std::vector<Variant> &fallbacks, const char *help)
{
    std::string xml;
    const size_t needed = arguments.size() - fallbacks.size();
    for (size_t i = 0; i < arguments.size(); ++i)
        xml += R"(<param index=")" + std::to_string(i) + R"(" name=")" + arguments[i].name + R"(" type=")" +
               typeName(arguments[i].type) + '"' + (i < needed ? "" : defaultAttribute(fallbacks[i - needed])) + "/>";
    return xml + "<description>" + escaped(help) + "</description>";
}

} // namespace

ClassTable::ClassTable(GDExtensionClassLibraryPtr library, const char *name, const char *base, const char *help,
                       Maker make)
    : m_library(library), m_name(std::string_view(name)), m_base(std::string_view(base)), m_make(make),
      m_classHelp(std::string(R"(<class name=")") + name + R"(" inherits=")" + base + R"("><brief_description>)" +
                  escaped(help) + "</brief_description>")
{
    GDExtensionClassCreationInfo4 info = nodeCallbacks();
    info.class_userdata = this;
    info.create_instance_func = [](void *data, GDExtensionBool finishes) {
        const ClassTable &table = *static_cast<const ClassTable *>(data);
        GDExtensionObjectPtr object =
            JIBARM_GODOT_CALL(ClassdbConstructObject2, "classdb_construct_object2")(table.m_base.get());
        const Variant self(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void *>(&object));
        JIBARM_GODOT_CALL(ObjectSetInstance, "object_set_instance")
        (object, table.m_name.get(), table.m_make(self).release());
        constexpr int postInitialize = 0;
        if (finishes)
            self.call("notification"_n, postInitialize);
        return object;
    };
    JIBARM_GODOT_CALL(ClassdbRegisterExtensionClass4, "classdb_register_extension_class4")
    (library, m_name.get(), m_base.get(), &info);
}

ClassTable::~ClassTable()
{
    JIBARM_GODOT_CALL(ClassdbUnregisterExtensionClass, "classdb_unregister_extension_class")(m_library, m_name.get());
}

void ClassTable::addMethod(const std::string &name, const std::vector<Argument> &arguments, const char *help,
                           Method method)
{
    for (size_t i = 0; i < arguments.size(); ++i) {
        method.arguments[i].name = arguments[i].name;
        if (arguments[i].type != GDEXTENSION_VARIANT_TYPE_NIL)
            method.arguments[i].type = arguments[i].type;
        if (arguments[i].fallback)
            method.fallbacks.push_back(*arguments[i].fallback);
    }
    Method &kept = m_methods.emplace_back(std::move(method));
    std::vector<GDExtensionVariantPtr> fallbacks;
    fallbacks.reserve(kept.fallbacks.size());
    for (Variant &fallback : kept.fallbacks)
        fallbacks.push_back(&fallback);
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(arguments.size());
    SlotInfos infos(kept.arguments);
    SlotInfos result({kept.result});
    const Name methodName(name);
    const GDExtensionClassMethodInfo info{.name = methodName.get(),
                                          .method_userdata = &kept,
                                          .call_func = callByVariants,
                                          .ptrcall_func = callByPointers,
                                          .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                          .has_return_value = kept.result.type != GDEXTENSION_VARIANT_TYPE_NIL,
                                          .return_value_info = result.data(),
                                          .argument_count = uint32_t(arguments.size()),
                                          .arguments_info = infos.data(),
                                          .arguments_metadata = metadata.data(),
                                          .default_argument_count = uint32_t(fallbacks.size()),
                                          .default_arguments = fallbacks.data()};
    JIBARM_GODOT_CALL(ClassdbRegisterExtensionClassMethod, "classdb_register_extension_class_method")
    (m_library, m_name.get(), &info);
    if (help)
        m_methodHelp += R"(<method name=")" + name + R"("><return type=")" + typeName(kept.result.type) + R"("/>)" +
                        helpFor(kept.arguments, kept.fallbacks, help) + "</method>";
}

void ClassTable::addProperty(const Slot &slot, const Variant &fallback, const char *help)
{
    JIBARM_GODOT_CALL(ClassdbRegisterExtensionClassProperty, "classdb_register_extension_class_property")
    (m_library, m_name.get(), SlotInfos({slot}).data(), Name("set_" + slot.name).get(), Name("get_" + slot.name).get());
    m_propertyHelp += R"(<member name=")" + slot.name + R"(" type=")" + typeName(slot.type) + R"(" setter="set_)" +
                      slot.name + R"(" getter="get_)" + slot.name + '"' + defaultAttribute(fallback) + ">" +
                      escaped(help) + "</member>";
}

void ClassTable::group(const char *name)
{
    JIBARM_GODOT_CALL(ClassdbRegisterExtensionClassPropertyGroup, "classdb_register_extension_class_property_group")
    (m_library, m_name.get(), String(std::string_view(name)).get(), String().get());
}

void ClassTable::signal(const char *name, const std::vector<Slot> &arguments, const char *help)
{
    JIBARM_GODOT_CALL(ClassdbRegisterExtensionClassSignal, "classdb_register_extension_class_signal")
    (m_library, m_name.get(), Name(std::string_view(name)).get(), SlotInfos(arguments).data(),
     GDExtensionInt(arguments.size()));
    m_signalHelp += std::string(R"(<signal name=")") + name + R"(">)" + helpFor(arguments, {}, help) + "</signal>";
}

void ClassTable::loadHelp() const
{
    const std::string xml = R"(<?xml version="1.0" encoding="UTF-8" ?>)" + m_classHelp + "<methods>" + m_methodHelp +
                            "</methods><members>" + m_propertyHelp + "</members><signals>" + m_signalHelp +
                            "</signals></class>";
    reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
        interfaceFunction("editor_help_load_xml_from_utf8_chars"))(xml.c_str());
}

} // namespace jibarm::godot
