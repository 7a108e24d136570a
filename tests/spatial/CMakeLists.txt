sinew_add_test_suite(spatial LIBRARIES sinew::spatial sinew::spatial_internal)

if(TARGET sinew-bench)
  # It fails if the indexes disagree.
  add_test(NAME spatial.bench COMMAND sinew-bench spatial --count 500 --spread 8 --extent flat islands --frames 3)
endif()
