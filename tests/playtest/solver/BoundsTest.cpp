#include "playtest/Replay.h"

#include "runtime/framing/ScreenSpace.h"
#include "support/Main.h"

using namespace jibarm;
using namespace jibarm::test;

/// What zones keep out of the picture: the surface of water, and what lies beyond an arena.
class BoundsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlowTiltCrossesWaterOnce();
    void bobbingAndShakesDoNotFlicker();
    void aLowRoofKeepsTheViewUnderWater();
    void aPlanetsSeaIsRound();
    void thePictureStaysInItsBounds_data();
    void thePictureStaysInItsBounds();
    void aPictureWellInsideIsLeftAlone();
    void aViewThatZoomsToFitStartsAtRest();
};

namespace {

const std::string lake = project(R"("level": {"file": "floor.obj",
    "zones": {"lake": {"water": true, "position": [0, 0, 100], "size": [4000, 4000, 400]}}})");
constexpr double lakeTop = 300;

/// How often the side changes, or -1 if a frame is cut by the surface or names the wrong side.
template <typename Height>
int crossings(const Replay &replay, const Height &heightOf, double aspect = referenceAspect)
{
    int count = 0;
    for (size_t i = 0; i < replay.size(); ++i) {
        const bool isUnder = replay[i].report["underwater"];
        const Pyramid pyramid = nearPyramid(replay[i].view, aspect);
        for (const Vec3 &point : {pyramid.apex, pyramid.base[0], pyramid.base[1], pyramid.base[2], pyramid.base[3]}) {
            if ((heightOf(point) < 0) != isUnder)
                return -1;
        }
        count += i > 0 && replay[i - 1].report["underwater"] != isUnder;
    }
    return count;
}

double overLake(const Vec3 &point)
{
    return point.z - lakeTop;
}

std::string arena(const std::string &more = {})
{
    return project(R"("level": {"file": "floor.obj", "zones": {
        "fight": {"size": [9000, 9000, 9000], "confine": "arena", "confines": "picture"},
        "arena": {"position": [0, 0, 400], "size": [2400, 2000, 1000])" +
                   more + "}}}");
}

} // namespace

void BoundsTest::aSlowTiltCrossesWaterOnce()
{
    const std::string take = R"("duration": 16, "keys": [{"t": 0, "position": [0, 0, 300], "control": [-10, 0, 0]},
        {"t": 8, "control": [10, 0, 0]}, {"t": 16, "control": [-10, 0, 25]}])";
    for (const std::string lens : {"", R"(, "lens": {"fov": 120, "near": 30})"}) {
        for (const double aspect : {referenceAspect, 32.0 / 9}) {
            const std::string arm = R"("pivot": {"anchor": "center"}, "arm": {"offset": [-600, 0, 0]})";
            const Replay replay({lake, mode("m", arm + lens)}, take, {.aspect = aspect});
            QCOMPARE(crossings(replay, overLake, aspect), 2);
            QVERIFY(!lens.empty() || replay.largestMove() < 20);
            COMPARE_NEAR(replay.when(7.5).view.position, Replay({mode("m", arm)}, take).when(7.5).view.position, 1e-3);
        }
    }
}

void BoundsTest::bobbingAndShakesDoNotFlicker()
{
    std::string keys = R"("keys": [{"t": 0, "position": [0, 0, 305]})";
    for (int i = 1; i < 12; ++i)
        keys += R"(, {"t": )" + numberText(i * 0.4) + R"(, "position": [0, 0, )" + (i % 2 ? "288" : "312") + "]}";
    std::vector<std::string> assets{lake, mode("m", plainArm)};
    assets.push_back(assetText(
        "shake", "quake", R"("duration": 3, "channels": {"z": {"type": "wave", "amplitude": 40, "frequency": 5}})"));
    const Replay replay(assets, events(5, R"({"t": 1, "shake": "quake"})", keys + "]"));
    QCOMPARE(crossings(replay, overLake), 0);
    QVERIFY(replay.largestMove() > 3);
}

void BoundsTest::aLowRoofKeepsTheViewUnderWater()
{
    const std::shared_ptr<const Level> cave = Scene().box({-900, -900, lakeTop + 8}, {900, 900, 400}).level();
    const Replay replay({lake, mode("m", plainArm + R"(, "collision": {"maxHidden": 0, "type": "none"})")},
                        R"("duration": 6, "keys": [{"t": 0, "position": [-1000, 0, 303]},
                            {"t": 1, "position": [-1000, 0, 296]}, {"t": 6, "position": [500, 0, 296]}])",
                        {cave});
    QCOMPARE(crossings(replay, overLake), 1);
    QCOMPARE(clippedFrames(replay, *cave), 0);
}

