# sinew.so, for a stock interpreter, which supplies Lua's own functions when it loads this.
add_library(sinew_lua_module MODULE entry_point.cpp)
sinew_configure_target(sinew_lua_module)
target_link_libraries(sinew_lua_module PRIVATE sinew::lua)
set_target_properties(sinew_lua_module PROPERTIES
  PREFIX "" OUTPUT_NAME sinew LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lua/5.4)
if(APPLE)
  target_link_options(sinew_lua_module PRIVATE LINKER:-undefined,dynamic_lookup)
elseif(UNIX)
  target_link_options(sinew_lua_module PRIVATE LINKER:--exclude-libs,ALL)
endif()
