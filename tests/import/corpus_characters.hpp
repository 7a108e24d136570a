// The corpus's people. Their joints are named here, and their soles are measured on their meshes, so nothing rests on
// Sinew's own recognition of them.
#pragma once

#include "sinew/anim/kernels.hpp"
#include "sinew/import/import.hpp"
#include "support/results.hpp"
#include "support/shared_files.hpp"

namespace sinew::corpus {

using test::must;

enum Part { upper_arm, lower_arm, hand, upper_leg, lower_leg, foot, toes };

// `#` stands for the side.
struct Naming {
  std::array<std::string, 7> parts;
  std::array<std::string, 2> sides;
};
inline const Naming rigify{
    {"DEF-upper_arm.#", "DEF-forearm.#", "DEF-hand.#", "DEF-thigh.#", "DEF-shin.#", "DEF-foot.#", "DEF-toe.#"},
    {"L", "R"}};
inline const Naming unreal{{"upperarm_#", "lowerarm_#", "hand_#", "thigh_#", "calf_#", "foot_#", "ball_#"}, {"l", "r"}};
inline const Naming godot{{"upperarm.#", "lowerarm.#", "hand.#", "thigh.#", "calf.#", "foot.#", "ball.#"}, {"l", "r"}};
inline const Naming kaykit{{"upperarm.#", "lowerarm.#", "hand.#", "upperleg.#", "lowerleg.#", "foot.#", "toes.#"},
                           {"l", "r"}};
inline const Naming cmu{{"#Arm", "#ForeArm", "#Hand", "#UpLeg", "#Leg", "#Foot", "#ToeBase"}, {"Left", "Right"}};
inline const Naming poser{{"#Shoulder", "#Elbow", "#Wrist", "#Hip", "#Knee", "#Ankle", "#Toe"}, {"Left", "Right"}};

struct Character {
  Prefab prefab;
  Naming naming;

  int joint(Part part, int side) const {
    std::string name = naming.parts[part];
    return prefab.skeleton->find_joint(name.replace(name.find('#'), 1, naming.sides[side])).value();
  }
};

// With no names, it keeps no clip.
inline Character load(const std::string& file, const Naming& naming, const std::vector<std::string>& clips = {}) {
  ImportDef def{.decode_textures = false};
  def.keep_clip = [&](int, std::string_view name) {
    return file.ends_with(".bvh") || std::ranges::count(clips, name) > 0;
  };
  Prefab prefab = must(import_prefab(test::shared_file("corpus/" + file), def)).prefab;
  EXPECT_GE(prefab.clips.size(), clips.size());
  return {std::move(prefab), naming};
}

using Frame = std::vector<Mat3x4>;
inline constexpr float frame_time = 1.0F / 53;  // Between the keys of sources and results alike.

inline Frame frame_of(const Skeleton& skeleton, const Pose& pose) {
  Frame model(skeleton.joint_count());
  must(local_to_model(skeleton, pose, model));
  return model;
}

inline Pose pose_in(const std::shared_ptr<const Clip>& clip, float time) {
  Pose pose = clip->skeleton()->rest_pose();
  must(sample(must(BoundClip::create(clip, clip->skeleton())), time, pose));
  return pose;
}

inline std::vector<Frame> play(const std::shared_ptr<const Clip>& clip) {
  const BoundClip bound = must(BoundClip::create(clip, clip->skeleton()));
  std::vector<Frame> frames;
  Pose pose = clip->skeleton()->rest_pose();
  for (float step = 0; step * frame_time <= clip->duration(); ++step) {
    must(sample(bound, step * frame_time, pose));
    frames.push_back(frame_of(*clip->skeleton(), pose));
  }
  return frames;
}

inline Vec3 between(const Frame& frame, int from, int to) {
  return translation_of(frame[to]) - translation_of(frame[from]);
}

// The vertices of one foot that are near the floor in the bind pose.
class Sole {
 public:
  Sole(const Character& character, int side) : prefab_(character.prefab) {
    const Frame bind = frame_of(*prefab_.skeleton, prefab_.skeleton->bind_pose());
    for (const PrefabPart& part : prefab_.parts) {
      for (int vertex = 0; part.binding >= 0 && vertex < part.mesh->vertex_count(); ++vertex) {
        const Vec3 at = place(part, vertex, bind);
        if (at.y < 0.03F && (at.x > 0) == (side == 0)) vertices_.emplace_back(&part, vertex);
      }
    }
  }

  float height(const Frame& frame) const {
    float lowest = 1e9F;
    for (const auto& [part, vertex] : vertices_) lowest = min(lowest, place(*part, vertex, frame).y);
    return lowest;
  }

 private:
  Vec3 place(const PrefabPart& part, int vertex, const Frame& frame) const {
    const MeshDef& mesh = part.mesh->def();
    const SkinBinding& binding = *prefab_.bindings[part.binding];
    Vec3 at;
    for (int i = vertex * mesh.influence_count; i < (vertex + 1) * mesh.influence_count; ++i) {
      const Vec3 local = transform_point(binding.inverse_binds()[mesh.slots[i]], mesh.positions[vertex]);
      at += transform_point(frame[binding.joints()[mesh.slots[i]]], local) * mesh.weights[i];
    }
    return at;
  }

  const Prefab& prefab_;
  std::vector<std::pair<const PrefabPart*, int>> vertices_;
};

}  // namespace sinew::corpus
