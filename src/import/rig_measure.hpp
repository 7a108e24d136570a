#pragma once

#include "sinew/asset/prefab.hpp"

namespace sinew {

/// The rig's size and each joint's reach, from the prefab's vertices at rest. Both are left unset if it has none.
/// Every joint must have a node.
CompressionDef measure_rig(const Prefab& prefab);

}  // namespace sinew
