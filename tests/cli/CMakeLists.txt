if(TARGET sinew_cli)
  foreach(subject commands corpus ragdoll retarget state_graphs sources)
    sinew_add_python_test(cli.${subject} ${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py)
    set_tests_properties(cli.${subject} PROPERTIES
      ENVIRONMENT "SINEW=$<TARGET_FILE:sinew_cli>;SINEW_SHARED_DIR=${SINEW_SHARED_DIR}")
  endforeach()
endif()
