#include "runtime/requests/Offers.h"

namespace jibarm {

namespace {

/// `undo` is a request, or makes one from the request that it undoes.
template <typename Type, typename Undo>
Offer offer(const char *title, const Type &example, const char *verb, const char *undoVerb, const Undo &undo)
{
    return {title, example, verb, undoVerb, [undo]([[maybe_unused]] const Request &request) -> Request {
                if constexpr (std::is_invocable_v<Undo, Type>)
                    return undo(*std::get_if<Type>(&request));
                else
                    return undo;
            }};
}

std::vector<Offer> listOffers()
{
    using namespace requests;
    const Name player = playerTargetName;
    const auto patterns = [](std::vector<std::string> list) {
        return Ignore{std::make_shared<const std::vector<std::string>>(std::move(list))};
    };
    return {
        offer("Override", Override{.owner = "gameplay"}, "Ask", "Withdraw",
              [](const Override &asked) { return Clear{asked.owner.empty() ? asked.mode : asked.owner}; }),
        offer("Sequence", PlaySequence{}, "Play", "Stop", StopSequence{}),
        offer("Sequence's shots", NextShot{}, "Next Shot", "Skip to the End", SkipSequence{}),
        offer("Shake", PlayShake{}, "Play", "Stop", [](const PlayShake &asked) { return StopShake{asked.shake}; }),
        offer("Modifier", Enable{}, "Start", "Stop", [](const Enable &asked) { return Disable{asked.modifier}; }),
        offer("Tag", AddTag{}, "Add", "Remove", [](const AddTag &asked) { return RemoveTag{asked.tag}; }),
        offer("View target", LookThrough{.blend = {.time = 1}}, "Look Through", "Back to Player",
              [player](const LookThrough &asked) {
                  return LookThrough{player, asked.blend};
              }),
        {"Lose a target", LoseTarget{}, "Destroy"},
        offer("Interface", Interface{}, "Claim the View", "Give It Back", Interface{player}),
        offer("Fade", Fade{}, "Fade", "Stop", StopFade{}),
        offer("Color scale", ColorScale{{{1.3, 0.8, 0.7}, 0.5}}, "Tint", "Remove", ColorScale{}),
        offer("View offset", Offset{{.fov = 10}}, "Apply", "Remove", Offset{}),
        {"FOV offset", FovOffset{10}, "Apply and Pause"},
        offer("FOV lock", LockFov{60}, "Lock", "Let Go", LockFov{}),
        offer("Player options", Options{}, "Apply", "Reset", Options{}),
        offer("Reduced motion", ReducedMotion{true}, "On", "Off", ReducedMotion{false}),
        offer("Mode stack", Stack{false}, "Off", "On", Stack{true}),
        offer("Action", Press{}, "Press", "Release", [](const Press &asked) { return Release{asked.action}; }),
        offer("Control", KeyDown{"W"}, "Press", "Release", [](const KeyDown &asked) { return KeyUp{asked.control}; }),
        offer("Input context", AddContext{}, "Activate", "Deactivate",
              [](const AddContext &asked) { return RemoveContext{asked.context}; }),
        {"Rebind", Rebind{}, "Rebind"},
        {"Teleport", Teleport{}, "Teleport"},
        offer("Ride", Ride{}, "Step On", "Step Off", Ride{player}),
        offer("Protect", Protect{}, "Keep in Sight", "Stop", Protect{player}),
        offer("Ignore objects", patterns({"*"}), "Ignore", "Stop", patterns({})),
    };
}

} // namespace

const std::vector<Offer> &offers()
{
    static const std::vector<Offer> all = listOffers();
    return all;
}

} // namespace jibarm
