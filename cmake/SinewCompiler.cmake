# Compiler settings for every target of the project. None of them reaches a user's targets.

if(SINEW_SANITIZERS)
  add_compile_options(-fsanitize=${SINEW_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SINEW_SANITIZERS})
endif()

# Gives `target` the project's language level, warnings and floating-point rules.
function(sinew_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    COMPILE_WARNING_AS_ERROR ${SINEW_WARNINGS_AS_ERRORS}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
  else()
    # These follow CMAKE_CXX_FLAGS on the command line, so they also undo a parent project's -ffast-math.
    # Designated initialisers that leave fields at their defaults are the API's idiom, hence the one warning off.
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers)
    # GCC takes a source that a unity build includes for a header, and warns of its file-local types.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
      # Collecting its own garbage takes a tenth of GCC's time. This lets it gather 1 GiB first.
      target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=1048576)
    endif()
  endif()
endfunction()

# For a target that is mostly tables or glue: optimising it fully would cost more time than running it.
function(sinew_spare_optimiser target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Adds a program made of `SOURCES` that links `LIBRARIES`.
function(sinew_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${ARG_SOURCES})
  sinew_configure_target(${name})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
endfunction()
