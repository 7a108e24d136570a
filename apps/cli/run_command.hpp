#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sinew/core/result.hpp"

namespace sinew::cli {

struct RunOptions {
  std::string script;
  std::vector<std::string> arguments;
  std::optional<std::int64_t> frames;  ///< Each `world:step()` is one. The script is stopped if it asks for more.
};

/// Runs a Lua script. An error has the script's line and a traceback.
Result<void> run_script(const RunOptions& options);

}  // namespace sinew::cli
