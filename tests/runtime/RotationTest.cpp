#include "runtime/math/Sines.h"
#include "support/Check.h"

#include <random>

using namespace jibarm;

class RotationTest : public QObject
{
    Q_OBJECT

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(m_random); }

    std::mt19937 m_random{1};

private slots:
    void sinesAreAsExactAsTheStandardLibrarys()
    {
        for (int i = 0; i < 200'000; ++i) {
            const double scale = std::pow(10, i % 4 ? 3 : between(-20, 30));
            const double angle = between(-1, 1) * scale;
            const long double exact = std::remainder(angle, 360.0) * (std::numbers::pi_v<long double> / 180);
            const Sines sines = sinesOf(angle);
            QVERIFY(std::abs(sines.sin - std::sin(exact)) < 3e-16 && std::abs(sines.cos - std::cos(exact)) < 3e-16);
        }
        QVERIFY(std::isnan(sinesOf(NAN).sin) && std::isnan(sinesOf(HUGE_VAL).cos));
    }

    void rightAnglesAreExact()
    {
        const Axes axes = axesOf({-90, 450, 180});
        QVERIFY(axes.forward == Vec3(0, 0, -1) && axes.right == Vec3(1, 0, 0) && axes.up == Vec3(0, -1, 0));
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
            COMPARE_NEAR(axesAlong(axes.forward * 70.0).up, axesOf(headingOf(axes.forward)).up, 1e-12);
        }
    }
};

QTEST_APPLESS_MAIN(RotationTest)
#include "RotationTest.moc"
