find_package(nlohmann_json REQUIRED)
find_package(Jolt)
find_package(Bullet)

add_library(sinew_bench_physics STATIC physics_benchmark.cpp result_file.cpp scene_file.cpp sinew_engine.cpp
  sleep_benchmark.cpp rollback_benchmark.cpp busy_benchmark.cpp busy_scenes.cpp)
sinew_configure_target(sinew_bench_physics)
target_include_directories(sinew_bench_physics PRIVATE ..)
target_link_libraries(sinew_bench_physics PRIVATE sinew::physics fmt::fmt nlohmann_json::nlohmann_json)
if(NOT MSVC)
  # Not timed, and slow to optimise.
  set_source_files_properties(scene_file.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()

# Each peer's adapter is a library of its own, so that the peer's compiler flags reach no other file.
function(sinew_add_physics_peer name)
  add_library(sinew_bench_${name} STATIC ${name}_engine.cpp)
  sinew_configure_target(sinew_bench_${name})
  target_link_libraries(sinew_bench_${name} PRIVATE sinew::math ${ARGN})
  target_link_libraries(sinew_bench_physics PRIVATE sinew_bench_${name})
  string(TOUPPER ${name} upper_name)
  set_property(SOURCE physics_benchmark.cpp APPEND PROPERTY COMPILE_DEFINITIONS SINEW_BENCH_HAS_${upper_name})
endfunction()

if(Jolt_FOUND)
  sinew_add_physics_peer(jolt Jolt::Jolt)
  if(NOT MSVC)
    # Jolt is built without type information, so its adapter must be, and then no sanitizer can check an Engine's type.
    target_compile_options(sinew_bench_jolt PRIVATE -fno-rtti -fno-sanitize=vptr)
    target_compile_options(sinew_bench_physics PRIVATE -fno-sanitize=vptr)
  endif()
endif()

if(BULLET_FOUND)
  sinew_add_physics_peer(bullet ${BULLET_LIBRARIES})
  target_include_directories(sinew_bench_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
endif()
