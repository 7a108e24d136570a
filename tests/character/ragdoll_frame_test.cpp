// A ragdoll's place in the frame, with and without a scene; its lifetime; and what it refuses.
#include <limits>

#include "ragdoll_stage.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

/// Notes where it finds one joint.
struct JointWatcher final : Controller {
  explicit JointWatcher(int watched) : joint(watched) {}
  void update(float /*dt*/, Pose& pose, const Blend& /*blend*/) override {
    seen = pose.joint(joint);
    ++updates;
  }
  bool is_idle() const override { return true; }
  void save(ByteWriter& /*writer*/) const override {}
  Result<void> restore(ByteReader& /*reader*/) override { return {}; }

  int joint;
  Transform seen;
  int updates = 0;
};

struct BareCharacter {
  explicit BareCharacter(const RagdollDef& def = {}, const WorldDef& world_def = {})
      : world(must(World::create(world_def))), skin(must(Skin::create({prefab.skeleton, prefab.bindings}))) {
    must(world->create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
    must(skin->attach(player));
    must(player->play("walk"));
    RagdollDef complete = def;
    complete.description = mannequin_actor().description;
    ragdoll = must(Ragdoll::create(*world, *skin, complete));
  }
  void tick() {
    Skin* const skins[] = {&*skin};
    must(update_before_physics(*world, {skins, skin ? 1U : 0U}, 1.F / 60));
    must(world->step(1.F / 60));
    must(update_after_physics(*world, {skins, skin ? 1U : 0U}, 1.F / 60));
  }

  const Prefab& prefab = *mannequin_actor().prefab;
  std::optional<World> world;
  std::optional<Skin> skin;
  std::shared_ptr<ClipPlayer> player = std::make_shared<ClipPlayer>(prefab.clip_set);
  std::shared_ptr<Ragdoll> ragdoll;
};

TEST(RagdollFrame, ControllersBelowGiveTheTargetAndThoseAboveSeeThisTicksPhysics) {
  Stage stage(mannequin_actor(), {.clip = "walk", .ragdoll = {.mode = RagdollMode::limp}, .has_floor = false});
  const int hips = stage.humanoid().hips;
  const auto below = std::make_shared<JointWatcher>(hips), above = std::make_shared<JointWatcher>(hips);
  Skin& skin = *must(stage.scene.skin(stage.hero.skin));
  must(skin.attach(above, {.order = ragdoll_order + 1}));
  must(skin.attach(below, {.order = ragdoll_order - 1}));
  stage.run(0.5F);
  EXPECT_EQ(below->seen, stage.pose(stage.twin).joint(hips));
  EXPECT_EQ(above->seen, skin.pose().joint(hips));
  EXPECT_LT(distance(stage.parts(stage.hero)[0].position, stage.body(0).position), 1e-5F);
  EXPECT_LT(stage.body(0).position.y, 0);
  EXPECT_EQ(below->updates, above->updates);
  EXPECT_GT(stage.scene.last_step_times().ragdolls, 0);
}

TEST(RagdollFrame, TheLayersWeightBlendsPhysicsWithTheAnimation) {
  Stage stage(mannequin_actor(), {.ragdoll = {.mode = RagdollMode::limp}, .has_floor = false});
  must(must(stage.scene.skin(stage.hero.skin))->set_weight(*stage.ragdoll, 0.25F));
  stage.run(0.5F);
  const Vec3 expected = lerp(stage.parts(stage.twin)[0].position, stage.body(0).position, 0.25F);
  EXPECT_LT(distance(stage.parts(stage.hero)[0].position, expected), 1e-4F);
}

TEST(RagdollFrame, ASleepingRagdollsSkinIsNotUpdatedUntilSomethingWakesIt) {
  Stage stage(mannequin_actor(), {.clip = "walk", .ragdoll = {.mode = RagdollMode::limp}});
  const auto watcher = std::make_shared<JointWatcher>(0);
  Skin& skin = *must(stage.scene.skin(stage.hero.skin));
  must(skin.attach(watcher));
  stage.run(6);
  ASSERT_TRUE(must(stage.scene.world().is_asleep(stage.ragdoll->bodies()[0])));
  const std::uint64_t lying = skin.state_hash();
  stage.run(0.3F);
  EXPECT_EQ(skin.state_hash(), lying) << "the clip that is still playing shows";

  stage.hero.player->stop();
  stage.tick();
  const int updates = watcher->updates;
  stage.run(0.5F);
  EXPECT_EQ(watcher->updates, updates);

  stage.throw_ball(0, {0, -10, 0});
  while (must(stage.scene.world().is_asleep(stage.ragdoll->bodies()[0]))) stage.tick();
  EXPECT_NE(skin.state_hash(), lying);
}

TEST(RagdollFrame, ABareWorldAndSkinDoWhatASceneDoes) {
  BareCharacter bare({.mode = RagdollMode::powered});
  Stage stage(mannequin_actor(), {.clip = "walk", .ragdoll = {.mode = RagdollMode::powered}});
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 30) must(bare.ragdoll->set_mode(RagdollMode::limp));
    if (tick == 30) must(stage.ragdoll->set_mode(RagdollMode::limp));
    bare.tick();
    stage.tick();
  }
  EXPECT_EQ(bare.world->state_hash(), stage.scene.world().state_hash());
  EXPECT_EQ(bare.skin->state_hash(), must(stage.scene.skin(stage.hero.skin))->state_hash());
  std::vector<Mat3x4> expected(bare.skin->matrices().size());
  must(skin_matrices(*bare.prefab.bindings[0], model_matrices(*bare.prefab.skeleton, bare.skin->pose()), expected));
  EXPECT_LT(distance(translation_of(expected.back()), translation_of(bare.skin->matrices().back())), 1e-5F);
}

