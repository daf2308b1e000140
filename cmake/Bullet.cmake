# Bullet in double precision. Debian tells that build by a suffix, and CMake's own module finds the other one.
find_path(JIBARM_BULLET_HEADERS btBulletDynamicsCommon.h PATH_SUFFIXES bullet REQUIRED)
add_library(jibarm::bullet INTERFACE IMPORTED GLOBAL)
target_include_directories(jibarm::bullet INTERFACE ${JIBARM_BULLET_HEADERS})
target_compile_definitions(jibarm::bullet INTERFACE BT_USE_DOUBLE_PRECISION)
foreach(part BulletDynamics BulletCollision LinearMath)
    find_library(JIBARM_${part} NAMES ${part}-float64 ${part} REQUIRED)
    target_link_libraries(jibarm::bullet INTERFACE ${JIBARM_${part}})
endforeach()
