#include "runtime/Vectors.h"
#include "support/Check.h"
#include "support/Files.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// Empty when the two agree; otherwise the first place where they do not.
QString difference(const Json &actual, const Json &expected, double tolerance, const std::string &pointer)
{
    const QString where = QString::fromStdString(pointer + " is ");
    if (actual.is_number() && expected.is_number()) {
        const QString numbers = mismatch(actual.get<double>(), expected.get<double>(), tolerance);
        return numbers.isEmpty() ? numbers : where + numbers;
    }
    if (!expected.is_structured() || actual.type() != expected.type() || actual.size() != expected.size())
        return actual == expected ? QString()
                                  : where + QString::fromStdString(actual.dump() + ", not " + expected.dump());
    for (const auto &item : expected.items()) {
        const std::string step = childPointer("", item.key());
        const Json *child = valueAt(actual, step);
        if (QString found = difference(child ? *child : Json(), item.value(), tolerance, pointer + step);
            !found.isEmpty())
            return found;
    }
    return {};
}

} // namespace

class VectorsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const QString given = qEnvironmentVariable("JIBARM_VECTORS");
        m_vectors = Json::parse(contentsOf(given.isEmpty() ? sourcePath("tests/data/vectors.json")
                                                           : std::filesystem::path(given.toStdString())),
                                nullptr, false);
        QVERIFY2(m_vectors.contains("groups") && !m_vectors["groups"].empty(),
                 "the vectors file is missing, or has no groups");
        m_formulas = modeFormulas();
        m_formulas.merge(directorFormulas());
    }

    void group_data()
    {
        QTest::addColumn<int>("index");
        for (size_t i = 0; i < m_vectors["groups"].size(); ++i)
            QTest::newRow(m_vectors["groups"][i]["formula"].get<std::string>().c_str()) << int(i);
    }

    void group()
    {
        QFETCH(int, index);
        const Json &group = m_vectors["groups"][index];
        const auto formula = m_formulas.find(group["formula"]);
        QVERIFY2(formula != m_formulas.end(), "this group's formula is unknown");
        for (size_t i = 0; i < group["cases"].size(); ++i) {
            const Json &each = group["cases"][i];
            const Json &expected = each.at(each.contains("out") ? "out" : "corrected");
            const QString found =
                difference(formula->second(each["in"]), expected, m_vectors["tolerance"], "case " + std::to_string(i));
            QVERIFY2(found.isEmpty(), qPrintable(found));
        }
    }

private:
    Json m_vectors;
    Formulas m_formulas;
};

JIBARM_TEST(vectors, VectorsTest)
#include "VectorsTest.moc"
