#include "world/import/Platform.h"

#if defined(_WIN32)
#include <windows.h>

#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#include <sys/resource.h>
#else
#include <fstream>
#include <unistd.h>
#endif

namespace jibarm {

std::filesystem::path runningProgram()
{
    std::error_code ignored;
#if defined(_WIN32)
    std::wstring path(32'768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), DWORD(path.size())));
    return std::filesystem::weakly_canonical(path, ignored);
#elif defined(__APPLE__)
    char path[4096] = {};
    std::uint32_t size = sizeof path;
    _NSGetExecutablePath(path, &size);
    return std::filesystem::weakly_canonical(path, ignored);
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

std::filesystem::path siblingProgram(const char *name)
{
    std::filesystem::path program = runningProgram().parent_path() / name;
#if defined(_WIN32)
    program += ".exe";
#endif
    return program;
}

std::uint64_t residentBytes()
{
#if defined(_WIN32)
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.WorkingSetSize;
#elif defined(__APPLE__)
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return std::uint64_t(usage.ru_maxrss);
#else
    // Here getrusage() would count what the parent had when it started this process.
    std::uint64_t reservedPages = 0;
    std::uint64_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> reservedPages >> residentPages;
    return residentPages * std::uint64_t(sysconf(_SC_PAGESIZE));
#endif
}

void makeStreamsBinary()
{
#if defined(_WIN32)
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
}

} // namespace jibarm
