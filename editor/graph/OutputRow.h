#pragma once

#include "runtime/fields/Shape.h"

#include <QCoreApplication>
#include <QTreeWidgetItem>

namespace jibarm {

/// What all the rows of the table of outputs read.
struct OutputSheet
{
    enum TopRow { LiveRow, BaseRow, TopRowCount };

    std::shared_ptr<const Json> graph;
    std::vector<std::string> outputs; ///< Those that the graph declares, then any that only a state names.
    std::map<std::string, size_t> firstLayerToSet;
    std::map<std::string, double> liveOutputs;
    std::map<std::string, double> liveShares;

    void read(std::shared_ptr<const Json> json);
    /// Empty in the column of names.
    std::string outputAt(int column) const;
};

/// Null when the graph or state does not set the output.
const Json *ownOutput(const Json &record, const std::string &name);

/// Reads its cells from the graph when they are drawn, so that an edit rebuilds nothing.
class OutputRow : public QTreeWidgetItem
{
    Q_DECLARE_TR_FUNCTIONS(OutputRow)

public:
    OutputRow(const OutputSheet &sheet, QTreeWidgetItem *parent, bool isLive = false);

    QVariant data(int column, int role) const override;

    const Json *json = nullptr; ///< Null in the row of live values.
    std::string pointer;
    std::string path;

private:
    const OutputRow *above() const { return static_cast<const OutputRow *>(parent()); }
    const OutputRow &top() const { return above() ? above()->top() : *this; }
    QString sign() const;
    QVariant nameData(int role) const;
    /// What the output comes to in a state that does not set it, and why.
    std::pair<QString, QString> inherited(const std::string &name) const;

    const OutputSheet &m_sheet;
};

} // namespace jibarm
