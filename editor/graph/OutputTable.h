#pragma once

#include "editor/document/Document.h"
#include "editor/graph/OutputRow.h"

#include <QPointer>
#include <QWidget>

class QLabel;

namespace jibarm {

class NameBox;
class Preview;

/// Every layer's and state's outputs side by side, under the graph's base values and the live ones.
class OutputTable : public QWidget
{
    Q_OBJECT

public:
    OutputTable(Document &document, Preview &preview);
    ~OutputTable() override;

protected:
    void showEvent(QShowEvent *event) override;

private:
    class CellEditor;

    void refresh();
    void addRows(QTreeWidgetItem *parent, const Json &list, const std::string &pointer);
    void showLive();
    void followSelection();
    void refreshActions();
    std::set<std::string> takenNames() const;
    void enter(const OutputRow &row, int column, const QString &text);
    void clearCells();
    void addOutput();
    void renameOutput(int column);
    void removeOutput();

    Document &m_document;
    Preview &m_preview;
    QTreeWidget *m_tree;
    QLabel *m_hint;
    QAction *m_clear;
    QAction *m_rename;
    QAction *m_remove;
    QPointer<NameBox> m_nameBox;

    AssetId m_graph = AssetId::None;
    OutputSheet m_sheet;
};

} // namespace jibarm
