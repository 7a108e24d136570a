// Shapes are fitted to the points' support function: how far they reach in each direction. A shape's error in one
// direction is then just how far the mesh would sink into a floor on that side, or hover over it.
#include "character/fit_shapes.hpp"

#include <algorithm>
#include <numeric>

#include "sinew/collision/shape_queries.hpp"
#include "sinew/geometry/convex_hull.hpp"

namespace sinew::fitting {
namespace {

// As fractions of the model's size.
constexpr float most_hovering = 0.012F, most_sinking = 0.004F;
constexpr float hull_growth = 0.003F;  // With which far fewer corners cover the points.
constexpr float least_radius = 0.01F;
constexpr float finest_step = 2e-4F;

constexpr int most_sweeps = 100;
constexpr int hull_sizes[] = {16, 24, 32, 48, 64, 96};

// A capsule is its two ends and its radius; a box its lower and upper corners.
using Numbers = std::array<float, 7>;
using Support = float (*)(const Numbers&, Vec3);

Numbers to_numbers(Vec3 a, Vec3 b, float radius) { return {a.x, a.y, a.z, b.x, b.y, b.z, radius}; }
Vec3 first_of(const Numbers& numbers) { return {numbers[0], numbers[1], numbers[2]}; }
Vec3 second_of(const Numbers& numbers) { return {numbers[3], numbers[4], numbers[5]}; }
Vec3 middle_of(const Numbers& numbers) { return lerp(first_of(numbers), second_of(numbers), 0.5F); }
float radius_of(const Numbers& capsule) { return max(capsule[6], least_radius); }
Vec3 extents_of(const Numbers& box) { return max(second_of(box) - middle_of(box), Vec3{1, 1, 1} * least_radius); }

float capsule_support(const Numbers& capsule, Vec3 direction) {
  return max(dot(first_of(capsule), direction), dot(second_of(capsule), direction)) + radius_of(capsule);
}

float box_support(const Numbers& box, Vec3 direction) {
  return dot(middle_of(box), direction) + dot(extents_of(box), abs(direction));
}

// A compass search for the least sum of fourth powers, which minds the worst direction most. True if it came close.
bool refine(Numbers& numbers, Support support, std::span<const Extreme> extremes) {
  const auto error = [&](const Extreme& extreme) {
    const float sunk = dot(extreme.point, extreme.direction) - support(numbers, extreme.direction);
    return sunk > 0 ? sunk * (most_hovering / most_sinking) : -sunk;
  };
  const auto add_cost = [&](float sum, const Extreme& extreme) { return sum + square(square(error(extreme))); };
  const auto cost = [&] { return std::accumulate(extremes.begin(), extremes.end(), 0.0F, add_cost); };
  float least = cost(), step = most_hovering;
  for (int sweep = 0; sweep < most_sweeps && step >= finest_step; ++sweep) {
    const float before = least;
    for (float& number : numbers) {
      for (const float change : {step, -step}) {
        const float kept = std::exchange(number, number + change), tried = cost();
        if (tried < least)
          least = tried;
        else
          number = kept;
      }
    }
    if (least == before) step /= 2;
  }
  return std::ranges::all_of(extremes, [&](const Extreme& extreme) { return error(extreme) <= most_hovering; });
}

Numbers capsule_in(const Aabb& box) {
  const Vec3 half = half_extents_of(box);
  const int axis = half.y >= max(half.x, half.z) ? 1 : half.x >= half.z ? 0 : 2;
  const float radius = (half.x + half.y + half.z - half[axis]) / 2;
  Vec3 along;
  along[axis] = half[axis] - radius;
  return to_numbers(center_of(box) - along, center_of(box) + along, radius);
}

// With no more vertices than it needs to come close. Null if there is none.
std::shared_ptr<const ConvexHull> hull_around(std::span<const Vec3> points, std::span<const Extreme> extremes,
                                              Vec3 center, float size) {
  std::vector<Vec3> corners;
  for (const Vec3 point : points) corners.push_back((point - center) * size);
  for (const Extreme& extreme : extremes) corners.push_back(extreme.direction * (least_radius * size));
  const auto whole = ConvexHull::create(corners);
  if (!whole) return nullptr;
  corners.assign((*whole)->vertices().begin(), (*whole)->vertices().end());
  for (Vec3& corner : corners) corner += normalize(corner) * (hull_growth * size);
  std::shared_ptr<const ConvexHull> best;
  const auto is_covered = [&](Vec3 corner) {
    const Result<SurfacePoint> nearest = closest_point(best, {}, corner);
    return nearest && nearest->distance <= most_sinking * size;
  };
  for (const int count : hull_sizes) {
    auto hull = ConvexHull::create(corners, {.max_vertices = count});
    // To the bit as it will be when read from a file.
    if (hull) hull = ConvexHull::create((*hull)->vertices(), {.max_vertices = count});
    if (!hull) continue;
    best = *hull;
    if (std::ranges::all_of((*whole)->vertices(), is_covered)) break;
  }
  return best;
}

// The points are in units of `size`, and the shape is not.
RagdollShape fit_in_frame(std::span<const Vec3> points, float size) {
  const std::vector<Extreme> extremes = find_extremes(points, 2);
  Aabb bounds{points[0], points[0]};
  for (const Extreme& extreme : extremes) bounds = merge(bounds, {extreme.point, extreme.point});

  if (Numbers capsule = capsule_in(bounds); refine(capsule, capsule_support, extremes)) {
    const Vec3 along = second_of(capsule) - first_of(capsule);
    return {Capsule{radius_of(capsule) * size, length(along) / 2 * size},
            {middle_of(capsule) * size, rotation_between(y_axis, normalize(along, y_axis))}};
  }
  Numbers box = to_numbers(bounds.lower, bounds.upper, 0);
  if (!refine(box, box_support, extremes)) {
    Vec3 center;
    for (const Extreme& extreme : extremes) center += extreme.point / static_cast<float>(extremes.size());
    if (const auto hull = hull_around(points, extremes, center, size)) return {hull, {center * size}};
  }
  return {Box{extents_of(box) * size}, {middle_of(box) * size}};
}

}  // namespace

std::vector<Extreme> find_extremes(std::span<const Vec3> points, int rings) {
  std::vector<Extreme> extremes;
  const int width = 2 * rings + 1;
  for (int cell = 0; cell < width * width * width; ++cell) {
    const auto place = [&](int stride) { return static_cast<float>(cell / stride % width - rings); };
    const Vec3 direction{place(1), place(width), place(width * width)};
    if (max_component(abs(direction)) < static_cast<float>(rings)) continue;
    std::size_t farthest = 0;
    float most = dot(points[0], direction);
    for (std::size_t index = 1; index < points.size(); ++index) {
      if (dot(points[index], direction) <= most) continue;
      most = dot(points[index], direction);
      farthest = index;
    }
    extremes.push_back({normalize(direction), points[farthest], farthest});
  }
  return extremes;
}

RagdollShape fit_shape(std::span<const Vec3> points, Quat axes, float size) {
  const RigidTransform frame{points[0], axes}, to_frame = inverse(frame);
  std::vector<Vec3> local;
  local.reserve(points.size());
  for (const Vec3 point : points) local.push_back(transform_point(to_frame, point) / size);
  const RagdollShape fitted = fit_in_frame(local, size);
  return {fitted.shape, frame * fitted.offset};
}

}  // namespace sinew::fitting
