sinew_add_test_suite(scene LIBRARIES sinew::scene)
set_source_files_properties(heap_count.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
