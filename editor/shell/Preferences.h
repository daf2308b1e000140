#pragma once

#include <QSettings>
#include <QTemporaryDir>

#include <chrono>
#include <filesystem>
#include <optional>

namespace jibarm {

/// What the editor remembers between runs, all in one folder.
class Preferences
{
public:
    /// With no folder, nothing outlasts this object.
    explicit Preferences(const QString &folder = {});

    QSettings &settings() { return m_settings; }
    QString recoveryFolder() const { return m_folder + "/recovery"; }

    /// The latest first, and only those that still exist.
    QStringList recentProjects() const;
    void noteProject(const std::filesystem::path &root);
    /// Empty until the project has been exported.
    QString exportFolder(const std::filesystem::path &root) const;
    void setExportFolder(const std::filesystem::path &root, const QString &folder);
    bool isLight() const { return m_settings.value("theme") == "light"; }
    void setLight(bool light) { m_settings.setValue("theme", light ? "light" : "dark"); }

    std::chrono::milliseconds autosaveInterval = std::chrono::seconds(5);

private:
    std::optional<QTemporaryDir> m_temporary;
    QString m_folder;
    QSettings m_settings;
};

/// Stands for a project in the names of settings and files.
QString projectKey(const std::filesystem::path &root);

} // namespace jibarm
