#include <algorithm>

#include "core/float_mode.hpp"
#include "import/anim/format.hpp"
#include "import/json/writer.hpp"
#include "import/output_file.hpp"
#include "import/source_errors.hpp"

namespace sinew {
namespace anim_format {
namespace {

std::string write_value(Vec4 value, int width) { return width == 1 ? to_json(value.x) : to_json(value, width); }

std::string write_skeleton(const SkeletonDef& skeleton) {
  JsonArrayText joints, morphs;
  for (const SkeletonJointDef& joint : skeleton.joints) {
    JsonObjectText json;
    json.add("name", joint.name);
    if (joint.parent >= 0) json.add("parent", skeleton.joints[joint.parent].name);
    json.add_transform(joint.rest);
    if (joint.bind) json.add("bind", JsonObjectText().add_transform(*joint.bind));
    joints.add(json.text());
  }
  for (const MorphDef& morph : skeleton.morphs) {
    morphs.add(JsonObjectText().add("name", morph.name).add("weight", morph.rest_weight).text());
  }
  return JsonObjectText().add_array("joints", joints, 6).add_array("morphs", morphs, 6).text(4);
}

std::string write_track(const AnimTrack& track) {
  const int width = width_of(track.property);
  JsonArrayText keys;
  for (std::size_t index = 0; const AnimKey& key : track.keys) {
    JsonObjectText json;
    json.add("frame", key.frame).add_json("value", write_value(key.value, width));
    if (key.ease != default_ease(track.keys, index++)) json.add("ease", ease_names[static_cast<int>(key.ease)]);
    if (key.in_tangent) json.add_json("in_tangent", write_value(*key.in_tangent, width));
    if (key.out_tangent) json.add_json("out_tangent", write_value(*key.out_tangent, width));
    keys.add(json.text());
  }
  JsonObjectText json;
  if (track.property == AnimProperty::weight) {
    json.add("morph", track.target);
  } else {
    json.add("joint", track.target).add("property", property_names[static_cast<int>(track.property)]);
  }
  return json.add_json("keys", keys.text(6)).text();
}

std::string write_motion(const AnimMotion& motion) {
  JsonObjectText json;
  json.add("joint", motion.joint).add(motion.kind == AnimMotionKind::turn ? "turn" : "move", motion.amount);
  const auto named = std::ranges::find(named_axes, motion.axis) - std::begin(named_axes);
  json.add_json("axis", named < std::ssize(named_axes) ? to_json(axis_names[named]) : to_json(motion.axis));
  json.add("from", motion.from).add("to", motion.to);
  if (motion.ease != Ease::linear) json.add("ease", ease_names[static_cast<int>(motion.ease)]);
  if (motion.repeat != 1) json.add("repeat", motion.repeat);
  if (motion.mode != AnimRepeat::accumulate) json.add("mode", mode_names[static_cast<int>(motion.mode)]);
  return json.text();
}

std::string write_event(const AnimEvent& event) {
  JsonObjectText json;
  json.add("name", event.name).add("frame", event.frame);
  if (event.frames != 0) json.add("frames", event.frames);
  return json.text();
}

std::string write(const AnimFile& file) {
  JsonObjectText json;
  json.add("version", version);
  if (!file.name.empty()) json.add("name", file.name);
  if (!file.model.empty()) json.add("model", file.model);
  if (!file.skeleton.joints.empty() || !file.skeleton.morphs.empty()) {
    json.add_json("skeleton", write_skeleton(file.skeleton));
  }
  json.add("frame_rate", file.frame_rate);
  if (file.frames != 0) json.add("frames", file.frames);
  JsonArrayText tracks, motions, events;
  for (const AnimTrack& track : file.tracks) tracks.add(write_track(track));
  for (const AnimMotion& motion : file.motions) motions.add(write_motion(motion));
  for (const AnimEvent& event : file.events) events.add(write_event(event));
  json.add_array("tracks", tracks, 4).add_array("motions", motions, 4).add_array("events", events, 4);
  return json.text(2) + "\n";
}

}  // namespace
}  // namespace anim_format

Result<std::string> format_anim(const AnimFile& file) {
  const StandardFloatMode mode;
  SINEW_TRY(anim_format::check(file));
  return anim_format::write(file);
}

Result<void> export_anim(const AnimFile& file, const std::filesystem::path& path) {
  SINEW_ASSIGN(const std::string text, within(format_anim(file), to_utf8(path)));
  return replace_file(path, text);
}

}  // namespace sinew
