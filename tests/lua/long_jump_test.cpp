// Lua can raise wherever it allocates. So each of a script's allocations fails in turn, and nothing may be left behind.

#include <gtest/gtest.h>

#include <cstdlib>
#include <lua.hpp>

#include "scene/heap_count.hpp"
#include "sinew/lua/module.hpp"

namespace sinew {
namespace {

constexpr const char* script_with_every_kind_of_result = R"(
  local world = sinew.world()
  world:create_body({ type = "static" }, { shape = sinew.plane() })
  local hull = sinew.hull { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }
  local body = world:create_body({}, { shape = hull })
  world:step(1 / 60, function() world:cast_ray_all { origin = { 0.1, 2, 0.1 }, displacement = { 0, -4, 0 } } end)
  assert(world:events().contacts[1] and body:shapes()[1]:def().shape:kind() == "hull")
  world:restore(sinew.snapshot(world:save():bytes()))
  pcall(world.step, world, 1 / 60, function() body:set_type "a name too long for a short string's own buffer" end)
)";

void* allocate_while_allowed(void* allowance, void* memory, std::size_t old_size, std::size_t size) {
  if (size == 0) {
    std::free(memory);
    return nullptr;
  }
  const bool grows = memory == nullptr || size > old_size;
  return grows && --*static_cast<int*>(allowance) < 0 ? nullptr : std::realloc(memory, size);
}

int run_with_allocations(int count) {
  int allowance = 1'000'000;
  lua_State* lua = lua_newstate(allocate_while_allowed, &allowance);
  luaL_requiref(lua, "_G", luaopen_base, 1);
  luaL_requiref(lua, "sinew", open_lua_module, 1);
  int status = luaL_loadstring(lua, script_with_every_kind_of_result);
  allowance = count;
  if (status == LUA_OK) status = lua_pcall(lua, 0, 0, 0);
  const bool ran_out = allowance < 0;
  allowance = 1'000'000;
  lua_close(lua);
  return status == LUA_OK && ran_out ? LUA_ERRMEM : status;
}

TEST(LongJumps, SkipNoDestructorWhenMemoryRunsOut) {
  ASSERT_EQ(run_with_allocations(1'000'000), LUA_OK);  // The module's tables are made once, and stay.
  const std::size_t blocks = test::heap_blocks_in_use();
  int count = 0;
  for (int status = LUA_ERRMEM; status != LUA_OK; ++count) {
    ASSERT_EQ(status, LUA_ERRMEM) << count;
    status = run_with_allocations(count);
    ASSERT_EQ(test::heap_blocks_in_use(), blocks) << count;
  }
  EXPECT_GT(count, 50);
}

}  // namespace
}  // namespace sinew
