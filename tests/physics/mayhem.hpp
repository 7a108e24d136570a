// Every feature at once, under edits that are as often wrong as right.
#pragma once

#include "physics/floors.hpp"
#include "physics/recent.hpp"
#include "sinew/core/bytes.hpp"
#include "sinew/core/hash.hpp"
#include "sinew/physics/debug_draw.hpp"
#include "sinew/physics/forces.hpp"
#include "sinew/physics/joints.hpp"
#include "sinew/physics/particles.hpp"
#include "support/snapshots.hpp"

namespace sinew::test {

/// A wind that turns round every so many calls, and so has state of its own.
class Gust final : public ForceGenerator {
 public:
  explicit Gust(std::string name = "gust") : name_(std::move(name)) {}

  Wrench generate(const ForceSubject& subject, float /*dt*/) override {
    return {.force = x_axis * (subject.mass * (++calls / 100 % 2 == 0 ? 0.05F : -0.05F))};
  }
  std::string_view name() const override { return name_; }
  void save_state(ByteWriter& writer) const override { writer.write(calls); }
  void restore_state(ByteReader& reader) override { calls = reader.read<std::uint32_t>(); }

  std::uint32_t calls = 0;

 private:
  std::string name_;
};

/// The game's side of a Mayhem, which a rollback has to take back along with the world.
struct Player {
  explicit Player(std::uint32_t seed) : dice(seed) {}

  Dice dice;
  Recent<BodyId> bodies;
  Recent<ShapeId> shapes;
  Recent<JointId> joints;
  Recent<ParticleId> particles;
  Recent<ParticleLinkId> links;
  Recent<ForceId> forces;
  std::uint64_t seen = 0;  ///< A hash of every event and reading so far.
  std::size_t sleep_events = 0;
  std::size_t broken_joints = 0;
};

class Mayhem : DebugDraw {
 public:
  Mayhem(std::uint32_t seed, WorldDef def) : player(seed), world_(empty_world(std::move(def))) {
    put(world_, level_field(41, 41), {-20, 0, -20});
    must(world_.forces().create(CustomForceDef{ForceTarget::everything(), &gust_}));
  }

  /// Has the callbacks of a Mayhem's world, and nothing in it.
  static World empty_world(WorldDef def = {}) {
    def.contact_hook = [](const PendingContact& contact, ContactResponse& response) {
      response.is_dropped = contact.normal.x > 0.9F;
      response.surface_velocity = z_axis;
    };
    return must(World::create(def));
  }

  void frame(int number) {
    edit(number);
    step(number);
  }

  /// Edits come in bursts, with time to fall asleep between them.
  void edit(int number) {
    for (int edit = 0; edit < (number % 200 < 90 ? 6 : number % 10 == 0 ? 1 : 0); ++edit) edit_anything();
  }

  void step(int number) {
    must(world_.step(number % 50 == 49 ? 0 : number % 70 == 69 ? frame_time / 2 : frame_time));
    for (const BodyEvent& moved : world_.events().moved_bodies) {
      ASSERT_TRUE(is_finite(must(world_.transform(moved.body))));
    }
    read_world();
    player.sleep_events += world_.events().sleep.size();
    player.broken_joints += world_.events().broken_joints.size();
    if (number % 20 == 0) world_.draw(*this);
  }

  /// Adds the events, and a few readings, to what the player has seen.
  void read_world() {
    const Events events = world_.events();
    for (const auto& event : events.contacts) see(event.kind, event.a, event.b);
    for (const auto& event : events.hits) see(event.a, event.b, event.point, event.normal, event.speed, event.impulse);
    for (const auto& event : events.sensors) see(event.kind, event.sensor, event.visitor);
    for (const auto& event : events.broken_joints) see(event);
    for (const auto& event : events.sleep) see(event.body, event.user_value, event.is_asleep);
    for (const auto& event : events.moved_bodies) see(event);
    for (const auto& event : events.lost_bodies) see(event);
    see(world_.counts());
    if (const auto reaction = world_.joints().reaction(player.joints.any(player.dice))) see(*reaction);
    if (const auto tension = world_.particles().tension(player.links.any(player.dice))) see(*tension);
    if (const auto hit = must(world_.queries().cast_ray({place() + y_axis * 3, y_axis * -9}))) see(hit->fraction);
    if (!world_.contacts_of(player.bodies.any(player.dice), contacts_)) return;
    for (const Contact& contact : contacts_) see(contact.b, contact.normal, contact.impulse);
  }

