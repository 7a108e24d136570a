find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# The first Python on the path is often a version manager's, which does not see the system's packages.
function(sinew_has_test_modules result python)
  execute_process(COMMAND ${python} -c "import jsonschema, Xlib" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(SINEW_TEST_PYTHON NAMES python3 python VALIDATOR sinew_has_test_modules
  DOC "A Python with jsonschema and Xlib")
if(SINEW_TEST_PYTHON AND NOT Python3_EXECUTABLE)
  set(Python3_EXECUTABLE ${SINEW_TEST_PYTHON})
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

set(SINEW_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "The test corpus and benchmark scenes, if present")

add_library(sinew_test_support INTERFACE)
target_include_directories(sinew_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sinew_test_support INTERFACE GTest::gmock GTest::gtest_main rapidcheck)
target_compile_definitions(sinew_test_support INTERFACE
  SINEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SINEW_SHARED_DIR="${SINEW_SHARED_DIR}")

# Adds the GoogleTest program NAME_tests from every .cpp file in the current folder.
function(sinew_add_test_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  sinew_add_program(${name}_tests SOURCES ${sources} LIBRARIES ${ARG_LIBRARIES} sinew_test_support)
  set_target_properties(${name}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
    UNITY_BUILD_BATCH_SIZE 12)
  if(NOT MSVC)
    target_compile_options(${name}_tests PRIVATE $<$<CONFIG:Release>:-Og>)  # Compiling is most of their cost.
  endif()
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

# Adds a test that runs Python with the given arguments in the project's root. Exit status 77 means skipped.
function(sinew_add_python_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
