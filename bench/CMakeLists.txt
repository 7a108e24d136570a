find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# Each subcommand is a library in a folder of its own; main.cpp holds only their options.
add_subdirectory(anim)
add_subdirectory(characters)
add_subdirectory(library)
add_subdirectory(particles)
add_subdirectory(physics)
add_subdirectory(spatial)

sinew_add_program(sinew-bench SOURCES main.cpp
  LIBRARIES sinew_bench_anim sinew_bench_characters sinew_bench_library sinew_bench_particles sinew_bench_physics
    sinew_bench_spatial sinew::core CLI11::CLI11 fmt::fmt)
sinew_spare_optimiser(sinew-bench)
