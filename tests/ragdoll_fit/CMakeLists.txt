if(TARGET sinew::import)
  sinew_add_test_suite(ragdoll_fit LIBRARIES sinew::character sinew::import sinew::asset_internal)
endif()
