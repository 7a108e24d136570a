#pragma once

#include "sinew/import/import.hpp"
#include "sinew/import/state_graph.hpp"

namespace sinew {

/// compile() for the description of a state machine, into `folder` itself. The prefab that it gives is empty.
Result<ImportedPrefab> compile_state_graph(const std::filesystem::path& source, const std::filesystem::path& folder,
                                           const ImportDef& def);

}  // namespace sinew
