#include "import/gltf/animations.hpp"

#include <algorithm>
#include <map>

#include "import/gltf/accessors.hpp"
#include "import/trim_channel.hpp"
#include "import/unique_names.hpp"

namespace sinew::gltf {
namespace {

Result<Interpolation> interpolation_of(const tinygltf::AnimationSampler& sampler) {
  if (sampler.interpolation == "LINEAR") return Interpolation::linear;
  if (sampler.interpolation == "STEP") return Interpolation::step;
  if (sampler.interpolation == "CUBICSPLINE") return Interpolation::cubic_spline;
  return malformed("glTF has no interpolation \"", sampler.interpolation, "\"");
}

Result<void> check_keys(const ChannelDef& keys, std::size_t floats_per_value) {
  const auto finite = [](float value) { return is_finite(value); };
  if (!std::ranges::all_of(keys.times, finite) || !std::ranges::all_of(keys.values, finite)) {
    return malformed("a key is NaN or infinite");
  }
  if (const auto late = std::ranges::is_sorted_until(keys.times); late != keys.times.end()) {
    return malformed("its key times go backwards, from ", late[-1], " s to ", *late, " s");
  }
  if (!keys.times.empty() && keys.times.back() > Clip::max_duration) {
    return make_error(ErrorCode::limit_exceeded, "it has a key at ", keys.times.back(),
                      " s; the limit is one hour a clip. Split the clip.");
  }
  const std::size_t wanted =
      keys.times.size() * floats_per_value * (keys.interpolation == Interpolation::cubic_spline ? 3 : 1);
  if (keys.values.size() == wanted) return {};
  return malformed("its ", keys.times.size(), " keys need ", wanted, " numbers, but it has ", keys.values.size());
}

// Gathers one animation's channels, keeping the last of any that animate the same thing.
class ClipImporter {
 public:
  ClipImporter(const Source& source, const Rig& rig, const tinygltf::Animation& animation, const std::string& name)
      : source_(source), rig_(rig), animation_(animation), name_(name) {}

  Result<ClipDef> import() && {
    for (int index = 0; const tinygltf::AnimationChannel& channel : animation_.channels) {
      const std::string node = label("node", channel.target_node, source_.model.nodes[channel.target_node].name);
      SINEW_TRY(within(add(channel), "clip \"", name_, "\": channel ", index++, " (", channel.target_path, " of ", node,
                       ")"));
    }
    ClipDef def{.name = name_, .skeleton = rig_.skeleton};
    for (auto& [target, channel] : channels_) {
      def.duration = max(def.duration, channel.times.back());
      def.channels.push_back(std::move(channel));
    }
    add_events(def);
    return def;
  }

 private:
  // `extras.events` holds objects like {"name": "step", "time": 0.4}, with a "duration" for a range.
  void add_events(ClipDef& def) const {
    for (const tinygltf::Value& given : member(animation_.extras, "events").Get<tinygltf::Value::Array>()) {
      const tinygltf::Value &time = member(given, "time"), &duration = member(given, "duration");
      const std::string& name = member(given, "name").Get<std::string>();
      const double begin = time.IsNumber() ? time.GetNumberAsDouble() : -1;
      const double length = duration.IsNumber() ? duration.GetNumberAsDouble() : given.Has("duration") ? -1 : 0;
      if (name.empty() || begin < 0 || length < 0 || begin + length > static_cast<double>(Clip::max_duration)) {
        warn("events without a name, or without a time and duration in seconds within an hour, are left out");
      } else {
        def.events.push_back({name, static_cast<float>(begin), static_cast<float>(length)});
      }
    }
  }

  Result<void> add(const tinygltf::AnimationChannel& channel) {
    const std::optional<ChannelProperty> property = property_of(channel);
    const MorphRange morphs = rig_.morphs[channel.target_node];
    if (!property) {
      warn("channels that animate \"", channel.target_path, "\" are left out");
    } else if (property != ChannelProperty::morph_weight) {
      const int width = property == ChannelProperty::rotation ? 4 : 3;
      SINEW_ASSIGN(ChannelDef keys, read_keys(channel, width, 1));
      keys.property = *property;
      keys.target = rig_.hierarchy.joint_of(channel.target_node);
      keep(std::move(keys));
    } else if (morphs.count == 0) {
      warn("weights for a node that has no morph targets, or is outside the scene, are left out");
    } else {
      SINEW_ASSIGN(const ChannelDef keys, read_keys(channel, 1, morphs.count));
      keep_each_morph(keys, morphs);
    }
    return {};
  }

  Result<ChannelDef> read_keys(const tinygltf::AnimationChannel& channel, int width, int elements_per_value) const {
    if (channel.sampler >= std::ssize(animation_.samplers)) {
      return malformed("it uses sampler ", channel.sampler, ", but the clip has ", animation_.samplers.size());
    }
    const tinygltf::AnimationSampler& sampler = animation_.samplers[channel.sampler];
    ChannelDef keys;
    SINEW_ASSIGN(keys.interpolation, interpolation_of(sampler));
    SINEW_ASSIGN(keys.times, read_floats(source_, sampler.input, 1));
    SINEW_ASSIGN(keys.values, read_floats(source_, sampler.output, width));
    SINEW_TRY(check_keys(keys, width * elements_per_value));
    return keys;
  }

  // glTF animates all of a node's weights in one channel, a value for each target in turn.
  void keep_each_morph(const ChannelDef& keys, MorphRange morphs) {
    for (int target = 0; target < morphs.count; ++target) {
      ChannelDef one{ChannelProperty::morph_weight, morphs.first + target, keys.interpolation, keys.times};
      for (std::size_t i = target; i < keys.values.size(); i += morphs.count) one.values.push_back(keys.values[i]);
      keep(std::move(one));
    }
  }

  void keep(ChannelDef channel) {
    if (channel.times.empty()) return;
    if (channel.times.front() < 0) {
      warn("what happens before time zero is left out");
      trim_to_time_zero(channel);
    }
    const std::pair key(channel.target, channel.property);
    if (!channels_.insert_or_assign(key, std::move(channel)).second) {
      warn("where two channels animate the same thing, the last one is used");
    }
  }

  template <class... Parts>
  void warn(const Parts&... parts) const {
    source_.warnings.add("clip \"", name_, "\": ", parts...);
  }

  const Source& source_;
  const Rig& rig_;
  const tinygltf::Animation& animation_;
  const std::string& name_;
  std::map<std::pair<int, ChannelProperty>, ChannelDef> channels_;
};

}  // namespace

std::optional<ChannelProperty> property_of(const tinygltf::AnimationChannel& channel) {
  if (channel.target_path == "rotation") return ChannelProperty::rotation;
  if (channel.target_path == "translation") return ChannelProperty::translation;
  if (channel.target_path == "scale") return ChannelProperty::scale;
  if (channel.target_path == "weights") return ChannelProperty::morph_weight;
  return std::nullopt;
}

std::vector<std::string> make_clip_names(const tinygltf::Model& model) {
  UniqueNames claimed;
  std::vector<std::string> names;
  for (const tinygltf::Animation& animation : model.animations) {
    names.push_back(claimed.try_claim(animation.name) ? animation.name : "");
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string& given = model.animations[i].name;
    if (names[i].empty()) names[i] = claimed.claim(given.empty() ? concatenate("clip_", i) : given);
  }
  return names;
}

Result<ClipDef> import_clip(const Source& source, const Rig& rig, int index, const std::string& name) {
  return ClipImporter(source, rig, source.model.animations[index], name).import();
}

}  // namespace sinew::gltf
