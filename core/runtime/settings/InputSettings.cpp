#include "runtime/settings/InputSettings.h"

namespace jibarm {

Map<InputContext> defaultInputContexts()
{
    using Action = BuiltInAction;
    InputContext context;
    for (const auto &[control, action] : std::initializer_list<std::pair<const char *, Action>>{
             {"W", Action::Forward},      {"S", Action::Back},    {"A", Action::Left},
             {"D", Action::Right},        {"R", Action::AutoRun}, {"Space", Action::Jump},
             {"C", Action::Crouch},       {"Z", Action::Walk},    {"Shift", Action::Sprint},
             {"MouseRight", Action::Aim}, {"E", Action::Roll},    {"T", Action::Facing},
             {"F", Action::Fly},          {"X", Action::Ragdoll}, {"PadA", Action::Jump},
             {"PadB", Action::Crouch},    {"PadX", Action::Roll}, {"PadY", Action::Facing},
             {"PadLS", Action::Sprint},   {"PadLT", Action::Aim}})
        context.bindings.push_back({{control}, {builtInActionNames[size_t(action)], int(action)}});
    return {{{"character", 0}, context}};
}

} // namespace jibarm
