sinew_add_python_test(examples.docs_quote_real_code ${CMAKE_CURRENT_SOURCE_DIR}/test_docs.py)

if(TARGET animated_character)
  add_test(NAME examples.animated_character
    COMMAND animated_character assets/mannequin.glb assets/mannequin.ani.glb
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(examples.animated_character PROPERTIES PASS_REGULAR_EXPRESSION "29 matrices; the last one moves")
endif()

if(TARGET newtons_cradle)
  add_test(NAME examples.newtons_cradle COMMAND newtons_cradle)
  set_tests_properties(examples.newtons_cradle PROPERTIES
    PASS_REGULAR_EXPRESSION "cm: 0 0 0 0 48\n.*cm: 0 0 0 48 48\n.*cm: 0 0 48 48 48\n")
endif()
