#pragma once

#include "bindings/c/GameCamera.h"
#include "bindings/c/Handles.h"

namespace jibarm::capi {

/// What a jibarm_bundle stands for.
struct LoadedBundle
{
    static constexpr const char *noun = "bundle";
    static constexpr bool isShared = true;

    std::shared_ptr<const CameraSet> assets;
    std::string warnings;
};

extern HandleTable<LoadedBundle, jibarm_bundle, 0> bundles;
extern HandleTable<GameCamera, jibarm_camera, 1> cameras;

} // namespace jibarm::capi
