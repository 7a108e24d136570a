#pragma once

#include <CLI/App.hpp>

#include "sinew/import/import.hpp"

namespace sinew::cli {

/// Declares `sinew view`, with a callback that runs it and throws if it fails.
void add_view_command(CLI::App& app, void (*add_import_options)(CLI::App&, ImportDef&));

}  // namespace sinew::cli
