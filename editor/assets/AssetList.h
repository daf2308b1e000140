#pragma once

#include "editor/document/Document.h"

#include <QWidget>

class QLineEdit;
class QMenu;

namespace jibarm {

class AssetTree;
struct CommandSpec;

/// The panel in which assets are found, made, renamed and deleted.
class AssetList : public QWidget
{
    Q_OBJECT

public:
    explicit AssetList(Document &document);

private:
    QAction *addTreeCommand(QMenu *menu, const CommandSpec &spec, const std::function<void()> &run);
    void addCommands(QMenu *newMenu, QMenu *contextMenu);
    AssetId selected() const { return m_document.selection().asset; }
    void askForName(AssetId asset);
    void deleteSelected();

    Document &m_document;
    QLineEdit *m_filter;
    AssetTree *m_tree;
};

} // namespace jibarm
