#pragma once

#include "import/warnings.hpp"
#include "sinew/import/import.hpp"

namespace sinew {

/// The shapes that `def` asks for, around the prefab's parts as they stand at rest.
Result<std::vector<Shape>> make_colliders(const Prefab& prefab, const ImportDef& def, Warnings& warnings);

}  // namespace sinew
