#pragma once

#include "editor/preview/Preview.h"
#include "editor/sequence/ShotEdits.h"

namespace jibarm {

/// The sequence that the preview rehearses, as the document has it now. Its times run from the first shot's start.
class OpenSequence : public QObject
{
    Q_OBJECT

public:
    OpenSequence(Document &document, Preview &preview);

    Document &document() const { return m_document; }
    Preview &preview() const { return m_preview; }

    /// Rehearses it where the character stands, unless it is open already.
    void open(AssetId sequence);

    /// The rest are for while it is open.
    bool isOpen() const { return m_asset != AssetId::None; }
    AssetId asset() const { return m_asset; }
    const Sequence &settings() const { return m_settings; }
    const std::vector<double> &times() const { return m_times; }
    FieldRef shotField(size_t shot) const { return FieldRef{m_asset, "/shots"} / shot; }
    /// The selected one, or else the one under the playhead.
    size_t currentShot() const;

    double time() const { return m_preview.playtest()->time() - Rehearsal::lead; }
    void goTo(double time);
    /// A time at which this shot is alone in the picture.
    double middleOf(size_t shot) const;
    /// The mode that the level lets this shot show; empty until it has been played.
    std::string modeShownIn(size_t shot) const;
    /// The rehearsal at this time; none until it has been played.
    std::optional<Playtest> playtestAt(double time) const;

    /// One step to undo, or a part of a gesture that starts over from `original`.
    void cut(const QString &description, const std::function<void(ShotEdits &)> &change,
             const Asset *original = nullptr);

signals:
    void changed();

private:
    void refresh();
    void followSelection();

    Document &m_document;
    Preview &m_preview;
    AssetId m_asset = AssetId::None;
    Sequence m_settings;
    std::vector<double> m_times;
};

} // namespace jibarm
