// The mannequin in a scene.
#pragma once

#include <cmath>
#include "physics/floors.hpp"
#include "sinew/import/import.hpp"
#include "sinew/scene/scene.hpp"

namespace sinew::test {

/// Besides "idle", "walk" and "run" it has "stride", whose root goes 1.5 m along +Z in a second, and "veer", which
/// also turns it by a radian.
inline std::shared_ptr<const Prefab> walker_prefab() {
  static const auto shared = [] {
    Prefab prefab = must(import_prefab(SINEW_SOURCE_DIR "/assets/mannequin.glb")).prefab;
    prefab.clips = must(import_prefab(SINEW_SOURCE_DIR "/assets/mannequin.ani.glb")).prefab.clips;
    const int root = *prefab.skeleton->find_joint("root");
    ClipDef clip{.name = "stride", .skeleton = prefab.skeleton};
    clip.channels = {
        {.property = ChannelProperty::translation, .target = root, .times = {0, 1}, .values = {0, 0, 0, 0, 0, 1.5F}}};
    prefab.clips.push_back(must(Clip::create(clip)));
    clip.name = "veer";
    clip.channels.push_back({.target = root, .times = {0, 1}, .values = {0, 0, 0, 1, 0, sin(0.5F), 0, cos(0.5F)}});
    prefab.clips.push_back(must(Clip::create(clip)));
    prefab.clip_set = must(ClipSet::create(prefab.skeleton, prefab.clips));
    return std::make_shared<const Prefab>(std::move(prefab));
  }();
  return shared;
}

/// A prefab of nothing but colliders.
inline std::shared_ptr<const Prefab> solid_prefab(std::vector<Shape> colliders) {
  Prefab prefab{.name = "level.glb", .skeleton = must(Skeleton::create({})), .colliders = std::move(colliders)};
  prefab.clip_set = must(ClipSet::create(prefab.skeleton, prefab.clips));
  return std::make_shared<const Prefab>(std::move(prefab));
}

/// A floor at y = 0, with ten steps of 18 cm that rise along +Z from z = 2.
inline std::shared_ptr<const Prefab> stairs_prefab() {
  Soup soup;
  soup.level({-30, -30}, {30, 30});
  for (int step = 0; step < 10; ++step) soup.cube({0, 0.18F * step + 0.09F, 12 + 0.3F * step}, {3, 0.09F, 10});
  return solid_prefab({soup.shape()});
}

struct Yard {
  explicit Yard(const SceneDef& def = {}) : scene(must(Scene::create(def))) {}

  Instance spawn(const Transform& place = {}, const char* clip = "idle") {
    Instance made = must(scene.create_instance({walker_prefab(), {place}}));
    must(made.player->set_root_motion({.joint = *made.prefab->skeleton->find_joint("root"), .yaw = true}));
    must(made.player->play(clip));
    return made;
  }
  void run(float seconds, const std::function<void()>& watch = {}) {
    for (int step = 0; step < std::lround(seconds / frame_time); ++step) {
      must(scene.step(frame_time));
      if (watch) watch();
    }
  }
  Vec3 where(NodeId node) const { return translation_of(must(scene.world_matrix(node))); }
  Vec3 where(const Instance& who, const char* joint) const { return where(must(scene.find_node(who.id, joint))); }
  std::optional<QueryHit> look_down(Vec3 from) const {
    return must(scene.world().queries().cast_ray({from, y_axis * -20}));
  }

  Scene scene;
};

}  // namespace sinew::test
