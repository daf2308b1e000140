#pragma once

#include <QObject>

#include <memory>

namespace jibarm::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char *name, TestFactory make);

} // namespace jibarm::test

/// Makes the class a test of its program. CMake reads these lines too, and gives ctest the same name.
#define JIBARM_TEST(name, Class) \
    static const bool name##IsRegistered = \
        jibarm::test::registerTest(#name, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
