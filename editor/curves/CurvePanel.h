#pragma once

#include "editor/curves/AssetCurves.h"

#include <QWidget>

class QComboBox;

namespace jibarm {

class CurveEditor;
class CurveTransfers;
class Preview;

/// The curve editor on the curves of whatever is selected, those of one input at a time.
class CurvePanel : public QWidget
{
    Q_OBJECT

public:
    CurvePanel(Document &document, Preview &preview, QWidget *parent = nullptr);

    CurveEditor &editor() const { return *m_editor; }
    CurveTransfers &transfers() const { return *m_transfers; }

private:
    void refresh();
    void reveal(const FieldRef &field);
    void beginEdit(const QString &description);
    void writeCurves();
    void showLiveInput();
    void driveInput(double input);
    void releaseInput();

    Document &m_document;
    Preview &m_preview;
    CurveEditor *m_editor;
    QComboBox *m_inputs;
    CurveTransfers *m_transfers;
    std::string m_over;
    std::vector<AssetCurve> m_shown;
    /// As they were when the present edit began.
    std::vector<AssetCurve> m_curvesBefore;
    Asset m_assetBefore;
    /// While the cursor is dragged: whether its parameter was pinned already.
    std::optional<bool> m_wasForced;
};

} // namespace jibarm
