#pragma once

#include "bindings/godot/engine/Variant.h"

#include <vector>

namespace jibarm::godot {

/// Fades what is drawn beneath the subject, and puts it back as it was.
class SubjectFade
{
public:
    /// Transparency shows in every view, and only with Forward+. With a `layer` from 1 to 20, the subject is moved
    /// there and culled by this camera alone once it is half gone.
    void update(const Variant &camera, Handle subject, double opacity, int layer);
    void restore(const Variant &camera);
    /// The next update looks for parts again.
    void rescan() { m_subject = {}; }

private:
    struct Part
    {
        Handle node;
        float transparency = 0;
        int64_t layers = 0;
    };

    std::vector<Part> m_parts;
    Handle m_subject;
    int m_layer = 0;
    double m_opacity = 1;
};

} // namespace jibarm::godot
