sinew_add_test_suite(core LIBRARIES sinew::core sinew::core_internal)
