#include "fuzz/Targets.h"
#include "playtest/EditorEnd.h"
#include "project/Export.h"
#include "runtime/assets/Compile.h"
#include "runtime/link/GameEnd.h"

#include <QByteArrayView>

namespace jibarm::fuzz {

namespace {

using namespace link;

const std::shared_ptr<const CameraSet> &linkedCameras()
{
    static const auto cameras = loadExport(R"({"kind": "bundle", "version": 1, "assets": [
        {"kind": "project", "version": 1, "defaultMode": "follow", "parameters": {"zoom": {}}},
        {"kind": "mode", "version": 1, "id": "follow", "arm": {"offset": [-300, 40, 0]}, "lag": {"speed": [9, 9, 9]}},
        {"kind": "mode", "version": 1, "id": "near", "pivot": {"anchor": "roles"}, "stage": {"role": "hero"}},
        {"kind": "shake", "version": 1, "id": "hit", "endless": true, "channels": {"x": {"amplitude": 3}}},
        {"kind": "sequence", "version": 1, "id": "look", "roles": {"hero": {"player": true}},
         "shots": [{"mode": "near", "hold": true}]}]})",
                                           "cameras")
                                    .cameras;
    return cameras;
}

void forEachMessage(std::string_view input, const std::function<void(std::string_view)> &visit)
{
    constexpr std::string_view between = "\n\n";
    for (size_t end = 0; end != std::string_view::npos; input.remove_prefix(std::min(input.size(), end + 2)))
        visit(input.substr(0, end = input.find(between)));
}

bool isText(std::string_view text)
{
    return QByteArrayView(text).isValidUtf8();
}

} // namespace

void fuzzLinkedGame(std::string_view input)
{
    Camera camera;
    camera.setAssets(linkedCameras());
    camera.setSubject({});
    GameEnd end("game", "", "1");
    const GameEnd::Host host{camera, [&](const Request &request) { return apply(camera, request); },
                             [&](const auto &assets) { camera.setAssets(assets, easeTime); }};
    forEachMessage(input, [&](std::string_view message) {
        promise(isText(end.receive(message, host).problem), "a refusal is text");
        camera.update(1.0 / 60);
        promise(isFinite(camera.view()), "the view is finite");
        while (!end.nextMessage(camera).empty()) {
        }
    });

    end.withdraw(host);
    camera.update(0);
    const Rig &rig = camera.rig();
    promise(rig.overrides().claims().empty() && !rig.sequencer().sequence(), "the editor's modes end with the link");
    for (size_t i = 0; i < rig.parameters().values().size(); ++i)
        promise(!rig.parameters().forced(int(i)), "its parameters are let go");
}

void fuzzLinkedEditor(std::string_view input)
{
    EditorEnd end(
        {[](const std::string &message) { promise(message.size() <= longestMessage, "it keeps to the limit"); },
         [](const std::string &) { return std::string(); },
         [](const std::string &problem) { promise(isText(problem), "a problem is text"); },
         [](const Playtest &mirror, const std::shared_ptr<const LiveFrame> &) {
             promise(isFinite(mirror.camera().view()), "the mirror's view is finite");
             promise(isText(mirror.collision().objectName(1)), "a name is text");
         }});
    end.setCameras(linkedCameras());
    bool isOpen = true;
    forEachMessage(input, [&](std::string_view message) {
        const std::string refusal = isOpen ? end.receive(message, 0) : "";
        promise(isText(refusal) && isText(end.name()), "a refusal is text");
        isOpen = isOpen && refusal.empty();
    });
}

} // namespace jibarm::fuzz
