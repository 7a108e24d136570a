// The contact, or the distance, between two shapes, with no world. Transforms lead from a shape's space to a common
// one, in which the answers lie; their rotations are normalised. Any thread may call, and nothing is allocated.
#pragma once

#include <cstdint>
#include <optional>

#include "sinew/collision/feature.hpp"
#include "sinew/geometry/shape.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// All give the same answer but for rounding and ties.
enum class ContactMethod : std::uint8_t {
  automatic,        ///< For any pair.
  gjk,              ///< For convex shapes: GJK, and EPA if they overlap.
  separating_axes,  ///< For boxes and hulls. GJK measures those that are apart with no face or two edges closest.
  v_clip,           ///< For boxes and hulls. Separating axes measure those that overlap.
};

/// What one ordered pair of shapes remembers, so that the next call starts from the last one's features. Plain data.
/// One that is stale, or belongs to other shapes, costs only time. Its contents and its size are not promised.
struct ContactCache {
  std::uint32_t words[8] = {};
};

struct ShapeContactDef {
  /// In metres. Shapes that are farther apart have no contact. Infinity asks for their distance, whatever it is.
  float max_distance = 0;
  ContactMethod method = ContactMethod::automatic;
  ContactCache* cache = nullptr;  ///< Optional. The call reads and writes it.
};

struct ShapeContactPoint {
  /// Midway between the surfaces: A's is `depth / 2` further along the normal, and B's as far back.
  Vec3 position;
  float depth = 0;  ///< Negative where there is a gap.
  /// Where several are true, as between parallel faces, a vertex with a face or else two edges are named.
  Feature feature_a, feature_b;
};

struct ShapeContact {
  Vec3 normal;      ///< From A to B, of unit length.
  float depth = 0;  ///< Moving B by `depth * normal` makes the shapes just touch. Less than zero, it is their distance.
  int point_count = 0;          ///< From 1 to 4: enough to hold one shape steady on the other.
  ShapeContactPoint points[4];  ///< The deepest first.
  std::uint32_t triangle = 0;   ///< Of a mesh or a height field.
};

/// At least one shape must be convex. Against a mesh or a height field, this is the contact with the deepest of the
/// triangles that the other shape is in front of. Refuses an invalid shape, NaN, a negative distance, and a method that
/// does not suit the shapes.
Result<std::optional<ShapeContact>> find_contact(const Shape& a, const RigidTransform& a_transform, const Shape& b,
                                                 const RigidTransform& b_transform, const ShapeContactDef& def = {});

}  // namespace sinew
