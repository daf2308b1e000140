#include "bindings/godot/node/Lens.h"

namespace jibarm::godot {

void Lens::show(const Variant &camera, const jibarm_view &view, double screenAspect)
{
    Transform3D pose = toGodot(view.position, view.rotation);
    // With parallel rays, a shift is the same as a move.
    if (view.orthographic)
        pose.origin += toGodot(view.right) * float(view.shift_x * view.ortho_size * view.aspect) +
                       toGodot(view.up) * float(view.shift_y * view.ortho_size);
    camera.call("set_global_transform"_n, pose);

    const std::array projection{
        double(view.orthographic), view.fov,     view.aspect,  view.ortho_size, view.near_distance,
        view.far_distance,         view.shift_x, view.shift_y, screenAspect};
    const bool hasChanged = std::exchange(m_projection, projection) != projection;
    // Once more after a change, or physics interpolation leaves the renderer partway there.
    if (std::exchange(m_hadChanged, hasChanged) || hasChanged)
        project(camera, view, screenAspect);
}

void Lens::project(const Variant &camera, const jibarm_view &view, double screenAspect)
{
    constexpr int keepsWidth = 0;
    constexpr int keepsHeight = 1;
    // Behind bars above and below, it is the width that the picture and the screen share.
    const bool isWider = view.aspect > screenAspect + 1e-4;
    const bool isShifted = !view.orthographic && (view.shift_x != 0 || view.shift_y != 0);
    // The node takes a frustum's size for its height, whichever the renderer is told to keep.
    camera.call("set_keep_aspect_mode"_n, isWider && !isShifted ? keepsWidth : keepsHeight);
    if (view.orthographic) {
        camera.call("set_orthogonal"_n, view.ortho_size * (isWider ? view.aspect : 1), view.near_distance,
                    view.far_distance);
        return;
    }
    // Also ahead of a frustum, for scripts that read `fov`.
    camera.call("set_perspective"_n, isWider && !isShifted ? view.horizontal_fov : view.fov, view.near_distance,
                view.far_distance);
    if (!isShifted)
        return;
    const double height = 2 * view.near_distance * std::tan(glm::radians(view.vertical_fov) / 2);
    const double width = height * view.aspect;
    camera.call("set_frustum"_n, isWider ? width / screenAspect : height,
                Vector2(view.shift_x * width, view.shift_y * height), view.near_distance, view.far_distance);
}

void Lens::blur(const Variant &camera, const jibarm_view *view, double height)
{
    const bool blurs = view && view->aperture > 0 && view->focus_distance > 0;
    if (!blurs && !m_attributes)
        return;
    const Variant server = Variant::singleton("RenderingServer"_n);
    const Variant own = camera.call("get_attributes"_n);
    const auto use = [&](const Variant &attributes) {
        server.call("camera_set_camera_attributes"_n, camera.call("get_camera_rid"_n),
                    attributes ? attributes.call("get_rid"_n) : Variant::make(GDEXTENSION_VARIANT_TYPE_RID));
    };
    if (!blurs) {
        use(own);
        m_attributes = {};
        return;
    }
    copyAttributes(own ? own : camera.call("get_world_3d"_n).call("get_camera_attributes"_n));

    // A thin lens blurs a point at infinity to a disc this wide on the sensor, in millimeters.
    const double focal = view->focal_length;
    const double disc = focal * focal / (view->aperture * std::max(view->focus_distance * 1000 - focal, 1.0));
    constexpr double pixelsAtFullAmount = 64;
    const double amount = std::min(disc / 2 / view->sensor_height * height / pixelsAtFullAmount, 1.0);
    constexpr double asALensDoes = -1; // In place of a transition's length.
    server.call("camera_attributes_set_dof_blur"_n, m_attributes.call("get_rid"_n), true, view->focus_distance,
                asALensDoes, true, view->focus_distance, asALensDoes, amount);
    use(m_attributes);
}

void Lens::copyAttributes(const Variant &source)
{
    const Handle handle = source ? source.to<Handle>() : Handle();
    if (std::exchange(m_source, handle) != handle || !m_attributes) {
        m_attributes = source ? source.call("duplicate"_n) : Variant::create("CameraAttributesPractical"_n);
        m_exposureProperties.clear();
        const Variant properties = source ? source.call("get_property_list"_n) : Variant();
        for (int64_t i = 0; properties && i < properties.size(); ++i) {
            const Variant name = properties[i].at("name");
            if (name.to<std::string>().find("exposure_") != std::string::npos)
                m_exposureProperties.push_back(name);
        }
    }
    // The game may animate these, and Godot gives no signal for all of them.
    for (const Variant &name : m_exposureProperties) {
        const Variant value = source.call("get"_n, name);
        const Variant copied = m_attributes.call("get"_n, name);
        if (value.to<double>() != copied.to<double>() || bool(value) != bool(copied))
            m_attributes.call("set"_n, name, value);
    }
}

} // namespace jibarm::godot
