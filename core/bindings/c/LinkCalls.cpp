// The C API: the live link to the editor.

#include "bindings/c/Objects.h"

using namespace jibarm;
using namespace jibarm::capi;

static_assert(JIBARM_LINK_PORT == link::defaultPort && JIBARM_LINK_LONGEST_MESSAGE == link::longestMessage);

jibarm_status jibarm_camera_link_open(jibarm_camera *camera, const char *name, const char *code)
{
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkName(name, "name"));
        game.openLink(name, code ? code : "");
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_link_close(jibarm_camera *camera)
{
    return cameras.use(camera, [](GameCamera &game) -> jibarm_status {
        game.closeLink();
        return JIBARM_OK;
    });
}

jibarm_status jibarm_camera_link_receive(jibarm_camera *camera, const uint8_t *message, uint32_t length,
                                         jibarm_bundle **bundle)
{
    if (bundle)
        *bundle = nullptr;
    return cameras.use(camera, [&](GameCamera &game) -> jibarm_status {
        JIBARM_TRY(checkPointer(message, "message"));
        std::shared_ptr<const CameraSet> fresh;
        JIBARM_TRY(game.receive({reinterpret_cast<const char *>(message), length}, fresh));
        return fresh && bundle ? bundles.add(std::make_unique<LoadedBundle>(LoadedBundle{fresh}), bundle) : JIBARM_OK;
    });
}

jibarm_status jibarm_camera_link_next_message(jibarm_camera *camera, const uint8_t **message, uint32_t *length)
{
    return tell(camera, length, "length", [&](GameCamera &game, uint32_t &size) -> jibarm_status {
        JIBARM_TRY(checkPointer(message, "message"));
        const std::string_view next = game.nextMessage();
        *message = reinterpret_cast<const uint8_t *>(next.data());
        size = uint32_t(next.size());
        return JIBARM_OK;
    });
}
