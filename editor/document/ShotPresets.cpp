#include "editor/document/ShotPresets.h"

#include "editor/document/AssetEdits.h"

namespace jibarm {

const std::vector<ShotPreset> &shotPresets()
{
    constexpr const char *shoulder = R"({"type": "shoulder", "portion": 0.32, "elevation": 3})";
    static const std::vector<ShotPreset> presets{
        {Document::tr("Two-Shot"), "two_shot", R"({"type": "both", "portion": 0.55, "size": 0.75, "angle": 90})"},
        {Document::tr("Over the Shoulder"), "over_shoulder", shoulder},
        {Document::tr("Its Reverse"), "reverse", shoulder, 2, true},
        {Document::tr("Close-Up"), "close_up", R"({"portion": 0.24, "size": 0.8})", 1},
        {Document::tr("Push In"), "push_in",
         R"({"portion": 0.3, "size": {"over": "modeTime", "keys": [{"t": 0, "v": 0.5}, {"t": 2, "v": 0.9}]}})", 1},
        {Document::tr("Orbit"), "orbit", R"({"portion": 1, "lookRoom": 0, "elevation": 8,
            "angle": {"over": "modeTime", "keys": [{"t": 0, "v": 40}, {"t": 2, "v": 120}]}})",
         1},
    };
    return presets;
}

std::string addStagedMode(const Document &document, Edit &edit, const std::string &stem, const Json &stage,
                          const Json &lens)
{
    std::string id = freeAssetId(document, AssetKind::Mode, stem);
    pinImplicitChoice(document, edit, AssetKind::Mode);
    edit.add(AssetKind::Mode, id,
             {{"pivot", {{"anchor", "roles"}}},
              {"stage", stage},
              {"lens", lens},
              {"collision", {{"type", "sweep"}, {"recoverySpeed", 3}}}});
    return id;
}

std::string addPresetMode(const Document &document, Edit &edit, const ShotPreset &preset,
                          const std::vector<std::string> &roles)
{
    const size_t framed = roles.size() > 1 && !preset.isReverse ? 1 : 0;
    Json stage{{"role", roles[framed]}};
    if (roles.size() > 1)
        stage["other"] = roles[1 - framed];
    stage.update(Json::parse(preset.stage));
    const bool worksOutLens = textMember(stage, "type") == "shoulder";
    return addStagedMode(document, edit, preset.id, stage, worksOutLens ? Json::object() : Json{{"focalLength", 35}});
}

} // namespace jibarm
