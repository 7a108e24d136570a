find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ozz QUIET)

add_library(sinew_bench_anim STATIC anim_benchmark.cpp clip_error.cpp exact_pose.cpp model.cpp scaling_benchmark.cpp
  sinew_animator.cpp skinning_benchmark.cpp workload.cpp)
sinew_configure_target(sinew_bench_anim)
target_include_directories(sinew_bench_anim PUBLIC ..)
target_link_libraries(sinew_bench_anim PUBLIC sinew::import glm::glm PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

if(ozz_FOUND)
  message(STATUS "sinew-bench: comparing with the ozz in ${ozz_INCLUDE_DIR}")
  target_sources(sinew_bench_anim PRIVATE ozz_animator.cpp ozz_assets.cpp ozz_skinner.cpp)
  target_link_libraries(sinew_bench_anim PRIVATE ozz::ozz)
  target_compile_definitions(sinew_bench_anim PRIVATE SINEW_BENCH_HAS_OZZ)

  # ozz chooses its instructions at compile time, and its matrix product is inline.
  include(CheckCXXSourceRuns)
  check_cxx_source_runs("int main() { return !(__builtin_cpu_supports(\"avx2\") && __builtin_cpu_supports(\"fma\")); }"
    SINEW_HOST_HAS_AVX2_FMA)
  if(SINEW_HOST_HAS_AVX2_FMA)
    set_source_files_properties(ozz_animator.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-ffp-contract=fast")
  endif()
endif()
