#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "collision/placed_shape.hpp"
#include "core/slot_map.hpp"
#include "core/sparse_array.hpp"
#include "physics/block_array.hpp"
#include "physics/body_rows.hpp"
#include "sinew/physics/body.hpp"

namespace sinew {

/// What kernels do not need to know about a body. The rest is in BodyRows.
struct Body {
  BodyType type = BodyType::static_body;
  bool is_continuous = false;
  bool is_enabled = true;
  float mass = 0;
  float reach = 0;            ///< At least that of any of its colliders.
  RigidTransform mass_frame;  ///< From the principal axes, which are what is simulated, to the body's space.
  std::int32_t first_collider = none;
  std::int32_t moving_place = none;  ///< In Bodies::moving().
  std::uint64_t user_value = 0;
};

/// How a body answers forces while it is dynamic, as in BodyDef.
struct BodyResponse {
  float linear_damping = 0;
  float angular_damping = 0;
  float gravity_scale = 1;
  AxisLocks locks;
  bool is_gyroscopic = true;

  friend bool operator==(const BodyResponse&, const BodyResponse&) = default;
};

inline BodyResponse response_of(const BodyDef& def) {
  return {def.linear_damping, def.angular_damping, def.gravity_scale, def.locks, def.is_gyroscopic};
}

/// Which parts of one ragdoll pass through each other, though no joint is between them.
struct Kinship {
  std::uint32_t family = 0;  ///< Zero for none.
  std::uint32_t member = 0;
  std::array<std::uint64_t, 4> ignored{};  ///< A bit for each member.
  bool is_mover = false;
  bool is_carried = false;  ///< By a mover. It meets no mover, and while it is kinematic nothing at all.

  bool ignores(std::uint32_t other) const { return (ignored[other / 64 % ignored.size()] >> other % 64 & 1) != 0; }
  bool ignores(const Kinship& other) const { return family != 0 && family == other.family && ignores(other.member); }

  friend bool operator==(const Kinship&, const Kinship&) = default;
};

/// What a body's MassRow is made from.
struct BodyTraits {
  BodyResponse response;
  Vec3 moments;  ///< Of inertia, about the principal axes.
};

/// A shape on a body.
struct Collider {
  std::int32_t body = nobody;
  std::uint32_t group = 0;
  LayerBits layers = 0;
  LayerBits mask = 0;
  bool is_dynamic = false;
  bool is_sensor = false;
  bool is_centered = true;  ///< Whether `local` does nothing.
  bool has_contact_hook = false;
  CombineRule friction_rule = CombineRule::standard;
  CombineRule restitution_rule = CombineRule::standard;
  Shape shape;
  float reach = 0;      ///< The most that its surface moves for each radian that the body turns.
  float thickness = 0;  ///< The radius of the largest ball inside it.
  float friction = 0;
  float restitution = 0;
  float rolling_friction = 0;
  RigidTransform local;  ///< From the shape's space to the principal axes.
  float density = 0;
  std::int32_t next = none;  ///< On the same body.
  std::uint64_t user_value = 0;
};

/// The bodies and their shapes, by the indices of their ids. Arguments have been checked by the caller.
class Bodies {
 public:
  Bodies(int team_size, Allocator* allocator);

  BodyId add(const BodyDef& def);
  /// Its colliders go too.
  void remove(std::int32_t body);

  // These two change the body's mass frame, and leave its origin and its velocities as they were.
  ShapeId add_collider(std::int32_t body, const ShapeDef& def);
  void remove_collider(std::int32_t collider);

  ShapeDef def_of_collider(std::int32_t index) const;

  const PagedSlotMap<BodyId, Body>& ids() const { return bodies_; }
  const PagedSlotMap<ShapeId, Collider>& colliders() const { return colliders_; }
  const Body& operator[](std::int32_t body) const { return bodies_[body]; }

  BodyRows& rows() { return rows_; }
  const BodyRows& rows() const { return rows_; }

  // A static or disabled body is neither.
  bool is_awake(std::int32_t body) const { return bodies_[body].moving_place != none; }
  bool is_asleep(std::int32_t body) const {
    return !is_awake(body) && bodies_[body].type != BodyType::static_body && bodies_[body].is_enabled;
  }
  int sleeping_count() const { return sleeping_count_; }
  /// For Sleep alone. The body must be in the other state.
  void set_asleep(std::int32_t body, bool is_asleep);

  /// The kinematic and dynamic bodies that are awake, filled up with nobody to a whole number of blocks.
  std::span<const std::int32_t> moving() const { return moving_; }
  int moving_count() const { return moving_count_; }
  bool has_continuous() const { return continuous_count_ > 0; }
  bool can_bounce() const { return bouncy_count_ > 0; }
  bool has_rolling_friction() const { return rolling_count_ > 0; }

