#include <limits>

#include "worlds.hpp"

namespace sinew::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float endless = std::numeric_limits<float>::infinity();

/// Every call in these tests is refused, so each ends by checking that the world is as it was.
class BadInput : public testing::Test {
 protected:
  void TearDown() override {
    EXPECT_EQ(world.state_hash(), hash_);
    EXPECT_EQ(world.counts().bodies, 3);
    EXPECT_EQ(world.counts().shapes, 3);
    EXPECT_EQ(world.counts().joints, 0);
  }

  /// For a test that needs a fourth body: making and destroying one uses up an id, which the hash sees.
  void note_state() { hash_ = world.state_hash(); }
  void destroy_once_unchanged(BodyId extra) {
    EXPECT_EQ(world.state_hash(), hash_);
    must(world.destroy_body(extra));
    note_state();
  }

  template <class T>
  static testing::AssertionResult invalid(const Result<T>& result, const char* words) {
    return fails_with(result, ErrorCode::invalid_argument, words);
  }

  World world = must(World::create({.max_bodies = 4}));
  const BodyId wall = add(world, static_body);
  const BodyId door = add(world, {.type = BodyType::kinematic});
  const BodyId crate = add(world, {});

 private:
  std::uint64_t hash_ = world.state_hash();
};

TEST_F(BadInput, WorldDef) {
  EXPECT_TRUE(invalid(World::create({.gravity = {0, not_a_number, 0}}), "gravity"));
  for (const int count : {-1, 0, 65}) EXPECT_TRUE(invalid(World::create({.substeps = count}), "substeps"));
  for (const int count : {0, 4'000'001}) EXPECT_TRUE(invalid(World::create({.max_bodies = count}), "max_bodies"));
}

TEST_F(BadInput, NumbersOutOfRange) {
  for (const float bad : {not_a_number, endless, -endless, 1e30F}) {
    SCOPED_TRACE(bad);
    const Vec3 vector{bad, 0, 0};
    const Quat rotation{0, bad, 0, 1};
    EXPECT_TRUE(invalid(world.create_body({.position = vector}), "position"));
    EXPECT_TRUE(invalid(world.create_body({.rotation = rotation}, {}), "rotation"));
    EXPECT_TRUE(invalid(world.create_body({.linear_velocity = vector}), "linear velocity"));
    EXPECT_TRUE(invalid(world.create_body({.angular_velocity = vector}), "angular velocity"));
    EXPECT_TRUE(invalid(world.create_body({.linear_damping = bad}), "linear damping"));
    EXPECT_TRUE(invalid(world.create_body({}, {.shape = Sphere{bad}}), "radius"));
    EXPECT_TRUE(invalid(world.create_shape(crate, {.offset = {vector, {}}}), "offset"));
    EXPECT_TRUE(invalid(world.create_shape(crate, {.offset = {{}, rotation}}), "rotation"));
    EXPECT_FALSE(world.create_shape(crate, {.density = bad}));
    EXPECT_TRUE(invalid(world.create_shape(crate, {.friction = bad}), "friction"));
    EXPECT_TRUE(invalid(world.create_shape(crate, {.restitution = bad}), "restitution"));
    EXPECT_TRUE(invalid(world.joints().create({wall, crate, vector}), "anchor"));
    EXPECT_TRUE(invalid(world.set_transform(crate, {vector, {}}), "position"));
    EXPECT_TRUE(invalid(world.set_linear_velocity(crate, vector), "linear velocity"));
    EXPECT_TRUE(invalid(world.set_angular_velocity(crate, vector), "angular velocity"));
    EXPECT_TRUE(invalid(world.set_damping(crate, 0, bad), "angular damping"));
    EXPECT_TRUE(invalid(world.move_kinematic(door, {{}, rotation}, 1), "rotation"));
    EXPECT_TRUE(invalid(world.move_kinematic(door, {}, bad), "duration"));
    EXPECT_TRUE(invalid(world.step(bad), "step"));
  }
  EXPECT_TRUE(invalid(world.step(-0.01F), "from 0 to 1"));
  EXPECT_TRUE(invalid(world.create_body({.rotation = {0, 0, 0, 0}}), "cannot be normalised"));
  EXPECT_TRUE(invalid(world.create_body({}, {.density = 0}), "density"));
  EXPECT_TRUE(invalid(world.create_body({}, {.density = 1e-20F}), "mass"));
  EXPECT_TRUE(invalid(world.move_kinematic(door, {}, 0), "duration"));
  EXPECT_TRUE(invalid(world.move_kinematic(door, {{1e8F, 0, 0}, {}}, frame_time), "reaches the target"));
}

TEST_F(BadInput, WrongKindOfBody) {
  EXPECT_TRUE(invalid(world.create_body({.type = static_cast<BodyType>(3)}), "body type"));
  EXPECT_TRUE(invalid(world.create_body({}, {.shape = Plane{}}), "static or kinematic"));
  EXPECT_TRUE(invalid(world.create_body({.type = BodyType::static_body, .linear_velocity = x_axis}), "static"));
  EXPECT_TRUE(invalid(world.set_angular_velocity(wall, x_axis), "static"));
  EXPECT_TRUE(invalid(world.move_kinematic(crate, {}, 1), "not kinematic"));
  EXPECT_TRUE(invalid(world.joints().create({crate, crate, {}}), "two bodies"));
}

TEST_F(BadInput, TooManyBodies) {
  const BodyId last = add(world, {});
  note_state();
  EXPECT_TRUE(fails_with(world.create_body({}, {}), ErrorCode::limit_exceeded, "limit of 4"));
  destroy_once_unchanged(last);
}

TEST_F(BadInput, StaleIds) {
  const BodyId gone = must(world.create_body({}));
  const ShapeId shape = must(world.create_shape(gone, {}));
  const JointId joint = must(world.joints().create({crate, gone, {}}));
  must(world.destroy_body(gone));
  const BodyId heir = add(world, {});
  ASSERT_EQ(heir.index, gone.index);
  note_state();

  const auto stale = [](const auto& result) { return fails_with(result, ErrorCode::stale_id, "destroyed"); };
  for (const BodyId body : {gone, BodyId{}, BodyId{0xFFFFFFFF, 1}}) {
    EXPECT_FALSE(world.contains(body));
    EXPECT_TRUE(stale(world.destroy_body(body)));
    EXPECT_TRUE(stale(world.create_shape(body, {})));
    EXPECT_TRUE(!body || stale(world.joints().create({crate, body, {}})));
    EXPECT_TRUE(!body || stale(world.joints().create({body, crate, {}})));
    EXPECT_TRUE(stale(world.transform(body)));
    EXPECT_TRUE(stale(world.set_transform(body, {})));
    EXPECT_TRUE(stale(world.linear_velocity(body)));
    EXPECT_TRUE(stale(world.set_linear_velocity(body, {})));
    EXPECT_TRUE(stale(world.angular_velocity(body)));
    EXPECT_TRUE(stale(world.set_angular_velocity(body, {})));
    EXPECT_TRUE(stale(world.move_kinematic(body, {}, 1)));
    EXPECT_TRUE(stale(world.set_damping(body, 0, 0)));
    EXPECT_TRUE(stale(world.mass(body)));
  }
  EXPECT_FALSE(world.contains(shape) || world.contains(joint));
  EXPECT_TRUE(stale(world.destroy_shape(shape)));
  EXPECT_TRUE(stale(world.joints().destroy(joint)));
  destroy_once_unchanged(heir);
}

}  // namespace
}  // namespace sinew::test
