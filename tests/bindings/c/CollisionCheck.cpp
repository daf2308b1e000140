#include "CApiTest.h"
#include "Game.h"

#include <QRegularExpression>
#include <QTest>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// A game in meters, with a sheet for a floor and a ball for a character, and one fault of the usual kinds.
struct FaultyPhysics
{
    static constexpr uint64_t floor = 1;
    static constexpr uint64_t body = 2;

    QString fault;

    bool counts(uint64_t object, const jibarm_filter &filter) const
    {
        const bool skips = fault != "skips nothing" && (fault != "skips only the first" || object == body);
        const bool isSkipped = skips && std::count(filter.skipped, filter.skipped + filter.skipped_count, object) > 0;
        return !isSkipped && (fault == "no filter" || (object == floor ? filter.world : filter.characters));
    }

    static jibarm_bool sweep(void *user, const jibarm_sweep *path, const jibarm_filter *filter, jibarm_hit *hit)
    {
        const FaultyPhysics &game = *static_cast<FaultyPhysics *>(user);
        const QString &fault = game.fault;
        if ((fault == "no rays" && path->radius == 0) || fault == "wrong layer")
            return 0;
        const double radius = path->radius * (fault == "radius in cm" ? 0.01 : fault == "diameter" ? 2 : 1);
        const Vec3 from = toVec3(path->from);
        const Vec3 way = toVec3(path->to) - from;
        constexpr int steps = 20000;
        for (int step = 0; step <= steps; ++step) {
            const Vec3 at = from + way * (double(step) / steps);
            const double side = from.y < 0 ? -1 : 1;
            const bool hitsFloor = at.y * side <= radius && (side > 0 || fault != "one-sided");
            const bool hitsBody = glm::distance(at, Vec3(0, 0.9, 0)) < 0.4 + radius;
            const uint64_t object = hitsBody && game.counts(body, *filter)     ? body
                                    : hitsFloor && game.counts(floor, *filter) ? floor
                                                                               : 0;
            if (object == 0)
                continue;
            if (step == 0 && fault == "misses its start")
                return 0;
            hit->object = object;
            hit->kind = object == body ? JIBARM_OBJECT_CHARACTER : JIBARM_OBJECT_WORLD;
            hit->fraction = double(step) / steps * (fault == "distance" ? glm::length(way) : 1);
            hit->normal.y = fault == "no normal" ? 0 : fault == "inward normal" ? -side : side;
            return 1;
        }
        return 0;
    }
};

} // namespace

void CApiTest::namesEachFaultOfCollision_data()
{
    QTest::addColumn<QString>("expected");
    QTest::newRow("right") << "";
    QTest::newRow("no callback") << "error none";
    QTest::newRow("wrong layer") << "error no-floor";
    QTest::newRow("wrong space") << "error units";
    QTest::newRow("feet") << "error units";
    QTest::newRow("distance") << "error units";
    QTest::newRow("radius in cm") << "error units";
    QTest::newRow("diameter") << "error units";
    QTest::newRow("no rays") << "error rays";
    QTest::newRow("skips nothing") << "error skipped";
    QTest::newRow("skips only the first") << "error skipped";
    QTest::newRow("no object") << "error own-body";
    QTest::newRow("inward normal") << "error normal";
    QTest::newRow("blind overlap") << "error overlap";
    QTest::newRow("no normal") << "warning normal";
    QTest::newRow("no filter") << "warning filter";
    QTest::newRow("misses its start") << "warning starts-inside";
    QTest::newRow("one-sided") << "warning back-faces";
    QTest::newRow("in the air") << "warning no-floor";
}

void CApiTest::namesEachFaultOfCollision()
{
    QFETCH(QString, expected);
    FaultyPhysics physics{QTest::currentDataTag()};
    const QString &fault = physics.fault;
    Game game(exported({mode("m")}), {JIBARM_SPACE_GODOT});
    game.subject.object = fault == "no object" ? 0 : FaultyPhysics::body;
    game.subject.position.y = fault == "feet" ? 0.01 : fault == "in the air" ? 20 : 0.9;
    game.subject.on_ground = fault != "in the air";
    // As if the game had given centimeters to a camera that takes meters.
    game.subject.half_height = fault == "wrong space" ? 90 : 0;
    VERIFY_OK(jibarm_camera_set_subject(game, &game.subject));
    const jibarm_overlap_callback blind = [](void *, const jibarm_pyramid *, const jibarm_filter *, jibarm_hit *) {
        return 0;
    };
    if (fault != "no callback")
        must(jibarm_camera_set_collision(game, FaultyPhysics::sweep, fault == "blind overlap" ? blind : nullptr,
                                         &physics));

    const char *report = nullptr;
    VERIFY_OK(jibarm_camera_check_collision(game, &report));
    const QString found = QString(report).replace(QRegularExpression(R"((\w+): .*; .* \[(.*)\]\n)"), "\\1 \\2");
    QVERIFY2(found == expected, report);

    VERIFY_OK(jibarm_camera_clear_subject(game));
    QCOMPARE(jibarm_camera_check_collision(game, &report), JIBARM_ERROR_STATE);
}
