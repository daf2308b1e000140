# A toolchain file for clang with a WASI sysroot. Debian's is /usr, and knows the target by its older name.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_CXX_COMPILER clang++-$ENV{JIBARM_CLANG} CACHE FILEPATH "A clang that can link WebAssembly")
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_FLAGS_INIT -Wno-deprecated)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
