// A character with a ragdoll in a scene, and ways to measure it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sinew/anim/kernels.hpp"
#include "sinew/character/ragdoll_fit.hpp"
#include "sinew/import/import.hpp"
#include "sinew/scene/scene.hpp"
#include "support/results.hpp"

namespace sinew::test {

struct Actor {
  std::shared_ptr<const Prefab> prefab;
  std::shared_ptr<const RagdollDescription> description;
  float scale = 1;  ///< That makes it 1.8 m tall.
};

inline std::vector<Mat3x4> model_matrices(const Skeleton& skeleton, const Pose& pose) {
  std::vector<Mat3x4> matrices(skeleton.joint_count());
  must(local_to_model(skeleton, pose, matrices));
  return matrices;
}

/// The model, with only the named clips: its own, or those of `clip_file`.
inline Actor load_actor(const std::filesystem::path& file, const std::vector<std::string>& clips,
                        const std::filesystem::path& clip_file = {}) {
  ImportDef def;
  def.keep_clip = [&](int, std::string_view name) { return clips.empty() || std::ranges::count(clips, name) > 0; };
  Prefab prefab = must(import_prefab(file, def)).prefab;
  if (!clip_file.empty()) prefab.clips = must(import_prefab(clip_file, def)).prefab.clips;
  prefab.clip_set = must(ClipSet::create(prefab.skeleton, prefab.clips));
  const RagdollDescription description = must(fit_ragdoll(prefab));

  const std::vector<Mat3x4> bind = model_matrices(*prefab.skeleton, prefab.skeleton->bind_pose());
  float low = 1e30F, high = -1e30F;
  for (const RagdollPart& part : description.parts) {
    const RigidTransform place = to_rigid_transform(bind[*prefab.skeleton->find_joint(part.joint)]);
    for (const RagdollShape& shape : part.shapes) {
      const Aabb box = bounds_of(shape.shape, place * shape.offset);
      low = min(low, box.lower.y);
      high = max(high, box.upper.y);
    }
  }
  return {std::make_shared<const Prefab>(std::move(prefab)), std::make_shared<const RagdollDescription>(description),
          1.8F / (high - low)};
}

/// With all its clips.
inline const Actor& mannequin_actor() {
  static const Actor actor = [] {
    Actor loaded =
        load_actor(SINEW_SOURCE_DIR "/assets/mannequin.glb", {}, SINEW_SOURCE_DIR "/assets/mannequin.ani.glb");
    loaded.scale = 1;
    return loaded;
  }();
  return actor;
}

struct StageDef {
  std::string clip;
  RagdollDef ragdoll;
  float speed = 0;  ///< At which the root travels forwards.
  Vec3 scale{1, 1, 1};
  bool has_floor = true;
  SceneDef scene;
};

/// The character, and a twin with no ragdoll that shows what the animation alone would do.
struct Stage {
  Stage(const Actor& cast, StageDef def)
      : actor(cast),
        scene(must(Scene::create(def.scene))),
        tick_length(def.scene.tick_length),
        velocity(cast.description->forward * def.speed) {
    if (def.has_floor) must(scene.world().create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
    for (Instance* each : {&hero, &twin}) {
      *each = must(scene.create_instance({actor.prefab, {.local = {.scale = def.scale * actor.scale}}}));
    }
    if (!def.clip.empty()) play(def.clip);
    if (!def.ragdoll.description) def.ragdoll.description = actor.description;
    ragdoll = must(scene.create_ragdoll(hero.id, def.ragdoll));
  }

  void play(const std::string& clip) const {
    for (const Instance* each : {&hero, &twin}) must(each->player->play(clip));
  }
  void move_roots(Vec3 shift) {
    Transform root = must(scene.local_transform(hero.root));
    root.translation += shift;
    for (const Instance* each : {&hero, &twin}) must(scene.set_local_transform(each->root, root));
  }
  void tick() {
    must(scene.step(tick_length, [this] { move_roots(velocity * tick_length); }));
  }
  void run(float seconds) {
    for (float left = seconds; left > tick_length / 2; left -= tick_length) tick();
  }

  const Skeleton& skeleton() const { return *actor.prefab->skeleton; }
  const Pose& pose(const Instance& who) const { return must(scene.skin(who.skin))->pose(); }
  /// Of every joint, in the world.
  std::vector<Mat3x4> joints(const Instance& who) const {
    std::vector<Mat3x4> matrices = model_matrices(skeleton(), pose(who));
    for (Mat3x4& matrix : matrices) matrix = must(scene.world_matrix(who.root)) * matrix;
    return matrices;
  }
  /// As the pose has them.
  std::vector<RigidTransform> parts(const Instance& who) const {
    const std::vector<Mat3x4> matrices = joints(who);
    std::vector<RigidTransform> places;
    for (const RagdollPart& part : ragdoll->description().parts) {
      places.push_back(to_rigid_transform(matrices[*skeleton().find_joint(part.joint)]));
    }
    return places;
  }
  RigidTransform body(int part) const { return must(scene.world().transform(ragdoll->bodies()[part])); }
  int part_count() const { return static_cast<int>(ragdoll->bodies().size()); }
  int parent_of(int part) const { return ragdoll->description().parts[part].parent; }
  int part_of(int joint) const { return must(ragdoll->find_part(skeleton().joint_names()[joint])); }
  Humanoid humanoid() const { return must(find_humanoid(skeleton())); }
  int chest() const { return parent_of(part_of(humanoid().sides[0].arm.upper)); }

  /// In degrees, for each part: how far its body is turned on its parent from where the animation has it.
  std::vector<float> joint_errors() const {
    const std::vector<RigidTransform> wanted = parts(twin);
    std::vector<float> errors{degrees(angle_between(body(0).rotation, wanted[0].rotation))};
    for (int part = 1; part < part_count(); ++part) {
      errors.push_back(degrees(angle_between(inverse(body(parent_of(part)).rotation) * body(part).rotation,
                                             inverse(wanted[parent_of(part)].rotation) * wanted[part].rotation)));
    }
    return errors;
  }
  float mean_joint_error() const {
    float sum = 0;
    for (const float error : joint_errors()) sum += error;
    return sum / static_cast<float>(part_count());
  }
  /// In metres: the farthest that a body is from where the animation has it.
  float farthest_from_animation() const {
    const std::vector<RigidTransform> wanted = parts(twin);
    float farthest = 0;
    for (int part = 0; part < part_count(); ++part)
      farthest = max(farthest, distance(body(part).position, wanted[part].position));
    return farthest;
  }
  float widest_gap() const {
    float widest = 0;
    for (const JointId joint : ragdoll->joints().subspan(1)) {
      widest = max(widest, length(must(scene.world().joints().state(joint)).transform.position));
    }
    return widest;
  }
  Vec3 mean_velocity() const {
    Vec3 momentum;
    for (const BodyId each : ragdoll->bodies()) {
      momentum += must(scene.world().linear_velocity(each)) * must(scene.world().mass(each));
    }
    return momentum / ragdoll->description().mass;
  }

  /// A ball of 5 kg that is about to strike the part's middle at `closing` m/s against the character's own speed.
  BodyId throw_ball(int part, Vec3 closing) {
    const RagdollShape& shape = ragdoll->description().parts[part].shapes[0];
    const Vec3 target = transform_point(body(part), shape.offset.position * actor.scale);
    const BodyDef ball{.position = target - normalize(closing) * 0.9F,
                       .linear_velocity = closing + velocity,
                       .gravity_scale = 0,
                       .mass = {.mass = 5},
                       .is_continuous = true};
    return must(scene.world().create_body(ball, {.shape = Sphere{0.11F}}));
  }

  Actor actor;
  Scene scene;
  float tick_length;
  Vec3 velocity;
  Instance hero, twin;
  std::shared_ptr<Ragdoll> ragdoll;
};

}  // namespace sinew::test
