if(SINEW_INSTALL AND TARGET sinew_cli AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT SINEW_SANITIZERS)
  foreach(subject installed fetched)
    sinew_add_python_test(package.${subject} tests/package/test_${subject}.py)
    set_property(TEST package.${subject} PROPERTY ENVIRONMENT SINEW_BUILD_DIR=${PROJECT_BINARY_DIR}
      CXX=${CMAKE_CXX_COMPILER} CMAKE_GENERATOR=${CMAKE_GENERATOR})
  endforeach()
endif()
