#include <QByteArray>

namespace {

// Jibarm's programs find the import program beside themselves, and the tests are built into other folders.
[[maybe_unused]] const bool importerIsNamed = qputenv("JIBARM_IMPORTER", JIBARM_IMPORTER);
// No test may lean on an earlier run, or leave anything in the user's folders.
[[maybe_unused]] const bool cacheIsOff = qputenv("JIBARM_CACHE", "off");

} // namespace
