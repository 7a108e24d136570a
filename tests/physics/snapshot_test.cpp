// What a snapshot brings back, what it needs, and what a state hash sees.
#include <thread>

#include "physics/mayhem.hpp"

namespace sinew::test {
namespace {

TEST(Snapshots, UndoCreationAndRemovalAndGiveOutTheSameIdsNext) {
  World world = grounded_world();
  const BodyId doomed = add(world, {.user_value = 7}), gone = add(world, {});
  const JointId joint = must(world.joints().create({.body_a = doomed}));
  must(world.destroy_body(gone));
  const Snapshot snapshot = saved(world);

  const BodyId newcomer = add(world, {.position = {9, 1, 0}});
  must(world.destroy_body(doomed));
  must(world.restore(snapshot));
  EXPECT_EQ(must(world.user_value(doomed)), 7U);
  EXPECT_TRUE(world.contains(joint));
  EXPECT_FALSE(world.contains(gone) || world.contains(newcomer));
  EXPECT_FALSE(must(world.queries().cast_ray({{5, 1, 0}, {9, 0, 0}})));
  EXPECT_EQ(add(world, {}), newcomer);
}

TEST(Snapshots, OneOfAnEmptyWorldEmptiesAnother) {
  Mayhem mayhem(1, {});
  for (int frame = 0; frame < 40; ++frame) mayhem.frame(frame);
  World empty = must(World::create());
  must(mayhem.restore(as_if_sent(saved(empty))));
  for (World* world : {&empty, &mayhem.world()}) {
    add_pyramid(*world, 2);
    run(*world, 10);
  }
  EXPECT_EQ(mayhem.hash(), empty.state_hash());
}

TEST(Snapshots, KeepADestroyedMeshAliveUntilTheyAreCleared) {
  World world = must(World::create());
  const Soup soup = Soup().level({-2, -2}, {2, 2});
  auto mesh = must(TriangleMesh::create(soup.corners, std::vector<std::uint32_t>{0, 1, 2, 3, 4, 5}));
  const std::weak_ptr<const TriangleMesh> watched = mesh;
  const BodyId floor = add(world, static_body, {.shape = Shape(std::exchange(mesh, nullptr), {2, 1, 2})});
  Snapshot snapshot = saved(world);
  must(world.destroy_body(floor));
  must(world.restore(snapshot));
  EXPECT_TRUE(must(world.queries().cast_ray({{3, 1, 3.5F}, {0, -2, 0}})));

  must(world.destroy_body(floor));
  EXPECT_FALSE(watched.expired());
  snapshot.clear();
  EXPECT_TRUE(watched.expired());
  EXPECT_TRUE(fails_with(world.restore(snapshot), ErrorCode::invalid_argument, "empty"));
}

TEST(Snapshots, BytesNeedTheSameMeshesAndHeightFields) {
  World world = must(World::create());
  put(world, Soup().level({-2, -2}, {2, 2}).shape());
  put(world, level_field(3, 5));
  const Snapshot snapshot = as_if_sent(saved(world));

  World other = grounded_world();
  const std::uint64_t before = other.state_hash();
  const Shape mesh = Soup().level({-2, -2}, {2, 2}).shape(), field = level_field(3, 5);
  const Shape wrong_mesh[] = {Soup().level({-2, -2}, {2, 3}).shape(), field, std::shared_ptr<const ConvexHull>()};
  const Shape wrong_field[] = {mesh, level_field(5, 3), Box{}};
  EXPECT_TRUE(fails_with(other.restore(snapshot, {wrong_mesh}), ErrorCode::not_found, "a mesh with the content hash"));
  EXPECT_TRUE(fails_with(other.restore(snapshot, {wrong_field}), ErrorCode::not_found, "a height field"));
  EXPECT_EQ(other.state_hash(), before);

  put(other, field);
  must(other.restore(snapshot, {{&mesh, 1}}));
  EXPECT_EQ(other.state_hash(), world.state_hash());
}

TEST(Snapshots, BytesRebuildHulls) {
  Dice dice(3);
  World world = must(World::create());
  for (int hull = 0; hull < 150; ++hull) {
    std::vector<Vec3> points(20 + dice.below(200));
    for (Vec3& point : points) {
      point = dice.vector(1);
      if (hull % 3 == 1) point = normalize(point);
      if (hull % 3 == 2) point = min(point * 2, {1, 1, 1});  // Many share planes.
    }
    const Shape shape = must(ConvexHull::create(points, {hull % 2 == 0 ? 256 : 12}));
    put(world, hull % 5 == 0 ? must(scaled(shape, {0.1F, 3, 1})) : shape, x_axis * (3.0F * hull));
  }
  World fresh = must(World::create());
  must(fresh.restore(as_if_sent(saved(world))));
  EXPECT_EQ(fresh.state_hash(), world.state_hash());
}

TEST(Snapshots, FindAGeneratorThatIsAliveOrNamedAndNeverOneThatIsNot) {
  World world = must(World::create());
  auto gust = std::make_unique<Gust>("north wind");
  const ForceId force = must(world.forces().create(CustomForceDef{add(world, {}), gust.get()}));
  run(world, 3);
  const Snapshot snapshot = saved(world);
  run(world, 3);
  must(world.forces().destroy(force));
  must(world.restore(snapshot));
  EXPECT_EQ(gust->calls, 3U);

  must(world.forces().destroy(force));
  gust.reset();
  Gust wrong("south wind"), heir("north wind");
  ForceGenerator* const offered[] = {nullptr, &wrong, &heir};
  EXPECT_TRUE(fails_with(world.restore(snapshot, {{}, {offered, 2}}), ErrorCode::not_found, "\"north wind\""));
  EXPECT_FALSE(world.forces().contains(force));
  must(world.restore(snapshot, {.generators = offered}));
  run(world, 1);
  EXPECT_EQ(heir.calls, 4U);
}

TEST(Snapshots, FindAGeneratorWithNoNameUnderTheSameForce) {
  Gust first(""), second("");
  World world = must(World::create()), twin = must(World::create());
  must(world.forces().create(CustomForceDef{add(world, {}), &first}));
  run(world, 5);
  const Snapshot snapshot = as_if_sent(saved(world));
  EXPECT_TRUE(fails_with(twin.restore(snapshot), ErrorCode::not_found, "no name"));
  must(twin.forces().create(CustomForceDef{add(twin, {}), &second}));
  must(twin.restore(snapshot));
  EXPECT_EQ(second.calls, 5U);
}

TEST(Snapshots, DoNotNeedTheGeneratorOfABodyThatHasGone) {
  World world = must(World::create()), fresh = must(World::create());
  {
    Gust gust;
    const BodyId body = add(world, {});
    must(world.forces().create(CustomForceDef{body, &gust}));
    must(world.destroy_body(body));
  }
  must(fresh.restore(as_if_sent(saved(world))));
  for (World* each : {&world, &fresh}) run(*each, 1);
  EXPECT_EQ(fresh.state_hash(), world.state_hash());
}

TEST(Snapshots, RefuseAWorldThatIsTooSmallOrLacksACallback) {
  World world = grounded_world({.pair_filter = [](const ShapeRef&, const ShapeRef&) { return true; }});
  add_pyramid(world, 2);
  const Snapshot snapshot = saved(world);
  EXPECT_TRUE(fails_with(grounded_world({.max_bodies = 5}).restore(snapshot), ErrorCode::limit_exceeded, "6 bodies"));
  EXPECT_TRUE(fails_with(grounded_world().restore(snapshot), ErrorCode::mismatch, "pair_filter"));
  EXPECT_TRUE(fails_with(world.restore(saved(Mayhem::empty_world())), ErrorCode::mismatch, "contact_hook"));
}

TEST(Snapshots, AreSavedAndReadFromManyThreadsAtOnce) {
  Mayhem mayhem(4, {});
  for (int frame = 0; frame < 30; ++frame) mayhem.frame(frame);
  const Snapshot shared = saved(mayhem.world());
  const auto compare = [&] {
    for (int round = 0; round < 20; ++round) {
      EXPECT_TRUE(std::ranges::equal(saved(mayhem.world()).bytes(), shared.bytes()));
    }
  };
  std::thread other(compare);
  compare();
  other.join();
}

TEST(StateHash, SeesEveryEditThatALaterStepCouldFeelButNoUserValue) {
  World world = grounded_world();
  Gust gust;
  const BodyId box = add(world, {.position = y_axis * 0.5F, .can_sleep = false});
  const ShapeId shape = must(world.shapes_of(box))[0];
  const JointId joint = must(world.joints().create({.body_a = box, .kind = HingeJoint{}}));
  const ParticleId bead = must(world.particles().create({.position = y_axis * 3}));
  const ParticleLinkId link = must(world.particles().create_link({.particle = bead}));
  const ForceId drag = must(world.forces().create(DragDef{box, 1}));
  must(world.forces().create(CustomForceDef{box, &gust}));
  run(world, 5);
  const Snapshot snapshot = saved(world);
  const std::uint64_t before = world.state_hash();

  const auto is_seen = [&](Result<void> edit) {
    must(std::move(edit));
    const bool differs = world.state_hash() != before;
    must(world.restore(snapshot));
    return differs && world.state_hash() == before;
  };
  EXPECT_TRUE(is_seen(world.apply_force(box, x_axis)));
  EXPECT_TRUE(is_seen(world.set_damping(box, 1, 0)));
  EXPECT_TRUE(is_seen(world.set_continuous(box, true)));
  EXPECT_TRUE(is_seen(world.set_can_sleep(box, true)));
  EXPECT_TRUE(is_seen(world.set_material(shape, {.friction = 0.1F})));
  EXPECT_TRUE(is_seen(world.set_gravity({})));
  EXPECT_TRUE(is_seen(world.joints().set_strength(joint, {1e9F})));
  EXPECT_TRUE(is_seen(world.joints().set_target(joint, 1)));
  EXPECT_TRUE(is_seen(world.particles().apply_force(bead, x_axis)));
  EXPECT_TRUE(is_seen(world.particles().set_length(link, 4)));
  EXPECT_TRUE(is_seen(world.forces().set_def(drag, DragDef{box, 2})));
  EXPECT_TRUE(is_seen(world.destroy_body(must(world.create_body({})))));  // The next id is another.
  ++gust.calls;
  EXPECT_TRUE(is_seen({}));

  must(world.set_user_value(box, 1));
  must(world.set_user_value(shape, 2));
  must(world.joints().set_user_value(joint, 3));
  EXPECT_EQ(world.state_hash(), before);
}

}  // namespace
}  // namespace sinew::test
