# A toolchain file for the editor and its libraries. Clang and lld build them much sooner than GCC does. The headers of
# MinGW are those that `libraries` unpacks, since Debian 12's are too old for Qt.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_SYSROOT $ENV{JIBARM_WINDOWS_LIBRARIES}/debian/usr)
set(CMAKE_FIND_ROOT_PATH $ENV{JIBARM_WINDOWS_LIBRARIES}/prefix ${CMAKE_SYSROOT}/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

set(CMAKE_C_COMPILER clang-$ENV{JIBARM_CLANG})
set(CMAKE_CXX_COMPILER clang++-$ENV{JIBARM_CLANG})
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
foreach(language C CXX)
    set(CMAKE_${language}_COMPILER_TARGET x86_64-w64-mingw32)
    # As GCC's C++ library was compiled.
    set(CMAKE_${language}_FLAGS_INIT -femulated-tls)
endforeach()
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld-$ENV{JIBARM_CLANG} -pthread -s")
endforeach()

set(QT_HOST_PATH ${CMAKE_SYSROOT} CACHE PATH "Where moc and rcc are")
set(QT_HOST_PATH_CMAKE_DIR ${CMAKE_SYSROOT}/lib/x86_64-linux-gnu/cmake CACHE PATH "Where their packages are")
set(CMAKE_PROJECT_Jibarm_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/HostHeaders.cmake)
