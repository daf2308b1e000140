#include "editor/graph/OutputRow.h"

#include "editor/graph/DiagramPainter.h"
#include "editor/theme/Faded.h"
#include "editor/theme/Theme.h"
#include "editor/widgets/UserText.h"
#include "runtime/fields/Codec.h"

namespace jibarm {

using namespace graphs;

namespace {

void collectOutputs(const Json &record, bool isDeep, const std::function<void(const std::string &)> &take)
{
    if (const Json *outputs = memberOf(record, "outputs"); outputs && outputs->is_object()) {
        for (const auto &output : outputs->items())
            take(output.key());
    }
    for (size_t i = 0; isDeep && i < listOf(record, "states").size(); ++i)
        collectOutputs(record["states"][i], true, take);
}

QString textOf(const Json &value)
{
    if (value.is_number())
        return QString::fromStdString(numberText(value.get<double>()));
    if (memberOf(value, "over"))
        return QObject::tr("~ %1").arg(QString::fromStdString(textMember(value, "over")));
    return QString::fromStdString(memberOf(value, "output") ? textMember(value, "output") : value.dump());
}

} // namespace

const Json *ownOutput(const Json &record, const std::string &name)
{
    const Json *outputs = memberOf(record, "outputs");
    const Json *value = outputs ? memberOf(*outputs, name) : nullptr;
    return value && !value->is_null() ? value : nullptr;
}

void OutputSheet::read(std::shared_ptr<const Json> json)
{
    graph = std::move(json);
    outputs.clear();
    const auto addColumn = [this](const std::string &name) {
        if (std::ranges::find(outputs, name) == outputs.end())
            outputs.push_back(name);
    };
    collectOutputs(*graph, false, addColumn);
    firstLayerToSet.clear();
    const Json &layers = listOf(*graph, "layers");
    for (size_t layer = 0; layer < layers.size(); ++layer) {
        collectOutputs(layers[layer], true, [&](const std::string &name) {
            if (firstLayerToSet.emplace(name, layer).second)
                addColumn(name);
        });
    }
}

std::string OutputSheet::outputAt(int column) const
{
    return column > 0 && column <= int(outputs.size()) ? outputs[column - 1] : "";
}

OutputRow::OutputRow(const OutputSheet &sheet, QTreeWidgetItem *parent, bool isLive)
    : QTreeWidgetItem(parent), m_sheet(sheet)
{
    if (!isLive)
        setFlags(flags() | Qt::ItemIsEditable);
}

QVariant OutputRow::data(int column, int role) const
{
    if (column == 0)
        return nameData(role);
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignRight | Qt::AlignVCenter);
    const std::string name = m_sheet.outputAt(column);
    if (!json) {
        const auto live = m_sheet.liveOutputs.find(name);
        if (role == Qt::DisplayRole && live != m_sheet.liveOutputs.end())
            return QString::number(live->second, 'f', 2);
        return role == Qt::BackgroundRole ? faded(playingColor(), 0.2) : QVariant();
    }
    const Json *own = ownOutput(*json, name);
    switch (role) {
    case Qt::EditRole:
        return own && !memberOf(*own, "over") ? textOf(*own) : QString();
    case Qt::DisplayRole:
        return own ? sign() + textOf(*own) : inherited(name).first;
    case Qt::ToolTipRole:
        return !own                     ? shownAsTyped(inherited(name).second)
               : memberOf(*own, "over") ? tr("A curve. Double-click to edit it.")
                                        : tr("Set here. Delete clears it.");
    case Qt::ForegroundRole:
        if (own && !ownOutput(*m_sheet.graph, name))
            return colors::error;
        return treeWidget()->palette().color(own ? QPalette::Text : QPalette::PlaceholderText);
    case Qt::BackgroundRole:
        return own ? faded(colors::accent, 0.14) : QVariant();
    case Qt::FontRole: {
        QFont font = treeWidget()->font();
        font.setItalic(!own);
        return font;
    }
    default:
        return {};
    }
}

QString OutputRow::sign() const
{
    const std::string combine = textMember(*top().json, "combine");
    return combine == "add" ? "+ " : combine == "multiply" ? "× " : "";
}

QVariant OutputRow::nameData(int role) const
{
    const auto share = m_sheet.liveShares.find(path);
    const bool isPlaying = share != m_sheet.liveShares.end();
    if (role == Qt::DisplayRole && pointer.empty())
        return json ? tr("Base") : tr("Live");
    if (role == Qt::DisplayRole)
        return QString::fromStdString(textMember(*json, "id")) +
               (isPlaying && share->second < 0.995 ? QString("  %1%").arg(qRound(share->second * 100)) : "");
    if (role == Qt::BackgroundRole && (isPlaying || !json))
        return faded(playingColor(), json ? 0.05 + 0.15 * share->second : 0.2);
    if (role != Qt::FontRole || above())
        return {};
    QFont font = treeWidget()->font();
    font.setBold(true);
    return font;
}

std::pair<QString, QString> OutputRow::inherited(const std::string &name) const
{
    for (const OutputRow *row = above(); row; row = row->above()) {
        if (const Json *value = ownOutput(*row->json, name))
            return {sign() + textOf(*value), tr("Inherited from %1.").arg(QString::fromStdString(row->path))};
    }
    const Json *base = ownOutput(*m_sheet.graph, name);
    if (!base)
        return {"", tr("The graph has no such output. A base value declares it.")};
    const auto setter = m_sheet.firstLayerToSet.find(name);
    const size_t layer = treeWidget()->indexOfTopLevelItem(const_cast<OutputRow *>(&top())) - OutputSheet::TopRowCount;
    if (sign().isEmpty() && (setter == m_sheet.firstLayerToSet.end() || setter->second >= layer))
        return {textOf(*base), tr("Inherited from the base value.")};
    return {"·", tr("Left as the layers above made it.")};
}

} // namespace jibarm
