#include "stage.hpp"

namespace sinew::test {
namespace {

/// Has one of each thing that a scene saves, and most of them under way.
StoredFiles files_of_tableau() {
  StoredFiles files = biped_files();
  std::erase_if(files,
                [](const auto& file) { return file.first.starts_with("cousin") || file.first.starts_with("gaits"); });
  Stage stage({}, files);
  Scene& scene = stage.scene;
  const BodyId cart = add(scene.world(), {.position = {4, 0.5F, 0}, .linear_velocity = {0, 0, 5}});
  const Instance rider = stage.add_walker({.local = {.translation = y_axis / 2}, .body = cart});
  const Instance dancer = stage.add_walker();
  must(scene.destroy_instance(stage.add_walker().id));
  must(scene.add_tag(rider.id, "prop", must(scene.create_node({.parent = dancer.nodes.back()}))));

  Dice dice(1);
  for (int act = 0; act < static_cast<int>(Act::count); ++act) {
    const std::shared_ptr<Controller> controller = make_act(static_cast<Act>(act), *dancer.prefab);
    must(stage.skin_of(dancer.id).attach(controller, {.weight = 0.7F, .fade_in = 0.1F * act}));
    direct(*controller, dice);
  }
  must(rider.player->set_root_motion({.joint = 0}));
  must(scene.play_once(
      rider.id,
      {.clip = {"gestures.ani.glb", "wave"}, .joint_mask = std::vector(18, 0.5F), .mode = LayerMode::additive}));
  const Instance faller = stage.add_walker({.local = {.translation = x_axis * -4}});
  const auto ragdoll = must(scene.create_ragdoll(faller.id));
  must(ragdoll->set_mode(RagdollMode::limp, {must(ragdoll->find_part("left_arm"))}));
  const Instance runner = stage.add_walker({.local = {.translation = z_axis * -4}});
  must(must(scene.create_mover(runner.id))->set_input({.velocity = x_axis}));
  must(scene.create_foot_placement(runner.id, {.pelvis = "hips", .legs = biped_legs}));
  must(scene.create_spring_bones(runner.id, {.chains = {{.root = "tail_1", .collides = false}}}));
  stage.play(4);
  must(rider.player->play("run", {}, {0.4F, FadeKind::inertial}));
  must(dancer.player->play("run", {}, {0.4F}));
  must(scene.play_once(dancer.id, {.clip = {"gestures.ani.glb", "bow"}, .load = {12}}));
  stage.play(2);
  while (scene.animation_events().empty()) stage.play(1);
  must(scene.step(frame_time / 2));
  files["snapshot"] = as_file(saved(scene).bytes());
  return files;
}

Readings read_tableau(const StoredFiles& files) {
  Stage stage({}, files);
  must(stage.scene.restore(snapshot_in(files.at("snapshot")), stage_help));
  Readings readings{saved(stage.scene)};
  for (const int ticks : {0, 12}) {
    stage.play(ticks);
    readings.add(stage.scene.tick_count());
    for (const DrawItem& item : stage.scene.draw_items()) {
      readings.add(stage.skin_of(item.instance).root_motion().translation * 60);
      readings.add(must(stage.scene.find_tagged(item.instance, "prop")).nodes.size());
      for (const char* end : {"lamp", "left_foot", "right_foot", "left_hand", "right_hand", "tail_3"}) {
        readings.add(
            translation_of(must(stage.scene.displayed_matrix(must(stage.scene.find_node(item.instance, end))))));
      }
    }
  }
  return readings;
}

TEST(StoredSnapshots, OfASceneStillRestore) {
  check_stored_snapshots(SINEW_SOURCE_DIR "/tests/scene/snapshots", files_of_tableau(), read_tableau);
}

}  // namespace
}  // namespace sinew::test
