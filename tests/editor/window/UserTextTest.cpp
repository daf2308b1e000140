#include "WholeWindow.h"

#include "editor/theme/Theme.h"
#include "support/Assets.h"
#include "support/Main.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QTextDocumentFragment>

using namespace jibarm;
using namespace jibarm::test;

class UserTextTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(*qApp); }
    void namesWithMarkupShowAsTyped();
    void aTakeWithAnApostropheOpensByItsLink();
};

namespace {

/// Gathers texts as Qt would draw them.
struct ShownTexts
{
    void add(const QString &text, Qt::TextFormat format = Qt::AutoText)
    {
        const bool isRich = format == Qt::RichText || (format == Qt::AutoText && Qt::mightBeRichText(text));
        const QString shown = isRich ? QTextDocumentFragment::fromHtml(text).toPlainText() : text;
        count += shown.count("<i>zq");
        if (shown.count("zq") != shown.count("<i>zq"))
            mangled << text;
    }

    void add(const QAbstractItemModel &model, const QModelIndex &parent = {})
    {
        for (int row = 0; row < model.rowCount(parent); ++row) {
            for (int column = 0; model.index(row, column, parent).isValid(); ++column) {
                add(model.index(row, column, parent).data(Qt::ToolTipRole).toString());
                add(model.headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString());
            }
            if (model.hasChildren(model.index(row, 0, parent)))
                add(model, model.index(row, 0, parent));
        }
    }

    void add(const QWidget &window)
    {
        for (const QWidget *widget : window.findChildren<QWidget *>()) {
            add(widget->toolTip());
            if (const auto *label = qobject_cast<const QLabel *>(widget))
                add(label->text(), label->textFormat());
            if (const auto *view = qobject_cast<const QAbstractItemView *>(widget); view && view->model())
                add(*view->model());
        }
    }

    qsizetype count = 0;
    QStringList mangled;
};

} // namespace

void UserTextTest::namesWithMarkupShowAsTyped()
{
    WholeWindow editor;
    const auto write = [&](const std::string &file, const std::string &text) {
        editor.scratch.write("@/" + file, QString::fromStdString(text).replace("@", "<i>zq").toStdString());
    };
    const char *curve = R"({"over": "pitch", "keys": [{"t": -90, "v": 1}, {"t": 90, "v": 2}]})";
    write("jibarm.json", project(R"("level": {"zones": {"@": {"mode": "m"}}}, "input": {"actions": {"@": {}}})"));
    write("m.json", mode("m", std::string(R"("outputs": {"@": )") + curve + R"(}, "lens": {"fov": {"output": "@"}})"));
    write("g.json", assetText("graph", "g", R"("outputs": {"@": 80}, "layers": [{"id": "@", "states": [
        {"id": "@", "outputs": {"@": 70}, "states": [{"id": "@"}]}, {"id": "lost @", "@": 1}]}])"));
    std::filesystem::rename(editor.scratch.path("@"), editor.scratch.path("<i>zq"));
    FileError error;
    editor.open(Document::open(editor.scratch.path("<i>zq"), error));
    QVERIFY(editor.isReady());
    Document &document = editor.window->document();
    QVERIFY(document.compiled().cameras);

    ShownTexts texts;
    const auto lookEverywhere = [&] {
        for (const auto &[id, asset] : document.assets()) {
            document.select({id, asset.kind == AssetKind::Graph ? "/layers/0/states/0" : ""});
            for (QDockWidget *dock : editor.docks()) {
                WholeWindow::front(*dock);
                texts.add(*dock);
            }
        }
        texts.add(*editor.window);
    };
    lookEverywhere();
    const AssetId mode = document.find(AssetKind::Mode, "m");
    document.set({document.find(AssetKind::Project), "/parameters/<i>zq"}, Json::object());
    document.set({mode, "/extends"}, "<i>zq");
    document.set({mode, "/outputs/<i>zq/over"}, "<i>zq");
    lookEverywhere();
    texts.mangled.removeDuplicates();
    QVERIFY2(texts.mangled.isEmpty(), qPrintable(texts.mangled.join('\n')));
    QVERIFY(texts.count > 50);
}

void UserTextTest::aTakeWithAnApostropheOpensByItsLink()
{
    WholeWindow editor;
    editor.scratch.write("game/jibarm.json", project());
    editor.scratch.write("game/m.json", mode("m"));
    editor.scratch.write("game/t.json", assetText("take", "Bob's 100% run & #2", R"("duration": 1)"));
    FileError error;
    editor.open(Document::open(editor.scratch.path("game"), error));
    QVERIFY(editor.isReady());
    auto *note = editor.window->findChild<QLabel *>("timeline.empty");
    for (QDockWidget *dock : editor.docks()) {
        if (dock->isAncestorOf(note))
            WholeWindow::front(*dock);
    }
    for (int y = 0; y < note->height() && editor.window->preview().takeId().empty(); y += 4)
        QTest::mouseClick(note, Qt::LeftButton, {}, {note->width() / 2 + 20, y});
    QCOMPARE(editor.window->preview().takeId(), "Bob's 100% run & #2");
}

JIBARM_TEST(user_text, UserTextTest)
#include "UserTextTest.moc"