TEST(RagdollFrame, APlainUpdateOfTheSkinShowsALimpOne) {
  BareCharacter bare({.mode = RagdollMode::limp});
  for (int tick = 0; tick < 120; ++tick) {
    must(bare.world->step(1.F / 60));
    must(bare.skin->update(1.F / 60));
  }
  const int hips = *bare.prefab.skeleton->find_joint(bare.ragdoll->description().parts[0].joint);
  EXPECT_LT(translation_of(model_matrices(*bare.prefab.skeleton, bare.skin->pose())[hips]).y, 0.4F);
}

/// A dozen characters that are hit, fall, get up, come and go, as the tick's number says.
struct Brawl {
  explicit Brawl(const WorldDef& world = {}) : scene(must(Scene::create({world}))) {
    must(scene.world().create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
    for (int index = 0; index < 12; ++index) {
      const Instance made =
          must(scene.create_instance({mannequin_actor().prefab, {{{0.5F * static_cast<float>(index), 0, 0}}}}));
      if (index % 4 != 0) must(made.player->play(index % 2 == 0 ? "run" : "walk"));
      must(scene.create_ragdoll(made.id, {.mode = static_cast<RagdollMode>(index % 3)}));
      cast.push_back(made.id);
    }
  }
  void tick() {
    must(scene.step(1.F / 60, [this] { act(scene.tick_count() * 2654435761U >> 7); }));
  }
  void act(std::uint64_t dice) {
    const InstanceId who = cast[dice % cast.size()];
    const auto found = scene.ragdoll(who);
    if (!found) return static_cast<void>(must(scene.create_ragdoll(who, {.mode = RagdollMode::powered})));
    Ragdoll& ragdoll = **found;
    const int part = static_cast<int>(dice / 997 % ragdoll.bodies().size()), what = static_cast<int>(dice / 13 % 16);
    if (what < 3) must(ragdoll.set_mode(static_cast<RagdollMode>(what), {dice % 5 < 2 ? part : 0}));
    if (what == 3) must(ragdoll.hit({.part = part, .impulse = {20, 0, -30}}));
    if (what == 4) must(scene.get_up(who, {.face_up_clip = "idle", .face_down_clip = "walk"}));
    if (what == 5) must(ragdoll.set_pelvis_strength(static_cast<float>(part % 2)));
    if (what == 6) ragdoll.destroy();
  }

  Scene scene;
  std::vector<InstanceId> cast;
};

TEST(RagdollFrame, GivesTheSameBitsOnAnyThreadsAndVectors) {
  const auto hash_on = [](JobSystem* jobs) {
    Brawl brawl({.jobs = jobs});
    for (int tick = 0; tick < 90; ++tick) brawl.tick();
    return brawl.scene.state_hash();
  };
  ThreadPool pool(4);
  const std::uint64_t expected = hash_on(&pool);
  for_each_vector_target([&] { EXPECT_EQ(hash_on(nullptr), expected); });
}

TEST(RagdollFrame, ASteadyTickAllocatesNothing) {
  CountingAllocator allocator;
  {
    Stage stage(mannequin_actor(),
                {.clip = "run", .ragdoll = {.mode = RagdollMode::powered}, .scene = {{.allocator = &allocator}}});
    stage.run(3);
    const std::size_t before = allocator.allocations();
    stage.run(1);
    EXPECT_EQ(allocator.allocations(), before);
  }
  EXPECT_EQ(allocator.bytes_in_use(), 0U);
}

TEST(RagdollLifetime, ItsWorldItsSkinAndItGoInAnyOrder) {
  int order[] = {0, 1, 2};
  do {
    BareCharacter bare({.mode = RagdollMode::powered});
    bare.tick();
    for (const int which : order) {
      if (which == 0) bare.world.reset();
      if (which == 1) bare.skin.reset();
      if (which == 2) bare.ragdoll.reset();
      if (bare.world) {
        Skin* const skin = bare.skin ? &*bare.skin : nullptr;
        must(update_before_physics(*bare.world, {&skin, skin != nullptr ? 1U : 0U}, 1.F / 60));
        EXPECT_EQ(bare.world->counts().bodies > 1, bare.skin.has_value());
      }
      if (bare.skin) must(bare.skin->update(1.F / 60));
      if (bare.ragdoll) {
        EXPECT_TRUE(fails_with(bare.ragdoll->set_mode(RagdollMode::limp), ErrorCode::stale_id, "destroyed"));
      }
    }
  } while (std::next_permutation(order, order + 3));
}

TEST(RagdollLifetime, InASceneItGoesWithItsInstanceOrItsLayer) {
  for (int way = 0; way < 4; ++way) {
    Stage stage(mannequin_actor(), {.clip = "walk", .ragdoll = {.mode = RagdollMode::powered}});
    stage.tick();
    Skin& skin = *must(stage.scene.skin(stage.hero.skin));
    if (way == 0) stage.ragdoll->destroy();
    if (way == 1) must(skin.detach(*stage.ragdoll));
    if (way == 2) must(skin.fade_out(*std::exchange(stage.ragdoll, nullptr), 0.05F));
    if (way == 3) must(stage.scene.destroy_instance(stage.hero.id));
    must(stage.scene.step(0.1F));
    EXPECT_EQ(stage.scene.world().counts().bodies, 1);
    EXPECT_EQ(stage.scene.world().counts().joints, 0);
    EXPECT_FALSE(stage.scene.ragdoll(stage.hero.id));
    if (way == 3) continue;
    EXPECT_EQ(skin.state_hash(), must(stage.scene.skin(stage.twin.skin))->state_hash());
    EXPECT_TRUE(stage.scene.create_ragdoll(stage.hero.id));
  }
}

TEST(RagdollLifetime, ASeveredLimbFallsAndALostBodyIsPassedOver) {
  Stage stage(mannequin_actor(), {.clip = "walk", .ragdoll = {.mode = RagdollMode::powered}});
  const Humanoid human = stage.humanoid();
  const int forearm = stage.part_of(human.sides[0].arm.lower);
  stage.run(0.2F);
  must(stage.scene.world().joints().destroy(stage.ragdoll->joints()[forearm]));
  must(stage.scene.world().destroy_body(stage.ragdoll->bodies()[stage.part_of(human.head)]));
  stage.run(2);
  const std::vector<RigidTransform> shown = stage.parts(stage.hero), animated = stage.parts(stage.twin);
  EXPECT_LT(shown[forearm].position.y, 0.2F);
  EXPECT_LT(distance(shown[stage.part_of(human.head)].position, animated[stage.part_of(human.head)].position), 0.05F);
}

TEST(RagdollParts, AreFoundFromWhatARayHitsAndShareOneFit) {
  Stage stage(mannequin_actor(), {});
  const Instance other = must(stage.scene.create_instance({stage.actor.prefab, {{{3, 0, 0}}}}));
  const std::shared_ptr<Ragdoll> ragdoll = must(stage.scene.create_ragdoll(other.id));
  EXPECT_EQ(&ragdoll->description(), &must(stage.scene.create_ragdoll(stage.twin.id))->description());

  const std::optional<QueryHit> hit = must(stage.scene.world().queries().cast_ray({{3, 5, 0}, {0, -10, 0}}));
  ASSERT_TRUE(hit);
  const std::optional<InstancePart> found = stage.scene.find_ragdoll_part(hit->body);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->instance, other.id);
  EXPECT_EQ(found->ragdoll, ragdoll.get());
  EXPECT_EQ(found->part, stage.part_of(stage.humanoid().head));
  EXPECT_FALSE(stage.scene.find_ragdoll_part(must(stage.scene.world().create_body({}))));
  EXPECT_FALSE(stage.scene.find_ragdoll_part({}));
}

