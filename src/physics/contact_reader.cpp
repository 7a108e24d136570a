#include "physics/contact_reader.hpp"

#include <algorithm>
#include <utility>

#include "collision/touching_features.hpp"
#include "geometry/triangles.hpp"
#include "physics/filter.hpp"
#include "physics/limits.hpp"

namespace sinew {
namespace {

/// A point is on a vertex or an edge if it is within this share of the thinner shape's thickness.
constexpr float feature_tolerance = 0.005F;

/// What a point of contact lies on, in its shape's space.
struct Piece {
  Convex convex;
  std::uint32_t triangle = 0;
};

Piece piece_at(const Shape& shape, Vec3 point) {
  if (shape.is_convex()) return {convex_of(shape)};
  Piece piece;
  if (!shape.has_triangles()) return piece;
  float nearest = max_shape_size;
  search_triangles_near(shape, point, nearest, [&](const Triangle& triangle) {
    const Convex flat = convex_of(triangle.corners);
    const std::optional<Separation> gap = find_separation(flat, Convex{}, {point}, nearest);
    if (gap && gap->distance < nearest) {
      nearest = max(gap->distance, 0);
      piece = {flat, triangle.index};
    }
    return nearest;
  });
  return piece;
}

void swap_sides(Contact& contact) {
  std::swap(contact.a, contact.b);
  contact.normal = -contact.normal;
  for (ContactPoint& point : contact.points) std::swap(point.feature_a, point.feature_b);
}

}  // namespace

void ContactReader::read(std::int32_t body, std::vector<Contact>& contacts) const {
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (graph_[link].kind != LinkKind::contact) return;
    const Manifold manifold = collide_again(link);
    if (manifold.point_count == 0) return;
    contacts.push_back(describe(link, manifold));
    if (graph_[link].ends[0].body != body) swap_sides(contacts.back());
  });
}

void ContactReader::for_each_push(std::int32_t body, FunctionRef<void(std::int32_t other, Vec3 impulse)> visit) const {
  graph_.for_each_link(body, [&](std::int32_t link) {
    if (graph_[link].kind != LinkKind::contact || graph_[link].is_shelved) return;
    const auto [block, lane] = graph_.contact_lane(link);
    const float impulse = step_impulse(block, lane), sign = graph_[link].ends[0].body == body ? -1 : 1;
    if (impulse != 0) visit(graph_[link].other_than(body), get_lane(block.normal, lane) * (sign * impulse));
  });
}

Manifold ContactReader::collide_again(std::int32_t link) const {
  Pair pair = narrow_phase_.pair(link);
  ContactFinder finder = narrow_phase_.finder();
  if (!pair.has_triangles) return finder.find(pair, contact_margin);

  std::pmr::vector<Manifold> storage(std::pmr::new_delete_resource());
  ManifoldSet found(storage);
  finder.find(pair.colliders, contact_margin, found);
  const Lane<const ContactBlock> lane = graph_.contact_lane(link);
  const auto likeness = [&](const Manifold& manifold) {
    return dot(manifold.normal, get_lane(lane.block.normal, lane.index));
  };
  const auto best = std::ranges::max_element(found.manifolds(), {}, likeness);
  return best != found.manifolds().end() && likeness(*best) >= min_patch_cosine ? *best : Manifold{};
}

Contact ContactReader::describe(std::int32_t link, const Manifold& manifold) const {
  const ColliderPair pair = narrow_phase_.pair(link).colliders;
  const auto [block, lane] = graph_.contact_lane(link);
  Contact contact{.a = ref_of(bodies_, pair.a),
                  .b = ref_of(bodies_, pair.b),
                  .normal = manifold.normal,
                  .friction = block.friction[lane],
                  .restitution = block.restitution[lane],
                  .impulse = step_impulse(block, lane),
                  .point_count = manifold.point_count};

  const Collider &a = bodies_.colliders()[pair.a], &b = bodies_.colliders()[pair.b];
  const RigidTransform pose_a = bodies_.pose(a), pose_b = bodies_.pose(b);
  const Manifold from_a = reversed(transformed(manifold, {{}, inverse(pose_a.rotation)}));
  const Manifold from_b = transformed(manifold, placement_in(pose_b, {pose_a.position}));
  for (int i = 0; i < manifold.point_count; ++i) {
    const Vec3 on_a = point_on_b(from_a, i), on_b = point_on_b(from_b, i);
    const Piece piece_a = piece_at(a.shape, on_a), piece_b = piece_at(b.shape, on_b);
    const FeaturePair features =
        touching_features({piece_a.convex, on_a, -from_a.normal}, {piece_b.convex, on_b, -from_b.normal},
                          feature_tolerance * min(a.thickness, b.thickness));
    contact.points[i] = {pose_a.position + manifold.points[i].offset, -manifold.points[i].separation, features.of_a,
                         features.of_b, piece_b.triangle};
  }
  return contact;
}

}  // namespace sinew
