#pragma once

#include <QPointF>

#include <functional>
#include <memory>

class QWidget;

namespace jibarm {

/// Holds the pointer still and reports the mouse's own motion. Wayland needs this, since no program may move the
/// pointer there.
class PointerLock
{
public:
    explicit PointerLock(std::function<void(const QPointF &counts)> onMotion);
    ~PointerLock();

    /// Does nothing on other window systems.
    void lock(const QWidget &widget);
    void unlock();
    bool isLocked() const;

private:
    struct Wayland;

    std::unique_ptr<Wayland> m_wayland;
};

} // namespace jibarm