TEST(RagdollChecks, BadInputIsRefusedAndChangesNothing) {
  Stage stage(mannequin_actor(), {.clip = "walk", .scene = {{.max_bodies = 25}}});
  stage.tick();
  Scene& scene = stage.scene;
  Ragdoll& ragdoll = *stage.ragdoll;
  const std::uint64_t before = scene.state_hash();
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  RagdollDescription misnamed = ragdoll.description();
  misnamed.parts[1].joint = "tail";

  const InstanceId twin = stage.twin.id;
  EXPECT_TRUE(fails_with(scene.create_ragdoll(stage.hero.id), invalid, "already"));
  EXPECT_TRUE(fails_with(scene.create_ragdoll({}), ErrorCode::stale_id, "instance"));
  EXPECT_TRUE(fails_with(scene.create_ragdoll(twin, {std::make_shared<RagdollDescription>(misnamed)}),
                         ErrorCode::not_found, "tail"));
  EXPECT_TRUE(fails_with(scene.create_ragdoll(twin, {.mass = -1}), invalid, "mass"));
  EXPECT_TRUE(fails_with(scene.create_ragdoll(twin, {.velocity = {nan, 0, 0}}), invalid, "velocity"));
  EXPECT_TRUE(fails_with(scene.create_ragdoll(twin, {.friction = nan}), invalid, "friction"));
  EXPECT_TRUE(fails_with(scene.create_ragdoll(twin), ErrorCode::limit_exceeded, "25"));
  EXPECT_TRUE(fails_with(ragdoll.set_mode(RagdollMode{7}), invalid, "mode 7"));
  EXPECT_TRUE(fails_with(ragdoll.set_mode(RagdollMode::limp, {99}), invalid, "part 99"));
  EXPECT_TRUE(fails_with(ragdoll.set_mode(RagdollMode::limp, {}, nan), invalid, "fade"));
  EXPECT_TRUE(fails_with(ragdoll.set_strength(-1), invalid, "strength"));
  EXPECT_TRUE(fails_with(ragdoll.set_pelvis_strength(nan), invalid, "strength"));
  EXPECT_TRUE(fails_with(ragdoll.hit({.impulse = {0, nan, 0}}), invalid, "impulse"));
  EXPECT_TRUE(fails_with(ragdoll.hit({.weakness = 2}), invalid, "weakness"));
  EXPECT_TRUE(fails_with(ragdoll.set_model_to_world(to_mat3x4(diagonal({}))), invalid, "inverse"));
  EXPECT_TRUE(fails_with(ragdoll.find_part("tail"), ErrorCode::not_found, "tail"));
  EXPECT_TRUE(fails_with(scene.get_up(stage.hero.id, {.face_up_clip = "rise", .face_down_clip = "run"}),
                         ErrorCode::not_found, "rise"));
  EXPECT_TRUE(fails_with(scene.get_up(twin), ErrorCode::not_found, "no ragdoll"));
  EXPECT_EQ(scene.state_hash(), before);

  World elsewhere = must(World::create());
  Skin* const skin = must(scene.skin(stage.hero.skin));
  EXPECT_TRUE(fails_with(update_before_physics(elsewhere, {&skin, 1}, 0.01F), ErrorCode::mismatch, "another world"));
  EXPECT_TRUE(fails_with(Ragdoll::create(elsewhere, *must(scene.skin(stage.twin.skin)), {}), invalid, "description"));
}

}  // namespace
}  // namespace sinew::test
