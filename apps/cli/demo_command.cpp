#include "demo_command.hpp"

#include "viewer/window.hpp"

namespace sinew::cli {
namespace {

/// The installed one, beside this program, or else that of the sources which it was built from.
std::filesystem::path find_demo_script() {
  std::error_code ignored;
  const std::filesystem::path prefix =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  std::filesystem::path installed = prefix / "share/sinew/demo/main.lua";
  return !prefix.empty() && std::filesystem::exists(installed, ignored) ? installed : SINEW_DEMO_DIR "/main.lua";
}

}  // namespace

Result<void> run_demo(RunOptions options) {
  options.script = find_demo_script().string();
  options.frames = INT64_MAX;  // The script counts its own, to report after the last.
  if (!options.screenshot && !options.is_headless && !Window::is_possible()) options.screenshot = "sinew-demo.png";
  return run_script(options);
}

}  // namespace sinew::cli
