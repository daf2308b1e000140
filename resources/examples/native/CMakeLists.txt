cmake_minimum_required(VERSION 3.18)
project(JibarmExample C)

find_package(jibarm REQUIRED)
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(game game.c)
set_target_properties(game PROPERTIES C_STANDARD 99)
target_link_libraries(game PRIVATE jibarm::runtime SDL2::SDL2 OpenGL::GL)
