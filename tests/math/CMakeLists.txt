find_package(glm REQUIRED)
sinew_add_test_suite(math LIBRARIES sinew::core sinew::math_internal sinew::math glm::glm)

# Highway includes this file again for each vector target, by its own name.
target_include_directories(math_tests PRIVATE .)
sinew_set_kernels_apart(wide_kernel.cpp)
