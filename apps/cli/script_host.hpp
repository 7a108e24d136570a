#pragma once

#include <chrono>
#include <memory>

#include "run_command.hpp"
#include "screen/screen.hpp"
#include "sinew/lua/module.hpp"

namespace sinew::cli {

/// Shows a script's frames, counts them, and stops the script after the last. Until the script first calls
/// `world:show`, each of its steps is a frame.
class ScriptHost final : public LuaHost {
 public:
  explicit ScriptHost(const RunOptions& options) : options_(options) {}

  Result<void> begin_frame(lua_State* lua, Scene& scene) override;
  void end_frame(lua_State* lua, Scene& scene, float dt) override;
  Result<LuaInput> show(lua_State* lua, Scene& scene, const LuaFrame& frame) override;

  /// If so, the error that ended the script was none of its own.
  bool has_stopped_script() const { return has_stopped_; }
  /// Writes the picture, if one is wanted. A failure to do so is thrown.
  Result<void> finish();

 private:
  Screen* screen();
  Result<LuaInput> present(lua_State* lua, Scene& scene, const LuaFrame& frame);
  Error stop(lua_State* lua);

  const RunOptions& options_;
  std::optional<std::unique_ptr<Screen>> screen_;  ///< Chosen for the first frame. Null if frames go nowhere.
  std::optional<Error> failure_;
  std::chrono::steady_clock::time_point next_step_at_;
  std::int64_t step_count_ = 0, show_count_ = 0;
  bool was_asked_to_close_ = false;
  bool has_stopped_ = false;
};

}  // namespace sinew::cli
