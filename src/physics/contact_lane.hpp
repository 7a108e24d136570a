#pragma once

#include <array>
#include <cstdint>

#include "physics/blocks.hpp"

namespace sinew {

/// The ManifoldPoint::feature of each point in a lane.
using PointFeatures = std::array<std::uint32_t, max_manifold_points>;

/// Replaces the geometry in a lane with `manifold`, which has points, and hands the old impulses on to them.
/// `origin_from_a` and `origin_from_b` lead from each centre of mass to the origin of the manifold's offsets.
void write_manifold(const Manifold& manifold, Vec3 origin_from_a, Vec3 origin_from_b, Lane<ContactBlock> lane,
                    PointFeatures& features);

/// Forgets the lane's impulses if its shapes overlap by more than `depth`. Bodies heaped inside each other push in
/// circles, with great impulses that cancel; carried over to new normals, they would blow the heap apart.
void forget_impulses_if_deeper(float depth, Lane<ContactBlock> lane);

}  // namespace sinew
