#include "app/windows/Console.h"

#ifdef _WIN32
#include <windows.h>

#include <cstdlib>
#endif

namespace jibarm {

void prepareConsole()
{
#ifdef _WIN32
    // The console outlives us, and keeps its code page.
    static const UINT usualCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(usualCodePage); });
    for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        if (DWORD mode = 0; GetConsoleMode(GetStdHandle(stream), &mode))
            SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
#endif
}

void alertWithoutConsole([[maybe_unused]] const std::string &message)
{
#ifdef _WIN32
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN)
        MessageBoxA(nullptr, message.c_str(), "Jibarm", MB_ICONERROR);
#endif
}

} // namespace jibarm
