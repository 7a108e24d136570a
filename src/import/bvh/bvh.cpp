#include "import/bvh/bvh.hpp"

#include <algorithm>
#include <array>

#include "import/bvh/take.hpp"
#include "import/bvh/upright.hpp"
#include "import/source_errors.hpp"
#include "import/text_file.hpp"
#include "import/unique_names.hpp"

namespace sinew::bvh {
namespace {

struct LengthUnit {
  const char* name;
  float metres;
};

constexpr LengthUnit length_units[] = {{"metres", 1},       {"decimetres", 0.1F},   {"CMU's unit", 0.0254F / 0.45F},
                                       {"inches", 0.0254F}, {"centimetres", 0.01F}, {"millimetres", 0.001F}};

// The longest side of the box around the bones at rest, with every root at the origin.
float measure_size(const Take& take) {
  std::vector<Vec3> places;
  Vec3 lower, upper;
  for (const Bone& bone : take.bones) {
    places.push_back(bone.parent < 0 ? Vec3{} : places[bone.parent] + bone.offset);
    lower = min(lower, places.back());
    upper = max(upper, places.back());
  }
  return max_component(upper - lower);
}

// BVH states no unit. Nearly every take is of a person, so choose the unit that makes the figure most like one.
float guess_unit(const Take& take, Warnings& warnings) {
  constexpr int fewest_joints_of_a_person = 11;
  constexpr float size_of_a_person = 1.7F;
  const float size = measure_size(take);
  if (std::ranges::count(take.bones, false, &Bone::is_end_site) < fewest_joints_of_a_person || size == 0) return 1;
  const LengthUnit& best = *std::ranges::min_element(length_units, {}, [&](const LengthUnit& unit) {
    return max(size * unit.metres / size_of_a_person, size_of_a_person / (size * unit.metres));
  });
  if (best.metres != 1) {
    warnings.add("its lengths are taken to be in ", best.name, " (", best.metres, " m), which makes the figure ",
                 size * best.metres, " m in size. Give the unit if that is wrong.");
  }
  return best.metres;
}

// BVH states no encoding either, and older tools write that of their system.
void decode_names(Take& take, Warnings& warnings) {
  const auto first = std::ranges::find_if_not(take.bones, is_utf8, &Bone::name);
  if (first == take.bones.end()) return;
  for (Bone& bone : take.bones) bone.name = latin1_to_utf8(bone.name);
  warnings.add("its names are not in UTF-8, and are read as Latin-1, like \"", first->name,
               "\". If that is wrong, save it as UTF-8.");
}

void name_joints(std::vector<SkeletonJointDef>& joints) {
  UniqueNames names;
  std::vector<SkeletonJointDef*> unnamed;
  for (SkeletonJointDef& joint : joints) {
    if (!names.try_claim(joint.name)) unnamed.push_back(&joint);
  }
  for (SkeletonJointDef* joint : unnamed) joint->name = names.claim(joint->name.empty() ? "joint" : joint->name);
}

Result<Prefab> make_prefab(const Take& take, float unit, const std::string& name) {
  Prefab prefab{.name = name};
  SkeletonDef skeleton{.name = name};
  for (const Bone& bone : take.bones) {
    PrefabNode node{.name = bone.is_end_site ? take.bones[bone.parent].name + "_end" : bone.name,
                    .source_index = static_cast<int>(prefab.nodes.size()),
                    .parent = bone.parent,
                    .local = {.translation = bone.offset * unit}};
    if (!node.name.empty()) node.tags = {node.name};
    if (!bone.is_end_site) {
      node.joint = static_cast<int>(skeleton.joints.size());
      skeleton.joints.push_back({node.name, bone.parent < 0 ? -1 : prefab.nodes[bone.parent].joint, node.local});
    }
    prefab.nodes.push_back(std::move(node));
  }
  name_joints(skeleton.joints);
  SINEW_ASSIGN(prefab.skeleton, Skeleton::create(std::move(skeleton)));
  return prefab;
}

// A position column replaces that coordinate of the offset.
void append_vector(const Bone& bone, const float* frame, float unit, ChannelDef& channel) {
  const bool is_scale = channel.property == ChannelProperty::scale;
  std::array vector = is_scale ? std::array{1.0F, 1.0F, 1.0F} : std::array{bone.offset.x, bone.offset.y, bone.offset.z};
  for (const Column& column : bone.columns) {
    if (column.property == channel.property) vector[column.axis] = frame[column.index];
  }
  for (const float coordinate : vector) channel.values.push_back(is_scale ? coordinate : coordinate * unit);
}

ChannelDef make_channel(const Take& take, const Bone& bone, ChannelProperty property, int joint, float unit) {
  ChannelDef channel{.property = property, .target = joint};
  for (int index = 0; index < take.frame_count; ++index) {
    const float* frame = &take.values[index * take.column_count];
    channel.times.push_back(static_cast<float>(index * take.frame_time));
    if (property == ChannelProperty::rotation) {
      const Quat turn = rotation_of(bone, frame);
      channel.values.insert(channel.values.end(), {turn.x, turn.y, turn.z, turn.w});
    } else {
      append_vector(bone, frame, unit, channel);
    }
  }
  return channel;
}

ClipDef make_clip(const Take& take, float unit, const Prefab& prefab, const std::string& name) {
  ClipDef clip{.name = name, .skeleton = prefab.skeleton};
  for (std::size_t i = 0; i < take.bones.size(); ++i) {
    const Bone& bone = take.bones[i];
    for (const auto property : {ChannelProperty::rotation, ChannelProperty::translation, ChannelProperty::scale}) {
      if (std::ranges::count(bone.columns, property, &Column::property) == 0) continue;
      clip.channels.push_back(make_channel(take, bone, property, prefab.nodes[i].joint, unit));
      clip.duration = clip.channels.back().times.back();
    }
  }
  return clip;
}

}  // namespace

Result<SourceAsset> read_bvh(const std::filesystem::path& path, const ImportDef& def, Warnings& warnings) {
  SINEW_ASSIGN(const std::string text, read_text(path));
  SINEW_ASSIGN(Take take, parse_take(text, warnings));
  decode_names(take, warnings);
  const float unit = def.bvh_unit > 0 ? def.bvh_unit : guess_unit(take, warnings);
  SourceAsset asset;
  SINEW_ASSIGN(asset.prefab, make_prefab(take, unit, to_utf8(path.filename())));
  if (def.bvh_up == UpAxis::guess ? guess_z_up(take, asset.prefab, warnings) : def.bvh_up == UpAxis::z) {
    turn_z_up_to_y_up(take);
    SINEW_ASSIGN(asset.prefab, make_prefab(take, unit, to_utf8(path.filename())));
  }
  const std::string name = to_utf8(path.stem());
  if (take.frame_count == 0) {
    warnings.add("it has no frames, so it gives a skeleton and no clip");
  } else if (!def.keep_clip || def.keep_clip(0, name)) {
    asset.clips.push_back(make_clip(take, unit, asset.prefab, name));
  }
  return asset;
}

}  // namespace sinew::bvh
