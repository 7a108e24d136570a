# The hashes that `./run portability` asks of every platform, from this build and a host with the wildest flags.
if(TARGET sinew_cli)
  add_executable(recorded_scenes host/recorded_scenes.cpp)
  target_link_libraries(recorded_scenes PRIVATE sinew::scene)
  set_target_properties(recorded_scenes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(NOT MSVC)
    target_compile_options(recorded_scenes PRIVATE -O1 -march=native -ffast-math)
    target_link_options(recorded_scenes PRIVATE -ffast-math)
  endif()
  sinew_add_python_test(portability.recorded_hashes
    scripts/portability.py $<TARGET_FILE:sinew_cli> --program $<TARGET_FILE:recorded_scenes>)
endif()
