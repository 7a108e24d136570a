#include "anim/ozz_assets.hpp"

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>

#include <algorithm>
#include <cmath>

#include "anim/exact_pose.hpp"

namespace sinew::bench {
namespace {

namespace offline = ozz::animation::offline;

constexpr float iframe_seconds = 10;  // Four a second made clips larger, and seeking in them no faster.

ozz::math::Float3 to_ozz(Vec3 v) { return {v.x, v.y, v.z}; }
ozz::math::Quaternion to_ozz(Quat q) { return {q.x, q.y, q.z, q.w}; }

offline::RawSkeleton::Joint::Children raw_children(const Skeleton& skeleton, int parent) {
  offline::RawSkeleton::Joint::Children children;
  for (int joint = parent + 1; joint < skeleton.joint_count(); ++joint) {
    if (skeleton.parents()[joint] != parent) continue;
    const Transform rest = skeleton.rest_pose().joint(joint);
    children.push_back({raw_children(skeleton, joint),
                        skeleton.joint_names()[joint].c_str(),
                        {to_ozz(rest.translation), to_ozz(rest.rotation), to_ozz(rest.scale)}});
  }
  return children;
}

// ozz has only linear keys, at distinct times. So a step gets a key just before it, and a spline 30 more a second.
std::vector<float> linear_key_times(const ChannelDef& channel) {
  std::vector<float> times = channel.times;
  for (std::size_t key = 1; key < channel.times.size(); ++key) {
    const float from = channel.times[key - 1], to = channel.times[key];
    if (channel.interpolation == Interpolation::step || from == to) times.push_back(std::max(to - 1e-4F, 0.0F));
    if (channel.interpolation != Interpolation::cubic_spline) continue;
    const long pieces = std::lround((to - from) * 30);
    for (int piece = 1; piece < pieces; ++piece) times.push_back(from + (to - from) * piece / pieces);
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

void add_keys(const ChannelDef& channel, offline::RawAnimation::JointTrack& track) {
  for (const float time : linear_key_times(channel)) {
    const glm::vec4 v = exact_value(channel, time);
    if (channel.property == ChannelProperty::translation) track.translations.push_back({time, {v.x, v.y, v.z}});
    if (channel.property == ChannelProperty::rotation) track.rotations.push_back({time, {v.x, v.y, v.z, v.w}});
    if (channel.property == ChannelProperty::scale) track.scales.push_back({time, {v.x, v.y, v.z}});
  }
}

offline::RawAnimation raw_animation(const ClipDef& clip, const std::vector<int>& joint_indices) {
  offline::RawAnimation raw;
  if (clip.duration > 0) raw.duration = clip.duration;  // ozz refuses zero, so a single pose keeps the default.
  raw.tracks.resize(joint_indices.size());
  for (const ChannelDef& channel : clip.channels) {
    if (channel.property != ChannelProperty::morph_weight) add_keys(channel, raw.tracks[joint_indices[channel.target]]);
  }
  for (int joint = 0; joint < clip.skeleton->joint_count(); ++joint) {
    offline::RawAnimation::JointTrack& track = raw.tracks[joint_indices[joint]];
    const Transform rest = clip.skeleton->rest_pose().joint(joint);
    if (track.translations.empty()) track.translations.push_back({0, to_ozz(rest.translation)});
    if (track.rotations.empty()) track.rotations.push_back({0, to_ozz(rest.rotation)});
    if (track.scales.empty()) track.scales.push_back({0, to_ozz(rest.scale)});
  }
  return raw;
}

ozz::unique_ptr<ozz::animation::Animation> build_clip(const ClipDef& clip, const OzzAssets& assets) {
  offline::RawAnimation optimised;
  offline::AnimationBuilder builder;
  builder.iframe_interval = iframe_seconds;
  if (offline::AnimationOptimizer()(raw_animation(clip, assets.joint_indices), *assets.skeleton, &optimised)) {
    if (auto built = builder(optimised)) return built;
  }
  throw std::runtime_error("ozz refuses clip \"" + clip.name + '"');
}

}  // namespace

OzzAssets build_ozz_assets(const Model& model) {
  offline::RawSkeleton raw;
  raw.roots = raw_children(*model.skeleton, -1);
  OzzAssets assets{.skeleton = offline::SkeletonBuilder()(raw)};
  if (!assets.skeleton) throw std::runtime_error("ozz refuses the skeleton of " + model.skeleton->name());

  assets.joint_indices.resize(model.skeleton->joint_count());
  for (int index = 0; index < assets.skeleton->num_joints(); ++index) {
    assets.joint_indices[model.skeleton->find_joint(assets.skeleton->joint_names()[index]).value()] = index;
  }
  for (const ClipDef& clip : model.clips) assets.clips.push_back(build_clip(clip, assets));
  return assets;
}

}  // namespace sinew::bench
