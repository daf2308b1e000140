#pragma once

#include <QDialog>

class QButtonGroup;
class QLabel;
class QLineEdit;

namespace jibarm {

/// What the editor shows while no project is open.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(const QStringList &recentProjects);

signals:
    void newRequested(const QString &templateName);
    /// The path is empty when the user is yet to choose it.
    void openRequested(const QString &path);

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
};

/// Asks for a template and a folder, and is accepted once it has made the project.
class NewProjectDialog : public QDialog
{
    Q_OBJECT

public:
    NewProjectDialog(const QString &templateName, QString parentFolder, QWidget *parent);

    QString folder() const;
    void accept() override;

private:
    QString chosenTemplate() const;
    void suggestFolder();

    QString m_parentFolder;
    QButtonGroup *m_templates;
    QLineEdit *m_folder;
    QLabel *m_error;
};

} // namespace jibarm
