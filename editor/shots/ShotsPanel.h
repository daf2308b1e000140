#pragma once

#include "editor/shots/DraftLayer.h"
#include "editor/shots/FramingLayer.h"
#include "editor/shots/MarkerLayer.h"

class QMenu;

namespace jibarm {

class FreePane;
class MarkerList;
class Viewport;
struct CommandSpec;

/// The level's zones, rails, cameras, dummies and platforms: their list and commands, and their layers in the viewport.
class ShotsPanel : public QWidget
{
    Q_OBJECT

public:
    ShotsPanel(Document &document, Preview &preview, Viewport &viewport);

private:
    QAction *addBlueprint(Blueprint blueprint, const CommandSpec &spec);
    QMenu *makeAddMenu();
    QList<QAction *> addMarkerCommands();
    void addShowOptions(Viewport &viewport);
    void followSelection();
    void addCameraAtView();
    void moveToView(const Marker &marker);
    void showInView(const Marker &marker);
    void enter(const Marker &zone);
    void remove(const Marker &marker);

    MarkerModel m_model;
    MarkerLayer m_freeMarkers{m_model, false};
    MarkerLayer m_gameMarkers{m_model, true};
    DraftLayer m_draft{m_model};
    FramingLayer m_framing;
    QPointer<FreePane> m_free;
    MarkerList *m_list;
};

} // namespace jibarm
