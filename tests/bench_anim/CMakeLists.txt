if(NOT TARGET sinew_bench_anim)
  return()
endif()

sinew_add_test_suite(bench_anim LIBRARIES sinew_bench_anim)

foreach(subject characters clip_musts library workloads)
  sinew_add_python_test(bench_anim.${subject} tests/bench_anim/test_${subject}.py)
  set_tests_properties(bench_anim.${subject} PROPERTIES
    ENVIRONMENT "SINEW_BENCH=$<TARGET_FILE:sinew-bench>;SINEW_SHARED_DIR=${SINEW_SHARED_DIR}")
endforeach()
