#pragma once

#include "bindings/godot/node/Conversions.h"

#include <chrono>
#include <functional>

namespace jibarm::godot {

/// Carries a camera's messages to and from Jibarm's editor, for as long as it exists. It never waits.
class EditorLink
{
public:
    struct Route
    {
        std::string address;
        std::string name;
        std::string code;

        bool operator==(const Route &) const = default;
    };

    /// The node is for messages, and the camera must outlive this.
    EditorLink(Variant node, jibarm_camera *camera, Route route);
    EditorLink(const EditorLink &) = delete;
    EditorLink &operator=(const EditorLink &) = delete;
    ~EditorLink();

    const Route &route() const { return m_route; }
    /// The camera plays the editor's settings, and takes no others.
    bool isLinked() const { return m_isLinked; }

    /// Connects, or notices the end. True when there is something to receive.
    bool poll();
    /// This and poll() may ask the physics. `adopt` comes to own each new bundle.
    void receive(const std::function<void(jibarm_bundle *)> &adopt);
    void send();

private:
    using Clock = std::chrono::steady_clock;
    enum class State { Connecting, Open, Closing, Closed };

    State state() const;
    void connect();
    void close();
    void tell(const std::string &problem);

    Variant m_node;
    jibarm_camera *m_camera;
    Route m_route;
    Variant m_peer;
    Clock::time_point m_nextTry;
    bool m_isOpen = false;
    bool m_isLinked = false;
    std::string m_toldProblem;
};

} // namespace jibarm::godot
