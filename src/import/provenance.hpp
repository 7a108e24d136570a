// Telling whether a compiled folder is still what its source would give. Bytes are compared, never times, so a fresh
// checkout compiles nothing and a clock cannot hide a change.
#pragma once

#include <optional>

#include "asset/manifest.hpp"
#include "import/input_log.hpp"
#include "sinew/import/import.hpp"

namespace sinew {

/// The same from any working folder, and wherever the sources lie.
Provenance make_provenance(const std::filesystem::path& source, const ImportDef& def, const InputLog& log,
                           std::span<const std::string> warnings);

/// What is in `folder`, if all its files are whole and it was compiled from these very bytes with these options.
std::optional<ImportedPrefab> load_if_unchanged(const std::filesystem::path& source,
                                                const std::filesystem::path& folder, const ImportDef& def);

}  // namespace sinew
