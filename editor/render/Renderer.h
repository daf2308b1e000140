#pragma once

#include "editor/render/Mesh.h"
#include "runtime/view/View.h"

#include <QImage>

#include <map>
#include <memory>
#include <optional>

namespace jibarm {

class Pipeline;

/// A soft round shadow on the floors below a point.
struct BlobShadow
{
    Vec3 feet{};
    double radius = 0;
};

/// The part of a screen that a view fills: all of it, unless the view locks its aspect ratio.
QRect pictureRect(const View &view, QSize screen);

/// Draws a level and some props into images. It works only inside render(), and only on the GUI thread.
/// One renderer can serve several views.
class Renderer
{
public:
    using PropId = int;

    enum class Quality {
        Fast,
        Smooth, ///< Also antialiases outlines, by drawing four times the pixels. For a view that has come to rest.
    };

    /// Off draws all of a level in every frame, as one mesh: what culling is tested and measured against.
    enum class Culling { On, Off };

    /// Null if there is no usable OpenGL; `whyNot` then holds a message for the user.
    static std::unique_ptr<Renderer> create(QString &whyNot);
    ~Renderer();

    void setLevel(const Mesh &mesh, Culling culling = Culling::On);

    /// A prop starts visible, at the origin. It gets no grid and no shadow.
    PropId addProp(const Mesh &mesh);
    void removeProp(PropId prop);
    void placeProp(PropId prop, const Placement &placement);
    void setPropVisible(PropId prop, bool visible);

    void setShadow(const std::optional<BlobShadow> &shadow) { m_shadow = shadow; }

    /// An image of `size` device pixels, black outside pictureRect().
    /// Null if the size is empty or the view is not finite.
    QImage render(const View &view, QSize size, Quality quality = Quality::Fast);

private:
    class Body;

    Renderer();
    QImage renderPicture(const View &view, QSize size, int supersampling);

    std::unique_ptr<Pipeline> m_pipeline;
    std::unique_ptr<Body> m_level;
    std::map<PropId, std::unique_ptr<Body>> m_props;
    PropId m_nextProp = 0;
    std::optional<BlobShadow> m_shadow;
};

} // namespace jibarm
