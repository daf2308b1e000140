#include "FireEvent.h"
#include "InspectorRig.h"
#include "editor/inspector/RecordForm.h"
#include "runtime/fields/Tables.h"
#include "runtime/requests/RequestFields.h"
#include "support/Check.h"
#include "support/Main.h"
#include "support/Pointers.h"

#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTableView>
#include <QTextDocumentFragment>

#include <random>

using namespace jibarm;
using jibarm::test::InspectorRig;

namespace {

void addAsset(InspectorRig &rig, AssetKind kind, const std::string &id)
{
    rig.document->edit("Add", [&](Edit &edit) { edit.add(kind, id); });
    rig.select(kind, id);
}

void addEntry(InspectorRig &rig, const QString &map, const QString &name)
{
    rig.click(map + ":add");
    rig.type(name);
    rig.press(Qt::Key_Return);
}

void clickCell(InspectorRig &rig, const QString &from, const QString &to)
{
    auto *table = rig.blends->findChild<QTableView *>();
    const auto section = [table](const QString &title, Qt::Orientation side) {
        int index = 0;
        while (index < table->model()->rowCount() && table->model()->headerData(index, side) != title)
            ++index;
        return index;
    };
    const QModelIndex cell =
        table->model()->index(section("from " + from, Qt::Vertical), section("to " + to, Qt::Horizontal));
    table->scrollTo(cell);
    rig.mouse(QTest::MouseClick, table->viewport(), table->visualRect(cell).center());
}

QString currentCell(const InspectorRig &rig)
{
    const QVariant tip = rig.blends->findChild<QTableView *>()->currentIndex().data(Qt::ToolTipRole);
    return QTextDocumentFragment::fromHtml(tip.toString()).toPlainText();
}

QPoint keyAt(const InspectorRig &rig, double t, double v)
{
    InspectorRig::settle();
    return rig.curves->editor().positionOf(t, v).toPoint();
}

} // namespace

class InspectorTest : public QObject
{
    Q_OBJECT

private slots:
    void numbersAreTypedAndScrubbed()
    {
        InspectorRig rig("shooter");
        rig.enter("/lens/fov", "72,5 °");
        QCOMPARE(rig.own("/lens/fov"), "72.5");
        QWidget *box = rig.find("/lens/fov");
        QVERIFY(box->hasFocus());
        rig.enter("/lens/fov", "wide");
        QCOMPARE(rig.own("/lens/fov"), "72.5");
        rig.drag(box, {20, 10}, {40, 0});
        QCOMPARE(rig.own("/lens/fov"), "76.5");
        QCOMPARE(rig.steps(), 2);
        rig.pull(box, {20, 10}, {40, 0});
        QCOMPARE(rig.own("/lens/fov"), "80.5");
        rig.press(Qt::Key_Escape);
        rig.mouse(QTest::MouseRelease, box, {60, 10});
        QCOMPARE(rig.own("/lens/fov"), "76.5");
        QCOMPARE(rig.steps(), 2);
        rig.enter("/lens/fov", "1000");
        QCOMPARE(rig.document->value(rig.field("/lens/fov")).get<double>(), maxFov);
        QCOMPARE(rig.find("/lens/fov"), box);
    }

    void aModesFormShowsNothingOfTheModeBefore()
    {
        InspectorRig rig("shooter");
        addAsset(rig, AssetKind::Mode, "bare");
        const auto freshLook = [&] {
            InspectorPanel fresh(*rig.document, rig.preview, &rig.memory, &rig.window);
            fresh.setGeometry(rig.inspector->geometry());
            fresh.show();
            rig.settle();
            return fresh.grab().toImage();
        };
        rig.select(AssetKind::Mode, "shoulder");
        rig.click("/lens/fov");
        rig.type("33");
        for (const char *mode : {"aim", "bare", "death", "shoulder"}) {
            rig.select(AssetKind::Mode, mode);
            QTest::mouseMove(rig.window.windowHandle(), {1, 1});
            rig.curves->setFocus();
            rig.settle();
            const QImage reused = rig.inspector->grab().toImage();
            QCOMPARE(reused, freshLook());
        }
        QCOMPARE(rig.steps(), 1);

        rig.select(AssetKind::Project);
        QVERIFY(!rig.find("/lens/fov"));
        rig.click("/input/actions/aim:name");
        rig.type("typed");
        rig.select(AssetKind::Shake, "hit");
        rig.select(AssetKind::Project);
        QCOMPARE(rig.reach<QLineEdit>("/input/actions/aim:name")->text(), "aim");
        QCOMPARE(rig.steps(), 1);
        rig.select(AssetKind::Mode, "aim");
        rig.enter("/lens/fov", "61");
        QCOMPARE(rig.own("/lens/fov"), "61");
    }

