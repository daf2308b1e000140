#include "support/Check.h"

namespace jibarm::test {

namespace {

QString text(const Vec3 &v)
{
    return QString::asprintf("(%.9g, %.9g, %.9g)", v.x, v.y, v.z);
}

} // namespace

QString mismatch(double actual, double expected, double tolerance)
{
    return std::abs(actual - expected) <= tolerance ? QString() : QString::asprintf("%.9g, not %.9g", actual, expected);
}

QString mismatch(const Vec3 &actual, const Vec3 &expected, double tolerance)
{
    return glm::distance(actual, expected) <= tolerance ? QString() : text(actual) + ", not " + text(expected);
}

QString mismatch(const Rotation &actual, const Rotation &expected, double tolerance)
{
    const Rotation nearest = expected + wrapped(actual - expected);
    return mismatch(Vec3(nearest.pitch, nearest.yaw, nearest.roll), Vec3(expected.pitch, expected.yaw, expected.roll),
                    tolerance);
}

} // namespace jibarm::test
