#pragma once

#include "sinew/import/import.hpp"

namespace sinew {

/// Whether the name is that of a state machine's or a ragdoll's description.
bool is_description_source(const std::filesystem::path& path);

/// compile() for such a source, into `folder` itself. The prefab that it gives is empty.
Result<ImportedPrefab> compile_description(const std::filesystem::path& source, const std::filesystem::path& folder,
                                           const ImportDef& def);

}  // namespace sinew
