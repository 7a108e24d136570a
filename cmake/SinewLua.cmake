# The Lua module. It sees Lua's headers but does not link Lua: an interpreter that loads it has its own copy, and a
# program that embeds it links PkgConfig::sinew_lua, or any other Lua 5.4.

find_package(PkgConfig REQUIRED)
pkg_search_module(sinew_lua REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54)

if(SINEW_BUILD_IMPORT)
  sinew_add_module(lua USES scene import)
  set_source_files_properties(src/lua/session.cpp PROPERTIES COMPILE_DEFINITIONS SINEW_LUA_COMPILES_SOURCES)
else()
  sinew_add_module(lua USES scene)
endif()
target_include_directories(sinew_lua SYSTEM PRIVATE ${sinew_lua_INCLUDE_DIRS})
sinew_spare_optimiser(sinew_lua)
