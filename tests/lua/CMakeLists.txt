if(NOT TARGET sinew_cli)
  return()
endif()

sinew_add_test_suite(lua LIBRARIES sinew::lua PkgConfig::sinew_lua)
target_sources(lua_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/scene/heap_count.cpp)

file(GLOB scripts CONFIGURE_DEPENDS *_test.lua)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/(.*)_test.lua" "\\1" subject ${script})
  add_test(NAME lua.${subject} COMMAND sinew_cli run tests/lua/${subject}_test.lua --headless
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(lua.${subject} PROPERTIES
    ENVIRONMENT "SINEW_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache/${subject};SINEW_SHARED=${SINEW_SHARED_DIR}")
endforeach()

find_program(SINEW_STOCK_LUA NAMES lua5.4 lua54)
set(environment "SINEW=$<TARGET_FILE:sinew_cli>" "LUA_CPATH=$<TARGET_FILE_DIR:sinew_lua_module>/?.so")
if(SINEW_STOCK_LUA AND NOT SINEW_SANITIZERS)
  list(APPEND environment STOCK_LUA=${SINEW_STOCK_LUA})
endif()
sinew_add_python_test(lua.hosts tests/lua/test_hosts.py)
sinew_add_python_test(lua.screen tests/lua/test_screen.py)
set_tests_properties(lua.hosts lua.screen PROPERTIES ENVIRONMENT "${environment}")
