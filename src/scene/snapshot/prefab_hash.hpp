#pragma once

#include "sinew/asset/prefab.hpp"

namespace sinew {

/// Of all but its name and its colliders, the same in every process. Never zero. The prefab must be valid.
std::uint64_t hash_prefab(const Prefab& prefab);

}  // namespace sinew