void BoundsTest::aPlanetsSeaIsRound()
{
    const Replay replay({project(R"("level": {"file": "floor.obj",
                             "zones": {"sea": {"water": true, "shape": "sphere", "radius": 2000}}})"),
                         mode("m", plainArm)},
                        R"("duration": 8, "keys": [{"t": 0, "position": [0, 2100, 0], "up": [0, 1, 0]},
                            {"t": 8, "position": [0, 1800, 0]}])");
    QCOMPARE(crossings(replay, [](const Vec3 &point) { return glm::length(point) - 2000; }), 1);
}

void BoundsTest::thePictureStaysInItsBounds_data()
{
    QTest::addColumn<QString>("fields");
    QTest::addColumn<bool>("looksDown");
    const QString side = R"("look": {"source": "world"}, )";
    const QString above = R"("look": {"source": "world", "offset": [-60, 20, 0]}, )";
    for (const QString by : {"distance", "fov"}) {
        const QString aim =
            R"("aim": {"framing": "move", "at": "both", "fit": {"maxDistance": 5000, "by": ")" + by + "\"}}";
        QTest::addRow("side, by %s", qPrintable(by)) << side + aim << false;
        QTest::addRow("above, by %s", qPrintable(by)) << above + aim << true;
    }
    const QString flat = R"("lens": {"projection": "orthographic", "orthoWidth": 1500})";
    QTest::newRow("side, orthographic") << side + flat << false;
    QTest::newRow("above, orthographic") << above + flat << true;
}

void BoundsTest::thePictureStaysInItsBounds()
{
    QFETCH(QString, fields);
    QFETCH(bool, looksDown);
    const std::string take =
        events(8, R"({"t": 0, "weights": {"rival": 1}})",
               R"("keys": [{"t": 0, "position": [0, 0, 90]}, {"t": 3, "position": [0, 950, 90]}])") +
        R"(, "targets": {"rival": {"radius": 90, "keys": [{"t": 3, "position": [0, 700, 90]},
            {"t": 7, "position": [0, -950, 90]}]}})";
    for (const double aspect : {4.0 / 3, referenceAspect, 32.0 / 9}) {
        const Replay replay({arena(), mode("m", R"("pivot": {"anchor": "center"}, "arm": {"offset": [-900, 0, 0]}, )" +
                                                    fields.toStdString())},
                            take, {.aspect = aspect});
        double nearest = HUGE_VAL;
        for (const PlayedFrame &frame : replay) {
            const ScreenSpace space(frame.view, aspect);
            const Axes axes = axesOf(frame.view.rotation);
            const int depth = looksDown ? 2 : 0;
            for (const Vec2 &corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
                const Vec3 start = frame.view.position + axes.toWorld(Vec3(0, corner * space.halfSizeAt(0)));
                const Vec3 ray = frame.view.position + axes.toWorld(Vec3(1, corner * space.halfSizeAt(1))) - start;
                const Vec3 seen = start + ray * ((frame.subject - start)[depth] / ray[depth]);
                const Vec3 room = Vec3(1200, 1000, 500) - glm::abs(seen - Vec3(0, 0, 400));
                QVERIFY2(std::min({room.x, room.y, room.z}) > -0.01, qPrintable(QString::number(frame.t)));
                nearest = std::min(nearest, room.y);
            }
            const Vec2 subject = glm::abs(space.project(axes.toLocal(frame.subject - frame.view.position)));
            QVERIFY(looksDown || std::max(subject.x, subject.y) < 1);
        }
        COMPARE_NEAR(nearest, 0, 1);
        QVERIFY2(replay.largestMove() < 30, qPrintable(QString::number(replay.largestMove())));
    }
}

void BoundsTest::aPictureWellInsideIsLeftAlone()
{
    const std::string side = mode("m", plainArm + R"(, "look": {"source": "world"})");
    const std::string take = events(1, "", R"("keys": [{"t": 0, "position": [0, 200, 400]}])");
    for (const std::string shape : {"", R"(, "shape": "sphere", "radius": 900)"})
        QVERIFY(Replay({arena(shape), side}, take).back().view == Replay({side}, take).back().view);
}

void BoundsTest::aViewThatZoomsToFitStartsAtRest()
{
    const Replay replay({mode("m", plainArm + R"(, "look": {"source": "world"}, "lens": {"fov": 50},
                             "aim": {"framing": "move", "at": "both", "fit": {"by": "fov"}})")},
                        events(1, R"({"t": 0, "weights": {"rival": 1}})") +
                            R"(, "targets": {"rival": {"radius": 90, "keys": [{"t": 0, "position": [0, 400, 90]}]}})");
    COMPARE_NEAR(replay.largestMove(), 0, 1e-6);
}

JIBARM_TEST(bounds, BoundsTest)
#include "BoundsTest.moc"
