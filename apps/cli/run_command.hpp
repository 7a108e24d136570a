#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sinew/core/result.hpp"
#include "viewer/picture.hpp"

namespace sinew::cli {

struct RunOptions {
  std::string script;
  std::vector<std::string> arguments;
  std::optional<std::int64_t> frames;  ///< The script is stopped if it asks for more.
  bool is_headless = false;
  std::optional<std::filesystem::path> screenshot;
  PixelSize size;
};

/// Runs a Lua script. An error has the script's line and a traceback.
Result<void> run_script(const RunOptions& options);

}  // namespace sinew::cli
