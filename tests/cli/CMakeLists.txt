if(TARGET sinew_cli)
  foreach(subject commands corpus interrupted_writes limits ragdoll retarget sources state_graphs stored_formats)
    sinew_add_python_test(cli.${subject} ${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py)
    set_tests_properties(cli.${subject} PROPERTIES
      ENVIRONMENT "SINEW=$<TARGET_FILE:sinew_cli>;SINEW_SHARED_DIR=${SINEW_SHARED_DIR};SINEW_SANITIZERS=${SINEW_SANITIZERS}")
  endforeach()
endif()
