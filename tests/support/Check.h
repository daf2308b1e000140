#pragma once

#include "runtime/math/Rotation.h"

#include <QString>
#include <QTest>

namespace jibarm::test {

/// Each is empty when the two are within the tolerance, and otherwise says how they differ.
QString mismatch(double actual, double expected, double tolerance);
QString mismatch(const Vec3 &actual, const Vec3 &expected, double tolerance);
QString mismatch(const Rotation &actual, const Rotation &expected, double tolerance);

} // namespace jibarm::test

#define COMPARE_NEAR(actual, expected, tolerance) \
    do { \
        const QString difference = jibarm::test::mismatch(actual, expected, tolerance); \
        QVERIFY2(difference.isEmpty(), qPrintable(QStringLiteral(#actual " is ") + difference)); \
    } while (false)
