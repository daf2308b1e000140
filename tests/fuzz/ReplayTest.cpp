#include "fuzz/Targets.h"
#include "project/templates/Templates.h"
#include "support/Assets.h"
#include "support/Files.h"
#include "support/Main.h"

#include <QTest>

using namespace jibarm;
using namespace jibarm::fuzz;
using namespace jibarm::test;

namespace {

/// Empty when the target keeps its promises.
std::string failureOf(void (*target)(std::string_view), const std::string &input)
{
    try {
        target(input);
        return {};
    } catch (const std::exception &error) {
        return error.what();
    }
}

} // namespace

class ReplayTest : public QObject
{
    Q_OBJECT

private slots:
    void keptInputs_data()
    {
        QTest::addColumn<int>("target");
        QTest::addColumn<std::string>("input");
        for (size_t i = 0; i < fuzzTargets.size(); ++i) {
            const std::string name(fuzzTargets[i].name);
            for (const auto &file : std::filesystem::directory_iterator(sourcePath("tests/fuzz/inputs") / name))
                QTest::addRow("%s/%s", name.c_str(), file.path().filename().string().c_str())
                    << int(i) << contentsOf(file.path());
        }
    }

    void keptInputs()
    {
        QFETCH(int, target);
        QFETCH(std::string, input);
        QCOMPARE(QString::fromStdString(failureOf(fuzzTargets[size_t(target)].run, input)), "");
    }

    void templatesWithRandomFields()
    {
        for (const TemplateInfo &info : projectTemplates()) {
            std::string project;
            for (const std::string &text : templateTexts(info.name))
                project.append(text).append(1, fileBreak);
            for (unsigned seed = 1; seed <= 20; ++seed) {
                const std::string input = mutatedAssets(project, seed * 7919);
                const std::string failure = failureOf(fuzzAssets, input);
                QVERIFY2(failure.empty(), (failure + '\n').append(input).c_str());
            }
        }
    }
};

JIBARM_TEST(fuzz_inputs, ReplayTest)
#include "ReplayTest.moc"
