#pragma once

namespace jibarm::bench {

void addQueryBenchmarks();
void addUpdateBenchmarks();
void addGraphBenchmarks();
void addImportBenchmarks();
void addValidateBenchmarks();
void addAuditBenchmarks();
void addEnduranceBenchmarks();

/// The flag with which this program starts itself, to time Assimp in a process as fresh as the importer's.
inline constexpr const char *bareReadFlag = "--bare-read";
/// Prints the seconds that it took.
int readBare(const char *file);

} // namespace jibarm::bench
