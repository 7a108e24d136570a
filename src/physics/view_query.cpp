// What can be seen from a point: the shapes that reach into a cone, and that a ray gets to.
#include <algorithm>

#include "collision/query_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "physics/shape_search.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

constexpr int max_projections = 16;
/// Points are sought this share of the way to the rim of the cone or of a shape, so that rounding keeps them in it.
constexpr float inside_rim = 0.99F;
/// A line of sight stops this short of its end, where the ground that a target stands on may be.
constexpr float sight_fraction = 0.9999F;

class Cone {
 public:
  explicit Cone(const ViewCone& def)
      : eye_(def.eye),
        axis_(normalize(def.direction)),
        range_(def.range),
        half_angle_(def.half_angle),
        rim_(sin_cos(def.half_angle * inside_rim)) {}

  Vec3 eye() const { return eye_; }
  Ray axis() const { return {eye_, axis_ * range_}; }

  bool contains(Vec3 point) const {
    return distance(point, eye_) <= range_ && angle_between(axis_, point - eye_) <= half_angle_;
  }

  /// The point of a slightly smaller cone that is nearest to `point`.
  Vec3 nearest_to(Vec3 point) const {
    Vec3 direction = normalize(point - eye_, axis_);
    if (angle_between(axis_, direction) > half_angle_ * inside_rim) {
      const Vec3 aside = normalize(direction - axis_ * dot(direction, axis_), perpendicular(axis_));
      direction = axis_ * rim_.cos + aside * rim_.sin;
    }
    return eye_ + direction * clamp(dot(point - eye_, direction), 0, range_ * inside_rim);
  }

  Aabb bounds() const {
    Aabb box;
    for (int axis = 0; axis < 3; ++axis) {
      const auto reach = [&](float cosine) { return range_ * max(cos(max(acos(cosine) - half_angle_, 0)), 0); };
      box.lower[axis] = eye_[axis] - reach(-axis_[axis]);
      box.upper[axis] = eye_[axis] + reach(axis_[axis]);
    }
    return expand(box, 1e-3F * range_);
  }

 private:
  Vec3 eye_;
  Vec3 axis_;
  float range_;
  float half_angle_;
  SinCos rim_;
};

/// `point` itself if it is inside.
Vec3 nearest_in(const PlacedShape& target, Vec3 point) {
  const auto found = closest_point_on(target, point, 4 * max_query_size);
  return found && found->distance > 0 ? found->point : point;
}

/// Goes back and forth between the target and the cone, which ends in both if they are convex and meet (von Neumann's
/// alternating projections).
Vec3 move_into(const Cone& cone, const PlacedShape& target, Vec3 point) {
  for (int turn = 0; turn < max_projections && !cone.contains(point); ++turn) {
    const Vec3 next = nearest_in(target, cone.nearest_to(point));
    if (distance(next, point) <= 1e-5F * distance(point, cone.eye())) break;
    point = next;
  }
  return point;
}

/// Tries the target's nearest point, the one straight ahead, its middle, and its outline as the eye sees it.
std::optional<Vec3> find_visible_point(const Cone& cone, const PlacedShape& target, FunctionRef<bool(Vec3)> is_clear) {
  const auto is_seen = [&](Vec3 point) { return cone.contains(point) && is_clear(point); };
  const Vec3 nearest = nearest_in(target, cone.eye());
  if (const Vec3 point = move_into(cone, target, nearest); is_seen(point)) return point;
  if (const auto ahead = cast_ray_at(target, cone.axis(), 1); ahead && is_clear(ahead->point)) return ahead->point;
  if (!target.shape.is_convex()) return {};

  const Vec3 middle = transform_point(target.pose, middle_of(convex_of(target.shape)));
  if (is_seen(middle)) return middle;
  const Vec3 forward = normalize(middle - cone.eye(), z_axis);
  const Vec3 side = normalize(cross(forward, y_axis), x_axis), up = cross(side, forward);
  for (const Vec3 direction : {up, side, -side, -up}) {
    const Vec3 point = lerp(middle, farthest_point(target, direction), inside_rim);
    if (is_seen(point)) return point;
  }
  return {};
}

Result<void> check(const ViewCone& cone) {
  SINEW_TRY(check_components("eye", cone.eye, max_query_size));
  SINEW_TRY(check_components("view's direction", cone.direction, max_query_size));
  if (normalize(cone.direction) == Vec3{}) return make_error(ErrorCode::invalid_argument, "the view has no direction");
  SINEW_TRY(check_range("view's half angle", cone.half_angle, 1e-6F, pi));
  return check_range("view's range", cone.range, 0, max_query_size);
}

}  // namespace

Result<void> WorldQueries::in_view(const ViewCone& cone, std::vector<Sighting>& seen, const QueryFilter& targets,
                                   const QueryFilter& blockers) const {
  const StandardFloatMode mode;
  SINEW_TRY(check(cone));
  const Bodies& bodies = simulation_->bodies();
  const auto body_of = [&](std::int32_t collider) { return bodies.ids().id_at(bodies.colliders()[collider].body); };
  const auto is_clear = [&](Vec3 point, BodyId target) {
    const Ray ray{cone.eye, point - cone.eye};
    float limit = sight_fraction;
    search_shapes(*simulation_, RayProbe(ray), limit, blockers, [&](std::int32_t index, const PlacedShape& blocker) {
      if (body_of(index) == target || body_of(index) == cone.observer) return;
      if (cast_ray_at(blocker, ray, sight_fraction)) limit = stop_search;
    });
    return limit != stop_search;
  };

  const Cone view(cone);
  seen.clear();
  search_shapes(*simulation_, BoxProbe{view.bounds()}, 0, targets, [&](std::int32_t index, const PlacedShape& target) {
    if (body_of(index) == cone.observer) return;
    const auto point = find_visible_point(view, target, [&](Vec3 end) { return is_clear(end, body_of(index)); });
    if (point) seen.push_back({ref_of(bodies, index), *point, distance(*point, cone.eye)});
  });
  std::sort(seen.begin(), seen.end(), [](const Sighting& a, const Sighting& b) {
    return a.distance != b.distance ? a.distance < b.distance : a.shape < b.shape;
  });
  return {};
}

}  // namespace sinew
