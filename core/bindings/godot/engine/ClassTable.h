#pragma once

#include "bindings/godot/engine/Node.h"

#include <deque>
#include <functional>
#include <memory>
#include <span>

namespace jibarm::godot {

/// Describes a class once, for scripts, the inspector and the editor's help.
class ClassTable
{
public:
    struct Argument
    {
        Argument(const char *name) : name(name) {}
        Argument(const char *name, Variant fallback) : name(name), fallback(std::move(fallback)) {}
        /// For a type that stays a Variant.
        Argument(const char *name, GDExtensionVariantType type) : name(name), type(type) {}

        const char *name;
        std::optional<Variant> fallback;
        GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_NIL;
    };

    struct Method
    {
        std::vector<Slot> arguments;
        std::vector<Variant> fallbacks; ///< For the last ones.
        Slot result;
        std::function<Variant(Node &, std::span<const Variant>)> run;
    };

    using Maker = std::unique_ptr<Node> (*)(Variant self);

    /// The class exists for as long as this does.
    ClassTable(GDExtensionClassLibraryPtr library, const char *name, const char *base, const char *help, Maker make);
    ClassTable(const ClassTable &) = delete;
    ClassTable &operator=(const ClassTable &) = delete;
    ~ClassTable();

    /// `function` is a lambda that takes the node, and then the arguments.
    template <typename Function>
    void method(const std::string &name, const std::vector<Argument> &arguments, const char *help, Function function)
    {
        addFunction(name, arguments, help, std::function(function));
    }

    /// A member of the node's `settings`. Setting it calls the node's changed().
    template <typename Owner, typename Settings, typename T>
    void property(const char *name, T Settings::*member, const char *help, Hint hint = Hint::None,
                  const char *hintText = "")
    {
        method(std::string("set_") + name, {"value"}, nullptr, [member](Owner &node, T value) {
            if (std::exchange(node.settings.*member, value) != value)
                node.changed();
        });
        method(std::string("get_") + name, {}, nullptr, [member](Owner &node) { return node.settings.*member; });
        addProperty({name, typeOf<T>, hint, hintText}, Settings().*member, help);
    }

    void group(const char *name);
    void signal(const char *name, const std::vector<Slot> &arguments, const char *help);
    void loadHelp() const;

private:
    template <typename T>
    static std::decay_t<T> argumentAs(const Variant &value)
    {
        if constexpr (std::is_same_v<std::decay_t<T>, Variant>)
            return value;
        else
            return value.to<std::decay_t<T>>();
    }

    template <typename Result, typename Owner, typename... Types>
    void addFunction(const std::string &name, const std::vector<Argument> &arguments, const char *help,
                     std::function<Result(Owner &, Types...)> function)
    {
        const auto run = [function](Node &node, std::span<const Variant> values) {
            return [&]<size_t... Index>(std::index_sequence<Index...>)->Variant
            {
                if constexpr (std::is_void_v<Result>)
                    return function(static_cast<Owner &>(node), argumentAs<Types>(values[Index])...), Variant();
                else
                    return function(static_cast<Owner &>(node), argumentAs<Types>(values[Index])...);
            }
            (std::index_sequence_for<Types...>());
        };
        addMethod(name, arguments, help, {{Slot{{}, typeOf<std::decay_t<Types>>}...}, {}, {{}, typeOf<Result>}, run});
    }

    void addMethod(const std::string &name, const std::vector<Argument> &arguments, const char *help, Method method);
    void addProperty(const Slot &slot, const Variant &fallback, const char *help);

    GDExtensionClassLibraryPtr m_library;
    Name m_name;
    Name m_base;
    Maker m_make;
    std::deque<Method> m_methods;
    std::string m_classHelp;
    std::string m_methodHelp;
    std::string m_propertyHelp;
    std::string m_signalHelp;
};

} // namespace jibarm::godot
