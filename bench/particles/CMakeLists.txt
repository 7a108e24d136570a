add_library(sinew_bench_particles STATIC particle_benchmark.cpp)
sinew_configure_target(sinew_bench_particles)
target_include_directories(sinew_bench_particles PUBLIC ..)
target_link_libraries(sinew_bench_particles PUBLIC sinew::physics PRIVATE fmt::fmt)
