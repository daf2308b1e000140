# The check compiles this against an installed copy. The target only tells clang-tidy how.
add_library(own_json OBJECT EXCLUDE_FROM_ALL OwnJson.cpp)
target_link_libraries(own_json PRIVATE jibarm::runtime)

if(JIBARM_SANITIZE OR NOT JIBARM_INSTALL OR NOT JIBARM_BUILD_EDITOR OR NOT EXISTS /etc/debian_version)
    return()
endif()

foreach(check deb install source)
    add_test(NAME package_${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/../check ${check} ${PROJECT_BINARY_DIR})
    set_tests_properties(package_${check} PROPERTIES
        TIMEOUT 900 COST 60 ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
endforeach()
