#include "physics/continuous.hpp"

#include <algorithm>
#include <tuple>

#include "physics/limits.hpp"

namespace sinew {
namespace {

constexpr int sweeps_per_piece = 16;

/// A joint is left to close a gap this small, so that a stop does not spread through the slow parts of a structure.
constexpr float max_joint_gap = contact_margin / 4;

Vec3 without_locked(Vec3 v, Vec4 locks) { return v - v * xyz(locks); }

}  // namespace

Continuous::Continuous(Bodies& bodies, const BroadPhase& broad_phase, const ConstraintGraph& graph,
                       const Joints& joints, NarrowPhase& narrow_phase, Sleep& sleep, Allocator* allocator)
    : bodies_(bodies),
      broad_phase_(broad_phase),
      graph_(graph),
      narrow_phase_(narrow_phase),
      sleep_(sleep),
      paths_(bodies, graph, joints, allocator),
      finder_(bodies, broad_phase, paths_, allocator),
      fractions_(allocator),
      waiting_(allocator),
      excused_(allocator),
      rides_(allocator) {}

// Static shapes come first, so that moving bodies meet on paths that they can really take.
void Continuous::sweep(float dt, Vec3 gravity, Referee holds, Scratch& scratch, Team& team) {
  const std::size_t most = bodies_.moving().size(), with_sleepers = most + bodies_.sleeping_count();
  std::span<Path> room;
  std::tie(room, room_for_stops_) = scratch.lend<Path, Stop>(with_sleepers, with_sleepers);
  paths_.gather(dt, room, team);
  reserve_at_least(fractions_, most);
  reserve_at_least(waiting_, most);
  if (paths_.listed().empty()) return;

  find_stops(&StopFinder::first_static, holds, team);
  make_stops(gravity);
  for (const Stop& stop : stops_) {
    if (stop) brake_if_sinking(stop);
  }
  if (!bodies_.has_continuous()) return;

  reserve_at_least(rides_, most);
  list_sleepers_in_the_way();
  finder_.index_paths();
  find_stops(&StopFinder::first_moving, holds, team);
  list_rides();
  make_stops(gravity);
  for (const Ride& ride : rides_) give_ride(ride, holds);
}

// A dynamic body is stopped by a sleeping one, and wakes it in the next step. A kinematic one cannot be, so the sleeper
// has to look out for itself.
void Continuous::list_sleepers_in_the_way() {
  waiting_.clear();
  const auto note = [&](std::uint32_t collider, float /*key*/) {
    const std::int32_t body = bodies_.colliders()[collider].body;
    if (bodies_[body].is_continuous && bodies_.is_asleep(body)) waiting_.push_back(body);
    return 1.0F;
  };
  for (const Path& path : paths_.listed()) {
    if (!path.is_fast || bodies_[path.body].type != BodyType::kinematic) continue;
    bodies_.for_each_collider(path.body, [&](std::int32_t collider) {
      broad_phase_.search_moving(probe_along(paths_.swept(collider)), 1, note);
    });
  }
  std::sort(waiting_.begin(), waiting_.end());
  for (const std::int32_t body : waiting_) paths_.edit(body);
}

// The threads cannot ask the user's filter or hook, so they assume that every pair holds.
void Continuous::find_stops(Search search, Referee holds, Team& team) {
  const std::span<const Path> paths = paths_.listed();
  stops_ = room_for_stops_.first(paths.size());
  team.parallel_for(static_cast<int>(paths.size()), sweeps_per_piece, [&](int begin, int end, int) {
    for (int place = begin; place < end; ++place) stops_[place] = (finder_.*search)(paths[place], {});
  });
  for (std::size_t place = 0; place < paths.size(); ++place) {
    if (stops_[place]) stops_[place] = first_that_holds(stops_[place], paths[place], search, holds);
  }
}

Stop Continuous::first_that_holds(Stop stop, const Path& path, Search search, Referee holds) {
  const RigidTransform end = bodies_.pose(path.body);
  for (excused_.clear(); stop; stop = (finder_.*search)(path, excused_)) {
    put(path.body, path.pose_at(stop.impact.fraction));  // For the hook, which is told the velocity of the point.
    if (holds(stop)) break;
    excused_.push_back(stop.colliders);
  }
  put(path.body, end);
  return stop;
}

// A body that is stopped while the other goes on would be run over. One with joints would be torn from them by a ride.
void Continuous::list_rides() {
  rides_.clear();
  for (const Stop& stop : stops_) {
    if (!stop) continue;
    const std::int32_t body = bodies_.colliders()[stop.colliders.a].body;
    const std::int32_t other = bodies_.colliders()[stop.colliders.b].body;
    if (graph_.has_joints(body) || finder_.gives_way(other, body)) continue;
    const float fraction = stop.impact.fraction;
    rides_.push_back(
        {body, other,
         to_local(paths_.path_of(other).pose_at(fraction), paths_.path_of(body).pose_at(fraction).position)});
  }
}

void Continuous::make_stops(Vec3 gravity) {
  fractions_.assign(stops_.size(), 1);
  for (std::size_t place = 0; place < stops_.size(); ++place) {
    const float fraction = stops_[place].impact.fraction;
    if (fraction < fractions_[place]) stop_with_joints(paths_.listed()[place].body, fraction);
  }
  for (std::size_t place = 0; place < fractions_.size(); ++place) {
    if (fractions_[place] < 1) take_back(paths_.listed()[place].body, fractions_[place], gravity);
  }
}

/// Whatever is joined to a body goes back to the same moment, or a limb would be left behind at a wall.
void Continuous::stop_with_joints(std::int32_t body, float fraction) {
  fractions_[paths_.place_of(body)] = fraction;
  waiting_.assign(1, body);
  while (!waiting_.empty()) {
    const std::int32_t stopped = waiting_.back();
    waiting_.pop_back();
    graph_.for_each_link(stopped, [&](std::int32_t link) {
      if (graph_[link].joint == none) return;
      const std::int32_t other = graph_[link].other_than(stopped);
      if (other == nobody || bodies_[other].type != BodyType::dynamic) return;
      if (paths_.place_of(other) != none && fractions_[paths_.place_of(other)] <= fraction) return;
      if ((1 - fraction) * paths_.travel(other) < max_joint_gap) return;
      paths_.edit(other);
      fractions_.resize(paths_.listed().size(), 1);
      fractions_[paths_.place_of(other)] = fraction;
      waiting_.push_back(other);
    });
  }
}

// Going back must not add energy. So the spin and the swing about the pivot turn with the body, and the speed of a fall
// that is undone is given up.
void Continuous::take_back(std::int32_t body, float fraction, Vec3 gravity) {
  sleep_.wake(body);
  Path& path = paths_.edit(body);
  const RigidTransform end = bodies_.pose(body), pose = path.pose_at(fraction);
  path.sweep.shift *= fraction;
  path.sweep.turn *= fraction;
  put(body, {pose.position, normalize(pose.rotation)});
  narrow_phase_.distrust_pairs_of(body);

  VelocityRow& velocity = bodies_.rows().velocities[body];
  const Quat back = normalize(pose.rotation * inverse(end.rotation));
  const Vec3 swing = cross(rotate(end.rotation, path.pivot), xyz(velocity.angular));
  const Vec3 linear = xyz(velocity.linear) + (rotate(back, swing) - swing);
  const float most = length_squared(xyz(velocity.linear));
  const float gained = 2 * bodies_.rows().masses[body].gyroscopic.w * dot(gravity, end.position - pose.position);
  const float allowed = max(most - max(gained, 0), 0);
  const float scale = length_squared(linear) > allowed ? sqrt(allowed / length_squared(linear)) : 1;
  const LockRow& locks = bodies_.rows().locks[body];
  velocity = {to_vec4(without_locked(linear * scale, locks.linear), 0),
              to_vec4(without_locked(rotate(back, xyz(velocity.angular)), locks.angular), 0)};
}

// A contact is linear in its bodies' turns, and cannot hold one that turns by radians in a substep. Stopped a little
// deeper each time, such a body would drill through. So it loses the motion that takes it further in.
void Continuous::brake_if_sinking(const Stop& stop) {
  const Collider& collider = bodies_.colliders()[stop.colliders.a];
  const auto& [fraction, normal, point, depth] = stop.impact;
  if (depth <= max_stop_depth(collider.thickness)) return;

  VelocityRow& velocity = bodies_.rows().velocities[collider.body];
  const float leaving = dot(xyz(velocity.linear), normal);
  const float digging = -dot(cross(xyz(velocity.angular), point - bodies_.pose(collider.body).position), normal);
  const Vec3 free_normal = without_locked(normal, bodies_.rows().locks[collider.body].linear);
  if (leaving < 0) velocity.linear = velocity.linear - to_vec4(free_normal * leaving, 0);
  if (digging > max(leaving, 0)) velocity.angular = velocity.angular * (max(leaving, 0) / digging);
}

// The ride is a path like any other, and ends at the first static shape.
void Continuous::give_ride(const Ride& ride, Referee holds) {
  const RigidTransform start = bodies_.pose(ride.body);
  const Vec3 to_seat = transform_point(bodies_.pose(ride.carrier), ride.seat) - start.position;
  const Path path{ride.body, true, {start, without_locked(to_seat, bodies_.rows().locks[ride.body].linear)}};
  const Stop stop = first_that_holds(finder_.first_static(path, {}), path, &StopFinder::first_static, holds);
  const Vec3 shift = path.sweep.shift * stop.impact.fraction;
  put(ride.body, {start.position + shift, start.rotation});
  paths_.edit(ride.body).sweep.shift += shift;
}

void Continuous::put(std::int32_t body, const RigidTransform& pose) {
  bodies_.rows().poses[body] = {to_vec4(pose.position, 0), pose.rotation};
}

}  // namespace sinew
