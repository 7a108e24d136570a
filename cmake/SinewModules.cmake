# Modules, and the walls between them.
#
# Neither include/ nor src/ is on any include path. Each module gets two folders of forwarding headers in the build
# tree, and a target sees only the folders of the modules that it links, so a forbidden #include does not compile.
# One that goes round by a relative or absolute path fails the build too.
#
#   sinew::NAME           "sinew/NAME/x.hpp"  from include/sinew/NAME/  for everyone
#   sinew::NAME_internal  "NAME/x.hpp"        from src/NAME/            for the modules above it, and for tests

function(_sinew_forward_headers from to)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${from} ${from}/*.hpp)
  file(GLOB_RECURSE stale RELATIVE ${to} ${to}/*.hpp)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${to}/${header} CONTENT "#include \"${from}/${header}\"\n")
    list(REMOVE_ITEM stale ${header})
  endforeach()
  foreach(header IN LISTS stale)
    file(REMOVE ${to}/${header})
  endforeach()
endfunction()

function(_sinew_refuse_includes_by_path name)
  set(folders ${PROJECT_SOURCE_DIR}/include/sinew/${name} ${PROJECT_SOURCE_DIR}/src/${name})
  list(TRANSFORM folders APPEND /*.?pp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SinewCheckIncludes.cmake)
  set(stamp ${PROJECT_BINARY_DIR}/modules/${name}/includes.checked)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} "-DFOLDERS=${folders}" -DSTAMP=${stamp} -P ${script}
    DEPENDS ${files} ${script} COMMENT "Checking the includes of ${name}" VERBATIM)
  target_sources(sinew_${name} PRIVATE ${stamp})
endfunction()

# A source that Highway compiles once for each vector target cannot share a unit with others. Nor can the sanitizers
# check all of it in reasonable time: its registers' scopes and types are left out, and its memory accesses stay in.
function(sinew_set_kernels_apart)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} dispatch REGEX "^#include <hwy/foreach_target.h>")
    if(dispatch)
      set_property(SOURCE ${source} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
      if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
        # Highway's NEON target. GCC does not give it to the implicit constructors of structs of vectors.
        set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -march=armv8-a+crypto)
      endif()
      if(SINEW_SANITIZERS MATCHES fuzzer)
        # Clang 14 takes many minutes to optimise one under the sanitizers.
        set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -O0 -fno-sanitize=fuzzer-no-link)
      endif()
      if(SINEW_SANITIZERS MATCHES "address|undefined")
        set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS
          -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
      endif()
    endif()
  endforeach()
endfunction()

# Adds the module `name` from src/NAME/. Only a module that asks for EXCEPTIONS can throw.
function(sinew_add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "EXCEPTIONS" "" "USES")
  set(target sinew_${name})
  set(source_dir ${PROJECT_SOURCE_DIR}/src/${name})
  set(public_dir ${PROJECT_BINARY_DIR}/modules/${name}/public)
  set(internal_dir ${PROJECT_BINARY_DIR}/modules/${name}/internal)
  _sinew_forward_headers(${PROJECT_SOURCE_DIR}/include/sinew/${name} ${public_dir}/sinew/${name})
  _sinew_forward_headers(${source_dir} ${internal_dir}/${name})

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${source_dir}/*.cpp)
  add_library(${target} ${sources})
  add_library(sinew::${name} ALIAS ${target})
  sinew_configure_target(${target})
  sinew_set_kernels_apart(${sources})
  _sinew_refuse_includes_by_path(${name})
  set_target_properties(${target} PROPERTIES
    LINKER_LANGUAGE CXX POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON WINDOWS_EXPORT_ALL_SYMBOLS ON
    EXPORT_NAME ${name} SINEW_USES "${ARG_USES}")
  # source_dir lets Highway include a kernel's file again, by its own name, for each vector target.
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${public_dir}> PRIVATE ${source_dir})

  add_library(${target}_internal INTERFACE)
  add_library(sinew::${name}_internal ALIAS ${target}_internal)
  target_include_directories(${target}_internal INTERFACE ${internal_dir})
  target_link_libraries(${target}_internal INTERFACE hwy::hwy Threads::Threads)
  # Vectors live in structs, which the sizeless vectors of SVE and RVV cannot; SSSE3 alone is too old to matter.
  set(omitted SSSE3 AVX3_DL SVE SVE2 SVE_256 SVE2_128 RVV ${SINEW_OMITTED_TARGETS})
  list(JOIN omitted "|HWY_" omitted)
  target_compile_definitions(${target}_internal INTERFACE SINEW_INSIDE_LIBRARY HWY_COMPILE_ALL_ATTAINABLE
    "HWY_DISABLED_TARGETS=(HWY_${omitted})")
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${target}_internal> hwy::hwy Threads::Threads)

  foreach(used IN LISTS ARG_USES)
    target_link_libraries(${target} PUBLIC sinew::${used})
    target_link_libraries(${target}_internal INTERFACE sinew::${used}_internal)
  endforeach()

  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition -Wdouble-promotion)
    if(NOT ARG_EXCEPTIONS)
      target_compile_options(${target} PRIVATE -fno-exceptions)
    endif()
  endif()
  set_property(GLOBAL APPEND PROPERTY SINEW_MODULES ${name})
endfunction()
