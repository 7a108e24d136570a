#include "import/bvh/upright.hpp"

#include <algorithm>

#include "sinew/anim/humanoid.hpp"

namespace sinew::bvh {
namespace {

// From the ankles to the shoulders: in one frame or, with none, at rest.
Vec3 measure_body(const Take& take, const Prefab& prefab, const Humanoid& body, const float* frame) {
  const auto place_of = [&](int joint) {
    Vec3 place;
    auto index = std::ranges::find(prefab.nodes, joint, &PrefabNode::joint) - prefab.nodes.begin();
    for (; index >= 0; index = take.bones[index].parent) {
      const Bone& bone = take.bones[index];
      place = bone.offset + (frame == nullptr ? place : rotate(rotation_of(bone, frame), place));
    }
    return place;
  };
  Vec3 sum;
  for (const HumanSide& side : body.sides) sum += place_of(side.arm.upper) - place_of(side.leg.end);
  return sum;
}

bool points_along(Vec3 direction, Vec3 axis) { return dot(normalize(direction), axis) > 0.7F; }

}  // namespace

// Neither the rest pose nor the motion is proof alone: a root may turn the one upright, and the other may be a swim.
bool guess_z_up(const Take& take, const Prefab& prefab, Warnings& warnings) {
  constexpr int most_frames = 64;
  const Result<Humanoid> body = find_humanoid(*prefab.skeleton);
  if (!body) return false;
  const Vec3 at_rest = measure_body(take, prefab, *body, nullptr);
  Vec3 in_motion;
  for (int frame = 0; frame < take.frame_count; frame += 1 + take.frame_count / most_frames) {
    in_motion += measure_body(take, prefab, *body, take.values.data() + frame * take.column_count);
  }
  const bool moves_along_z = points_along(in_motion, z_axis);
  if (points_along(in_motion, y_axis) || !(moves_along_z || points_along(at_rest, z_axis))) return false;
  if (points_along(at_rest, y_axis)) {
    warnings.add("its figure is taken to lie down, with Y up. Give the up axis if it stands along Z.");
    return false;
  }
  warnings.add("it is taken to be Z-up, and is turned upright. Give the up axis if that is wrong.");
  return true;
}

void turn_z_up_to_y_up(Take& take) {
  constexpr int x = 0, y = 1, z = 2;
  for (Bone& bone : take.bones) {
    bone.offset = {bone.offset.x, bone.offset.z, 0 - bone.offset.y};
    for (Column& column : bone.columns) {
      if (column.axis == x) continue;
      column.axis = column.axis == y ? z : y;
      if (column.axis == y || column.property == ChannelProperty::scale) continue;
      for (std::size_t at = column.index; at < take.values.size(); at += take.column_count) {
        take.values[at] = 0 - take.values[at];
      }
    }
  }
}

}  // namespace sinew::bvh
