#include "bindings/godot/node/CameraNode.h"

namespace jibarm::godot {

namespace {

std::deque<ClassTable> classTables;

template <typename Type>
void addClass(GDExtensionClassLibraryPtr library, const char *name, const char *base, const char *help)
{
    const ClassTable::Maker make = [](Variant self) -> std::unique_ptr<Node> {
        return std::make_unique<Type>(std::move(self));
    };
    Type::describe(classTables.emplace_back(library, name, base, help, make));
}

void initialize(void *library, GDExtensionInitializationLevel level)
{
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        addClass<CameraNode>(library, "JibarmCamera3D", "Camera3D",
                             "Plays cameras that were made in Jibarm. Set [member bundle] and [member subject].");
        addClass<TargetNode>(library, "JibarmTarget3D", "Node3D",
                             "Something that a [JibarmCamera3D] can lock on to, or frame with its subject.");
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR && isInEditor()) {
        for (const ClassTable &table : classTables)
            table.loadHelp();
    }
}

void deinitialize(void *, GDExtensionInitializationLevel level)
{
    if (level == GDEXTENSION_INITIALIZATION_SCENE)
        classTables.clear();
}

} // namespace

} // namespace jibarm::godot

extern "C"
#ifdef _WIN32
    __declspec(dllexport)
#else
    __attribute__((visibility("default")))
#endif
        GDExtensionBool jibarmGodotInit(GDExtensionInterfaceGetProcAddress getAddress,
                                        GDExtensionClassLibraryPtr library, GDExtensionInitialization *initialization)
{
    jibarm::godot::loadInterface(getAddress);
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, library, jibarm::godot::initialize,
                       jibarm::godot::deinitialize};
    return 1;
}
