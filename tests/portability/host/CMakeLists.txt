# A game's project, with Sinew as a subfolder and so with the same flags. `./run portability` builds it in many ways.
cmake_minimum_required(VERSION 3.25)
project(host CXX)

add_subdirectory(../../.. sinew)
add_executable(recorded_scenes recorded_scenes.cpp)
target_link_libraries(recorded_scenes PRIVATE sinew::scene)
