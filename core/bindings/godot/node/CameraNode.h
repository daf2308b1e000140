#pragma once

#include "bindings/godot/node/BundleFile.h"
#include "bindings/godot/node/Cast.h"
#include "bindings/godot/node/EditorLink.h"
#include "bindings/godot/node/Lens.h"
#include "bindings/godot/node/Overlay.h"
#include "bindings/godot/node/PhysicsQueries.h"
#include "bindings/godot/node/PlayerInput.h"
#include "bindings/godot/node/SubjectFade.h"
#include "bindings/godot/node/SubjectSockets.h"
#include "bindings/godot/node/Targets.h"

#include <chrono>
#include <map>

namespace jibarm::godot {

/// JibarmCamera3D. CameraNode.cpp plays it, and CameraInspector.cpp shows it. CameraMethods.cpp and
/// CameraSequences.cpp are what scripts call, and CameraLink.cpp lets Jibarm's editor tune it.
class CameraNode : public Node
{
public:
    enum Update { Automatic, EachFrame, EachPhysicsStep };

    struct Settings : PlayerInput::Settings
    {
        std::string bundle;
        Handle subject;
        int64_t collisionMask = 1;
        std::string mode;
        std::string autoplay;
        std::string level;
        Handle levelRoot;
        int update = Automatic;
        bool fadesSubject = true;
        bool drawsEffects = true;
        bool hasDepthOfField = true;
        bool debug = false;
        double keptSeconds = 30;
        std::string takesFolder = "user://takes";
        bool links = false;
        std::string linkName;
        std::string linkAddress = "ws://127.0.0.1:" + std::to_string(JIBARM_LINK_PORT);
        std::string linkCode;
    };

    explicit CameraNode(Variant self);

    static void describe(ClassTable &table);
    void changed();
    void notify(Notice notice) override;
    std::vector<std::string> configurationWarnings() override;
    std::optional<std::string> suggestions(const std::string &property) override;
    std::vector<Slot> ownProperties() override;
    bool setOwn(const std::string &property, const Variant &value) override;
    std::optional<Variant> getOwn(const std::string &property) override;

    Settings settings;

private:
    using Clock = std::chrono::steady_clock;

    static void describeProperties(ClassTable &table);
    static void describeGameplay(ClassTable &table);
    static void describeEffects(ClassTable &table);
    static void describeTargets(ClassTable &table);
    static void describeSequences(ClassTable &table);
    static void describeResults(ClassTable &table);
    static void describeLink(ClassTable &table);

    /// Null until a bundle has loaded.
    jibarm_camera *runtime();
    /// Calls the C API on the runtime, and reports a failure.
    template <typename Call, typename... Arguments>
    bool ask(Call call, Arguments... arguments)
    {
        jibarm_camera *camera = runtime();
        const bool isDone = camera && call(camera, arguments...) == JIBARM_OK;
        if (!isDone)
            reportError(self(), camera ? jibarm_last_error() : m_bundle.problem());
        return isDone;
    }

    void refreshBundle();
    void createRuntime();
    void applySettings();
    void applyNames();
    /// Once the runtime has the new one.
    void takeUpBundle();
    /// These report what they refuse.
    bool accepts(jibarm_name_kind kind, const std::string &noun, const std::string &name) const;
    bool acceptsActor(const std::string &role, const Variant &actor) const;
    bool acceptsMode(const std::string &mode) const;
    void refuseUnknownMode();
    void applyParameter(const std::string &name, const Variant &value);
    void chooseUpdate();
    std::vector<std::string> missingSockets() const;
    Handle subjectNode() const;
    void step(double dt);
    void lendPhysics();
    /// False while there has never been anything to look at.
    bool follow(double dt);
    void lookThrough(Handle target, double time, const std::string &mode);
    bool bindRole(const std::string &role, const Variant &actor);
    void playSequence(const std::string &sequence, const Variant &roles);
    void show();
    void tellEvents();
    std::string checkCollision();
    std::string saveRecent();
    std::optional<EditorLink::Route> wantedRoute() const;
    void applyLink();
    void listenForIdleFrames(bool listens);
    /// True when the editor has sent something. These two need physics.
    bool pollLink();
    void receiveLink();
    void carryLinkWhileIdle();
    static jibarm_bool modifyView(void *node, const char *name, double strength, double dt, jibarm_modified_view *view);

    BundleFile m_bundle;
    std::unique_ptr<jibarm_camera, jibarm_status (*)(jibarm_camera *)> m_runtime{nullptr, jibarm_camera_destroy};
    std::string m_acceptedMode;
    std::string m_appliedMode;
    std::string m_appliedLevel;
    std::vector<std::string> m_toldMissing; ///< The sockets that the editor warns of.
    bool m_hasChanged = true;
    bool m_hasNewBundle = false;
    std::string m_toldProblem;
    std::map<std::string, Variant> m_parameters; ///< Those that the scene sets.
    std::map<std::string, Handle> m_roles;       ///< The same.
    std::map<std::string, Variant> m_modifiers;
    /// These need physics, which may be on its own thread.
    std::vector<std::function<void()>> m_deferred;

    std::optional<PhysicsQueries> m_physics;
    SubjectReader m_subject;
    SubjectSockets m_sockets;
    PlayerInput m_input;
    Targets m_targets;
    Cast m_cast;
    Lens m_lens;
    SubjectFade m_fade;
    Overlay m_overlay;
    Variant m_engine = Variant::singleton("Engine"_n);
    Variant m_tree;
    Variant m_viewport;
    Variant m_window;

    bool m_isPlaying = false;
    std::optional<bool> m_stepsWithPhysics;
    bool m_interpolates = false;
    bool m_hasTransparency = false;
    bool m_canBlur = false;
    bool m_wasCrouched = false;
    bool m_hasView = false; ///< There has been a subject, or a node to look through.
    bool m_hasShown = false;
    bool m_hasNewSubject = false;
    double m_keptSeconds = 0;
    double m_sinceRefresh = 0; ///< In the game's time, which may run ahead of the clock's.
    std::optional<bool> m_teleportCarries;
    double m_aspect = 0;
    Clock::time_point m_lastStep;
    Clock::time_point m_lastRefresh;
    jibarm_view m_view = initialized(jibarm_view_init);
    std::vector<jibarm_event> m_events;
    std::vector<jibarm_occluder> m_occluders;
    std::vector<jibarm_occluder> m_lastOccluders;
    std::string m_status;

    std::optional<EditorLink::Route> m_route;
    std::optional<EditorLink> m_link;
    bool m_hearsIdleFrames = false;
};

} // namespace jibarm::godot
