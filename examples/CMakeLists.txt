sinew_add_program(animated_character SOURCES animated_character.cpp LIBRARIES sinew::import)
set_target_properties(animated_character PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

sinew_add_program(newtons_cradle SOURCES newtons_cradle.cpp LIBRARIES sinew::physics)
set_target_properties(newtons_cradle PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

sinew_add_program(cart SOURCES cart.cpp LIBRARIES sinew::physics)
set_target_properties(cart PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

sinew_add_program(rope_bridge SOURCES rope_bridge.cpp LIBRARIES sinew::physics)
set_target_properties(rope_bridge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
