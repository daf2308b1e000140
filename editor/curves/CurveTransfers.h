#pragma once

#include "editor/curves/AssetCurves.h"

#include <QObject>

class QAction;

namespace jibarm {

/// Brings curve tables into the selected asset and writes the curves on show to one, with the dialogs for both.
class CurveTransfers : public QObject
{
    Q_OBJECT

public:
    CurveTransfers(Document &document, QWidget *panel);

    QList<QAction *> actions() const { return {m_import, m_export}; }
    void setShown(std::vector<AssetCurve> shown);

signals:
    void reported(const QString &message);

private:
    void importTable();
    void exportTable();
    QString startFolder() const;

    Document &m_document;
    QWidget *m_panel;
    QAction *m_import;
    QAction *m_export;
    std::vector<AssetCurve> m_shown;
    QString m_lastFolder;
};

} // namespace jibarm
