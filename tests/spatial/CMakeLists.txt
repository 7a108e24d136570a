sinew_add_test_suite(spatial LIBRARIES sinew::spatial sinew::spatial_internal)
