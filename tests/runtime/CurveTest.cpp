#include "runtime/curves/Curve.h"
#include "support/Check.h"
#include "support/Main.h"

#include <rapidcheck.h>

using namespace jibarm;

class CurveTest : public QObject
{
    Q_OBJECT

private slots:
    void degenerateCurvesAreConstant()
    {
        QCOMPARE(Curve{.fallback = 3}.evaluate(9), 3.0);
        const Curve one{.keys = {{1, 7}}, .before = Extrapolation::Cycle, .after = Extrapolation::Linear};
        for (const double t : {-5.0, 1.0, 1e300, std::nan("")})
            QCOMPARE(one.evaluate(t), 7.0);
    }

    void refreshSortsAndSetsAutoSlopes()
    {
        Curve curve{{{2, 10}, {0, 0}, {1, 1}}};
        curve.refresh();
        QCOMPARE(curve.keys[1].t, 1.0);
        QCOMPARE(curve.keys[1].leave, 5.0);
        QCOMPARE(curve.keys[2].arrive, 0.0);
    }

    void foldedSegmentTakesItsLastBranch()
    {
        // Handles twice as long as the segment cross t = 0.5 three times, at u = 0.5 and 0.5 ± sqrt(3/20).
        const Curve curve{{{.t = 0, .v = 0, .leaveWeight = 2}, {.t = 1, .v = 1, .arriveWeight = 2}}};
        const double u = 0.5 + std::sqrt(3.0 / 20);
        COMPARE_NEAR(curve.evaluate(0.5), u * u * (3 - 2 * u), 1e-9);
    }

    void passesThroughEveryKeyAndCycles()
    {
        QVERIFY(rc::check([] {
            Curve curve{.before = Extrapolation::CycleOffset, .after = Extrapolation::CycleOffset};
            for (int t = *rc::gen::inRange(2, 9); t > 0; --t)
                curve.keys.push_back({10.0 * t, double(*rc::gen::inRange(-500, 500))});
            curve.refresh();
            const Vec2 cycle(curve.keys.back().t - curve.keys.front().t, curve.keys.back().v - curve.keys.front().v);
            const int cycles = *rc::gen::inRange(-4, 5);
            for (const CurveKey &key : curve.keys) {
                RC_ASSERT(curve.evaluate(key.t) == key.v);
                RC_ASSERT(std::abs(curve.evaluate(key.t + cycles * cycle.x) - key.v - cycles * cycle.y) < 1e-9);
            }
        }));
    }
};

JIBARM_TEST(curve, CurveTest)
#include "CurveTest.moc"
