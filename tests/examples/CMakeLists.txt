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

if(TARGET cart)
  add_test(NAME examples.cart COMMAND cart)
  set_tests_properties(examples.cart PROPERTIES
    PASS_REGULAR_EXPRESSION "went (19|2[0-3]) m. Its springs gave 1[0-9] cm, and its wheels strayed [0-4][.][0-9] mm")
endif()

if(TARGET rope_bridge)
  add_test(NAME examples.rope_bridge COMMAND rope_bridge)
  set_tests_properties(examples.rope_bridge PROPERTIES
    PASS_REGULAR_EXPRESSION "sags 1[0-4][0-9] mm empty and 1[6-9][0-9] mm .* which it holds")
endif()
