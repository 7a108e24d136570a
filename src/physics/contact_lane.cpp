#include "physics/contact_lane.hpp"

namespace sinew {
namespace {

/// A point this much further off than the nearest has no say in where friction acts.
constexpr float friction_fade = 0.005F;

struct Frame {
  Vec3 normal, tangent, bitangent;
};

/// Duff et al., "Building an Orthonormal Basis, Revisited", 2017, with y as the pole.
Frame frame_around(Vec3 n) {
  const float sign = n.y < 0 ? -1.0F : 1.0F;
  const float scale = -n.x / (sign + n.y);
  const Vec3 tangent{1 + sign * n.x * scale, -sign * n.x, sign * n.z * scale};
  return {n, tangent, cross(n, tangent)};
}

Frame frame_in(Lane<ContactBlock> lane) {
  const Vec3 normal = get_lane(lane.block.normal, lane.index), tangent = get_lane(lane.block.tangent, lane.index);
  return {normal, tangent, cross(normal, tangent)};
}

struct FrictionPatch {
  Vec3 center;
  float radius = 0;
};

FrictionPatch friction_patch(const Manifold& manifold) {
  if (manifold.point_count == 1) return {manifold.points[0].offset};
  float nearest = absent_point;
  for (int i = 0; i < manifold.point_count; ++i) nearest = min(nearest, manifold.points[i].separation);

  float weights[max_manifold_points];
  float total = 0;
  Vec3 sum;
  for (int i = 0; i < manifold.point_count; ++i) {
    weights[i] = clamp(2 - (manifold.points[i].separation - max(nearest, 0)) * (2 / friction_fade), 0, 1);
    total += weights[i];
    sum += manifold.points[i].offset * weights[i];
  }
  FrictionPatch patch{sum * (1 / total)};
  for (int i = 0; i < manifold.point_count; ++i) {
    patch.radius += distance(manifold.points[i].offset, patch.center) * weights[i];
  }
  patch.radius /= total;
  return patch;
}

/// The point of `manifold` that takes over from one that is gone, at `offset`: the nearest.
int heir_of(Vec3 offset, const Manifold& manifold) {
  int heir = 0;
  for (int i = 1; i < manifold.point_count; ++i) {
    if (length_squared(manifold.points[i].offset - offset) < length_squared(manifold.points[heir].offset - offset)) {
      heir = i;
    }
  }
  return heir;
}

/// No load is lost when the features change, as they do all the time between boxes that are nearly in line.
void hand_on_impulses(const Manifold& manifold, Vec3 origin_from_a, const Frame& old, Lane<ContactBlock> lane,
                      const PointFeatures& features) {
  auto& [block, index] = lane;
  float impulses[max_manifold_points] = {};
  for (int i = 0; i < max_manifold_points; ++i) {
    if (block.impulse[i][index] == 0) continue;
    int heir = 0;
    while (heir < manifold.point_count && manifold.points[heir].feature != features[i]) ++heir;
    if (heir == manifold.point_count) {
      const Vec3 from_center = old.bitangent * block.lever[i][0][index] - old.tangent * block.lever[i][1][index];
      heir = heir_of(get_lane(block.arm_a, index) + from_center - origin_from_a, manifold);
    }
    impulses[heir] += block.impulse[i][index];
  }
  for (int i = 0; i < max_manifold_points; ++i) block.impulse[i][index] = impulses[i];
}

void turn_slip(FloatLanes (&slip)[3], int index, const Frame& from, const Frame& to) {
  const Vec3 slide = from.tangent * slip[0][index] + from.bitangent * slip[1][index];
  slip[0][index] = dot(slide, to.tangent);
  slip[1][index] = dot(slide, to.bitangent);
}

}  // namespace

void write_manifold(const Manifold& manifold, Vec3 origin_from_a, Vec3 origin_from_b, Lane<ContactBlock> lane,
                    PointFeatures& features) {
  auto& [block, index] = lane;
  const Frame old = frame_in(lane), frame = frame_around(manifold.normal);
  hand_on_impulses(manifold, origin_from_a, old, lane, features);
  turn_slip(block.slip_impulse, index, old, frame);
  turn_slip(block.steady_slip_impulse, index, old, frame);

  const FrictionPatch patch = friction_patch(manifold);
  set_lane(block.normal, index, frame.normal);
  set_lane(block.tangent, index, frame.tangent);
  set_lane(block.arm_a, index, origin_from_a + patch.center);
  set_lane(block.arm_b, index, origin_from_b + patch.center);
  block.twist_radius[index] = patch.radius;
  for (int i = 0; i < max_manifold_points; ++i) {
    const ManifoldPoint point =
        i < manifold.point_count ? manifold.points[i] : ManifoldPoint{patch.center, absent_point};
    block.lever[i][0][index] = dot(point.offset - patch.center, frame.bitangent);
    block.lever[i][1][index] = -dot(point.offset - patch.center, frame.tangent);
    block.separation[i][index] = point.separation - block.lift[index];
    features[i] = point.feature;
  }
}

void write_surface_velocity(Vec3 velocity, Lane<ContactBlock> lane) {
  const Frame frame = frame_in(lane);
  lane.block.surface_velocity[0][lane.index] = dot(velocity, frame.tangent);
  lane.block.surface_velocity[1][lane.index] = dot(velocity, frame.bitangent);
}

void forget_impulses_if_deeper(float depth, Lane<ContactBlock> lane) {
  auto& [block, index] = lane;
  bool is_deep = false;
  for (const FloatLanes& separation : block.separation)
    is_deep = is_deep || separation[index] + block.lift[index] < -depth;
  if (!is_deep) return;
  for (FloatLanes& impulse : block.impulse) impulse[index] = 0;
  set_lane(block.slip_impulse, index, {});
  set_lane(block.steady_slip_impulse, index, {});
}

}  // namespace sinew
