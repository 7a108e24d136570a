// Every feature at once, under edits that are as often wrong as right.
#include "physics/floors.hpp"
#include "sinew/physics/debug_draw.hpp"
#include "sinew/physics/forces.hpp"
#include "sinew/physics/joints.hpp"
#include "sinew/physics/particles.hpp"

namespace sinew::test {
namespace {

/// The newest ids that were ever given out, live or not.
template <class Key>
class Recent {
 public:
  /// Returns the oldest, once there are too many.
  Key add(const Result<Key>& id, std::size_t most) {
    if (id) ids_.push_back(*id);
    if (ids_.size() <= most) return {};
    const Key oldest = ids_.front();
    ids_.erase(ids_.begin());
    return oldest;
  }
  Key any(Dice& dice) const { return ids_.empty() ? Key{} : ids_[dice.below(ids_.size())]; }

 private:
  std::vector<Key> ids_;
};

class Mayhem : DebugDraw {
 public:
  Mayhem(std::uint32_t seed, WorldDef def) : dice_(seed), world_(must(World::create(with_hook(std::move(def))))) {
    put(world_, level_field(41, 41), {-20, 0, -20});
  }

  /// Edits come in bursts, with time to fall asleep between them.
  void frame(int number) {
    for (int edit = 0; edit < (number % 200 < 90 ? 6 : number % 10 == 0 ? 1 : 0); ++edit) edit_anything();
    must(world_.step(number % 50 == 49 ? 0 : frame_time));
    for (const BodyEvent& moved : world_.events().moved_bodies) {
      ASSERT_TRUE(is_finite(must(world_.transform(moved.body))));
    }
    sleep_events += world_.events().sleep.size();
    broken_joints += world_.events().broken_joints.size();
    if (number % 20 == 0) world_.draw(*this);
  }

  std::uint64_t hash() const { return world_.state_hash(); }

  std::size_t sleep_events = 0;
  std::size_t broken_joints = 0;

 private:
  static WorldDef with_hook(WorldDef def) {
    def.contact_hook = [](const PendingContact& contact, ContactResponse& response) {
      response.is_dropped = contact.normal.x > 0.9F;
      response.surface_velocity = z_axis;
    };
    return def;
  }

  void line(Vec3 from, Vec3 to, DebugItem /*item*/) override { ASSERT_TRUE(is_finite(from) && is_finite(to)); }
  void point(Vec3 position, DebugItem /*item*/) override { ASSERT_TRUE(is_finite(position)); }

  bool one_in(int count) { return dice_.below(count) == 0; }
  Vec3 place() { return dice_.vector(1) * Vec3{5, 1, 5} + y_axis * 1.5F; }
  BodyType type() { return static_cast<BodyType>(std::min(dice_.below(8), 2)); }

  ShapeDef shape() {
    const Shape rare[] = {Cylinder{0.3F, 0.2F}, hull_, Soup().cube({}, {0.5F, 0.2F, 0.5F}).shape()};
    return {.shape = one_in(3) ? rare[dice_.below(3)] : dice_.solid(0.35F),
            .offset = {dice_.vector(0.2F), dice_.rotation()},
            .restitution = one_in(5) ? 0.6F : 0,
            .rolling_friction = 0.05F,
            .is_sensor = one_in(12),
            .has_contact_hook = one_in(15)};
  }

  JointKind joint_kind() {
    const JointLimit limit{-0.5F, 0.8F};
    const JointKind kinds[] = {BallJoint{},
                               HingeJoint{limit},
                               SliderJoint{limit},
                               FixedJoint{},
                               DistanceJoint{},
                               WheelJoint{},
                               SwingTwistJoint{limit, limit, limit},
                               SixDofJoint{.x = {limit}}};
    return kinds[dice_.below(std::size(kinds))];
  }

  ForceDef force(BodyId body, BodyId other) {
    const ForceDef defs[] = {DragDef{body, 50}, SpringDef{body, other, 1, 2000, 100},
                             StiffSpringDef{particles_.any(dice_), body, 1}, BuoyancyDef{body, {y_axis, 1}}};
    return defs[dice_.below(std::size(defs))];
  }

  template <class T>
  static bool done(const Result<T>& result) {
    return static_cast<bool>(result);
  }

  void edit_anything() {
    const std::uint64_t before = hash();
    const int choice = dice_.below(30);
    const bool is_done = choice < 14 ? create(choice) : change(choice - 14);
    if (!is_done) {
      ASSERT_EQ(hash(), before) << "refused edit " << choice;
    }
  }

