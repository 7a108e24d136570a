#pragma once

#include <filesystem>

#include "sinew/anim/state_machine.hpp"
#include "sinew/asset/file_system.hpp"

namespace sinew {

/// Loads what `sinew compile hero.states.json` wrote: the folder, or the `.graph` file in it. It blocks, validates the
/// whole file, and is safe on many threads. Clips and joints are looked up later, by StateGraph::create().
Result<StateGraphDef> load_state_graph(const std::filesystem::path& path, FileSystem* files = nullptr);

}  // namespace sinew