  /// Offers the mesh, since the world may have none just now.
  Result<void> restore(const Snapshot& snapshot) {
    const Shape shapes[] = {mesh_, level_field(41, 41)};
    ForceGenerator* const generators[] = {&gust_};
    return world_.restore(snapshot, {shapes, generators});
  }

  World& world() { return world_; }
  std::uint64_t hash() const { return world_.state_hash(); }

  Player player;
  bool checks_refusals = true;

 private:
  template <class... Values>
  void see(const Values&... values) {
    ((player.seen = hash_bytes(std::as_bytes(std::span(&values, 1)), player.seen)), ...);
  }

  void line(Vec3 from, Vec3 to, DebugItem /*item*/) override { ASSERT_TRUE(is_finite(from) && is_finite(to)); }
  void point(Vec3 position, DebugItem /*item*/) override { ASSERT_TRUE(is_finite(position)); }

  bool one_in(int count) { return player.dice.below(count) == 0; }
  Vec3 place() { return player.dice.vector(1) * Vec3{5, 1, 5} + y_axis * 1.5F; }
  BodyType type() { return static_cast<BodyType>(std::min(player.dice.below(8), 2)); }

  ShapeDef shape() {
    const Shape rare[] = {Cylinder{0.3F, 0.2F}, hull_, mesh_};
    return {.shape = one_in(3) ? rare[player.dice.below(3)] : player.dice.solid(0.35F),
            .offset = {player.dice.vector(0.2F), player.dice.rotation()},
            .restitution = one_in(5) ? 0.6F : 0,
            .rolling_friction = 0.05F,
            .is_sensor = one_in(12),
            .has_contact_hook = one_in(15),
            .user_value = ~player.seen};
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
                               SixDofJoint{.x = {limit}},
                               HingeJoint{.motor = {.mode = MotorMode::position, .max_force = 500}, .friction = 5},
                               BallJoint{{.mode = MotorMode::position, .max_torque = 500}}};
    return kinds[player.dice.below(std::size(kinds))];
  }

  ForceDef force(BodyId body, BodyId other) {
    const ForceDef defs[] = {DragDef{body, 50},
                             SpringDef{body, other, 1, 2000, 100},
                             StiffSpringDef{player.particles.any(player.dice), body, 1},
                             BuoyancyDef{body, {y_axis, 1}},
                             BungeeDef{{body, x_axis}, ForceTarget::anchor(y_axis * 3), 4, 500},
                             GravityDef{body, z_axis},
                             CustomForceDef{body, &gust_}};
    return defs[player.dice.below(std::size(defs))];
  }

  template <class T>
  static bool done(const Result<T>& result) {
    return static_cast<bool>(result);
  }

  void edit_anything() {
    const std::uint64_t before = checks_refusals ? hash() : 0;
    const int choice = player.dice.below(36);
    const bool is_done = choice < 14 ? create(choice) : change(choice - 14);
    if (!is_done && checks_refusals) {
      ASSERT_EQ(hash(), before) << "refused edit " << choice;
    }
  }