  // Each makes room by destroying the oldest of its kind.
  bool create(int choice) {
    const BodyId body = bodies_.any(dice_), other = bodies_.any(dice_);
    if (choice < 5) {
      const BodyDef def{.type = type(), .position = place(), .rotation = dice_.rotation(), .is_continuous = one_in(6)};
      const Result<BodyId> made = world_.create_body(def, shape());
      return done(world_.destroy_body(bodies_.add(made, 50))) || made;
    }
    if (choice == 5) {
      const Result<ShapeId> made = world_.create_shape(body, shape());
      return done(world_.destroy_shape(shapes_.add(made, 6))) || made;
    }
    if (choice < 9) {
      const Vec3 anchor = world_.contains(other) ? position(world_, other) : Vec3{};
      const Result<JointId> made = world_.joints().create({.body_a = one_in(6) ? BodyId{} : body,
                                                           .body_b = other,
                                                           .anchor = anchor,
                                                           .kind = joint_kind(),
                                                           .strength = {3e4F}});
      return done(world_.joints().destroy(joints_.add(made, 14))) || made;
    }
    if (choice < 12) {
      const Result<ParticleId> made = world_.particles().create({.position = place(), .radius = 0.1F});
      return done(world_.particles().destroy(particles_.add(made, 20))) || made;
    }
    if (choice == 12) {
      const auto kind = static_cast<ParticleLinkKind>(dice_.below(3));
      const ParticleId particle = particles_.any(dice_);
      return done(world_.particles().create_link(one_in(2) ? ParticleLinkDef{kind, particle, particles_.any(dice_)}
                                                           : ParticleLinkDef{kind, particle, {}, body, place()}));
    }
    const Result<ForceId> made = world_.forces().create(force(body, other));
    return done(world_.forces().destroy(forces_.add(made, 5))) || made;
  }

  bool change(int choice) {
    const BodyId body = bodies_.any(dice_);
    const Vec3 push = dice_.vector(1);
    switch (choice) {
      case 0:
        return done(world_.destroy_body(body));
      case 1:
        return done(world_.set_transform(body, {place(), dice_.rotation()}));
      case 2:
        return done(world_.set_type(body, type()));
      case 3:
        return done(world_.set_enabled(body, !one_in(3)));
      case 4:
        return done(world_.set_locks(body, one_in(3) ? lock_to_xy_plane : AxisLocks{}));
      case 5:
        return done(world_.set_mass(body, {.mass = dice_.between(-100, 900)}));
      case 6:
        return done(world_.set_linear_velocity(body, push * (one_in(4) ? 60 : 2)));
      case 7:
        return done(world_.apply_impulse(body, push * 300, place()));
      case 8:
        return done(world_.apply_torque(body, push * 300));
      case 9:
        return done(world_.set_group(shapes_.any(dice_), dice_.below(3)));
      case 10:
        return done(world_.set_material(shapes_.any(dice_), {.friction = push.x, .restitution = push.y}));
      case 11:
        return done(world_.joints().set_kind(joints_.any(dice_), joint_kind()));
      case 12:
        return done(world_.joints().set_bodies_collide(joints_.any(dice_), one_in(2)));
      case 13:
        return done(world_.particles().set_position(particles_.any(dice_), place()));
      case 14:
        return done(world_.wake(body));
      default:
        return done(world_.contacts_of(body, contacts_));
    }
  }

  Dice dice_;
  World world_;
  Shape hull_ = hull_of_box({0.4F, 0.2F, 0.3F});
  Recent<BodyId> bodies_;
  Recent<ShapeId> shapes_;
  Recent<JointId> joints_;
  Recent<ParticleId> particles_;
  Recent<ForceId> forces_;
  std::vector<Contact> contacts_;
};

TEST(WholeWorld, SurvivesAnyEditsWithTheSameBitsOnAnyThreadsAndIndex) {
  ThreadPool pool(3);
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    const auto removal = static_cast<OverlapRemoval>(seed % 3);
    Mayhem alone(seed, {.overlap_removal = removal});
    Mayhem shared(seed,
                  {.jobs = &pool, .overlap_removal = removal, .broad_phase = static_cast<SpatialIndexKind>(seed + 2)});
    for (int frame = 0; frame < 600; ++frame) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
      ASSERT_NO_FATAL_FAILURE(alone.frame(frame));
      ASSERT_NO_FATAL_FAILURE(shared.frame(frame));
      ASSERT_EQ(alone.hash(), shared.hash());
    }
    EXPECT_GT(alone.sleep_events, 0U);
    EXPECT_GT(alone.broken_joints, 0U);
  }
}

}  // namespace
}  // namespace sinew::test
