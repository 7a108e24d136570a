add_library(sinew_bench_spatial STATIC spatial_benchmark.cpp workload.cpp)
sinew_configure_target(sinew_bench_spatial)
target_include_directories(sinew_bench_spatial PUBLIC ..)
target_link_libraries(sinew_bench_spatial PUBLIC sinew::spatial PRIVATE fmt::fmt)
