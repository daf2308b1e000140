#pragma once

#include <QCoreApplication>

namespace jibarm::bench {

/// One fixture for all the benchmarks that ask for it. It is made at first use, and goes before the application does.
template <typename Fixture>
Fixture &shared()
{
    static Fixture *const fixture = [] {
        qAddPostRoutine([] { delete &shared<Fixture>(); });
        return new Fixture;
    }();
    return *fixture;
}

} // namespace jibarm::bench
