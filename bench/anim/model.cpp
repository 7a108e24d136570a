#include "anim/model.hpp"

#include <algorithm>
#include <limits>

#include "anim/exact_pose.hpp"
#include "sinew/import/import.hpp"

namespace sinew::bench {
namespace {

std::shared_ptr<const SkinBinding> join_bindings(const Prefab& prefab) {
  SkinBindingDef all{.skeleton = prefab.skeleton};
  for (const auto& binding : prefab.bindings) {
    all.joints.insert(all.joints.end(), binding->joints().begin(), binding->joints().end());
    all.inverse_binds.insert(all.inverse_binds.end(), binding->inverse_binds().begin(), binding->inverse_binds().end());
  }
  return value_or_throw(SkinBinding::create(std::move(all)));
}

double skinned_height(const Prefab& prefab) {
  const std::vector<glm::dmat4> joints = exact_pose(*prefab.skeleton, {}, 0);
  double bottom = std::numeric_limits<double>::infinity(), top = -bottom;
  for (const PrefabPart& part : prefab.parts) {
    if (part.binding < 0) continue;
    const SkinBinding& binding = *prefab.bindings[part.binding];
    const MeshDef& mesh = part.mesh->def();
    std::size_t influence = 0;
    for (const Vec3 position : mesh.positions) {
      double y = 0;
      for (int count = 0; count < mesh.influence_count; ++count, ++influence) {
        const int slot = mesh.slots[influence];
        const glm::dvec4 in_joint = to_glm(binding.inverse_binds()[slot]) * glm::dvec4(to_glm(position), 1);
        y += (joints[binding.joints()[slot]] * in_joint).y * mesh.weights[influence];
      }
      bottom = std::min(bottom, y);
      top = std::max(top, y);
    }
  }
  return top - bottom;
}

std::vector<ClipDef> read_clips(const std::filesystem::path& path, const Prefab& prefab) {
  std::vector<ClipDef> clips = value_or_throw(import_clip_defs(path));
  for (ClipDef& clip : clips) {
    clip.skeleton = prefab.skeleton;
    for (const ChannelDef& channel : clip.channels) clip.duration = std::max(clip.duration, channel.times.back());
  }
  return clips;
}

}  // namespace

Model read_model(const std::filesystem::path& path) {
  const ImportDef without_clips{.decode_textures = false, .keep_clip = [](int, std::string_view) { return false; }};
  const Prefab prefab = value_or_throw(import_prefab(path, without_clips)).prefab;
  const double height = skinned_height(prefab);
  if (!(height > 0)) throw std::runtime_error(path.string() + ": there is no skinned mesh to take a height from");
  return {prefab.skeleton, join_bindings(prefab), read_clips(path, prefab), height};
}

}  // namespace sinew::bench
