#pragma once

#include "physics/contact_lane.hpp"
#include "physics/pair_set.hpp"

namespace sinew {

/// What the narrow phase keeps for a link that is no joint.
///
/// A shape can touch a mesh or a height field along several normals. Such a pair's own link is only ever nearby, and
/// heads a list of patches: contact links, one for each normal, whose collider `a` is the convex one. A pair
/// that goes through the contact hook is kept in the same way, so that a dropped contact is simply a patch that it
/// lacks.
struct Pair {
  ColliderPair colliders;
  PairCache cache;
  PointFeatures features{};
  std::int32_t head = none;  ///< Of a patch, the link of its pair.
  std::int32_t next_patch = none;
  bool has_triangles : 1 = false;
  bool is_hooked : 1 = false;
  bool is_dropped = false;   ///< Whether the hook dropped a contact when it was last asked.
  bool is_renewed = false;   ///< Of a patch, whether the update under way has given it a manifold.
  bool is_touching = false;  ///< As the user was last told.
};

/// A patch carries on as a manifold whose normal is within 25 degrees of its own.
inline constexpr float min_patch_cosine = 0.9F;

}  // namespace sinew
