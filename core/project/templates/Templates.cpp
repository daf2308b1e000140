#include "project/templates/Templates.h"

#include "project/Schema.h"
#include "project/templates/SampleCourse.h"

#include <QDirIterator>

namespace jibarm {

namespace fs = std::filesystem;

const std::vector<TemplateInfo> &projectTemplates()
{
    static const std::vector<TemplateInfo> templates{
        {"shooter", "Over the shoulder with feelers, with aim and death modes"},
        {"locomotion", "One rig that a graph drives by facing, stance, gait and action"},
        {"orbit", "An orbit with zoom that pulls in at once and recovers after a delay"},
        {"lockon", "Lock on to a target, switch between them, and recenter while exploring"},
        {"platformer", "Framing that waits for landings, with a side view over a moving platform"},
        {"fixed", "Zones that cut between placed cameras and rails"},
        {"dialogue", "Sequences about actors: a conversation, a finisher and a door reveal"},
        {"vehicle", "A car's chase and hood views, which look back, reverse, and widen and shake with speed"},
        {"flight", "A chase view that loops and rolls with a flier, and one from its nose"},
        {"styles", "Chase, free, fixed, first-person and top-down views, with view targets and fades"},
        {"empty", "One plain mode and the sample level, to build on"},
    };
    return templates;
}

std::optional<FileError> createProject(const fs::path &folder, const std::string &templateName)
{
    const QDir source(":/templates/" + QString::fromStdString(templateName));
    if (!source.exists("jibarm.json"))
        return FileError{templateName, "there is no such template"};

    std::vector<FileContents> files;
    for (QDirIterator entry(source.path(), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
        QFile file(entry.next());
        file.open(QIODevice::ReadOnly);
        files.push_back(
            {folder / source.relativeFilePath(file.fileName()).toStdString(), file.readAll().toStdString()});
    }
    pointToSchema(files, folder);
    std::ranges::move(sampleLevelFiles(folder / "levels"), std::back_inserter(files));
    for (const FileContents &file : files) {
        if (std::error_code problem; fs::exists(file.path, problem))
            return FileError{file.path.generic_string(), "this file already exists; choose an empty folder"};
    }
    return writeFiles(files);
}

} // namespace jibarm
