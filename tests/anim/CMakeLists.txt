sinew_add_test_suite(anim LIBRARIES sinew::anim sinew::anim_internal)
