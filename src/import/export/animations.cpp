#include "import/export/animations.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "anim/compress/curve.hpp"
#include "core/errors.hpp"
#include "import/export/samplers.hpp"

namespace sinew::glb {
namespace {

struct Output {
  int node = 0;
  const char* path = "";
  Sampler sampler;
};

Result<std::vector<Output>> gather_outputs(const ClipDef& clip, const AnimationTargets& targets) {
  constexpr const char* paths[] = {"rotation", "translation", "scale"};
  std::vector<Output> outputs;
  std::vector<const ChannelDef*> morphs(targets.skeleton->morph_count());
  for (const ChannelDef& channel : clip.channels) {
    if (channel.property == ChannelProperty::morph_weight) {
      morphs[channel.target] = &channel;
    } else {
      SINEW_ASSIGN(Sampler sampler, joint_sampler(channel));
      outputs.push_back(
          {targets.joint_nodes[channel.target], paths[static_cast<int>(channel.property)], std::move(sampler)});
    }
  }
  for (const MorphedNode& each : targets.morphed_nodes) {
    const auto channels = std::span(morphs).subspan(each.first, each.count);
    if (std::ranges::count(channels, nullptr) == each.count) continue;
    const auto rest = targets.skeleton->rest_pose().morph_weights().subspan(each.first, each.count);
    outputs.push_back({each.node, "weights", morph_sampler(channels, rest)});
  }
  return outputs;
}

// glTF has no animation without a channel, so one that moves nothing holds a joint at rest.
Result<Output> hold_a_joint(const AnimationTargets& targets) {
  if (targets.joint_nodes.empty()) {
    return make_error(ErrorCode::mismatch, "it animates nothing in the model, and glTF has no empty animations");
  }
  const Vec3 scale = targets.skeleton->rest_pose().joint(0).scale;
  return Output{targets.joint_nodes[0], "scale", {.width = 3, .times = {0}, .values = {scale.x, scale.y, scale.z}}};
}

JsonArrayText write_events(const ClipDef& clip) {
  JsonArrayText events;
  for (const ClipEvent& event : clip.events) {
    JsonObjectText json;
    json.add("name", event.name).add("time", event.time);
    if (event.duration > 0) json.add("duration", event.duration);
    events.add(json.text());
  }
  return events;
}

}  // namespace

Result<ClipDef> fit_to_skeleton(const ClipDef& clip, const std::shared_ptr<const Skeleton>& skeleton) {
  SINEW_TRY(check_clip_def(clip));
  ClipDef fitted{.name = clip.name, .skeleton = skeleton, .duration = clip.duration, .events = clip.events};
  std::set<std::string_view> animated, missing;
  for (const ChannelDef& channel : clip.channels) {
    const bool is_morph = channel.property == ChannelProperty::morph_weight;
    const std::string& name = (is_morph ? clip.skeleton->morph_names() : clip.skeleton->joint_names())[channel.target];
    const std::optional<int> target = is_morph ? skeleton->find_morph(name) : skeleton->find_joint(name);
    if (!is_morph) animated.insert(name);
    if (!is_morph && !target) missing.insert(name);
    if (target) fitted.channels.emplace_back(channel).target = *target;
    fitted.duration = max(fitted.duration, channel.times.back());
  }
  if (missing.size() * 2 <= animated.size()) return fitted;
  return make_error(ErrorCode::mismatch, "it does not fit the skeleton of ", skeleton->name(), ": ", missing.size(),
                    " of its ", animated.size(), " joints are missing (such as ", *missing.begin(),
                    "). Export both from one rig, or retarget the clip.");
}

Result<std::string> write_animation(const ClipDef& clip, const AnimationTargets& targets, Data& data) {
  constexpr std::string_view interpolations[] = {"STEP", "LINEAR", "CUBICSPLINE"};
  SINEW_ASSIGN(std::vector<Output> outputs, gather_outputs(clip, targets));
  if (outputs.empty()) {
    SINEW_ASSIGN(outputs.emplace_back(), hold_a_joint(targets));
  }
  const auto end_of = [](const Output& output) { return output.sampler.times.back(); };
  hold_until(std::ranges::max_element(outputs, {}, end_of)->sampler, clip.duration);

  JsonArrayText channels, samplers;
  std::map<std::vector<float>, int> inputs;
  for (Output& output : outputs) {
    Sampler& sampler = output.sampler;
    separate_times(sampler);
    const auto [input, is_new] = inputs.try_emplace(sampler.times);
    if (is_new) input->second = data.add_floats(sampler.times, 1, Use::other, true);
    JsonObjectText curve, channel;
    curve.add("input", input->second).add("output", data.add_floats(sampler.values, sampler.width));
    curve.add("interpolation", interpolations[static_cast<int>(sampler.interpolation)]);
    channel.add("sampler", samplers.add(curve.text()));
    channels.add(channel.add("target", JsonObjectText().add("node", output.node).add("path", output.path)).text());
  }
  JsonObjectText json;
  json.add("name", clip.name).add_array("channels", channels).add_array("samplers", samplers);
  if (!clip.events.empty()) json.add("extras", JsonObjectText().add_array("events", write_events(clip)));
  return json.text();
}

}  // namespace sinew::glb
