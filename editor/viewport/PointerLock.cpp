#include "editor/viewport/PointerLock.h"

#ifdef JIBARM_HAS_WAYLAND

#include <QGuiApplication>
#include <QWidget>
#include <pointer-constraints-unstable-v1.h>
#include <qpa/qplatformnativeinterface.h>
#include <relative-pointer-unstable-v1.h>

namespace jibarm {

/// Qt delivers these objects' events along with its own, on the window's thread.
struct PointerLock::Wayland
{
    static void bind(void *self, wl_registry *registry, uint32_t name, const char *offered, uint32_t)
    {
        const auto bindIf = [&]<typename Global>(Global *&global, const wl_interface &wanted) {
            if (qstrcmp(offered, wanted.name) == 0)
                global = static_cast<Global *>(wl_registry_bind(registry, name, &wanted, 1));
        };
        bindIf(static_cast<Wayland *>(self)->constraints, zwp_pointer_constraints_v1_interface);
        bindIf(static_cast<Wayland *>(self)->motions, zwp_relative_pointer_manager_v1_interface);
    }

    // A game turns by the counts before the desktop's acceleration.
    static void move(void *self, zwp_relative_pointer_v1 *, uint32_t, uint32_t, wl_fixed_t, wl_fixed_t, wl_fixed_t x,
                     wl_fixed_t y)
    {
        static_cast<Wayland *>(self)->onMotion({wl_fixed_to_double(x), wl_fixed_to_double(y)});
    }

    std::function<void(const QPointF &)> onMotion;
    wl_registry *registry = nullptr;
    zwp_pointer_constraints_v1 *constraints = nullptr;
    zwp_relative_pointer_manager_v1 *motions = nullptr;
    zwp_locked_pointer_v1 *lock = nullptr;
    zwp_relative_pointer_v1 *motion = nullptr;
};

PointerLock::PointerLock(std::function<void(const QPointF &)> onMotion)
    : m_wayland(std::make_unique<Wayland>(Wayland{std::move(onMotion)}))
{
    if (!QGuiApplication::platformName().startsWith("wayland"))
        return;
    static constexpr wl_registry_listener listener{Wayland::bind, [](void *, wl_registry *, uint32_t) {}};
    void *display = QGuiApplication::platformNativeInterface()->nativeResourceForIntegration("wl_display");
    m_wayland->registry = wl_display_get_registry(static_cast<wl_display *>(display));
    wl_registry_add_listener(m_wayland->registry, &listener, m_wayland.get());
}

PointerLock::~PointerLock()
{
    unlock();
    if (m_wayland->constraints)
        zwp_pointer_constraints_v1_destroy(m_wayland->constraints);
    if (m_wayland->motions)
        zwp_relative_pointer_manager_v1_destroy(m_wayland->motions);
    if (m_wayland->registry)
        wl_registry_destroy(m_wayland->registry);
}

void PointerLock::lock(const QWidget &widget)
{
    if (!m_wayland->constraints || !m_wayland->motions || isLocked())
        return;
    QPlatformNativeInterface &native = *QGuiApplication::platformNativeInterface();
    auto *pointer = static_cast<wl_pointer *>(native.nativeResourceForIntegration("wl_pointer"));
    auto *surface =
        static_cast<wl_surface *>(native.nativeResourceForWindow("surface", widget.window()->windowHandle()));
    if (!pointer || !surface)
        return;
    static constexpr zwp_relative_pointer_v1_listener listener{Wayland::move};
    m_wayland->lock = zwp_pointer_constraints_v1_lock_pointer(m_wayland->constraints, surface, pointer, nullptr,
                                                              ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT);
    m_wayland->motion = zwp_relative_pointer_manager_v1_get_relative_pointer(m_wayland->motions, pointer);
    zwp_relative_pointer_v1_add_listener(m_wayland->motion, &listener, m_wayland.get());
}

void PointerLock::unlock()
{
    if (!isLocked())
        return;
    zwp_locked_pointer_v1_destroy(std::exchange(m_wayland->lock, nullptr));
    zwp_relative_pointer_v1_destroy(std::exchange(m_wayland->motion, nullptr));
}

bool PointerLock::isLocked() const
{
    return m_wayland->lock != nullptr;
}

} // namespace jibarm

#else

namespace jibarm {

struct PointerLock::Wayland
{};

PointerLock::PointerLock(std::function<void(const QPointF &)>) {}
PointerLock::~PointerLock() = default;
void PointerLock::lock(const QWidget &) {}
void PointerLock::unlock() {}

bool PointerLock::isLocked() const
{
    return false;
}

} // namespace jibarm

#endif
