#include "editor/widgets/Prompts.h"

#include "editor/theme/Theme.h"
#include "project/Project.h"

#include <QDir>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QTextDocument>
#include <QUrl>

namespace jibarm {

namespace {

int showBox(QWidget *parent, const QIcon &picture, const QString &text, const QString &explanation,
            const QStringList &answers, DefaultAnswer usual = DefaultAnswer::First)
{
    QMessageBox box(parent);
    box.setWindowTitle(QStringLiteral("Jibarm"));
    box.setIconPixmap(picture.pixmap(QSize(36, 36), box.devicePixelRatioF()));
    box.setText("<b>" + text.toHtmlEscaped() + "</b>");
    box.setInformativeText(Qt::convertFromPlainText(explanation, Qt::WhiteSpaceNormal));
    QList<QPushButton *> buttons;
    for (const QString &answer : answers)
        buttons << box.addButton(answer, QMessageBox::AcceptRole);
    box.setDefaultButton(usual == DefaultAnswer::First ? buttons.first() : buttons.last());
    box.setEscapeButton(buttons.last());
    box.exec();
    const qsizetype chosen = buttons.indexOf(box.clickedButton());
    return int(chosen < 0 ? buttons.size() - 1 : chosen);
}

} // namespace

int askUser(QWidget *parent, const QString &question, const QString &explanation, const QStringList &answers,
            DefaultAnswer usual)
{
    return showBox(parent, icon("warning", colors::warning), question, explanation, answers, usual);
}

void tellFailure(QWidget *parent, const QString &failure, const QString &explanation)
{
    showBox(parent, icon("error", colors::error), failure, explanation, {QObject::tr("OK")});
}

QString bulletList(const QStringList &items)
{
    constexpr int most = 8;
    QString list = "• " + items.mid(0, most).join("\n• ");
    if (items.size() > most)
        list += QObject::tr("\nand %1 more").arg(items.size() - most);
    return list;
}

QAction *addCommand(QWidget *owner, const CommandSpec &spec, const std::function<void()> &run)
{
    auto *action = new QAction(spec.iconName.isEmpty() ? QIcon() : icon(spec.iconName), spec.text, owner);
    action->setObjectName(spec.name);
    action->setShortcuts(spec.shortcuts);
    action->setToolTip(spec.help);
    if (run)
        QObject::connect(action, &QAction::triggered, owner, run);
    owner->addAction(action);
    return action;
}

QString pathText(const std::filesystem::path &path)
{
    return QString::fromStdString(path.generic_string());
}

QStringList draggedFiles(const QMimeData &data)
{
    QStringList files;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            files << url.toLocalFile();
    }
    return files;
}

QString draggedProject(const QMimeData &data)
{
    for (const QString &file : draggedFiles(data)) {
        if (QFileInfo(file).fileName() == projectFileName || QDir(file).exists(projectFileName))
            return file;
    }
    return {};
}

} // namespace jibarm
