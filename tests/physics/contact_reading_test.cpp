#include "physics/floors.hpp"

namespace sinew::test {
namespace {

std::vector<Contact> read_contacts(const World& world, BodyId body) {
  std::vector<Contact> contacts(3);
  must(world.contacts_of(body, contacts));
  return contacts;
}

TEST(ContactReading, CrateStandsOnItsCornersWithItsWeight) {
  for (const Shape& floor : {Shape(Plane{}), Soup().level({-3, -7}, {9, 2}).shape()}) {
    World world = must(World::create());
    const BodyId ground = add(world, static_body, {.shape = floor, .friction = 0.9F, .restitution = 0.25F});
    const BodyId crate = add(world, {.position = {0, 0.5F, 0}}, {.shape = Box{}, .friction = 0.4F});
    run(world, 30);

    const std::vector<Contact> contacts = read_contacts(world, crate);
    ASSERT_EQ(contacts.size(), 1U);
    const Contact& contact = contacts[0];
    EXPECT_EQ(contact.a.body, crate);
    EXPECT_EQ(contact.b.body, ground);
    EXPECT_TRUE(near(contact.normal, -y_axis, 1e-4F));
    EXPECT_FLOAT_EQ(contact.friction, 0.6F);
    EXPECT_EQ(contact.restitution, 0.25F);
    EXPECT_NEAR(contact.impulse, 1000 * earth_gravity * frame_time, 1);
    ASSERT_EQ(contact.point_count, 4);
    for (const ContactPoint& point : contact.points) {
      EXPECT_TRUE(near(abs(point.position), {0.5F, 0, 0.5F}, 1e-3F));
      EXPECT_NEAR(point.depth, 0, 1e-3F);
      const int corner = (point.position.x > 0 ? 1 : 0) + (point.position.z > 0 ? 4 : 0);
      EXPECT_EQ(point.feature_a, (Feature{FeatureKind::vertex, corner}));
      EXPECT_EQ(point.feature_b.kind, FeatureKind::face);
    }
    EXPECT_TRUE(near(read_contacts(world, ground).at(0).normal, y_axis, 1e-4F));
  }
}

TEST(ContactReading, CrossedBeamsMeetEdgeToEdge) {
  World world = weightless_world();
  put(world, Box{{2, 0.5F, 0.5F}}, {}, from_rotation_vector(x_axis * (pi / 4)));
  const BodyId beam = add(world, {.position = {0, sqrt(2.0F), 0}, .rotation = from_rotation_vector(z_axis * (pi / 4))},
                          {.shape = Box{{0.5F, 0.5F, 2}}});
  run(world, 1);
  const ContactPoint point = read_contacts(world, beam).at(0).points[0];
  EXPECT_EQ(point.feature_a.kind, FeatureKind::edge);
  EXPECT_EQ(point.feature_b.kind, FeatureKind::edge);
}

TEST(ContactReading, BallInAGutterNamesBothTriangles) {
  World world = must(World::create());
  put(world, Soup()
                 .quad({0, 0, -2}, {0, 0, 2}, {2, 2, 2}, {2, 2, -2})
                 .quad({0, 0, 2}, {0, 0, -2}, {-2, 2, -2}, {-2, 2, 2})
                 .shape());
  const BodyId ball = add(world, {.position = {0, 0.71F, 0}}, {});
  run(world, 30);
  const std::vector<Contact> contacts = read_contacts(world, ball);
  ASSERT_EQ(contacts.size(), 2U);
  for (const Contact& contact : contacts) EXPECT_EQ(contact.points[0].triangle, contact.normal.x > 0 ? 0U : 2U);
}

TEST(ContactReading, RefusesAStaleBodyAndKeepsTheList) {
  World world = grounded_world();
  const BodyId crate = add(world, {});
  must(world.destroy_body(crate));
  std::vector<Contact> contacts(2);
  EXPECT_EQ(world.contacts_of(crate, contacts).error().code, ErrorCode::stale_id);
  EXPECT_EQ(contacts.size(), 2U);
}

}  // namespace
}  // namespace sinew::test
