#include "arm_prefab.hpp"
#include "heap_count.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew::test {
namespace {

using ShownVertices = std::vector<Vec3>;

/// Every vertex of the instance in the world, in this frame or as the items say it was in the last.
ShownVertices vertices_of(Scene& scene, InstanceId instance, bool previous = false) {
  ShownVertices all;
  for (const DrawItem& item : scene.draw_items()) {
    if (item.instance != instance) continue;
    ShownVertices posed(item.mesh->vertex_count());
    must(skin_mesh(*item.mesh, previous ? item.previous_skin_matrices : item.skin_matrices,
                   previous ? item.previous_morph_weights : item.morph_weights, {posed}));
    for (const Vec3 vertex : posed) all.push_back(transform_point(previous ? item.previous_world : item.world, vertex));
  }
  return all;
}

Instance swinging_arm(Scene& scene) {
  Instance arm = must(scene.create_instance({make_arm()}));
  must(arm.player->play("swing"));
  return arm;
}

TEST(DrawItem, BoundsHoldTheMeshAsShownAndLittleElse) {
  Scene scene = must(Scene::create({.animated_bounds = true}));
  const Instance arm = swinging_arm(scene);
  for (int frame = 0; frame < 40; ++frame) {
    must(scene.step(1.7F * tick));
    must(scene.set_local_transform(arm.root, {x_axis * frame, {}, {2, -1, 3}}));
    const ShownVertices vertices = vertices_of(scene, arm.id);
    for (int part = 0; part < 4; ++part) {
      const Vec3 a = vertices[3 * part], b = vertices[3 * part + 1], c = vertices[3 * part + 2];
      const Aabb tight{min(a, min(b, c)), max(a, max(b, c))}, bounds = scene.draw_items()[part].bounds;
      ASSERT_TRUE(contains(bounds, tight));
      ASSERT_TRUE(contains(expand(tight, part < sword_part ? 1e-3F : 3), bounds));
    }
  }
}

TEST(DrawItem, ThreadsPlaceACrowdWhereItsNodesAre) {
  ThreadPool pool(4);
  Scene scene = must(Scene::create({{.jobs = &pool}}));
  const std::shared_ptr<const Prefab> prefab = make_arm();
  for (int index = 0; index < 600; ++index) {
    must(must(scene.create_instance({prefab, {{x_axis * index}}})).player->play("swing", {.time = 0.001F * index}));
  }
  must(scene.step(2.5F * tick));
  const std::span<const DrawItem> items = scene.draw_items();
  for (std::size_t index = sword_part; index < items.size(); index += prefab->parts.size()) {
    const Vec3 expected = translation_of(must(scene.displayed_matrix(items[index].node)));
    ASSERT_LT(distance(translation_of(items[index].world), expected), 1e-3F) << index;
  }
}

TEST(DrawItem, ThePreviousFrameIsWhatWasDrawnWhileOthersComeAndGo) {
  Scene scene = must(Scene::create({.motion_vectors = true}));
  Instance other = swinging_arm(scene);
  const Instance arm = swinging_arm(scene);
  must(scene.step(tick));
  for (int frame = 0; frame < 20; ++frame) {
    const ShownVertices drawn = vertices_of(scene, arm.id);
    must(scene.destroy_instance(other.id));
    other = swinging_arm(scene);
    must(scene.set_local_transform(arm.root, {y_axis * (frame + 1.F)}));
    must(scene.step(frame % 4 * 0.7F * tick));
    ASSERT_EQ(vertices_of(scene, arm.id, true), drawn);
    ASSERT_NE(vertices_of(scene, arm.id), drawn);
    ASSERT_EQ(vertices_of(scene, other.id, true), vertices_of(scene, other.id));
  }
  must(scene.forget_motion(arm.id));
  must(scene.step(tick));
  EXPECT_EQ(vertices_of(scene, arm.id, true), vertices_of(scene, arm.id));
  EXPECT_TRUE(fails_with(scene.forget_motion({}), ErrorCode::stale_id, "instance"));
}

TEST(DrawItem, UnlessAskedForNothingIsCulledAndNothingMoves) {
  Scene scene = must(Scene::create());
  const Instance arm = swinging_arm(scene);
  run_ticks(scene, 5);
  EXPECT_EQ(vertices_of(scene, arm.id, true), vertices_of(scene, arm.id));
  EXPECT_EQ(scene.draw_items()[0].bounds, expand({}, endless_extent));
}

TEST(DrawItem, BoundsAndMotionAllocateNothingAndChangeNoState) {
  Scene plain = must(Scene::create()), full = must(Scene::create({.animated_bounds = true, .motion_vectors = true}));
  for (Scene* scene : {&plain, &full}) {
    swinging_arm(*scene);
    run_ticks(*scene, 3);
    const std::size_t before = heap_allocations();
    run_ticks(*scene, 10);
    EXPECT_EQ(heap_allocations(), before);
  }
  EXPECT_EQ(full.state_hash(), plain.state_hash());
}

TEST(DrawItem, ADistantCharacterHoldsItsPoseBetweenUpdates) {
  Scene scene = must(Scene::create());
  const Instance arm = swinging_arm(scene);
  must(must(scene.skin(arm.skin))->set_update_interval(4, 3));
  for (int done = 1; done <= 12; ++done) {
    must(scene.step(tick));
    const int updated = done - done % 4;
    EXPECT_NEAR(scene.draw_items()[sleeve_part].morph_weights[0], updated * tick, 1e-3F) << done;
  }
}

}  // namespace
}  // namespace sinew::test
