sinew_add_test_suite(geometry LIBRARIES sinew::geometry sinew::geometry_internal)
