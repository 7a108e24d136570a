if(TARGET sinew::import)
  sinew_add_test_suite(character LIBRARIES sinew::scene sinew::import)
endif()
