// The JSON description of a state machine, named like `hero.states.json`. compile() takes one too.
// docs/state_machines.md gives the format. Every call blocks and is safe on many threads.
#pragma once

#include <filesystem>
#include <string_view>

#include "sinew/anim/state_machine.hpp"

namespace sinew {

/// Whether the name ends in `.states.json`, in any case.
bool is_state_graph_source(const std::filesystem::path& path);

/// An error names the line, the JSON path and the cause. Clips and joints are looked up later, by StateGraph::create().
Result<StateGraphDef> parse_state_graph(std::string_view json);
/// The same for a file, which an error names too.
Result<StateGraphDef> import_state_graph(const std::filesystem::path& source);

}  // namespace sinew
