if(TARGET sinew::import)
  # The tests use the encoders of the libraries whose decoders the importer uses.
  sinew_add_test_suite(import LIBRARIES sinew::import sinew::scene sinew::anim_internal sinew::core_internal sinew_import_libraries)
endif()
