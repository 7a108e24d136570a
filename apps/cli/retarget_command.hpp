#pragma once

#include <CLI/App.hpp>

#include "viewer/clip_fitting.hpp"

namespace sinew::cli {

/// --retarget, --map and --lock-feet, for a command that has --anim already.
void add_fit_options(CLI::App& command, FitOptions& options);

void add_retarget_command(CLI::App& app, void (*add_import_options)(CLI::App&, ImportDef&));

}  // namespace sinew::cli
