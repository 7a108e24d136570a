# libFuzzer is Clang's, but links with any compiler. Only the `fuzz` preset gives it the coverage of the code.
file(GLOB libfuzzer_folders /usr/lib/llvm-*/lib/clang/*/lib/linux)
find_library(SINEW_LIBFUZZER clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR} PATHS ${libfuzzer_folders})
if(NOT SINEW_LIBFUZZER)
  message(STATUS "sinew-fuzz: left out, since libFuzzer was not found")
  return()
endif()

sinew_add_program(sinew-fuzz SOURCES main.cpp readers.cpp snapshots.cpp try_out.cpp
  LIBRARIES sinew::scene sinew::import sinew::asset_internal ${SINEW_LIBFUZZER})
target_compile_definitions(sinew-fuzz PRIVATE SINEW_STORED_DIR="${PROJECT_SOURCE_DIR}/tests/formats/version_1")
sinew_spare_optimiser(sinew-fuzz)

foreach(reader compiled snapshot gltf bvh anim states ragdoll)
  add_test(NAME fuzz.${reader}
    COMMAND sinew-fuzz ${reader} ${CMAKE_CURRENT_BINARY_DIR}/${reader} -max_total_time=2 -timeout=60 -seed=1)
endforeach()
