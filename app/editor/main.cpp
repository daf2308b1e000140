#include "editor/shell/MainWindow.h"
#include "editor/theme/Theme.h"

#include <QApplication>

#include <iostream>

int main(int argc, char **argv)
{
    QApplication application(argc, argv);
    jibarm::applyTheme(application);
    jibarm::FileError error;
    std::unique_ptr<jibarm::Document> document = jibarm::Document::open(argc > 1 ? argv[1] : ".", error);
    if (!document) {
        std::cerr << "jibarm-editor: " << error.text() << '\n';
        return 2;
    }
    jibarm::MainWindow window(std::move(document));
    window.show();
    return QApplication::exec();
}
