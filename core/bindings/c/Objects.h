#pragma once

#include "bindings/c/GameCamera.h"
#include "bindings/c/Handles.h"
#include "bindings/c/Structs.h"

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

/// `make(game, request)` checks the call's arguments and converts them to a request, which is then carried out.
template <typename Type, typename Make>
jibarm_status ask(jibarm_camera *camera, Make make)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        Type request;
        JIBARM_TRY(make(std::as_const(game), request));
        return game.ask(request);
    });
}

/// For a request with nothing to check.
inline jibarm_status ask(jibarm_camera *camera, const Request &request)
{
    return cameras.use(camera, [&](GameCamera &game) { return game.ask(request); });
}

/// For a request that is a name, and then `rest`.
template <typename Type, typename... Rest>
jibarm_status askAbout(jibarm_camera *camera, const char *name, const char *what, Rest... rest)
{
    return cameras.use(camera, [&](GameCamera &game) {
        JIBARM_TRY(checkPointer(name, what));
        return game.ask(Type{name, rest...});
    });
}

/// `get(game, result)` fills in what the pointer leads to.
template <typename Result, typename Get>
jibarm_status tell(jibarm_camera *camera, Result *result, const char *what, Get get)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkPointer(result, what));
        if constexpr (std::is_void_v<decltype(get(game, *result))>) {
            get(game, *result);
            return JIBARM_OK;
        } else {
            return get(game, *result);
        }
    });
}

} // namespace jibarm::capi
