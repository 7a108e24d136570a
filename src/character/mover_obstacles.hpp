// A world as one mover's capsule meets it. Positions are those of the feet. The caller holds a StandardFloatMode.
#pragma once

#include <span>

#include "collision/placed_shape.hpp"
#include "sinew/character/mover.hpp"

namespace sinew {

class Simulation;

/// Where the capsule meets a convex shape, a plane or one triangle.
struct MoverHit {
  std::int32_t collider = 0;
  std::uint32_t triangle = 0;
  BodyType type = BodyType::static_body;
  float fraction = 0;  ///< Of the displacement.
  float depth = 0;     ///< How much further the capsule must still go along the normal to be clear.
  Vec3 normal;         ///< Out of the obstacle.
  Vec3 point;          ///< On it.
  Vec3 belt_velocity;  ///< What the contact hook gave its surface.
};

/// What the solver's contacts did to the mover's body in the last step.
struct MoverContacts {
  bool has_any = false;
  Vec3 impulse;  ///< From dynamic bodies that it does not stand on.
  Vec3 support;  ///< From those that it does.
};

class MoverObstacles {
 public:
  /// `ground` is the shape that it last stood on, if any.
  MoverObstacles(Simulation& simulation, const MoverDef& def, ShapeId own, ShapeId ground, Vec3 position);

  const MoverDef& def() const { return *def_; }
  /// The gap that is kept to what is not dynamic. It grows far from the origin, as rounding does.
  float skin() const { return skin_; }
  bool is_walkable(Vec3 normal) const { return normal.y >= walkable_cosine_; }

  /// Whether it is a dynamic body so small and light that the mover kicks it along rather than step onto it.
  bool is_loose(const MoverHit& hit) const;

  /// Leaves out dynamic bodies and the ground's body, or brings them back.
  void pass_company(bool passes) { passes_company_ = passes; }

  /// The first obstacle on the way that is not one of `known`. One that overlaps at the start is hit at once, unless
  /// the way leads out of it.
  std::optional<MoverHit> sweep(Vec3 from, Vec3 displacement, std::span<const MoverHit> known = {}) const;
  /// The first surface straight down from a point. From inside a solid, its fraction is zero.
  std::optional<CastHit> look_down(Vec3 from, float distance) const;
  /// The move that brings the capsule to the front of a mesh that it is sunk into from behind, or zero.
  Vec3 way_to_front(Vec3 position) const;

  Vec3 velocity_at(const MoverHit& hit, Vec3 point) const;
  ShapeRef shape_of(const MoverHit& hit) const;
  MoverContacts contacts() const;

 private:
  struct Path;

  bool is_small(std::int32_t collider, float times_lighter) const;
  bool is_obstacle(std::int32_t collider) const;
  /// Asks the game's filter and hook, which may also give the hit a belt.
  bool is_confirmed(MoverHit& hit) const;
  std::optional<MoverHit> first_hit(Vec3 from, Vec3 displacement, std::span<const MoverHit> known,
                                    std::span<const std::int32_t> refused) const;
  Path path_past(std::int32_t collider, Vec3 from, Vec3 displacement) const;
  Vec3 center_at(Vec3 position) const { return position + y_axis * (def_->height / 2); }

  Simulation* simulation_;
  const MoverDef* def_;
  std::int32_t own_;
  std::int32_t ground_;
  Convex capsule_;
  float skin_;
  float walkable_cosine_;
  bool passes_company_ = false;
};

}  // namespace sinew
