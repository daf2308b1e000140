#include "support/Files.h"
#include "support/Main.h"

#include <QRegularExpression>
#include <QTest>

#include <map>
#include <set>

using namespace jibarm::test;
namespace fs = std::filesystem;

class LayersTest : public QObject
{
    Q_OBJECT

private slots:
    void includesRunOneWay();
};

namespace {

/// Each folder of the runtime and of the editor stands by itself. Any other layer counts as one.
QString partOf(const QString &include)
{
    const bool hasFolders = include.startsWith("runtime/") || include.startsWith("editor/");
    return hasFolders ? include.section('/', 0, -2) : include.section('/', 0, 0);
}

} // namespace

void LayersTest::includesRunOneWay()
{
    const QRegularExpression directive(R"re(#include "(\w+/[^"]+)")re");
    std::map<QString, std::set<QString>> uses;
    for (const char *top : {"app", "core", "editor"}) {
        for (fs::recursive_directory_iterator entry(sourcePath(top)), end; entry != end; ++entry) {
            const fs::path file = entry->path();
            if (file.filename() == "node_modules")
                entry.disable_recursion_pending();
            if (file.extension() != ".h" && file.extension() != ".cpp")
                continue;
            const fs::path relative = file.lexically_relative(sourcePath(qstrcmp(top, "core") == 0 ? "core" : "."));
            const QString part = partOf(QString::fromStdString(relative.generic_string()));
            const QString text = QString::fromStdString(contentsOf(file));
            for (const QRegularExpressionMatch &include : directive.globalMatch(text))
                uses[part].insert(partOf(include.captured(1)));
            uses[part].erase(part);
        }
    }
    QVERIFY(uses.at("editor/shell").contains("editor/document") && uses.at("playtest").contains("runtime/camera"));

    // What is left when parts that use nothing are taken away, again and again, is in a loop or leads to one.
    for (bool shrinks = true; shrinks;) {
        for (auto &[part, others] : uses)
            std::erase_if(others, [&](const QString &other) { return !uses.contains(other); });
        shrinks = std::erase_if(uses, [](const auto &entry) { return entry.second.empty(); }) > 0;
    }
    QStringList tangled;
    for (const auto &[part, others] : uses)
        tangled << part + " includes " + QStringList(others.begin(), others.end()).join(", ");
    QVERIFY2(tangled.isEmpty(), qPrintable(tangled.join("; ")));
}

JIBARM_TEST(layers, LayersTest)
#include "LayersTest.moc"
