#pragma once

#include "editor/render/Shown.h"
#include "runtime/view/View.h"

namespace jibarm {

struct Frustum;
class Gpu;
class Shadows;
class Target;

/// The part of a screen that a view fills: all of it, unless the view locks its aspect ratio.
QRect pictureRect(const View &view, QSize screen);

/// A finished picture, which stays on the graphics card unless it is asked for.
class Rendering
{
public:
    Rendering();
    ~Rendering();

    /// Null until it has been drawn into.
    QImage image() const;
    /// For the contexts of windows. Its first row is the top one.
    unsigned texture() const;

private:
    friend class Renderer;

    std::unique_ptr<Target> m_target;
};

/// Draws with OpenGL, on the GUI thread. One renderer can serve several views.
class Renderer
{
public:
    enum class Quality {
        Fast,
        Smooth, ///< Also antialiases outlines, by drawing four times the pixels. For a view that has come to rest.
    };

    /// Off draws all of a level in every frame: what culling is tested and measured against.
    enum class Culling { On, Off };

    /// Lets windows show a Rendering as it is. Call it before the application exists.
    static void shareWithWindows();
    /// Null if there is no usable OpenGL; `whyNot` then holds a message for the user.
    static std::unique_ptr<Renderer> create(QString &whyNot);
    ~Renderer();

    /// Whether windows should show its textures. Without a graphics card it is cheaper to read them back.
    bool drawsInWindows() const;
    void setCulling(Culling culling) { m_culling = culling; }
    /// Sends a few milliseconds' worth of its textures to the card. True when they are all there.
    bool warmUp(const std::shared_ptr<const Drawable> &drawable);

    /// It fills `size`, which is in device pixels. False if that is empty or the view is not finite.
    bool draw(const Shown &shown, const View &view, QSize size, Quality quality, Rendering &rendering);
    /// The same, read back and black outside pictureRect(); or null.
    QImage render(const Shown &shown, const View &view, QSize size, Quality quality = Quality::Fast);

private:
    struct Layer;

    explicit Renderer(std::shared_ptr<Gpu> gpu);
    void drawSurfaces(const Shown &shown, const Layer &layer, QSize size);
    void blur(const View &view, const Frustum &frustum, QSize size, bool isSmooth);
    void finish(const Shown &shown, const Layer &layer, QSize size, int supersampling);

    std::shared_ptr<Gpu> m_gpu;
    std::unique_ptr<Target> m_surfaces;
    std::unique_ptr<Target> m_depths;
    std::unique_ptr<Target> m_supersampled;
    std::unique_ptr<Target> m_sharp;
    std::unique_ptr<Shadows> m_shadows;
    Rendering m_own;
    Culling m_culling = Culling::On;
};

} // namespace jibarm
