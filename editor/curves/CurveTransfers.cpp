#include "editor/curves/CurveTransfers.h"

#include "editor/curves/CurveImportDialog.h"
#include "editor/widgets/Prompts.h"
#include "project/curves/CurveTableWriter.h"

#include <QFileDialog>

namespace jibarm {

CurveTransfers::CurveTransfers(Document &document, QWidget *panel)
    : QObject(panel), m_document(document), m_panel(panel),
      m_import(addCommand(panel,
                          {.name = "curves.import",
                           .text = tr("Import curve &table…"),
                           .help = tr("Put the curves of a table or an Unreal curve into the selected asset")},
                          [this] { importTable(); })),
      m_export(addCommand(panel,
                          {.name = "curves.export",
                           .text = tr("Export curve ta&ble…"),
                           .help = tr("Write the curves on show as an Unreal curve table")},
                          [this] { exportTable(); }))
{}

void CurveTransfers::setShown(std::vector<AssetCurve> shown)
{
    m_shown = std::move(shown);
    m_export->setEnabled(!m_shown.empty());
}

QString CurveTransfers::startFolder() const
{
    return m_lastFolder.isEmpty() ? pathText(m_document.root()) : m_lastFolder;
}

void CurveTransfers::importTable()
{
    const AssetId asset = m_document.selection().asset;
    if (slotsWithin(m_document, {asset}).empty())
        return tellFailure(m_panel, tr("The selection has no field that takes a curve."),
                           tr("Select a mode or a graph under Assets, and import again."));
    const QString file = QFileDialog::getOpenFileName(m_panel, tr("Import a curve table"), startFolder(),
                                                      tr("Curve tables (*.csv *.tsv *.txt *.json);;All files (*)"));
    if (file.isEmpty())
        return;
    m_lastFolder = QFileInfo(file).path();
    const QString failure = tr("No curve could be read from %1.").arg(QFileInfo(file).fileName());
    FileError error;
    const std::optional<std::string> text = readTextFile(file.toStdString(), error);
    if (!text)
        return tellFailure(m_panel, failure, QString::fromStdString(error.message));

    Diagnostics problems;
    ImportedCurves curves = readCurveTable(*text, file.toStdString(), {}, problems);
    QStringList notes;
    for (const Diagnostic &problem : problems)
        notes << tr("Line %1: %2").arg(problem.line).arg(QString::fromStdString(problem.message));
    if (curves.empty())
        return tellFailure(m_panel, failure, bulletList(notes));
    CurveImportDialog(m_document, asset, std::move(curves), notes, m_panel).exec();
}

void CurveTransfers::exportTable()
{
    const AssetId asset = m_shown.front().field.asset;
    const std::vector<CurveSlot> fields = slotsWithin(m_document, {asset});
    Map<Curve> curves;
    for (const AssetCurve &shown : m_shown) {
        const auto slot = std::ranges::find(fields, shown.field.pointer, &CurveSlot::pointer);
        curves.push_back({{slot == fields.end() ? shown.named.name.toStdString() : slot->name}, shown.named.curve});
    }

    // In the order of CurveTableFormat.
    QStringList filters{tr("Curve table, CSV (*.csv)"), tr("Curve table, JSON (*.json)")};
    if (curves.size() == 1 || curves.size() == 3)
        filters << tr("Keys of one curve or a vector curve (*.csv)");
    const std::string &id = m_document.asset(asset)->id;
    QFileDialog dialog(m_panel, tr("Export a curve table"), startFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix("csv");
    dialog.selectFile(QString::fromStdString(id.empty() ? "project" : id) + "_curves.csv");
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString &filter) { dialog.setDefaultSuffix(filter == filters[1] ? "json" : "csv"); });
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString file = dialog.selectedFiles().first();
    m_lastFolder = QFileInfo(file).path();

    const auto format = file.endsWith(".json", Qt::CaseInsensitive)
                            ? CurveTableFormat::TableJson
                            : CurveTableFormat(std::max<qsizetype>(0, filters.indexOf(dialog.selectedNameFilter())));
    const WrittenCurveTable table = writeCurveTable(curves, format);
    std::optional<FileError> error;
    const auto isThisFile = [&](const AssetMap::value_type &entry) {
        std::error_code ignored;
        return std::filesystem::equivalent(entry.second.file, file.toStdString(), ignored);
    };
    if (std::ranges::any_of(m_document.assets(), isThisFile))
        error = {file.toStdString(), "the table would overwrite this asset; choose another file"};
    else if (!table.refusal.empty())
        error = {file.toStdString(), table.refusal};
    else
        error = writeFiles({{file.toStdString(), table.text}});
    if (error)
        return tellFailure(m_panel, tr("The curves were not exported."), QString::fromStdString(error->text()));

    emit reported(tr("Exported the curves to %1").arg(file));
    QStringList losses;
    for (const std::string &loss : table.losses)
        losses << QString::fromStdString(loss);
    if (!losses.isEmpty())
        askUser(m_panel, tr("The table is written, but it cannot hold all of these curves."), bulletList(losses),
                {tr("OK")});
}

} // namespace jibarm
