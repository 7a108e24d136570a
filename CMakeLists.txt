cmake_minimum_required(VERSION 3.25)
project(sinew VERSION 0.1.0 DESCRIPTION "Skeletal animation and rigid-body physics for games" LANGUAGES C CXX)

option(SINEW_BUILD_IMPORT "Build the import module, which reads glTF" ${PROJECT_IS_TOP_LEVEL})
option(SINEW_BUILD_APPS "Build the command line, the viewer and the demo" ${SINEW_BUILD_IMPORT})
option(SINEW_BUILD_BENCH "Build sinew-bench" ${SINEW_BUILD_IMPORT})
option(SINEW_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SINEW_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
set(SINEW_SANITIZERS "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(SinewCompiler)
include(SinewModules)

find_package(Threads REQUIRED)
find_package(hwy 1.0.3 REQUIRED)

# The module graph. A module can include only the modules that it USES, and what they use.
sinew_add_module(core)
sinew_add_module(math)
sinew_add_module(anim USES core math)
sinew_add_module(geometry USES core math)
sinew_add_module(spatial USES geometry)
sinew_add_module(collision USES spatial)
sinew_add_module(physics USES collision)
sinew_add_module(asset USES anim spatial)
sinew_add_module(scene USES asset physics)

if(SINEW_BUILD_IMPORT)
  include(SinewImport)
  sinew_add_module(import USES asset EXCEPTIONS)
  target_link_libraries(sinew_import PRIVATE sinew_import_libraries)
endif()

if(SINEW_BUILD_APPS)
  add_subdirectory(apps/cli)
endif()

if(SINEW_BUILD_BENCH)
  add_subdirectory(bench)
endif()

if(SINEW_BUILD_TESTS)
  enable_testing()
  if(SINEW_BUILD_IMPORT)
    add_subdirectory(examples)
  endif()
  add_subdirectory(tests)
endif()
