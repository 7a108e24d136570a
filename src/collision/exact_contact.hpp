// The contact of two convex shapes by a chosen method, giving up none of its depth to be steady as collide() does.
#pragma once

#include "collision/manifold.hpp"
#include "collision/separating_axes.hpp"
#include "collision/voronoi_clip.hpp"
#include "sinew/collision/shape_contact.hpp"

namespace sinew {

/// What a ContactCache holds.
struct ContactMemory {
  Vec3 normal;
  AxisName axis;
  MeshFeature of_a, of_b;
};

ContactMemory unpack(const ContactCache& cache);
ContactCache pack(const ContactMemory& memory);

/// Points of the pair that are closer than this are the same but for rounding.
float exact_tolerance(const ConvexPair& pair);

/// In the space of A. Separating axes and V-Clip need polyhedra.
Manifold find_exact_contact(const ConvexPair& pair, ContactMethod method, float max_distance, ContactMemory& memory);

}  // namespace sinew
