#include "support/Main.h"
#include "world/MadeFiles.h"

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// One letter an object: solid, ignored, collision only, left out, or a coarser level of detail.
QString lettersOf(const LevelResult &result)
{
    if (!result.level)
        return QString::fromStdString(result.error.message);
    QString letters;
    for (const LevelObject &object : result.level->mesh().objects)
        letters += object.role == ObjectRole::CoarserDetail ? 'd'
                   : object.isLeftOut()                     ? '-'
                                                            : "si?c?"[int(object.mark)];
    return letters;
}

/// `names` are parted by commas, and a ">" before one makes it a child of the last that has none.
LevelResult loadNamed(const QString &format, const QString &names, const std::vector<MarkRule> &marks = {})
{
    std::string obj;
    std::string dae;
    MadeGltf gltf;
    MadeFbx fbx;
    int fbxParent = 0;
    std::size_t gltfParent = 0;
    int x = 0;
    for (const QString &written : names.split(',')) {
        const bool isChild = written.startsWith('>');
        const std::string name = written.mid(isChild ? 1 : 0).toStdString();
        obj += "o " + name + "\nv " + std::to_string(x += 10) + " 0 0\nv 0 5 0\nv 0 0 5\nf -1 -2 -3\n";
        const std::string node = "<node name='" + name + "'><instance_geometry url='#g'/></node>";
        dae.insert(dae.size() - (isChild ? 7 : 0), node);
        const int model = fbx.model(isChild ? fbxParent : 0, name, "Mesh", x, "RotationPivot");
        fbx.geometry(model);
        const std::size_t index = gltf.json["nodes"].size();
        gltf.json["nodes"].push_back({{"name", name}, {"mesh", 0}});
        if (isChild)
            gltf.json["nodes"][gltfParent]["children"].push_back(index);
        fbxParent = isChild ? fbxParent : model;
        gltfParent = isChild ? gltfParent : index;
    }
    if (format == "fbx")
        return fbx.load();
    return loadMade("named." + format.toStdString(),
                    format == "obj"   ? obj
                    : format == "dae" ? daeFile(daeGeometry("g"), dae)
                                      : gltf.json.dump(),
                    marks);
}

} // namespace

class RolesTest : public QObject
{
    Q_OBJECT

private slots:
    void namesGiveRoles_data()
    {
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("letters");
        const auto row = [](const char *names, const char *letters) { QTest::newRow(names) << names << letters; };
        row("A-col,A-convcol,A-occ,A-rigid,A-colonly,A-convcolonly,A-noimp,A-navmesh,A-occonly", "sssscc---");
        row("A_COLONLY,A$colonly here,A-NoImp.001,A-navmesh_002,Big wall-noimp 2", "cc---");
        row("Acolonly,A-noimport,A-noimp-b,navmesh,Duct_UCX_1", "sssss");
        row("Wall,UCX_Wall_01,UBX_Wall,USP_Wall,UCP_Wall,set:UCX_Wall", "sccccc");
        row("A-noimp,>B,>C-colonly,D-occonly,>E,F-navmesh,>G,H-colonly,>I", "------scs");
        row("A_LOD1,A_LOD0,A_lod2,B_LOD1,C_LOD10,C_LOD2", "dsdsds");
        row("A,A_LOD1,A_LOD0.001,A_LOD1.001,A_LOD1.002,LOD0,LOD1,FLOD0,FLOD1", "sdsdssdss");
        row("A_LOD0,>B,A_LOD1,>C,>UCX_A,D,>A_LOD2,E,>E_LOD1", "ssddcsssd");
    }

    void namesGiveRoles()
    {
        QFETCH(QString, names);
        QFETCH(QString, letters);
        for (const QString format : {"obj", "gltf", "dae", "fbx"}) {
            if (format != "obj" || !names.contains('>'))
                QCOMPARE(format + lettersOf(loadNamed(format, names)), format + letters);
        }
    }

    void partsOfAnObjectShareItsRole()
    {
        const std::string face = "\nv 9 0 0\nv 0 5 0\nv 0 0 5\nf -1 -2 -3\n";
        QCOMPARE(lettersOf(loadMade("parts.obj", "o UCX_A\ng brick" + face + "o B\ng brick" + face)), "cs");
        MadeGltf gltf;
        gltf.json["meshes"][0]["name"] = "Cube";
        gltf.json["nodes"] = {{{"name", "A-colonly"}, {"children", {1}}}, {{"mesh", 0}}};
        QCOMPARE(lettersOf(gltf.load("{}")), "c");
    }

    void theProjectsMarksWin()
    {
        const QString names = "A_LOD0,A_LOD1,UCX_A,B-noimp,C-navmesh";
        const LevelResult plain = loadNamed("obj", names);
        QCOMPARE(lettersOf(plain), "sdc--");
        QCOMPARE(plain.level->mesh().placedTriangles, 2U);
        QCOMPARE(plain.level->mesh().max.y, 30);
        const Vec3 beforeSketch(0.1, 35, 0.1);
        QVERIFY(!plain.level->cameraCollision().sweep(beforeSketch, {0.1, 45, 0.1}, 0, {}));

        const LevelResult own = loadNamed("obj", names, {{"*A*", ObjectMark::Ignored}, {"UCX_A"}, {"B-*"}});
        QCOMPARE(lettersOf(own), "idss-");
        QCOMPARE(own.level->mesh().max.y, 40);
        QVERIFY(own.level->cameraCollision().sweep(beforeSketch, {0.1, 45, 0.1}, 0, {}));

        QVERIFY(lettersOf(loadNamed("obj", "A-noimp")).startsWith("every object is left out"));
        QCOMPARE(lettersOf(loadNamed("obj", "A-noimp", {{"A-noimp"}})), "s");
    }

    void anFbxLodGroupNeedsNoNames()
    {
        MadeFbx fbx;
        for (const char *kind : {"LodGroup", "Null"}) {
            const int group = fbx.model(0, "Gate", kind);
            fbx.geometry(fbx.model(group, "High"));
            fbx.geometry(fbx.model(fbx.model(group, "Low", "Null"), "Box"));
        }
        const int group = fbx.model(0, "Gate", "Null");
        fbx.add(group, "NodeAttribute", "", "LodGroup");
        fbx.geometry(fbx.model(group, "Box_LOD1"));
        fbx.geometry(fbx.model(group, "Arch_LOD0"));
        QCOMPARE(lettersOf(fbx.load()), "sdssds");
    }

    void msftLodKeepsTheFinest()
    {
        MadeGltf gltf;
        gltf.json["nodes"] = {
            {{"mesh", 0}, {"extensions", {{"MSFT_lod", {{"ids", {1, 2}}}}}}}, {{"mesh", 0}}, {{"mesh", 0}}};
        gltf.json["scenes"][0]["nodes"] = {0, 1};
        QCOMPARE(lettersOf(gltf.load("{}")), "sd");
        QCOMPARE(placesIn(gltf.load("{}")), "1 2 -2");
    }
};

JIBARM_TEST(import_roles, RolesTest)
#include "RolesTest.moc"