  /// From the principal axes to the world.
  RigidTransform pose(std::int32_t body) const { return to_rigid_transform(rows_.poses[body]); }
  /// From the shape's space to the world.
  RigidTransform pose(const Collider& collider) const {
    return collider.is_centered ? pose(collider.body) : pose(collider.body) * collider.local;
  }
  PlacedShape placed(std::int32_t collider) const { return {colliders_[collider].shape, pose(colliders_[collider])}; }

  /// From the body's space to the world.
  RigidTransform transform(std::int32_t body) const;
  void set_transform(std::int32_t body, const RigidTransform& transform);
  void set_filter(std::int32_t collider, LayerBits layers, LayerBits mask, std::uint32_t group);
  void set_material(std::int32_t collider, const SurfaceMaterial& material);
  void set_contact_hook(std::int32_t collider, bool has_hook) { colliders_[collider].has_contact_hook = has_hook; }
  void set_continuous(std::int32_t body, bool is_continuous) {
    continuous_count_ += (is_continuous ? 1 : 0) - (bodies_[body].is_continuous ? 1 : 0);
    bodies_[body].is_continuous = is_continuous;
  }
  void set_body_value(std::int32_t body, std::uint64_t value) { bodies_[body].user_value = value; }
  void set_collider_value(std::int32_t collider, std::uint64_t value) { colliders_[collider].user_value = value; }

  const BodyTraits& traits(std::int32_t body) const { return traits_[body]; }
  const MassOverride& mass_override(std::int32_t body) const { return mass_overrides_.get(body); }
  /// From the shape's space to the body's.
  const RigidTransform& offset(std::int32_t collider) const { return offsets_.get(collider); }
  const Kinship& kinship(std::int32_t body) const { return kinships_.get(body); }
  /// Pairs that have been found, or passed over, stay so until the body's colliders are refiltered.
  void set_kinship(std::int32_t body, const Kinship& kinship) {
    kinships_.set(body, kinship, kinship == Kinship{});
    may_have_carried_ = may_have_carried_ || kinship.is_carried;
  }
  bool may_have_carried() const { return may_have_carried_; }
  /// Whether `body` passes through `other` because a mover carries it.
  bool is_carried_past(std::int32_t body, std::int32_t other) const {
    return may_have_carried_ && kinships_.get(body).is_carried &&
           (kinships_.get(other).is_mover || bodies_[body].type == BodyType::kinematic);
  }
  /// The body must not be asleep. The mass frame of one that is not dynamic is its own space.
  void change(std::int32_t body, BodyType type, bool is_enabled);
  void set_mass(std::int32_t body, const MassOverride& mass);
  void set_response(std::int32_t body, const BodyResponse& response);
  /// Keeps only what its type and its locks allow.
  void set_velocity(std::int32_t body, Vec3 linear, Vec3 angular);
  /// For the coming step. The body must be dynamic and awake.
  void add_load(std::int32_t body, Vec3 force, Vec3 torque);

  /// What its velocities would be after these impulses at its centre of mass.
  VelocityRow velocity_after(std::int32_t body, Vec3 impulse, Vec3 angular_impulse) const;
  /// In world space and with its locks, if its principal axes were at `rotation`.
  Mat3 inverse_inertia(std::int32_t body, Quat rotation) const;
  /// Its angular momentum about its centre of mass.
  Vec3 spin_momentum(std::int32_t body) const;

  template <class Visit>
  void for_each_collider(std::int32_t body, const Visit& visit) const {
    for (std::int32_t collider = bodies_[body].first_collider; collider != none;) {
      const std::int32_t next = colliders_[collider].next;
      visit(collider);
      collider = next;
    }
  }

  /// Works out again what a snapshot leaves out.
  void finish_restore();

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;

  void start_moving(std::int32_t body);
  void stop_moving(std::int32_t body);
  void erase_collider(std::int32_t collider);
  void keep_mass_override(std::int32_t body, const MassOverride& mass) {
    mass_overrides_.set(body, mass, !mass.mass && !mass.center && !mass.inertia);
  }
  void keep_offset(std::int32_t collider, const RigidTransform& offset);
  void update_mass(std::int32_t body);
  void write_mass_row(std::int32_t body);
  void set_lock_row(std::int32_t body, const AxisLocks& locks);
  void place_collider(std::int32_t index);

  PagedSlotMap<BodyId, Body> bodies_;
  PagedSlotMap<ShapeId, Collider> colliders_;
  BodyRows rows_;
  PagedArray<BodyTraits> traits_;
  SparseArray<MassOverride> mass_overrides_;
  SparseArray<Kinship> kinships_;
  SparseArray<RigidTransform> offsets_;  ///< By collider.
  std::pmr::vector<std::int32_t> moving_;
  int moving_count_ = 0;
  int continuous_count_ = 0;
  int sleeping_count_ = 0;
  int bouncy_count_ = 0;
  int rolling_count_ = 0;
  bool may_have_carried_ = false;  ///< Only ever spares a look at the kinships.
};

}  // namespace sinew
