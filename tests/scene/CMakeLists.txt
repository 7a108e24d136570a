sinew_add_test_suite(scene LIBRARIES sinew::scene)
