sinew_add_test_suite(geometry LIBRARIES sinew::geometry)
