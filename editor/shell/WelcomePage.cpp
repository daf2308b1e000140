#include "editor/shell/WelcomePage.h"

#include "editor/theme/Theme.h"
#include "editor/widgets/Prompts.h"
#include "editor/widgets/UserText.h"
#include "project/templates/Templates.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace jibarm {

namespace {

QLabel *textLabel(const QString &text, double scale = 1)
{
    auto *label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QLabel *noteLabel(const QString &text)
{
    auto *label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("note", true);
    return label;
}

QPushButton *card(const QString &title, const QString &note)
{
    auto *button = new QPushButton;
    button->setProperty("card", true);
    button->setAccessibleName(title);
    button->setAutoDefault(false);
    button->setCursor(Qt::PointingHandCursor);
    auto *layout = new QVBoxLayout(button);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->setSpacing(2);
    layout->addWidget(textLabel(title));
    layout->addWidget(noteLabel(note));
    layout->setSizeConstraint(QLayout::SetMinimumSize);
    layout->activate();
    return button;
}

QPushButton *templateCard(const TemplateInfo &info)
{
    const QString name = QString::fromStdString(info.name);
    QPushButton *button = card(name.left(1).toUpper() + name.mid(1), QString::fromStdString(info.summary));
    button->setObjectName(name);
    return button;
}

} // namespace

WelcomePage::WelcomePage(const QStringList &recentProjects)
{
    setWindowTitle(QStringLiteral("Jibarm"));
    setAcceptDrops(true);
    auto *logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(QSize(64, 64), devicePixelRatioF()));
    auto *heading = new QGridLayout;
    heading->setHorizontalSpacing(16);
    heading->setVerticalSpacing(0);
    heading->addWidget(logo, 0, 0, 2, 1);
    heading->addWidget(textLabel(QStringLiteral("Jibarm"), 2.2), 0, 1, Qt::AlignBottom);
    heading->addWidget(noteLabel(tr("Design a gameplay camera, play it in your level, and export it to your game.")), 1,
                       1, Qt::AlignTop);
    heading->setColumnStretch(1, 1);

    auto *templates = new QVBoxLayout;
    templates->setSpacing(6);
    templates->addWidget(textLabel(tr("Start a project"), 1.2));
    for (const TemplateInfo &info : projectTemplates()) {
        QPushButton *button = templateCard(info);
        connect(button, &QPushButton::clicked, this, [this, button] { emit newRequested(button->objectName()); });
        templates->addWidget(button);
    }
    templates->addStretch();

    auto *recent = new QVBoxLayout;
    recent->setSpacing(6);
    recent->addWidget(textLabel(tr("Continue"), 1.2));
    const auto addOpener = [&](const QString &title, const QString &note, const QString &path) {
        constexpr int width = 280;
        QPushButton *button = card(fontMetrics().elidedText(title, Qt::ElideRight, width),
                                   fontMetrics().elidedText(note, Qt::ElideMiddle, width));
        button->setToolTip(shownAsTyped(path));
        connect(button, &QPushButton::clicked, this, [this, path] { emit openRequested(path); });
        recent->addWidget(button);
    };
    for (const QString &project : recentProjects.mid(0, int(projectTemplates().size()) - 1))
        addOpener(QFileInfo(project).fileName(), QFileInfo(project).path(), project);
    addOpener(tr("Open a project…"), tr("Or drop its folder on this window"), {});
    recent->addStretch();

    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(36, 30, 36, 36);
    layout->setSpacing(26);
    layout->addLayout(heading, 0, 0, 1, 2);
    layout->addLayout(templates, 1, 0);
    layout->addLayout(recent, 1, 1);
    layout->setColumnMinimumWidth(1, 310);
    layout->setRowStretch(1, 1);
    addCommand(this, {"file.open", tr("Open"), {}, {QKeySequence::Open}}, [this] { emit openRequested({}); });
    addCommand(this, {"file.new", tr("New"), {}, {QKeySequence::New}}, [this] { emit newRequested({}); });
    addCommand(this, {"file.quit", tr("Quit"), {}, {Qt::CTRL | Qt::Key_Q}}, [this] { close(); });
}

void WelcomePage::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!draggedProject(*event->mimeData()).isEmpty());
}

void WelcomePage::dropEvent(QDropEvent *event)
{
    emit openRequested(draggedProject(*event->mimeData()));
}

NewProjectDialog::NewProjectDialog(const QString &templateName, QString parentFolder, QWidget *parent)
    : QDialog(parent), m_parentFolder(std::move(parentFolder)), m_templates(new QButtonGroup(this)),
      m_folder(new QLineEdit), m_error(new QLabel)
{
    setWindowTitle(tr("New project"));
    auto *layout = new QVBoxLayout(this);
    for (const TemplateInfo &info : projectTemplates()) {
        QPushButton *button = templateCard(info);
        button->setCheckable(true);
        m_templates->addButton(button);
        if (!m_templates->checkedButton() || button->objectName() == templateName)
            button->setChecked(true);
        layout->addWidget(button);
    }
    auto *browse = new QPushButton(tr("Browse…"));
    browse->setAutoDefault(false);
    auto *row = new QHBoxLayout;
    row->addWidget(new QLabel(tr("Folder")));
    row->addWidget(m_folder, 1);
    row->addWidget(browse);
    m_error->setProperty("error", true);
    m_error->setTextFormat(Qt::PlainText);
    m_error->setWordWrap(true);
    m_error->hide();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Create"), QDialogButtonBox::AcceptRole)->setDefault(true);
    layout->addSpacing(8);
    layout->addLayout(row);
    layout->addWidget(m_error);
    layout->addWidget(buttons);
    layout->setSizeConstraint(QLayout::SetFixedSize);

    connect(m_templates, &QButtonGroup::buttonClicked, this, &NewProjectDialog::suggestFolder);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen = QFileDialog::getExistingDirectory(this, tr("Where to make the project"), m_parentFolder);
        if (chosen.isEmpty())
            return;
        m_parentFolder = chosen;
        m_folder->setText(chosen);
        m_folder->setModified(QDir(chosen).isEmpty());
        suggestFolder();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &NewProjectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    suggestFolder();
    m_folder->setFocus();
}

QString NewProjectDialog::chosenTemplate() const
{
    return m_templates->checkedButton()->objectName();
}

void NewProjectDialog::suggestFolder()
{
    if (m_folder->isModified())
        return;
    const QString stem = QDir(m_parentFolder).filePath(chosenTemplate() + "-cameras");
    QString free = stem;
    for (int number = 2; QFileInfo::exists(free); ++number)
        free = stem + '-' + QString::number(number);
    m_folder->setText(free);
}

QString NewProjectDialog::folder() const
{
    const QString typed = m_folder->text().trimmed();
    return QDir(m_parentFolder).absoluteFilePath(typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed);
}

void NewProjectDialog::accept()
{
    if (m_folder->text().trimmed().isEmpty())
        m_error->setText(tr("Name a folder for the project."));
    else if (const auto error = createProject(folder().toStdString(), chosenTemplate().toStdString()))
        m_error->setText(QString::fromStdString(error->text()));
    else
        return QDialog::accept();
    m_error->show();
}

} // namespace jibarm
