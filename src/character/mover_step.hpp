#pragma once

#include "character/mover_path.hpp"

namespace sinew {

/// A mover's part in one step of its world.
///
/// Before the step, its body is given the velocity that it means to have, so that the solver trades momentum between it
/// and dynamic bodies. After it, the mover keeps what those dealt it, forgets where the solver put the body, and finds
/// its own way through the world as that now stands.
///
/// The body must exist with its shape. The caller holds a StandardFloatMode.
class MoverStep {
 public:
  MoverStep(Mover& mover, World& world);

  void before(float dt);
  void after();
  /// How far a mover that has ground would walk over it in `dt`, at its present pace and as the world now stands.
  static Vec3 foresee_walk(const Mover& mover, World& world, float dt);

 private:
  MoverObstacles obstacles() const;
  bool ground_exists() const;
  bool has_dynamic_ground() const;
  bool wants_nothing() const;
  /// Whether it stands still on a dynamic ground, so that the solver's friction holds it.
  bool grips() const;
  bool is_resting() const;
  Vec3 gravity() const;
  Vec3 wish(float dt) const;

  void switch_off();
  void notice_edits(float dt);
  void place(const RigidTransform& given);
  void take(Vec3 change, float dt);
  /// Takes what a dynamic ground did to the body: its velocity, and the impulse that bore it.
  void follow_solver(Vec3 velocity, Vec3 support, float dt);
  void steer(float dt);
  void try_jump(float dt);
  void launch_body(float dt);

  // In mover_ground.cpp.
  Passage ride(MoverObstacles obstacles, float dt);
  Passage fly(const MoverObstacles& obstacles, Vec3 from, float dt);
  void stand(const MoverObstacles& obstacles, const std::optional<Footing>& footing);
  /// Returns the velocity at which the mover is carried.
  Vec3 meet_halfway(BodyId ground, Vec3 point, Vec3 ground_velocity);
  void leave_ground();

  void note_resistance(const MoverObstacles& obstacles, const Barriers& barriers, Vec3 impulse);
  void turn(float dt);
  void put_body(Vec3 start, float old_heading);

  Mover& mover_;
  World& world_;
  Simulation& simulation_;
  std::int32_t body_;
};

}  // namespace sinew
