# Tests of the project's own rules, and of its assets and scripts.

sinew_add_python_test(assets.mannequin -m unittest discover -s assets/tests)

get_property(modules GLOBAL PROPERTY SINEW_MODULES)

# Every public header compiles alone, as a user sees it, and brings in no Highway. A failure stops the build.
foreach(module IN LISTS modules)
  set(include_dir ${PROJECT_SOURCE_DIR}/include)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/sinew/${module}/*.hpp)
  set(sources "")
  foreach(header IN LISTS headers)
    configure_file(lone_header.cpp.in ${header}.cpp @ONLY)
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
  endforeach()
  if(sources)
    add_library(${module}_lone_headers OBJECT ${sources})
    sinew_configure_target(${module}_lone_headers)
    target_link_libraries(${module}_lone_headers PRIVATE sinew::${module})
    set_target_properties(${module}_lone_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endforeach()

# All modules share one namespace, so their headers must also compile together, internal ones too.
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
  ${PROJECT_SOURCE_DIR}/include/*.hpp)
file(GLOB_RECURSE internal_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*.hpp)
list(FILTER internal_headers EXCLUDE REGEX "^import/|-inl\\.hpp$")
if(NOT SINEW_BUILD_IMPORT)
  list(FILTER public_headers EXCLUDE REGEX "^sinew/import/")
endif()
if(NOT SINEW_BUILD_LUA)
  list(FILTER public_headers EXCLUDE REGEX "^sinew/lua/")
  list(FILTER internal_headers EXCLUDE REGEX "^lua/")
endif()
string(JOIN "\"\n#include \"" includes ${public_headers} ${internal_headers})
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "#include \"${includes}\"\n")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
sinew_configure_target(all_headers)
# A lower module's names may shadow a higher one's, which it never meets elsewhere.
target_compile_options(all_headers PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wno-shadow>)
foreach(module IN LISTS modules)
  target_link_libraries(all_headers PRIVATE sinew::${module} sinew::${module}_internal)
endforeach()
set_target_properties(all_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# The rest read ELF files and call the compiler as GCC is called.
if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  return()
endif()

# Optimisation hides a shared inline function by inlining it. The debug preset checks every module without it.
get_target_property(math_sources sinew_math SOURCES)
list(FILTER math_sources INCLUDE REGEX "\\.cpp$")
add_library(math_unoptimised STATIC ${math_sources})
sinew_configure_target(math_unoptimised)
target_compile_options(math_unoptimised PRIVATE -O0)
target_link_libraries(math_unoptimised PRIVATE sinew::math sinew::math_internal)
set_target_properties(math_unoptimised PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# What the Python tests need to know about this build; see build_facts.py.
set(facts "cmake\t${CMAKE_COMMAND}\ngenerator\t${CMAKE_GENERATOR}\ncompiler\t${CMAKE_CXX_COMPILER}\n")
string(APPEND facts "objdump\t${CMAKE_OBJDUMP}\nlibrary unoptimised\t$<TARGET_FILE:math_unoptimised>\n")
foreach(module IN LISTS modules)
  string(APPEND facts "library ${module}\t$<TARGET_FILE:sinew_${module}>\n")
  string(APPEND facts "includes ${module}\t$<TARGET_PROPERTY:sinew_${module},INCLUDE_DIRECTORIES>\n")
endforeach()
set(facts_file ${CMAKE_CURRENT_BINARY_DIR}/facts-$<CONFIG>.tsv)
file(GENERATE OUTPUT ${facts_file} CONTENT "${facts}")

foreach(subject module_walls same_bits tidy run)
  sinew_add_python_test(project.${subject} tests/project/test_${subject}.py)
  set_tests_properties(project.${subject} PROPERTIES ENVIRONMENT SINEW_BUILD_FACTS=${facts_file})
endforeach()
