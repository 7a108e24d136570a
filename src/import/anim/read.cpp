#include <map>

#include "asset/files.hpp"
#include "core/float_mode.hpp"
#include "core/nearest_names.hpp"
#include "import/anim/format.hpp"

namespace sinew {
namespace anim_format {
namespace {

Vec4 read_value(const JsonValue& json, int width) {
  if (width == 1) return {json.number()};
  const std::vector<float> numbers = json.numbers(width);
  return {numbers[0], numbers[1], numbers[2], width == 4 ? numbers[3] : 0};
}

Ease read_ease(const JsonValue& json, Ease fallback) {
  return static_cast<Ease>(json["ease"].choice(ease_names, static_cast<int>(fallback)));
}

Transform read_transform(const JsonValue& json) {
  Transform transform;
  if (json["translation"].exists()) transform.translation = xyz(read_value(json["translation"], 3));
  if (json["scale"].exists()) transform.scale = xyz(read_value(json["scale"], 3));
  if (json["rotation"].exists()) {
    const Vec4 turn = read_value(json["rotation"], 4);
    transform.rotation = {turn.x, turn.y, turn.z, turn.w};
  }
  return transform;
}

std::vector<SkeletonJointDef> read_joints(const JsonValue& list) {
  std::vector<SkeletonJointDef> joints;
  std::vector<std::string> names;
  std::map<std::string, int> indices;
  for (const JsonValue& json : list.items()) {
    json.allow_keys({"name", "parent", "translation", "rotation", "scale", "bind"});
    json["bind"].allow_keys({"translation", "rotation", "scale"});
    SkeletonJointDef joint{.name = json["name"].text(), .rest = read_transform(json)};
    if (json["bind"].exists()) joint.bind = read_transform(json["bind"]);
    if (json["parent"].exists()) {
      const std::string parent = json["parent"].text();
      if (!indices.contains(parent)) {
        json["parent"].fail("there is no joint \"", parent, "\" before this one", did_you_mean(parent, names));
        break;
      }
      joint.parent = indices[parent];
    }
    if (!indices.try_emplace(joint.name, names.size()).second) json["name"].fail("an earlier joint has this name");
    names.push_back(joint.name);
    joints.push_back(std::move(joint));
  }
  return joints;
}

SkeletonDef read_skeleton(const JsonValue& json) {
  json.allow_keys({"joints", "morphs"});
  SkeletonDef skeleton{.joints = read_joints(json["joints"])};
  for (const JsonValue& morph : json["morphs"].items()) {
    morph.allow_keys({"name", "weight"});
    skeleton.morphs.push_back({morph["name"].text(), morph["weight"].number(0)});
  }
  return skeleton;
}

std::vector<AnimKey> read_keys(const std::vector<JsonValue>& items, int width) {
  std::vector<AnimKey> keys;
  for (const JsonValue& json : items) {
    json.allow_keys({"frame", "value", "ease", "in_tangent", "out_tangent"});
    AnimKey key{.frame = json["frame"].number(), .value = read_value(json["value"], width)};
    if (json["in_tangent"].exists()) key.in_tangent = read_value(json["in_tangent"], width);
    if (json["out_tangent"].exists()) key.out_tangent = read_value(json["out_tangent"], width);
    keys.push_back(key);
  }
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i].ease = read_ease(items[i], default_ease(keys, i));
  return keys;
}

AnimTrack read_track(const JsonValue& json) {
  AnimTrack track;
  if (json["morph"].exists()) {
    json.allow_keys({"morph", "keys"});
    track = {json["morph"].text(), AnimProperty::weight};
  } else {
    json.allow_keys({"joint", "morph", "property", "keys"});
    track = {json["joint"].text(), static_cast<AnimProperty>(json["property"].choice(property_names))};
    if (track.property == AnimProperty::weight) json["property"].fail("a joint has no weight. Name a \"morph\".");
  }
  track.keys = read_keys(json["keys"].required().items(), width_of(track.property));
  return track;
}

AnimMotion read_motion(const JsonValue& json) {
  json.allow_keys({"joint", "turn", "move", "axis", "from", "to", "ease", "repeat", "mode"});
  const bool turns = json["turn"].exists();
  if (turns == json["move"].exists()) json.fail("give either \"turn\", in degrees, or \"move\", a length");
  const JsonValue axis = json["axis"];
  return {.joint = json["joint"].text(),
          .kind = turns ? AnimMotionKind::turn : AnimMotionKind::move,
          .axis = axis.kind() == JsonKind::array ? xyz(read_value(axis, 3)) : named_axes[axis.choice(axis_names)],
          .amount = json[turns ? "turn" : "move"].number(),
          .from = json["from"].number(0),
          .to = json["to"].number(),
          .ease = read_ease(json, Ease::linear),
          .repeat = json["repeat"].integer(1),
          .mode = static_cast<AnimRepeat>(json["mode"].choice(mode_names, 0))};
}

AnimEvent read_event(const JsonValue& json) {
  json.allow_keys({"name", "frame", "frames"});
  return {json["name"].text(), json["frame"].number(), json["frames"].number(0)};
}

}  // namespace

Result<AnimFile> read(const JsonDocument& document) {
  const JsonValue root = document.root();
  document.check_version(version);
  root.allow_keys(
      {"$schema", "version", "name", "model", "skeleton", "frame_rate", "frames", "tracks", "motions", "events"});
  AnimFile file{
      .name = root["name"].text(""), .model = root["model"].text(""), .skeleton = read_skeleton(root["skeleton"])};
  file.frame_rate = root["frame_rate"].number(file.frame_rate);
  file.frames = root["frames"].number(0);
  for (const JsonValue& json : root["tracks"].items()) file.tracks.push_back(read_track(json));
  for (const JsonValue& json : root["motions"].items()) file.motions.push_back(read_motion(json));
  for (const JsonValue& json : root["events"].items()) file.events.push_back(read_event(json));
  SINEW_TRY(document.status());
  if (const Result<void> checked = check(file); !checked) return document.locate(checked.error());
  return file;
}

}  // namespace anim_format

Result<AnimFile> parse_anim(std::string_view text) {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const JsonDocument document, JsonDocument::parse(text));
  return anim_format::read(document);
}

Result<AnimFile> import_anim(const std::filesystem::path& path) {
  const StandardFloatMode mode;
  const Result<JsonDocument> document = JsonDocument::read(path);
  Result<AnimFile> file = document ? anim_format::read(*document) : document.error();
  if (!file) return blame_file(path, file.error());
  return file;
}

}  // namespace sinew
