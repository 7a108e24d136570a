#pragma once

#include "run_command.hpp"

namespace sinew::cli {

/// Runs demo/main.lua. `options.arguments` are its own options, as pairs of a name and a value. With no display it
/// writes a picture.
Result<void> run_demo(RunOptions options);

}  // namespace sinew::cli
