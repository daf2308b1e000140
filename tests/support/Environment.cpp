#include <QByteArray>

namespace {

// Jibarm's programs find the import program beside themselves, and the tests are built into other folders.
[[maybe_unused]] const bool importerIsNamed = qputenv("JIBARM_IMPORTER", JIBARM_IMPORTER);

} // namespace
