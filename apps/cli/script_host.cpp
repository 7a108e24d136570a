#include "script_host.hpp"

#include <fmt/core.h>

#include <lua.hpp>
#include <thread>

#include "messages.hpp"
#include "viewer/window.hpp"

namespace sinew::cli {
namespace {

constexpr const char* out_of_frames = "the last frame is over";
constexpr std::int64_t most_frames_before_picture = 600;  // A game's loop may have no end of its own.

void raise_out_of_frames(lua_State* lua, lua_Debug* /*frame*/) {
  lua_pushstring(lua, out_of_frames);
  lua_error(lua);
}

}  // namespace

Result<void> ScriptHost::begin_frame(lua_State* lua, Scene& /*scene*/) {
  if (show_count_ == 0 && options_.frames && step_count_++ >= *options_.frames) return stop(lua);
  return {};
}

void ScriptHost::end_frame(lua_State* lua, Scene& scene, float dt) {
  if (show_count_ > 0) return;
  const Result<LuaInput> input = present(lua, scene, {.outlines = LuaOutlines::all});
  if (!input || !input->has_window) return;
  if (input->wants_to_close || std::ranges::count(input->pressed, "escape") > 0) stop(lua);

  // The script knows nothing of the window, so it is held to the clock.
  std::this_thread::sleep_until(next_step_at_);
  const std::chrono::microseconds length(static_cast<int>(1e6F * min(dt, 0.25F)));
  next_step_at_ = std::max(next_step_at_ + length, std::chrono::steady_clock::now());
}

Result<LuaInput> ScriptHost::show(lua_State* lua, Scene& scene, const LuaFrame& frame) {
  const std::int64_t limit = options_.frames.value_or(options_.screenshot ? most_frames_before_picture : INT64_MAX);
  if (show_count_++ >= limit || was_asked_to_close_) return stop(lua);
  Result<LuaInput> input = present(lua, scene, frame);
  if (show_count_ == 1 && input && screen() == nullptr && !options_.is_headless) {
    const std::string warning = "there is no display, so no frame is shown; --screenshot FILE.png needs none";
    print_warnings({&warning, 1});
  }
  was_asked_to_close_ = input && input->wants_to_close;
  return input;
}

Result<void> ScriptHost::finish() {
  if (failure_) return *failure_;
  if (!options_.screenshot) return {};
  screen()->finish();
  fmt::print("{}\n", std::filesystem::absolute(*options_.screenshot).string());
  return {};
}

Screen* ScriptHost::screen() {
  if (screen_) return screen_->get();
  if (options_.screenshot) return screen_.emplace(Screen::in_file(options_.size, *options_.screenshot)).get();
  const bool has_window = !options_.is_headless && Window::is_possible();
  return screen_.emplace(has_window ? Screen::in_window(options_.size) : nullptr).get();
}

Result<LuaInput> ScriptHost::present(lua_State* lua, Scene& scene, const LuaFrame& frame) try {
  return screen() != nullptr ? screen()->show(scene, frame) : LuaInput();
} catch (const std::exception& exception) {
  failure_ = Error{ErrorCode::unsupported, exception.what()};
  return stop(lua);
}

Error ScriptHost::stop(lua_State* lua) {
  has_stopped_ = true;
  // In case the script catches the error.
  lua_rawgeti(lua, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
  for (lua_State* thread : {lua, lua_tothread(lua, -1)}) lua_sethook(thread, raise_out_of_frames, LUA_MASKCOUNT, 1);
  lua_pop(lua, 1);
  return {ErrorCode::limit_exceeded, out_of_frames};
}

}  // namespace sinew::cli
