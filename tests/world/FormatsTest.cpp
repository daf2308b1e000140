#include "support/Main.h"
#include "world/Fixtures.h"
#include "world/MadeFiles.h"

using namespace jibarm;
using namespace jibarm::test;

class FormatsTest : public QObject
{
    Q_OBJECT

private slots:
    void fbxSkinsFollowTheirOwnJoints()
    {
        MadeFbx fbx;
        for (const int x : {10, 20}) {
            const int joint = fbx.model(fbx.model(0, "Armature", "Null", x), "Bone", "LimbNode", 5);
            const int gate = fbx.model(0, "Gate", "Mesh", 100, x == 10 ? "Lcl Translation" : "GeometricTranslation");
            const int cluster = fbx.add(fbx.add(fbx.geometry(gate), "Deformer", "", "Skin"), "Deformer", "", "Cluster",
                                        MadeFbx::array("Indexes", "0,1,2") + MadeFbx::array("Weights", "1,1,1") +
                                            MadeFbx::array("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,-2,0,0,1") +
                                            MadeFbx::array("TransformLink", "1,0,0,0,0,1,0,0,0,0,1,0,2,0,0,1"));
            fbx.connect(joint, cluster);
        }
        QCOMPARE(placesIn(fbx.load()), "14 2 -2; 124 2 -2");
    }

    void fbxGeometricTransformsSpareTheChildren()
    {
        MadeFbx fbx;
        const int parent = fbx.model(0, "Parent", "Mesh", 100, "GeometricTranslation");
        fbx.geometry(parent);
        fbx.geometry(fbx.model(parent, "A", "Mesh", 10));
        fbx.geometry(fbx.model(parent, "B", "Mesh", 20, "GeometricTranslation"));
        QCOMPARE(placesIn(fbx.load()), "101 2 -2; 11 2 -2; 21 2 -2");
    }

    void fbxScaleThatIsNotInheritedIsDoubted()
    {
        MadeFbx fbx;
        const std::string own = "Properties70: {\nP: \"InheritType\", \"enum\", \"\", \"\",2\n}\n";
        fbx.geometry(fbx.add(fbx.model(0, "Plain", "Null"), "Model", "Door", "Mesh", own));
        QCOMPARE(placesIn(fbx.load()), "1 2 -2");
        fbx.add(fbx.model(0, "Scaled", "Null", 3, "Lcl Scaling"), "Model", "Gate", "Mesh", own);
        QVERIFY(placesIn(fbx.load()).contains("\"Gate\" asks not to be scaled"));
    }

    void fbxBlendShapesHaveTheirDefaultWeights()
    {
        MadeFbx fbx;
        const int shapes = fbx.add(fbx.geometry(fbx.model(0, "Gate")), "Deformer", "", "BlendShape");
        const auto addShape = [&](int channel) {
            fbx.add(channel, "Geometry", "Shape", "Shape",
                    MadeFbx::array("Indexes", "0,1,2") + MadeFbx::array("Vertices", "8,0,0,8,0,0,8,0,0") +
                        MadeFbx::array("Normals", "0,0,0,0,0,0,0,0,0"));
        };
        addShape(fbx.add(shapes, "Deformer", "Shut", "BlendShapeChannel", "DeformPercent: 0\n"));
        const int open = fbx.add(shapes, "Deformer", "Open", "BlendShapeChannel", "DeformPercent: 25\n");
        addShape(open);
        QCOMPARE(placesIn(fbx.load()), "3 2 -2");
        addShape(open);
        QVERIFY(placesIn(fbx.load()).contains("\"Gate\" has a blend shape that cannot be read"));
    }

    void fbxGeometryThatIsNotReadIsNamed()
    {
        MadeFbx fbx;
        fbx.add(fbx.model(0, "Dome", "NurbsSurface"), "Geometry", "", "NurbsSurface");
        QVERIFY(!fbx.load().level);
        const QString dome = "\"Dome\" has geometry of the kind \"NurbsSurface\"";
        QVERIFY(placesIn(fbx.load()).contains(dome));
        fbx.geometry(fbx.model(0, "Deck"));
        fbx.geometry(fbx.model(0, "Torn"), "1,2,3", "0,1,-9");
        const QString found = placesIn(fbx.load());
        QVERIFY2(found.startsWith("1 2 -2; ") && found.contains(dome) &&
                     found.contains("\"Torn\" has a mesh that cannot"),
                 qPrintable(found));
    }

    void daeSkinsAndMorphs()
    {
        const std::string libraries =
            daeGeometry("g") + daeGeometry("raised", "1 10 3 4 10 3 1 10 -2") +
            "<library_controllers><controller id='m'><morph source='#g' method='NORMALIZED'>"
            "<source id='t'><IDREF_array>raised</IDREF_array></source>" +
            daeSource("w", "0.5", 1) +
            "<targets><input semantic='MORPH_TARGET' source='#t'/><input semantic='MORPH_WEIGHT' "
            "source='#w'/></targets>"
            "</morph></controller><controller id='k'><skin source='#m'>"
            "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 7 0 0 0 1</bind_shape_matrix>"
            "<source id='j'><Name_array>Bone</Name_array></source>" +
            daeSource("b", "1 0 0 -2 0 1 0 0 0 0 1 0 0 0 0 1", 16) + daeSource("w", "1", 1) +
            "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#b'/></joints>"
            "<vertex_weights><input semantic='JOINT' source='#j' offset='0'/><input semantic='WEIGHT' source='#w' "
            "offset='1'/>"
            "<vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>";
        const auto gate = [](const std::string &x) {
            return "<node name='Gate'><translate>0 500 0</translate><instance_controller url='#k'><skeleton>#j" + x +
                   "</skeleton></instance_controller></node><node id='j" + x + "' sid='Bone'><translate>" + x +
                   " 0 0</translate></node>";
        };
        const std::string file =
            daeFile(libraries, gate("10") + gate("20") + "<node><instance_controller url='#m'/></node>");
        QCOMPARE(placesIn(loadMade("posed.dae", file)), "9 6 5; 19 6 5; 1 6 -2");
        QCOMPARE(placesIn(loadMade("added.dae", withReplaced(file, "NORMALIZED", "RELATIVE"))),
                 "9.5 7 4; 19.5 7 4; 1.5 7 -3");
        QVERIFY(placesIn(loadMade("lost.dae", withReplaced(file, ">Bone<", ">Lost<")))
                    .contains("joint that is not in the scene"));
    }

