#pragma once

#include "editor/preview/Preview.h"
#include "editor/shots/Marker.h"

namespace jibarm {

/// The markers of the level that the preview plays, and which of them the document's selection is.
class MarkerModel : public QObject
{
    Q_OBJECT

public:
    MarkerModel(Document &document, Preview &preview);

    Document &document() const { return m_document; }
    Preview &preview() const { return m_preview; }
    /// A level asset, or the project's own level. Its asset is None when there is no level.
    const FieldRef &level() const { return m_level; }
    const std::vector<Marker> &markers() const { return m_markers; }
    /// These pointers last until the next edit.
    const Marker *find(MarkerKind kind, const std::string &name) const;
    const Marker *selected() const;
    std::optional<size_t> selectedPoint() const;
    void select(MarkerKind kind, const std::string &name, std::optional<size_t> point = {});
    /// Returns to what was selected before any marker was.
    void deselect();

    /// The zones that the character is in.
    std::vector<std::string> activeZones() const;
    /// The first surface along a path: of the level, or else of the plane that stands in for it.
    std::optional<Touch> probe(const Vec3 &from, const Vec3 &path, double radius = 0) const;

signals:
    /// The markers or the selection.
    void changed();

private:
    FieldRef playedLevel() const;
    void reread();
    /// Time would rest with nobody playing, but whoever edits a dummy or a platform wants to see it move.
    void keepPatrolGoing();

    Document &m_document;
    Preview &m_preview;
    FieldRef m_level;
    std::shared_ptr<const Json> m_read;
    std::vector<Marker> m_markers;
    FieldRef m_earlier;
    std::optional<size_t> m_point;
};

} // namespace jibarm