    void theCharactersParametersComeReadyMade()
    {
        InspectorRig rig("empty");
        rig.select(AssetKind::Project);
        rig.pick("/parameters:readyMade", {"gait"});
        QCOMPARE(rig.own("/parameters/gait/default"), "\"run\"");
        addEntry(rig, "/parameters", "facing");
        QCOMPARE(rig.own("/parameters/facing/values/2"), "\"aim\"");
        for (const char *name : {"action", "ragdoll"})
            rig.pick("/parameters:readyMade", {name});
        QCOMPARE(rig.steps(), 4);
        QVERIFY(rig.document->compiled().diagnostics.empty());
    }

    void lookingChangesNothing()
    {
        InspectorRig rig("shooter");
        rig.document->set(rig.field("/arm/offset/1"), 60.123456789012);
        rig.click("/arm/offset/1");
        rig.press(Qt::Key_Return);
        for (int i = 0; i < 30; ++i)
            rig.press(Qt::Key_Tab);
        for (const char *name : {"/lens/fov", "/lens/projection"}) {
            QWidget *control = rig.reach(name);
            control->setFocus();
            QWheelEvent wheel({5, 5}, control->mapToGlobal(QPointF(5, 5)), {}, {0, -120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(control, &wheel);
            QVERIFY(!wheel.isAccepted());
        }
        QCOMPARE(rig.steps(), 1);
    }

    void aDoubleClickGoesToTheAncestorAndResetsNothing()
    {
        InspectorRig rig("shooter");
        rig.select(AssetKind::Mode, "death");
        rig.click("/lens/fov:reset");
        QWidget *button = rig.reach("/lens/fov:reset");
        QVERIFY(button->toolTip().contains(">Reset"));
        QTest::mouseDClick(button, Qt::LeftButton);
        QTest::mouseRelease(button, Qt::LeftButton);
        QCOMPARE(rig.steps(), 0);
    }

    void inheritedFieldsAreOverriddenAndReset()
    {
        InspectorRig rig("shooter");
        rig.select(AssetKind::Mode, "death");
        QVERIFY(rig.reach("/lens/fov:reset")->toolTip().contains("Inherited from shoulder"));
        const QColor inherited = rig.find("/lens/fov")->palette().text().color();
        rig.enter("/lens/fov", "60");
        QVERIFY(rig.find("/lens/fov")->palette().text().color() != inherited);
        rig.click("/lens/fov:reset");
        QCOMPARE(rig.own("/lens"), "nothing");
        QCOMPARE(rig.find<QLineEdit>("/lens/fov")->text(), "80");
        rig.click("/lens/fov:reset");
        QCOMPARE(rig.document->selection().asset, rig.document->find(AssetKind::Mode, "shoulder"));
    }

    void groupsRememberAndIrrelevantFieldsHide()
    {
        InspectorRig rig("shooter");
        rig.click("/lens:fold");
        rig.select(AssetKind::Mode, "aim");
        QVERIFY(!rig.find("/lens/fov"));
        rig.select(AssetKind::Mode, "shoulder");
        QVERIFY(!rig.find("/collision/feelers:row"));
        rig.choose("/collision/set", "custom");
        QVERIFY(rig.find("/collision/feelers:row"));
        QCOMPARE(rig.own("/collision/feelers/0"), R"({"worldWeight":0.5,"radius":5})");
        QCOMPARE(rig.steps(), 1);
        rig.click("/collision/feelers/1:up");
        QCOMPARE(rig.own("/collision/feelers/1/radius"), "5");
        rig.click("/collision/feelers/0:remove");
        QCOMPARE(rig.document->value(rig.field("/collision/feelers")).size(), 6U);
        rig.choose("/collision/type", "sweep");
        QVERIFY(rig.find("/collision/radius"));
        // What is set to no effect has a warning, and stays within reach until it is reset.
        QCOMPARE(rig.document->compiled().diagnostics.at(0).code, "unused-field");
        QVERIFY(rig.find("/collision/feelers:row"));
        for (const char *pointer : {"/collision/feelers", "/collision/set"})
            rig.document->reset(rig.field(pointer));
        QVERIFY(!rig.find("/collision/feelers:row") && !rig.find("/collision/set:row"));
    }

    void valuesSwitchTheirKind()
    {
        InspectorRig rig("locomotion");
        rig.select(AssetKind::Mode, "follow");
        rig.enter("/lens/fov", "75");
        rig.pick("/lens/fov:kind", {"Curve over", "speed"});
        QCOMPARE(rig.own("/lens/fov"), R"({"over":"speed","keys":[{"t":0,"v":75},{"t":650,"v":75}]})");
        QCOMPARE(rig.curves->editor().curves().at(0).name, "Lens FOV");
        rig.pick("/lens/fov:kind", {"Constant"});
        QCOMPARE(rig.own("/lens/fov"), "75");
        rig.pick("/pivot/offset/0:kind", {"Graph output", "armY"});
        rig.choose("/pivot/offset/0:output", "armZ");
        QCOMPARE(rig.find<QLabel>("/pivot/offset/0:axis")->text(), "X");
        QVERIFY(!rig.find("/pivot/offset/1:axis"));
        QCOMPARE(rig.own("/pivot/offset/0"), R"({"output":"armZ"})");
    }

    void transitionsOfferTheirStatesAndCompleteConditions()
    {
        InspectorRig rig("locomotion");
        rig.select(AssetKind::Graph, "locomotion", "/layers/0/transitions/0");
        const QString at = "/layers/0/transitions/0";
        rig.choose(at + "/from", "aim");
        QCOMPARE(rig.own("/layers/0/transitions/0/from"), R"("aim")");
        rig.click(at + "/when");
        rig.press(Qt::Key_A, Qt::ControlModifier);
        rig.type("fac");
        QVERIFY(rig.find("conditionError"));
        rig.press(Qt::Key_Tab);
        rig.type(" == st");
        rig.press(Qt::Key_Tab);
        QVERIFY(!rig.find("conditionError"));
        rig.press(Qt::Key_Return);
        QCOMPARE(rig.own("/layers/0/transitions/0/when"), R"("facing == strafe")");
        QCOMPARE(rig.curves->editor().curves().at(0).input.label, "Progress");
        rig.select(AssetKind::Graph, "locomotion", "/layers/0/states/0");
        QVERIFY(!rig.find("/layers/0/states/0/id") && !rig.find("/layers/0/states/0/states:row"));
        QVERIFY(rig.find("/layers/0/states/0/initial"));
    }

    void declaredNamesAreRenamedEverywhere()
    {
        InspectorRig rig("locomotion");
        rig.select(AssetKind::Project);
        rig.enter("/parameters/facing:name", "gait");
        QCOMPARE(rig.steps(), 0);
        rig.enter("/parameters/facing:name", "heading");
        rig.choose("/parameters/heading/default", "aim");
        QCOMPARE(rig.own("/parameters/heading/default"), R"("aim")");
        rig.select(AssetKind::Graph, "locomotion");
        QCOMPARE(rig.own("/layers/0/transitions/0/when"), R"("heading == free")");
    }

    void problemsAreMarkedAndRevealedInLongLists()
    {
        InspectorRig rig("shooter");
        Json keys = Json::array();
        for (int i = 0; i < 5000; ++i)
            keys.push_back({{"t", i / 1000.0}, {"move", {i == 4321 ? 7 : 1, 0}}});
        const AssetId take = rig.document->find(AssetKind::Take, "tour");
        rig.document->set({take, "/keys"}, keys);
        rig.document->reveal({take, "/keys/4321/move/0"});
        QVERIFY(rig.find<QLabel>("problem")->text().contains("from -1 to 1"));
        QVERIFY(!rig.find("/keys/4321/move/0")->visibleRegion().isEmpty());
        QVERIFY(rig.find("glow"));
        QVERIFY(rig.inspector->findChildren<QWidget *>().size() < 1000);
        rig.enter("/keys/4321/move/0", "1");
        QVERIFY(!rig.find("problem"));
    }

    void anyJsonCanBeShown()
    {
        const Json junk =
            Json::parse(R"([null, "x", 1e30, -1, true, [], {}, [[], null], {"over": 3, "keys": [1, {}]}])");
        std::mt19937 random(7);
        for (const char *name : {"locomotion", "shooter"}) {
            InspectorRig rig(name);
            for (const auto &[id, asset] : AssetMap(rig.document->assets())) {
                std::vector<std::string> pointers;
                test::collectPointers(*asset.json, "", pointers);
                for (int round = 0; round < 12; ++round) {
                    const FieldRef spoiled{id, pointers[random() % pointers.size()]};
                    rig.document->reveal(spoiled);
                    rig.document->edit("Spoil", [&](Edit &edit) {
                        edit.change(spoiled.asset, [&](Json &json) {
                            json[Json::json_pointer(spoiled.pointer)] = junk[random() % junk.size()];
                        });
                    });
                    const int steps = rig.steps();
                    rig.document->reveal(spoiled);
                    rig.inspector->findChild<QScrollArea *>()->widget()->grab();
                    rig.window.grab();
                    QCOMPARE(rig.steps(), steps);
                    rig.document->undoStack().undo();
                }
            }
            QVERIFY(!rig.document->isModified());
        }
    }

    void aRecordFormEditsPlainJson()
    {
        InspectorRig rig("shooter");
        auto *form = new RecordForm(requestShape(), {"shake", "set", "stack"});
        form->setSymbols(rig.document->compiled().symbols);
        delete rig.blends;
        static_cast<QGridLayout *>(rig.window.layout())->addWidget(form, 1, 0);
        const QSignalSpy changes(form, &RecordForm::changed);
        rig.choose("/shake", "hit");
        rig.click("/stack");
        rig.click("/set:add");
        rig.choose("/set/:name", "stance");
        rig.choose("/set/stance", "crouch");
        QCOMPARE(form->value().dump(), R"({"shake":"hit","stack":true,"set":{"stance":"crouch"}})");
        QCOMPARE(changes.size(), 4);
    }

    void anInheritedCurveBecomesOwnAlone()
    {
        InspectorRig rig("shooter");
        rig.select(AssetKind::Mode, "death");
        QWidget *canvas = rig.curves->editor().canvas();
        const QString x = rig.own("/arm/offset/0");
        const QPoint key = keyAt(rig, 0, -10);
        rig.pull(canvas, key, {0, 20});
        rig.press(Qt::Key_Escape);
        rig.mouse(QTest::MouseRelease, canvas, key);
        QVERIFY(!rig.document->isModified());
        rig.drag(canvas, key, {0, 20});
        QCOMPARE(rig.steps(), 1);
        QCOMPARE(rig.own("/arm/offset/0"), x);
        QCOMPARE(rig.own("/arm/offset/1"), "null");
        QVERIFY(rig.own("/arm/offset/2/keys/1/v").toDouble() < -20);
        rig.document->undoStack().undo();
        QCOMPARE(rig.curves->editor().curves().at(2).curve.keys.at(1).v, -10.0);
    }

    void theCursorDrivesThePreview()
    {
        InspectorRig rig("shooter");
        QWidget *canvas = rig.curves->editor().canvas();
        const auto ruler = [&](double input) { return QPoint(keyAt(rig, input, 0).x(), 4); };
        rig.drag(canvas, ruler(0), ruler(-40) - ruler(0));
        COMPARE_NEAR(rig.preview.parameter("pitch").value_or(0), -40, 1);
        rig.pick("/lens/fov:kind", {"Curve over", "speed"});
        rig.pull(canvas, ruler(100), ruler(400) - ruler(100));
        COMPARE_NEAR(rig.preview.parameter("speed").value_or(0), 400, 3);
        rig.mouse(QTest::MouseRelease, canvas, ruler(400));
        rig.preview.advance(0.1);
        COMPARE_NEAR(rig.preview.parameter("speed").value_or(1), 0, 1e-6);
        rig.click("/arm/offset/2:curve");
        QCOMPARE(rig.curves->editor().curves().at(0).input.label, "pitch");
    }

    void effectsCanBeTried()
    {
        InspectorRig rig("styles");
        const auto chain = [&]() -> const ModifierChain & {
            return rig.preview.playtest()->camera().director().modifiers();
        };
        rig.select(AssetKind::Shake, "blast");
        rig.click("playShake");
        QCOMPARE(chain().shakes().playing().size(), 1U);
        rig.select(AssetKind::Modifier, "scope");
        rig.click("tryModifier");
        QVERIFY(chain().isEnabled(0));
        rig.select(AssetKind::Project);
        QVERIFY(!chain().isEnabled(0));
        QCOMPARE(rig.steps(), 0);
    }

    void theMatrixShowsWhichRuleWins()
    {
        InspectorRig rig("shooter");
        clickCell(rig, "shoulder", "aim");
        QCOMPARE(currentCell(rig), "shoulder → aim: 0.22 s out (aim's own)");
        clickCell(rig, "death", "aim");
        QCOMPARE(currentCell(rig), "death → aim: cut (death → any)");
        clickCell(rig, "any", "aim");
        rig.click("ruleButton");
        rig.enter("/blends/2/time", "2");
        clickCell(rig, "death", "aim");
        QCOMPARE(currentCell(rig), "death → aim: 2 s out (any → aim)");
        clickCell(rig, "any", "aim");
        rig.press(Qt::Key_Delete);
        QVERIFY(!rig.document->isModified());

        rig.document->edit("Add", [](Edit &edit) {
            for (int i = 0; i < 500; ++i)
                edit.add(AssetKind::Mode, "m" + std::to_string(i));
        });
        clickCell(rig, "death", "m499");
        QCOMPARE(currentCell(rig), "death → m499: cut (death → any)");
    }

    void theShootersAimingCanBeBuiltFromAnEmptyProject()
    {
        InspectorRig rig("empty");
        rig.enter("/arm/offset/1", "60");
        rig.enter("/lag/speed/2", "15");
        rig.drag(rig.curves->editor().canvas(), keyAt(rig, -90, -300), {0, 8});
        QCOMPARE(rig.own("/arm/offset/0/over"), R"("pitch")");
        addAsset(rig, AssetKind::Shake, "recoil");
        rig.enter("/channels/pitch/amplitude", "0.9");
        addAsset(rig, AssetKind::Mode, "aim");
        rig.choose("/extends", "default");
        rig.enter("/tag", "Camera.Aim");
        rig.enter("/lens/fov", "70");

        rig.select(AssetKind::Project);
        addEntry(rig, "/input/actions", "aim");
        rig.choose("/input/actions/aim/override", "aim");
        addEntry(rig, "/input/actions", "fire");
        rig.choose("/input/actions/fire/shake", "recoil");
        const QString bindings = "/input/contexts/character/bindings";
        rig.click(bindings + "/X:remove");
        rig.click(bindings + ":add");
        rig.click(bindings + "/:name");
        rig.choose(bindings + "/MouseLeft", "fire");
        rig.click(bindings + "/C:listen");

        rig.press(Qt::Key_V);
        clickCell(rig, "aim", "default");
        rig.click("ruleButton");
        rig.enter("/blends/0/time", "0.35");

        QVERIFY(rig.document->compiled().diagnostics.empty());
        QCOMPARE(rig.own("/blends"), R"([{"from":"aim","to":"default","time":0.35}])");
        QCOMPARE(rig.own("/input/contexts/character/bindings/V"), R"("crouch")");
        QCOMPARE(rig.own("/input/contexts/character/bindings/X"), "nothing");
        test::fire(rig.preview, {{"keyDown", "MouseRight"}});
        test::fire(rig.preview, {{"keyDown", "MouseLeft"}});
        rig.preview.advance(0.7);
        const Camera &camera = rig.preview.playtest()->camera();
        QCOMPARE(camera.rig().tagShare("Camera.Aim"), 1.0);
        QCOMPARE(camera.director().modifiers().shakes().playing().size(), 1U);
    }
};

JIBARM_TEST(inspector, InspectorTest)
#include "InspectorTest.moc"
