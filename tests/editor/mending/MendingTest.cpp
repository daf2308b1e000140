#include "editor/NewDocument.h"
#include "editor/document/AssetEdits.h"
#include "editor/problems/ProblemsPanel.h"
#include "project/Fix.h"
#include "runtime/fields/Codec.h"
#include "support/CommaLocale.h"
#include "support/Files.h"
#include "support/Main.h"

#include <QHeaderView>
#include <QTest>

using namespace jibarm;
using namespace jibarm::test;
namespace fs = std::filesystem;

class MendingTest : public QObject
{
    Q_OBJECT

    /// Opens the empty template with one more mode, `odd`.
    void open(const std::string &text);
    AssetId odd() const { return m_document->find(AssetKind::Mode, "odd"); }
    std::string onDisk(const char *file = "odd.json") const { return contentsOf(m_scratch->path("game/modes") / file); }

    std::unique_ptr<Scratch> m_scratch;
    std::unique_ptr<Document> m_document;

private slots:
    void buttonMendsOneProblem();
    void fixAllDoesWhatTheCommandLineDoes();
    void commentsOutliveEditsAndRenames();
    void newFilesPointToTheSchema();
    void savesTheSameUnderADecimalComma();
};

void MendingTest::open(const std::string &text)
{
    m_scratch = std::make_unique<Scratch>();
    m_scratch->write("game/modes/odd.json", text);
    m_document = newDocument(m_scratch->path("game"), "empty");
}

void MendingTest::buttonMendsOneProblem()
{
    open(R"({"kind": "mode", "version": 1, "id": "odd", "lens": {"fov": 500}, "collision": {"radius": 20}, "x": 1})");
    ProblemsPanel panel(*m_document);
    panel.show();
    const auto button = [&](int row) {
        return qobject_cast<QToolButton *>(panel.itemWidget(panel.topLevelItem(row), 2));
    };
    QVERIFY(panel.isHeaderHidden() && !button(2));
    QCOMPARE(button(0)->text(), "Use 170");
    QTest::mouseClick(button(0), Qt::LeftButton);
    QCOMPARE(m_document->value({odd(), "/lens/fov"}).dump(), "170");
    QCOMPARE(button(0)->text(), "Remove");

    auto *fix = panel.findChild<QAction *>("problems.fix");
    panel.setCurrentItem(panel.topLevelItem(1));
    QVERIFY(!fix->isEnabled());
    panel.setCurrentItem(panel.topLevelItem(0));
    fix->trigger();
    QCOMPARE(panel.topLevelItemCount(), 1);
    m_document->undoStack().setIndex(0);
    QCOMPARE(panel.topLevelItemCount(), 3);
    QVERIFY(!m_document->isModified());
}

void MendingTest::fixAllDoesWhatTheCommandLineDoes()
{
    for (const std::string typed : {R"({"kind": "mode", "id": "odd", // mine
            "extends": "defualt", "pivto": {"anchor": "centre"}, "tag": "A", "tag": "A"})",
                                    R"({"kind": "mode", "version": 1, "id": "odd", "tag": "A", "tag": "A"})"}) {
        open(typed);
        ProblemsPanel panel(*m_document);
        panel.show();
        const int count = panel.topLevelItemCount();
        QTest::mouseClick(panel.header()->findChild<QToolButton *>(), Qt::LeftButton);
        QCOMPARE(panel.topLevelItemCount(), 0);
        QCOMPARE(m_document->undoStack().count(), 1);
        QVERIFY(!m_document->save());
        const std::string mended = onDisk();

        m_document->undoStack().undo();
        QCOMPARE(panel.topLevelItemCount(), count);
        QVERIFY(!m_document->save());
        QCOMPARE(onDisk(), typed);
        fixPaths({m_document->root()});
        QCOMPARE(onDisk(), mended);
    }
}

void MendingTest::commentsOutliveEditsAndRenames()
{
    const std::string typed = R"({"kind": "mode", "version": 1, "id": "odd", "studio": "a // b"} // mine)";
    open(typed);
    m_document->set({odd(), "/lens/fov"}, 70);
    renameAsset(*m_document, odd(), "even");
    QVERIFY(!m_document->save());
    const std::string expected =
        R"({"kind": "mode", "version": 1, "id": "even", "studio": "a // b", "lens": { "fov": 70 }} // mine)";
    QCOMPARE(onDisk("even.json"), expected);
}

void MendingTest::newFilesPointToTheSchema()
{
    const std::string typed = R"({"kind": "mode", "version": 1, "id": "odd"})";
    open(typed);
    fs::remove_all(m_document->root() / ".jibarm");
    m_document->set({odd(), "/lens/fov"}, 70);
    m_document->reset({odd(), "/lens/fov"});
    QVERIFY(!m_document->isModified() && !m_document->save());
    QVERIFY(onDisk() == typed && !fs::exists(m_document->root() / ".jibarm"));

    m_document->set({odd(), "/lens/fov"}, 70);
    m_document->edit("Add", [](Edit &edit) { edit.add(AssetKind::Mode, "new"); });
    QVERIFY(!m_document->save());
    const std::string way = textMember(Json::parse(onDisk("new.json")), "$schema");
    QVERIFY(Json::parse(onDisk(way.c_str())).contains("definitions"));
    QVERIFY(!Json::parse(onDisk()).contains("$schema"));

    open(R"({"$schema": "studio.json", "kind": "mode", "version": 1, "id": "odd"})");
    m_document->set({odd(), "/lens/fov"}, 70);
    QVERIFY(!m_document->save());
    QCOMPARE(textMember(Json::parse(onDisk()), "$schema"), "studio.json");
}

void MendingTest::savesTheSameUnderADecimalComma()
{
    const auto tuned = [&] {
        open(R"({"kind": "mode", "version": 1, "id": "odd", "blend": {"time": 0.25, "exponent": "2.5"}})");
        m_document->set({odd(), "/lens/far"}, 1234.5);
        m_document->save();
        return m_document->compiled().cameras ? onDisk() : "";
    };
    const std::string usual = tuned();
    QVERIFY(usual.find("\"far\": 1234.5") != std::string::npos);
    const CommaLocale german;
    QVERIFY2(CommaLocale::isInForce(), "localedef needs the locales package");
    QCOMPARE(tuned(), usual);
}

JIBARM_TEST(mending, MendingTest)
#include "MendingTest.moc"