  // Each makes room by destroying the oldest of its kind.
  bool create(int choice) {
    const BodyId body = player.bodies.any(player.dice), other = player.bodies.any(player.dice);
    if (choice < 5) {
      const BodyDef def{.type = type(),
                        .position = place(),
                        .rotation = player.dice.rotation(),
                        .is_continuous = one_in(6),
                        .user_value = player.seen};
      const Result<BodyId> made = world_.create_body(def, shape());
      return done(world_.destroy_body(player.bodies.add(made, 50))) || made;
    }
    if (choice == 5) {
      const Result<ShapeId> made = world_.create_shape(body, shape());
      return done(world_.destroy_shape(player.shapes.add(made, 6))) || made;
    }
    if (choice < 9) {
      const Vec3 anchor = world_.contains(other) ? position(world_, other) : Vec3{};
      const Result<JointId> made = world_.joints().create({.body_a = one_in(6) ? BodyId{} : body,
                                                           .body_b = other,
                                                           .anchor = anchor,
                                                           .kind = joint_kind(),
                                                           .strength = {3e4F}});
      return done(world_.joints().destroy(player.joints.add(made, 14))) || made;
    }
    if (choice < 12) {
      const Result<ParticleId> made = world_.particles().create({.position = place(), .radius = 0.1F});
      return done(world_.particles().destroy(player.particles.add(made, 20))) || made;
    }
    if (choice == 12) {
      const auto kind = static_cast<ParticleLinkKind>(player.dice.below(3));
      const ParticleId particle = player.particles.any(player.dice);
      const Result<ParticleLinkId> made =
          world_.particles().create_link(one_in(2) ? ParticleLinkDef{kind, particle, player.particles.any(player.dice)}
                                                   : ParticleLinkDef{kind, particle, {}, body, place()});
      return done(world_.particles().destroy(player.links.add(made, 12))) || made;
    }
    const Result<ForceId> made = world_.forces().create(force(body, other));
    return done(world_.forces().destroy(player.forces.add(made, 5))) || made;
  }

  bool change(int choice) {
    const BodyId body = player.bodies.any(player.dice);
    const Vec3 push = player.dice.vector(1);
    switch (choice) {
      case 0:
        return done(world_.destroy_body(body));
      case 1:
        return done(world_.set_transform(body, {place(), player.dice.rotation()}));
      case 2:
        return done(world_.set_type(body, type()));
      case 3:
        return done(world_.set_enabled(body, !one_in(3)));
      case 4:
        return done(world_.set_locks(body, one_in(3) ? lock_to_xy_plane : AxisLocks{}));
      case 5:
        return done(world_.set_mass(body, {.mass = player.dice.between(-100, 900)}));
      case 6:
        return done(world_.set_linear_velocity(body, push * (one_in(4) ? 60 : 2)));
      case 7:
        return done(world_.apply_impulse(body, push * 300, place()));
      case 8:
        return done(world_.apply_torque(body, push * 300));
      case 9:
        return done(world_.set_group(player.shapes.any(player.dice), player.dice.below(3)));
      case 10:
        return done(world_.set_material(player.shapes.any(player.dice), {.friction = push.x, .restitution = push.y}));
      case 11:
        return done(world_.joints().set_kind(player.joints.any(player.dice), joint_kind()));
      case 12:
        return done(world_.joints().set_bodies_collide(player.joints.any(player.dice), one_in(2)));
      case 13:
        return done(world_.particles().set_position(player.particles.any(player.dice), place()));
      case 14:
        return done(world_.wake(body));
      case 15:
        return done(world_.joints().set_target_rotation(player.joints.any(player.dice), from_rotation_vector(push)));
      case 16:
        return done(world_.particles().apply_force(player.particles.any(player.dice), push * 50));
      case 17:
        return done(world_.set_damping(body, push.x, push.y));
      case 18:
        return done(world_.set_contact_hook(player.shapes.any(player.dice), one_in(2)));
      case 19:
        return done(world_.set_can_sleep(body, !one_in(8)));
      case 20:
        return done(one_in(10) ? world_.set_gravity(push - y_axis * 10) : world_.apply_force(body, push * 300));
      default:
        return done(world_.contacts_of(body, contacts_));
    }
  }

  Gust gust_;
  World world_;
  Shape hull_ = hull_of_box({0.4F, 0.2F, 0.3F});
  Shape mesh_ = Soup().cube({}, {0.5F, 0.2F, 0.5F}).shape();
  std::vector<Contact> contacts_;
};

}  // namespace sinew::test
