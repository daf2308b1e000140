#include "app/windows/Console.h"
#include "editor/render/Renderer.h"
#include "editor/shell/Preferences.h"
#include "editor/shell/Workspace.h"
#include "editor/theme/Theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>

#include <iostream>

namespace {

using namespace jibarm;

constexpr int badCall = 2;
constexpr auto usage = R"(Designs gameplay cameras, and plays them in a level.
Usage: jibarm-editor [OPTIONS] [PROJECT]

  PROJECT             A project's folder or its jibarm.json; without one, the welcome page opens
  --autosave SECONDS  How soon after an edit a copy is kept for recovery; the default is 5
  --link PORT         Listen for games on this machine at once, as Link does
  -h, --help          Print this help
  --version           Print the version
)";

int refuse(const std::string &reason)
{
    std::cerr << "jibarm-editor: " << reason << '\n';
    alertWithoutConsole(reason);
    return badCall;
}

/// Qt aborts when it finds no display, with advice about plugins that misleads.
void reportNoDisplay(QtMsgType type, const QMessageLogContext &, const QString &message)
{
    static QString firstComplaint;
    if (type != QtFatalMsg) {
        if (firstComplaint.isEmpty())
            firstComplaint = message.trimmed();
        return;
    }
    std::_Exit(refuse("there is no display to open a window on (" + firstComplaint.toStdString() +
                      ").\nThe jibarm command validates, simulates and exports without one."));
}

} // namespace

int main(int argc, char **argv)
{
    QStringList arguments;
    for (int i = 0; i < argc; ++i)
        arguments << QString::fromLocal8Bit(argv[i]);
    QCommandLineParser parser;
    parser.addOptions({QCommandLineOption(QStringList{"h", "help"}), QCommandLineOption("version"),
                       QCommandLineOption("autosave", {}, "SECONDS"), QCommandLineOption("link", {}, "PORT")});
    if (!parser.parse(arguments))
        return refuse(parser.errorText().toStdString() + " See --help.");
    if (parser.isSet("help") || parser.isSet("version")) {
        std::cout << (parser.isSet("help") ? usage : "jibarm-editor " JIBARM_VERSION "\n");
        return 0;
    }
    const double autosaveSeconds = parser.value("autosave").toDouble();
    if (parser.isSet("autosave") && !(autosaveSeconds > 0 && autosaveSeconds <= 3600))
        return refuse("--autosave takes seconds, above 0 and up to 3600");
    const quint16 linkPort = parser.value("link").toUShort();
    if (parser.isSet("link") && linkPort == 0)
        return refuse("--link takes a port, from 1 to 65535");
    const QStringList projects = parser.positionalArguments();
    if (projects.size() > 1)
        return refuse("give one project at most");

    std::unique_ptr<Document> document;
    if (FileError error; !projects.isEmpty()) {
        document = Document::open(projects.first().toStdString(), error);
        if (!document)
            return refuse(error.text());
    }

    Renderer::shareWithWindows();
    const QtMessageHandler usual = qInstallMessageHandler(reportNoDisplay);
    QApplication application(argc, argv);
    qInstallMessageHandler(usual);
    QApplication::setApplicationName("jibarm");
    QApplication::setWindowIcon(applicationIcon());
    const auto preferences =
        std::make_shared<Preferences>(QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation));
    if (parser.isSet("autosave"))
        preferences->autosaveInterval = std::chrono::milliseconds(qRound(autosaveSeconds * 1000));
    applyTheme(application);
    if (preferences->isLight())
        setLightTheme(true);

    Workspace workspace(preferences, std::move(document));
    if (const QString problem = linkPort > 0 ? workspace.linkOn(linkPort) : ""; !problem.isEmpty())
        return refuse(problem.toStdString());
    return QApplication::exec();
}
