#!/usr/bin/env bash
# What the scripts that package the engines' plug-ins share. They source it from the project's root.

project_version() { sed -n -E 's/^project\(Jibarm VERSION ([0-9.]+).*/\1/p' CMakeLists.txt; }

# Sets JIBARM_BUILD, unless it already names a finished build.
need_native_build() {
    [[ -z ${JIBARM_BUILD:-} ]] || return 0
    [[ -e build/release/build.ninja ]] || cmake --preset release --log-level=WARNING >/dev/null
    cmake --build --preset release --parallel "$(getconf _NPROCESSORS_ONLN)" --target jibarm jibarm_static >&2
    export JIBARM_BUILD=$PWD/build/release
}

# A package holds code from these Debian packages, whose licenses ask for their notices to go with it.
copy_notices() {
    local library
    for library in "${@:2}"; do
        install -D -m 644 "/usr/share/doc/$library/copyright" "$1/$library.txt"
    done
}