    void daeTransformsAndInstances()
    {
        const std::string libraries =
            daeGeometry("g") + "<library_nodes><node id='n'><instance_geometry url='#g'/></node></library_nodes>";
        std::string nodes;
        for (const std::string transform :
             {"<translate>10 0 0</translate><rotate>0 1 0 90</rotate><scale>2 2 2</scale>",
              "<matrix>1 0 0 5 0 1 0 6 0 0 1 7 0 0 0 1</matrix>", "<lookat>10 0 0 0 0 0 0 1 0</lookat>"})
            nodes += "<node>" + transform + "<instance_node url='#n'/></node>";
        QCOMPARE(placesIn(loadMade("moved.dae", daeFile(libraries, nodes))), "6 4 -8; 6 8 5; 8 2 -4");
    }

    void whatIsNotReadIsNamed_data()
    {
        QTest::addColumn<std::string>("contents");
        QTest::addColumn<QString>("says");
        const auto row = [](const char *name, const std::string &contents, const char *says) {
            QTest::newRow(name) << contents << says;
        };
        row("surface.obj", objFixture() + "cstype bspline\ndeg 1 1\nsurf 0 1 0 1 1 2 3 1\nend\n",
            "line 8 has a free-form");
        row("call.obj", objFixture() + "call annex.obj\n", "annex.obj");
        row("unknown.obj", objFixture() + "box 1 2 3\nbox 4 5 6\n",
            "line 6 (and 1 more) has the unknown statement \"box\"");
        row("empty collider.obj", objFixture() + "o Fence-colonly\n", "\"Fence-colonly\" is named as a collider");
        const auto dae = [](const std::string &libraries, const std::string &inNode) {
            return daeFile(daeGeometry("g") + libraries,
                           "<node><instance_geometry url='#g'/></node><node name='Annex'>" + inNode + "</node>");
        };
        row("geometry.dae", dae("", "<instance_geometry url='annex.dae#g'/>"), "\"Annex\" refers to \"annex.dae#g\"");
        row("node.dae", dae("", "<instance_node url='annex.dae#n'/>"), "annex.dae#n");
        row("skew.dae", dae("", "<skew>45 0 1 0 1 0 0</skew>"), "<skew>");
        row("unit.dae", dae("", "<asset><unit meter='0.01'/></asset>"), "unit or an up axis of its own");
        row("brep.dae",
            dae("<library_geometries><geometry id='b'><brep/></geometry></library_geometries>",
                "<instance_geometry url='#b'/>"),
            "<brep>");
        row("primitive.dae", dae(daeGeometry("q", "0 0 0", "<quads/>"), "<instance_geometry url='#q'/>"), "<quads>");
        row("physics.dae", dae("<library_physics_models><shape/></library_physics_models>", ""), "collision shapes");
    }

    void whatIsNotReadIsNamed()
    {
        QFETCH(std::string, contents);
        QFETCH(QString, says);
        const QString found = placesIn(loadMade(QTest::currentDataTag(), contents));
        QVERIFY2(found.startsWith("1 2 -2; ") && found.contains(says) && !found.contains("cut short"),
                 qPrintable(found));
    }

    void objStatementsInAnyLayout()
    {
        QCOMPARE(
            placesIn(loadMade(
                "odd.obj",
                "# C:\\T\xFCr\\\rf 1/1 2/1 \\\r\n 3/1 # one\r  v\t+1,0 2 3 0.5 0.5 0.5 1\nv 4 2 3\nv 1 2 -2e0 1\n")),
            "1 2 -2");
        QVERIFY(placesIn(loadMade("word.obj", "v 1 2 3\nv 4 x 3\n")).contains("line 2: \"x\" is not a number"));
    }

    void namesAreUtf8AndNeverGuessed()
    {
        for (const auto &[written, read] : {std::pair("Große Tür #2", "Große Tür #2"), {"T\xFCr", "T\uFFFDr"}}) {
            const LevelResult result = loadMade("door.obj", withReplaced(objFixture(), "Deck", written));
            QVERIFY(result.level);
            QCOMPARE(result.level->mesh().objects.at(0).name, read);
        }
    }

    void aReadErrorIsNotTheEndOfTheFile()
    {
        // It opens as an ordinary file, and its first byte cannot be read.
        const std::filesystem::path failing = "/proc/self/mem";
        if (!std::filesystem::exists(failing))
            QSKIP("there is no file here that fails to be read");
        const Scratch scratch;
        scratch.write("deck.gltf", gltfFixture("deck.bin"));
        for (const char *link : {"deck.bin", "deck.obj"})
            std::filesystem::create_symlink(failing, scratch.path(link));
        for (const char *file : {"deck.gltf", "deck.obj"}) {
            const LevelResult result = loadLevel({.file = file}, scratch.path());
            QVERIFY2(result.error.cannotOpen && placesIn(result).contains("cannot be read"),
                     qPrintable(placesIn(result)));
        }
    }
};

JIBARM_TEST(import_formats, FormatsTest)
#include "FormatsTest.moc"
