#pragma once

#include "bindings/godot/node/SubjectReader.h"

#include <map>

namespace jibarm::godot {

/// Tells one camera where the nodes are that play its roles. What is refused is reported under the camera's node.
class Cast
{
public:
    /// For the sequence that plays or the next, until the view is back from it. No node is the player.
    bool bind(jibarm_camera *camera, const Variant &cameraNode, const std::string &role, Handle node);
    /// `standing` play their roles whenever nobody else is bound to them.
    void feed(jibarm_camera *camera, const Variant &cameraNode, const std::map<std::string, Handle> &standing,
              double dt, bool interpolates);

private:
    struct Actor
    {
        SubjectReader reader;
        bool isPlaced = false;
        bool wasRefused = false;
    };

    static bool place(jibarm_camera *camera, const Variant &cameraNode, const std::string &name, Actor &actor,
                      double dt, bool interpolates);
    void dismissUnbound(jibarm_camera *camera);

    std::map<std::string, Actor> m_actors;      ///< By target.
    std::map<std::string, std::string> m_bound; ///< Each role's target.
    bool m_hasPlayed = false;
    bool m_interpolates = false;
};

} // namespace jibarm::godot
