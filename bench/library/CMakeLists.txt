add_library(sinew_bench_library STATIC library_benchmark.cpp loading_benchmark.cpp)
sinew_configure_target(sinew_bench_library)
target_include_directories(sinew_bench_library PUBLIC ..)
target_link_libraries(sinew_bench_library PRIVATE sinew::import sinew::scene fmt::fmt)
