#include "support/Main.h"

#include <QTest>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

#include <iostream>
#include <map>

namespace {

std::map<std::string, jibarm::test::TestFactory> &registeredTests()
{
    static std::map<std::string, jibarm::test::TestFactory> tests;
    return tests;
}

} // namespace

bool jibarm::test::registerTest(const char *name, TestFactory make)
{
    return registeredTests().emplace(name, make).second;
}

int main(int argc, char **argv)
{
    const auto named = registeredTests().find(argc > 1 ? argv[1] : "");
    if (named == registeredTests().end()) {
        std::cerr << "Usage: " << argv[0] << " TEST [QT TEST ARGUMENTS]\n\nTests:\n";
        for (const auto &[name, make] : registeredTests())
            std::cerr << "  " << name << '\n';
        return 2;
    }
    argv[1] = argv[0];
    int count = argc - 1;
    const Application application(count, argv + 1);
    QCoreApplication::setAttribute(Qt::AA_Use96Dpi);
    return QTest::qExec(named->second().get(), count, argv + 1);
}
