// BVH does not say which way is up. Most takes are Y-up, as Sinew is; Blender and 3ds Max write Z-up ones.
#pragma once

#include "import/bvh/take.hpp"
#include "sinew/asset/prefab.hpp"

namespace sinew::bvh {

/// Whether the take is of a person who stands along +Z. `prefab` has a node for each of its bones.
bool guess_z_up(const Take& take, const Prefab& prefab, Warnings& warnings);

/// Renames the axes of every offset and column, so that +Z becomes +Y and -Y becomes +Z.
void turn_z_up_to_y_up(Take& take);

}  // namespace sinew::bvh
