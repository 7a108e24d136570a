// A model's surface in its bind pose, and which joints carry it. All is in the model's space.
#pragma once

#include <array>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "sinew/asset/prefab.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew::fitting {

/// A summary of some of the surface.
struct Patch {
  float area = 0;
  Aabb bounds;     ///< Meaningless while there is no area.
  Vec3 moment;     ///< The integral of the position,
  Vec3 facing;     ///< of the normal,
  float flux = 0;  ///< and of their dot product.

  void add(const Patch& other);
  Vec3 center() const { return moment / area; }
  /// About the radius of a limb, and near zero for cloth.
  float girth() const { return abs(flux - dot(center(), facing)) / area; }
  /// Roughly how far it extends from a point.
  float reach(Vec3 from) const { return distance(from, center_of(bounds)) + max_component(half_extents_of(bounds)); }
};

struct Influence {
  int joint = 0;
  float weight = 0;
};

struct FleshVertex {
  Vec3 position;
  int first_influence = 0, influence_count = 0;
  int rigid_node = -1;  ///< The node of its mesh, if that merely hangs from a joint.
};

struct Flesh {
  explicit Flesh(const Prefab& model);

  int joint_count() const { return skeleton.joint_count(); }
  Vec3 at(int joint) const { return bind[joint].position; }
  std::span<const Influence> influences_of(const FleshVertex& vertex) const {
    return std::span(influences).subspan(vertex.first_influence, vertex.influence_count);
  }

  const Skeleton& skeleton;
  std::vector<RigidTransform> bind;  ///< For each joint.
  std::vector<FleshVertex> vertices;
  std::vector<Influence> influences;
  std::vector<std::array<int, 3>> triangles;
  std::vector<Patch> patches;  ///< For each joint, what it carries more than any other does.
  /// The length of the edges that run from one joint's patch to another's, by the lower joint and then the higher.
  std::map<std::pair<int, int>, float> seams;
  Patch whole;
  /// What tolerances are fractions of: the height of a person, and less than the span of a thing with wings.
  float size = 0;
};

}  // namespace sinew::fitting
