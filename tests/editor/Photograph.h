#pragma once

#include "support/Files.h"

#include <QTest>
#include <QWidget>

namespace jibarm::test {

/// With JIBARM_UPDATE_DOCS set, retakes one of the manual's screenshots.
inline void photograph(QWidget &window, const std::string &name)
{
    if (!qEnvironmentVariableIsSet("JIBARM_UPDATE_DOCS"))
        return;
    // The viewport draws its smooth picture once it has been at rest.
    QTest::qWait(1000);
    QVERIFY(window.grab().save(sourcePath("docs/images/" + name + ".png").c_str()));
}

} // namespace jibarm::test
