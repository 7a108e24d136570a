#include "physics/continuous_paths.hpp"

#include <hwy/base.h>

#include <atomic>

#include "physics/limits.hpp"

namespace sinew {
namespace {

constexpr int paths_per_piece = 256;

/// A shape that moves less than this share of its thickness in a step cannot get its middle past anything.
constexpr float fast_share = 0.5F;

/// Two whole turns pass through every attitude that more would.
constexpr float max_windings = 2;

enum Mark : std::uint8_t { fast_mark = 1, continuous_mark = 2 };

/// A quaternion forgets whole turns, which the angular velocity still shows.
Vec3 unwound(Quat turn, Vec3 spin) {
  const AxisAngle least = to_axis_angle(turn);
  if (length_squared(spin) < square(pi)) return least.axis * least.angle;
  const Vec3 axis = least.angle > 1e-5F ? least.axis : normalize(spin);
  const float windings = floor((dot(spin, axis) - least.angle) / (2 * pi) + 0.5F);
  return axis * (least.angle + 2 * pi * clamp(windings, -max_windings, max_windings));
}

}  // namespace

Paths::Paths(const Bodies& bodies, const ConstraintGraph& graph, const Joints& joints, Allocator* allocator)
    : bodies_(bodies), graph_(graph), joints_(joints), places_(allocator), marks_(allocator) {}

void Paths::gather(float dt, std::span<Path> room, Team& team) {
  dt_ = dt;
  room_ = room;
  count_ = 0;
  places_.resize(bodies_.ids().slot_count());

  const std::span<const std::int32_t> moving = bodies_.moving();
  marks_.assign(moving.size(), 0);
  std::atomic<bool> has_fast = false;
  team.parallel_for(static_cast<int>(moving.size()), paths_per_piece, [&](int begin, int end, int) {
    bool found = false;
    for (int place = begin; place < end && moving[place] != nobody; ++place) {
      const bool fast = is_fast(moving[place]);
      marks_[place] = (fast ? fast_mark : 0) | (bodies_[moving[place]].is_continuous ? continuous_mark : 0);
      found = found || fast;
    }
    if (found) has_fast.store(true, std::memory_order_relaxed);
  });
  if (!has_fast) return;

  for (std::size_t place = 0; place < moving.size(); ++place) {
    if (marks_[place] != 0) list({moving[place], (marks_[place] & fast_mark) != 0});
  }
  team.parallel_for(count_, paths_per_piece, [&](int begin, int end, int) {
    for (Path& path : room_.subspan(begin, end - begin)) path = solved_path(path.body, path.is_fast);
  });
}

void Paths::list(const Path& path) {
  places_[path.body] = count_;
  room_[count_++] = path;
}

Path& Paths::edit(std::int32_t body) {
  if (place_of(body) == none) list(solved_path(body, false));
  return room_[places_[body]];
}

Path Paths::path_of(std::int32_t body) const {
  return place_of(body) == none ? solved_path(body, false) : room_[places_[body]];
}

SweptShape Paths::swept(std::int32_t collider) const {
  const Collider& own = bodies_.colliders()[collider];
  return path_of(own.body).swept(own);
}

float Paths::travel(std::int32_t body) const {
  const Path path = path_of(body);
  return length(path.sweep.shift) + length(path.sweep.turn) * (bodies_[body].reach + length(path.pivot));
}

bool Paths::is_fast(std::int32_t body) const {
  const SolverRow& row = bodies_.rows().solver[body];
  const float shift = length(xyz(row.shift));
  const float angle =
      sqrt(max(4 * length_squared(xyz(row.turn)), length_squared(xyz(bodies_.rows().velocities[body].angular) * dt_)));
  bool fast = false;
  bodies_.for_each_collider(body, [&](std::int32_t index) {
    const Collider& collider = bodies_.colliders()[index];
    const float limit = collider.shape.has_triangles() ? contact_margin : fast_share * collider.thickness;
    fast = fast || shift + angle * collider.reach > limit;
  });
  return fast && shift + angle < max_coordinate;
}

HWY_FLATTEN Path Paths::solved_path(std::int32_t body, bool is_fast) const {
  const RigidTransform end = bodies_.pose(body);
  if (!bodies_.is_awake(body)) return {body, false, {end}};
  const SolverRow& row = bodies_.rows().solver[body];
  Path path{body,
            is_fast,
            {{end.position - xyz(row.shift), normalize(inverse(row.turn) * end.rotation)},
             xyz(row.shift),
             unwound(row.turn, xyz(bodies_.rows().velocities[body].angular) * dt_)}};
  if (graph_.has_joints(body) && bodies_[body].type == BodyType::dynamic) choose_pivot(path);
  return path;
}

// The middle of a door goes round its hinge, and would be pulled off it by a line. So the anchor that moved least
// serves.
void Paths::choose_pivot(Path& path) const {
  const Sweep centered = path.sweep;
  const Quat end = bodies_.pose(path.body).rotation;
  graph_.for_each_link(path.body, [&](std::int32_t link) {
    if (graph_[link].joint == none) return;
    const Joint& joint = joints_[graph_[link].joint];
    const Vec3 anchor = (joint.body_a == path.body ? joint.frames.on_a : joint.frames.on_b).position;
    const Vec3 pivot = to_local(bodies_[path.body].mass_frame, anchor), arm = rotate(centered.start.rotation, pivot);
    const Vec3 shift = centered.shift + (rotate(end, pivot) - arm);
    if (length_squared(shift) >= length_squared(path.sweep.shift)) return;
    path.pivot = pivot;
    path.sweep.start.position = centered.start.position + arm;
    path.sweep.shift = shift;
  });
}

RayProbe probe_along(const SweptShape& swept) {
  const Aabb box = turning_bounds(swept);
  return RayProbe({center_of(box), swept.sweep.shift}, half_extents_of(box));
}

}  // namespace sinew
