#include "demo_command.hpp"

#ifdef __linux__
#include <sys/auxv.h>
#endif

#include "viewer/window.hpp"

namespace sinew::cli {
namespace {

/// Empty if it is not known. Not from /proc, which a chroot may lack.
std::filesystem::path path_of_this_program() {
#ifdef __linux__
  std::error_code ignored;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (const auto* name = reinterpret_cast<const char*>(getauxval(AT_EXECFN)))
    return std::filesystem::canonical(name, ignored);
#endif
  return {};
}

/// The installed one, beside this program, or else that of the sources which it was built from.
std::filesystem::path find_demo_script() {
  std::error_code ignored;
  const std::filesystem::path prefix = path_of_this_program().parent_path().parent_path();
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
