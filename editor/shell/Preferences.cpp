#include "editor/shell/Preferences.h"

#include "editor/widgets/Prompts.h"
#include "project/Project.h"

#include <QCryptographicHash>
#include <QDir>

namespace jibarm {

Preferences::Preferences(const QString &folder)
    : m_folder(folder.isEmpty() ? m_temporary.emplace().path() : folder),
      m_settings(m_folder + "/editor.ini", QSettings::IniFormat)
{}

QStringList Preferences::recentProjects() const
{
    QStringList projects = m_settings.value("recent").toStringList();
    projects.removeIf([](const QString &folder) { return !QDir(folder).exists(projectFileName); });
    return projects;
}

void Preferences::noteProject(const std::filesystem::path &root)
{
    constexpr int most = 8;
    QStringList projects = recentProjects();
    projects.prepend(pathText(root));
    projects.removeDuplicates();
    m_settings.setValue("recent", projects.mid(0, most));
}

QString Preferences::exportFolder(const std::filesystem::path &root) const
{
    return m_settings.value("exports/" + projectKey(root)).toString();
}

void Preferences::setExportFolder(const std::filesystem::path &root, const QString &folder)
{
    m_settings.setValue("exports/" + projectKey(root), folder);
}

QString projectKey(const std::filesystem::path &root)
{
    std::error_code problem;
    const QByteArray path = pathText(std::filesystem::weakly_canonical(root, problem)).toUtf8();
    return QCryptographicHash::hash(path, QCryptographicHash::Sha1).toHex().left(16);
}

} // namespace jibarm
