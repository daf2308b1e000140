#pragma once

#include "Hands.h"
#include "NewDocument.h"
#include "editor/blends/BlendPanel.h"
#include "editor/curves/CurveEditor.h"
#include "editor/curves/CurvePanel.h"
#include "editor/inspector/InspectorPanel.h"
#include "editor/preview/Preview.h"
#include "support/Files.h"

#include <QGridLayout>
#include <QSettings>

namespace jibarm::test {

/// A new project with the inspector, the curve panel and the blend matrix on screen, and a user's hands.
class InspectorRig : public Hands
{
public:
    explicit InspectorRig(const std::string &templateName)
        : Hands(&window), document(newDocument(scratch.path("project"), templateName)), preview(*document),
          memory(QString::fromStdString(scratch.path("memory.ini").string()), QSettings::IniFormat)
    {
        auto *layout = new QGridLayout(&window);
        layout->addWidget(curves = new CurvePanel(*document, preview), 0, 0);
        layout->addWidget(blends = new BlendPanel(*document, preview), 1, 0);
        layout->addWidget(inspector = new InspectorPanel(*document, preview, &memory), 0, 1, 2, 1);
        inspector->setFixedWidth(330);
        window.resize(1200, 700);
        window.show();
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window))
            qFatal("The window did not become active");
    }

    void select(AssetKind kind, const std::string &id = {}, const std::string &pointer = {}) const
    {
        document->select({document->find(kind, id), pointer});
    }
    FieldRef field(const std::string &pointer) const { return {document->selection().asset, pointer}; }
    /// What the selected asset's own file would say there.
    QString own(const std::string &pointer) const
    {
        const Json *json = valueAt(*document->asset(document->selection().asset)->json, pointer);
        return json ? QString::fromStdString(json->dump()) : "nothing";
    }
    int steps() const { return document->undoStack().index(); }

    Scratch scratch;
    std::unique_ptr<Document> document;
    Preview preview;
    QSettings memory;
    QWidget window;
    InspectorPanel *inspector;
    CurvePanel *curves;
    BlendPanel *blends;
};

} // namespace jibarm::test
