#pragma once

#include <array>
#include <cstdint>

#include "physics/blocks.hpp"
#include "sinew/physics/contact_hook.hpp"

namespace sinew {

/// The ManifoldPoint::feature of each point in a lane.
using PointFeatures = std::array<std::uint32_t, max_manifold_points>;

/// Replaces the geometry in a lane with `manifold`, which has points, and hands the old impulses on to them.
/// `origin_from_a` and `origin_from_b` lead from each centre of mass to the origin of the manifold's offsets.
void write_manifold(const Manifold& manifold, Vec3 origin_from_a, Vec3 origin_from_b, Lane<ContactBlock> lane,
                    PointFeatures& features);

inline void write_material(const ContactResponse& response, Lane<ContactBlock> lane) {
  lane.block.friction[lane.index] = response.friction;
  lane.block.restitution[lane.index] = response.restitution;
  lane.block.rolling_friction[lane.index] = response.rolling_friction;
}

/// That of A's surface against B's, in world space. Call after write_manifold().
void write_surface_velocity(Vec3 velocity, Lane<ContactBlock> lane);

/// Forgets the lane's impulses if its shapes overlap by more than `depth`. Bodies heaped inside each other push in
/// circles, with great impulses that cancel; carried over to new normals, they would blow the heap apart.
void forget_impulses_if_deeper(float depth, Lane<ContactBlock> lane);

}  // namespace sinew
