if(NOT SINEW_BUILD_APPS)
  return()
endif()

sinew_add_test_suite(viewer LIBRARIES sinew_viewer)
sinew_add_python_test(viewer.programs ${CMAKE_CURRENT_SOURCE_DIR}/test_programs.py $<TARGET_FILE_DIR:sinew_cli>)
sinew_add_python_test(viewer.window ${CMAKE_CURRENT_SOURCE_DIR}/test_window.py $<TARGET_FILE:sinew_cli>)
