#include "run_command.hpp"

#include <filesystem>
#include <fstream>
#include <lua.hpp>
#include <memory>

#include "script_host.hpp"

namespace sinew::cli {
namespace {

struct ScriptStart {
  const RunOptions& options;
  LuaHost& host;
  std::string module_pattern;
};

bool is_utf16(const std::string& script) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(script, ignored)) return false;  // A pipe can be read only once.
  std::string mark(2, ' ');
  std::ifstream(script, std::ios::binary).read(mark.data(), 2);
  return mark == "\xFF\xFE" || mark == "\xFE\xFF";
}

int add_traceback(lua_State* lua) {
  luaL_traceback(lua, lua, luaL_tolstring(lua, 1, nullptr), 1);
  return 1;
}

// Lua's errors jump out of this, so it owns nothing.
int start_script(lua_State* lua) {
  const auto& [options, host, module_pattern] = *static_cast<ScriptStart*>(lua_touserdata(lua, 1));
  luaL_openlibs(lua);
  set_lua_host(lua, &host);
  luaL_requiref(lua, "sinew", open_lua_module, 0);

  lua_getglobal(lua, "package");
  lua_getfield(lua, -1, "path");
  lua_pushfstring(lua, "%s;%s", module_pattern.c_str(), lua_tostring(lua, -1));
  lua_setfield(lua, -3, "path");

  const auto count = static_cast<int>(options.arguments.size());
  luaL_checkstack(lua, count + 4, "too many arguments");
  lua_pushcfunction(lua, add_traceback);
  const int handler = lua_gettop(lua);
  if (luaL_loadfilex(lua, options.script.c_str(), "t") != LUA_OK) return lua_error(lua);
  for (const std::string& argument : options.arguments) lua_pushstring(lua, argument.c_str());

  lua_createtable(lua, count, 1);
  for (int place = 0; place <= count; ++place) {
    lua_pushstring(lua, (place == 0 ? options.script : options.arguments[place - 1]).c_str());
    lua_rawseti(lua, -2, place);
  }
  lua_setglobal(lua, "arg");
  return lua_pcall(lua, count, 0, handler) == LUA_OK ? 0 : lua_error(lua);
}

}  // namespace

Result<void> run_script(const RunOptions& options) {
  if (is_utf16(options.script))
    return Error{ErrorCode::unsupported, options.script + ": it is UTF-16. Save it as UTF-8."};
  ScriptHost host(options);
  const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
  lua_State* lua = state.get();
  if (lua == nullptr) return Error{ErrorCode::limit_exceeded, "there is no memory for Lua"};
  const std::filesystem::path folder = std::filesystem::path(options.script).parent_path();
  ScriptStart start{options, host, ((folder.empty() ? "." : folder) / "?.lua").string()};
  lua_pushcfunction(lua, start_script);
  lua_pushlightuserdata(lua, &start);
  const int status = lua_pcall(lua, 1, 0, 0);
  lua_sethook(lua, nullptr, 0, 0);
  if (status == LUA_OK || host.has_stopped_script()) return host.finish();
  return Error{ErrorCode::invalid_argument,
               lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : options.script + " failed"};
}

}  // namespace sinew::cli
