sinew_add_test_suite(asset LIBRARIES sinew::asset sinew::asset_internal)
