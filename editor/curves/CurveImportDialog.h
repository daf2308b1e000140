#pragma once

#include "editor/document/Document.h"
#include "project/curves/CurveFit.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;

namespace jibarm {

/// Asks which field of an asset each curve of a table goes to, and on acceptance puts them there as one step to undo.
class CurveImportDialog : public QDialog
{
    Q_OBJECT

public:
    /// `notes` tell what was left out of the table.
    CurveImportDialog(Document &document, AssetId asset, ImportedCurves curves, QStringList notes, QWidget *parent);

    void accept() override;

private:
    QWidget *makeRoutes();
    /// The row of the field's menu that the curve's name suggests; 0 leaves the curve out.
    int suggestedRow(const std::string &curve) const;
    /// Null when the curve is left out.
    const CurveSlot *slotFor(size_t curve) const;
    CurveFit fitOf(size_t curve) const;
    void checkRoutes();

    Document &m_document;
    AssetId m_asset;
    ImportedCurves m_curves;
    std::vector<CurveSlot> m_fields;
    std::vector<QComboBox *> m_routes;
    QComboBox *m_over;
    QComboBox *m_interpolation;
    QLabel *m_verdict;
    QPushButton *m_import = nullptr;
};

} // namespace jibarm
