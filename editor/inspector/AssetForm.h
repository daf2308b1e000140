#pragma once

#include "editor/document/Edit.h"

#include <QPointer>
#include <QScrollArea>

class QSettings;

namespace jibarm {

class AssetSource;
class Document;
class FormPart;
class Preview;

/// The form for one record of a document, which it follows through every edit.
class AssetForm : public QScrollArea
{
    Q_OBJECT

public:
    AssetForm(Document &document, Preview &preview, QSettings *memory = nullptr, QWidget *parent = nullptr);

    /// Shows these fields of the record, or else all. With no such record it is empty.
    void showRecord(const FieldRef &record, const std::vector<std::string> &keys = {});
    /// Opens the way to a field, scrolls to it and lights it up.
    void reveal(const std::string &pointer);

protected:
    bool event(QEvent *event) override;

private:
    void refresh();
    void settleLayout();

    Document &m_document;
    Preview &m_preview;
    QSettings *m_memory;
    FieldRef m_record;
    std::shared_ptr<AssetSource> m_source;
    FormPart *m_body = nullptr;
    /// A mode's form is large and slow to make, so one serves them all.
    std::shared_ptr<AssetSource> m_modeSource;
    FormPart *m_modeBody = nullptr;
    QPointer<QWidget> m_glow;
    bool m_isStale = false;
};

} // namespace jibarm
