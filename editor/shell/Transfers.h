#pragma once

#include "editor/document/Document.h"

class QMimeData;

namespace jibarm {

class Preferences;

/// Brings levels into the project and takes its cameras out, with the dialogs for both.
class Transfers : public QObject
{
    Q_OBJECT

public:
    Transfers(Document &document, Preferences &preferences, QWidget *window);

    void chooseLevel();
    static QStringList draggedMeshes(const QMimeData &data);

    void chooseExportFolder();
    /// To the folder of the last export, if there has been one.
    void exportAgain();

signals:
    void reported(const QString &message);
    void refused();

private:
    bool mayExport();
    void exportTo(const QString &folder);

    Document &m_document;
    Preferences &m_preferences;
    QWidget *m_window;
};

} // namespace jibarm
