#include "support/Check.h"
#include "support/Main.h"

#include <random>

using namespace jibarm;

class RotationTest : public QObject
{
    Q_OBJECT

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(m_random); }

    std::mt19937 m_random{1};

private slots:
    void anglesTurnTheAxesAsDocumented()
    {
        const Axes axes = axesOf({-90, 450, 180});
        COMPARE_NEAR(axes.forward, Vec3(0, 0, -1), 1e-14);
        COMPARE_NEAR(axes.right, Vec3(1, 0, 0), 1e-14);
        COMPARE_NEAR(axes.up, Vec3(0, -1, 0), 1e-14);
    }

    void wrappingIsExact()
    {
        for (const double angle : {-900.0, -540.0, -180.0, 180.0, 540.0})
            QVERIFY(wrapAngle(angle) == 180);
        for (int i = 0; i < 10'000; ++i) {
            const double angle = between(-1000, 1000);
            QVERIFY(wrapAngle(angle) == std::remainder(angle, 360.0));
        }
    }

    void axesComeBackThroughTheirAngles()
    {
        for (int i = 0; i < 10'000; ++i) {
            const double pitch = i % 3 ? between(-90, 90) : (i % 2 ? 90 : -90) + (i % 9 ? between(-1e-9, 1e-9) : 0);
            const Axes axes = axesOf({pitch, between(-180, 180), between(-180, 180)});
            const Axes back = axesOf(rotationOf(axes));
            COMPARE_NEAR(back.forward, axes.forward, 1e-12);
            COMPARE_NEAR(back.up, axes.up, 1e-12);
        }
    }
};

JIBARM_TEST(rotation, RotationTest)
#include "RotationTest.moc"
