sinew_add_test_suite(scene LIBRARIES sinew::scene sinew::asset_internal)
set_source_files_properties(heap_count.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
