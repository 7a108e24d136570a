find_package(ccd REQUIRED)
sinew_add_test_suite(collision LIBRARIES sinew::collision sinew::collision_internal ccd)
