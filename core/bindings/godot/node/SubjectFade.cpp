#include "bindings/godot/node/SubjectFade.h"

namespace jibarm::godot {

void SubjectFade::update(const Variant &camera, Handle subject, double opacity, int layer)
{
    // Apart, so that it does not flicker.
    if (layer > 0)
        opacity = opacity < (m_opacity < 1 ? 0.7 : 0.4) ? 0 : 1;
    if (m_opacity < 1 && (opacity >= 1 || subject != m_subject || layer != m_layer))
        restore(camera);
    if (opacity == m_opacity || !Variant(subject))
        return;
    if (m_opacity >= 1) {
        const Variant found = Variant(subject).call("find_children"_n, "*", "GeometryInstance3D", true, false);
        if (Variant(subject).is("GeometryInstance3D"))
            found.call("append"_n, subject);
        for (int64_t i = 0; i < found.size(); ++i) {
            if (const Variant part = found[i]; !camera.call("is_ancestor_of"_n, part))
                m_parts.push_back(
                    {part.to<Handle>(), part.get("transparency"_n).to<float>(), part.get("layers"_n).to<int64_t>()});
        }
    }
    m_subject = subject;
    m_layer = layer;
    m_opacity = opacity;
    for (const Part &part : m_parts) {
        if (const Variant node = part.node; node && layer > 0)
            node.set("layers"_n, 1 << (layer - 1));
        else if (node)
            node.set("transparency"_n, 1 - (1 - part.transparency) * opacity);
    }
    if (layer > 0)
        camera.call("set_cull_mask_value"_n, layer, false);
}

void SubjectFade::restore(const Variant &camera)
{
    for (const Part &part : m_parts) {
        if (const Variant node = part.node; node && m_layer > 0)
            node.set("layers"_n, part.layers);
        else if (node)
            node.set("transparency"_n, part.transparency);
    }
    if (m_layer > 0)
        camera.call("set_cull_mask_value"_n, m_layer, true);
    *this = {};
}

} // namespace jibarm::godot
